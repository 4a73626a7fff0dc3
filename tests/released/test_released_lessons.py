"""Lessons that pupils copied from a release keep running on today's package."""

import re
import sys

import nbformat
import pytest
from nbclient import NotebookClient

from gamekit.classroom.lessons import copy_missing
from gamekit.classroom.syllabus import importing_from
from gamekit.host import hosted
from gamekit.notebook.reading import read_notebook
from tests.harness.cells import RANDOM_PLAY, ROOT, Cells
from tests.harness.releases import released_file, unpack_release
from tests.harness.server import private_environment

LESSONS = ["01_falling_ball", "02_astronauts_vs_aliens", "03_word_search", "05_your_own_game"]


@pytest.fixture(scope="module")
def notebooks(tmp_path_factory):
    return {
        "0.1.0": unpack_release("0.1.0", tmp_path_factory.mktemp("released")) / "notebooks",
        "0.2.0": unpack_release("0.2.0", tmp_path_factory.mktemp("released")) / "lessons/notebooks",
    }


def run_all(*files):
    """With no kernel, so without the slow tools and the cells that need one. An error in a cell raises."""
    sources = (cell.source for file in files for cell in read_notebook(file).code_cells)
    with hosted(run_tool=lambda tool: None):
        return Cells(*(source for source in sources if not re.search(r"\bawait |^%|ipycanvas", source)))


def solved(names):
    challenges = (names.get("challenge") or names.check).__self__
    return [number for number in challenges if challenges.check(number, names.game).passed]


@pytest.mark.parametrize("lesson", LESSONS)
def test_the_first_editions_answers_solve_its_seven_challenges(notebooks, lesson):
    with importing_from(folder := notebooks["0.1.0"]):
        names, passed = run_all(folder / f"{lesson}.ipynb"), []
        assert solved(names) == []
        for cell in read_notebook(folder / f"solutions/{lesson}.ipynb").code_cells[1:]:
            names.run(cell.source)
            numbers = [int(tag[-1]) for tag in cell.tags if tag.startswith("answer-")]
            passed += [number for number in numbers if names.check(number, names.game).passed]
    assert passed == [1, 2, 3, 4, 5, 6, 7]


@pytest.mark.parametrize("lesson", LESSONS)
def test_the_second_editions_answers_solve_all_its_challenges(notebooks, lesson):
    with importing_from(folder := notebooks["0.2.0"]):
        assert solved(run_all(folder / f"pl/{lesson}.ipynb")) == []
    with importing_from(folder):
        names = run_all(folder / f"solutions/{lesson}.ipynb")
        assert solved(names) == [*range(1, 10 if "word" in lesson else 9)]


def test_the_second_editions_starters_play(notebooks):
    with importing_from(folder := notebooks["0.2.0"]):
        files = sorted(folder.glob("starters/*.ipynb"))
        for file in files:
            play = run_all(file).game.headless()
            play.wait(1)
            assert play.shapes, file
    assert len(files) == 12


@pytest.mark.parametrize("lesson", LESSONS)
def test_a_lone_first_edition_notebook_plays_with_its_edits_after_the_manuals_step(tmp_path, lesson):
    step = re.search(r"```python\n(check = .*)\n", (ROOT / "CHANGELOG.md").read_text("utf-8"))[1]
    notebook = nbformat.reads(released_file("0.1.0", f"notebooks/{lesson}.ipynb").decode(), 4)
    for cell in notebook.cells:
        cell.source = re.sub(r"(?m)^from challenges\..*", step, cell.source)
    last_answer = next(cell for cell in notebook.cells if "check(7, game)" in cell.source)
    last_answer.source += "\ndef draw(world, screen):\n    screen.text(9, 9, 'Mine')"
    (folder := tmp_path / "notebooks").mkdir()
    nbformat.write(notebook, file := folder / f"{lesson}.ipynb")
    copy_missing(tmp_path)
    with importing_from(folder):
        assert run_all(file).game.headless().texts == ["Mine"]


@pytest.mark.parametrize(
    ("version", "name", "solves"),
    [
        ("0.1.0", "solutions/01_falling_ball", [1, 2, 3, 4, 5, 6, 7]),
        pytest.param("0.1.0", "00_start_here", [], marks=pytest.mark.slow),
        pytest.param("0.1.0", "04_make_a_puzzle", [], marks=pytest.mark.slow),
        pytest.param("0.1.0", "05_your_own_game", [], marks=pytest.mark.slow),
        pytest.param("0.2.0", "00_start_here", [], marks=pytest.mark.slow),
        pytest.param("0.2.0", "01_falling_ball", [], marks=pytest.mark.slow),
        pytest.param("0.2.0", "04_make_a_puzzle", [], marks=pytest.mark.slow),
        pytest.param("0.2.0", "06_your_class", [], marks=pytest.mark.slow),
    ],
)
def test_in_a_real_kernel_a_notebook_shows_its_game_form_or_grid(notebooks, tmp_path, version, name, solves):
    """Every game also plays itself at random. Only the first edition prints its verdicts."""
    notebook = nbformat.read(file := notebooks[version] / f"{name}.ipynb", 4)
    for cell in notebook.cells:
        if cell.source.startswith("%%capture") and sys.version_info >= (3, 12):
            # Once the cell has run, IPython reads `%run 01_...` as Python, and raises a TokenError.
            cell.metadata.tags = ["raises-exception"]
    NotebookClient(notebook, timeout=180).execute(
        cwd=file.parent, env=private_environment(tmp_path) | RANDOM_PLAY
    )
    outputs = [output.get("data", {}) for cell in notebook.cells for output in cell.get("outputs", [])]
    assert any("application/vnd.jupyter.widget-view+json" in each for each in outputs)
    text = "\n".join(each.get("text/plain", "") for each in outputs)
    assert [int(number) for number in re.findall(r"Challenge (\d) solved", text)] == solves
