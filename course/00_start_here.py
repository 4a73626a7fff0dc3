# %% [markdown]
# # Start here
#
# <!-- languages -->
#
# Play a game. Look inside it. Change it. Then make your own, in Python.
#
# **Open a lesson, then press Start above it** (or choose Run > Run All Cells). New to Python? Begin with the falling ball, and follow the line.
#
# ## Part one: change games
#
# <div style="border-left: 6px solid #7c5cff; margin: 0 0 0 6px; padding: 6px 0 10px 14px">
# <a href="01_falling_ball.ipynb"><img src="art/preview-ball.png" width="150" style="vertical-align: middle; margin-right: 12px" alt="A ball with a face flies across an evening sky"></a>
# <div style="display: inline-block; vertical-align: middle; max-width: 380px">
# <small>Periods 1 and 2</small><br>
# <a href="01_falling_ball.ipynb"><b>1. Falling ball</b></a><br>
# Knock it off the side before it lands. Learn about variables, conditions and randomness.
# </div>
# </div>
#
# <div style="border-left: 6px solid #7c5cff; margin: 0 0 0 6px; padding: 6px 0 10px 14px">
# <a href="02_astronauts_vs_aliens.ipynb"><img src="art/preview-astronauts.png" width="150" style="vertical-align: middle; margin-right: 12px" alt="Astronauts and aliens look out of craters on the moon"></a>
# <div style="display: inline-block; vertical-align: middle; max-width: 380px">
# <small>Periods 3 and 4</small><br>
# <a href="02_astronauts_vs_aliens.ipynb"><b>2. Astronauts vs aliens</b></a><br>
# Catch them all before time runs out. Learn about lists, loops, time and state.
# </div>
# </div>
#
# <div style="border-left: 6px solid #7c5cff; margin: 0 0 0 6px; padding: 6px 0 10px 14px">
# <a href="03_word_search.ipynb"><img src="art/preview-words.png" width="150" style="vertical-align: middle; margin-right: 12px" alt="A grid of letters with some words marked"></a>
# <div style="display: inline-block; vertical-align: middle; max-width: 380px">
# <small>Periods 5 and 6</small><br>
# <a href="03_word_search.ipynb"><b>3. Word search</b></a><br>
# Find the hidden words. Learn about strings, grids, files and events.
# </div>
# </div>
#
# <div style="border-left: 6px solid #7c5cff; margin: 0 0 0 6px; padding: 6px 0 10px 14px">
# <a href="05_your_own_game.ipynb"><img src="art/preview-rocket.png" width="150" style="vertical-align: middle; margin-right: 12px" alt="A rocket in space, under falling stars and rocks"></a>
# <div style="display: inline-block; vertical-align: middle; max-width: 380px">
# <small>Periods 7 and 8</small><br>
# <a href="05_your_own_game.ipynb"><b>5. Your own game</b></a><br>
# Give a rocket rocks to dodge and a laser. Then make a game from your own idea.
# </div>
# </div>
#
# ## Part two: write programs
#
# <div style="border-left: 6px solid #7c5cff; margin: 0 0 0 6px; padding: 6px 0 10px 14px">
# <a href="07_treasure_hunt.ipynb"><img src="art/preview-treasure.png" width="150" style="vertical-align: middle; margin-right: 12px" alt="A parrot beside an island of 100 squares"></a>
# <div style="display: inline-block; vertical-align: middle; max-width: 380px">
# <small>Periods 9 and 10</small><br>
# <a href="07_treasure_hunt.ipynb"><b>7. Treasure hunt</b></a><br>
# Write a guessing game, and a robot that always wins it. You need only lesson 1.
# </div>
# </div>
#
# <div style="border-left: 6px solid #7c5cff; margin: 0 0 0 6px; padding: 6px 0 10px 14px">
# <a href="08_giraffe_sort.ipynb"><img src="art/preview-giraffes.png" width="150" style="vertical-align: middle; margin-right: 12px" alt="Eight giraffes of different heights stand in a row"></a>
# <div style="display: inline-block; vertical-align: middle; max-width: 380px">
# <small>Periods 11 and 12</small><br>
# <a href="08_giraffe_sort.ipynb"><b>8. Giraffe sort</b></a><br>
# Write three ways to sort, and let them race.
# </div>
# </div>
#
# <div style="border-left: 6px solid #7c5cff; margin: 0 0 0 6px; padding: 6px 0 10px 14px">
# <a href="09_number_locks.ipynb"><img src="art/preview-locks.png" width="150" style="vertical-align: middle; margin-right: 12px" alt="A panel of numbered keys beside a safe with five bolts"></a>
# <div style="display: inline-block; vertical-align: middle; max-width: 380px">
# <small>Periods 13 and 14</small><br>
# <a href="09_number_locks.ipynb"><b>9. Number locks</b></a><br>
# Open a safe with digits, primes and binary numbers. Then teach a robot to do it.
# </div>
# </div>
#
# <div style="border-left: 6px solid #7c5cff; margin: 0 0 0 6px; padding: 6px 0 10px 14px">
# <a href="10_secret_messages.ipynb"><img src="art/preview-secrets.png" width="150" style="vertical-align: middle; margin-right: 12px" alt="A cipher wheel with two rings of letters, beside a secret message"></a>
# <div style="display: inline-block; vertical-align: middle; max-width: 380px">
# <small>Periods 15 and 16</small><br>
# <a href="10_secret_messages.ipynb"><b>10. Secret messages</b></a><br>
# Crack a spy's cipher. Then write a robot that solves a word search.
# </div>
# </div>
#
# ## The project: make a game
#
# <div style="border-left: 6px solid #7c5cff; margin: 0 0 0 6px; padding: 6px 0 10px 14px">
# <a href="11_your_project.ipynb"><img src="art/previews/gems.jpg" width="150" style="vertical-align: middle; margin-right: 12px" alt="A hero in a cave, among gems and bats"></a>
# <div style="display: inline-block; vertical-align: middle; max-width: 380px">
# <small>Periods 17 to 19</small><br>
# <a href="11_your_project.ipynb"><b>11. Your project</b></a><br>
# Plan a game, build it, and let a classmate test it. Paint its hero, and write its music.
# </div>
# </div>
#
# After lesson 8, you can enter [the robot league](12_robot_league.ipynb), and race the whole class.
#
# At any time, you can [make a puzzle](04_make_a_puzzle.ipynb) from your own words. That needs no code.

# %% [markdown]
# ## Small games to change
#
# Pick one and make it yours, or begin with [an empty game](starters/my_game.ipynb).
#
# <div>
# <a href="starters/flappy.ipynb" style="display: inline-block; margin: 0 10px 12px 0"><img src="art/previews/flappy.jpg" width="192" height="132" alt=""><br><b>Flappy</b></a>
# <a href="starters/platformer.ipynb" style="display: inline-block; margin: 0 10px 12px 0"><img src="art/previews/platformer.jpg" width="192" height="132" alt=""><br><b>Platformer</b></a>
# <a href="starters/snake.ipynb" style="display: inline-block; margin: 0 10px 12px 0"><img src="art/previews/snake.jpg" width="192" height="132" alt=""><br><b>Snake</b></a>
# <a href="starters/invaders.ipynb" style="display: inline-block; margin: 0 10px 12px 0"><img src="art/previews/invaders.jpg" width="192" height="132" alt=""><br><b>Invaders</b></a>
# <a href="starters/pong.ipynb" style="display: inline-block; margin: 0 10px 12px 0"><img src="art/previews/pong.jpg" width="192" height="132" alt=""><br><b>Pong for two</b></a>
# <a href="starters/breakout.ipynb" style="display: inline-block; margin: 0 10px 12px 0"><img src="art/previews/breakout.jpg" width="192" height="132" alt=""><br><b>Breakout</b></a>
# <a href="starters/maze.ipynb" style="display: inline-block; margin: 0 10px 12px 0"><img src="art/previews/maze.jpg" width="192" height="132" alt=""><br><b>Maze chase</b></a>
# <a href="starters/asteroids.ipynb" style="display: inline-block; margin: 0 10px 12px 0"><img src="art/previews/asteroids.jpg" width="192" height="132" alt=""><br><b>Asteroids</b></a>
# <a href="starters/memory.ipynb" style="display: inline-block; margin: 0 10px 12px 0"><img src="art/previews/memory.jpg" width="192" height="132" alt=""><br><b>Memory</b></a>
# <a href="starters/clicker.ipynb" style="display: inline-block; margin: 0 10px 12px 0"><img src="art/previews/clicker.jpg" width="192" height="132" alt=""><br><b>Clicker</b></a>
# <a href="starters/quiz.ipynb" style="display: inline-block; margin: 0 10px 12px 0"><img src="art/previews/quiz.jpg" width="192" height="132" alt=""><br><b>Quiz</b></a>
# <a href="starters/gems.ipynb" style="display: inline-block; margin: 0 10px 12px 0"><img src="art/previews/gems.jpg" width="192" height="132" alt=""><br><b>Gem hunt</b></a>
# </div>

# %% [markdown]
# ## How to run a cell
#
# A grey box like the one below is a **cell**. It holds Python.
#
# 1. Click in the cell.
# 2. Hold **Shift** and press **Enter**. On a tablet, tap **▶** in the bar at the top.
#
# Its result appears under it. This one is a whole game!

# %%
from random import randint

from gamekit import Game, Mouse, Screen, World

SIZE = 40
COLOR = "gold"


def start(world: World) -> None:
    world.x = 200


def click(world: World, mouse: Mouse) -> None:
    if mouse.distance_to(world.x, 80) < SIZE:
        world.pop(world.x, 80, COLOR)
        world.x = randint(40, 360)


def draw(world: World, screen: Screen) -> None:
    screen.fill("midnightblue")
    screen.circle(world.x, 80, SIZE, COLOR)


Game(start, draw, click=click, size=(400, 160))

# %% [markdown]
# Click the circle. Then change `"gold"` to `"hotpink"`, and `40` to `70`, and run the cell again.
#
# **You cannot break the computer from here.** If you make a mistake, Python shows you the line. Mend it, and run the
# cell again. **Ctrl+Z** undoes your typing.
#
# | If this happens | Do this |
# |:--|:--|
# | "Python does not know the name …", or a `NameError` | A cell has not been run yet. Press **Start**. |
# | You double-clicked some text, and it turned into code | Press **Shift+Enter**. |
# | A cell vanished | Choose **Edit > Undo Cell Operation**. |
# | A game is blank, or nothing answers | Choose **Kernel > Restart Kernel and Run All Cells**. Your writing is kept. |
# | There is no room for the game on a small screen | Tap the folder icon at the top left. That shuts the file list. |
#
# ## Keep your work
#
# **File > Save Notebook** saves it on the computer that runs Python.
#
# **Does it say "Python (Pyodide)" at the top right?** Then your work is kept in this browser, on this computer.
# Another computer does not have it, and a private window or a guest account forgets it. So take a copy, as below.
#
# **On Binder that is not enough: Binder keeps nothing.** It forgets your files when you leave, or after about ten
# minutes in which you do nothing.
#
# 1. Before you leave, or take a break, press **My work > Save my work**. You get all of your work as one file.
# 2. Next time, press **My work > Open my work**, and choose that file.
#
# No **My work** button? Then take a copy of each notebook with **File > Download**.
#
# ## Show your work
#
# **Hand in**, beside a lesson's game, gives you one file with your name and your work. Send that to your teacher.
#
# **Share**, under any game, gives you the game as a file or a link, for a friend to play.
