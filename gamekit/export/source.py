"""What a game is taken from: the cells of a notebook, or a .py file."""

import contextlib
import importlib.util
import os
import tempfile
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from gamekit.errors import UserError
from gamekit.export.hand_ins import embedded_files, needed_files
from gamekit.language import translate
from gamekit.notebook.program import Choice
from gamekit.notebook.reading import read_bytes, read_notebook
from gamekit.places import working_in

LONGEST_TITLE = 120


class Source(NamedTuple):
    """`file` says where the game's files are, and which saves are its own. It need not exist.

    `page_order` has the same cells in another order, which is preferred if it gives the same game.
    `embedded` are a hand-in's files.
    """

    file: Path
    title: str
    cells: list[str]
    choice: Choice = Choice()
    page_order: list[str] | None = None
    embedded: dict[str, bytes] | None = None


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
    try:
        embedded = embedded_files(notebook.metadata)
    except ValueError:
        raise _damaged(file) from None
    return Source(file, title, [cell.source for cell in code], Choice(cell=tagged), embedded=embedded)


@contextlib.contextmanager
def with_its_files(source: Source) -> Iterator[Source]:
    """A hand-in moves to a temporary folder, with its files. Any that it lacks may lie beside it."""
    if source.embedded is None:
        yield source
        return
    with working_in(source.file.parent):
        files = needed_files(source.cells).files | source.embedded
    with tempfile.TemporaryDirectory(prefix="gamekit-", ignore_cleanup_errors=True) as top:
        # Deep enough for the ../../../puzzles of a notebook in pl/starters/.
        (folder := Path(top, "lessons/notebooks/of/pupil")).mkdir(parents=True)
        for name, content in files.items():
            target = Path(os.path.normpath(folder / name.replace("\\", "/")))
            if not target.is_relative_to(top):
                raise _damaged(source.file)
            try:
                target.parent.mkdir(parents=True, exist_ok=True)
                target.write_bytes(content)
            except (OSError, ValueError):
                raise _damaged(source.file) from None
        yield source._replace(file=folder / source.file.name, embedded=None)


def _damaged(file: Path) -> UserError:
    return UserError(translate("The files inside {file} are damaged. Ask for it again.", file=file))
