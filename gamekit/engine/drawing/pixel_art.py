"""Pictures and maps that are drawn in letters."""

import functools
import hashlib
import html
import itertools
import textwrap
from collections.abc import Iterable, Mapping
from typing import Any

from gamekit.engine import palette
from gamekit.engine.drawing.images import ImageFile
from gamekit.engine.errors import bad_value, plain
from gamekit.engine.values import Color, brief, css_color
from gamekit.language import translate

# Some emoji are followed by this invisible mark.
AS_EMOJI = "\N{VARIATION SELECTOR-16}"
LONGEST_SIDE = 128
SHOWN_SCALE = 8
COLORS = {
    "k": palette.INK,
    "s": "#a3abbd",
    "w": "#ffffff",
    "r": "#e63946",
    "o": "#ff8c2e",
    "y": palette.SUN,
    "g": "#2fb457",
    "c": palette.SKY,
    "b": "#2f66e0",
    "v": palette.VIOLET,
    "p": "#ff8fc7",
    "t": "#f2c29b",
    "n": "#8a5632",
    "#": palette.INK,
}


class Pixels(ImageFile):
    """An SVG, which stays sharp at any size and takes any CSS colour."""

    def __repr__(self) -> str:
        return f"<pixels {self.key}>"

    def _repr_svg_(self) -> str:
        return self.data.decode()


def pixels(text: str | Iterable[str], colors: Mapping[str, Color] | None = None) -> Pixels:
    """A picture drawn in letters, for a look or for screen.image. A dot is clear.

    k black, s silver, w white, r red, o orange, y yellow, g green, c cyan, b blue, v violet, p pink,
    t tan, n brown. `colors` adds letters or changes them: {"x": "gold"}
    """
    if not isinstance(text, str | list | tuple):
        sentence = translate("pixels needs rows of letters in quotes, not {value}.", value=brief(text))
        raise bad_value(TypeError, sentence, text)
    # A new object each time: of two pictures that began alike, painting one must not replace the other.
    return Pixels("pixels", *_drawn(tuple(rows_of(text)), tuple(own_colors(colors).items())))


def are_pixels(*looks: Any) -> bool:
    """Whether each is one picture, or else each is an animation of them."""
    is_animated = all(type(look) is list and look for look in looks)
    return all(type(each) is Pixels for each in (itertools.chain(*looks) if is_animated else looks))


def own_colors(colors: object) -> dict[str, str]:
    if colors is None:
        return {}
    if isinstance(colors, Mapping):
        by_letter = {str(letter).replace(AS_EMOJI, ""): color for letter, color in colors.items()}
        if all(len(letter) == 1 for letter in by_letter):
            return {letter: css_color(color) for letter, color in by_letter.items()}
    sentence = translate(
        "colors gives single letters their colours, like {code}, but it is {value}.",
        code='{"x": "gold"}',
        value=brief(colors),
    )
    raise bad_value(TypeError, sentence, colors)


def rows_of(text: object) -> list[str]:
    """Blank lines above and below, and indentation that all the rows share, do not count."""
    if isinstance(text, list | tuple) and all(isinstance(row, str) for row in text):
        text = "\n".join(text)
    if not isinstance(text, str):
        raise plain(TypeError, translate("A map is text in quotes, but this is {value}.", value=brief(text)))
    lines = "\n".join(text.replace(AS_EMOJI, "").expandtabs(4).splitlines())
    return textwrap.dedent(lines).strip("\n").split("\n")


# `draw` may ask for the same picture in every frame.
@functools.lru_cache(maxsize=256)
def _drawn(rows: tuple[str, ...], own: tuple[tuple[str, str], ...]) -> tuple[str, str, bytes]:
    width, height = max(1, *(len(row.rstrip()) for row in rows)), len(rows)
    if max(width, height) > LONGEST_SIDE:
        raise plain(ValueError, translate("A picture in letters is at most {n} by {n}.", n=LONGEST_SIDE))
    colors, paths = COLORS | dict(own), dict[str, str]()
    for y, row in enumerate(rows):
        x = 0
        for letter, run in itertools.groupby(row.rstrip()):
            length = len(list(run))
            if color := colors.get(letter) or colors.get(letter.lower()):
                paths[color] = paths.get(color, "") + f"M{x} {y}h{length}v1h-{length}z"
            elif letter != "." and not letter.isspace():
                raise _no_color(letter, y + 1, colors)
            x += length
    data = (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width} {height}" preserveAspectRatio="none" '
        f'width="{width * SHOWN_SCALE}" height="{height * SHOWN_SCALE}" shape-rendering="crispEdges">'
        + "".join(f'<path fill="{html.escape(color)}" d="{path}"/>' for color, path in paths.items())
        + "</svg>"
    ).encode()
    return hashlib.sha256(data).hexdigest()[:12], "image/svg+xml", data


def _no_color(letter: str, row: int, known: Iterable[str]) -> ValueError:
    sentence = translate(
        "The letter {letter} in row {row} of this picture has no colour. Use one of {known}, or add {code}.",
        letter=letter,
        row=row,
        known=" ".join([*known, "."]),
        code=f'colors={{"{letter}": "gold"}}',
    )
    return plain(ValueError, sentence)
