"""Saved values, written as Python so that a tuple, or a number as a dictionary's key, comes back the same."""

import ast
import itertools
import math
import numbers
from collections.abc import Iterator

from gamekit.engine.errors import plain
from gamekit.engine.inputs import Saved
from gamekit.engine.values import brief
from gamekit.language import translate

MOST_SAVED_LETTERS = 100_000
DEEPEST = 20


class SavedValues(dict[str, str]):
    """Each name, with its value as `written`. It keeps count of its letters, so a save looks at no other."""

    def __init__(self, saved: Saved) -> None:
        super().__init__(saved)
        self._letters = sum(map(len, self)) + sum(map(len, self.values()))

    def put(self, name: str, text: str) -> None:
        letters = self._letters + len(text) + (-len(self[name]) if name in self else len(name))
        if letters > MOST_SAVED_LETTERS:
            raise _too_much()
        self[name], self._letters = text, letters


def saved_name(name: object) -> str:
    if isinstance(name, str):
        return name
    sentence = translate(
        'A saved value needs a name in quotes first, like "best", but this is {value}.', value=brief(name)
    )
    raise plain(TypeError, sentence)


def read_value(text: str) -> object:
    return ast.literal_eval(text)


def written(value: object) -> str:
    return repr(_plain(value, DEEPEST, itertools.count(1)))


def _plain(value: object, depth: int, count: Iterator[int]) -> object:
    if depth < 0 or next(count) > MOST_SAVED_LETTERS:
        raise _too_much()
    match value:
        case None | bool():
            return value
        case str():
            return str(value)
        case numbers.Integral():
            return int(value)
        case numbers.Real() if math.isfinite(value):
            return float(value)
        case dict():
            return {_plain(k, depth - 1, count): _plain(v, depth - 1, count) for k, v in value.items()}
    for kind in (list, tuple, set):
        if isinstance(value, kind):
            return kind(_plain(item, depth - 1, count) for item in value)
    sentence = translate(
        "Only numbers, text, True, False, None, and lists or dictionaries of them can be saved, not {value}.",
        value=brief(value),
    )
    raise plain(TypeError, sentence)


def _too_much() -> ValueError:
    sentence = translate("That is too much to save. A game can keep {n} letters.", n=MOST_SAVED_LETTERS)
    return plain(ValueError, sentence)
