# %% [markdown]
# # Invaders
#
# <img src="art/previews/invaders.jpg" width="300" alt="">
#
# Move with **←** and **→**, and shoot with **Space**. Stop the aliens before they land.
#
# **To play, press Start, at the top** (or Run > Run All Cells). Then change a setting, and press **Shift+Enter**.

# %% tags=["rules"]
from random import choice

from gamekit import Game, Screen, Thing, World, translate

# %% [markdown]
# ## Settings

# %% tags=["rules", "began"]
SHIP_SPEED = 300  # pixels a second
ALIEN_SPEED = 45
BOMB_EVERY = 0.5  # seconds
LIVES = 3
ROWS = ["art/ufo.svg", "art/crab.svg", "art/alien.svg", "art/alien.svg"]

# %% [markdown]
# ## How a round starts


# %% tags=["rules", "began"]
def start(world: World) -> None:
    world.ship = Thing(320, 405, 56, look="art/rocket.svg", round=True)
    world.aliens = []
    world.shots = []
    world.bombs = []
    world.lives = LIVES
    for row, look in enumerate(ROWS):
        for x in range(110, 560, 60):
            world.aliens.append(Thing(x, 60 + 48 * row, 50, look=look, vx=ALIEN_SPEED))


# %% [markdown]
# ## The rules


# %% tags=["rules", "began"]
def key(world: World, name: str) -> None:
    if name == "space" and len(world.shots) < 2:
        world.shots.append(Thing(world.ship.x, 380, 10, 30, "art/laser.svg", vy=-380))
        world.sound("laser")


# %% tags=["rules", "began"]
def update(world: World, dt: float) -> None:
    world.ship.vx = SHIP_SPEED * world.axis("left", "right")
    world.ship.move(dt, edges="stop")
    for thing in world.aliens + world.shots + world.bombs:
        thing.move(dt)
    if at_edge(world):
        for alien in world.aliens:  # at the edge they turn, drop and speed up
            alien.vx = -1.2 * alien.vx
            alien.y += 18
    if world.every(BOMB_EVERY):
        alien = choice(world.aliens)
        world.bombs.append(Thing(alien.x, alien.y, 22, look="art/fireball.svg", vy=190))
    for shot in world.shots[:]:
        alien = shot.touches(world.aliens)
        if alien:
            world.aliens.remove(alien)
            world.pop(alien.x, alien.y, "lime")
            world.sound("pop")
        if alien or shot.y <= 0:
            world.shots.remove(shot)
    if world.ship.touches(world.bombs):
        world.lives -= 1
        world.bombs = []
        world.sound("boom")
    if not world.aliens:
        world.sound("win")
        world.finish(translate("You win!"))
    elif world.lives <= 0 or world.aliens[-1].y > 360:
        world.sound("lose")
        world.finish(translate("Game over"))


def at_edge(world: World) -> bool:
    for alien in world.aliens:
        if alien.x > 614 and alien.vx > 0:
            return True
        if alien.x < 26 and alien.vx < 0:
            return True
    return False


# %% [markdown]
# ## What you see


# %% tags=["rules", "began"]
def draw(world: World, screen: Screen) -> None:
    screen.image(0, 0, 640, 440, "art/space.svg")
    screen.draw(world.shots, world.bombs, world.aliens, world.ship)
    screen.text(15, 22, "♥" * world.lives, "tomato", 30, align="left")


# %% tags=["game"]
game = Game(start, draw, update=update, key=key, pad=["left", "right", "space"])
game.beside()

# %% [markdown]
# ## Three ideas
#
# 1. Add a row of `"art/ghost.svg"` to `ROWS`.
# 2. Only two shots can fly at once. Find that rule in `key`, and allow five.
# 3. Count points in `world.score`, and show them with `screen.text`.
#
# [All pictures and sounds](starters/my_game.ipynb) · [More games](00_start_here.ipynb)
