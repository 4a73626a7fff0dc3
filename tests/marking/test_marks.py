"""`gamekit mark`, run as a teacher runs it."""

import asyncio
import os
import signal
import subprocess
import sysconfig
import zipfile
from functools import partial
from pathlib import Path
from types import SimpleNamespace

import psutil
import pytest
from openpyxl import load_workbook

from gamekit.classroom import commands
from gamekit.classroom.grid.marking import BackgroundMarking
from gamekit.classroom.grid.widget import mark_class
from gamekit.classroom.lessons import copy_missing
from gamekit.classroom.marking import tables
from gamekit.classroom.marking.tables import read_table
from gamekit.cli import main
from gamekit.export.sandbox import stopwatch
from gamekit.language import translate
from tests.harness.classes import (
    BALL,
    LESSONS,
    MISHAPS,
    assert_marked_rightly,
    code_cell,
    handed_in,
    make_class,
    notebook_of,
    run_marking,
    solved_in,
    write_files,
    write_hand_ins,
)
from tests.harness.commands import GAMEKIT
from tests.harness.installs import need_deno
from tests.harness.lessons import Lesson
from tests.harness.marking import no_sandbox, one_at_a_time
from tests.harness.server import wait_until

FILE = f"{BALL}.ipynb"
ALL = set(range(1, 13))
SETTING = "TARGET_SCORE = 5"
BONUS = "from challenges.bonus import challenge as bonus\nbonus(1)"
GREETING = "begin = start\ndef start(world):\n    begin(world)\n    world.say('Hello')"
CLICK = "def click(world, mouse):\n    world.score += 1"
OWN_CHECKS = """
from gamekit.teaching import Challenges
challenges = Challenges()
@challenges.add("Two lives")
def two_lives(trial):
    return trial.value("LIVES") == 2
@challenges.add("A click scores")
def click_scores(trial):
    play = trial.play()
    play.click(9, 9)
    return play.world.score == 1
@challenges.add("With a typo")
def typo(trial):
    trial.expcet(True)
challenge = challenges.show
"""


def ball(*scratch, solved=(1, 2), **more):
    return notebook_of(BALL, solved, before_game=scratch, **more)


def space(**more):
    return notebook_of(LESSONS[3], **more)


def own_lesson(lives=3, click=CLICK, game="game = Game(start, draw, click=click)\ngame"):
    cells = ["from gamekit import Game\nfrom challenges.bounce import challenge", f"LIVES = {lives}", click]
    cells += ["def start(world):\n    world.score = 0\ndef draw(world, screen):\n    pass"]
    cells += [game]
    cells = [code_cell(source, f"c{n}") for n, source in enumerate(cells)]
    return {"cells": cells, "metadata": {}, "nbformat": 4, "nbformat_minor": 5}


def contents_of(folder):
    return {file: file.read_bytes() for file in folder.rglob("*") if file.is_file()}


def with_fake_outputs(notebook):
    shown = {"output_type": "stream", "name": "stdout", "text": "✔ Challenge 8 solved"}
    return notebook | {"cells": [cell | {"outputs": [shown]} for cell in notebook["cells"]]}


FAKE_CHECKS = b"raise SystemExit('a pupil's checks were used')"
# A pupil's notebook, what it earns, and words of its problem.
CASES = {
    "no game": (own_lesson(game="game = 7"), set(), "no game"),
    "loop after a setting": (ball(edits=[(SETTING, "while True: pass")]), {1, 2}, "endless loop"),
    "loop in a rule": (
        ball(edits=[("world.missed = world.missed + 1", "while True: pass")]),
        {1, 2},
        "endless",
    ),
    "exit in a rule": (ball(edits=[("world.missed = world.missed + 1", "exit()")]), {1, 2}, "sys.exit()"),
    "input in a rule": (ball(edits=[("world.missed = world.missed + 1", "input()")]), {1, 2}, "input"),
    "hog in a rule": (ball(edits=[("world.missed = world.missed + 1", "[0] * 4 * 10**8")]), {1, 2}, "memory"),
    "hog": (ball("hog = []\nwhile True:\n    hog.append(bytes(50_000_000) + b'!')"), {1, 2}, "memory"),
    "sleeper": (ball("import time\ntime.sleep(600)"), {1, 2}, "too long"),
    "crash": (ball("import os\nos._exit(3)"), {1, 2}, "crash"),
    "library": (ball("import numpy"), {1, 2}, "imports numpy"),
    "library in a rule": (
        ball(edits=[("world.missed = world.missed + 1", "import numpy")]),
        {1, 2},
        "imports numpy",
    ),
    "huge files": (
        ball("for n in range(99):\n    with open(str(n), 'wb') as f:\n        f.write(b'x' * 10**8)"),
        {1, 2},
        "memory",
    ),
    "huge output": (ball("print('x' * 50_000_000)\nraise ValueError('y' * 10**6)"), {1, 2}, "ValueError"),
    "timed answer": (ball("%%time\nRADIUS = 90", "await __import__('asyncio').sleep(0)", solved=()), {1}, ""),
    "saved outputs": (with_fake_outputs(ball()), {1, 2}, ""),
    "own module": (ball("from mine import RADIUS", solved=()), {1}, ""),
    "own lesson": (own_lesson(lives=2), {1, 2}, "Challenge 3: The teacher's check is at fault"),
    "added challenge": (space(solved={1}, at_end=[BONUS, GREETING]), {1, "bonus 1"}, ""),
    "unasked challenge": (ball(BONUS), {1, 2}, "challenges/bonus.py was not marked"),
    "own lesson, broken rule": (own_lesson(2, "def click(world, mouse)"), {1}, "SyntaxError"),
}


@pytest.fixture(scope="module")
def marked(tmp_path_factory):
    """One run for all the cases, from inside the teacher's copy, whose first lesson has its answers in it."""
    top = tmp_path_factory.mktemp("marking")
    copy_missing(teachers := top / "teacher")
    own = {"challenges/bounce.py": OWN_CHECKS.encode(), "bounce.ipynb": own_lesson(), FILE: ball(solved=ALL)}
    own["challenges/bonus.py"] = (teachers / "notebooks/challenges/template.py").read_bytes()
    write_files(teachers / "notebooks", own | {f"{LESSONS[3]}.ipynb": space(at_end=[BONUS])})
    files = {f"{name}/work.ipynb": notebook for name, (notebook, _, _) in CASES.items()}
    files |= {"own module/mine.py": b"RADIUS = 90", "own module/challenges/__init__.py": FAKE_CHECKS}
    files["polish/work.ipynb"] = handed_in(ball("<b>", language="pl"), "<i>Żaneta</i>")
    write_files(top / "in", files)
    before = contents_of(top / "in")
    (top / "tmp").mkdir()
    done = run_marking(
        top / "in",
        "-o",
        top / "marks.xlsx",
        "--timeout=3",
        "--memory=300",
        cwd=teachers,
        TMPDIR=str(top / "tmp"),
    )
    assert (done.returncode, done.stderr) == (0, "")
    done.top, done.is_unchanged = top, contents_of(top / "in") == before
    done.rows = {row["pupil"]: row for row in read_table(top / "marks.xlsx")}
    return done


@pytest.mark.parametrize("case", CASES)
@pytest.mark.slow
def test_a_mishap_costs_only_what_needs_it(marked, case):
    (_, earned, words), row = CASES[case], marked.rows[case]
    assert solved_in(row) == earned, row
    assert words in row["problem"] and bool(words) == bool(row["problem"])
    assert len(row["problem"]) < 500


@pytest.mark.slow
def test_nothing_is_changed_or_left_behind(marked):
    assert marked.is_unchanged and list((marked.top / "tmp").iterdir()) == []


@pytest.mark.slow
def test_the_command_names_the_checks_and_shows_progress(marked):
    lines = marked.stdout.splitlines()
    assert str(marked.top / "teacher") in lines[0]
    counts = [line.split()[0] for line in lines if line.startswith("[")]
    assert counts == [f"[{n}/{len(marked.rows)}]" for n in range(len(marked.rows) + 1)]


@pytest.mark.slow
def test_feedback_is_the_pupils_card_in_the_pupils_language(marked, in_notebooks):
    page = (marked.top / "marks-feedback/_i_Żaneta__i_.html").read_text("utf-8")
    assert "&lt;i&gt;Żaneta" in page and "Komórka „&lt;b&gt;”" in page and "<i>" not in page
    lesson = Lesson(BALL, solved={1, 2}, language="pl")
    for verdict in map(lesson.verdict, ALL):
        assert all(
            text in page.replace("&quot;", '"') for text in (verdict.headline, verdict.did, verdict.saw)
        )


@pytest.mark.slow
def test_feedback_does_not_blame_the_pupil_for_the_checks_mistake(marked):
    page = (marked.top / "marks-feedback/own lesson.html").read_text("utf-8")
    assert "Challenge 3 cannot be checked: With a typo" in page and "not solved yet" not in page


def test_a_class_of_30_in_a_zip_is_marked_rightly(tmp_path, monkeypatch):
    """With no sandbox. The mishaps that only a sandbox can stop are among the CASES."""
    monkeypatch.setattr(commands, "deno_sandboxes", lambda *_: one_at_a_time(no_sandbox))
    monkeypatch.chdir(tmp_path)
    pupils = make_class(30, LESSONS[1:], [x for x in MISHAPS if x not in ("endless loop", "memory hog")])
    write_hand_ins(tmp_path / "in", pupils)
    with zipfile.ZipFile(tmp_path / "class.zip", "w") as archive:
        for file in (tmp_path / "in").iterdir():
            archive.write(file, f"Lesson 1/{file.name}")
    assert main(["mark", "class.zip", "-o", "marks.csv", "--language", "en"]) == 0
    assert_marked_rightly(tmp_path / "marks.csv", pupils)
    assert (
        (tmp_path / "marks.csv").read_text("utf-8-sig").startswith("pupil,lesson,solved,of,problem,file,1,2,")
    )
    assert len(list((tmp_path / "marks-feedback").iterdir())) == 30


@pytest.mark.skipif(os.name == "nt", reason="it sends a signal to a group")
@pytest.mark.parametrize("ending", ["SIGINT", "SIGKILL"])
def test_no_sandbox_outlives_the_command_and_nothing_is_written(tmp_path, ending):
    write_files(tmp_path, {f"in/Ala/{FILE}": ball("while True: pass"), "tmp/.keep": b""})
    command = subprocess.Popen(
        [*GAMEKIT, "mark", "in", "--timeout=200", "--language=en"], cwd=tmp_path, stderr=subprocess.PIPE,
        text=True, env=os.environ | {"TMPDIR": str(tmp_path / "tmp")}, start_new_session=True,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.default_int_handler),
    )  # fmt: skip
    children = psutil.Process(command.pid).children
    wait_until(lambda: any(child.cpu_times().user > 1.5 for child in children()), 120)
    family = children()
    os.killpg(command.pid, getattr(signal, ending))
    said = command.communicate()[1]

    def is_over(process):
        try:
            return process.status() == psutil.STATUS_ZOMBIE
        except psutil.NoSuchProcess:
            return True

    wait_until(lambda: all(map(is_over, family)))
    assert sorted(os.listdir(tmp_path)) == ["in", "tmp"]
    if ending == "SIGINT":
        assert (said, command.returncode) == ("Marking was stopped.\n", 130)
        assert os.listdir(tmp_path / "tmp") == [".keep"]


@pytest.mark.parametrize("is_stopped", [False, True])
def test_the_grid_marks_named_folders_without_waiting(tmp_path, polish, is_stopped):
    if not is_stopped:
        need_deno()
    write_files(tmp_path, {f"a/{FILE}": handed_in(ball(), "typed")})
    copy_missing(lessons := tmp_path / "teacher")
    source = SimpleNamespace(work_to_mark=lambda: [("-ala", tmp_path / "a"), ("ola", tmp_path / "gone")])
    saved, totals = {}, set()

    async def press():
        def on_change():
            totals.add((data := marks.data(False))["total"])
            if not data["running"]:
                ended.set()

        ended = asyncio.Event()
        marks = BackgroundMarking(partial(mark_class, source, lessons), saved.__setitem__, on_change)
        marks.receive({"do": "mark"})
        if is_stopped:
            marks.receive({"do": "stop"})
        await ended.wait()
        marks.receive({"do": "download", "what": "marks"})
        return marks.data(False)

    shown = asyncio.run(press())
    if is_stopped:
        assert shown["lines"] == [translate("Marking was stopped.")] and not shown["ready"] and not saved
    else:
        assert shown["ready"] and "Oceniono: 1 z 2" in shown["lines"][-3]
        assert [(row[0], row[2]) for row in shown["table"]] == [
            ("uczeń", "rozwiązane"),
            ("-ala", "2"),
            ("ola", ""),
        ]
        write_files(tmp_path, saved)
        [kept] = lessons.glob("marks/*.xlsx")
        assert read_table(tmp_path / kept.name) == read_table(kept) and 2 in totals


@pytest.mark.parametrize(
    ("words", "refusal"),
    [
        ("mark in -o old.csv", "old.csv exists"),
        ("mark in -o other.csv", "other-feedback exists"),
        ("mark in -o marks.pdf", "must end in .xlsx or .csv"),
        ("mark in -o nowhere/marks.csv", "cannot be written"),
        ("mark gone", "is not there"),
        ("mark", "Name the folder"),
        *(
            (f"{command} {words}", refusal)
            for command in (f"export in/{FILE}", "arcade in", "league in")
            for words, refusal in [
                ("-o old.htm", "old.htm exists"),
                ("-o old.csv --force", "must end in .html or .htm"),
                ("-o nowhere/new.html", "cannot be written"),
                ("-o folder.html --force", "cannot be written"),
            ]
        ),
        ("arcade gone", "is not there"),
        ("league gone", "is not there"),
    ],
)
def test_a_wrong_command_is_refused_before_any_work(tmp_path, monkeypatch, capsys, words, refusal):
    write_files(tmp_path, {f"in/{FILE}": ball(), "old.csv": b"mine", "other-feedback/notes.txt": b"mine"})
    write_files(tmp_path, {"old.htm": b"mine", "folder.html/notes.txt": b"mine"})
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("GAMEKIT_LANGUAGE", "en")
    before = contents_of(tmp_path)
    assert main(words.split()) == 1
    printed = capsys.readouterr()
    assert refusal in printed.err and printed.out == "" and contents_of(tmp_path) == before


def test_a_pupils_module_in_the_working_folder_does_not_stand_in_for_pythons(tmp_path):
    need_deno()
    write_files(tmp_path, {f"Ala - {FILE}": ball(), "dataclasses.py": b"print(hello)", "select.py": b"1 / 0"})
    script = Path(sysconfig.get_path("scripts"), "gamekit")
    subprocess.run([script, "mark", ".", "-o", "marks.csv"], cwd=tmp_path, check=True)
    assert [solved_in(row) for row in read_table(tmp_path / "marks.csv")] == [{1, 2}]


@pytest.mark.parametrize(("on_a_core", "counted"), [(20, 10), (10, 10), (5, 5), (0.1, 2), (0, 10)])
def test_waiting_for_a_core_counts_for_less_than_work_or_sleep(monkeypatch, on_a_core, counted):
    monkeypatch.setattr(stopwatch, "time", SimpleNamespace(monotonic=iter([0, 10]).__next__))
    watch = stopwatch.Stopwatch()
    watch.look(on_a_core)
    assert watch.seconds == counted


def test_force_replaces_the_marks_and_old_pages_but_no_other_file(tmp_path):
    write_files(tmp_path, {"Ala.ipynb": b"", "marks-feedback/notes.txt": b"mine"})
    assert run_marking(".", "--force", cwd=tmp_path).returncode == 0
    (tmp_path / "Ala.ipynb").rename(tmp_path / "Ola.ipynb")
    assert run_marking(".", "--force", cwd=tmp_path).returncode == 0
    assert [row["pupil"] for row in read_table(tmp_path / "marks.xlsx")] == ["Ola"]
    assert sorted(os.listdir(tmp_path / "marks-feedback")) == ["Ola.html", "notes.txt"]


@pytest.mark.parametrize("name", ["=SUM(A1)", "+1+1", "-2+3", "@SUM(A1)", "a;=1+1", "#N/A"])
def test_a_formula_stays_text(tmp_path, name):
    table = [["pupil", "solved"], [name, 3]]
    write_files(
        tmp_path, {f"marks{suffix}": tables.table_file(table, suffix) for suffix in (".csv", ".xlsx")}
    )
    pupil, solved = load_workbook(tmp_path / "marks.xlsx").active[2]
    assert (pupil.value, pupil.data_type, solved.value) == (name, "s", 3)
    [row] = read_table(tmp_path / "marks.csv")
    assert row["pupil"].replace("'", "") == name
    assert not any(part.startswith(tuple("=+-@")) for part in row["pupil"].split(";"))
