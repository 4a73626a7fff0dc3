"""Reads a puzzle file: repairs what has only one meaning, and refuses the rest by name."""

import os
import re
import unicodedata
from collections import Counter
from dataclasses import replace
from functools import cached_property
from itertools import islice

from gamekit.language import translate
from gamekit.places import find
from gamekit.wordsearch import limits
from gamekit.wordsearch.alphabets import (
    capitals,
    grid_letters,
    guess_language,
    is_letter,
    language_code,
    tidy,
)
from gamekit.wordsearch.board import BLANK, DIRECTIONS, OUTSIDE, Board, positions
from gamekit.wordsearch.entries import limited_text, words_to_avoid
from gamekit.wordsearch.errors import PuzzleError, notice, quoted
from gamekit.wordsearch.puzzle import Puzzle, Word
from gamekit.wordsearch.reading import pasted_json
from gamekit.wordsearch.reading.decoding import Bytes, as_text, read_bytes


def load(path: str | os.PathLike[str], *, encoding: str | None = None) -> Puzzle:
    """The puzzle in a file. A repair gives a PuzzleNotice warning, and a fault raises PuzzleError."""
    return loads(read_bytes(find(path)), encoding=encoding)


def loads(data: str | Bytes, *, encoding: str | None = None) -> Puzzle:
    """The puzzle in a file's text or bytes."""
    text = as_text(data, encoding)
    if "\ufffd" in text:
        raise PuzzleError(
            translate(
                "Line {line} lost a letter when it was saved. Type it again, and save the file as UTF-8.",
                line=text.count("\n", 0, text.index("\ufffd")) + 1,
            )
        )
    fields = pasted_json.parse(text)
    if not isinstance(fields, dict):
        raise PuzzleError(translate('A puzzle is a JSON object with "letters" and "words".'))
    rows, items = _list(fields, "letters"), _list(fields, "words")
    if len(items) > limits.FILE_WORDS:
        raise _too_large()
    for number, row in enumerate(rows, 1):
        if not isinstance(row, str):
            raise PuzzleError(translate('Row {number} of "letters" must be text in quotes.', number=number))

    reader = _Reader(rows, _text(fields, "language"))
    words = [reader.word(item, number) for number, item in enumerate(items, 1)]
    for repair in reader.repairs:
        notice(repair)
    show_clues = fields.get("show_clues") or False
    if not isinstance(show_clues, bool):
        raise PuzzleError(translate('"show_clues" must be true or false, with no quotes.'))
    avoid = _list(fields, "avoid") if fields.get("avoid") else []
    return Puzzle(
        letters=reader.rows,
        words=_without_repeats(words),
        title=_text(fields, "title"),
        language=reader.language,
        show_clues=show_clues,
        message=_text(fields, "message"),
        avoid=words_to_avoid(avoid, reader.language),
    )


class _Reader:
    """Holds the grid while words are checked against it, and gathers one notice for each kind of repair."""

    def __init__(self, rows: list[object], language: str) -> None:
        self.repairs: dict[str, None] = {}
        # A cell may be written as a letter and its accents, so this first check is loose.
        if len(rows) > limits.FILE_SIDE or max(len(str(row)) for row in rows) > 4 * limits.FILE_SIDE:
            raise _too_large()
        self.language = language_code(language) if language else guess_language(map(str, rows))
        self.rows = self._rectangle([self._row(str(row), number) for number, row in enumerate(rows, 1)])
        if len(self.rows[0]) > limits.FILE_SIDE:
            raise _too_large()

    @cached_property
    def _board(self) -> Board:
        return Board(self.rows)

    def _mend(self, text: str, mended: str, repair: str) -> str:
        if mended != text:
            self.repairs[repair] = None
        return mended

    def _spelling(self, text: str) -> str:
        plain = "".join(" " if char.isspace() else char for char in text if char.isspace() or tidy(char))
        text = self._mend(text, plain, translate("Typographic spaces were read as plain ones."))
        composed = unicodedata.normalize("NFC", text)
        text = self._mend(text, composed, translate("Separate accents were joined to their letters."))
        return self._mend(text, capitals(text, self.language), translate("Letters were changed to capitals."))

    def _row(self, row: str, number: int) -> str:
        row = self._mend(row, row.replace("…", "..."), translate("Each … was read as three dots."))
        row = self._spelling(row)
        for char in row:
            if char not in (BLANK, OUTSIDE) and not is_letter(char):
                raise PuzzleError(
                    translate(
                        "Row {number}, {row}, has {character}. "
                        "A cell holds a Latin, Greek or Cyrillic letter, a dot or a space.",
                        number=number,
                        row=quoted(row),
                        character=quoted(char),
                    )
                )
        return row

    def _rectangle(self, rows: list[str]) -> tuple[str, ...]:
        trimmed = [row.strip() for row in rows]
        spaced_out = all(re.fullmatch(r"\S( \S)+", row) for row in trimmed)
        if spaced_out or len(set(map(len, trimmed))) == 1 < len(set(map(len, rows))):
            rows = [row[::2] for row in trimmed] if spaced_out else trimmed
            self.repairs[translate("Stray spaces in the rows were ignored.")] = None
        width = Counter(map(len, rows)).most_common(1)[0][0]
        for number, row in enumerate(rows, 1):
            if len(row) != width:
                raise PuzzleError(
                    translate(
                        "Row {number}, {row}, has length {length}, but other rows have length {width}.",
                        number=number,
                        row=quoted(row),
                        length=len(row),
                        width=width,
                    )
                )
        if not width:
            raise PuzzleError(translate('The rows of "letters" are empty.'))
        return tuple(rows)

    def word(self, item: object, number: int) -> Word:
        phrase = _text(item, "t") if isinstance(item, dict) else ""
        text = grid_letters(phrase, self.language)
        if not text or not isinstance(item, dict):
            raise PuzzleError(
                translate('Word {number} must be an object with its letters in "t".', number=number)
            )
        label = _text(item, "label")
        if self._spelling(item["t"]) != text:
            self.repairs[translate("{word} is hidden as {text}.", word=quoted(phrase), text=text)] = None
            label = label or phrase
        if label and "".join(filter(is_letter, capitals(label, self.language))) != text:
            mismatch = translate(
                'The list shows {label}, but the word in the grid is {text}. Check its "label".',
                label=quoted(label),
                text=text,
            )
            self.repairs[mismatch] = None
        x, y, direction, length = (self._number(item, name, text) for name in "xydl")
        if direction not in range(len(DIRECTIONS)):
            raise PuzzleError(
                translate(
                    '{word} has direction {value}, but "d" goes from 0 to 7.', word=text, value=direction
                )
            )
        if length != len(text):
            raise PuzzleError(
                translate(
                    '{word} has length {length}, but its "l" says {value}.',
                    word=text,
                    length=len(text),
                    value=length,
                )
            )
        return self._located(Word(x, y, direction, text, label, _text(item, "clue")))

    def _number(self, item: dict[str, object], name: str, word: str) -> int:
        value = item.get(name)
        if value is None:
            raise PuzzleError(translate('{word} has no "{name}".', word=word, name=name))
        if not (match := re.fullmatch(r"\s*(-?\d{1,19})(\.0+)?\s*", str(value))):
            raise PuzzleError(
                translate(
                    'The "{name}" of {word} must be a whole number, not {value}.',
                    name=name,
                    word=word,
                    value=quoted(value),
                )
            )
        if isinstance(value, str):
            self.repairs[translate("Numbers in quotes were read as numbers.")] = None
        return int(match[1])

    def _located(self, word: Word) -> Word:
        """The word where it is declared, or else at the only place that spells it."""
        on_grid = all(0 <= x < len(self.rows[0]) and 0 <= y < len(self.rows) for x, y in word.cells)
        if on_grid and "".join(self.rows[y][x] for x, y in word.cells) == word.text:
            return word
        # By their cells, since a palindrome is found from both ends of one place.
        places: dict[frozenset[int], int] = {}
        lines = self._board.lines
        for position in islice(positions(self._board.find(word.text)), 9):
            places.setdefault(frozenset(lines.run(position, len(word.text))), position)
        declared = f"x={word.x}, y={word.y}, d={word.direction}"
        if len(places) == 1:
            x, y, direction = lines.place(min(places.values()), len(word.text))
            moved = translate(
                "{word} is not at {declared}. It was moved to {found}, where the grid spells it.",
                word=word.text,
                declared=declared,
                found=f"x={x}, y={y}, d={direction}",
            )
            self.repairs[moved] = None
            return replace(word, x=x, y=y, direction=direction)
        if places:
            fault = translate("{word} is not at {declared}, and the grid spells it in several other places.")
        elif on_grid:
            fault = translate("{word} is not at {declared}, or anywhere else in the grid.")
        else:
            fault = translate("{word} runs off the grid from {declared}, and is nowhere else in it.")
        raise PuzzleError(fault.format(word=word.text, declared=declared))


def _without_repeats(words: list[Word]) -> tuple[Word, ...]:
    kept: dict[str, Word] = {}
    for word in words:
        if kept.setdefault(word.text, word) is not word:
            notice(translate("{word} is listed more than once, and was kept once.", word=word.text))
    return tuple(kept.values())


def _too_large() -> PuzzleError:
    return PuzzleError(
        translate(
            "The puzzle is too large. The limit is {side}×{side} cells and {words} words.",
            side=limits.FILE_SIDE,
            words=limits.FILE_WORDS,
        )
    )


def _list(fields: dict[str, object], name: str) -> list[object]:
    value = fields.get(name)
    if not isinstance(value, list) or not value:
        raise PuzzleError(translate('The puzzle needs "{name}": a list that is not empty.', name=name))
    return value


def _text(fields: dict[str, object], name: str) -> str:
    value = fields.get(name)
    if value is None:
        return ""
    if not isinstance(value, str):
        raise PuzzleError(translate('"{name}" must be text, not {value}.', name=name, value=quoted(value)))
    return limited_text(value)
