"""A notebook is marked against the challenges that it was handed, whichever edition the teacher has."""

import json

import pytest

from gamekit.classroom.lessons import copy_missing
from gamekit.classroom.marking.course import Course
from gamekit.classroom.marking.problems import Unmarkable
from gamekit.classroom.marking.reading import read_notebook
from gamekit.lessons.originals import ORIGINALS
from tests.harness.classes import BALL, LESSONS, notebook_of, write_files
from tests.harness.marking import earned, row_marked
from tests.harness.releases import released_file, unpack_release


@pytest.fixture(scope="module")
def course():
    return Course(ORIGINALS)


@pytest.fixture
def stored(tmp_path):
    return unpack_release("0.2.0", tmp_path) / "lessons"


def solved_by_a_pupil(lesson, without=""):
    notebook = json.loads(released_file("0.2.0", f"lessons/notebooks/solutions/{lesson}.ipynb"))
    notebook["cells"][-1] |= {"cell_type": "code", "source": "mine = 1"}
    return notebook | {"cells": [cell for cell in notebook["cells"] if cell["id"] != without]}


@pytest.mark.parametrize("lesson", LESSONS)
def test_the_second_editions_answers_get_all_of_its_marks(course, lesson):
    row, count = row_marked(solved_by_a_pupil(lesson), course), 9 if "word" in lesson else 8
    assert (row.lesson.name, len(row.lesson.tasks), row.problems) == (lesson, count, [])
    assert earned(row) == set(range(1, count + 1))


@pytest.mark.parametrize(("cell", "lost"), [("imports", set()), ("score_ball", {5})])
def test_a_deleted_cell_is_taken_from_the_second_edition(course, cell, lost):
    row = row_marked(solved_by_a_pupil(BALL, without=cell), course)
    assert len(row.lesson.tasks) == 8 and earned(row) == set(range(1, 9)) - lost


def test_its_untouched_lessons_and_its_answers_are_known_in_both_languages(course, stored):
    worked_in = stored / f"notebooks/{BALL}.ipynb"
    begun = read_notebook(worked_in)
    assert not course.is_untouched(begun, course.lesson_of(begun, ""))
    worked_in.write_bytes(released_file("0.2.0", f"handout/notebooks/{BALL}.ipynb"))
    for name in LESSONS:
        for folder in stored / "notebooks", stored / "notebooks/pl":
            notebook = read_notebook(folder / f"{name}.ipynb")
            lesson = course.lesson_of(notebook, "")
            assert course.is_untouched(notebook, lesson) and not course.is_the_answers(notebook)
            assert course.starting_cells(lesson, notebook.language) == notebook.cells
            assert course.is_the_answers(read_notebook(folder / f"solutions/{name}.ipynb"))


def test_a_teacher_with_the_second_edition_marks_the_latest_once_its_checks_are_copied(stored, tmp_path):
    write_files(tmp_path, {"new.ipynb": notebook_of(BALL, {1})})
    with pytest.raises(Unmarkable) as refusal:
        Course(stored).lesson_of(read_notebook(tmp_path / "new.ipynb"), "")
    assert refusal.value.problem.detail == "challenges/v3/falling_ball.py"
    copy_missing(stored)
    row = row_marked(notebook_of(BALL, {1}), Course(stored))
    assert earned(row) == {1} and {task.module for task in row.lesson.tasks} == {"challenges.v3.falling_ball"}
