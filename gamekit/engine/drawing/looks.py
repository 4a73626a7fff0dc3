"""What a thing looks like: a colour, an image or an emoji, as a shape around (0, 0)."""

import functools
import numbers
import os
import re
from collections.abc import Sequence
from typing import Any, TypeAlias

from gamekit.engine.drawing.images import ImageFile, load_image
from gamekit.engine.drawing.pixel_art import AS_EMOJI
from gamekit.engine.errors import plain
from gamekit.engine.palette import INK
from gamekit.engine.shapes import Circle, Image, Rect, Text
from gamekit.engine.values import Color, brief, css_color, number
from gamekit.language import translate

Still: TypeAlias = Color | os.PathLike[str] | ImageFile
Look: TypeAlias = Still | Sequence[Still]

FILE_NAME = re.compile(r"\.[a-z]\w+$|^[^(]*[/\\]", re.IGNORECASE)
# An emoji is drawn larger than its font's size.
EMOJI_SIZE = 0.85


def is_animation(look: object) -> bool:
    """A list of numbers is a colour."""
    return isinstance(look, list | tuple) and bool(look) and not isinstance(look[0], numbers.Number)


def frame_at(frames: Sequence[Any], fps: object, seconds: float) -> Any:
    # Rounded, or else a frame that is due exactly on a tick could come one late.
    return frames[int(round(seconds * number(fps, "fps"), 6)) % len(frames)]


def shape_of(
    look: Look, width: float, height: float, angle: float, flip: bool, is_round: bool
) -> Rect | Circle | Image | Text:
    box = -width / 2, -height / 2, width, height
    kind = _kind_of(look) if isinstance(look, str) else Rect
    if kind is Image or isinstance(look, os.PathLike | ImageFile):
        return Image(*box, load_image(look), angle, 1.0, flip)
    if kind is Text:
        return Text(0.0, 0.0, str(look), INK, min(width, height) * EMOJI_SIZE, angle=angle, flip=flip)
    if not (isinstance(look, str | tuple | list) and look) or is_animation(look):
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
