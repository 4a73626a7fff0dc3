"""Any one game for `gamekit play`: the same code that an export takes, but run by a kernel."""

import re
import sys
from pathlib import Path

import nbformat

from gamekit.export.modules import starred_names
from gamekit.export.running import run_program
from gamekit.export.source import read_source
from gamekit.game import Game
from gamekit.notebook.program import Program, pick_program

# The kit notes the working folder as it is imported.
CELL = """import os
os.chdir({folder!r})
from gamekit.classroom.own_game import game_in
game_in({name!r})"""


def language_of(file: Path) -> str | None:
    """The one that it sets. A file with no game is refused."""
    found = re.search(r"""set_language\(["']([\w-]+)""", "\n".join(_program_in(file).cells))
    return found[1] if found else None


def stand_in_for(file: Path) -> nbformat.NotebookNode:
    """A notebook that shows the game. It reads the file afresh for every player."""
    cell = nbformat.v4.new_code_cell(CELL.format(folder=str(file.parent), name=file.name))
    kernel = {"name": "python3", "display_name": "Python 3", "language": "python"}
    metadata = {"kernelspec": kernel, "title": read_source(file).title}
    notebook: nbformat.NotebookNode = nbformat.v4.new_notebook(cells=[cell], metadata=metadata)
    return notebook


def game_in(name: str) -> Game:
    """For that notebook's cell."""
    file = Path(name).absolute()
    sys.path.insert(0, str(file.parent))
    program = _program_in(file)
    return run_program(program.cells, program.name)


def _program_in(file: Path) -> Program:
    source = read_source(file)
    return pick_program(source.cells, source.choice, starred_names)
