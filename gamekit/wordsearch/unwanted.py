"""Finds what must not appear by chance: rude words, and second copies of the words to find."""

import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from pathlib import Path

from gamekit.wordsearch.lines import Lines, find_all

RUDE_LISTS = Path(__file__).parent / "rude"


class _WithoutAccents(dict[int, str]):
    """A table for str.translate. A rude word is as rude with an accent missing, or with one too many."""

    def __missing__(self, code: int) -> str:
        self[code] = unicodedata.normalize("NFD", chr(code))[0]
        return self[code]


_WITHOUT_ACCENTS = _WithoutAccents({ord("Ł"): "L"})


@cache
def _rude_words() -> tuple[str, ...]:
    files = sorted(RUDE_LISTS.glob("*.txt"), key=lambda file: file.name)
    lines = [line.strip() for file in files for line in file.read_text("utf-8-sig").splitlines()]
    return tuple(line.upper().translate(_WITHOUT_ACCENTS) for line in lines if line.isalpha())


class Unwanted:
    def __init__(self, lines: Lines, words: Iterable[str], avoid: Iterable[str] = ()) -> None:
        self._lines = lines
        self._words = list(words)
        self._rude = [*_rude_words(), *(word.translate(_WITHOUT_ACCENTS) for word in avoid)]

    def runs(self, cells: Sequence[str]) -> Iterator[list[int]]:
        """The cells of every rude word and every listed word. The caller knows which are meant."""
        text = self._lines.text(cells)
        plain = self._lines.text("".join(cells).translate(_WITHOUT_ACCENTS))
        for within, words in ((text, self._words), (plain, self._rude)):
            for word in words:
                if word in within:
                    for position in find_all(within, word):
                        yield self._lines.run(position, len(word))
