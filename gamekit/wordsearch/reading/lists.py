"""Reads a teacher's word list. Any row with text in it that gives no word is named in a notice."""

import os
import re
from dataclasses import replace
from pathlib import PurePath

from gamekit.language import translate
from gamekit.wordsearch import limits
from gamekit.wordsearch.alphabets import tidy
from gamekit.wordsearch.entries import Entry, listed, too_many_rows
from gamekit.wordsearch.errors import PuzzleError, notice, quoted
from gamekit.wordsearch.reading import headings, tables
from gamekit.wordsearch.reading.decoding import (
    Bytes,
    as_text,
    check_size,
    lost_letter,
    read_bytes,
    unscrambled,
)
from gamekit.wordsearch.reading.loading import limited_text
from gamekit.wordsearch.reading.tables import BULLET, Row, Table

_FILE_NAME = re.compile(r"[^\n\t]{1,1000}\.(txt|csv|tsv|tab|md|xls[xm]?|ods|docx?|pdf|apkg)", re.IGNORECASE)
# What a spreadsheet shows for a failed formula or a missing value, in any of its languages.
_LEFTOVER = re.compile(r"#[A-ZÀ-Ż¡¿][A-ZÀ-Ż/0_.]*[!?]|#(N/[AD]|NV)|#{2,}|Err:\d+|N/A|n/a|NaN|<NA>|\\N")
_WRAPPED = re.compile(r'=?"([^"]*)"|[“„]([^“”„]*)[”“]')
# Excel saves a letter that its code page lacks as a question mark.
_LOST_LETTER = re.compile(r"\?[^\W\d]")
# These number a list only when most lines have them: "7 days" and "E. coli" are phrases.
_BARE_NUMBERING = re.compile(r"^(\d+|\(?([a-zA-Z]|[ivx]+|[IVX]+)[.)]|o)\s+(?=\S)")


def read_words(
    source: str | Bytes | os.PathLike[str],
    *,
    name: str = "",
    column: int | str | None = None,
    clue_column: int | str | None = None,
    separator: str | None = None,
    header: bool | None = None,
    sheet: int | str | None = None,
    encoding: str | None = None,
) -> list[Entry]:
    """The (word, clue) pairs in a file, in a file's bytes, or in pasted text.

    A string is a path only when it is one line that ends like a file name. `name` is an upload's file name.
    Columns and sheets go by name, or by number from 1. `clue_column=0` reads no clues.
    `header` says whether the first row names the columns. What is left out is worked out from the list.
    """
    if isinstance(source, os.PathLike) or (isinstance(source, str) and _FILE_NAME.fullmatch(source)):
        name, source = os.fspath(source), read_bytes(source)
    table = _table(source, PurePath(name).suffix.lower(), separator, sheet, encoding, column is not None)
    rows = _cleaned(_unscrambled(table))
    names, body = _without_headings(rows, header)
    if not body:
        raise _no_words()
    columns = _Columns(names or table.names, body)
    words, clues = columns.choose(column, clue_column)

    entries = {}
    for index, word in enumerate(
        _without_numbering([tidy(tables.without_markup(cells[words])) for _, cells in body])
    ):
        if _LOST_LETTER.search(word):
            raise lost_letter(body[index][0])
        if any(map(str.isalpha, word)):
            entries[index] = Entry(
                limited_text(word), "" if clues is None else limited_text(body[index][1][clues])
            )
    if not entries:
        raise PuzzleError(translate("There are no words in column {number}.", number=words + 1))
    used = {id(body[index]) for index in entries}
    _report([row for row in rows if id(row) not in used], list(entries.values()))
    if column is None and clue_column is None:
        columns.report_unused(words, clues)
    return list(entries.values())


def _no_words() -> PuzzleError:
    return PuzzleError(translate("There are no words in the list."))


def _table(
    source: str | Bytes,
    suffix: str,
    separator: str | None,
    sheet: int | str | None,
    encoding: str | None,
    in_columns: bool,
) -> Table:
    # Imported here, as zipfile is of no use to a kernel that only plays.
    from gamekit.wordsearch.reading import workbooks

    check_size(source)
    if not isinstance(source, str) and bytes(source[:4]) in workbooks.SIGNATURES:
        return workbooks.parse(bytes(source), sheet)
    text = as_text(source, encoding)
    if re.match(r'\s*(\{\s*["“]|\[\s*["“{\[]|<(!doctype|html|\?xml))', text, re.IGNORECASE):
        raise PuzzleError(translate("This is JSON or a web page, not a word list. Give one word to a line."))
    return tables.parse(text, separator, suffix, in_columns)


def _unscrambled(table: Table) -> Table:
    rows = [(line, [unscrambled(cell) for cell in cells]) for line, cells in table.rows]
    if rows != table.rows:
        notice(translate("Letters that another program had scrambled were put right. Check the spelling."))
    return replace(table, rows=rows)


def _cleaned(table: Table) -> list[Row]:
    """The rows that say something, tidied and all of one width."""
    rows = []
    for line, raw in table.rows:
        if any(cell.strip() for cell in raw[limits.LIST_COLUMNS :]):
            raise too_many_rows()
        cells = [
            "" if index in table.skipped_columns else _cell(cell)
            for index, cell in enumerate(raw[: limits.LIST_COLUMNS])
        ]
        if any(char.isalnum() for cell in cells for char in cell):
            rows.append((line, cells))
    if len(rows) > limits.LIST_ROWS:
        raise too_many_rows()
    width = max((len(cells) for _, cells in rows), default=0)
    return [(line, cells + [""] * (width - len(cells))) for line, cells in rows]


def _cell(text: str) -> str:
    text = tidy(text)
    if wrapped := _WRAPPED.fullmatch(text):
        text = (wrapped[1] or wrapped[2] or "").strip()
    return "" if _LEFTOVER.fullmatch(text) else text


def _without_headings(rows: list[Row], header: bool | None) -> tuple[list[str], list[Row]]:
    """The names of the columns, if there are any, and the rows that may hold words."""
    if not rows or (header is not None and not header):
        return [], rows
    index = headings.find_header(rows)
    if index is None and header:
        index = headings.count_titles(rows)
    if index is None:
        names, body = [], rows[headings.count_titles(rows) :]
    else:
        names, body = rows[index][1], rows[index + 1 :]
    return names, [row for row in body if row[1] != names and not headings.is_heading(row[1])]


def _without_numbering(words: list[str]) -> list[str]:
    words = [BULLET.sub("", word).strip(" ,;") for word in words]
    if sum(bool(_BARE_NUMBERING.match(word)) for word in words) > max(1, 0.7 * len(words)):
        return [_BARE_NUMBERING.sub("", word) for word in words]
    return words


class _Columns:
    """Works out which column has the words, and which the clues."""

    def __init__(self, names: list[str], rows: list[Row]) -> None:
        self._cells = [list(column) for column in zip(*(cells for _, cells in rows), strict=True)]
        self._names = [*names, *[""] * len(self._cells)][: len(self._cells)]
        self._with_text = [index for index, cells in enumerate(self._cells) if any(map(_has_text, cells))]

    def choose(self, column: int | str | None, clue_column: int | str | None) -> tuple[int, int | None]:
        words = self._of_words() if column is None else self._find(column)
        if clue_column is not None:
            return words, None if str(clue_column) == "0" else self._find(clue_column)
        others = [index for index in self._with_text if index != words]
        named = [index for index in range(len(self._names)) if headings.names_clues(self._names[index])]
        after = [index for index in others if index > words and self._holds_words(index, share=0)]
        before = [index for index in others if column is not None and self._holds_words(index)]
        rest = [index for index in others if index > words]
        return words, next((index for index in named + after + before + rest if index != words), None)

    def report_unused(self, words: int, clues: int | None) -> None:
        unused = [
            index for index in self._with_text if index not in (words, clues) and not self._names[index]
        ]
        for index in unused[:3]:
            notice(
                translate(
                    "Column {number} was not used. It has: {words}.",
                    number=index + 1,
                    words=listed((quoted(cell) for cell in self._cells[index] if cell), most=5),
                )
            )

    def _of_words(self) -> int:
        wordy = [index for index in self._with_text if self._holds_words(index)]
        named = [index for index, name in enumerate(self._names) if headings.names_words(name)]
        named.sort(key=lambda index: index not in self._with_text)
        return (named + wordy + self._with_text + [0])[0]

    def _holds_words(self, index: int, share: float = 0.5) -> bool:
        """Whether this is a column of words, as opposed to numbers, dates, codes or the odd remark."""
        cells = _without_numbering(self._cells[index])
        words = sum(_has_text(cell) and not any(map(str.isdigit, cell)) for cell in cells)
        return words > 0 and words >= share * len(cells)

    def _find(self, wanted: int | str) -> int:
        choices = {str(index + 1): index for index in range(len(self._names))}
        choices = {name.casefold(): index for index, name in enumerate(self._names) if name} | choices
        if (key := tidy(str(wanted)).casefold()) in choices:
            return choices[key]
        known = [
            f"{index + 1} ({quoted(self._names[index] or next(filter(None, self._cells[index])))})"
            for index in self._with_text
        ]
        raise PuzzleError(
            translate(
                "There is no column {name}. Choose from: {known}.", name=quoted(wanted), known=listed(known)
            )
        )


def _has_text(cell: str) -> bool:
    return sum(map(str.isalpha, cell)) > 1 or (cell.isalpha() and not cell.isascii())


def _report(skipped: list[Row], entries: list[Entry]) -> None:
    texts = [" ".join(filter(None, cells)) for _, cells in skipped]
    if texts := [quoted(text) for text in texts if any(map(str.isalpha, text))]:
        notice(
            translate("Left out, as titles, column names or rows with no word: {rows}.", rows=listed(texts))
        )
    if joined := [quoted(word) for word, _ in entries if re.search(r"[,;/|=(]|:.", word)]:
        notice(
            translate(
                "Each of these is hidden whole, as one phrase: {words}. "
                "If that is wrong, edit it or give the separator.",
                words=listed(joined),
            )
        )
