"""Steering, last-moment presses and sounds over a slow link, frame by frame on a simulated clock."""

import itertools

import pytest

from tests.harness.browser import new_page
from tests.harness.clockwork import Clockwork

STEP = 7
ROCKET = """
from gamekit import Game

def start(world):
    world.x, world.pressed_at, world.clicked_at = 100, [], []

def update(world, dt):
    world.x += 420 * dt * world.axis("left", "right")
    if world.every(0.25):
        world.sound("coin")

def key(world, name):
    world.pressed_at.append(round(world.time * 60))
    world.sound("jump")

def click(world, mouse):
    world.clicked_at.append(round(world.time * 60))

def draw(world, screen):
    screen.circle(world.x, 200, 20)
    screen.text(50, 50, round(world.time * 60))

game = Game(start, draw, update=update, key=key, click=click)
"""
BAT = ROCKET.replace('+= 420 * dt * world.axis("left", "right")', "= world.mouse.x")
# With nothing else moving, the picture is still until a key is pressed.
LONE_ROCKET = ROCKET.replace("screen.text", "max").replace("world.every(0.25)", "False")
TALKING_ROCKET = ROCKET.replace('world.sound("coin")', "world.every(1) and world.say(world.time)")
LINKS = pytest.mark.parametrize(
    ("round_trip", "jitter"),
    [(300, 0), *(pytest.param(*link, marks=pytest.mark.slow) for link in [(0, 0), (150, 0), (150, 80)])],
)


@pytest.fixture(scope="module")
def page(browser):
    with new_page(browser) as made:
        yield made


def steps(frames):
    places = [frame["circles"][0]["x"] for frame in frames]
    return [round(later - earlier, 1) for earlier, later in itertools.pairwise(places)]


def tick_on_show(play):
    return int(play.drawn["texts"][0]["text"])


def tap_right(play, lengths):
    frames = [play.drawn]
    for held in lengths:
        play.do("keydown", "ArrowRight")
        frames += play.frames(held)
        play.do("keyup", "ArrowRight")
        frames += play.frames(5)
    return frames + play.frames(25)


@LINKS
def test_a_rocket_never_jumps_and_presses_count_on_the_tick_that_was_seen(page, round_trip, jitter):
    play = Clockwork(page, ROCKET, round_trip=round_trip, jitter=jitter)
    pressed_at = tick_on_show(play)
    moves = steps(tap_right(play, [20, 3, 1, 8]))
    assert set(moves) == {0, STEP}
    assert moves.index(STEP) <= (round_trip + jitter) * 0.06 + 4
    assert sum(moves) == pytest.approx(32 * STEP, abs=STEP * (4 if jitter else 1))
    clicked_at = tick_on_show(play)
    play.do("pointerdown", [9, 9])
    play.do("pointermove", [19, 9])
    play.frames(25)
    assert (play.game.world.pressed_at[0], play.game.world.clicked_at) == (pressed_at, [clicked_at])
    assert "move" not in {message["type"] for message in play.sent}
    # Every press made the kernel go back over coins that had been heard.
    assert (play.heard.count("jump"), play.heard.count("coin")) == (4, tick_on_show(play) // 15)


@pytest.mark.slow
def test_a_message_waits_for_a_press_with_no_jump_and_quick_tapping_cannot_stop_the_clock(page):
    play = Clockwork(page, TALKING_ROCKET, round_trip=300)
    began = tick_on_show(play)
    play.do("keydown", "ArrowRight")
    frames = []
    for _ in range(20):
        play.do("keydown", " ")
        frames += play.frames(4)
        play.do("keyup", " ")
        frames += play.frames(4)
    assert set(steps(frames)) == {0, STEP}
    assert tick_on_show(play) - began >= 160 - 3 * 20


@pytest.mark.slow
def test_a_link_that_suddenly_slows_makes_a_rocket_wait_but_never_go_back(page):
    play = Clockwork(page, LONE_ROCKET, round_trip=20)
    play.round_trip = 300
    assert set(steps(tap_right(play, [30, 10]))) == {0, STEP}


@LINKS
def test_a_bat_follows_the_pointer_as_smoothly(page, round_trip, jitter):
    play = Clockwork(page, BAT, round_trip=round_trip, jitter=jitter)
    frames, began = [play.drawn], tick_on_show(play)
    for step in range(1, 41):
        play.do("pointermove", [320 + STEP * step, 100])
        frames += play.frames(1)
    moves = steps(frames + play.frames(35))
    assert 0 <= min(moves) <= max(moves) <= 2 * STEP
    assert sum(moves) == pytest.approx(40 * STEP, abs=0.5)
    assert moves.count(STEP) >= 25
    assert tick_on_show(play) - began >= 75 - (4 if jitter else 0)
    assert play.heard.count("coin") == tick_on_show(play) // 15
