"""A word list as it was read. Each row is used as it was written, or has a remark that says why not."""

from collections.abc import Iterable
from typing import NamedTuple

from gamekit.language import translate
from gamekit.wordsearch.entries import WordEntry
from gamekit.wordsearch.errors import PuzzleError, notice, quoted

MOST_PREVIEWED = 20


class Item(NamedTuple):
    """A row of the list. `text` is all of it, and `remark` is a key of remarks()."""

    line: int
    text: str
    word: str
    clue: str
    remark: str
    usable: bool
    used: bool


class WordList(NamedTuple):
    """`columns` has a label for each column's index. `pairs` has each column of words, and its clues'.

    With a `doubt` the list can be shown, so that the teacher may settle it, but its words cannot be used.
    """

    items: list[Item]
    columns: dict[int, str]
    pairs: dict[int, int | None]
    doubt: PuzzleError | None = None

    @property
    def summary(self) -> str:
        """How many different words there are, the first and the last, and which columns were used."""
        different = {item.word.casefold(): quoted(item.word) for item in self.items if item.used}
        if not (words := [*different.values()]):
            return translate("There are no words in the list.")
        count = translate(
            "{n} word: {first}.",
            "{n} words, from {first} to {last}.",
            n=len(words),
            first=words[0],
            last=words[-1],
        )
        sources = self._labels(self.pairs) or translate("every cell")
        clues = self._labels(self.pairs.values()) or translate("none")
        return f"{count} " + translate("Words: {words}. Clues: {clues}.", words=sources, clues=clues)

    @property
    def preview(self) -> str:
        """The first words that were taken, one to a line, each with its clue."""
        used = [item for item in self.items if item.used]
        shown, rest = used[:MOST_PREVIEWED], len(used) - MOST_PREVIEWED
        lines = [f"{x.line:>4}  {quoted(x.word)}" + f"  {quoted(x.clue)}" * bool(x.clue) for x in shown]
        if rest > 0:
            lines.append(translate("…and {n} more row", "…and {n} more rows", n=rest))
        return "\n".join(lines)

    def _labels(self, columns: Iterable[int | None]) -> str:
        return ", ".join(
            translate("column {name}", name=self.columns[at]) for at in columns if at in self.columns
        )

    def entries(self) -> list[WordEntry]:
        """The words that are used, with a notice of each remark. Refuses if there are none."""
        if self.doubt:
            raise self.doubt
        for remark, sentence in remarks().items():
            if items := [item for item in self.items if item.remark == remark]:
                rows = (translate("line {line} {text}", line=x.line, text=quoted(x.text)) for x in items)
                option = {"heading": "--keep", "first": "--skip"}.get(remark)
                notice(sentence.format(rows=", ".join(rows)), f"{option} {items[0].line}" if option else "")
        if not (entries := [WordEntry(item.word, item.clue) for item in self.items if item.used]):
            raise PuzzleError(self.summary)
        return entries


def remarks() -> dict[str, str]:
    """What may happen to a row, and how to overrule it."""
    return {
        "heading": translate("Left out, as a title or a heading: {rows}. If it is a word, keep that row."),
        "empty": translate("Left out, with no word: {rows}. Fill it in, or choose another column."),
        "value": translate(
            "Left out, as a logical value, error or unsaved formula: {rows}. Enter it as text."
        ),
        "lost": translate("Left out, as a letter was lost in saving: {rows}. Retype it, and save as UTF-8."),
        "long": translate("Left out, as too long: {rows}. A word may have 50 letters, and a clue 500."),
        "unfit": translate(
            "Left out, as no grid can hold it: {rows}. "
            "A word needs two or more Latin, Greek or Cyrillic letters, and no digits."
        ),
        "first": translate("Kept, though it may be a heading: {rows}. If it is one, leave that row out."),
        "aside": translate("Hidden without the part in brackets: {rows}. To hide it all, remove them."),
        "whole": translate("Hidden whole: {rows}. If a part is a clue, set it off as in the other rows."),
    }
