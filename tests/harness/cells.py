"""Runs a notebook's own cells in this process, so that tests play the very code that pupils read."""

import functools
import sys
from pathlib import Path

from gamekit.notebook import running
from gamekit.notebook.reading import read_notebook

ROOT = Path(__file__).parents[2]
NOTEBOOKS = ROOT / "notebooks"
# For the path of every Python that a test starts: what makes it start sooner.
STARTUP = Path(__file__).with_name("startup")
# For the environment of a kernel.
RANDOM_PLAY = {"PYTHONSTARTUP": str(Path(__file__).with_name("random_play.py"))}
# Lessons import their checks from there, also in a benchmark, which pytest does not start.
sys.path.append(str(NOTEBOOKS))


@functools.cache
def code_cells(name):
    return read_notebook(NOTEBOOKS / name).code_cells


class Cells(dict):
    """A notebook's names. Functions read settings from here, so setting one is like re-running its cell."""

    def __init__(self, *sources):
        super().__init__(__name__="__main__")
        for source in sources:
            self.run(source)

    def __getattr__(self, name):
        try:
            return self[name]
        except KeyError:
            raise AttributeError(name) from None

    def run(self, source, cell=None):
        """Give the same `cell` again to edit that cell."""
        running.run_cell(source, self, cell)


def load_game(name, **settings):
    """Run a notebook down to the cell that makes `game`. `settings` replace its constants on the way.

    Images are found from the working folder: use the `in_notebooks` fixture, or `working_in`.
    """
    cells = Cells()
    for cell in code_cells(name):
        cells.run(cell.source)
        cells.update({key: value for key, value in settings.items() if key in cells})
        if "game" in cells:
            break
    assert settings.keys() <= cells.keys(), f"{name} has no setting {settings.keys() - cells.keys()}"
    return cells
