"""A folder keeps its edition and its language, and every edit, whatever it is opened with."""

import os
import shlex
import shutil

import nbformat
import pytest

from gamekit import set_language
from gamekit.classroom import lab, lessons
from gamekit.cli import main
from gamekit.export.source import read_source
from gamekit.lessons import editions
from gamekit.lessons.games import shown_games
from gamekit.maker.lesson import LESSON, game_for
from gamekit.wordsearch import load
from tests.classroom.test_copy import BALL, files_in
from tests.harness.cells import ROOT, Cells
from tests.harness.exports import pack_here
from tests.harness.releases import unpack_release

ANSWERS = "notebooks/solutions/01_falling_ball.ipynb"


def edit(file, old, new):
    text = file.read_text("utf-8")
    assert old in text
    file.write_text(text.replace(old, new), "utf-8")


@pytest.fixture
def old(tmp_path):
    folder = unpack_release("0.1.0", tmp_path / "klasa 7ż")
    for picture in ROOT.glob("notebooks/art/preview-*"):
        shutil.copy(picture, folder / "notebooks/art")
    edit(folder / BALL, "START GAME", "OFF WE GO")
    return folder


@pytest.fixture
def opened(monkeypatch):
    """Runs `gamekit lab` afresh, and gives its first page and its language."""

    def run(*words):
        pages = []
        monkeypatch.setattr(lab, "open_lab", lambda folder, *_: pages.append(lessons.start_page(folder)))
        assert main(["lab", *map(str, words)]) == 0
        return pages[0], os.environ.pop("GAMEKIT_LANGUAGE")

    return run


@pytest.mark.parametrize("language", ["en", "pl"])
def test_an_old_folder_is_left_as_it_is_and_told_how_to_get_the_new_lessons(old, opened, language, capsys):
    before = files_in(old)
    assert opened(old, "--language", language) == (lessons.START_PAGE, language)
    assert files_in(old) == before
    *_, command = capsys.readouterr().out.splitlines()
    assert main(shlex.split(command)[1:]) == 0
    assert before.items() < files_in(old).items()
    assert lessons.held_in(old / "new-lessons") == (editions.LATEST, language)
    assert opened(old) == (f"new-lessons/{lessons.START_PAGE}", language)


def test_an_old_folder_gets_no_file_of_another_edition(old, capsys):
    (old / ANSWERS).unlink()
    before = files_in(old)
    assert main(["copy", str(old), "--solutions"]) == 0
    assert main(["copy", str(old), "--fresh", "1"]) == 1
    assert str(old / "new-lessons") in capsys.readouterr().err
    assert files_in(old) == before


def test_a_new_folder_has_the_checks_of_one_edition(tmp_path):
    lessons.copy_missing(tmp_path)
    assert {file.name for file in tmp_path.glob("notebooks/challenges/*")} == {"template.py", "v2", "v3"}


def test_a_new_notebook_among_old_ones_gets_what_it_needs(old):
    shutil.copy(ROOT / lessons.START_PAGE, old / lessons.START_PAGE)
    before = files_in(old)
    lessons.copy_missing(old)
    assert before.items() < files_in(old).items()
    assert (old / "notebooks/challenges/v2/__init__.py").is_file()


def test_the_menu_and_the_form_play_an_old_folders_own_lessons(old, monkeypatch):
    monkeypatch.chdir(old / "notebooks")
    set_language("pl")
    ball = shown_games(old / "notebooks")[0].notebook
    cells = pack_here(read_source(old / "notebooks" / ball), moves=1).cells
    assert "OFF WE GO" in "".join(cells)
    assert Cells(*cells).game.headless().texts
    lesson = nbformat.read(old / "notebooks" / LESSON, 4)
    mine = nbformat.v4.new_code_cell('def draw(world, screen):\n    screen.text(9, 9, "Mine")')
    mine.metadata.tags = ["rules"]
    at = next(n for n, cell in enumerate(lesson.cells) if "game" in cell.metadata.get("tags", ()))
    lesson.cells.insert(at, mine)
    nbformat.write(lesson, old / "notebooks" / LESSON)
    game = game_for(load(old / "puzzles/sample.json"), old / "notebooks" / LESSON)
    assert game.headless().texts == ["Mine"]


@pytest.mark.parametrize(("own", "other"), [("en", "pl"), ("pl", "en")])
def test_a_folder_opens_in_its_own_language_or_on_the_other_ones_page(tmp_path, opened, own, other):
    assert opened(tmp_path, "--language", own) == (lessons.START_PAGE, own)
    before = files_in(tmp_path)
    assert opened(tmp_path) == (lessons.START_PAGE, own)
    shutil.rmtree(tmp_path / "notebooks" / other)
    (tmp_path / lessons.START_PAGE).unlink()
    assert opened(tmp_path, "--language", other) == (f"notebooks/{other}/00_start_here.ipynb", other)
    assert files_in(tmp_path) == before
