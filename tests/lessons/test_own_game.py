"""Other cells do not hide the answers in a lesson's own."""

import pytest

from gamekit.teaching.own_game import check_own_game
from tests.harness.lessons import Lesson, built_cells

pytestmark = pytest.mark.usefixtures("in_notebooks")
BALL = "01_falling_ball"
UNEDITED = {cell.id: cell.source for cell in built_cells(BALL)}
RULES = "def start(world):\n    world.n = 0\n", "def draw(world, screen):\n    screen.fill('red')\n"
GAME = "game = Game(start, draw)"


def verdicts(lesson):
    return [check_own_game(lesson.challenges, number, lesson) for number in lesson.challenges]


@pytest.mark.parametrize(
    "cells",
    [
        ["RADIUS = 5\n" + "".join(RULES) + GAME],
        [*RULES, GAME],
        ["game = 5", "for RADIUS in (10, 20):\n    pass"],
        [UNEDITED["settings"], UNEDITED["check_end"], UNEDITED["click"]],
    ],
    ids=["second game", "second game in three cells", "loop", "unedited copies"],
)
def test_later_cells_cost_no_mark_and_the_checks_leave_their_names_alone(cells):
    lesson = Lesson(BALL, solved="all")
    for source in cells:
        lesson.run(source)
    before = dict(lesson)
    found = verdicts(lesson)
    assert [each for each in found if not each.passed] == []
    assert all(lesson[name] is value for name, value in before.items())
    assert "Two cells define" in found[0].html()


def test_an_answer_in_a_cell_of_the_pupils_own_counts_whichever_ran_last():
    lesson = Lesson(BALL)
    lesson.run("RADIUS = 90")
    for has_note in (False, True):
        found = verdicts(lesson)
        assert ([each.number for each in found if each.passed], bool(found[0].note)) == ([1], has_note)
        lesson.run_again("settings")
