"""A grid kept as one integer for each letter, so that a word is looked for everywhere at once.

Every line of the grid, in all eight directions, is laid end to end, and each position along that
sequence is one bit. A word then always runs towards higher bits, whatever its direction in the grid.
"""

import copy
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import lru_cache, reduce
from operator import or_

DIRECTIONS = ((0, 1), (1, 1), (1, 0), (1, -1), (0, -1), (-1, -1), (-1, 0), (-1, 1))
DIRECTION_NAMES = ("down", "down-right", "right", "up-right", "up", "up-left", "left", "down-left")

OUTSIDE = " "
BLANK = "."


def opposite(direction: int) -> int:
    return (direction + 4) % 8


def is_diagonal(direction: int) -> bool:
    return direction % 2 == 1


def positions(bits: int) -> Iterator[int]:
    while bits:
        position = bits.bit_length() - 1
        yield position
        bits ^= 1 << position


def spread(bits: int, length: int) -> int:
    """The positions at which a word of this length has a letter on one of these bits."""
    return reduce(or_, (bits << step for step in range(length)))


class Lines:
    """The sequence for one size of grid. A word's position in it is that of its last letter."""

    def __init__(self, width: int, height: int) -> None:
        self.width, self.height = width, height
        # Cells are numbered row by row. A spare column and a spare row, never used, end every line.
        self.stride = width + 1
        cells = range(self.stride * (height + 1))
        self._cell_at: list[int] = []
        self._starts: list[int] = []
        self.heading: list[int] = []
        for dx, dy in DIRECTIONS:
            step = dx + dy * self.stride
            self._starts.append(len(self._cell_at))
            self.heading.append((1 << len(cells)) - 1 << len(self._cell_at))
            for offset in range(abs(step)):
                self._cell_at.extend(cells[offset if step > 0 else -1 - offset :: step])
            # One direction may end on the cell where the next begins. A spare cell keeps them apart.
            self._cell_at.append(cells[-1])
        self._positions_of: list[list[int]] = [[] for _ in cells]
        for position, cell in enumerate(self._cell_at):
            self._positions_of[cell].append(position)
        self.bits_of = lru_cache(maxsize=1000)(self._bits_of)

    def _bits_of(self, cell: int) -> int:
        return sum(1 << position for position in self._positions_of[cell])

    def run(self, position: int, length: int) -> list[int]:
        """A word's cells, first to last."""
        return self._cell_at[position + 1 - length : position + 1]

    def direction(self, position: int) -> int:
        return bisect_right(self._starts, position) - 1

    def place(self, position: int, length: int) -> tuple[int, int, int]:
        """A word's x, y and direction."""
        y, x = divmod(self._cell_at[position + 1 - length], self.stride)
        return x, y, self.direction(position)


_lines_of = lru_cache(maxsize=2)(Lines)


class Board:
    def __init__(self, rows: Sequence[str]) -> None:
        self.lines = _lines_of(len(rows[0]), len(rows))
        self.cells = list(OUTSIDE.join(rows))
        self.bits: defaultdict[str, int] = defaultdict(int)
        bits, bits_of = self.bits, self.lines.bits_of
        for cell, letter in enumerate(self.cells):
            if letter != OUTSIDE:
                bits[letter] |= bits_of(cell)

    def copy(self) -> "Board":
        other = copy.copy(self)
        other.cells, other.bits = self.cells.copy(), self.bits.copy()
        return other

    def rows(self) -> tuple[str, ...]:
        flat, lines = "".join(self.cells), self.lines
        return tuple(flat[start : start + lines.width] for start in range(0, len(flat), lines.stride))

    def blanks(self) -> list[int]:
        return [cell for cell, letter in enumerate(self.cells) if letter == BLANK]

    def put(self, cell: int, letter: str) -> None:
        bits = self.lines.bits_of(cell)
        self.bits[self.cells[cell]] ^= bits
        self.bits[letter] ^= bits
        self.cells[cell] = letter

    def find(self, word: str) -> int:
        """The positions that spell the word."""
        bits = self.bits
        found = bits[word[0]]
        for letter in word[1:]:
            found = found << 1 & bits[letter]
            if not found:
                break
        return found

    def room_for(self, word: str) -> int:
        """The positions where each cell is blank or has the word's letter already."""
        bits = self.bits
        blank = bits[BLANK]
        room = blank | bits[word[0]]
        for letter in word[1:]:
            room = room << 1 & (blank | bits[letter])
            if not room:
                break
        return room

    def crossings(self, word: str, room: int) -> list[int]:
        """Item n has the positions within `room` where the word shares at least n letters."""
        at_least = [room]
        for distance, letter in enumerate(reversed(word)):
            if shared := self.bits[letter] << distance & room:
                if most := at_least[-1] & shared:
                    at_least.append(most)
                for count in range(len(at_least) - 1 - bool(most), 0, -1):
                    at_least[count] |= at_least[count - 1] & shared
        return at_least
