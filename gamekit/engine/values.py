"""Checks on what a game hands to the kit. A browser ignores a bad value without a word; we name it."""

import functools
import math
import reprlib
from typing import Any, TypeAlias

import tinycss2
from tinycss2 import color4

from gamekit.engine.errors import did_you_mean, plain
from gamekit.language import translate

Color: TypeAlias = str | tuple[float, float, float]

# Far off any screen, yet well inside what a canvas computes exactly.
FARTHEST = 1e6
LONGEST_TEXT = 1000
PLAIN_NUMBERS = (float, int)


def number(value: Any, name: str) -> float:
    """`value` as a plain finite float. NumPy numbers, fractions and decimals are welcome."""
    if type(value) in PLAIN_NUMBERS and -FARTHEST < value < FARTHEST:
        return float(value)
    try:
        if isinstance(value, str | bytes):
            raise TypeError
        result = float(value)
    except OverflowError:
        result = FARTHEST if value > 0 else -FARTHEST
    except (TypeError, ValueError):
        raise plain(TypeError, _not_a_number(name, value)) from None
    if not math.isfinite(result):
        raise plain(ValueError, _not_a_number(name, result))
    return max(-FARTHEST, min(FARTHEST, result))


def _not_a_number(name: str, value: object) -> str:
    return translate("{name} should be an ordinary number, but it is {value}.", name=name, value=brief(value))


def fraction(value: Any, name: str) -> float:
    """`value`, held between 0 and 1."""
    return 1.0 if type(value) is int and value == 1 else max(0.0, min(1.0, number(value, name)))


def words(value: object) -> str:
    """Anything, as text of a length that can be shown."""
    return str(value)[:LONGEST_TEXT]


def brief(value: object) -> str:
    """A short repr that never raises."""
    return _brief.repr(value)


def rounded(value: object) -> str:
    """Like `brief`, with every float in it cut to two decimals."""
    return _rounded.repr(value)


class _Brief(reprlib.Repr):
    def __init__(self) -> None:
        super().__init__()
        self.maxstring = self.maxother = 100
        self.maxdict = 8


class _Rounded(_Brief):
    def repr1(self, x: Any, level: int) -> str:
        # Not `repr_float`, which goes by the type's name and so misses NumPy's floats.
        return super().repr1(round(float(x), 2) if isinstance(x, float) else x, level)


_brief, _rounded = _Brief(), _Rounded()


def css_color(value: Any) -> str:
    """Any CSS colour, or (red, green, blue) from 0 to 255, as a CSS string."""
    if isinstance(value, str):
        return _checked_css(value)
    if isinstance(value, tuple | list) and len(value) == 3:
        red, green, blue = (round(number(part, "color")) for part in value)
        return f"rgb({red}, {green}, {blue})"
    sentence = translate(
        'A colour is a name in quotes, like "tomato", but this is {value}.', value=brief(value)
    )
    raise plain(TypeError, sentence)


@functools.lru_cache(maxsize=4096)
def _checked_css(text: str) -> str:
    if _is_color(tinycss2.parse_one_component_value(text)):
        return text.strip()
    sentence = translate("{value} is not a colour that I know.", value=brief(text))
    raise plain(ValueError, sentence + did_you_mean(text, getattr(color4, "_COLOR_KEYWORDS", ())))


def _is_color(token: Any) -> bool:
    # tinycss2's color4 predates color-mix(), which holds two colours.
    if token.type == "function" and token.lower_name == "color-mix":
        return sum(map(_is_color, token.arguments)) == 2
    return color4.parse_color(token) is not None
