"""What a game is taken from: the cells of a notebook, or a .py file."""

import importlib.util
import json
import re
from collections.abc import Iterable
from pathlib import Path
from typing import Any, NamedTuple

from gamekit.language import translate
from gamekit.refusal import Refusal
from gamekit.web.program import Choice

LARGEST_SOURCE_MB = 50
LONGEST_TITLE = 120


class Source(NamedTuple):
    """`file` says where the game's files are, and which saves are its own. It need not exist."""

    file: Path
    title: str
    cells: list[str]
    choice: Choice = Choice()


def read_source(file: Path) -> Source:
    """A .py file or a notebook. Its first heading is the title, and a cell tagged `game` has the game."""
    try:
        with file.open("rb") as opened:
            content = opened.read(LARGEST_SOURCE_MB * 1_000_000 + 1)
    except OSError as error:
        raise Refusal(translate("Cannot read {file}: {reason}", file=file, reason=error.strerror)) from None
    if len(content) > LARGEST_SOURCE_MB * 1_000_000:
        raise Refusal(translate("{file} is larger than {n} MB.", file=file, n=LARGEST_SOURCE_MB))
    if file.suffix.lower() == ".py":
        try:
            return Source(file, file.stem, [importlib.util.decode_source(content)])
        except (SyntaxError, ValueError, LookupError) as error:
            sentence = translate("{file} cannot be read as Python: {reason}", file=file, reason=error)
            raise Refusal(sentence) from None
    try:
        cells = _cells_in(content.decode("utf-8-sig"))
        code = [cell for cell in cells if cell["cell_type"] == "code"]
        tags = [cell.get("metadata", {}).get("tags", ()) for cell in code]
        tagged = [number for number, each in enumerate(tags) if "game" in each]
        prose = ("".join(cell["source"]) for cell in cells if cell["cell_type"] == "markdown")
        title = _heading(prose) or file.stem
        sources = ["".join(cell["source"]) for cell in code]
    except Exception:  # JSON of any other shape fails wherever it is first leant on.
        raise Refusal(translate("{file} cannot be read as a notebook.", file=file)) from None
    return Source(file, title, sources, Choice(cell=next(iter(tagged), None)))


def _cells_in(text: str) -> list[Any]:
    notebook = json.loads(text)
    if notebook["nbformat"] != 4:
        # Only here, since a kernel in the browser has no nbformat.
        import nbformat

        notebook = nbformat.convert(nbformat.reader.reads(text), 4)
    return list(notebook["cells"])


def _heading(prose: Iterable[str]) -> str:
    found = (re.search(r"^# +(\S.*)", text, re.MULTILINE) for text in prose)
    return next((each[1].strip()[:LONGEST_TITLE] for each in found if each), "")
