"""Reads a saved notebook's cells, and runs them with no kernel."""

import linecache
from pathlib import Path

import nbformat
from nbformat import NotebookNode

from gamekit.language import translate
from gamekit.live.cells import Names, as_cell
from gamekit.refusal import Refusal


def code_cells(file: Path) -> list[NotebookNode]:
    try:
        return [cell for cell in nbformat.read(file, 4).cells if cell.cell_type == "code"]
    except FileNotFoundError:
        raise Refusal(translate("{file} is missing. `gamekit copy FOLDER` makes it.", file=file)) from None
    except (OSError, ValueError, AttributeError, nbformat.ValidationError):
        raise Refusal(translate("{file} cannot be read as a notebook.", file=file)) from None


def game_cells(file: Path) -> list[NotebookNode]:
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
    filename = f"<cell {hash(source)}>"
    # An error beside the game quotes its line from this cache.
    linecache.cache[filename] = len(source), None, source.splitlines(keepends=True), filename
    with as_cell(names, source if identity is None else identity, source):
        exec(compile(source, filename, "exec"), names)
