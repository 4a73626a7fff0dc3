"""Which challenges a teacher's copy of the lessons has."""

import shutil

import nbformat
import pytest

from gamekit import set_language
from gamekit.classroom.lessons import copy_missing
from gamekit.classroom.syllabus import read_syllabus
from gamekit.errors import UserError
from gamekit.site.contents import read_course


@pytest.fixture
def notebooks(tmp_path):
    copy_missing(tmp_path)
    shutil.copy(tmp_path / "notebooks/challenges/template.py", tmp_path / "notebooks/challenges/bonus.py")
    return tmp_path / "notebooks"


def add_cell(file, source):
    notebook = nbformat.read(file, 4)
    notebook.cells.append(nbformat.v4.new_code_cell(source))
    nbformat.write(notebook, file)


def labels(folder):
    return {lesson.name: [task.label for task in lesson.tasks] for lesson in read_syllabus(folder)}


def test_the_shipped_lessons_in_the_language_in_use():
    english = read_syllabus()
    assert [(each.name[:2], len(each.tasks)) for each in english] == [
        ("01", 12),
        ("02", 12),
        ("03", 12),
        ("05", 11),
        ("07", 14),
        ("08", 15),
        ("09", 17),
        ("10", 16),
    ]
    assert english[0].tasks[2][:2] == ("challenges.v3.falling_ball", 3)
    set_language("pl")
    polish = read_syllabus()[0]
    assert polish.file.parent.name == "pl"
    assert polish.title != english[0].title
    assert polish.tasks[0].title != english[0].tasks[0].title


@pytest.mark.parametrize(
    "cell", ["from challenges.bonus import challenge as b", "from challenges import bonus"]
)
def test_a_teachers_own_challenges_join_the_notebooks_that_import_them(notebooks, cell):
    add_cell(notebooks / "pl/01_falling_ball.ipynb", cell)
    add_cell(notebooks / "starters/pong.ipynb", cell)
    found = labels(notebooks.parent)
    assert found["01_falling_ball"][-3:] == ["12", "bonus 1", "bonus 2"]
    assert found["pong"] == ["1", "2"]


@pytest.mark.parametrize("copy", ["01_falling_ball_fresh", "01 test", "0", "pl/00", "5b/01_falling_ball"])
def test_copies_and_damaged_notebooks_are_no_lessons(notebooks, copy):
    lessons = read_syllabus(notebooks.parent)
    (notebooks / "5b").mkdir()
    shutil.copy(notebooks / "01_falling_ball.ipynb", notebooks / f"{copy}.ipynb")
    (notebooks / "Untitled.ipynb").write_text("")
    assert read_syllabus(notebooks.parent) == lessons


@pytest.mark.parametrize("copy", ["Kopia bounce", "bounce-Copy1", "bounce (2)"])
def test_a_copy_of_a_teachers_own_lesson_does_not_take_its_place(notebooks, copy):
    add_cell(notebooks / "starters/pong.ipynb", "from challenges import bonus")
    for name in ("bounce", copy):
        shutil.copy(notebooks / "starters/pong.ipynb", notebooks / f"{name}.ipynb")
    assert list(labels(notebooks.parent))[len(read_syllabus()) :] == ["bounce"]


def test_the_lessons_own_keep_their_numbers_and_an_older_copy_is_no_lesson(notebooks):
    shutil.copy(lesson := notebooks / "01_falling_ball.ipynb", notebooks / "01_falling_ball-Copy1.ipynb")
    lesson.write_text(
        lesson.read_text("utf-8").replace(
            "from challenges.v3", "import challenges.bonus\\nfrom challenges.v3"
        ),
        "utf-8",
    )
    found = labels(notebooks.parent)
    assert len(found) == len(read_syllabus())
    assert found["01_falling_ball"] == [*map(str, range(1, 13)), "bonus 1", "bonus 2"]


def test_a_mistake_in_the_checks_is_named_with_its_line_and_can_be_mended(notebooks):
    add_cell(notebooks / "starters/pong.ipynb", "from challenges.bonus import challenge")
    checks = notebooks / "challenges/bonus.py"
    right = checks.read_text()
    for wrong in ("\nif True\n", "\nchalenges\n"):
        checks.write_text(wrong)
        with pytest.raises(UserError, match=r"bonus\.py have a mistake, in line 2"):
            read_syllabus(notebooks.parent)
    checks.write_text(right)
    assert "pong" in labels(notebooks.parent)


def test_the_files_that_macos_leaves_on_a_memory_stick_are_ignored(notebooks):
    lessons = read_syllabus(notebooks.parent)
    for path in list(notebooks.rglob("*")):
        path.with_name(f"._{path.name}").write_bytes(b"\0\5\26\7Mac OS X")
    assert read_syllabus(notebooks.parent) == lessons
    assert copy_missing(notebooks.parent).changed == []
    assert read_course(notebooks.parent, None, True).added == ["notebooks/challenges/bonus.py"]


def test_another_folder_is_refused(tmp_path):
    with pytest.raises(UserError, match="is not a copy of the lessons"):
        read_syllabus(tmp_path)
