"""A player for each starter. It looks, takes time to react, and then acts a little early or late.

`python -m tests.starters.players` says how often a human one wins, for tuning the settings.
"""

import contextlib
import copy
import math
import random
import sys

from gamekit.places import working_in
from tests.harness.cells import NOTEBOOKS, Cells, code_cells

TICK = 1 / 60
# Seconds to react, and the spread in seconds of a press that was planned.
EXPERT = {"reaction": 0.05, "wobble": 0}
HUMAN = {"reaction": 0.28, "wobble": 0.06}
ARROWS = {"up": (0, -1), "right": (1, 0), "down": (0, 1), "left": (-1, 0)}


class Over(Exception):
    pass


class Hands:
    def __init__(self, cells, seed, reaction, wobble, seconds=240):
        self.cells, self.play = cells, cells.game.headless(seed)
        self.reaction, self.wobble, self.seconds = reaction, wobble, seconds
        self.dice = random.Random(seed)

    def wait(self, seconds):
        for _ in range(max(1, round(seconds / TICK))):
            self.play.wait(TICK)
            if self.play.ending or self.play.world.time >= self.seconds:
                raise Over

    def react(self):
        self.wait(self.reaction)

    def off(self, per_second=1):
        """How far out it is, for something that changes that fast."""
        return self.dice.gauss(0, self.wobble * per_second)

    def steer(self, less, more, seconds):
        """Hold one of two keys: `less` if the seconds are below 0."""
        if abs(seconds) > TICK:
            self.play.hold(name := less if seconds < 0 else more)
            self.wait(abs(seconds) + self.off(0.5))
            self.play.let_go(name)

    def click(self, thing):
        self.play.click(thing.x + self.off(100), thing.y + self.off(100))


def folded(place, low, high):
    """Where something that bounces between `low` and `high` really is."""
    return high - abs((place - low) % (2 * (high - low)) - (high - low))


def pong(hands, world):
    while True:
        ball, bat = world.ball, world.blue
        seconds = (565 - ball.x) / ball.vx if ball.vx > 0 else 0
        goal = folded(ball.y + (ball.vy + hands.off(1500)) * seconds, 13, 427) if seconds else 220
        edge = 30 if goal < 220 else -30
        hands.react()
        hands.steer("up", "down", (goal + edge - bat.y) / hands.cells.BAT_SPEED)


def route(start, goals, neighbours):
    """The first step of a shortest way to a goal, or else any step."""
    queue = list(neighbours(start))
    seen = {start, *(place for _, place in queue)}
    for first, place in queue:
        if place in goals:
            return first
        for _, further in neighbours(place):
            if further not in seen:
                seen.add(further)
                queue.append((first, further))
    return queue[-1][0] if queue else None


def snake(hands, world):
    def square(thing):
        return int(thing.x // 40), int(thing.y // 40)

    def neighbours(at):
        steps = ((name, ((at[0] + x) % 16, (at[1] + y) % 11)) for name, (x, y) in ARROWS.items())
        return [(name, place) for name, place in steps if place not in taken]

    while True:
        head = world.snake[0]
        taken = set(map(square, world.snake + world.rocks))
        way = route(square(head), {square(world.apple)}, neighbours)
        # A turn is meant for the middle of a step. Any later than its end, and it comes a square too late.
        is_late = hands.off() > hands.cells.STEP / 2
        if way and not is_late and hands.cells.ANGLES[way] != head.angle:
            hands.play.key(way)
        while world.snake[0] is head:
            hands.wait(TICK)


def breakout(hands, world):
    while True:
        ball = world.ball
        seconds = (384 - ball.y) / ball.vy if ball.vy > 0 else 0
        goal = folded(ball.x + ball.vx * seconds, 10, 630)
        aim = 15 if world.bricks and world.bricks[0].x < goal else -15
        hands.react()
        hands.play.point(x := goal + aim + hands.off(world.speed) + hands.dice.uniform(-10, 10), 400)
        if ball.vy == 0:
            hands.play.click(x, 400)


def flappy(hands, world):
    gravity, bird = hands.cells.GRAVITY, world.bird
    while True:
        hands.play.key("space")
        ahead = [pipe for pipe in world.pipes if pipe.x > bird.x - 10]
        low = (ahead[0].y + ahead[1].y) / 2 + 25 if ahead else 250
        fall = (-bird.vy + math.sqrt(max(0, bird.vy**2 + 2 * gravity * (low - bird.y)))) / gravity
        hands.wait(max(0.17, fall + hands.off(0.7)) if bird.y < low + 30 else 0.2)


def invaders(hands, world):
    ship, speed = world.ship, hands.cells.SHIP_SPEED
    while True:
        alien = min(world.aliens, key=lambda each: abs(each.x - ship.x) - 2 * each.y)
        lead = folded(alien.x + alien.vx * ((380 - alien.y) / 380 + hands.reaction), 25, 615)
        bombs = [bomb.x for bomb in world.bombs if 190 < bomb.y < 440]
        places = range(30, 611, 10)
        goal = min(places, key=lambda x: abs(x - lead) + 999 * sum(_in_the_way(b, ship.x, x) for b in bombs))
        hands.react()
        hands.steer("left", "right", max(-0.4, min(0.4, (goal - ship.x) / speed)))
        hands.play.key("space")


def _in_the_way(bomb, here, there):
    return abs(bomb - there) < 50 or (abs(bomb - here) > 40 and (here < bomb) != (there < bomb))


def asteroids(hands, world):
    ship = world.ship
    while True:
        rock = min(world.rocks, key=lambda each: math.dist((each.x, each.y), (ship.x, ship.y)))
        seconds = math.dist((rock.x, rock.y), (ship.x, ship.y)) / 480 + hands.reaction + 0.15
        x, y = rock.x + rock.vx * seconds - ship.x, rock.y + rock.vy * seconds - ship.y
        turn = (math.degrees(math.atan2(x, -y)) - ship.angle + 180) % 360 - 180
        hands.react()
        hands.steer("left", "right", hands.off() + turn / 220)
        hands.play.key("space")


def maze(hands, world):
    def square(thing):
        return int(thing.x // 50), int(thing.y // 50)

    def neighbours(at):
        steps = ((name, (at[0] + x, at[1] + y)) for name, (x, y) in ARROWS.items())
        return [(name, to) for name, to in steps if to not in walls and fear(to) <= max(fear(here), 1 / 2)]

    def fear(at):
        return max(1 / (0.01 + math.dist((at[0] + 0.5, at[1] + 0.5), ghost)) for ghost in ghosts)

    walls, me, last = set(map(square, world.walls)), world.me, None
    while True:
        ghosts = [
            ((g.x - g.vx * hands.reaction) / 50, (g.y - g.vy * hands.reaction) / 50) for g in world.ghosts
        ]
        here = square(me)
        way = route(here, set(map(square, world.carrots)), neighbours)
        if way != last:
            hands.wait(hands.reaction / 2)
        if last := way:
            x, y = ARROWS[way]
            gap = abs(x * ((here[0] + x + 0.5) * 50 - me.x) + y * ((here[1] + y + 0.5) * 50 - me.y))
            hands.steer(way, way, gap / hands.cells.SPEED)
        else:
            hands.wait(TICK)


def gems(hands, world):
    """It goes square by square to the nearest gem, and not towards a bat that is close."""

    def square(thing):
        return int(thing.x // 40), int(thing.y // 40)

    def room(at):
        return min(bat.distance_to(40 * at[0] + 20, 40 * at[1] + 20) for bat in world.bats)

    def neighbours(at):
        steps = ((name, (at[0] + x, at[1] + y)) for name, (x, y) in ARROWS.items())
        return [(name, to) for name, to in steps if to not in walls and room(to) >= min(room(here), 75)]

    hands.play.click(*hands.play.buttons[0].center)
    last = None
    while True:
        walls, here, hero = set(map(square, world.walls)), square(world.hero), world.hero
        way = route(here, set(map(square, world.gems)), neighbours) or "up"
        if way != last:
            hands.react()
        x, y = ARROWS[last := way]
        gap = abs(x * ((here[0] + x + 0.5) * 40 - hero.x) + y * ((here[1] + y + 0.5) * 40 - hero.y))
        hands.steer(way, way, gap / hands.cells.SPEED)


def platformer(hands, world):
    """It pictures a few jumps, and makes the one that gets furthest."""
    cells = hands.cells

    def outcome(run, fly):
        me, slimes = copy.copy(world.me), [copy.copy(s) for s in world.slimes if abs(s.x - world.me.x) < 500]
        ground = [tile for tile in world.ground if abs(tile.x - me.x) < 560]
        pause, jump = round(hands.reaction / TICK), round((hands.reaction + run) / TICK)
        landed = None
        for tick in range(150):
            me.vx = cells.SPEED * (pause <= tick < jump + fly / TICK)
            me.vy = (-cells.JUMP if tick == jump and me.on_ground else me.vy) + cells.GRAVITY * TICK
            me.move(TICK, ground)
            for slime in slimes:
                slime.move(TICK, ground, bounce=True)
            if me.touches(slimes) or me.y > 300:
                return -math.inf
            landed = landed or (tick > jump and me.on_ground and tick)
            if landed and tick > landed + pause + 12:
                break
        return me.x - 600 * (me.x > world.flag[0].x + 30)

    while True:
        plans = [(run, fly) for run in (0.4, 0.2, 0.05) for fly in (0.8, 0.5, 0.25)] + [(0.02, 0)]
        scores = {plan: outcome(*plan) for plan in plans}
        run, fly = max(plans, key=scores.get)
        hands.react()
        hands.play.hold("right")
        hands.wait(run + hands.off())
        hands.play.key("space")
        hands.wait(fly + hands.off())
        hands.play.let_go("right")
        while not world.me.on_ground:
            hands.wait(TICK)


def memory(hands, world):
    """A human forgets some of what it saw."""
    known = []

    def turn(card):
        hands.wait(2 * hands.reaction)
        hands.click(card)
        known[:] = [each for each in known if each is not card and hands.dice.random() > 1.5 * hands.wobble]
        known.append(card)

    def twin(card):
        return next((each for each in known if each is not card and each.name == card.name), None)

    def unknown():
        return hands.dice.choice([card for card in world.cards if card not in known + world.found] or known)

    while True:
        known[:] = [card for card in known if card not in world.found]
        turn(first := next(filter(twin, known), None) or unknown())
        turn(twin(first) or unknown())
        hands.wait(1)


def quiz(hands, world):
    while True:
        hands.wait(10 * hands.reaction)
        if hands.play.question:
            hands.play.answer(f" {world.answer.upper()}" if hands.dice.random() > 4 * hands.wobble else "?")


def clicker(hands, world):
    while True:
        hands.wait(max(0.12, 0.7 * hands.reaction))
        earns = hands.cells.ROBOT_BAKES * (hands.cells.SECONDS - world.time)
        if world.price <= min(world.score, earns):
            hands.play.click(*hands.play.buttons[0].center)
        else:
            hands.click(world.star if 200 < world.star.y < 400 else world.cookie)


EACH = (pong, snake, breakout, flappy, invaders, asteroids, platformer, maze, memory, quiz, clicker, gems)
PLAYERS = {player.__name__: player for player in EACH}


def sources(name, folder=""):
    """The game's cells, without the line that shows it."""
    cells = [cell for cell in code_cells(f"{folder}starters/{name}.ipynb") if cell.tags]
    return [cell.source.removesuffix("\ngame.beside()") for cell in cells]


def play_round(name, cells, seed, **skill):
    """The game as it stands when it has ended, or after `seconds`. Pong is played against its robot."""
    cells["ROBOT"] = True
    hands = Hands(cells, seed, **skill)
    with contextlib.suppress(Over):
        PLAYERS[name](hands, hands.play.world)
    return hands.play


def is_won(name, play):
    if name == "pong":
        return play.world.blue.score > play.world.red.score
    return play.world.score >= 10 if name == "flappy" else "win" in play.sounds


if __name__ == "__main__":
    with working_in(NOTEBOOKS):
        for name in sys.argv[1:] or PLAYERS:
            plays = [play_round(name, Cells(*sources(name)), seed, **HUMAN) for seed in range(20)]
            times = sorted(play.world.time for play in plays)
            wins = sum(is_won(name, play) for play in plays)
            print(f"{name:11}won {wins:2} of 20. Shortest {times[0]:3.0f} s, median {times[10]:3.0f} s")
