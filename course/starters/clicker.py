# %% [markdown]
# # Clicker
#
# <img src="art/previews/clicker.jpg" width="300" alt="">
#
# **Click** or **tap** the cookie. Buy robots to bake for you, and catch the stars. The game remembers your best score.
#
# **To play, press Start, at the top** (or Run > Run All Cells). Then change a setting, and press **Shift+Enter**.

# %% tags=["rules"]
from random import randint

from gamekit import Game, Mouse, Screen, Thing, World, translate

# %% [markdown]
# ## Settings

# %% tags=["rules", "began"]
SECONDS = 30
FIRST_PRICE = 10
ROBOT_BAKES = 3  # cookies a second

# %% [markdown]
# ## How a round starts


# %% tags=["rules", "began"]
def start(world: World) -> None:
    world.cookie = Thing(220, 245, 230, look="art/cookie.svg", round=True)
    world.star = Thing(0, -99, 64, look="art/star.svg")
    world.score = 0
    world.robots = []
    world.price = FIRST_PRICE
    world.best = world.load("best", 0)


# %% [markdown]
# ## The rules


# %% tags=["rules", "began"]
def click(world: World, mouse: Mouse) -> None:
    if world.star.touches(mouse):
        world.score += 25
        world.star.y = 999  # off the screen
        world.pop(mouse.x, mouse.y, "gold", "+25")
        world.sound("coin")
    elif world.cookie.touches(mouse):
        world.score += 1
        world.cookie.angle = randint(-12, 12)
        world.pop(mouse.x, mouse.y, "white", "+1")
        world.sound("pop")


# %% tags=["rules", "began"]
def buy(world: World) -> None:
    if world.score >= world.price:
        world.score -= world.price
        world.price += 5
        world.robots.append(Thing(randint(430, 600), randint(220, 400), 60, look="art/robot.svg"))
        world.sound("powerup")
    else:
        world.sound("wrong")


# %% tags=["rules", "began"]
def update(world: World, dt: float) -> None:
    world.star.move(dt)
    if world.every(1):
        world.score += ROBOT_BAKES * len(world.robots)
    if world.every(6):
        world.star.x, world.star.y, world.star.vy = randint(40, 360), -30, 200
    if world.time >= SECONDS:
        if world.score > world.best:
            world.save("best", world.score)
            world.sound("win")
            world.finish(translate("New record!"), translate(f"Score: {world.score}"))
        else:
            world.sound("beep")
            world.finish(translate("Time is up!"), translate(f"Score: {world.score}"))


# %% [markdown]
# ## What you see


# %% tags=["rules", "began"]
def draw(world: World, screen: Screen) -> None:
    screen.image(0, 0, 640, 440, "art/stage.svg")
    screen.rect(0, 0, 640 * max(0, 1 - world.time / SECONDS), 12, "gold")
    screen.text(220, 75, world.score, "white", 64, outline="black")
    screen.text(513, 75, translate(f"Best: {world.best}"), "gold")
    color = "silver"
    if world.score >= world.price:
        color = "gold"
    screen.button(408, 120, 210, 60, translate(f"Buy a robot: {world.price}"), buy, color=color)
    screen.draw(world.cookie, world.robots, world.star)


# %% tags=["game"]
game = Game(start, draw, update=update, click=click)
game.beside()

# %% [markdown]
# ## Three ideas
#
# 1. Robots get dearer by 5 each time. What if the price doubles?
# 2. Make the cookie run away: give it a `vx`, and `move` it with `edges="bounce"`.
# 3. Add a second button that makes each click worth more.
#
# [All pictures and sounds](starters/my_game.ipynb) · [More games](00_start_here.ipynb)
