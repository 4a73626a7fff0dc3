# %% [markdown]
# # Flappy
#
# <img src="art/previews/flappy.jpg" width="300" alt="">
#
# **Click**, **tap** or press **Space** to flap. How many pipes can you pass?
#
# **To play, press Start, at the top** (or Run > Run All Cells). Then change a setting, and press **Shift+Enter**.

# %% tags=["rules"]
from random import randint

from gamekit import Game, Mouse, Screen, Thing, World, translate

# %% [markdown]
# ## Settings

# %% tags=["rules", "began"]
GRAVITY = 1000
FLAP = 330
SPEED = 170  # pixels a second
GAP = 170  # between the pipes
PIPE_EVERY = 1.6  # seconds

# %% [markdown]
# ## How a round starts


# %% tags=["rules", "began"]
def start(world: World) -> None:
    world.bird = Thing(160, 200, 46, look="art/bird.svg", round=True)
    world.pipes, world.coins, world.score, world.flying = [], [], 0, False
    world.say(translate("Click to flap!"), 2)


# %% [markdown]
# ## The rules


# %% tags=["rules", "began"]
def flap(world: World, press: Mouse | str) -> None:
    world.flying = True
    world.bird.vy = -FLAP
    world.sound("jump")


def new_pipes(world: World) -> None:
    y = randint(130, 310)  # the middle of the gap
    for pipe_y in (y - GAP / 2 - 200, y + GAP / 2 + 200):
        world.pipes.append(Thing(680, pipe_y, 76, 400, "art/pipe.svg", vx=-SPEED))
    world.coins.append(Thing(680, y, 46, look="art/coin.svg", vx=-SPEED))
    if world.pipes[0].x < -50:
        world.pipes = world.pipes[2:]


# %% tags=["rules", "began"]
def update(world: World, dt: float) -> None:
    bird = world.bird
    if not world.flying:
        return
    if world.every(PIPE_EVERY):
        new_pipes(world)
    bird.vy += GRAVITY * dt
    bird.angle = bird.vy / 12
    for thing in [bird, *world.pipes, *world.coins]:
        thing.move(dt)
    if world.coins and world.coins[0].x < bird.x + 20:
        coin = world.coins.pop(0)
        world.score += 1
        world.pop(coin.x, coin.y, text="+1")
        world.sound("coin")
    if bird.touches(world.pipes) or not -20 < bird.y < 430:
        best = max(world.score, world.load("best", 0))
        world.save("best", best)
        world.sound("hit")
        world.finish(translate(f"Score: {world.score}"), translate(f"Best: {best}"))


# %% [markdown]
# ## What you see


# %% tags=["rules", "began"]
def draw(world: World, screen: Screen) -> None:
    screen.image(0, 0, 640, 440, "art/hills.svg")
    screen.draw(world.pipes, world.coins, world.bird)
    screen.text(320, 45, world.score, "white", 56, outline="navy")


# %% tags=["game"]
game = Game(start, draw, update=update, click=flap, key=flap)
game.beside()

# %% [markdown]
# ## Three ideas
#
# 1. Fly on the Moon: try `GRAVITY = 300` and `FLAP = 170`.
# 2. Make the bird grow with each point: change its `width` and `height`.
# 3. Make the pipes slide up or down: give them a small `vy`.
#
# [All pictures and sounds](starters/my_game.ipynb) · [More games](00_start_here.ipynb)
