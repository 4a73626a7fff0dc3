"""Errors that the kit raises when a game's code asks for something impossible."""

import difflib
from collections.abc import Iterable
from typing import NamedTuple, TypeVar

from gamekit.language import translate

ErrorType = TypeVar("ErrorType", bound=BaseException)


class Place(NamedTuple):
    """A line of the game's own code."""

    filename: str
    line: int
    function: str


class EndlessLoop(BaseException):
    """Not an Exception, so that a loop with `except Exception` in it cannot swallow it."""


def plain(kind: type[ErrorType], sentence: str, place: Place | None = None) -> ErrorType:
    """One of Python's own errors, marked as already worded for a pupil.

    `place` is the line at fault, for when the traceback does not pass through it.
    """
    error = kind(sentence)
    vars(error).update(sentence=sentence, place=place)
    return error


def did_you_mean(name: str, known: Iterable[str], prefix: str = "") -> str:
    """A question that offers the nearest spelling, with a space before it; or nothing."""
    by_lower_case = {word.lower(): word for word in known if not word.startswith("_") and word != name}
    near = difflib.get_close_matches(name.lower(), by_lower_case, n=1, cutoff=0.7)
    return " " + translate("Did you mean {name}?", name=prefix + by_lower_case[near[0]]) if near else ""
