"""Reads a notebook or a hand-in, trusting nothing in it. Outputs are never looked at."""

import contextlib
import hashlib
import json
import os
import re
import unicodedata
from datetime import datetime
from pathlib import Path
from typing import NamedTuple

from gamekit.classroom.marking.finding import LARGEST_FILE_MB, Found
from gamekit.classroom.marking.problems import Unmarkable
from gamekit.export import hand_ins
from gamekit.language import ENGLISH
from gamekit.lessons.editions import FIRST, LATEST, STAMP_KEY
from gamekit.notebook import reading
from gamekit.notebook.reading import Cell

LONGEST_NAME = 80


class NotebookToMark(NamedTuple):
    """`cells` are its code. `pupil` and `name` are empty unless the Hand in button made it."""

    cells: list[Cell]
    language: str
    time: float
    pupil: str = ""
    name: str = ""
    left_out: str = ""
    text_cells: tuple[Cell, ...] = ()
    edition: int = FIRST

    @property
    def sources(self) -> list[str]:
        return [cell.source for cell in self.cells]

    @property
    def title(self) -> str:
        return reading.Notebook([*self.text_cells], {}).title

    @property
    def code(self) -> tuple[str, ...]:
        """The same for two notebooks that differ only in outputs and empty cells."""
        return tuple(filter(None, map(str.strip, self.sources)))

    @property
    def digest(self) -> str:
        """The worked answers are known by this, so that a site need not give them away."""
        return hashlib.sha256(json.dumps(self.code).encode()).hexdigest()


def notebook_in(found: Found) -> NotebookToMark | None:
    """None if it is some other file, or an empty folder."""
    if found.problem:
        raise Unmarkable(*found.problem[:2])
    return read_notebook(found.file) if found.place[-1] and may_be_a_notebook(found.file) else None


def may_be_a_notebook(file: Path) -> bool:
    """Browsers and mail add .txt or .json to its name, and a pupil may rename its ending away."""
    if ".ipynb" in file.name.lower() and file.suffix.lower() not in (".pdf", ".html"):
        return True
    with contextlib.suppress(OSError), file.open("rb") as opened:
        return bool(re.match(rb'\W*\{\s*"(cells|metadata|nbformat\w*)"', opened.read(100)))
    return False


def read_notebook(file: Path) -> NotebookToMark:
    content = _content(file)
    try:
        metadata = content.metadata
        stamp, hand_in = metadata.get(STAMP_KEY) or {}, metadata.get(hand_ins.KEY) or {}
        if stamp.get("edition", LATEST) > LATEST or hand_in.get("version", 0) > hand_ins.VERSION:
            raise Unmarkable("newer")
        chosen = reading.language_set_in(cell.source for cell in content.cells)
        time = file.stat().st_mtime
        with contextlib.suppress(ValueError, OverflowError, OSError):
            time = datetime.fromisoformat(str(hand_in.get("time")).replace("Z", "+00:00")).timestamp()
        return NotebookToMark(
            content.code_cells,
            str(chosen or stamp.get("language", ENGLISH)),
            time,
            one_line(hand_in.get("pupil") or "", LONGEST_NAME),
            one_line(hand_in.get("notebook") or "", LONGEST_NAME),
            one_line(", ".join(hand_in.get("left_out") or ()), 200),
            tuple(cell for cell in content.cells if cell.kind != "code"),
            stamp.get("edition", FIRST),
        )
    except (AttributeError, LookupError, TypeError):
        raise Unmarkable("damaged") from None


def carried_files(file: Path) -> dict[str, bytes] | None:
    """None if it is a plain notebook, whose files lie beside it."""
    try:
        return hand_ins.embedded_files(_content(file).metadata)
    except ValueError:
        raise Unmarkable("damaged") from None


def one_line(text: object, longest: int) -> str:
    """With nothing that could steer a terminal, or that a workbook refuses."""
    letters = unicodedata.normalize("NFC", str(text)[: 10 * longest])
    line = " ".join("".join(letter if letter.isprintable() else " " for letter in letters).split())
    return line if len(line) <= longest else line[: longest - 1] + "…"


def _content(file: Path) -> reading.Notebook:
    try:
        # A pupil could put a pipe or a link in its place after it was found.
        flags = sum(getattr(os, name, 0) for name in ("O_NONBLOCK", "O_NOFOLLOW"))
        with open(file, "rb", opener=lambda path, usual: os.open(path, usual | flags)) as opened:
            if (size := os.fstat(opened.fileno()).st_size) > LARGEST_FILE_MB * 1_000_000:
                raise Unmarkable("large", LARGEST_FILE_MB)
            return reading.parse_notebook(opened.read(size))
    except OSError as error:
        raise Unmarkable("unreadable", error.strerror) from None
    except ValueError:
        raise Unmarkable("damaged") from None
