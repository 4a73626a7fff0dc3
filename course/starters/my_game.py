# %% [markdown]
# # My game
#
# This game is almost empty, so it can become anything.
#
# **To play, press Start, at the top** (or Run > Run All Cells). Then change a setting, and press **Shift+Enter**.

# %% tags=["rules"]
from random import choice, randint  # noqa: F401

from gamekit import Game, Mouse, Screen, Thing, World, pictures, pixels, sounds, tiles  # noqa: F401

# %% [markdown]
# ## Settings

# %% tags=["rules", "began"]
SPEED = 250  # pixels a second
HERO = "art/robot.svg"  # a picture, a colour or an emoji

# %% [markdown]
# ## How a round starts


# %% tags=["rules", "began"]
def start(world: World) -> None:
    world.me = Thing(320, 220, 60, look=HERO)


# %% [markdown]
# ## The rules


# %% tags=["rules", "began"]
def update(world: World, dt: float) -> None:
    # This runs 60 times a second.
    world.me.vx = SPEED * world.axis("left", "right")
    world.me.vy = SPEED * world.axis("up", "down")
    world.me.move(dt, edges="stop")


# %% tags=["rules", "began"]
def click(world: World, mouse: Mouse) -> None:
    world.pop(mouse.x, mouse.y)


def key(world: World, name: str) -> None:
    if name == "space":
        world.sound("beep")


# %% [markdown]
# ## What you see


# %% tags=["rules", "began"]
def draw(world: World, screen: Screen) -> None:
    screen.fill("midnightblue")
    screen.draw(world.me)


# %% tags=["game"]
buttons = ["left", "up", "down", "right", "space"]  # for a touch screen
game = Game(start, draw, update=update, click=click, key=key, pad=buttons)
game.beside()

# %% [markdown]
# ## What next?
#
# | To do this | Write this | In |
# |:--|:--|:--|
# | Add a thing | `world.star = Thing(100, 100, look="art/star.svg")` | `start` |
# | Show it | `screen.draw(world.star)` | `draw` |
# | Notice a touch | `if world.me.touches(world.star):` | `update` |
# | Move it anywhere | `world.star.x = randint(0, 640)` | `update` |
# | Do something every 2 seconds | `if world.every(2):` | `update` |
# | Write on the screen | `screen.text(320, 30, "Hello!", "white")` | `draw` |
# | End the round | `world.finish("You win!")` | `update` |
#
# Or borrow from [the other games](00_start_here.ipynb).
#
# ## Pictures and sounds
#
# To use a picture or a sound of your own, drag its file into the file list, next to this notebook.
#
# Or paint one. In the settings, write `HERO = pixels("")`, run that cell, and click its **Paint** button. For music, put `world.music("C4 E4 G4 - E4 .")` in `start`.

# %%
pictures()

# %%
sounds()
