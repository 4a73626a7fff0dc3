"""What a pupil is told when a rule goes wrong."""

import builtins
import time

import executing
import pytest

from gamekit.engine.inputs import Input, Mouse
from gamekit.teaching.mistakes import explain, notices
from tests.harness import games
from tests.harness.cells import Cells

SIGNATURES = {"update": "world, dt", "click": "world, mouse", "draw": "world, screen"}


def mistake_after(source):
    cells = Cells("import time\nfrom time import sleep", *games.BALL[:-1], source, games.GAME)
    session = cells.game.session
    session.timeline.apply(Input("press", Mouse(1, 1)))
    session.timeline.go_to(1)
    session.timeline.picture(reduced_motion=False)
    session.settle(1)
    return explain(session.error, session.rules)


@pytest.mark.parametrize(
    ("rule", "line", "name", "said"),
    [
        ("update", "world.hist += 1", "AttributeError", "Did you mean world.hits?"),
        ("update", "world.lives -= 1", "AttributeError", "Give it a first value in start."),
        ("update", "world.finsh('x')", "AttributeError", "Did you mean world.finish?"),
        ("draw", "screen.cirle(1, 2, 3)", "AttributeError", "Did you mean screen.circle?"),
        ("draw", "screen.draw_rectangle(1)", "AttributeError", "Did you mean screen.rect?"),
        ("draw", "screen.hexagon()", "AttributeError", "It has: button, camera, circle"),
        ("draw", "screen.circle(1, 2, 3, 'bleu')", "ValueError", "Did you mean blue?"),
        ("draw", "screen.circle(1, 2, 3, colour='red')", "TypeError", "Did you mean color?"),
        ("draw", "screen.circle(1, 2)", "TypeError", "screen.circle(x, y, radius, color)"),
        ("draw", "screen.text('Hi', 1, 2)", "TypeError", "x should be an ordinary number, but it is 'Hi'"),
        ("draw", "world.hits += 1", "RuntimeError", "draw may only look at world.hits"),
        ("draw", "world.say('Hi')", "RuntimeError", "draw only paints"),
        ("click", "mouse.distance(1, 2)", "AttributeError", "Did you mean mouse.distance_to?"),
        ("click", "world.x = hits", "NameError", "Did you mean world.hits?"),
        ("click", "world.x = GRAVITY", "NameError", "If another cell defines it, run that cell."),
        ("click", "SPEED += 1", "UnboundLocalError", "put it in the world"),
        ("click", "time.sleep(1)", "RuntimeError", "sleep would freeze the game"),
        ("click", "sleep(1)", "RuntimeError", "sleep would freeze the game"),
        ("click", "input('Name?')", "RuntimeError", "input would freeze the game"),
        ("click", "raise SystemExit", "SystemExit", "use world.finish()"),
        ("click", "[1 / n for n in range(2)]", "ZeroDivisionError", "divides by zero"),
        ("click", "[][0]", "IndexError", "Positions start at 0"),
        ("click", "{}['a']", "KeyError", "nothing under 'a'"),
        ("click", "click(world, mouse)", "RecursionError", "keeps calling itself"),
    ],
)
def test_a_mistake_gets_its_own_line_pythons_name_and_a_plain_sentence(rule, line, name, said):
    mistake = mistake_after(f"def {rule}({SIGNATURES[rule]}):\n    pass\n    {line}")
    where = f"In {rule}, line 3 of its cell:"
    assert (mistake.name, mistake.line, mistake.where) == (name, line, where)
    assert said in mistake.sentence


def test_endless_recursion_is_blamed_on_the_call_wherever_the_stack_runs_out():
    mistake = mistake_after("def click(world, mouse):\n    str([[[[[0]]]]])\n    click(world, mouse)")
    assert (mistake.name, mistake.line) == ("RecursionError", "click(world, mouse)")


def test_a_games_own_refusal_is_shown_in_its_own_words():
    assert (
        mistake_after("def click(world, mouse):\n    raise ValueError('Too many.')").sentence == "Too many."
    )


def test_changing_a_list_inside_draw_is_traced_to_its_line():
    source = (
        games.START
        + "    world.trail = []\n"
        + games.DRAW
        + "    world.trail.append(1)\n    screen.fill('red')"
    )
    mistake = mistake_after(source)
    assert mistake.line == "world.trail.append(1)"
    assert "world.trail" in mistake.sentence


@pytest.mark.parametrize("written", ["world", "dt, world", "world, dt, extra"])
def test_wrong_parameters_are_shown_beside_the_right_ones(written):
    mistake = mistake_after(f"def update({written}):\n    pass")
    assert mistake.line == f"def update({written}):"
    assert mistake.sentence == f"I expected def update(world, dt): but found ({written})."


def test_a_rule_that_was_called_instead_of_passed_is_named():
    session = Cells(*games.BALL[:-1], "game = Game(print(end=''), draw)").game.session
    assert "start should be a function's name, with no ( )" in str(session.error)


def test_sleep_and_input_work_again_outside_a_rule():
    before = time.sleep, builtins.input
    mistake_after("def click(world, mouse):\n    time.sleep(1)")
    assert (time.sleep, builtins.input) == before


def test_explanations_come_in_polish(polish):
    mistake = mistake_after("def update(world, dt):\n    world.hist += 1")
    assert (mistake.name, mistake.sentence) == (
        "AttributeError",
        "W world nie ma hist. Czy chodziło o world.hits?",
    )


def test_a_game_is_still_read_after_ipython_has_shown_a_traceback():
    executing.Source("traceback.py", ["speed = speed + 1\n"])
    assert notices(Cells(*games.BALL).game.session) == []
