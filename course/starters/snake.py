# %% [markdown]
# # Snake
#
# <img src="art/previews/snake.jpg" width="300" alt="">
#
# Turn with the **arrow keys**. Eat apples to grow. Do not bite a rock, or yourself!
#
# **To play, press Start, at the top** (or Run > Run All Cells). Then change a setting, and press **Shift+Enter**.

# %% tags=["rules"]
from random import choice

from gamekit import Game, Screen, Thing, World, translate

# %% [markdown]
# ## Settings

# %% tags=["rules", "began"]
STEP = 0.2  # seconds for each step
APPLES_TO_WIN = 20
ROCKS = [(140, 100), (500, 100), (140, 340), (500, 340)]
ANGLES = {"up": 0, "right": 90, "down": 180, "left": 270}

# %% [markdown]
# ## How a round starts


# %% tags=["rules", "began"]
def start(world: World) -> None:
    world.snake = [Thing(60, 220, look="art/snake-head.svg", angle=90)]
    world.rocks = []
    for x, y in ROCKS:
        world.rocks.append(Thing(x, y, look="art/rock.svg"))
    world.turns = []
    world.score = 0
    new_apple(world)


def new_apple(world: World) -> None:
    free = []
    for x in range(20, 640, 40):
        for y in range(60, 440, 40):
            spot = Thing(x, y)
            if not spot.touches(world.snake + world.rocks):
                free.append(spot)
    world.apple = choice(free)
    world.apple.look = "art/apple.svg"


# %% [markdown]
# ## The rules


# %% tags=["rules", "began"]
def key(world: World, name: str) -> None:
    if name in ANGLES and ANGLES[name] not in world.turns:
        world.turns.append(ANGLES[name])  # quick turns wait in a queue


def update(world: World, dt: float) -> None:
    if world.every(STEP):
        neck = world.snake[0]
        head = Thing(neck.x, neck.y, look=neck.look, angle=neck.angle)
        if world.turns:
            turn = world.turns.pop(0)
            if abs(turn - head.angle) != 180:  # it cannot turn straight back
                head.angle = turn
        head.push(40)
        head.move(1, edges="wrap")
        neck.look = "art/snake-body.svg"
        world.snake = world.snake[: world.score + 2]  # the tail's end comes off
        world.snake.insert(0, head)
        bite(world, head)


# %% tags=["rules", "began"]
def bite(world: World, head: Thing) -> None:
    if head.touches(world.snake + world.rocks):
        world.sound("lose")
        world.finish(translate("Ouch! Try again."), translate(f"Apples: {world.score}"))
    elif head.touches(world.apple):
        world.score += 1
        world.pop(head.x, head.y, "tomato")
        world.sound("coin")
        new_apple(world)
        if world.score >= APPLES_TO_WIN:
            world.sound("win")
            world.finish(translate("You win!"), icon="art/trophy.svg")


# %% [markdown]
# ## What you see


# %% tags=["rules", "began"]
def draw(world: World, screen: Screen) -> None:
    screen.image(0, 0, 640, 440, "art/lawn.svg")
    screen.draw(world.rocks, world.apple, world.snake)
    screen.text(320, 22, f"{world.score} / {APPLES_TO_WIN}", "white")


# %% tags=["game"]
game = Game(start, draw, update=update, key=key, pad=list(ANGLES))
game.beside()

# %% [markdown]
# ## Three ideas
#
# 1. Build a wall out of more `ROCKS`. Each square is 40 pixels wide.
# 2. Grow by three for each apple. Look for `world.score + 2`.
# 3. Leave a new rock behind the snake each time it eats.
#
# [All pictures and sounds](starters/my_game.ipynb) · [More games](00_start_here.ipynb)
