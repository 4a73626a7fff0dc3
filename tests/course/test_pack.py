"""The pack follows the lessons, its answers are computed, and its keys stay with the worked answers."""

import copy
import dataclasses
import html
import os
import re
import shutil
from unittest import mock

import pytest

from course.build.rubric import rubric_in
from course.pack.outline import outlines
from course.pack.project import Project
from course.pack.questions import question
from course.pack.term import Term
from gamekit.classroom.teacher_page.building import pack_pages
from gamekit.cli import main
from gamekit.language import language_restored, set_language
from gamekit.lessons.selection import PACK, PACK_PAGES, Selection
from gamekit.site.contents import read_course
from tests.harness.cells import NOTEBOOKS, ROOT
from tests.harness.lessons import COURSE, LANGUAGES, built_cells, source_of

TEXT = COURSE / "pack/text"
GUIDE = "11_your_project"
KEYS = f"solutions/{PACK}/keys.html"


@pytest.fixture(scope="module")
def lessons():
    return outlines({f"{file.stem}.ipynb": source_of(file.stem) for file in COURSE.glob("*.py")}, NOTEBOOKS)


def test_the_course_has_80_exercises_250_lines_to_write_and_12_whole_functions(lessons):
    exercises = [each for lesson in lessons for each in lesson.exercises]
    assert len(exercises) >= 80
    assert sum(each.lines for each in exercises) >= 250
    assert sum(each.functions for each in exercises) >= 12


def test_only_what_a_pupil_types_is_counted(lessons):
    [hunt] = (lesson for lesson in lessons if lesson.number == 7)
    assert [(each.kind, each.lines, each.functions) for each in hunt.exercises[:5]] == [
        ("predict", 0, 0),
        ("write", 2, 1),
        ("mend", 1, 0),
        ("write", 6, 1),
        ("order", 0, 0),
    ]


@pytest.mark.parametrize(
    ("change", "fault"),
    [
        (lambda all: all.pop(), "The lessons are"),
        (lambda all: all[0].exercises.pop(3), "The exercises of 01_falling_ball"),
        (lambda all: setattr(all[0].exercises[0], "title", "Big ball"), "Big ball"),
        (lambda all: setattr(all[0].exercises[0], "period", 1), "has no exercise .'Beach ball'"),
        (lambda all: setattr(all[0], "source", all[1].source), "which the lesson does not have"),
        (lambda all: setattr(all[4], "needs", [2]), "The short path lacks .2."),
    ],
)
def test_a_lesson_that_leaves_the_pack_behind_stops_the_build(lessons, change, fault):
    changed = [dataclasses.replace(each, exercises=copy.deepcopy(each.exercises)) for each in lessons]
    change(changed)
    with pytest.raises(ValueError, match=fault):
        Term(TEXT, changed)


@pytest.mark.parametrize(
    ("old", "new", "fault"),
    [
        ("Step 6: paint your hero", "Step 6: draw", "The steps of 11_your_project"),
        ("STAND", "STILL", "name .'STAND'., which the lesson does not have"),
    ],
)
def test_a_project_that_leaves_its_notes_behind_stops_the_build(lessons, old, new, fault):
    guide = copy.deepcopy(source_of(GUIDE))
    for cell in guide.cells:
        cell.source = cell.source.replace(old, new)
    with pytest.raises(ValueError, match=fault):
        Project(Term(TEXT, lessons), {f"{GUIDE}.ipynb": guide})


@pytest.mark.parametrize("language", LANGUAGES)
def test_the_projects_sheets_have_the_guides_questions_and_the_kits_rubric(language):
    file = NOTEBOOKS / ("" if language == "en" else language) / PACK / "project.html"
    page, guide = html.unescape(file.read_text("utf-8")), built_cells(GUIDE, language)
    asking = (cell.source for cell in guide if cell.id in ("planning", "play-test", "second-test"))
    questions = re.findall(r"(?m)^\d\. .*", "\n".join(asking))
    assert len(questions) == 13 and re.findall(r"<b>(.*?)</b>", page) == questions
    assert all(level in page for each in rubric_in(language) for level in each.levels)


def test_every_sheet_has_all_three_kinds_and_the_short_paths_questions_come_first(lessons):
    term = Term(TEXT, lessons)
    assert {tuple(each.kind for each in lesson.sheet) for lesson in term.lessons.values()} == {
        ("trace", "order", "mend")
    }
    is_kept = [each.lesson in term.text["short_path"] for each in term.parts[-1].tests["A"]]
    assert is_kept == sorted(is_kept, reverse=True)


def test_answers_come_from_running_the_code():
    trace = question({"trace": "for n in [2, 3]:\n    print(n, n * n)"})
    assert (trace.columns, trace.rows, trace.points) == (["n", "n * n"], [["2", "4"], ["3", "9"]], 2)
    mend = question({"mend": "a = 2\nprint(a + 3)", "bug": ["+", "*"]})
    assert (mend.output, mend.faulty_output, mend.faulty_line) == (["5"], ["6"], 2)
    assert question({"write": "def f(n):\n    return n + 1", "calls": ["f(1)"]}).rows == [["f(1)", "2"]]
    with pytest.raises(ValueError, match="changes nothing"):
        question({"mend": "print(2 + 2)", "bug": ["+", "*"]})


def pack_in(folder):
    return {file.relative_to(folder / "notebooks").as_posix() for file in folder.rglob(f"{PACK}/*")}


@mock.patch.dict(os.environ)  # The command keeps its language there.
def test_a_teachers_copy_has_the_pack_and_no_pupil_gets_it_from_there(tmp_path):
    teacher, pupil = tmp_path / "teacher", tmp_path / "pupil"
    assert main(["copy", str(teacher), "--language", "pl"]) == 0
    assert pack_in(teacher) == {*PACK_PAGES, *(f"en/{page}" for page in PACK_PAGES)}
    assert "Klucze odpowiedzi" in (teacher / "notebooks" / KEYS).read_text("utf-8")
    assert main(["copy", str(pupil), "--from", str(teacher), "--solutions"]) == 0
    assert main(["copy", str(pupil)]) == 0
    assert (pupil / "notebooks/solutions").is_dir() and pack_in(pupil) == set()


@pytest.mark.parametrize("selection", [Selection(solutions=False), Selection(lessons=frozenset({1}))])
def test_a_part_of_the_course_has_no_pack(selection):
    assert not [page for page in PACK_PAGES if selection.has(f"notebooks/pl/{page}")]


def test_no_file_among_the_answers_goes_without_them():
    assert not Selection(False, frozenset({6})).has(f"notebooks/{KEYS}")
    assert not Selection(solutions=False).has("notebooks/solutions/my_key.txt")


def test_a_site_has_the_keys_only_with_the_answers(tmp_path):
    assert not [name for name in read_course(ROOT, "en", True).files if PACK in name]
    with language_restored():
        set_language("pl")
        assert {*pack_pages(tmp_path)} == {f"pl/{page}" for page in PACK_PAGES if page != KEYS}
        shutil.copytree(NOTEBOOKS / "solutions", tmp_path / "notebooks/solutions")
        assert f"pl/{KEYS}" in pack_pages(tmp_path)
