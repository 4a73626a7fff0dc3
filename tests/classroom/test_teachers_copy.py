"""`gamekit copy --from`."""

import json
import shutil

import pytest

from gamekit.classroom import handout, lessons, solved
from gamekit.cli import main
from gamekit.lessons.links import links_in
from gamekit.teaching.record import RECORD
from tests.classroom.test_copy import BALL, files_in
from tests.classroom.test_handing_out import notebooks_in, prose_of
from tests.classroom.test_old_folders import edit
from tests.classroom.test_syllabus import add_cell
from tests.harness.classes import code_cell, handed_in, notebook_of, write_files
from tests.harness.installs import IS_WINE
from tests.harness.releases import unpack_release

BONUS = "notebooks/challenges/bonus.py"
CARD = "from challenges.bonus import challenge as bonus\n\nbonus(1)"


@pytest.fixture
def teacher(tmp_path, monkeypatch):
    """Has added a challenge to lesson 1. To save a process, nothing counts as solved."""
    lessons.copy_missing(folder := tmp_path / "teacher")
    shutil.copy(folder / "notebooks/challenges/template.py", folder / BONUS)
    add_cell(folder / BALL, CARD)
    monkeypatch.setattr(handout, "solved_in", lambda _file: [])
    return folder


@pytest.fixture
def ala(tmp_path):
    return tmp_path / "klasa [7ż]" / "Ala Nowak"


def hand_out(teacher, *words):
    return main(["copy", *map(str, words), "--from", str(teacher)])


def test_each_folder_gets_the_teachers_work_and_nothing_private(teacher, ala, capsys):
    add_cell(teacher / BALL, "import helper\nWORDS = open('words.txt').read()")
    notebook = json.loads((teacher / BALL).read_bytes())
    notebook["cells"][-1]["outputs"] = [{"output_type": "stream", "name": "stdout", "text": "PRIVATE"}]
    notebook["cells"] += [{"cell_type": "markdown", "id": "x", "metadata": {}, "source": "![](my%20map.png)"}]
    own = dict.fromkeys(("helper.py", "words.txt", "my map.png", "art/cat.png"), b"own")
    answers = notebook_of(solved={1}, at_end=["'PRIVATE'"])
    private = {
        **dict.fromkeys([RECORD, ".gamekit-saves/a.json", "art/._cat.png"], b"PRIVATE"),
        **dict.fromkeys(["marks.csv", "marks-feedback/Olek.html", "solutions/key.txt"], b"PRIVATE"),
        **dict.fromkeys(["01_falling_ball-Copy1.ipynb", "7a/01_falling_ball.ipynb"], answers),
        "Olek - pong.ipynb": handed_in({"cells": [code_cell("'PRIVATE'", "a")], "metadata": {}}, "Olek"),
        "Untitled.ipynb": {"cells": [code_cell("'PRIVATE'", "a")]},
        "my class.ipynb": {"cells": [code_cell("class_grid('PRIVATE')", "a")]},
    }
    write_files(teacher / "notebooks", own | private | {"01_falling_ball.ipynb": notebook})
    assert hand_out(teacher, ala, ala.with_name("Olek")) == 0
    given = files_in(ala)
    assert given == files_in(ala.with_name("Olek"))
    assert {BONUS, "puzzles/sample.json", *(f"notebooks/{name}" for name in own)} <= given.keys()
    assert b"bonus(1)" in given[BALL]
    assert [name for name in given if b"PRIVATE" in given[name] or "solutions" in name or "06_" in name] == []
    links = [file.parent / link for file in ala.rglob("*.ipynb") for link in links_in(prose_of(file))]
    assert [link.name for link in links if not link.exists()] == ["my%20map.png"]
    *_, count, added, left = capsys.readouterr().out.splitlines()
    assert count == "Handed out to 2 of 2 folders."
    assert BONUS in added and "notebooks/marks.csv" in left and "notebooks/7a," in left and "06_" not in left


@pytest.mark.parametrize("options", [[], ["--solutions"]])
def test_opening_the_folder_adds_nothing_that_the_teacher_left_out(teacher, ala, options):
    (teacher / "notebooks/starters/pong.ipynb").unlink()
    hand_out(teacher, ala, *options)
    assert ("solutions/01_falling_ball.ipynb" in notebooks_in(ala)) == bool(options)
    assert not {"06_your_class.ipynb", "starters/pong.ipynb"} & notebooks_in(ala)
    copied = lessons.copy_missing(ala)
    assert (copied.new, copied.changed) == ([], [])


def test_only_what_the_pupil_has_not_changed_is_brought_up_to_date(teacher, ala, capsys):
    main(["copy", str(ala), "--no-solutions"])
    shutil.copytree(ala, olek := ala.with_name("Olek"))
    edit(olek / BALL, "RADIUS = 60", "RADIUS = 61")
    olek_s = (olek / BALL).read_bytes()
    hand_out(teacher, ala.parent / "*")
    assert b"bonus(1)" in (ala / BALL).read_bytes()
    assert capsys.readouterr().out.count(f"the pupil has changed them: {BALL}\n") == 1
    edit(ala / BALL, '"execution_count": null', '"execution_count": 1')
    edit(olek / BONUS, "Greet", "Meet")
    edit(teacher / BONUS, "Greet", "Welcome")
    add_cell(teacher / BALL, "bonus(2)")
    hand_out(teacher, ala, olek)
    assert "Welcome" in (ala / BONUS).read_text() and b"bonus(2)" in (ala / BALL).read_bytes()
    assert "Meet" in (olek / BONUS).read_text() and (olek / BALL).read_bytes() == olek_s


def test_a_teachers_own_lesson_is_handed_out_by_its_number(teacher, ala):
    shutil.copy(teacher / "notebooks/starters/pong.ipynb", own := teacher / "notebooks/20_Bounce.ipynb")
    add_cell(own, CARD)
    hand_out(teacher, ala, "--lesson", "1")
    assert notebooks_in(ala) == {"01_falling_ball.ipynb", "pl/01_falling_ball.ipynb"}
    hand_out(teacher / "notebooks", ala, "--lesson", "bounce")
    assert len(notebooks_in(ala)) == 3
    assert lessons.start_page(ala) == "notebooks/20_Bounce.ipynb"


def test_a_lesson_that_is_partly_solved_is_named_with_its_challenges(teacher, ala, monkeypatch, capsys):
    monkeypatch.setattr(handout, "solved_in", solved.solved_in)
    greets = ("def start(world):", "def start(world):\n    world.say('Hello')")
    write_files(teacher, {BALL: notebook_of(solved={1, 2}, edits=[greets], at_end=["input()", CARD])})
    hand_out(teacher, ala, "--lesson", "2")
    assert "solved" not in capsys.readouterr().out
    assert hand_out(teacher, ala, "--lesson", "1") == 0
    assert f"{BALL} is already partly solved: 1, 2, bonus 1. " in capsys.readouterr().out


def test_a_lesson_that_never_ends_is_named_too(teacher, ala, monkeypatch, capsys):
    monkeypatch.setattr(handout, "solved_in", solved.solved_in)
    monkeypatch.setattr(solved, "SECONDS", 0.1)
    add_cell(teacher / BALL, "while True: pass")
    assert hand_out(teacher, ala, "--lesson", "1") == 0
    assert f"{BALL} could not be played" in capsys.readouterr().out


def test_a_folder_that_cannot_take_it_is_named_and_left_alone(teacher, ala, tmp_path, capsys):
    main(["copy", str(polish := tmp_path / "polish"), "--language", "pl", "--lesson", "1"])
    old = unpack_release("0.1.0", tmp_path / "old")
    (file := tmp_path / "list.txt").write_text("Ala")
    before = files_in(tmp_path)
    assert hand_out(teacher, polish, old, file, teacher / "notebooks/7a", teacher, "--language", "en") == 1
    # Python compiles the teacher's checks as it runs them.
    assert {name: file for name, file in files_in(tmp_path).items() if "__pycache__" not in name} == before
    causes = ["another language", "version 0.1", "not a folder", "among the original"]
    for cause, line in zip(causes, capsys.readouterr().err.splitlines(), strict=True):
        assert cause in line
    assert hand_out(teacher, file, ala) == 1
    assert (ala / BONUS).is_file()


@pytest.mark.skipif(IS_WINE, reason="Wine 8 makes no links")
def test_nothing_is_handed_out_through_a_link(teacher, tmp_path, capsys):
    (elsewhere := tmp_path / "elsewhere").mkdir()
    (linked := tmp_path / "linked").mkdir()
    (linked / "puzzles").symlink_to(elsewhere)
    assert hand_out(teacher, linked) == 1
    assert "puzzles is a link" in capsys.readouterr().err
    assert files_in(linked) == files_in(elsewhere) == {}


@pytest.mark.parametrize(
    ("source", "options", "cause"),
    [
        ("nowhere", [], "is not a copy of the lessons"),
        ("teacher", ["--lesson", "6"], "is the teacher's"),
        ("teacher", ["--lesson", "99"], "does not name one lesson"),
        ("teacher", ["--language", "pl"], "(en)"),
        ("teacher", ["nobody*"], "There is no folder called nobody*"),
    ],
)
def test_a_wrong_command_copies_nothing(teacher, ala, source, options, cause, capsys):
    assert hand_out(teacher.with_name(source), ala, *options) == 1
    assert cause in capsys.readouterr().err
    assert not ala.exists()


def test_a_polish_copy_stays_polish(tmp_path, ala, capsys, monkeypatch):
    main(["copy", str(teacher := tmp_path / "teacher"), "--language", "pl"])
    monkeypatch.delenv("GAMEKIT_LANGUAGE")
    assert hand_out(teacher, ala) == 0
    assert capsys.readouterr().out.endswith("Rozdano do folderów: 1 z 1.\n")
    assert lessons.held_in(ala).language == "pl" and "en/01_falling_ball.ipynb" in notebooks_in(ala)
