"""Lessons that pupils copied from a release keep running on today's package.

Each zip is `git archive --format=zip RELEASE notebooks puzzles ':!notebooks/art/preview-*'`. Never edit one.
"""

import re
import zipfile
from pathlib import Path

import nbformat
import pytest
from nbclient import NotebookClient

from tests.harness.cells import RANDOM_PLAY
from tests.harness.server import private_environment

LESSONS = ["01_falling_ball", "02_astronauts_vs_aliens", "03_word_search", "05_your_own_game"]


@pytest.fixture(scope="module")
def notebooks(tmp_path_factory):
    folder = tmp_path_factory.mktemp("released")
    with zipfile.ZipFile(Path(__file__).with_name("0.1.0.zip")) as release:
        release.extractall(folder)
    return folder / "notebooks"


def shown_by_run_all(file):
    """In a real kernel, where every game also plays itself at random. An error in a cell raises."""
    notebook = nbformat.read(file, 4)
    environment = private_environment(file.parent / "home") | RANDOM_PLAY
    NotebookClient(notebook, timeout=180).execute(cwd=file.parent, env=environment)
    return [output.get("data", {}) for cell in notebook.cells for output in cell.get("outputs", [])]


def solved(outputs):
    text = "\n".join(each.get("text/plain", "") for each in outputs)
    return [int(number) for number in re.findall(r"Challenge (\d) solved", text)]


@pytest.mark.parametrize("lesson", LESSONS)
def test_the_worked_answers_run_their_lesson_and_solve_its_seven_challenges(notebooks, lesson):
    assert solved(shown_by_run_all(notebooks / f"solutions/{lesson}.ipynb")) == [1, 2, 3, 4, 5, 6, 7]


@pytest.mark.slow
@pytest.mark.parametrize("name", ["00_start_here", "04_make_a_puzzle", *LESSONS])
def test_a_notebook_shows_its_game_or_form_and_solves_nothing_by_itself(notebooks, name):
    outputs = shown_by_run_all(notebooks / f"{name}.ipynb")
    assert any("application/vnd.jupyter.widget-view+json" in each for each in outputs)
    assert solved(outputs) == []
