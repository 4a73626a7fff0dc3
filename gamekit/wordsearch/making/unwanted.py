"""Finds what must not appear by chance: rude words, and second copies of the words to find."""

import unicodedata
from collections import defaultdict
from collections.abc import Sequence
from functools import lru_cache
from pathlib import Path

from gamekit.wordsearch.board import Board, positions

RUDE_LISTS = Path(__file__).parents[1] / "rude"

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


@lru_cache(maxsize=4)
def _rude_tree(avoid: tuple[str, ...]) -> _Tree:
    lines = [line for file in RUDE_LISTS.glob("*.txt") for line in file.read_text("utf-8").splitlines()]
    words = [*(line.upper() for line in lines if line.isalpha()), *avoid]
    return _tree(sorted("".join(map(_plain, word)) for word in words))


def rude_runs(board: Board, avoid: tuple[str, ...]) -> list[list[int]]:
    """The cells of every rude word on the board."""
    bits: defaultdict[str, int] = defaultdict(int)
    for letter, where in board.bits.items():
        bits[_plain(letter)] |= where
    runs: list[list[int]] = []

    def follow(tree: _Tree, reached: int, length: int) -> None:
        for letter, complete, branches in tree:
            if found := reached & bits[letter]:
                if complete:
                    runs.extend(board.lines.run(position, length) for position in positions(found))
                follow(branches, found << 1, length + 1)

    follow(_rude_tree(avoid), -1, 1)
    return runs


def word_runs(board: Board, words: Sequence[str], known: Sequence[int]) -> list[list[int]]:
    """The cells of every copy of each word, apart from those at its known positions."""
    return [
        board.lines.run(position, len(word))
        for word, meant in zip(words, known, strict=True)
        if (found := board.find(word)) != meant
        for position in positions(found & ~meant)
    ]


def is_part(run: list[int], whole: Sequence[int]) -> bool:
    """Whether the run is an unbroken part of the whole, read either way."""
    if run[0] not in whole or run[-1] not in whole:
        return False
    first, last = sorted((whole.index(run[0]), whole.index(run[-1])))
    return last - first + 1 == len(run) and set(whole[first : last + 1]) == set(run)
