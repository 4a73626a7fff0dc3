"""A hidden message lies in the first cells that no word uses. Unless words break it up, it shows."""

from collections.abc import Container, Iterable

from gamekit.language import translate
from gamekit.wordsearch.board import OUTSIDE
from gamekit.wordsearch.puzzle import Puzzle


def stretches(cells: Iterable[int], left_over: Container[int], length: int) -> list[list[int]]:
    """The message's cells, in groups that follow one another with no word's letter between."""
    groups: list[list[int]] = [[]]
    for cell in cells:
        if not length:
            break
        if cell in left_over:
            groups[-1].append(cell)
            length -= 1
        elif groups[-1]:
            groups.append([])
    return groups


def harmless_length(length: int) -> int:
    """How many letters of a message may stand together and tell nothing."""
    return 2 if length > 5 else 1


def message_remarks(puzzle: Puzzle) -> list[str]:
    """Says so if enough of the message stands together to be read before any word is found."""
    length = sum(map(str.isalpha, puzzle.message))
    if not length:
        return []
    cells = [cell for cell, letter in enumerate("".join(puzzle.letters)) if letter != OUTSIDE]
    used = {x + y * puzzle.width for word in puzzle.words for x, y in word.cells}
    longest = max(map(len, stretches(cells, set(cells) - used, length)))
    if longest <= min(4, max(2, length // 2)):
        return []
    return [
        translate(
            "{count} letters of the message stand together, and may be read before any word is found. "
            "More words or a shorter message would hide it better.",
            count=longest,
        )
    ]
