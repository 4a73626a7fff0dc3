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


def bad_value(kind: type[ErrorType], sentence: str, value: object) -> ErrorType:
    """Like `plain`, for a value that the game handed over. The pupil is shown the line that holds it."""
    error = plain(kind, sentence)
    vars(error)["culprit"] = value
    return error


def nearest(name: str, known: Iterable[str], cutoff: float = 0.7) -> str | None:
    """The known word that is spelt most like `name`, if any is near enough."""
    by_lower_case = {word.lower(): word for word in known if not word.startswith("_") and word != name}
    near = difflib.get_close_matches(name.lower(), by_lower_case, n=1, cutoff=cutoff)
    return by_lower_case[near[0]] if near else None


def suggest(name: str | None) -> str:
    """A question that offers `name`, with a space before it; or nothing."""
    return " " + translate("Did you mean {name}?", name=name) if name else ""


def did_you_mean(name: str, known: Iterable[str], prefix: str = "") -> str:
    """Suggest the nearest spelling, if there is one."""
    near = nearest(name, known)
    return suggest(near and prefix + near)
