# %% [markdown]
# # Your project
#
# <img src="art/previews/gems.jpg" width="220" align="right" style="margin-left: 12px" alt="A hero in a cave, among gems and bats">
#
# In three periods, you will make a game of your own. It will have three levels, a hero that you paint, and your own music.
#
# This page is your guide, so there is nothing to run here. Your game will be in a notebook of its own. It uses what you learnt up to lesson 5.

# %% [markdown] id="rubric"
# ## How it is marked
#
# Each row gives 0 to 3 points. You earn them in order: first 1, then 2, then 3. A **starter** is the small game that you begin from.
#
# <!-- rubric -->

# %% [markdown] id="planning"
# ## Step 1: plan on paper
#
# Take the planning sheet from your teacher, or any paper. A small game that works is better than a big one that does not.
#
# 1. What is your game called, and who is its hero?
# 2. What does the player do, and with which keys?
# 3. How does the player win? How do they lose?
# 4. Sketch three levels. What makes each one harder?
# 5. What is the smallest game that somebody could play?
# 6. What will you add after that? List the steps in order.
#
# No idea yet? A bunny collects carrots, and keeps away from foxes. A robot looks for coins in a maze. A ghost must get out before time is up.

# %% [markdown]
# ## Step 2: open a starter
#
# 1. Open [My game](starters/my_game.ipynb). It gets a tab of its own, at the top. Click the tabs to go between it and this guide.
# 2. There, press **Start**. Click the game, and walk with the arrow keys.
# 3. Double-click the heading "My game". Then click at the end of its first line. Change the name, but keep the `#`, and press **Shift+Enter**.
#
# Have you changed My game before? Go on from there, or copy each cell back from "How this cell began", which is under it.
#
# The code in this guide fits My game. If your plan is more like the [platformer](starters/platformer.ipynb), the [gem hunt](starters/gems.ipynb) or [another starter](00_start_here.ipynb), you may begin there. Take the same steps, with that game's own names.

# %% [markdown] id="winning"
# ## Step 3: a way to win
#
# Build the smallest game first: something to collect. To copy code from here, select it and press **Ctrl+C**. **Ctrl+V** pastes it. Run each cell that you change, with **Shift+Enter**.
#
# **a)** In your game, add this line at the end of the function `start`. It needs the same indent as the line above it.
#
# ```python
# world.prizes = [Thing(100, 100, look="art/star.svg")]
# ```
#
# **b)** Add this line at the end of `draw`. Press **Restart**, and you will see a star.
#
# ```python
# screen.draw(world.prizes)
# ```
#
# **c)** Click the cell that has `update`, and press **+** in the bar at the top. That makes a new cell. Put this function in it, and run it.
#
# ```python
# def collect(world):
#     prize = world.me.touches(world.prizes)
#     if prize:
#         world.prizes.remove(prize)
#         world.sound("coin")
#     if len(world.prizes) == 0:
#         world.finish("You win!")
# ```
#
# **d)** A function does nothing until it is called. Add this line at the end of `update`.
#
# ```python
# collect(world)
# ```
#
# **Play it.** Can you win? Then swap the star for a picture that fits your plan. They are all at the bottom of My game.

# %% [markdown] id="losing"
# ## Step 4: a way to lose
#
# Do the same four things for a danger, such as `"art/rock.svg"`. Call the list `world.dangers`, and the function `crash`. A touch must end the round.
#
# <details><summary><b>Show me how</b></summary>
#
# At the end of `start`:
#
# ```python
# world.dangers = [Thing(200, 160, look="art/rock.svg")]
# ```
#
# At the end of `draw`:
#
# ```python
# screen.draw(world.dangers)
# ```
#
# In a new cell, under the one that has `update`:
#
# ```python
# def crash(world):
#     if world.me.touches(world.dangers):
#         world.sound("lose")
#         world.finish("Game over")
# ```
#
# At the end of `update`:
#
# ```python
# crash(world)
# ```
#
# </details>
#
# **Play it.** Win once, and lose once. That is a whole game!

# %% [markdown] tags=["lesson-end"]
# ---
#
# 🔔 **The first 45 minutes end here.** Keep your plan. Press **My work > Save my work** (or File > Download, in your game's tab).
# Next time, open this guide and your game, and press **Start** in the game's tab.
#
# ---

# %% [markdown] id="levels"
# ## Step 5: three levels
#
# A level is a **map**, drawn in letters. `#` is a wall, `o` is a prize, `X` is a danger, and `H` is the hero.
#
# **a)** Make a new cell under the settings. Copy these three empty rooms into it, and run it.
#
# <details><summary><b>Show the maps</b></summary>
#
# ```python
# LEVEL_1 = """
# ################
# #H.............#
# #..............#
# #..............#
# #..............#
# #..............#
# #..............#
# #..............#
# #.............o#
# ################
# """
# LEVEL_2 = """
# ################
# #H.............#
# #..............#
# #..............#
# #..............#
# #..............#
# #..............#
# #..............#
# #.............o#
# ################
# """
# LEVEL_3 = """
# ################
# #H.............#
# #..............#
# #..............#
# #..............#
# #..............#
# #..............#
# #..............#
# #.............o#
# ################
# """
# LEVELS = [LEVEL_1, LEVEL_2, LEVEL_3]
# ```
#
# </details>
#
# **b)** Find the cell that has `start`, and replace all of its code with this. `tiles` makes one thing for each letter. Put your own pictures back in.
#
# ```python
# def start(world):
#     world.level = 0
#     next_level(world)
#
# def next_level(world):
#     room = LEVELS[world.level]
#     world.level += 1
#     world.walls = tiles(room, "#", 40, "art/wall.svg")
#     world.prizes = tiles(room, "o", 40, "art/star.svg")
#     world.dangers = tiles(room, "X", 40, "art/rock.svg", round=True)
#     world.me = tiles(room, "H", 40, HERO, round=True)[0]
# ```
#
# **c)** Add these lines at the end of `draw`, both with an indent.
#
# ```python
# screen.draw(world.walls)
# screen.text(320, 420, f"Level {world.level}", "white")
# ```
#
# **d)** In `update`, change the line with `move`, so that walls stop the hero.
#
# ```python
# world.me.move(dt, world.walls, edges="stop")
# ```
#
# **e)** Change the end of `collect`, so that only the last level wins the game. It should look like this:
#
# ```python
# def collect(world):
#     prize = world.me.touches(world.prizes)
#     if prize:
#         world.prizes.remove(prize)
#         world.sound("coin")
#     if len(world.prizes) == 0:
#         if world.level < len(LEVELS):
#             next_level(world)
#         else:
#             world.finish("You win!")
# ```
#
# **f)** Under the maps, press **Paint LEVEL_1**. Pick a letter, and draw the level from your sketch. Then do the other two. Each map needs one `H`, and at least one `o`. To move the `H`, erase the old one too. The painter keeps each change at once, and × closes it.
#
# **Play it.** To try level 3 at once, put `world.level = 2` in `start`, and press **Restart**. Put 0 back afterwards.

# %% [markdown] id="hero"
# ## Step 6: paint your hero
#
# In the settings, find the line that begins with `HERO`. Replace it with these two, and run the cell.
#
# ```python
# STAND = pixels("")
# HERO = STAND
# ```
#
# Press **Paint STAND**, under the cell. Pick a bright colour, and draw. Then press **Restart** to meet your hero. Each letter in the cell is one pixel.

# %% [markdown] id="play-test"
# ## Step 7: let a classmate test it
#
# Swap seats. Your tester plays for three minutes. **Do not help, and do not explain.** Then they answer on your play-test sheet, or on any paper.
#
# 1. What do you think the goal is?
# 2. How far did you get? What was too easy, or too hard?
# 3. Try to break it: go into every corner, and hold two keys. What went wrong?
# 4. What was the best part?
# 5. Which one change would help most?
#
# When you are the tester, be kind and exact. "I got stuck in level 2" helps more than "It is bad".

# %% [markdown] tags=["lesson-end"]
# ---
#
# 🔔 **The second 45 minutes end here.** Keep your tester's notes. Press **My work > Save my work**.
#
# ---

# %% [markdown] id="improving"
# ## Step 8: improve it
#
# Read your tester's notes. Mend any bug first. Then make the one change that helps most.
#
# | Your tester says | Try this |
# |:--|:--|
# | "I did not know what to do." | Put `world.say("Collect every star!", 3)` at the end of `start`. |
# | "It is too hard", or "too easy". | Paint the maps again, or change `SPEED`. |
# | "Something odd happened." | Make it happen again. Press **Rewind**, and click a value to see which line changed it. |

# %% [markdown] id="animation"
# ## Step 9: animation and music
#
# An **animation** is a list of pictures that take turns.
#
# **a)** In the settings, copy your whole picture, from `STAND` down to `""")`. Paste it above the line with `HERO`, and call the copy `STEP`.
#
# **b)** Change the line with `HERO`, and run the cell.
#
# ```python
# HERO = [STAND, STEP]
# ```
#
# **c)** Press **Paint STEP**, and move the legs, the wings or the eyes. Press **Restart**, and click the game.
#
# **d)** For music, add this line at the end of `start` (not of `next_level`). Press **Restart**, and click the game.
#
# ```python
# world.music("C4 E4 G4 - E4 G4 C5 .")
# ```
#
# Now write your own tune. From low to high, the notes are `C4 D4 E4 F4 G4 A4 B4 C5`. A dash makes a note longer, and a dot is a rest.

# %% [markdown] id="own-rule"
# ## Step 10: a rule of your own
#
# What makes your game different? Write that rule as a function, in a new cell under `update`. Give it a clear name and a `#` comment. Call it from `update`, as you did with `collect`.
#
# | An idea | What you need |
# |:--|:--|
# | A time limit | `world.time` counts the seconds. When it is too big, use `world.finish`. |
# | Dangers that fall | Loop over `world.dangers`. Set each one's `vy`, and use `danger.move(dt, edges="wrap")`. Your function needs `dt` too. |
# | Dangers that hunt you | In such a loop, `if danger.x < world.me.x:` add a little to `danger.x`. Do the other three ways too. |
# | Three lives | Set `world.lives` in `start`. At a crash, take one away, and remove that danger. |
#
# Code that you copied from this guide is not your own rule. Your teacher may ask you to explain yours.

# %% [markdown] id="second-test"
# ## Step 11: test it again
#
# Let your tester play once more. Then write your own answers under their notes.
#
# 1. What did you change because of the first test?
# 2. What happened in the second test?

# %% [markdown] id="handing-in"
# ## Step 12: hand it in
#
# 1. In your game's tab, choose **Kernel > Restart Kernel and Run All Cells**. Does it still work, from level 1? That is what your teacher will see.
# 2. Read the table at the top of this guide again. Is there a point that you can still earn?
# 3. Press **Hand in**, under your game, and type your name. You get one file, with your code and your pictures.
# 4. Give your teacher that file, your plan and the test notes.
#
# Your game may be shown to others, so keep real names out of its title, its code and its pictures. To play it at home, press **Share**.

# %% [markdown] tags=["lesson-end"]
# ---
#
# 🔔 **The third 45 minutes end here.** You have made a game!
#
# ---
