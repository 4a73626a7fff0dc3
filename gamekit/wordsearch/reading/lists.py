"""Reads a teacher's word list. Every row is hidden as it was written, or is named in a notice."""

import os
import re
from collections.abc import Iterable, Set
from typing import Any

from gamekit.language import translate
from gamekit.wordsearch import limits
from gamekit.wordsearch.alphabets import grid_letters, tidy
from gamekit.wordsearch.entries import WordEntry, listed, too_many_rows
from gamekit.wordsearch.errors import PuzzleError, notice
from gamekit.wordsearch.reading import ambiguities, headings, markup, tables, workbooks
from gamekit.wordsearch.reading.columns import ColumnChoice, Columns
from gamekit.wordsearch.reading.decoding import Bytes, as_text, check_size, read_bytes
from gamekit.wordsearch.reading.tables import Row, Table
from gamekit.wordsearch.reading.word_list import Item, WordList

EVERY_CELL = "all"
_FILE_NAME = re.compile(r"[^\n\t]{1,1000}\.(txt|csv|tsv|tab|md|xls[xm]?|ods|docx?|pdf|apkg)", re.IGNORECASE)
_ASIDE = re.compile(r"(?<=\w)(?: ?\[[^\[\]]*\]| \([^()]*\)| /[^/ ][^/]*/)+$")


def read_words(source: str | Bytes | os.PathLike[str], **options: Any) -> list[WordEntry]:
    """The (word, clue) pairs that read_list() finds, with a notice of each remark."""
    return read_list(source, **options).entries()


def read_list(
    source: str | Bytes | os.PathLike[str],
    *,
    name: str = "",
    column: ColumnChoice = None,
    clue_column: ColumnChoice = None,
    separator: str | None = None,
    header: bool | None = None,
    sheet: ColumnChoice = None,
    encoding: str | None = None,
    keep: Iterable[int | str] = (),
    skip: Iterable[int | str] = (),
) -> WordList:
    """Every row of a file, of a file's bytes, or of pasted text, with what became of it.

    A string is a path only when it is one line that ends like a file name. `name` is an upload's file name.
    The other options overrule guesses. `keep` and `skip` name rows, by line, word or whole text.
    """
    if isinstance(source, os.PathLike) or (isinstance(source, str) and _FILE_NAME.fullmatch(source)):
        name, source = os.fspath(source), read_bytes(source)
    check_size(source)
    if not isinstance(source, str) and bytes(source[:4]) in workbooks.SIGNATURES:
        text, table = "", Table(workbooks.parse(bytes(source), sheet))
    else:
        text = _text(source, encoding)
        table = tables.parse(text, separator, name.lower().endswith((".csv", ".tsv")))
    raw, mark, runs_on, has_header = table
    first = next((cells for _, cells in raw if cells), [""])
    if runs_on and column is None and not header and not headings.is_header(first, [], True):
        each = translate("Each item of a line was taken for a word. If that is wrong, choose a column.")
        notice(each, "--column, --separator")
        column = EVERY_CELL
    rows = _tidied(tables.cell_by_cell(raw) if column == EVERY_CELL else raw)
    header = has_header if header is None else bool(header)
    names, remarks = ([], {}) if header is False else headings.find(rows, header, mark in tables.COLUMN_MARKS)
    columns = Columns(names, [cells for i, (_, cells) in enumerate(rows) if remarks.get(i) != "heading"])
    pairs = columns.choose(None if column == EVERY_CELL else column, clue_column)
    if None in (column, clue_column):
        columns.report_unused([*pairs, *pairs.values()])
    kept, skipped = ({rows} if isinstance(rows, int | str) else set(rows) for rows in (keep, skip))
    items = [_overruled(item, kept, skipped) for item in _items(rows, remarks, pairs)]
    used = [(item.word, item.clue) for item in items if item.used]
    doubt = None
    if column is None and not separator and not names:
        doubt = ambiguities.clues_on_their_own_lines(text)
        if text and not any(clue for _, clue in used):
            doubt = doubt or ambiguities.unknown_separator([word for word, _ in used])
    if column is None and not (names and headings.kind_of(names[min(pairs)]) in ("word", "term")):
        doubt = doubt or ambiguities.categories(used, listed(columns.labels.values()))
    return WordList(items, columns.labels, {} if column == EVERY_CELL else pairs, doubt)


def _text(source: str | Bytes, encoding: str | None) -> str:
    text = as_text(source, encoding)
    if re.match(r'\s*(\{\s*["“]|\[\s*["“{\[]|<(!doctype|html|\?xml))', text, re.IGNORECASE):
        raise PuzzleError(translate("This is JSON or a web page, not a word list. Give one word to a line."))
    return text


def _tidied(rows: list[Row]) -> list[Row]:
    """The rows that say something, all of one width. A cell that is too long is cut, and stays too long."""
    rows = [(line, cells) for line, cells in rows if any(map(str.strip, cells))]
    if len(rows) > limits.LIST_ROWS or any("".join(x[limits.LIST_COLUMNS :]).strip() for _, x in rows):
        raise too_many_rows()
    width = min(limits.LIST_COLUMNS, max((len(cells) for _, cells in rows), default=0))
    rows = [
        (n, [x and markup.plain(tidy(x)[: 2 * limits.TEXT_LENGTH]) for x in row[:width]]) for n, row in rows
    ]
    if not (rows := [(line, cells + [""] * (width - len(cells))) for line, cells in rows if any(cells)]):
        raise PuzzleError(translate("There are no words in the list."))
    return rows


def _items(rows: list[Row], remarks: dict[int, str], pairs: dict[int, int | None]) -> Iterable[Item]:
    words = {at: markup.without_list_marks([markup.word(cells[at]) for _, cells in rows]) for at in pairs}
    for index, (line, cells) in enumerate(rows):
        found = [(words[at][index], "" if clue is None else cells[clue]) for at, clue in pairs.items()]
        for written, clue in [*filter(any, found)] or found[:1]:
            word, clue = _ASIDE.sub("", written), "" if markup.LEFTOVER.fullmatch(clue) else clue
            text, fault = " | ".join(filter(None, cells)), _fault(word, clue)
            is_heading = remarks.get(index) == "heading"
            change = fault or ("aside" if word != written else "")
            remark = change if change and not is_heading else remarks.get(index, "")
            yield Item(line, text, word, clue, remark, usable=not fault, used=not (fault or is_heading))


def _fault(word: str, clue: str) -> str:
    """The remark on a row that no grid can hold."""
    if not word or markup.LEFTOVER.fullmatch(word):
        return "value" if word else "empty"
    # Excel saves a letter that its code page lacks as a question mark.
    if re.search(r"\?[^\W\d]", word) or "\ufffd" in word + clue:
        return "lost"
    try:
        letters = len(grid_letters(word))
    except PuzzleError:
        return "unfit"
    too_long = letters > limits.SIDE or max(len(word), len(clue)) > limits.TEXT_LENGTH
    return "long" if too_long else "unfit" if letters < 2 else ""


def _overruled(item: Item, keep: Set[object], skip: Set[object]) -> Item:
    kept, skipped = (not rows.isdisjoint((item.line, item.word, item.text)) for rows in (keep, skip))
    if kept and not skipped and item.remark in ("heading", "first"):
        return item._replace(used=item.usable, remark=_fault(item.word, item.clue))
    return item._replace(used=False, remark="") if skipped else item
