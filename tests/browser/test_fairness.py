"""On a slow, uneven link a click is judged against the picture that the player saw."""

import pytest
from playwright.sync_api import expect

from tests.harness import games
from tests.harness.aiming import click_at_ball
from tests.harness.server import wait_until


@pytest.fixture
def slow_down(relay):
    def set_delay():
        relay.round_trip, relay.jitter = 0.3, 0.04

    return set_delay


def test_true_aims_hit_and_near_misses_miss(lab, slow_down):
    player = lab.write(*games.BALL)
    slow_down()
    player.play()
    # The ball's radius is 30, and it moves 5 pixels a tick: one tick's error would show.
    click_at_ball(player, [(0, 0), (0, 28), (0, -28)] * 8)
    player.wait_for_text("24 hit 0 missed")
    click_at_ball(player, [(0, 32), (0, -32), (32, 0)] * 2)
    player.wait_for_text("24 hit 6 missed")


LAST_MOMENT = """
from gamekit import Game

def start(world):
    world.y, world.saved = 0, 0

def update(world, dt):
    world.y += 300 * dt
    if world.y > 400:
        print("dropped")
        world.report("dropped")
        world.finish(f"Saved {world.saved}")

def click(world, mouse):
    if mouse.distance_to(300, world.y) < 30:
        world.y, world.saved = -200, world.saved + 1
        print("saved")
        world.report("saved", world.saved)

def draw(world, screen):
    screen.circle(300, world.y, 30, "tomato")

heard = []
game = Game(start, draw, update=update, click=click, size=(600, 440))
game.on("saved", heard.append)
game.on("dropped", lambda: heard.append("dropped"))
game.on("finish", heard.append)
game
"""


@pytest.mark.core
def test_a_click_in_time_counts_though_it_arrives_late_and_nothing_is_said_twice(lab, slow_down):
    player = lab.write(LAST_MOMENT)
    slow_down()
    # From 310 the ball drops out in 0.3 seconds, and the kernel has run further ahead than that.
    click_at_ball(player, [(0, 0)] * 3, below=310, first=player.play)
    player.wait_for_text("Saved")
    assert "Saved 3" in player.texts
    expect(player.printed).to_have_text("saved\nsaved\nsaved\ndropped")
    assert lab.evaluate("heard") == [1, 2, 3, "dropped", "Saved 3"]


def test_input_keeps_its_order(lab, slow_down):
    player = lab.write(games.RECORDER)
    slow_down()
    player.click(9, 9)
    for x in range(20, 220, 20):
        player.drag((x, 10), (x, 90))
        lab.page.keyboard.press("a")
    wait_until(lambda: player.texts == ["11 down 11 up 10 keys"])
    seen = [each for each in lab.evaluate("game.world.seen") if each[0] != "drag"][2:]
    assert [each[0] for each in seen] == ["click", "drop", "key"] * 10
    assert [round(each[2], -1) for each in seen[::3]] == list(range(20, 220, 20))
