# %% [markdown]
# # Breakout
#
# <img src="art/previews/breakout.jpg" width="300" alt="">
#
# Move the bat with the **mouse** or a **finger**. Click to let the ball go, and break all the bricks.
#
# **To play, press Start, at the top** (or Run > Run All Cells). Then change a setting, and press **Shift+Enter**.

# %% tags=["rules"]
from gamekit import Game, Mouse, Screen, Thing, World, translate

# %% [markdown]
# ## Settings

# %% tags=["rules", "began"]
BALL_SPEED = 340  # pixels a second, at the start
SPEED_UP = 7  # for each brick
BAT_WIDTH = 100
LIVES = 3
ROWS = ["red", "yellow", "green", "blue"]

# %% [markdown]
# ## How a round starts


# %% tags=["rules", "began"]
def start(world: World) -> None:
    world.bat = Thing(320, 405, BAT_WIDTH, 22, "art/bat.svg")
    world.ball = Thing(320, 382, 20, look="art/ball.svg")
    world.bricks = []
    world.lives = LIVES
    world.speed = BALL_SPEED
    for row, color in enumerate(ROWS):
        for x in range(68, 600, 72):
            world.bricks.append(Thing(x, 100 + 32 * row, 72, 32, f"art/brick-{color}.svg"))


# %% [markdown]
# ## The rules


# %% tags=["rules", "began"]
def click(world: World, mouse: Mouse) -> None:
    if world.ball.vy == 0:
        world.ball.push(world.speed, 20)


def update(world: World, dt: float) -> None:
    ball, bat = world.ball, world.bat
    bat.x = world.mouse.x
    if ball.vy == 0:
        ball.x, ball.y = bat.x, 382  # it waits on the bat
    brick = ball.move(dt, world.bricks, bounce=True, edges="bounce")
    if brick:
        smash(world, brick)
    if ball.vy > 0 and ball.touches(bat):
        ball.vx = ball.vy = 0
        ball.push(world.speed, 100 * (ball.x - bat.x) / (bat.width + 10))
        world.sound("bounce")
    if ball.y > 420:
        ball.vx, ball.vy, ball.y = 0, 0, 382
        world.lives -= 1
        world.sound("lose")
        if world.lives <= 0:
            world.finish(translate("Game over"))


# %% tags=["rules", "began"]
def smash(world: World, brick: Thing) -> None:
    world.bricks.remove(brick)
    world.speed += SPEED_UP
    world.pop(brick.x, brick.y)
    world.sound("pop")
    if not world.bricks:
        world.sound("win")
        world.finish(translate("You win!"), icon="art/trophy.svg")


# %% [markdown]
# ## What you see


# %% tags=["rules", "began"]
def draw(world: World, screen: Screen) -> None:
    screen.image(0, 0, 640, 440, "art/sky.svg")
    screen.draw(world.bricks, world.bat, world.ball)
    screen.text(15, 22, "♥" * world.lives, "tomato", 30, align="left")


# %% tags=["game"]
game = Game(start, draw, update=update, click=click)
game.beside()

# %% [markdown]
# ## Three ideas
#
# 1. Add more `ROWS`, in your own order of colours.
# 2. Make the bat 2 pixels narrower for each brick. Do it in `smash`.
# 3. Give an extra life for every red brick. Look at `brick.look`.
#
# [All pictures and sounds](starters/my_game.ipynb) · [More games](00_start_here.ipynb)
