"""Whatever release 0.2.0 stored opens whole. README.md says how each sample was made."""

import json

import pytest

from gamekit.classroom import lessons
from gamekit.classroom.progress import PupilsFolder
from gamekit.cli import main
from gamekit.export import link
from gamekit.export.game_archive import digest
from gamekit.export.link import shipped_files
from gamekit.host import hosted
from gamekit.lessons.selection import Selection
from gamekit.live.saves import NotebookFolder
from gamekit.notebook.reading import read_notebook
from gamekit.site.placing import place
from gamekit.wordsearch import load
from tests.classroom.test_copy import files_in
from tests.harness.cells import Cells
from tests.harness.classes import read_table, run_marking, solved_in
from tests.harness.game_links import content_of
from tests.harness.releases import unpack_release


@pytest.fixture
def stored(tmp_path, monkeypatch):
    monkeypatch.chdir(unpack_release("0.2.0", tmp_path) / "lessons/notebooks")
    return tmp_path


def test_a_lesson_folder_keeps_every_file_and_its_progress(stored, monkeypatch):
    monkeypatch.setenv("GAMEKIT_LANGUAGE", "en")
    before = files_in(stored / "lessons")
    assert main(["copy", str(stored / "lessons")]) == 0
    assert before.items() <= files_in(stored / "lessons").items()
    assert lessons.given_to(stored / "lessons") == Selection()
    entries = PupilsFolder(stored / "lessons").read(now=2e9).entries
    assert {key: (each.solved, each.tries) for key, each in entries.items() if each.is_begun} == {
        ("challenges.v2.falling_ball", 1): (True, 1)
    }


def test_a_hand_out_still_holds_back_the_rest(stored):
    assert lessons.given_to(stored / "handout") == Selection(False, frozenset({1}))
    assert [name for name in lessons.copy_missing(stored / "handout").new if name.endswith(".ipynb")] == []


def test_a_puzzle_has_its_words_and_clues(stored):
    puzzle = load(stored / "puzzle.json")
    assert puzzle.title == "Zwierzęta"
    clues = {word.text: word.clue for word in puzzle.words}
    assert clues == {"ŻÓŁW": "ma skorupę", "KOT": "mruczy", "PIES": "szczeka"}


def test_a_game_finds_its_saves(stored):
    file = stored / "lessons/notebooks/clicks.ipynb"
    with hosted(store=NotebookFolder(file)):
        game = Cells(*(cell.source for cell in read_notebook(file).code_cells)).game
        assert game.world.best == 3


def test_a_hand_in_gets_its_marks(stored):
    assert run_marking("hand-ins", "-o", "marks.csv", cwd=stored).returncode == 0
    [row] = read_table(stored / "marks.csv")
    assert (row["pupil"], row["problem"], solved_in(row)) == ("Żaneta Nowak", "", {1})


def test_a_links_game_plays_and_todays_site_has_the_picture_that_it_leaves_out(stored):
    # The page that reads links is tested with today's. A new version needs a test of this one in a browser.
    assert link.VERSION == 1
    line, _, carried = content_of((stored / "link.txt").read_text().strip()).partition(b"\n")
    game = json.loads(line)
    assert dict(game["files"]) == {
        "art/mój.svg": len(carried),
        "art/star.svg": digest(shipped_files()["art/star.svg"]),
    }
    play = Cells(*game["cells"]).game.headless()
    play.click(300, 300)
    assert play.texts == ["best 1"]


def test_a_site_is_built_over_by_its_manifest(stored):
    (stored / "site/CNAME").write_text("school.example")
    place({"index.html": b"new"}, stored / "site")
    kept = {name: content for name, content in files_in(stored / "site").items() if name[0] != "."}
    assert kept == {"index.html": b"new", "CNAME": b"school.example"}
