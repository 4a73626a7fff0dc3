"""Going back in time, and catching up with a notebook's edits."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from gamekit.engine.history import snapshots
from gamekit.engine.history.timeline import LONGEST_SPACING, REMEMBERED_TICKS
from gamekit.engine.inputs import Input, Mouse
from tests.harness import games
from tests.harness.cells import Cells
from tests.harness.pyodide import run_on_pyodide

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


def test_history_is_bounded_in_a_game_whose_clock_never_moves(monkeypatch):
    monkeypatch.setattr("gamekit.engine.history.timeline.MOST_LOGGED_INPUTS", 10)
    monkeypatch.setattr("gamekit.engine.history.timeline.MOST_INPUTS_IN_A_SEGMENT", 5)
    _, session = session_of(games.RECORDER)
    for _ in range(50):
        session.timeline.apply(PRESS)
    assert len(session.timeline._keyframes) <= 5 and 10 <= len(session.timeline._inputs) <= 15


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


def test_a_glance_that_meets_too_much_makes_the_next_capture_look_at_everything(monkeypatch):
    """It has met both lists by then, but watches neither."""
    monkeypatch.setattr(snapshots, "MOST_VALUES", 50)
    small, root = [1], {}
    tracker = snapshots.Tracker({}, lambda: [root])
    tracker.capture()
    root.update(small=small, huge=[0] * 51)
    tracker.glance(1000)
    del root["huge"]
    records = tracker.capture()
    small.append(2)
    tracker.restore(records)
    assert small == [1]


def test_a_rule_that_fails_half_way_leaves_the_world_whole():
    update = "def update(world, dt):\n    world.hits += 1\n    print(world.hits)\n    1 / (3 - world.hits)"
    cells, session = session_of(*games.BALL[:2], update, *games.BALL[3:])
    session.timeline.go_to(10)
    assert session.error is None, "The player has not got there yet, and may still avoid it."
    session.settle(10)
    assert isinstance(session.error, ZeroDivisionError)
    assert (cells.game.world.hits, list(session.printed)) == (2, ["1", "2", "3"])


A_THING_BESIDE_A_NAMESPACE = """
from types import SimpleNamespace
from gamekit import Game, Thing
def start(world):
    world.level, world.ball = SimpleNamespace(number=1), Thing(0, 0, vx=60)
game = Game(start, lambda world, screen: None, update=lambda world, dt: world.ball.move(dt))
for tick in (100, 40, 10):
    game.session.timeline.go_to(tick)
    print(round(game.world.ball.x))
"""


@pytest.mark.slow
def test_objects_are_put_back_on_pyodide_whose_python_keeps_attributes_inside_them(tmp_path):
    assert run_on_pyodide(A_THING_BESIDE_A_NAMESPACE, tmp_path).split() == ["100", "40", "10"]


def test_a_keyframe_waits_while_ticks_are_quicker_than_a_snapshot(monkeypatch):
    history = session_of(games.NOISY)[1].timeline
    monkeypatch.setattr(history, "_snapshot_seconds", 1e6)
    history.go_to(LONGEST_SPACING - 1)
    assert len(history._keyframes) == 1
    history.advance()
    assert len(history._keyframes) == 2
