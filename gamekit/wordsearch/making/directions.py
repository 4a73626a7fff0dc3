"""The ways that words may run: named levels, or any set of directions."""

import re
from collections.abc import Iterable
from types import MappingProxyType

from gamekit.language import translate
from gamekit.wordsearch.board import DIRECTION_NAMES
from gamekit.wordsearch.errors import PuzzleError, one_of, quoted

DIFFICULTIES = MappingProxyType({"easy": (0, 2), "medium": (0, 1, 2, 3), "hard": tuple(range(8))})

Directions = str | int | Iterable[str | int]


def allowed_directions(difficulty: str, directions: Directions | None) -> tuple[int, ...]:
    """The numbers of the chosen directions, or else those of the level."""
    unknown = translate("There is no difficulty called {name}. Choose from: {known}.")
    level = DIFFICULTIES[one_of(DIFFICULTIES, difficulty, unknown)]
    if directions is None:
        return level
    if isinstance(directions, str) or not isinstance(directions, Iterable):
        directions = re.findall(r"[^\s,;]+", str(directions))
    chosen = tuple(sorted(set(map(_direction, directions))))
    if not chosen:
        raise PuzzleError(translate("Choose at least one direction."))
    return chosen


def _direction(value: object) -> int:
    for number, name in enumerate(DIRECTION_NAMES):
        if str(value).strip().lower().replace("_", "-") in (name, str(number)):
            return number
    raise PuzzleError(
        translate(
            "There is no direction called {name}. Use 0 to 7, or: {known}.",
            name=quoted(value),
            known=", ".join(DIRECTION_NAMES),
        )
    )
