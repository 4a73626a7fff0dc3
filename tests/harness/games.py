"""Small games, written as a pupil would write them, with nothing in them about networks or clocks."""

from tests.harness.server import wait_until

# A ball that falls at 300 pixels a second, for ever. Every click is noted as a hit or a miss.
SETTINGS = "SPEED = 300\nRADIUS = 30"
START = """
from gamekit import Game

def start(world):
    world.x, world.y, world.hits, world.misses = 300, 0, 0, 0
"""
UPDATE = """
def update(world, dt):
    world.y = (world.y + SPEED * dt) % 400
"""
CLICK = """
def click(world, mouse):
    if mouse.distance_to(world.x, world.y) < RADIUS:
        world.hits += 1
    else:
        world.misses += 1
"""
DRAW = """
def draw(world, screen):
    screen.circle(world.x, world.y, RADIUS, "tomato")
    screen.text(90, 20, f"{world.hits} hit {world.misses} missed", announce=True)
"""
GAME = "game = Game(start, draw, update=update, click=click, size=(600, 400))\ngame"
BALL = (SETTINGS, START, UPDATE, CLICK, DRAW, GAME)

# No clock. It notes every input, and shows how many presses and releases it has had.
RECORDER = """
from gamekit import Game

def start(world):
    world.seen = []

def noting(kind):
    return lambda world, mouse: world.seen.append((kind, mouse.button, mouse.x, mouse.y))

def pressed(world, name):
    world.seen.append(("key", name, sorted(world.keys)))

def paint(world, screen):
    kinds = [each[0] for each in world.seen]
    screen.text(300, 200, f"{kinds.count('click')} down {kinds.count('drop')} up {kinds.count('key')} keys")

rules = {kind: noting(kind) for kind in ("click", "drag", "drop")}
game = Game(start, paint, key=pressed, size=(640, 440), **rules)
game
"""

# Its clock runs under a picture that does not change, until it ends.
WAITING = """
from gamekit import Game

def start(world):
    world.clicked_at = None

def update(world, dt):
    if world.time >= 4:
        world.finish("Time is up")

def click(world, mouse):
    world.clicked_at = world.time

def draw(world, screen):
    screen.text(300, 200, "Clicked" if world.clicked_at else "Wait for it")

game = Game(start, draw, update=update, click=click, size=(600, 400))
game
"""

# Everything in it depends on the dice and on when each click came, and it says so as it goes.
NOISY = """
from random import randint
from gamekit import Game

def start(world):
    world.total, world.clicks = 0, []

def update(world, dt):
    world.total += randint(1, 9) * (1 + len(world.clicks))
    if world.total % 7 == 0:
        print("total", world.total)

def click(world, mouse):
    world.clicks.append(world.total + randint(0, 1))
    print("click", world.clicks[-1])
    world.report("clicked", len(world.clicks))

def draw(world, screen):
    screen.text(50, 50, world.total)

game = Game(start, draw, update=update, click=click, seed=1)
"""


def ball_of(player):
    return player.picture.circles[0]


def wait_for_motion(player):
    first = ball_of(player).y
    wait_until(lambda: ball_of(player).y != first, what=lambda: f"motion, while {player.state}")


SCROLLER = """
from gamekit import Game, Thing, tiles

def start(world):
    world.walls = tiles("\\n".join(["."] * 8 + ["#" * 500] * 3), "#", 40, "sienna")
    world.me = Thing(10_000, 300, look="🦔", vx=200, round=True)

def update(world, dt):
    world.me.vy += 1200 * dt
    world.me.move(dt, world.walls)

def draw(world, screen):
    screen.fill("skyblue")
    screen.camera(x=world.me.x)
    screen.draw(world.walls, world.me)

game = Game(start, draw, update=update)
"""
