"""A teacher's words and clues, made ready for a grid."""

from collections.abc import Iterable, Mapping, Sequence
from itertools import islice
from typing import NamedTuple

from gamekit.language import translate
from gamekit.wordsearch import limits
from gamekit.wordsearch.alphabets import capitals, grid_letters
from gamekit.wordsearch.errors import PuzzleError, notice, quoted
from gamekit.wordsearch.reading.loading import limited_text


class Entry(NamedTuple):
    """A word or phrase as it was listed, and its clue."""

    word: str
    clue: str = ""


Words = Iterable[str | Sequence[str]] | Mapping[str, str]


def as_entries(words: Words) -> list[Entry]:
    """Entries from words, (word, clue) pairs or a dictionary of clues. Empty ones are dropped."""
    if not isinstance(words, Iterable):
        raise _not_a_word(words)
    items = list(islice(words.items() if isinstance(words, Mapping) else words, limits.LIST_ROWS + 1))
    if len(items) > limits.LIST_ROWS:
        raise too_many_rows()
    return [entry for entry in map(_entry, items) if any(entry)]


def _entry(item: object) -> Entry:
    if isinstance(item, str):
        return Entry(limited_text(item))
    if isinstance(item, Sequence) and len(item) in (1, 2):
        texts = [text or "" for text in item]
        if all(isinstance(text, str) for text in texts):
            return Entry(*map(limited_text, texts))
    raise _not_a_word(item)


def _not_a_word(item: object) -> PuzzleError:
    return PuzzleError(translate("{value} is not a word or a (word, clue) pair.", value=quoted(item)))


def too_many_rows() -> PuzzleError:
    return PuzzleError(
        translate(
            "The list is too large. The limit is {rows} rows and {columns} columns.",
            rows=limits.LIST_ROWS,
            columns=limits.LIST_COLUMNS,
        )
    )


def by_letters(entries: Iterable[Entry], language: str) -> dict[str, Entry]:
    """Each entry in capitals, under the letters that hide it. Repeats are merged, and keep every clue."""
    labels: dict[str, str] = {}
    clues: dict[str, dict[str, None]] = {}
    repeats: dict[str, None] = {}
    for word, clue in entries:
        text = grid_letters(word, language)
        if len(text) < 2:
            raise PuzzleError(
                translate("{word} is too short to hide. A word needs two letters.", word=quoted(word or clue))
            )
        if text in labels:
            repeats[word] = None
        labels.setdefault(text, capitals(word, language))
        clues.setdefault(text, {})[clue] = None
    if repeats:
        notice(
            translate("Listed more than once, and kept once: {words}.", words=listed(map(quoted, repeats)))
        )
    return {
        text: Entry(label, limited_text("; ".join(filter(None, clues[text]))))
        for text, label in labels.items()
    }


def listed(names: Iterable[object], most: int = 20) -> str:
    """Names for a message, cut short when there are very many."""
    every = [str(name) for name in names]
    if len(every) <= most:
        return ", ".join(every)
    return translate("{names} and {count} more", names=", ".join(every[:most]), count=len(every) - most)
