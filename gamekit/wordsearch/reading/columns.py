"""Works out which columns have the words, and which the clues."""

import re
from itertools import pairwise

from gamekit.language import translate
from gamekit.wordsearch.alphabets import tidy
from gamekit.wordsearch.entries import listed
from gamekit.wordsearch.errors import PuzzleError, notice, quoted
from gamekit.wordsearch.reading.headings import kind_of
from gamekit.wordsearch.reading.markup import LEFTOVER, without_list_marks

ColumnChoice = int | str | None


class Columns:
    def __init__(self, names: list[str], rows: list[list[str]]) -> None:
        columns = [
            [x for x in column if x and not LEFTOVER.fullmatch(x)] for column in zip(*rows, strict=True)
        ]
        self._names, self._rows = names or [""] * len(columns), len(rows)
        self._cells = {at: cells for at, cells in enumerate(columns) if cells}
        self._with_text = [at for at in self._cells if re.search(r"[^\W\d_]{2}", " ".join(columns[at]))]
        self.labels = {
            at: f"{_letter(at)} ({quoted(self._names[at] or columns[at][0], 30)})" for at in self._cells
        }

    def choose(self, column: ColumnChoice, clue_column: ColumnChoice) -> dict[int, int | None]:
        """Each column of words, with its column of clues. Tables side by side are laid out alike."""
        words = self._of_words() if column is None else self._find(column)
        clues = (
            []
            if str(clue_column) == "0"
            else self._find(clue_column)
            if clue_column
            else self._of_clues(words)
        )
        beside = {at: at + clues[0] - words[0] if clues else None for at in words}
        return {at: clue if clue in self._cells else None for at, clue in beside.items()}

    def report_unused(self, used: list[int | None]) -> None:
        rest = [at for at in self._with_text if at not in used]
        if held := "; ".join(f"{_letter(at)}: {listed(map(quoted, self._cells[at]), 5)}" for at in rest):
            notice(translate("Columns not used, though you can choose them: {held}.", held=held), "--column")

    def _named(self, kind: str) -> list[int]:
        return [at for at, name in enumerate(self._names) if name and kind_of(name) == kind]

    def _of_words(self) -> list[int]:
        named = sorted(self._named("word") + self._named("term"), key=lambda at: at not in self._cells)
        first = [*named, *filter(self._holds_words, self._with_text), *self._with_text, 0][0]
        return [at for at, name in enumerate(self._names) if name and name == self._names[first]] or [first]

    def _of_clues(self, words: list[int]) -> list[int]:
        others = [at for at in self._cells if at not in words + self._named("other")]
        others.sort(key=lambda at: (at not in self._named("clue"), at < words[0], at not in self._with_text))
        return [at for at in others if at > words[0] or not self._marks_rows(at)]

    def _holds_words(self, at: int) -> bool:
        """As opposed to dates, codes or the odd remark."""
        return 2 * sum(not re.search(r"\d", x) for x in without_list_marks(self._cells[at])) >= self._rows

    def _marks_rows(self, at: int) -> bool:
        """Whether this is a column of bullets, or of numbers that count up."""
        numbers = [int(x.rstrip(".)")) for x in self._cells[at] if re.fullmatch(r"\d{1,5}[.)]?", x)]
        steps = sum(new == old + 1 for old, new in pairwise([0, *numbers]))
        return 2 * steps >= len(self._cells[at]) or max(map(len, self._cells[at])) == 1

    def _find(self, wanted: int | str) -> list[int]:
        """One column by its number, name or letter, or several with commas between them."""
        every = range(len(self._names))[::-1]
        choices = {_letter(at).lower(): at for at in every} | {self._names[at].lower(): at for at in every}
        choices |= {str(at + 1): at for at in every}
        key = tidy(str(wanted)).lower()
        try:
            return [choices[key]] if key in choices else [choices[part.strip()] for part in key.split(",")]
        except KeyError:
            missing = translate("There is no column {name}. Choose from: {known}.")
            raise PuzzleError(
                missing.format(name=quoted(wanted), known=listed(self.labels.values()))
            ) from None


def _letter(at: int) -> str:
    return (_letter(at // 26 - 1) if at >= 26 else "") + chr(ord("A") + at % 26)
