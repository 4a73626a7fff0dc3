import pytest

from gamekit.engine.inputs import Input, Mouse
from gamekit.teaching.tracing.changes import find_change
from gamekit.teaching.tracing.history import PlayedHistory
from gamekit.teaching.tracing.watching import Watch
from tests.harness.cells import Cells
from tests.tracing.generated import GAME, Generated


def facts(change):
    ticks = round(change.time * 60)
    return ticks, change.function, change.line, change.before, change.after, change.conditions


@pytest.mark.parametrize("seed", range(16))
def test_a_headless_copy_agrees_with_the_oracle(seed):
    generated = Generated(seed)
    changes, runs, outcomes = generated.oracle()
    play = Cells(generated.source, GAME).game.headless()
    for move in generated.moves:
        play.click(1, 1) if move == "click" else play.wait(move / 60)
    for expression, expected in changes.items():
        change = play.why(expression)
        assert ([facts(change)] if change else []) == expected[-1:], expression
    for line in list(generated.lines)[seed % 4 :: 4]:
        reason, (function, around) = play.why_not(line), generated.lines[line]
        assert reason.runs == runs[line], line
        assert (reason.blocked_by is None) == bool(reason.runs)
        if function == "unused":
            assert reason.blocked_by == "unused"
        elif not reason.runs and around and (around[0][0], not around[0][1]) in outcomes:
            assert reason.blocked_by in {
                *(test for test, _ in outcomes),
                *("return", "inner", "outer", "later"),
            }


@pytest.mark.parametrize("seed", range(16, 22))
def test_earlier_and_later_changes_of_a_played_game_are_the_oracles(seed):
    generated = Generated(seed)
    changes, _, _ = generated.oracle()
    session = Cells(generated.source, GAME).game.session
    for move in generated.moves:
        for kind in ("press", "release") if move == "click" else ():
            session.timeline.apply(Input(kind, Mouse(1, 1)))
        for _ in range(0 if move == "click" else move):
            session.timeline.advance()
    with PlayedHistory(session).visiting() as history:
        for expression, expected in changes.items():
            watch, moment = Watch.of(expression, session.run), history.now
            for wanted in expected[:-5:-1]:
                change = find_change(history, watch, moment)
                assert facts(change) == wanted, expression
                moment = change.moment
            for wanted in expected[-4:][1:]:
                change = find_change(history, watch, moment, is_backwards=False)
                assert facts(change) == wanted, expression
                moment = change.moment
            assert not expected or find_change(history, watch, moment, is_backwards=False) is None
