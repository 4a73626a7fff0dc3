"""No mark is lost without a reason. These notebooks run in this process, with no sandbox."""

import json

import pytest

from gamekit.classroom.grid.state import GridState
from gamekit.classroom.lessons import copy_missing
from gamekit.classroom.marking.course import Course
from gamekit.classroom.marking.problems import in_words
from gamekit.classroom.syllabus import read_syllabus
from gamekit.classroom.worker.job import Job
from gamekit.export.sandbox import SandboxReport
from gamekit.lessons.originals import ORIGINALS
from tests.harness.classes import BALL, LESSONS, handed_in, notebook_of, write_files
from tests.harness.marking import earned, row_marked, rows_marked

ALL = set(range(1, 13))
SETTING = "TARGET_SCORE = 5"
FIRST_LINE = "RADIUS = "
SECOND_GAME = """def start(world):
    world.n = 0
def draw(world, screen):
    screen.fill("red")
game = Game(start, draw)"""


def ball(*scratch, solved=ALL, **more):
    return notebook_of(BALL, solved, before_game=scratch, **more)


def without(notebook, *ids):
    assert {*ids} <= {cell["id"] for cell in notebook["cells"]}
    return notebook | {"cells": [cell for cell in notebook["cells"] if cell["id"] not in ids]}


def turned(notebook, kind, *ids):
    cells = [cell | {"cell_type": kind} if cell["id"] in ids else cell for cell in notebook["cells"]]
    return notebook | {"cells": cells}


def backwards(notebook):
    return notebook | {"cells": notebook["cells"][::-1]}


def unedited(name):
    return next(cell["source"] for cell in notebook_of(BALL)["cells"] if cell["id"] == name)


# A notebook, what it earns, and words of each of its problems.
CASES = {
    "settings deleted": (without(ball(), "settings"), ALL - {1}, ["“RADIUS = 60", "is missing"]),
    "game deleted": (without(ball(), "game"), ALL, ["“game = Game(", "is missing"]),
    "imports deleted": (without(ball(), "imports"), ALL, ["“# Tools", "is missing"]),
    "settings raw": (turned(ball(), "raw", "settings"), ALL, ["The cell “", "read as code"]),
    "rule in Markdown": (turned(ball(), "markdown", "click"), ALL, ["“def click(", "read as code"]),
    "game raw": (turned(ball(), "raw", "game"), ALL, ["read as code"]),
    "old answer kept as raw": (turned(ball("RADIUS = 1"), "raw", "own-0"), ALL, []),
    "second game": (
        ball(at_end=[SECOND_GAME.replace("def start", "RADIUS = 5\ndef start")]),
        ALL,
        ["Two cells"],
    ),
    "loop over a setting": (ball(at_end=["for RADIUS in (10, 20):\n    pass"]), ALL, ["Two cells", "RADIUS"]),
    "unedited copy": (ball(unedited("settings")), ALL, ["Two cells"]),
    "input first": (ball(edits=[(FIRST_LINE, f"input('Ready?')\n{FIRST_LINE}")]), ALL, ["input()"]),
    "input for a setting": (ball(edits=[(SETTING, "TARGET_SCORE = int(input())")]), ALL, None),
    "insistent input": (ball("while input() != 'yes':\n    pass"), ALL, ["input()"]),
    "backwards": (backwards(ball()), ALL, []),
    "lesson 3 backwards": (backwards(notebook_of(LESSONS[2], ALL)), ALL, []),
    "name defined below": (ball("RADIUS = MINE", solved=(), at_end=["MINE = 90"]), {1}, []),
    "missing picture": (
        notebook_of(LESSONS[2], {2, 3, 4, 5}, edits=[("art/board.svg", "my beach.jpg")]),
        {1, 2, 3, 4, 5},
        ["my beach.jpg is missing"],
    ),
    "missing sound": (ball(edits=[('sound("pop")', 'sound("boom.wav")')]), ALL, ["boom.wav is missing"]),
    "broken settings": (ball(edits=[(SETTING, "TARGET_SCORE = = 5")]), ALL - {1}, ["SyntaxError"]),
    "broken helper": (ball(edits=[("def ouch(world):", "def ouch(world)")]), ALL, ["SyntaxError"]),
    "broken imports": (ball(edits=[("from math import", "from maths import")]), ALL, ["imports maths,"]),
    "broken game": (ball(edits=[("game = Game(start", "game = Game((start")]), ALL, ["SyntaxError"]),
    "misspelt rule": (
        ball(solved={1}, edits=[("def click(", "def clik(")]),
        {1},
        ["no longer defines click"],
    ),
    "undefined name": (ball("print(nothing)"), ALL, ["NameError", "nothing"]),
    "interrupt": (ball("raise KeyboardInterrupt"), ALL, ["KeyboardInterrupt"]),
    "magics": (ball("%%time\nRADIUS = 90", "!echo hello", solved=()), {1}, []),
    "patched checks": (ball("challenge.__self__.check = lambda *_: 1 / 0", solved={1}), {1}, []),
    "carried checks": (
        handed_in(
            ball(solved={1}), "", files={"challenges/v3/falling_ball.py": b"1 / 0", "../" * 9 + "x": b""}
        ),
        {1},
        [],
    ),
}


@pytest.fixture(scope="module")
def course():
    return Course(ORIGINALS)


@pytest.mark.parametrize("case", CASES)
def test_only_what_is_missing_is_lost_and_one_sentence_says_why(course, case):
    notebook, marks, words = CASES[case]
    row = row_marked(notebook, course)
    told = in_words(each for each in row.problems if each.kind != "answers")
    assert earned(row) == marks, told
    if words is not None:
        assert len(told) == bool(words) and all(each in told[0] for each in words), told


@pytest.mark.parametrize("cell", ["print(1 / 0)", "if RADIUS > 1\n    pass", "print(RADUIS)"])
def test_an_error_is_explained_in_the_pupils_language(course, cell):
    english, polish = (
        row_marked(ball(cell, solved=(), language=language), course).problems[0].detail
        for language in ("en", "pl")
    )
    assert english.partition(":")[0] == polish.partition(":")[0] and english != polish


def test_a_challenge_with_no_card_does_not_count(tmp_path):
    copy_missing(tmp_path)
    write_files(tmp_path / "notebooks", {f"{BALL}.ipynb": without(ball(solved=()), "challenge-7")})
    row = row_marked(ball(), Course(tmp_path))
    assert earned(row) == {task.number for task in row.lesson.tasks} == ALL - {7}
    grid = GridState(None, tmp_path, False, None, lambda: None)
    grid.receive({"do": "choose", "choice": {"lesson": BALL}})
    assert [column["text"] for column in grid.shown()["columns"]] == [task.label for task in row.lesson.tasks]


def test_every_challenge_of_the_course_has_its_card(course):
    assert course.lessons == read_syllabus()
    assert [len(lesson.tasks) for lesson in course.lessons[:4]] == [12, 12, 12, 11]


def test_a_sandbox_can_claim_no_more_than_solving_would_give(course):
    async def forger(call):
        for message in [
            ["step", "1"],
            *(["mark", str(number), True, ["x" * 10**5] * 9] for number in range(-5, 50)),
            ["problem", "earlier", "another file", "", ""],
            ["problem", "check", "", "", "99"],
            ["problem", "error", "\x1b[2J" + "y" * 10**4, "", ""],
            {"pupil": "Ola"},
            ["done"],
        ]:
            yield SandboxReport(0, json.dumps(message))

    row = row_marked(ball(solved={1}), course, forger)
    [problem] = row.problems
    assert row.pupil != "Ola" and (earned(row), row.solved) == (ALL, 12)
    assert problem.kind == "error" and problem.detail.isprintable() and len(problem.detail) <= 300


def test_a_plain_notebook_gets_no_file_that_is_the_teachers_or_a_classmates(tmp_path, course):
    names = [
        "mine.txt",
        "cat.svg",
        "../Ola/notes.txt",
        "Ola/notes.txt",
        "../private.txt",
        "../../private.txt",
    ]
    reader = ball(f"open({names!r})")
    beside = [
        "Ala/mine.txt",
        "Ala/cat.svg",
        "Ola/notes.txt",
        "mine.txt",
        "cat.svg",
        "private.txt",
        "../private.txt",
    ]
    work = dict.fromkeys(["Ala/work.ipynb", "Ola/work.ipynb", "Ela.ipynb"], reader)
    write_files(tmp_path / "in", work | dict.fromkeys(beside, b"text"))
    given = []

    async def listing(call):
        paths = (name.removeprefix("home/lessons/") for name in Job.from_json(call.argument).files)
        given.append({path for path in paths if path.endswith((".txt", "/cat.svg")) and "/art/" not in path})
        yield SandboxReport(0, '["done"]')

    assert [row.pupil for row in rows_marked(tmp_path / "in", course, listing)] == ["Ala", "Ela", "Ola"]
    assert given[:2] == [{"notebooks/mine.txt", "notebooks/cat.svg"}, {"notebooks/cat.svg"}]
