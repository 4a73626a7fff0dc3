"""A game with no challenges gets a row of evidence, and the teacher gives its points."""

import io

import pytest
from openpyxl import load_workbook

from gamekit.classroom.lessons import copy_missing
from gamekit.classroom.marking import feedback, tables
from gamekit.classroom.marking.course import Course
from gamekit.classroom.marking.problems import in_words
from gamekit.language import set_language
from gamekit.lessons.originals import ORIGINALS
from tests.harness.classes import BALL, notebook_of, write_files
from tests.harness.league import LEAGUE, robot_notebook
from tests.harness.marking import rows_marked, work_in
from tests.harness.projects import FROM_NOTHING, STARTERS, hand_in_of, plain_notebook, project_of
from tests.harness.releases import unpack_release

FASTER = project_of(edits=[("SPEED = 250", "SPEED = 300")])
BEEP = 'world.sound("beep")'


@pytest.fixture(scope="module")
def course():
    return Course(ORIGINALS)


@pytest.fixture
def arrive(course, tmp_path):
    def rows(files=(), only=None):
        write_files(top := tmp_path / "in", dict(files))
        return work_in(top, course, only).rows

    return rows


def in_short(rows):
    def what(row):
        return row.lesson.name if row.lesson else row.project.starter and row.project.starter.name

    return [(row.pupil, what(row), *(each.kind for each in row.problems)) for row in rows]


def test_each_starter_is_known_under_any_name_and_without_its_cells_ids(arrive):
    files = {}
    for starter in STARTERS:
        notebook = project_of(starter, language="pl", more=["MINE = 1"])
        pasted = plain_notebook(
            *(cell["source"] for cell in notebook["cells"] if cell["cell_type"] == "code")
        )
        files |= {f"a {starter}/x.ipynb": notebook, f"b {starter}/y.txt": pasted}
    rows = arrive(files)
    assert in_short(rows) == [(f"{kind} {starter}", starter) for kind in "ab" for starter in STARTERS]
    assert {row.project.evidence()["lines_changed"] for row in rows} == {1}


def test_projects_are_told_apart_from_lessons_and_from_each_other(arrive):
    files = {f"Ala Nowak - {BALL}.ipynb": notebook_of(BALL, {1})}
    files |= hand_in_of(FASTER, "Ola Kot") | hand_in_of(FASTER, "Ola Kot", "super pong")
    [later] = hand_in_of(FASTER, "Ola Kot", time="2026-03-09T10:00:00Z").values()
    files |= {"Ola Kot - my_game (1).ipynb": later, "Iga Lis - my_game.ipynb": FASTER}
    files |= hand_in_of(plain_notebook(FROM_NOTHING), "Jan", "Untitled") | hand_in_of(project_of(), "Ewa")
    assert in_short(arrive(files)) == [
        ("Ala Nowak", BALL),
        ("Ewa", "my_game", "untouched"),
        ("Iga Lis", "my_game"),
        ("Jan", None),
        ("Ola Kot", "my_game", "earlier"),
        ("Ola Kot", "my_game"),
        ("Ola Kot", "my_game", "latest"),
    ]
    assert in_short(arrive(only="1")) == [("Ala Nowak", BALL)]


def test_in_a_pupils_folder_only_a_starter_that_was_changed_counts(arrive, tmp_path):
    for login in ("ala", "idle"):
        copy_missing(tmp_path / "in" / login)
    (unpack_release("0.2.0", tmp_path / "old") / "lessons").rename(tmp_path / "in/old")
    assert (tmp_path / "in/old/notebooks/pl/starters/snake.ipynb").exists()
    rows = arrive({"ala/notebooks/starters/my_game.ipynb": FASTER})
    assert [row.file for row in rows if row.project] == [
        "ala/notebooks/starters/my_game.ipynb",
        "old/notebooks/clicks.ipynb",
    ]
    assert [each for each in in_short(rows) if each[0] == "idle"] == [("idle", BALL, "untouched")]


def test_the_evidence_is_of_the_pupils_own_lines_and_of_how_the_game_plays(course, tmp_path):
    rule = f"for n in [1, 2]:\n            if n > 1 and world.me.x:\n                {BEEP}"
    module = {"tools.py": b"def twice(n):\n    return 2 * n\n"}
    files = hand_in_of(project_of(edits=[(BEEP, rule)], more=["import tools"]), "Ala", files=module)
    files |= hand_in_of(project_of(edits=[(BEEP, "world.lives -= 1")]), "Bea")
    files |= hand_in_of(project_of(edits=[("def start(world):", "def start(world)")]), "Cez")
    files |= hand_in_of(project_of(edits=[("art/robot.svg", "lost.png")]), "Dan")
    files |= hand_in_of(plain_notebook("oops(", FROM_NOTHING), "Ela")
    write_files(tmp_path, files | {f"Fil - {BALL}.ipynb": notebook_of(BALL, {1})})
    heading, lesson, *rows = tables.table_of(marked := rows_marked(tmp_path, course))
    found = [dict(zip(heading, row, strict=True)) for row in rows]
    assert [(row["starter"], row["lines_changed"], row["random_keys_test"]) for row in found] == [
        ("My game", 7, "no error"),
        ("My game", 1, "crashes"),
        ("My game", 1, "does not start"),
        ("My game", 1, "does not start"),
        ("no starter", 10, "no error"),
    ]
    assert found[0]["python_used"] == "if ×1, and/or ×1, for ×1, def ×1, return ×1, list ×1, sound ×1"
    assert {row[key] for row in found for key in ("solved", "of", "1", "plan", "testing")} == {None}
    assert (lesson[2], lesson[-10:]) == (1, [None] * 10)
    for row, words in zip(marked[2:5], ("lives", "SyntaxError", "lost.png"), strict=True):
        assert words in in_words(row.problems)[0]


def test_marking_again_keeps_the_points_that_were_typed_in_the_workbook(arrive, tmp_path):
    rows, file = arrive(hand_in_of(FASTER, "=Ala") | hand_in_of(FASTER, "Ola")), tmp_path / "marks.xlsx"
    set_language("pl")
    file.write_bytes(tables.table_file(tables.table_of(rows), file.suffix))
    set_language(None)
    workbook = load_workbook(file)
    workbook.active["K2"], workbook.active["O2"], workbook.active["L3"] = 0, "2+", 3
    workbook.save(file)
    points = [{"plan": 0, "testing": "2+"}, {}, {"game": 3}]
    for name in ("marks.csv", "again.xlsx"):
        rows = arrive(hand_in_of(FASTER, "Ewa"))
        assert tables.keep_points(rows, file)
        assert [row.project.points for row in rows] == points
        (file := tmp_path / name).write_bytes(tables.table_file(tables.table_of(rows), file.suffix))
    assert "Playable game: 3 / 3" in feedback.pages(rows)["Ola.html"].decode()
    assert not tables.keep_points(arrive()[1:], file)
    (file := tmp_path / "marks.csv").write_bytes(b"Class 7a,\n" + file.read_bytes())
    assert not tables.keep_points(arrive(), file)


def test_a_project_has_a_total_once_every_criterion_has_points(arrive):
    files = hand_in_of(FASTER, "Ala") | hand_in_of(FASTER, "Ewa") | hand_in_of(FASTER, "Ola")
    _, ala, ewa, _ = rows = arrive(files | {f"Fil - {BALL}.ipynb": notebook_of(BALL, {1})})
    ala.project.points = {"plan": 0, "game": 3, "code": 3, "design": 2, "testing": 1}
    ewa.project.points = ala.project.points | {"testing": "2+"}
    assert [row[-1] for row in tables.table_of(rows)] == ["total", None, 9, None, None]
    sheet = load_workbook(io.BytesIO(tables.table_file(tables.table_of([ala]), ".xlsx"))).active
    assert [sheet[name].value for name in ("K1", "O1", "P1")] == ["Plan", "Testing", "total (of 15)"]
    assert sheet["P2"].value == '=IF(COUNT(K2:O2)=5,SUM(K2:O2),"")'
    pages = {name[:3]: page.decode() for name, page in feedback.pages(rows).items()}
    assert "Points: 9 of 15" in pages["Ala"] and "Points so far: 8." in pages["Ewa"]
    assert [name for name in pages if "Your teacher gives" in pages[name]] == ["Ola"]


def test_robots_are_named_as_such_and_are_no_failure(course, tmp_path):
    robot, top = robot_notebook("return 7"), tmp_path / "in"
    write_files(top, hand_in_of(robot, "Iga Lis", LEAGUE) | {f"Ola Nowak - {LEAGUE}.ipynb": robot})
    work = work_in(top, course)
    assert [row[:5] for row in tables.table_of(work.rows)[1:]] == [
        [name, "a robot for the league", None, None, None] for name in ("Iga Lis", "Ola Nowak")
    ]
    [line] = work.summary()
    assert "Robots for the league: 2." in line and "Run the robot league" in line
    assert "It races, and gets no marks." in feedback.pages(work.rows)["Ola Nowak.html"].decode()


def test_in_a_pupils_folder_only_a_robot_that_was_changed_counts(arrive, tmp_path):
    for login in ("ala", "idle"):
        copy_missing(tmp_path / "in" / login)
    rows = arrive({(changed := f"ala/notebooks/{LEAGUE}.ipynb"): robot_notebook("return 7")})
    assert [(row.pupil, row.file) for row in rows if row.is_robot] == [("ala", changed)]
    assert not any(row.is_robot for row in arrive(only="1"))
