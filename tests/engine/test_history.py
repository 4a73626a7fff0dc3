"""Going back in time, and catching up with a notebook's edits."""

import dataclasses

import pytest
from hypothesis import given
from hypothesis import strategies as st

from gamekit.engine.inputs import Input, Mouse
from gamekit.engine.timeline import REMEMBERED_TICKS
from tests.harness import games
from tests.harness.cells import Cells

PRESS = Input("press", Mouse(1, 1))


def session_of(*sources):
    cells = Cells(*sources)
    return cells, cells.game.session


@given(st.lists(st.integers(0, 50), max_size=8), st.data())
def test_every_remembered_tick_comes_back_exactly(gaps, data):
    cells, session = session_of(games.NOISY)
    timeline, states = session.timeline, {0: repr(vars(cells.game.world))}
    for gap in gaps:
        for _ in range(gap):
            timeline.advance()
            states[timeline.tick] = repr(vars(cells.game.world))
        timeline.apply(PRESS)
        states[timeline.tick] = repr(vars(cells.game.world))
    for tick in data.draw(st.lists(st.sampled_from(sorted(states)), max_size=6)):
        timeline.look_at(tick)
        assert repr(vars(cells.game.world)) == states[tick]


@pytest.mark.parametrize("played", [0, 1, 100])
def test_clicks_made_before_the_first_tick_can_be_rewound(played):
    cells, session = session_of(*games.BALL)
    timeline, world = session.timeline, cells.game.world
    for tick in (0, 0, played):
        timeline.go_to(tick)
        timeline.apply(PRESS)
    timeline.look_at_fraction(0)
    assert (timeline.tick, world.misses) == (0, 0)
    timeline.look_at_fraction(1)
    assert (timeline.tick, world.misses) == (played, 3)
    timeline.look_at(0)
    timeline.step(-1)
    assert world.misses == 0

    timeline.pin()
    timeline.go_to(50)
    timeline.look_at(10)
    assert world.misses == 0


def test_a_step_into_new_time_forgets_the_click_that_was_rewound():
    cells, session = session_of(*games.BALL)
    timeline = session.timeline
    timeline.apply(PRESS)
    timeline.step(-1)
    timeline.step(1)
    timeline.look_at(0)
    assert cells.game.world.misses == 0


def test_a_start_that_failed_is_not_a_moment_to_rewind_to():
    start = games.START.replace("= 300", "= 300 / divisors.pop()")
    cells, session = session_of("divisors = [1, 0]", games.SETTINGS, start, *games.BALL[2:])
    assert not session.timeline.started
    session.restart()
    session.timeline.look_at_fraction(0)
    assert cells.game.world.x == 300


def test_history_is_bounded_in_a_game_whose_clock_never_moves():
    _, session = session_of(games.RECORDER)
    for _ in range(50):
        session.timeline.apply(PRESS)
    assert (len(session.timeline._keyframes), len(session.timeline._inputs)) == (2, 0)


def test_history_is_bounded_however_long_the_game_and_the_drag():
    _, session = session_of(*games.BALL)
    timeline = session.timeline
    for tick in range(3 * REMEMBERED_TICKS):
        timeline.advance()
        if tick % 20 == 0:
            timeline.apply(PRESS)
    assert REMEMBERED_TICKS <= timeline.tick - timeline.earliest < 1.2 * REMEMBERED_TICKS
    assert len(timeline._keyframes) < 300 and len(timeline._inputs) < 300


def test_two_names_for_one_list_item_stay_one_after_a_rewind():
    start = games.START + "    world.items = [[1], [2]]\n    world.chosen = world.items[1]"
    cells, session = session_of(games.SETTINGS, start, *games.BALL[2:])
    session.timeline.go_to(10)
    session.timeline.look_at(3)
    assert cells.game.world.chosen is cells.game.world.items[1]


def test_a_rule_that_fails_half_way_leaves_the_world_whole():
    update = "def update(world, dt):\n    world.hits += 1\n    print(world.hits)\n    1 / (3 - world.hits)"
    cells, session = session_of(*games.BALL[:2], update, *games.BALL[3:])
    session.timeline.go_to(10)
    assert session.error is None, "The player has not got there yet, and may still avoid it."
    session.settle(10)
    assert isinstance(session.error, ZeroDivisionError)
    assert (cells.game.world.hits, list(session.printed)) == (2, ["1", "2", "3"])


def test_an_edit_leaves_the_past_as_it_was_played():
    cells, session = session_of(*games.BALL)
    session.timeline.go_to(20)
    cells.run("SPEED = 60")
    assert session.take_code_edits()
    session.timeline.go_to(30)
    assert cells.game.world.y == pytest.approx(110)
    session.timeline.look_at(10)
    assert cells.game.world.y == pytest.approx(50)


def test_running_a_cell_unchanged_is_no_edit():
    cells, session = session_of(*games.BALL)
    for source in games.BALL[:-1]:
        cells.run("\n\n" + source)
    assert not session.take_code_edits()


def test_an_equal_frozen_setting_is_no_edit():
    cells, session = session_of(*games.BALL)
    Size = dataclasses.make_dataclass("Size", ["value"], frozen=True)
    cells["RADIUS"] = kept_alive = Size(3)
    assert session.take_code_edits()
    cells["RADIUS"] = dataclasses.replace(kept_alive)
    assert not session.take_code_edits()


def test_a_setting_used_by_start_asks_for_a_restart_only_once_play_has_begun():
    cells, session = session_of(
        "X = 300", games.SETTINGS, games.START.replace("= 300", "= X"), *games.BALL[2:]
    )
    cells.run("X = 100")
    session.take_code_edits()
    assert (cells.game.world.x, session.notices()) == (100, [])
    session.timeline.go_to(5)
    cells.run("X = 200")
    session.take_code_edits()
    assert session.notices() == ["Used when a round starts: X. Press Restart to see it all."]
    session.restart()
    assert (cells.game.world.x, session.notices()) == (200, [])


def test_an_earlier_step_of_a_growing_game_keeps_its_own_rules():
    cells, session = session_of(*games.BALL)
    cells.run("def draw(world, screen):\n    screen.text(0, 0, 'step two')")
    session.take_code_edits()
    cells.run("second = Game(start, draw)")
    assert (cells.game.headless().texts, cells.second.headless().texts) == (["0 hit 0 missed"], ["step two"])


def test_games_made_by_one_function_share_every_edit():
    cells, _ = session_of(*games.BALL[:-1], "def make():\n    return Game(start, draw)\ngame = make()")
    cells.run("def draw(world, screen):\n    screen.text(0, 0, 'edited')\nsecond = make()")
    assert cells.game.headless().texts == cells.second.headless().texts == ["edited"]


def test_subscribing_again_from_the_same_cell_adds_no_twin():
    cells, session = session_of(games.NOISY)
    for _ in range(2):
        cells.run("def hear(count):\n    print('heard', count)\ngame.on('clicked', hear)")
    session.timeline.apply(PRESS)
    session.settle(0)
    assert [line for line in session.printed if "heard" in line] == ["heard 1"]


def test_a_rule_counts_as_forgotten_only_if_no_game_was_given_it():
    cells, session = session_of(*games.BALL[:-1], "game = Game(start, draw, update=update)")
    assert session.notices() == ["You wrote click, but did not pass it. Add click=click to Game(...)."]
    cells.run("other = Game(start, draw, click=click)\ngame = Game(start, draw)")
    assert cells.game.session.notices() == []
