"""`gamekit copy`, and the choice of a folder."""

import errno
import os

import pytest

from gamekit.classroom import lessons
from gamekit.cli import main
from tests.harness.cells import ROOT

BALL = "notebooks/01_falling_ball.ipynb"


def files_in(folder):
    return {
        file.relative_to(folder).as_posix(): file.read_bytes() for file in folder.rglob("*") if file.is_file()
    }


@pytest.fixture
def folder(tmp_path):
    return tmp_path / "Szkoła nr 5" / "klasa [7ż]"


def test_a_copy_has_the_lessons_with_everything_that_they_open(folder, capsys):
    assert main(["copy", str(folder)]) == 0
    copied = files_in(folder)
    assert {lessons.START_PAGE, BALL, "notebooks/art/alien.svg", "puzzles/sample.json"} <= copied.keys()
    assert "notebooks/solutions/01_falling_ball.ipynb" in copied
    assert any(name.startswith("notebooks/challenges/") for name in copied)
    assert all(content == (ROOT / name).read_bytes() for name, content in copied.items())
    assert capsys.readouterr().out == f"The lessons are in {folder}\n"


def test_a_second_copy_keeps_every_file_and_brings_back_what_is_missing(folder, capsys):
    main(["copy", str(folder)])
    (folder / BALL).write_text("my work")
    (folder / "puzzles/mine.json").write_text("my puzzle")
    before = files_in(folder)
    (folder / "puzzles/sample.json").unlink()
    assert main(["copy", str(folder)]) == 0
    assert files_in(folder) == before
    assert f"though the originals differ: {BALL}\n" in capsys.readouterr().out


def test_caches_and_checkpoints_stay_behind_and_read_only_originals_give_writable_copies(
    tmp_path, folder, monkeypatch
):
    originals = tmp_path / ".hidden" / "originals"
    for name in (BALL, "notebooks/.ipynb_checkpoints/a.ipynb", "notebooks/challenges/__pycache__/a.pyc"):
        (originals / name).parent.mkdir(parents=True, exist_ok=True)
        (originals / name).write_text("{}")
        (originals / name).chmod(0o444)
    monkeypatch.setattr(lessons, "ORIGINALS", originals)
    main(["copy", str(folder)])
    assert list(files_in(folder)) == [BALL]
    assert (folder / BALL).stat().st_mode & 0o200


@pytest.mark.parametrize("lesson", ["1", "01", "ball", "Falling Ball", "01_falling_ball.ipynb", BALL])
def test_a_fresh_lesson_goes_beside_the_edited_one(folder, lesson, capsys):
    main(["copy", str(folder)])
    (folder / BALL).write_text("my work")
    assert main(["copy", str(folder), "--fresh", lesson]) == 0
    fresh = folder / "notebooks/01_falling_ball_fresh.ipynb"
    assert fresh.read_bytes() == (ROOT / BALL).read_bytes()
    assert (folder / BALL).read_text() == "my work"
    assert str(fresh) in capsys.readouterr().out


def test_fresh_copies_never_replace_each_other(folder):
    for work in ("first", "second", "third"):
        lessons.copy_fresh(folder, "1").write_text(work)
    found = {file.name: file.read_text() for file in folder.glob("notebooks/01*")}
    assert found == {
        "01_falling_ball.ipynb": "first",
        "01_falling_ball_fresh.ipynb": "second",
        "01_falling_ball_fresh_2.ipynb": "third",
    }


@pytest.mark.parametrize("lesson", ["99", "chess", "a", ""])
def test_an_unknown_or_ambiguous_lesson_is_refused_with_the_choices(folder, lesson, capsys):
    assert main(["copy", str(folder), "--fresh", lesson]) == 1
    assert "01_falling_ball, 02_astronauts_vs_aliens" in capsys.readouterr().err
    assert not folder.exists()


@pytest.mark.parametrize("blocker", ["mine", "mine/notebooks"])
def test_a_file_where_a_folder_should_be_is_named_and_kept(tmp_path, blocker, capsys):
    (tmp_path / blocker).parent.mkdir(exist_ok=True)
    (tmp_path / blocker).write_text("my work")
    assert main(["copy", str(tmp_path / "mine")]) == 1
    assert f"{tmp_path / blocker} is not a folder" in capsys.readouterr().err
    assert (tmp_path / blocker).read_text() == "my work"


def test_a_full_disk_is_named_and_leaves_no_half_of_a_file(folder, monkeypatch, capsys):
    def full(_descriptor):
        raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

    monkeypatch.setattr(os, "fsync", full)
    assert main(["copy", str(folder)]) == 1
    assert os.strerror(errno.ENOSPC) in capsys.readouterr().err
    assert files_in(folder) == {}


def test_a_lesson_that_was_left_empty_is_mended(folder):
    main(["copy", str(folder)])
    (folder / BALL).write_bytes(b"")
    assert lessons.copy_missing(folder).new == [BALL]
    assert (folder / BALL).read_bytes() == (ROOT / BALL).read_bytes()


def test_a_copy_is_not_made_among_the_originals(tmp_path, monkeypatch, capsys):
    lessons.copy_missing(tmp_path)
    monkeypatch.setattr(lessons, "ORIGINALS", tmp_path)
    assert main(["copy", str(tmp_path / "notebooks/mine")]) == 1
    assert "among the original lessons" in capsys.readouterr().err
    assert not (tmp_path / "notebooks/mine").exists()


def test_the_usual_folder_is_a_new_one_unless_the_user_is_in_a_copy(folder, monkeypatch):
    folder.mkdir(parents=True)
    monkeypatch.chdir(folder)
    assert lessons.usual_folder() == folder / "gamekit-lessons"
    lessons.copy_missing(folder)
    for inside in (folder, folder / "notebooks/art"):
        monkeypatch.chdir(inside)
        assert lessons.usual_folder() == folder


@pytest.mark.parametrize("inside", [ROOT, ROOT / "notebooks"])
def test_in_a_checkout_the_usual_folder_is_one_that_git_ignores(inside, monkeypatch):
    monkeypatch.chdir(inside)
    assert lessons.usual_folder() == ROOT / "gamekit-lessons"
    assert "/gamekit-lessons/" in (ROOT / ".gitignore").read_text().split()
