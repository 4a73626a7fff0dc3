# %% [markdown]
# # Your class
#
# This page is for the teacher. It shows who has solved what and who is stuck, and it marks the work. You need write no code.
#
# 1. In the grey box below, put the folder that holds your pupils' folders, or their handed-in files, between the first two quotes. On the school's hub it is `r"/home"`. On a shared drive it may be `r"S:\Class 7a"`.
# 2. Press **Start**, at the top (or Run > Run All Cells). With no folder, you get a made-up class to try.

# %% id="grid"
from gamekit.classroom.grid import class_grid

FOLDER = r""
PUPILS = ""  # to see only some of the folders, name them: "ala, olek"

class_grid(FOLDER, PUPILS, hide_names=False)

# %% [markdown]
# ## Reading the grid
#
# It refreshes itself every few seconds, and runs none of the pupils' code.
#
# - **A number** counts a pupil's tries. A try is a change to that challenge's code. Run All alone is not one.
# - **⚑ Stuck longest** is whom to visit first. A pupil leaves that list by solving the challenge, by trying another, or after 45 minutes with no try.
# - **▼ Stops most pupils** is the challenge to explain to everybody.
# - **Click a square** to read what that pupil's card last said.
# - **Hide names** before you turn on the projector. It shuffles the rows and hides the verdicts too. To start that way, change `False` to `True` above.
#
# **Do not give grades from the grid.** It shows a file in each pupil's own folder, which a pupil can forge, damage or delete.
#
# ## Marking
#
# Press **Mark…** above the grid. Each pupil's saved lessons are run afresh against your own checks. You get a spreadsheet of marks, and a page of feedback for each pupil. Both are also kept in the folder `marks`, beside `notebooks`.
#
# Each notebook runs in a sandbox, so a pupil's code cannot touch your files, the network or a classmate's work.
#
# ## If you cannot see their folders
#
# On Binder or on their own laptops, pupils' folders are out of your reach, so there is no grid. Ask them to press **Hand in**, and collect the files in one folder. Give that folder, or the zip from your learning platform, as `FOLDER`, and press **Mark…**
#
# ## The teacher's pack
#
# The folder `teachers_pack`, beside this notebook, has a plan for each period, paper sheets, tests, a glossary and curriculum tables. Open them in a browser, and print them. The keys are in `solutions/teachers_pack`.
#
# If your class uses the website, choose **For teachers** on its front page. That page has the pack, marks the work, and shows the grid for pupils who keep their work on a shared drive.
