# %% [markdown]
# # Asteroids
#
# <img src="art/previews/asteroids.jpg" width="300" alt="">
#
# Turn with **←** and **→**, fly with **↑**, and shoot with **Space**. Big rocks break into small ones.
#
# **To play, press Start, at the top** (or Run > Run All Cells). Then change a setting, and press **Shift+Enter**.

# %% tags=["rules"]
from random import randint

from gamekit import Game, Screen, Thing, World, translate

# %% [markdown]
# ## Settings

# %% tags=["rules", "began"]
ROCKS = 4
ROCK_SPEED = 55  # pixels a second
LIVES = 3

# %% [markdown]
# ## How a round starts


# %% tags=["rules", "began"]
def start(world: World) -> None:
    world.ship = Thing(320, 220, 52, look="art/rocket.svg", round=True)
    world.rocks = []
    world.shots = []
    world.lives = LIVES
    world.shield = 3
    for _ in range(ROCKS):
        new_rock(world, randint(0, 640), 0, 96)


def new_rock(world: World, x: float, y: float, size: float) -> None:
    world.rocks.append(Thing(x, y, size, look="art/rock.svg", round=True))
    world.rocks[-1].push(ROCK_SPEED + 96 - size, randint(0, 359))  # small is fast


# %% [markdown]
# ## The rules


# %% tags=["rules", "began"]
def key(world: World, name: str) -> None:
    if name == "space":
        shot = Thing(world.ship.x, world.ship.y, 20, look="art/fireball.svg")
        shot.push(480, world.ship.angle)
        world.shots.append(shot)
        world.shots = world.shots[-3:]  # only the last three are kept
        world.sound("laser")


# %% tags=["rules", "began"]
def update(world: World, dt: float) -> None:
    ship = world.ship
    world.shield = max(0, world.shield - dt)
    ship.angle += 220 * dt * world.axis("left", "right")  # degrees
    ship.push(300 * dt * world.axis("down", "up"))  # the engine
    ship.vx, ship.vy = 0.99 * ship.vx, 0.99 * ship.vy  # the brakes
    ship.move(dt, edges="wrap")
    for rock in world.rocks:
        rock.move(dt, edges="wrap")
    for shot in world.shots[:]:
        shot.move(dt)
        rock = shot.touches(world.rocks)
        if rock:
            world.shots.remove(shot)
            smash(world, rock)
    if ship.touches(world.rocks) and world.shield == 0:
        world.lives -= 1
        world.shield = 3
        world.sound("boom")
    if not world.rocks:
        world.sound("win")
        world.finish(translate("You win!"))
    elif world.lives <= 0:
        world.sound("lose")
        world.finish(translate("Game over"))


def smash(world: World, rock: Thing) -> None:
    world.rocks.remove(rock)
    world.pop(rock.x, rock.y)
    world.sound("hit")
    if rock.width > 40:
        for _ in range(2):
            new_rock(world, rock.x, rock.y, rock.width * 0.6)


# %% [markdown]
# ## What you see


# %% tags=["rules", "began"]
def draw(world: World, screen: Screen) -> None:
    screen.image(0, 0, 640, 440, "art/space.svg")
    screen.circle(world.ship.x, world.ship.y, 34, "teal", opacity=world.shield / 3)
    screen.draw(world.shots, world.rocks, world.ship)
    screen.text(15, 22, "♥" * world.lives, "tomato", 30, align="left")


# %% tags=["game"]
game = Game(start, draw, update=update, key=key, pad=["left", "right", "up", "space"])
game.beside()

# %% [markdown]
# ## Three ideas
#
# 1. Break each rock into three pieces, not two.
# 2. Make the rocks spin: add a little to each `angle` in `update`.
# 3. Fire three shots at once, at `angle - 15`, `angle` and `angle + 15`.
#
# [All pictures and sounds](starters/my_game.ipynb) · [More games](00_start_here.ipynb)
