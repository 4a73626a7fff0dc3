"""`world.every` and `world.after` keep time: as periods change, through rewinds, replays and edits."""

import itertools
import random

import pytest

from tests.engine.test_arcade_names import note, playing
from tests.harness.link import Link


def gaps(seen):
    return [later[0] - earlier[0] for earlier, later in itertools.pairwise([(0,), *seen])]


@pytest.mark.parametrize(("first", "step", "count"), [(1, 0.1, 16), (3, -0.1, 12)])
def test_each_gap_is_the_period_that_was_asked_for(first, step, count):
    play = playing(update=lambda world, dt: world.every(first + step * len(world.seen)) and note(world))
    play.wait(30)
    assert gaps(play.world.seen) == [round(60 * (first + step * n)) for n in range(count)]


@pytest.mark.parametrize("roll", [lambda: random.uniform(1, 3), lambda: random.randint(1, 3)])
def test_a_period_that_is_random_on_every_tick_is_read_once_for_each_gap(roll):
    asked = []

    def update(world, dt):
        asked.append(roll())
        if world.every(asked[-1]):
            note(world)

    play = playing(update=update, seed=1)
    play.wait(60)
    wanted = [60 * asked[tick] for (tick,) in [(0,), *play.world.seen[:-1]]]
    assert len(wanted) > 20 and gaps(play.world.seen) == pytest.approx(wanted, abs=1)


def test_a_period_that_is_changed_during_a_gap_counts_at_once():
    play = playing(update=lambda world, dt: world.every(0.5 if world.keys else 100) and note(world))
    play.wait(3.1)
    play.key("a", 1.1)
    play.wait(5)
    assert play.world.seen == [(187,), (217,), (247,)]


def test_each_turn_of_a_loop_has_its_own_timer_as_items_come_and_go():
    def update(world, dt):
        for period in world.periods:
            if world.every(period):
                note(world, period)

    play = playing(lambda world: setattr(world, "periods", [0.7, 1, 1, 3]), update=update)
    play.wait(1.5)
    play.world.periods = [1, 1, 3, 2]
    play.wait(4.5)
    ticks = {period: [tick for tick, each in play.world.seen if each == period] for period in (1, 2, 3)}
    assert ticks == {1: sorted([*range(60, 361, 60)] * 2), 2: [120, 240, 360], 3: [180, 360]}


def test_items_of_a_loop_may_each_change_their_period():
    def update(world, dt):
        for index, period in enumerate(world.periods):
            if world.every(period):
                note(world, index, period)
                world.periods[index] = random.randint(1, 3)

    play = playing(lambda world: setattr(world, "periods", [1, 2, 2]), update=update, seed=1)
    play.wait(30)
    for index in range(3):
        own = [each for each in play.world.seen if each[1] == index]
        assert len(own) > 9 and gaps(own) == [60 * period for _, _, period in own]


def test_beats_that_nothing_asked_about_are_not_made_up_and_draw_uses_none_up():
    def beats(world):
        return world.every(1)

    play = playing(
        update=lambda world, dt: world.keys and beats(world) and note(world),
        draw=lambda world, screen: screen.text(9, 9, beats(world)),
    )
    play.key("a", 1.5)
    play.wait(2.5)
    assert play.texts == play.texts == ["True"]
    play.key("a", 1.5)
    assert play.world.seen == [(60,), (300,)]


@pytest.mark.parametrize(("seconds", "count"), [(0.04, 1500), (0.025, 2400), (0.11, 545), (0, 3600)])
def test_a_chain_of_timers_keeps_its_rate(seconds, count):
    def again(world):
        note(world)
        world.after(seconds, again)

    play = playing(lambda world: world.after(seconds, again))
    play.wait(60)
    assert len(play.world.seen) == count


UPDATE = """
def update(world, dt):
    if world.every(0.5 + 0.1 * len(world.beats)):
        world.beats.append(round(world.time * 60))
"""
REST = """
from gamekit import Game
def count(world):
    world.n += 1
    world.after(0.04, count)
def start(world):
    world.beats, world.n = [], -1
    count(world)
game = Game(start, lambda world, screen: None, update=update, click=lambda world, mouse: None)
"""


def test_timers_keep_time_through_late_clicks_a_rewind_a_replay_and_an_edit():
    with Link(UPDATE, REST) as link:
        for _ in range(6):
            link.wait(23)
            link.click()
        assert link.rewind(0.6).beats == [30, 66]
        link.play()
        link.wait(120 - link.tick)
        link.click()
        link.edit(0, "\n\n" + UPDATE.replace("    if", "    world.edited = True\n    if"))
        link.wait(300 - link.tick)
        assert (link.seen.beats, link.seen.n) == ([30, 66, 108, 156, 210, 270], 125)
        assert "the same result" in repr(link.cells.game.replay())
