"""A teacher's words and clues, made ready for a grid."""

from collections.abc import Iterable, Mapping, Sequence
from itertools import islice
from typing import NamedTuple

from gamekit.language import translate
from gamekit.wordsearch import limits
from gamekit.wordsearch.alphabets import capitals, grid_letters, tidy
from gamekit.wordsearch.errors import PuzzleError, notice, quoted


class WordEntry(NamedTuple):
    """A word or phrase as it was listed, and its clue."""

    word: str
    clue: str = ""


Words = Iterable[str | Sequence[str]] | Mapping[str, str]


def as_entries(words: Words) -> list[WordEntry]:
    """Entries from words, (word, clue) pairs or a dictionary of clues. Empty ones are dropped."""
    if not isinstance(words, Iterable):
        raise _not_a_word(words)
    items = list(islice(words.items() if isinstance(words, Mapping) else words, limits.LIST_ROWS + 1))
    if len(items) > limits.LIST_ROWS:
        raise too_many_rows()
    return [entry for entry in map(_entry, items) if any(entry)]


def _entry(item: object) -> WordEntry:
    if isinstance(item, str):
        return WordEntry(limited_text(item))
    if isinstance(item, Sequence) and len(item) in (1, 2):
        texts = [text or "" for text in item]
        if all(isinstance(text, str) for text in texts):
            return WordEntry(*map(limited_text, texts))
    raise _not_a_word(item)


def _not_a_word(item: object) -> PuzzleError:
    return PuzzleError(translate("{value} is not a word or a (word, clue) pair.", value=quoted(item)))


def limited_text(text: str) -> str:
    """A title, phrase, clue or message, tidied."""
    if len(text) > limits.TEXT_LENGTH:
        raise PuzzleError(
            translate(
                "{text} is too long. The limit is {limit} characters.",
                text=quoted(text),
                limit=limits.TEXT_LENGTH,
            )
        )
    return tidy(text)


def words_to_avoid(phrases: list[object], language: str) -> tuple[str, ...]:
    """A teacher's additions to the rude words, as grid letters."""
    if len(phrases) > limits.FILE_WORDS:
        raise PuzzleError(
            translate("There are too many words to avoid. The limit is {limit}.", limit=limits.FILE_WORDS)
        )
    return tuple(sorted({grid_letters(tidy(str(phrase)), language) for phrase in phrases} - {""}))


def too_many_rows() -> PuzzleError:
    return PuzzleError(
        translate(
            "The list is too large. The limit is {rows} rows and {columns} columns.",
            rows=limits.LIST_ROWS,
            columns=limits.LIST_COLUMNS,
        )
    )


def by_letters(entries: Iterable[WordEntry], language: str) -> dict[str, WordEntry]:
    """Each entry in capitals, under the letters that hide it. Repeats are merged, and keep every clue."""
    labels: dict[str, str] = {}
    clues: dict[str, dict[str, None]] = {}
    repeats: dict[str, None] = {}
    faults: dict[str, None] = {}
    for word, clue in entries:
        try:
            text = _letters(word, clue, language)
        except PuzzleError as error:
            faults[str(error)] = None
            continue
        if text in labels:
            repeats[word] = None
        labels.setdefault(text, capitals(word, language))
        clues.setdefault(text, {})[clue] = None
    if faults:
        too_long = [labels[text] for text in labels if len(text) > limits.SIDE]
        raise PuzzleError(" ".join([*faults, *([too_long_for_any_grid(too_long)] if too_long else [])]))
    if repeats:
        notice(
            translate("Listed more than once, and kept once: {words}.", words=", ".join(map(quoted, repeats)))
        )
    merged = {text: "; ".join(filter(None, clues[text])) for text in labels}
    return {text: WordEntry(labels[text], _shortened(merged[text])) for text in labels}


def _letters(word: str, clue: str, language: str) -> str:
    if len(text := grid_letters(word, language)) < 2:
        raise PuzzleError(
            translate("{word} is too short to hide. A word needs two letters.", word=quoted(word or clue))
        )
    return text


def _shortened(clue: str) -> str:
    return clue if len(clue) <= limits.TEXT_LENGTH else clue[: limits.TEXT_LENGTH - 1] + "…"


def too_long_for_any_grid(words: Iterable[str]) -> str:
    return translate(
        "Too long for the largest grid, {side}×{side}: {words}.",
        side=limits.SIDE,
        words=", ".join(map(quoted, words)),
    )


def listed(names: Iterable[object], most: int = 20) -> str:
    """Names for a message, cut short when there are very many."""
    every = [str(name) for name in names]
    if len(every) <= most:
        return ", ".join(every)
    return translate("{names} and {count} more", names=", ".join(every[:most]), count=len(every) - most)
