# %% [markdown]
# # Maze chase
#
# <img src="art/previews/maze.jpg" width="300" alt="">
#
# Run with the **arrow keys**. Eat all the carrots before a ghost gets you.
#
# **To play, press Start, at the top** (or Run > Run All Cells). Then change a setting, and press **Shift+Enter**.

# %% tags=["rules"]
from random import random

from gamekit import Game, Screen, Thing, World, tiles, translate

# %% [markdown]
# ## Settings
#
# In the map, `#` is a wall, `o` is a carrot and `G` is a ghost.

# %% tags=["rules", "began"]
SPEED = 190  # pixels a second
GHOST_SPEED = 75
CLEVER = 0.8  # from 0 to 1: how often a ghost turns towards you
MAZE = """
#############
#G.o..#..o.G#
#.###.o.###.#
#o..#.#.#..o#
#.#.o...o.#.#
#o..#.#.#..o#
#.###.o.###.#
#..o.....o..#
#############
"""

# %% [markdown]
# ## How a round starts


# %% tags=["rules", "began"]
def start(world: World) -> None:
    world.walls = tiles(MAZE, "#", 50, "art/wall.svg")
    world.carrots = tiles(MAZE, "o", 50, "art/carrot.svg", round=True)
    world.ghosts = tiles(MAZE, "G", 50, "art/ghost.svg", round=True, across=0, down=0)
    world.me = Thing(325, 375, 42, look="art/bunny.svg", round=True)


# %% [markdown]
# ## The rules


# %% tags=["rules", "began"]
def pick_way(gap: float) -> int:
    way = -1
    if gap > 0:
        way = 1
    if random() < CLEVER:
        return way
    return -way


def chase(world: World, ghost: Thing, dt: float) -> None:
    if world.every(0.7):
        ghost.across = pick_way(world.me.x - ghost.x)
        ghost.down = pick_way(world.me.y - ghost.y)
    ghost.vx = GHOST_SPEED * ghost.across
    ghost.vy = GHOST_SPEED * ghost.down
    ghost.move(dt, world.walls)


# %% tags=["rules", "began"]
def update(world: World, dt: float) -> None:
    world.me.vx = SPEED * world.axis("left", "right")
    world.me.vy = SPEED * world.axis("up", "down")
    world.me.move(dt, world.walls)
    for ghost in world.ghosts:
        chase(world, ghost, dt)
    carrot = world.me.touches(world.carrots)
    if carrot:
        world.carrots.remove(carrot)
        world.pop(carrot.x, carrot.y, "orange")
        world.sound("coin")
    if not world.carrots:
        world.sound("win")
        world.finish(translate("You win!"), icon="art/trophy.svg")
    elif world.me.touches(world.ghosts):
        world.sound("lose")
        world.finish(translate("Boo! Try again."), icon="art/ghost.svg")


# %% [markdown]
# ## What you see


# %% tags=["rules", "began"]
def draw(world: World, screen: Screen) -> None:
    screen.fill("#14172e")
    screen.draw(world.walls, world.carrots, world.me, world.ghosts)


# %% tags=["game"]
game = Game(start, draw, update=update, size=(650, 450), pad=["left", "up", "down", "right"])
game.beside()

# %% [markdown]
# ## Three ideas
#
# 1. Draw your own `MAZE`, with one more ghost.
# 2. Let the ghosts fly through walls: take `world.walls` out of `chase`.
# 3. Add a star that lets you eat the ghosts for five seconds.
#
# [All pictures and sounds](starters/my_game.ipynb) · [More games](00_start_here.ipynb)
