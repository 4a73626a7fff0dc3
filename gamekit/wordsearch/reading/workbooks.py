"""From an Excel workbook to rows of cells."""

import io
import re
import warnings
import zipfile

from gamekit.language import translate
from gamekit.wordsearch import limits
from gamekit.wordsearch.entries import listed, too_many_rows
from gamekit.wordsearch.errors import PuzzleError, notice, quoted
from gamekit.wordsearch.reading.tables import Row, Table

# A zip archive, and the container of old or password-protected Office files.
SIGNATURES = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
_COVER_SHEET = re.compile("read ?me|notes|about|info|instructions|cover|instrukcja|uwagi|opis", re.IGNORECASE)


def parse(data: bytes, sheet: str | int | None) -> Table:
    """The chosen sheet, or else the first visible one that has anything in it but instructions."""
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            if sum(item.file_size for item in archive.infolist()) > limits.UNPACKED_WORKBOOK_BYTES:
                raise too_many_rows()
        sheets, written = _sheets(data, results=True), _sheets(data, results=False)
    except (PuzzleError, ImportError):
        raise
    except Exception:
        # A damaged workbook can fail in any layer: zip, XML or openpyxl's own checks.
        raise PuzzleError(
            translate(
                "This file is not a workbook that can be read. Save it as .xlsx or .csv, with no password."
            )
        ) from None
    name = _chosen_sheet(sheets, sheet)
    results = dict(sheets.get(name, []))
    uncalculated = [
        line
        for line, cells in written.get(name, [])
        if sum(map(bool, cells)) > sum(map(bool, results.get(line, [])))
    ]
    if uncalculated:
        notice(
            translate(
                "Formulas with no saved result were left out, in rows: {rows}.", rows=listed(uncalculated)
            )
        )
    return Table(sheets.get(name, []))


def _sheets(data: bytes, results: bool) -> dict[str, list[Row]]:
    """The rows that are not empty, of every visible sheet, with either formulas or their results."""
    from openpyxl import load_workbook

    sheets: dict[str, list[Row]] = {}
    with warnings.catch_warnings():
        # openpyxl warns of styles and extensions that it drops, which no word list needs.
        warnings.simplefilter("ignore")
        book = load_workbook(io.BytesIO(data), read_only=True, data_only=results)
        for sheet in book.worksheets:
            if sheet.sheet_state != "visible":
                continue
            # Some programs record a wrong size for the sheet.
            sheet.reset_dimensions()
            rows = sheets[sheet.title] = []
            for line, values in enumerate(sheet.iter_rows(values_only=True), 1):
                if values.count(None) < len(values):
                    if len(rows) == limits.LIST_ROWS or any(values[limits.LIST_COLUMNS :]):
                        raise too_many_rows()
                    rows.append(
                        (
                            line,
                            ["" if value is None else str(value) for value in values[: limits.LIST_COLUMNS]],
                        )
                    )
    return sheets


def _chosen_sheet(sheets: dict[str, list[Row]], wanted: str | int | None) -> str:
    if wanted is None:
        names = [name for name, rows in sheets.items() if rows] or [""]
        first, *others = sorted(names, key=lambda name: bool(_COVER_SHEET.fullmatch(name)))
        if others:
            notice(
                translate(
                    "Only the sheet {name} was read. The others are: {others}.",
                    name=quoted(first),
                    others=listed(map(quoted, others)),
                )
            )
        return first
    by_number = {str(number): name for number, name in enumerate(sheets, 1)}
    if name := (by_number | {name.casefold(): name for name in sheets}).get(str(wanted).casefold()):
        return name
    raise PuzzleError(
        translate(
            "There is no sheet called {name}. Choose from: {known}.",
            name=quoted(wanted),
            known=listed(map(quoted, sheets)),
        )
    )
