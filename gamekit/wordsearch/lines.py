"""Every line of a grid, in all eight directions, laid end to end.

Along this one sequence a word always runs forwards, whatever its direction in the grid. So finding a
word is str.find, and finding room for one is a few shifts of an integer.
"""

from bisect import bisect_right
from collections.abc import Iterator, Sequence
from functools import lru_cache

DIRECTIONS = ((0, 1), (1, 1), (1, 0), (1, -1), (0, -1), (-1, -1), (-1, 0), (-1, 1))
DIRECTION_NAMES = ("down", "down-right", "right", "up-right", "up", "up-left", "left", "down-left")

OUTSIDE = " "
BLANK = "."


def opposite(direction: int) -> int:
    return (direction + 4) % 8


def is_diagonal(direction: int) -> bool:
    return direction % 2 == 1


class Lines:
    """Cells are numbered row by row. Each row ends in one more, outside the grid, that stops every line."""

    def __init__(self, width: int, height: int) -> None:
        self.width, self.height, self.stride = width, height, width + 1
        self.cell_at: list[int] = []
        self.starts: list[int] = []
        self._slices: list[slice] = []
        # A spare row below the grid stops the lines that run downwards.
        count = self.stride * (height + 1)
        for dx, dy in DIRECTIONS:
            step = dx + dy * self.stride
            self.starts.append(len(self.cell_at))
            for offset in range(abs(step)):
                first = offset if step > 0 else count - 1 - offset
                self._slices.append(slice(first, None, step))
                self.cell_at.extend(range(count)[first::step])
        self.starts.append(len(self.cell_at))

    def cells(self, rows: Sequence[str]) -> list[str]:
        return [*OUTSIDE.join(rows), *OUTSIDE * (self.stride + 1)]

    def rows(self, cells: Sequence[str]) -> tuple[str, ...]:
        flat = "".join(cells)
        return tuple(flat[y * self.stride : y * self.stride + self.width] for y in range(self.height))

    def text(self, cells: Sequence[str]) -> str:
        flat = "".join(cells)
        return "".join([flat[part] for part in self._slices])

    def run(self, position: int, length: int) -> list[int]:
        """The cells of a word that starts at this position in the sequence."""
        return self.cell_at[position : position + length]

    def direction(self, position: int) -> int:
        return bisect_right(self.starts, position) - 1

    def place(self, position: int) -> tuple[int, int, int]:
        """A position in the sequence as x, y and direction."""
        y, x = divmod(self.cell_at[position], self.stride)
        return x, y, self.direction(position)


@lru_cache(maxsize=4)
def lines_of(width: int, height: int) -> Lines:
    return Lines(width, height)


def find_all(text: str, word: str) -> Iterator[int]:
    position = text.find(word)
    while position >= 0:
        yield position
        position = text.find(word, position + 1)
