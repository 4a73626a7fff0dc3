"""From an Excel workbook to rows of cells."""

import io
import re
import warnings
import zipfile
from typing import Any

from gamekit.language import translate
from gamekit.wordsearch import limits
from gamekit.wordsearch.entries import listed, too_many_rows
from gamekit.wordsearch.errors import PuzzleError, notice, quoted
from gamekit.wordsearch.reading.tables import Row

# A zip archive, and the container of old or password-protected Office files.
SIGNATURES = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
_COVER_SHEET = re.compile("read ?me|notes|about|info|instructions|cover|instrukcja|uwagi|opis", re.IGNORECASE)
# A sheet that is formatted out to its last column has millions, and openpyxl would build each one.
_EMPTY_CELL = re.compile(rb'<c r="[^<>]*(?:/>|></c>)')
# A formula with no saved result is given an error for one, so that its row is named.
_UNCALCULATED = re.compile(rb'(<c r="\w+")[^<>]*><f\b[^<>]*(?:/>|>[^<>]*</f>)(?:<v ?/>|<v></v>)?</c>')


def parse(data: bytes, wanted: str | int | None) -> list[Row]:
    # A page has no openpyxl, and a kernel that only plays need not load it.
    from openpyxl import load_workbook

    try:
        with warnings.catch_warnings():
            # It warns of styles and extensions that it drops, which no word list needs.
            warnings.filterwarnings("ignore", module="openpyxl")
            sheets = load_workbook(_prepared(data), read_only=True, data_only=True).worksheets
            rows = []
            for line, values in enumerate(_chosen(sheets, wanted).values, 1):
                if len(values) > limits.LIST_COLUMNS or line > 2**20:
                    raise too_many_rows()
                rows += [(line, list(map(_text, values)))] if values else []
            return rows
    except PuzzleError:
        raise
    except Exception:  # A damaged workbook can fail in any layer: zip, XML or openpyxl's own checks.
        unread = translate("This workbook cannot be read. Save it as .xlsx or .csv, with no password.")
        raise PuzzleError(unread) from None


def _prepared(data: bytes) -> io.BytesIO:
    with zipfile.ZipFile(io.BytesIO(data)) as archive, zipfile.ZipFile(file := io.BytesIO(), "w") as copy:
        if sum(item.file_size for item in archive.infolist()) > limits.UNPACKED_WORKBOOK_BYTES:
            raise PuzzleError(translate("The workbook is too large. Copy the words to a new one."))
        for name in set(archive.namelist()):
            part = _EMPTY_CELL.sub(b"", archive.read(name))
            if b"purl.oclc.org/ooxml/spreadsheetml" in part:
                raise PuzzleError(translate("Strict Open XML cannot be read. Save it as an ordinary .xlsx."))
            copy.writestr(name, _UNCALCULATED.sub(rb'\1 t="e"><v>#FORMULA!</v></c>', part))
    return file


def _chosen(sheets: list[Any], wanted: str | int | None) -> Any:
    """By name or number, or else the first sheet that is not hidden, empty or instructions."""
    named = {sheet.title: sheet for sheet in sorted(sheets, key=lambda sheet: sheet.sheet_state != "visible")}
    for sheet in sheets:
        # Some programs record a wrong size for the sheet.
        sheet.reset_dimensions()
    if wanted is None:
        filled = [name for name, sheet in named.items() if any(map(any, sheet.values))] or [*named][:1]
        wanted, *others = sorted(filled, key=lambda name: bool(_COVER_SHEET.fullmatch(name)))
        if others:
            only = translate("Only the sheet {name} was read. The others are: {others}.")
            notice(only.format(name=quoted(wanted), others=listed(map(quoted, others))), "--sheet")
    choices = {str(n): name for n, name in enumerate(named, 1)} | {name.casefold(): name for name in named}
    if str(wanted).casefold() not in choices:
        missing = translate("There is no sheet called {name}. Choose from: {known}.")
        raise PuzzleError(missing.format(name=quoted(wanted), known=listed(map(quoted, named))))
    return named[choices[str(wanted).casefold()]]


def _text(value: object) -> str:
    """Excel shows a logical value in its user's language, so the word that was typed is not known."""
    from openpyxl.utils.escape import unescape

    text = f"#{value}!".upper() if isinstance(value, bool) else "" if value is None else str(value)
    return unescape(text).removesuffix(" 00:00:00")
