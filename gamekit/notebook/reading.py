"""The one reader of notebooks. It trusts nothing in a file, and never looks at outputs."""

import json
import re
from collections.abc import Iterable
from pathlib import Path
from typing import Any, NamedTuple

from gamekit.errors import UserError
from gamekit.files import read_at_most
from gamekit.language import translate

LARGEST_NOTEBOOK_MB = 50
KINDS = ("code", "markdown", "raw")
_SETS_LANGUAGE = re.compile(
    r"""(?:^|;)[ \t]*(?:\w+\.)?set_language\(\s*["']([\w-]{1,20})["']""", re.MULTILINE
)


class Cell(NamedTuple):
    """`kind` is one of KINDS. Lines end in a plain newline."""

    id: str
    source: str
    kind: str = "code"
    tags: tuple[str, ...] = ()


class Notebook(NamedTuple):
    cells: list[Cell]
    metadata: dict[str, Any]

    @property
    def code_cells(self) -> list[Cell]:
        return [cell for cell in self.cells if cell.kind == "code"]

    @property
    def title(self) -> str:
        """Its first main heading, if it has one."""
        prose = (cell.source for cell in self.cells if cell.kind == "markdown")
        found = (re.search(r"^# +(\S.*)", text, re.MULTILINE) for text in prose)
        return next((each[1].strip() for each in found if each), "")


def read_notebook(file: Path) -> Notebook:
    try:
        return parse_notebook(read_bytes(file))
    except ValueError:
        raise UserError(translate("{file} cannot be read as a notebook.", file=file)) from None


def read_bytes(file: Path) -> bytes:
    """Of a notebook or a .py file, up to the limit."""
    try:
        content = read_at_most(file, LARGEST_NOTEBOOK_MB * 1_000_000 + 1)
    except OSError as error:
        raise UserError(translate("Cannot read {file}: {reason}", file=file, reason=error.strerror)) from None
    if len(content) > LARGEST_NOTEBOOK_MB * 1_000_000:
        raise UserError(translate("{file} is larger than {n} MB.", file=file, n=LARGEST_NOTEBOOK_MB))
    return content


def parse_notebook(content: bytes | str) -> Notebook:
    """Raises a ValueError unless it is a notebook of format 4, which Jupyter has written since 2015."""
    try:
        # Not strict, since mail programs break long lines.
        notebook = json.loads(content, strict=False)
        return Notebook([_cell(each) for each in notebook["cells"]], {**(notebook.get("metadata") or {})})
    except (AttributeError, LookupError, TypeError, RecursionError) as error:
        raise ValueError("not a notebook") from error


def language_set_in(cells: Iterable[str]) -> str | None:
    """The last that they name, found without running them."""
    return [None, *(code for source in cells for code in _SETS_LANGUAGE.findall(source))][-1]


def _cell(cell: dict[str, Any]) -> Cell:
    if cell["cell_type"] not in KINDS:
        raise ValueError("not a kind of cell")
    source = re.sub(r"\r\n?", "\n", "".join(cell["source"]))
    tags = (cell.get("metadata") or {}).get("tags") or ()
    return Cell(str(cell.get("id", "")), source, cell["cell_type"], tuple(map(str, tags)))
