# %% [markdown]
# # Asteroids
#
# <img src="art/previews/asteroids.jpg" width="300" alt="">
#
# Turn with **←** and **→**, fly with **↑**, and shoot with **Space**. Big rocks break into small ones.
#
# **Choose Run > Run All Cells to play.** Then change a setting, and press **Shift+Enter**.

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
    world.rocks, world.shots, world.lives, world.shield = [], [], LIVES, 3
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
        world.shots = [*world.shots[-2:], shot]  # only the last three are kept
        world.sound("laser")


# %% tags=["rules", "began"]
def update(world: World, dt: float) -> None:
    ship, world.shield = world.ship, max(0, world.shield - dt)
    ship.angle += 220 * dt * world.axis("left", "right")  # degrees
    ship.push(300 * dt * world.axis("down", "up"))  # the engine
    ship.vx, ship.vy = 0.99 * ship.vx, 0.99 * ship.vy  # the brakes
    for thing in [ship, *world.rocks, *world.shots]:
        thing.move(dt, edges=None if thing in world.shots else "wrap")
    for shot in world.shots[:]:
        if rock := shot.touches(world.rocks):
            world.shots.remove(shot)
            world.rocks.remove(rock)
            world.pop(rock.x, rock.y)
            world.sound("hit")
            for _ in range(2 if rock.width > 40 else 0):
                new_rock(world, rock.x, rock.y, rock.width * 0.6)
    if ship.touches(world.rocks) and world.shield == 0:
        world.lives, world.shield = world.lives - 1, 3
        world.sound("boom")
    if world.lives <= 0 or not world.rocks:
        world.sound("lose" if world.rocks else "win")
        world.finish(translate("Game over") if world.rocks else translate("You win!"))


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
