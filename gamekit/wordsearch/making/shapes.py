"""Empty grids: rectangles, named shapes and shapes that a teacher draws."""

import re
from collections.abc import Callable, Sequence
from itertools import pairwise

from gamekit.language import translate
from gamekit.wordsearch import limits
from gamekit.wordsearch.board import BLANK, OUTSIDE
from gamekit.wordsearch.errors import PuzzleError, quoted

# The right half's outline, from the top. A fat star, as thin points hold no words.
_STAR = ((0, -1.12), (0.36, -0.42), (1.12, -0.3), (0.58, 0.27), (0.72, 1.08), (0, 0.7))


def _star(x: float, y: float) -> bool:
    edges_to_the_right = sum(
        (y1 > y) != (y2 > y) and x < x1 + (y - y1) * (x2 - x1) / (y2 - y1)
        for (x1, y1), (x2, y2) in pairwise(_STAR)
    )
    return edges_to_the_right % 2 == 1


def _heart(x: float, y: float) -> bool:
    in_lobe = (x - 0.47) * (x - 0.47) + (y + 0.46) * (y + 0.46) <= 0.3
    return in_lobe or (y > -0.4 and x <= min(1, 1.06 - y, 0.9 - 0.6 * y))


# Each says whether a point is inside, with x from 0 (the middle) to 1 and y from -1 (the top) to 1.
# They use plain arithmetic only, which rounds alike on every machine.
_INSIDE: dict[str, Callable[[float, float], bool]] = {
    "rectangle": lambda x, y: True,
    "circle": lambda x, y: x * x + y * y <= 1.02,
    "diamond": lambda x, y: x + abs(y) <= 1.1,
    "heart": _heart,
    "star": _star,
    "triangle": lambda x, y: x <= (y + 1.2) / 2.1,
}
SHAPES = tuple(_INSIDE)


def parse_size(text: str | None) -> tuple[int | None, int | None]:
    """The width and height in "12x10", or in "12" for a square. No text leaves both open."""
    if text is None or not text.strip():
        return None, None
    if not (match := re.fullmatch(r"\s*(\d{1,9})\s*(?:[xX×*]\s*(\d{1,9})\s*)?", text)):
        raise PuzzleError(translate("{value} is not a size. Write it like 12x10.", value=quoted(text)))
    return int(match[1]), int(match[2] or match[1])


def named_shape(name: str, width: int, height: int) -> tuple[str, ...]:
    if name == "rectangle":
        return (BLANK * width,) * height
    across = [abs(2 * column + 1 - width) / width for column in range(width)]
    down = [(2 * row + 1 - height) / height for row in range(height)]
    return tuple("".join(BLANK if _INSIDE[name](x, y) else OUTSIDE for x in across) for y in down)


def drawn_shape(drawing: str | Sequence[str]) -> tuple[str, ...]:
    """Any mark is a cell. A space is outside, and so is a dot where there are other marks."""
    drawing = drawing.splitlines() if isinstance(drawing, str) else [str(row) for row in drawing]
    outside = "." if "".join("".join(drawing).split()).strip(".") else ""
    rows = [
        "".join(OUTSIDE if mark.isspace() or mark in outside else BLANK for mark in row) for row in drawing
    ]
    marked = [number for number, row in enumerate(rows) if BLANK in row]
    if not marked:
        raise PuzzleError(translate("The shape has no cells. Draw each one as #."))
    left = min(rows[number].index(BLANK) for number in marked)
    right = max(rows[number].rindex(BLANK) for number in marked) + 1
    if max(right - left, marked[-1] + 1 - marked[0]) > limits.SIDE:
        raise PuzzleError(translate("The shape is too large. The limit is {side}×{side}.", side=limits.SIDE))
    return tuple(row.ljust(right)[left:right] for row in rows[marked[0] : marked[-1] + 1])
