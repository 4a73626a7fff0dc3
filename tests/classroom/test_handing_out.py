"""`--no-solutions` and `--lesson`."""

import itertools
import json
import shutil

import nbformat
import pytest

from gamekit import files
from gamekit.classroom import lessons
from gamekit.cli import main
from gamekit.lessons.games import shown_games
from gamekit.lessons.links import links_in
from gamekit.lessons.selection import SELECTION_FILE, Selection
from tests.harness.cells import NOTEBOOKS


def notebooks_in(folder):
    return {file.relative_to(folder / "notebooks").as_posix() for file in folder.rglob("*.ipynb")}


def prose_of(file):
    return "\n".join(cell.source for cell in nbformat.read(file, 4).cells if cell.cell_type == "markdown")


@pytest.mark.parametrize("language", ["en", "pl"])
@pytest.mark.parametrize(
    "choice", ["--no-solutions", "--lesson 0", "--lesson 1", "--lesson 5 --no-solutions", "--lesson 11"]
)
def test_no_link_leads_to_what_was_held_back(tmp_path, language, choice):
    assert main(["copy", str(tmp_path), "--language", language, *choice.split()]) == 0
    links = [file.parent / link for file in tmp_path.rglob("*.ipynb") for link in links_in(prose_of(file))]
    assert links
    assert [link for link in links if not link.exists()] == []


@pytest.mark.parametrize(("language", "answers"), [("en", "answers"), ("pl", "rozwiąza")])
def test_without_solutions_no_language_has_them_or_offers_them(tmp_path, language, answers):
    main(["copy", str(tmp_path), "--language", language, "--no-solutions"])
    assert not [*tmp_path.rglob("solutions"), *tmp_path.rglob("06_*")]
    assert {"01_falling_ball.ipynb", "starters/pong.ipynb"} <= notebooks_in(tmp_path)
    prose = prose_of(tmp_path / "notebooks/01_falling_ball.ipynb")
    assert f"[{answers}" not in prose
    assert "(02_astronauts_vs_aliens.ipynb)" in prose


def test_a_folder_stays_without_solutions_until_they_are_asked_for(tmp_path, capsys):
    main(["copy", str(tmp_path), "--no-solutions"])
    main(["copy", str(tmp_path)])
    main(["copy", str(tmp_path), "--fresh", "1"])
    assert not list(tmp_path.rglob("solutions"))
    assert "solutions/" not in prose_of(tmp_path / "notebooks/01_falling_ball_fresh.ipynb")
    assert "differ" not in capsys.readouterr().out
    main(["copy", str(tmp_path), "--solutions"])
    assert "solutions/01_falling_ball.ipynb" in notebooks_in(tmp_path)


def test_answers_that_are_there_are_named_and_not_deleted(tmp_path, capsys):
    main(["copy", str(tmp_path)])
    main(["copy", str(tmp_path), "--no-solutions"])
    told = capsys.readouterr().out
    assert str(tmp_path / "notebooks/pl/solutions") in told
    assert "differ" not in told
    assert "solutions/01_falling_ball.ipynb" in notebooks_in(tmp_path)


def test_lessons_are_handed_out_week_by_week(tmp_path, monkeypatch):
    main(["copy", str(tmp_path), "--lesson", "1", "--no-solutions"])
    assert notebooks_in(tmp_path) == {"01_falling_ball.ipynb", "pl/01_falling_ball.ipynb"}
    assert (tmp_path / "notebooks/challenges/v3/falling_ball.py").exists()
    main(["copy", str(tmp_path), "--lesson", "astronauts"])
    main(["copy", str(tmp_path)])
    assert {name.split("/")[-1][:2] for name in notebooks_in(tmp_path)} == {"01", "02"}
    assert lessons.start_page(tmp_path) == "notebooks/02_astronauts_vs_aliens.ipynb"
    monkeypatch.chdir(tmp_path / "notebooks")
    assert lessons.usual_folder() == tmp_path
    main(["copy", str(tmp_path), "--lesson", "all"])
    assert lessons.start_page(tmp_path) == lessons.START_PAGE
    assert "starters/pong.ipynb" in notebooks_in(tmp_path)
    assert not list(tmp_path.rglob("solutions"))


def test_the_last_lesson_brings_the_starters_that_it_offers(tmp_path):
    main(["copy", str(tmp_path), "--lesson", "5"])
    assert {"starters/my_game.ipynb", "solutions/05_your_own_game.ipynb"} <= notebooks_in(tmp_path)


def test_an_unknown_lesson_is_refused_before_anything_is_copied(tmp_path, capsys):
    assert main(["copy", str(tmp_path), "--lesson", "1", "--lesson", "99"]) == 1
    assert "“99”" in capsys.readouterr().err
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize(
    "content",
    [
        *("", "[]", "[" * 100_000, json.dumps({"version": 2})),
        '{"version": 1, "solutions": false, "lessons": [1e999]}',
        '{"version": 1, "solutions": false, "lessons": "12"}',
        '{"version": 1, "solutions": "false", "lessons": []}',
    ],
    ids=lambda content: content[-20:],
)
def test_a_damaged_choice_is_named_and_gives_no_answers_away(tmp_path, content, capsys):
    main(["copy", str(tmp_path), "--no-solutions"])
    (tmp_path / SELECTION_FILE).write_text(content)
    assert main(["copy", str(tmp_path)]) == 1
    assert SELECTION_FILE in capsys.readouterr().err
    assert not list(tmp_path.rglob("solutions"))


def interrupted(monkeypatch, writes, *words):
    count, create = itertools.count(), files.create

    def create_or_stop(file, content):
        if file.suffix == ".ipynb" and next(count) == writes:
            raise KeyboardInterrupt
        return create(file, content)

    with monkeypatch.context() as patch:
        patch.setattr(files, "create", create_or_stop)
        assert main(["copy", *map(str, words)]) == 130


@pytest.mark.parametrize("writes", [0, 1])
def test_a_hand_out_that_is_interrupted_goes_on_as_it_began(tmp_path, monkeypatch, writes):
    interrupted(monkeypatch, writes, tmp_path, "--no-solutions", "--lesson", "1")
    main(["copy", str(tmp_path)])
    assert notebooks_in(tmp_path) == {"01_falling_ball.ipynb", "pl/01_falling_ball.ipynb"}


@pytest.mark.parametrize("writes", [1, 9, 12])
def test_a_whole_copy_that_is_interrupted_still_becomes_whole(tmp_path, monkeypatch, writes):
    interrupted(monkeypatch, writes, tmp_path)
    main(["copy", str(tmp_path)])
    assert notebooks_in(tmp_path) == {
        file.relative_to(NOTEBOOKS).as_posix() for file in NOTEBOOKS.rglob("[!.]*.ipynb")
    }


@pytest.mark.parametrize("choice", ["--no-solutions", "--no-solutions --lesson 1", "--lesson 0 --lesson 2"])
def test_a_lost_record_gives_nothing_away(tmp_path, choice):
    main(["copy", str(tmp_path), *choice.split()])
    before = notebooks_in(tmp_path)
    (tmp_path / SELECTION_FILE).unlink()
    assert main(["copy", str(tmp_path)]) == 0
    assert notebooks_in(tmp_path) == before


def test_answers_that_were_deleted_come_back_only_when_asked_for(tmp_path):
    main(["copy", str(tmp_path), "--lesson", "1"])
    for answers in list(tmp_path.rglob("solutions")):
        shutil.rmtree(answers)
    main(["copy", str(tmp_path), "--lesson", "2"])
    assert not list(tmp_path.rglob("solutions"))
    main(["copy", str(tmp_path), "--solutions"])
    assert "solutions/02_astronauts_vs_aliens.ipynb" in notebooks_in(tmp_path)


def test_one_more_lesson_does_not_narrow_a_whole_course(tmp_path):
    main(["copy", str(tmp_path), "--no-solutions"])
    main(["copy", str(tmp_path), "--lesson", "2"])
    assert len(shown_games(tmp_path / "notebooks")) == 3
    assert lessons.start_page(tmp_path) == lessons.START_PAGE
    main(["copy", str(tmp_path), "--lesson", "6"])
    assert "06_your_class.ipynb" in notebooks_in(tmp_path)
    assert {7, 10} <= lessons.given_to(tmp_path).lessons
    assert len(shown_games(tmp_path / "notebooks")) == 3


@pytest.mark.parametrize("language", ["en", "pl"])
def test_a_lesson_that_was_only_run_is_never_said_to_differ(tmp_path, language):
    main(["copy", str(tmp_path), "--language", language, "--lesson", "1", "--no-solutions"])
    notebook = nbformat.read(file := tmp_path / "notebooks/01_falling_ball.ipynb", 4)
    next(cell for cell in notebook.cells if cell.cell_type == "code").execution_count = 1
    nbformat.write(notebook, file)
    for selection in (Selection(False, frozenset({1, 2})), Selection(False), Selection()):
        assert lessons.copy_missing(tmp_path, selection).changed == []


def test_play_shows_the_games_that_a_folder_has_had(tmp_path, capsys):
    main(["copy", str(tmp_path), "--lesson", "5"])
    assert main(["play", str(tmp_path)]) != 0
    assert "none of the three games" in capsys.readouterr().err
    main(["copy", str(tmp_path), "--lesson", "2"])
    assert [game.title for game in shown_games(tmp_path / "notebooks")] == ["Astronauts vs aliens"]
