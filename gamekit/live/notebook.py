"""Reads a saved notebook's cells, and runs them with no kernel."""

import linecache
from pathlib import Path
from typing import TYPE_CHECKING

from gamekit.language import translate
from gamekit.live.cells import Names, as_cell
from gamekit.refusal import Refusal

if TYPE_CHECKING:
    from nbformat import NotebookNode


def code_cells(file: Path) -> list["NotebookNode"]:
    # It is slow to import, and running cells does not need it.
    import nbformat

    try:
        return [cell for cell in nbformat.read(file, 4).cells if cell.cell_type == "code"]
    except FileNotFoundError:
        raise Refusal(translate("{file} is missing. `gamekit copy FOLDER` makes it.", file=file)) from None
    except (OSError, ValueError, AttributeError, nbformat.ValidationError):
        raise Refusal(translate("{file} cannot be read as a notebook.", file=file)) from None


def game_cells(file: Path) -> list["NotebookNode"]:
    """The code cells tagged `rules`, down to the first that is tagged `game`, and that one."""
    chosen: list[NotebookNode] = []
    for cell in code_cells(file):
        tags = cell.metadata.get("tags", ())
        if "game" in tags:
            return [*chosen, cell]
        if "rules" in tags:
            chosen.append(cell)
    raise Refusal(translate("{file} has no cell with the tag “game”.", file=file))


def run_cell(source: str, names: Names, identity: object = None) -> None:
    """With the `identity` of a cell that has run before, this is that cell, edited and run again."""
    with as_cell(names, source if identity is None else identity, source):
        exec(compile(source, file_of_cell(source), "exec"), names)


def file_of_cell(source: str) -> str:
    """The name to compile it under."""
    filename = f"<cell {hash(source)}>"
    # An error beside the game quotes its line from this cache.
    linecache.cache[filename] = len(source), None, source.splitlines(keepends=True), filename
    return filename
