"""What each of lessons 1, 2, 3 and 5 promises a pupil."""

import itertools
import re

import pytest

from course.build import answers
from gamekit.teaching.exercises import Ordering, Prediction
from tests.harness.classes import LESSONS
from tests.harness.lessons import Lesson, built_cells, source_of

pytestmark = [pytest.mark.usefixtures("in_notebooks"), pytest.mark.parametrize("name", LESSONS)]
LONGEST_CELL = 45


def challenges_of(name, language="en"):
    challenges = Lesson(name, language=language).challenges
    return {number: challenges[number] for number in challenges}


def test_the_core_has_a_prediction_an_ordering_and_a_bug(name):
    challenges, core, is_core, marks = challenges_of(name), [], True, []
    for cell in built_cells(name):
        for tag in {"core-end", "lesson-end"} & {*cell.metadata.get("tags", ())}:
            marks.append(tag)
            is_core = tag == "lesson-end"
        if is_core and (card := re.fullmatch(r"challenge\((\d+)\)", cell.source)):
            core.append(challenges[int(card[1])])
    assert marks == ["core-end", "lesson-end"] * 2
    assert {Prediction, Ordering} <= {type(each.exercise) for each in core}
    assert any(each.why for each in core)


@pytest.mark.parametrize("language", ["en", "pl"])
def test_the_first_hint_asks_a_question_and_none_gives_a_line_of_the_answer(name, language):
    def lines(solved):
        cells = (answers.choose(cell.source, solved) for cell in source_of(name).cells)
        return {line.strip() for cell in cells for line in cell.splitlines() if "=" in line or "(" in line}

    for number, challenge in challenges_of(name, language).items():
        assert "?" in challenge.hints[0], challenge.title
        pairs = itertools.product(lines({number}) - lines(()), challenge.hints)
        assert [(line, hint) for line, hint in pairs if line in hint] == []


def test_no_cell_is_long(name):
    lengths = {cell.id: cell.source.count("\n") + 1 for cell in built_cells(name) if cell.cell_type == "code"}
    assert {cell: lines for cell, lines in lengths.items() if lines > LONGEST_CELL} == {}


def test_no_slider_can_cost_a_mark(name):
    [cell] = (each.source for each in built_cells(name) if each.source.startswith("game.sliders("))
    lesson = Lesson(name, solved="all")
    lesson.update({setting: 2 * lesson[setting] for setting in re.findall(r"[A-Z_]{4,}", cell)})
    assert lesson.solved() == source_of(name).challenges
