"""What a game is taken from: the cells of a notebook, or a .py file."""

import importlib.util
from pathlib import Path
from typing import NamedTuple

from gamekit.errors import UserError
from gamekit.language import translate
from gamekit.notebook.program import Choice
from gamekit.notebook.reading import read_bytes, read_notebook

LONGEST_TITLE = 120


class Source(NamedTuple):
    """`file` says where the game's files are, and which saves are its own. It need not exist."""

    file: Path
    title: str
    cells: list[str]
    choice: Choice = Choice()


def read_source(file: Path) -> Source:
    """A .py file or a notebook. Its first heading is the title, and a cell tagged `game` has the game."""
    if file.suffix.lower() == ".py":
        try:
            return Source(file, file.stem, [importlib.util.decode_source(read_bytes(file))])
        except (SyntaxError, ValueError, LookupError) as error:
            sentence = translate("{file} cannot be read as Python: {reason}", file=file, reason=error)
            raise UserError(sentence) from None
    notebook = read_notebook(file)
    code = notebook.code_cells
    tagged = next((number for number, cell in enumerate(code) if "game" in cell.tags), None)
    title = notebook.title[:LONGEST_TITLE] or file.stem
    return Source(file, title, [cell.source for cell in code], Choice(cell=tagged))
