# %% [markdown]
# # Platformer
#
# <img src="art/previews/platformer.jpg" width="300" alt="">
#
# Run with **←** and **→**, and jump with **Space**. Collect coins, stay away from the slimes, and reach the flag.
#
# **To play, press Start, at the top** (or Run > Run All Cells). Then change a setting, and press **Shift+Enter**.

# %% tags=["rules"]
from gamekit import Game, Screen, Thing, World, tiles, translate

# %% [markdown]
# ## Settings
#
# In the map, `#` is ground, `o` is a coin, `S` is a slime and `F` is the flag.

# %% tags=["rules", "began"]
SPEED = 250  # pixels a second
JUMP = 700
GRAVITY = 1600
LEVEL = """
.....................ooo......................oo...........
...........oo........###.........o...........####.........#
#.........####....#.............###.......#...............#
#...oo..#...S...###........#..S...o..S..###........o..o.F.#
#####################..#####################..####..#######
"""

# %% [markdown]
# ## How a round starts


# %% tags=["rules", "began"]
def start(world: World) -> None:
    world.ground = tiles(LEVEL, "#", 55, "art/grass.svg")
    world.coins = tiles(LEVEL, "o", 55, "art/coin.svg")
    world.slimes = tiles(LEVEL, "S", 55, "art/slime.svg", vx=60, round=True)
    world.flag = tiles(LEVEL, "F", 55, "art/flag.svg")
    world.me = Thing(110, 196, 48, look="art/fox.svg", coins=0)


# %% [markdown]
# ## The rules


# %% tags=["rules", "began"]
def key(world: World, name: str) -> None:
    if name in ("space", "up") and world.me.on_ground:
        world.me.vy = -JUMP
        world.sound("jump")


# %% tags=["rules", "began"]
def update(world: World, dt: float) -> None:
    me = world.me
    me.vx = SPEED * world.axis("left", "right")
    me.vy += GRAVITY * dt
    me.flip = me.vx < 0
    me.move(dt, world.ground)
    for slime in world.slimes:
        slime.move(dt, world.ground, bounce=True)
    coin = me.touches(world.coins)
    if coin:
        world.coins.remove(coin)
        me.coins += 1
        world.sound("coin")
    if me.touches(world.slimes) or me.y > 400:
        world.sound("lose")
        world.finish(translate("Ouch! Try again."))
    elif me.touches(world.flag):
        world.sound("win")
        world.finish(translate("You win!"), translate(f"Coins: {me.coins}"))


# %% [markdown]
# ## What you see


# %% tags=["rules", "began"]
def draw(world: World, screen: Screen) -> None:
    screen.image(0, 0, 640, 440, "art/hills.svg")
    screen.text(80, 30, translate(f"Coins: {world.me.coins}"), "navy")
    screen.camera(max(320, world.me.x), 55)  # the camera follows the fox
    screen.draw(world.ground, world.coins, world.flag, world.slimes, world.me)


# %% tags=["game"]
game = Game(start, draw, update=update, key=key, pad=["left", "right", "space"])
game.beside()

# %% [markdown]
# ## Three ideas
#
# 1. Draw your own `LEVEL`. Can a friend finish it?
# 2. Jump in the air too: take `and world.me.on_ground` out of `key`.
# 3. Squash a slime when you land on it. The fox is falling when `me.vy > 0`.
#
# [All pictures and sounds](starters/my_game.ipynb) · [More games](00_start_here.ipynb)
