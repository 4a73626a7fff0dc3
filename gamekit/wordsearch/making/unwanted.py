"""Finds what must not appear by chance: rude words, and second copies of the words to find."""

import unicodedata
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import islice
from pathlib import Path

from gamekit.places import visible
from gamekit.wordsearch.board import Board, positions, spread

RUDE_LISTS = Path(__file__).parents[1] / "rude"
# Words often do not show their language. Turkish is left out, as its list would bar GOT and PIC everywhere.
ALWAYS_GUARDED = ("en", "pl", "de", "es", "el", "uk")
MOST_RUNS = 3000

# Words that begin alike share a branch: each has a letter, whether a word ends there, and what may follow.
_Tree = list[tuple[str, bool, "_Tree"]]


@lru_cache(maxsize=1024)
def _plain(letter: str) -> str:
    """A rude word is as rude with an accent missing, or with one too many."""
    return "L" if letter == "Ł" else unicodedata.normalize("NFD", letter)[0]


def _tree(words: list[str]) -> _Tree:
    endings = defaultdict(list)
    for word in words:
        endings[word[0]].append(word[1:])
    return [(letter, "" in rest, _tree([*filter(None, rest)])) for letter, rest in endings.items()]


def unwanted_words(language: str, avoid: tuple[str, ...]) -> tuple[str, ...]:
    """The rude words to keep out of a grid in this language, and the teacher's own."""
    return (*_rude_words(language), *avoid)


@lru_cache(maxsize=8)
def _rude_words(language: str) -> list[str]:
    files = [file for file in visible(RUDE_LISTS, "*.txt") if file.stem in (*ALWAYS_GUARDED, language)]
    return [line.upper() for file in files for line in file.read_text("utf-8").splitlines() if line.isalpha()]


@lru_cache(maxsize=4)
def _rude_tree(unwanted: tuple[str, ...]) -> _Tree:
    return _tree(sorted("".join(map(_plain, word)) for word in unwanted))


def rude_runs(board: Board, unwanted: tuple[str, ...], within: int = -1) -> Iterator[list[int]]:
    """The cells of every unwanted word on the board that has a letter at one of the positions `within`."""
    bits: defaultdict[str, int] = defaultdict(int)
    for letter, where in board.bits.items():
        bits[_plain(letter)] |= where

    found_at: list[tuple[int, int]] = []

    def follow(tree: _Tree, reached: int, length: int) -> None:
        for letter, complete, branches in tree:
            if found := reached & bits[letter]:
                if complete:
                    found_at.append((found & spread(within, length), length))
                follow(branches, found << 1, length + 1)

    follow(_rude_tree(unwanted), -1, 1)
    return (board.lines.run(position, length) for found, length in found_at for position in positions(found))


def word_runs(board: Board, words: Sequence[str], known: Sequence[int]) -> Iterator[list[int]]:
    """The cells of every copy of each word, apart from those at its known positions."""
    return (
        board.lines.run(position, len(word))
        for word, meant in zip(words, known, strict=True)
        if (found := board.find(word)) != meant
        for position in positions(found & ~meant)
    )


def few(runs: Iterable[list[int]]) -> list[list[int]]:
    """A grid of one letter has millions of runs. Where there are this many, the rest change nothing."""
    return list(islice(runs, MOST_RUNS))


def is_part(run: list[int], whole: Sequence[int]) -> bool:
    """Whether the run is an unbroken part of the whole, read either way."""
    if run[0] not in whole or run[-1] not in whole:
        return False
    first, last = sorted((whole.index(run[0]), whole.index(run[-1])))
    return last - first + 1 == len(run) and set(whole[first : last + 1]) == set(run)
