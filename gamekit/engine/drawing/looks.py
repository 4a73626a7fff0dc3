"""What a thing looks like: a colour, an image file or an emoji, as a shape around (0, 0)."""

import functools
import os
import re
from typing import TypeAlias

from gamekit.engine.drawing.images import load_image
from gamekit.engine.errors import plain
from gamekit.engine.palette import INK
from gamekit.engine.shapes import Circle, Image, Rect, Text
from gamekit.engine.values import Color, brief, css_color
from gamekit.language import translate

Look: TypeAlias = Color | os.PathLike[str]

FILE_NAME = re.compile(r"\.[a-z]\w+$|^[^(]*[/\\]", re.IGNORECASE)
AS_EMOJI = "\N{VARIATION SELECTOR-16}"
# An emoji is drawn larger than its font's size.
EMOJI_SIZE = 0.85


def shape_of(
    look: Look, width: float, height: float, angle: float, flip: bool, is_round: bool
) -> Rect | Circle | Image | Text:
    box = -width / 2, -height / 2, width, height
    kind = _kind_of(look) if isinstance(look, str) else Image if isinstance(look, os.PathLike) else Rect
    if kind is Image:
        return Image(*box, load_image(look), angle, 1.0, flip)
    if kind is Text:
        return Text(0.0, 0.0, str(look), INK, min(width, height) * EMOJI_SIZE, angle=angle, flip=flip)
    if not isinstance(look, str | tuple | list):
        raise plain(TypeError, _what_a_look_is(look))
    if is_round and width == height:
        return Circle(0.0, 0.0, width / 2, css_color(look))
    return Rect(*box, css_color(look), corner=min(width, height) / 2 if is_round else 0, angle=angle)


@functools.lru_cache(maxsize=1024)
def _kind_of(look: str) -> type:
    if FILE_NAME.search(look):
        return Image
    if AS_EMOJI in look or not (look.isascii() or any(map(str.isalpha, look))):
        return Text
    try:
        css_color(look)
    except ValueError as error:
        raise plain(ValueError, f"{error} {_what_a_look_is(look)}") from None
    return Rect


def _what_a_look_is(look: object) -> str:
    return translate(
        'A look is a colour, an image file or an emoji, like "gold", "art/star.svg" or "⭐", not {value}.',
        value=brief(look),
    )
