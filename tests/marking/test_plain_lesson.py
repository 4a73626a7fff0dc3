"""A teacher's lesson with no game, written from docs/teacher/challenges.md, is handed out and marked."""

import time

import nbformat
import pytest

from gamekit.classroom.grid.overview import GridChoice, Overview, PupilLabels
from gamekit.classroom.marking.course import Course
from gamekit.classroom.progress import ClassFolder
from gamekit.classroom.solved import solved_in
from gamekit.classroom.syllabus import read_syllabus
from gamekit.cli import main
from tests.harness import exercises
from tests.harness.classes import notebook_of
from tests.harness.marking import earned, row_marked
from tests.harness.records import solved, trying, write_record


def notebook_with(cells):
    return nbformat.v4.new_notebook(
        cells=[nbformat.v4.new_code_cell(cell, id=f"cell-{n}") for n, cell in enumerate(cells)]
    )


@pytest.fixture(scope="module")
def lessons(tmp_path_factory):
    folder = tmp_path_factory.mktemp("teacher") / "class"
    main(["copy", str(folder)])
    (folder / "notebooks/challenges/loops.py").write_text(exercises.CHECKS)
    nbformat.write(notebook_with(exercises.EMPTY), folder / "notebooks/20_loops.ipynb")
    return folder


@pytest.mark.parametrize(
    ("cells", "right"),
    [(exercises.RIGHT, {1, 2, 3, 4, 5}), (exercises.WRONG, set()), (exercises.EMPTY, set())],
)
def test_each_kind_is_marked(lessons, cells, right):
    row = row_marked(notebook_with(cells), Course(lessons))
    assert (earned(row), len(row.marks)) == (right, 5)
    assert "no game" not in [problem.kind for problem in row.problems]


def test_it_is_handed_out_alone_and_has_its_columns_in_the_grid(lessons, tmp_path):
    main(["copy", str(tmp_path / "ola"), "--from", str(lessons), "--lesson", "20"])
    own, now = tmp_path / "ola/notebooks", time.time()
    assert [file.name for file in own.glob("[0-9]*.ipynb")] == ["20_loops.ipynb"]
    assert (own / "challenges/loops.py").exists()
    entries = {("challenges.loops", 1): solved(now), ("challenges.loops", 3): trying(2, now, now)}
    write_record(own, entries, now)
    pupils = list(ClassFolder(tmp_path).read(now))
    data = Overview(read_syllabus(lessons), pupils, PupilLabels(False), now).data(GridChoice())
    assert data["lesson"] == "20_loops"
    assert [cell[1] for cell in data["rows"][0]["cells"]] == ["✓", "·", "2", "·", "·"]


def test_an_answer_that_was_left_in_is_found(lessons):
    nbformat.write(
        notebook_with([exercises.IMPORTS, "challenge(3, '0 2 4')"]), file := lessons / "notebooks/.left.ipynb"
    )
    assert solved_in(file) == [("challenges.loops", 3)]


@pytest.mark.parametrize(
    ("edits", "problems"),
    [
        ([], ["untouched"]),
        ([("def greet():\n    pass", "def greet():\n    print('Hello')")], []),
        ([("coins - 10", "coins - int(10)")], ["error"]),
    ],
)
def test_a_planted_bug_is_a_problem_only_once_the_pupil_has_changed_it(edits, problems):
    row = row_marked(notebook_of("07_treasure_hunt", edits=edits))
    assert (earned(row), [problem.kind for problem in row.problems]) == (set(), problems)
