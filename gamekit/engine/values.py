"""Checks on what a game hands to the kit. A browser ignores a bad value without a word; we name it."""

import functools
import math
import re
import reprlib
from typing import Any, TypeAlias

import tinycss2
from tinycss2 import color4

from gamekit.engine.errors import bad_value, did_you_mean, suggest
from gamekit.language import translate

Color: TypeAlias = str | tuple[float, float, float]

# Far off any screen, yet well inside what a canvas computes exactly.
FARTHEST = 1e6
LONGEST_TEXT = 1000
PLAIN_NUMBERS = (float, int)
# Python refuses to write out more than 4,300 digits, and is slow to write nearly so many.
TOO_LONG_TO_WRITE = 10**LONGEST_TEXT
COLOR_NAMES = frozenset(getattr(color4, "_COLOR_KEYWORDS", ()))


def number(value: Any, name: str) -> float:
    """`value` as a plain finite float. NumPy numbers, fractions and decimals are welcome."""
    if type(value) is float:
        if -1e6 < value < 1e6:  # FARTHEST, written out: this runs for every number in every frame.
            return value
    elif type(value) is int and -1_000_000 < value < 1_000_000:
        return float(value)
    try:
        if isinstance(value, str | bytes):
            raise TypeError
        result = float(value)
    except OverflowError:
        result = FARTHEST if value > 0 else -FARTHEST
    except (TypeError, ValueError):
        raise _not_a_number(TypeError, name, value) from None
    if not math.isfinite(result):
        raise _not_a_number(ValueError, name, result)
    return max(-FARTHEST, min(FARTHEST, result))


def _not_a_number(kind: type[Exception], name: str, value: object) -> Exception:
    sentence = translate(
        "{name} should be an ordinary number, but it is {value}.", name=name, value=brief(value)
    )
    error = bad_value(kind, sentence, value)
    vars(error)["wanted"] = float
    return error


def fraction(value: Any, name: str) -> float:
    """`value`, held between 0 and 1."""
    return 1.0 if type(value) is int and value == 1 else max(0.0, min(1.0, number(value, name)))


def words(value: object) -> str:
    """Anything, as text of a length that can be shown."""
    try:
        return str(value)[:LONGEST_TEXT]
    except ValueError as error:
        if not has_too_many_digits(error):
            raise
        return brief(value)


def has_too_many_digits(error: BaseException) -> bool:
    """Whether this is Python's refusal to write out a huge number, which has no class of its own."""
    return isinstance(error, ValueError) and any(
        isinstance(said, str) and "integer string conversion" in said for said in error.args
    )


def brief(value: object) -> str:
    """A short repr that never raises."""
    return _brief.repr(value)


def rounded(value: object, most_items: int = 6) -> str:
    """Like `brief`, with every float in it cut to two decimals."""
    _rounded.maxlist = most_items
    _rounded.maxlevel = 6 if most_items <= 6 else 2
    return _rounded.repr(value)


class _Brief(reprlib.Repr):
    def __init__(self) -> None:
        super().__init__()
        self.maxstring = self.maxother = 100
        self.maxdict = 8

    def repr1(self, x: Any, level: int) -> str:
        if isinstance(x, int) and abs(x) >= TOO_LONG_TO_WRITE:
            power, rest = divmod(round(math.log10(abs(x)), 6), 1)
            return f"{'-' if x < 0 else ''}{10**rest:.3g}e+{power:.0f}"
        return super().repr1(x, level)


class _Rounded(_Brief):
    def repr_instance(self, x: Any, level: int) -> str:
        """Python's own text for a pupil's object gives only its address."""
        if type(x).__repr__ is not object.__repr__ or not hasattr(x, "__dict__"):  # type: ignore[comparison-overlap]
            return super().repr_instance(x, level)
        shown = [
            f"{name}={'…' if hasattr(value, '__dict__') else self.repr1(value, min(1, level - 1))}"
            for name, value in list(vars(x).items())[: self.maxdict if level > 0 else 0]
        ]
        return f"{type(x).__name__}({', '.join(shown)})"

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
    match value:
        case [red, green, blue, alpha] if all(type(part) in PLAIN_NUMBERS for part in value):
            # Other kits count the fourth to 1 or to 255. A guess would flash in the middle of a fade.
            alpha = number(alpha, "color")
            parts = (
                *(round(number(part, "color")) for part in (red, green, blue)),
                round(alpha / 255 if alpha > 1 else alpha, 2),
            )
            sentence = translate(
                "A colour has three numbers, not four. For a see-through colour, write {code}.",
                code=f'"rgba{parts}"',
            )
        case tuple() | list():
            sentence = translate(
                "A colour has three numbers, like (255, 128, 0), but this is {value}.", value=brief(value)
            )
        case _:
            sentence = translate(
                'A colour is a name in quotes, like "tomato", but this is {value}.', value=brief(value)
            )
    raise bad_value(TypeError, sentence, value)


@functools.lru_cache(maxsize=4096)
def _checked_css(text: str) -> str:
    token = tinycss2.parse_one_component_value(text)
    if not _is_color(token):
        sentence = translate("{value} is not a colour that I know.", value=brief(text))
        raise bad_value(ValueError, sentence + _color_meant(text.strip()), text)
    if _browsers_reject(token):
        *channels, alpha = color4.parse_color(token).to("srgb")
        return f"rgba{(*(round(255 * (channel or 0)) for channel in channels), alpha)}"
    return text.strip()


def _color_meant(text: str) -> str:
    if re.fullmatch(r"[0-9a-fA-F]{6}", text):
        return suggest(f'"#{text}"')
    if numbers := re.fullmatch(r"\(?(\d+), *(\d+), *(\d+)\)?", text):
        return suggest('"rgb({}, {}, {})"'.format(*numbers.groups()))
    examples = " " + translate('Use an English name, like "red", or a code, like "#ff8800".')
    return did_you_mean(text[:LONGEST_TEXT], COLOR_NAMES) or examples


def _is_color(token: Any) -> bool:
    # tinycss2's color4 predates color-mix(), which holds two colours.
    if token.type == "function" and token.lower_name == "color-mix":
        return sum(_is_color(part) and not _browsers_reject(part) for part in token.arguments) == 2
    try:
        return color4.parse_color(token) is not None
    except ValueError:  # For "color()".
        return False


def _browsers_reject(token: Any) -> bool:
    """tinycss2 lets "hsl(120, 100, 50)" pass, but a browser wants % signs there, and no commas in hwb."""
    if token.type != "function" or token.lower_name not in ("rgb", "rgba", "hsl", "hsla", "hwb"):
        return False
    kinds = [part.type for part in token.arguments if part.type not in ("whitespace", "comment", "literal")]
    if "," in token.arguments and (token.lower_name == "hwb" or "ident" in kinds):
        return True
    return not token.lower_name.startswith("rgb") and "number" in kinds[1:3]
