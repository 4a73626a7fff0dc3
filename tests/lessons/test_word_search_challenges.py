"""Each challenge of the word search fails untouched and on likely slips, and passes on any right answer."""

from functools import partial

import pytest

from tests.harness.cells import code_cells
from tests.harness.lessons import (
    answers,
    assert_answers_work_together,
    assert_challenge,
    changed,
    changed_answer,
    load_lesson,
    verdict_after,
)

LESSON = "03_word_search.ipynb"
answer_with = partial(changed_answer, LESSON)

pytestmark = pytest.mark.usefixtures("in_notebooks")


def lesson_with(old, new):
    return changed(next(cell.source for cell in code_cells(LESSON) if old in cell.source), old, new)


def test_one_way_only():
    wrong = [answer_with(1, "[text]", slip) for slip in ("[text[::-1]]", "text", "[]")]
    in_judge = lesson_with("in readings(text) if word in world.missing", "in [text] if word in world.missing")
    assert_challenge(LESSON, 1, wrong, [in_judge])


def test_add_the_owl():
    slips = [('"d": 3', '"d": 1'), ('"x": 2, "y": 2', '"x": 3, "y": 3'), ('"CAT"},', '"CAT"}')]
    moved = changed(answer_with(2, '"..O.."', '"OWL.."'), '"x": 2, "y": 2, "d": 3', '"x": 0, "y": 2, "d": 2')
    assert_challenge(LESSON, 2, [answer_with(2, *slip) for slip in slips], [moved])


def test_read_a_column():
    slips = [("text += row[x]", "text = row[x]"), ("return text", "return letters[x]"), ("[x]", "[1]")]
    with_spell = "def column(letters, x): return spell(letters, [(x, y) for y in range(len(letters))])"
    assert_challenge(LESSON, 3, [answer_with(3, *slip) for slip in slips], [with_spell])


def test_collect_the_mistakes():
    slips = [('"wrong"', '"correct"'), ("game.on", "second.on"), (".append(", ".extend(")]
    listeners = "lambda text: mistakes.append(text)", "mistakes.append"
    right = [f'mistakes = []\ngame.on("wrong", {listener})' for listener in listeners]
    assert_challenge(LESSON, 4, [answer_with(4, *slip) for slip in slips], right)


def test_checking_leaves_the_pupils_list_of_mistakes_alone():
    cells = load_lesson(LESSON)
    cells.run(answer_with(4, "mistakes = []", 'mistakes = ["ABC"]'))
    assert cells.mistakes == ["ABC"]


def test_a_point_for_each_letter():
    slips = [("+= len(word)", "+= 1"), ("+= len(word)", "= len(word)"), ("world.points = 0", "pass")]
    right = [answer_with(5, "+= len(word)", "= len(''.join(world.found))")]
    assert_challenge(LESSON, 5, [answer_with(5, *slip) for slip in slips], right)


def test_three_lives():
    slips = [("lives = LIVES", "lives = 3"), ("lives == 0", "lives < 0"), ("lives -= 1", "lives -= 2")]
    counting_up = changed(answer_with(6, "lives = LIVES", "lives = 0"), "lives == 0", "lives == -LIVES")
    assert_challenge(LESSON, 6, [answer_with(6, *slip) for slip in slips], [counting_up])


def test_a_robot_that_solves_it():
    unchecked = "''.join(letters[b % len(letters)][a % len(letters[0])] for a, b in cells)"
    slips = [
        ("in DIRECTIONS", "in DIRECTIONS[:4]"),
        ("return cells", "return cells[::-1]"),
        ("spell(letters, cells)", unchecked),
    ]
    right = [answer_with(7, "return cells", "return tuple(map(list, cells))")]
    assert_challenge(LESSON, 7, [answer_with(7, *slip) for slip in slips], right)


def test_the_answers_work_together():
    assert_answers_work_together(LESSON)


@pytest.mark.parametrize("number", [1, 2, 4, 5, 6, 7])
def test_a_check_does_not_depend_on_the_settings(number):
    chosen = 'PUZZLE = load("../puzzles/serce.json"); HINTS = 0; LIVES = 1; MARKERS = ["gold"]'
    assert verdict_after(LESSON, number, *answers(LESSON).values(), chosen).passed


def test_the_lessons_predictions_come_true():
    cells = load_lesson(LESSON)
    spelt = [cells.spell(cells.rows, cells.cells_between(cells.rows, (0, 0), (3, y))) for y in (1, 2)]
    assert spelt == ["CATS", "COW"]
    cells.run(lesson_with("letters[y][x]", "letters[x][y]"))
    play = cells.game.headless()
    with pytest.raises(IndexError):
        play.click(*cells.middle(play.world, 9, 0))
