# %% [markdown]
# # Pong
#
# <img src="art/previews/pong.jpg" width="300" alt="">
#
# A game for two. Red uses **W** and **S**, and Blue uses **↑** and **↓**. Playing alone? Set `ROBOT = True`.
#
# **To play, press Start, at the top** (or Run > Run All Cells). Then change a setting, and press **Shift+Enter**.

# %% tags=["rules"]
from random import randint

from gamekit import Game, Screen, Thing, World, translate

# %% [markdown]
# ## Settings

# %% tags=["rules", "began"]
BAT_SPEED = 380  # pixels a second
BAT_HEIGHT = 100
BALL_SPEED = 280
SPEED_UP = 1.08  # after each hit
POINTS_TO_WIN = 5
ROBOT = False  # with True, the computer plays Red

# %% [markdown]
# ## How a round starts


# %% tags=["rules", "began"]
def start(world: World) -> None:
    world.red = Thing(50, 220, 24, BAT_HEIGHT, "art/bat-red.svg", score=0)
    world.blue = Thing(590, 220, 24, BAT_HEIGHT, "art/bat-blue.svg", score=0)
    world.red.name, world.blue.name = translate("Red"), translate("Blue")
    new_ball(world, 1)


def new_ball(world: World, way: int) -> None:
    world.ball = Thing(320, 220, 26, look="art/ball.svg")
    world.after(1, serve, way)


def serve(world: World, way: int) -> None:
    world.ball.push(BALL_SPEED, way * randint(60, 120))


# %% [markdown]
# ## The rules


# %% tags=["rules", "began"]
def update(world: World, dt: float) -> None:
    ball, red, blue = world.ball, world.red, world.blue
    red.vy = BAT_SPEED * world.axis("w", "s")
    blue.vy = BAT_SPEED * world.axis("up", "down")
    if ROBOT:
        red.vy = 2.2 * (ball.y - red.y)
    red.move(dt, edges="stop")
    blue.move(dt, edges="stop")
    bat = ball.move(dt, [red, blue], bounce=True, edges="bounce")
    if bat:
        ball.vx *= SPEED_UP
        # The ends of a bat send the ball up or down.
        ball.vy = 600 * (ball.y - bat.y) / bat.height
        world.sound("bounce")
    if ball.x < 30:
        point(world, blue)
        new_ball(world, -1)
    elif ball.x > 610:
        point(world, red)
        new_ball(world, 1)


# %% tags=["rules", "began"]
def point(world: World, bat: Thing) -> None:
    bat.score += 1
    world.pop(world.ball.x, world.ball.y)
    world.sound("coin")
    if bat.score >= POINTS_TO_WIN:
        world.sound("win")
        world.finish(translate(f"{bat.name} wins!"), icon="art/trophy.svg")


# %% [markdown]
# ## What you see


# %% tags=["rules", "began"]
def draw(world: World, screen: Screen) -> None:
    screen.image(0, 0, 640, 440, "art/court.svg")
    screen.text(260, 55, world.red.score, "tomato", 64)
    screen.text(380, 55, world.blue.score, "deepskyblue", 64)
    screen.draw(world.red, world.blue, world.ball)


# %% tags=["game"]
game = Game(start, draw, update=update, pad=["w", "s", "up", "down"])
game.beside()

# %% [markdown]
# ## Three ideas
#
# 1. Play with a cookie: change the ball's `look` to `"art/cookie.svg"`.
# 2. Make the robot better or worse. Which number in `update` does that?
# 3. Help the loser: in `point`, make `bat.height` 15 smaller.
#
# [All pictures and sounds](starters/my_game.ipynb) · [More games](00_start_here.ipynb)
