"""Code that Python runs with no error, and that does not do what it seems to."""

import pytest

from tests.harness.link import Link

GAME = """
import functools, random
from gamekit import Game
def start(world):
    world.coins, world.shots = [1, 2, 3, 4], [1, 2]
def take(world, coin):
    world.coins.remove(coin)
@functools.lru_cache(maxsize=9)
def roll(n):
    return random.random()
game = Game(start, lambda world, screen: None, click=click)
"""


def notices(body):
    with Link("def click(world, mouse):\n " + body.replace("\n", "\n "), GAME) as link:
        link.click()
        assert link.session.error is None
        return " ".join(link.session.notices())


@pytest.mark.parametrize(
    "loop",
    [
        "for coin in world.coins: world.coins.remove(coin)",
        "for coin in world.coins:\n if coin > 1: take(world, coin)",
        "for i, coin in enumerate(world.coins): del world.coins[i]",
        "for i, coin in enumerate(world.coins): world.coins.pop(i)",
        "for coin in world.coins:\n for shot in world.shots:\n  world.coins.remove(coin)\n  break",
    ],
)
def test_removing_from_a_list_while_looping_over_it_is_named_with_the_cure(loop):
    assert "In click, line 2" in (said := notices(loop)) and "world.coins.copy()" in said


@pytest.mark.parametrize(
    "loop",
    [
        "for coin in world.coins.copy(): world.coins.remove(coin)",
        "for coin in world.coins[:]: take(world, coin)",
        "for coin in reversed(world.coins): world.coins.remove(coin)",
        "for coin in world.coins:\n if coin > 1:\n  world.coins.remove(coin)\n  break",
        "for coin in world.coins:\n for shot in world.shots:\n  take(world, coin)\n  return",
        "for shot in world.shots: world.coins.remove(shot)",
    ],
)
def test_a_loop_that_skips_nothing_gets_no_notice(loop):
    assert notices(loop) == ""


def test_a_cache_is_named():
    assert "The cache of roll cannot be put back" in notices("world.luck = roll(1)")
