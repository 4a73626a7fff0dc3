"""The `screen` that `draw` is given. It checks each shape and records it."""

import functools
import itertools
import os
from collections.abc import Callable, Iterable
from typing import Any, TypeVar

from gamekit.engine.drawing.images import ImageFile, load_image
from gamekit.engine.drawing.sprite_batch import copies_in_view, is_out_of_sight
from gamekit.engine.errors import bad_value, plain
from gamekit.engine.palette import INK, SUN
from gamekit.engine.shapes import (
    FIXED,
    Action,
    Button,
    Camera,
    Circle,
    DrawnThings,
    Ellipse,
    Image,
    Line,
    Picture,
    Polygon,
    Rect,
    Shape,
    Text,
)
from gamekit.engine.things import Things, listed
from gamekit.engine.values import Color, brief, css_color, fraction, number, words
from gamekit.language import translate

MOST_SHAPES = 20_000
LARGEST_TEXT = 1000.0
LINE_SPACING = 1.25
ALIGNMENTS = ("left", "center", "right")
SHAPES_REMEMBERED = 2048
UNCHANGING = frozenset({int, float, str, tuple, type(None)})

Style = tuple[str, str | None, float, float]
Checked = TypeVar("Checked")

# Quicker than a named tuple's own constructors.
_new = tuple.__new__


class Screen:
    """(0, 0) is the top left corner. x grows to the right and y grows downwards.

    `reduced_motion` is True for a player who has asked their device for less animation.
    """

    def __init__(
        self, width: int, height: int, reduced_motion: bool = False, onto: Picture | None = None
    ) -> None:
        self.width = width
        self.height = height
        self.reduced_motion = reduced_motion
        self._picture = onto or Picture()
        self._room = MOST_SHAPES

    def fill(self, color: Color) -> None:
        """Cover the whole screen with one colour."""
        camera = self._picture.camera
        self._picture.look_from(FIXED)
        self.rect(0, 0, self.width, self.height, color)
        self._picture.look_from(camera)

    def camera(self, x: float | None = None, y: float | None = None) -> None:
        """Centre all that is drawn after this on (x, y). With neither, go back to the fixed screen."""
        left = 0 if x is None else number(x, "x") - self.width / 2
        top = 0 if y is None else number(y, "y") - self.height / 2
        self._take_room(1)
        self._picture.look_from(Camera(left, top) if left or top else FIXED)
        if x is not None or y is not None:
            self._picture.world_camera = self._picture.camera

    def draw(self, *things: Things) -> None:
        """Things, or lists of them. Later ones are in front."""
        picture = self._picture
        for group in map(listed, things):
            for copies in copies_in_view(group, picture, picture.camera, self.width, self.height):
                self._take_room(len(copies.places) // 2)
                picture.marks.append(copies)
            picture.drawn_things.append(DrawnThings(group, picture.camera, len(picture.marks)))

    def rect(
        self, x: float, y: float, width: float, height: float, color: Color = INK, *,
        outline: Color | None = None, thickness: float = 3.0, corner: float = 0.0, opacity: float = 1,
    ) -> None:  # fmt: skip
        """A rectangle with its top left corner at (x, y). `corner` rounds it."""
        self._add(_remembered(_rect, x, y, width, height, color, outline, thickness, corner, opacity))

    def circle(
        self, x: float, y: float, radius: float, color: Color = INK, *,
        outline: Color | None = None, thickness: float = 3.0, opacity: float = 1,
    ) -> None:  # fmt: skip
        """A circle with its centre at (x, y)."""
        x, y, radius = number(x, "x"), number(y, "y"), number(radius, "radius")
        circle = _new(Circle, (x, y, radius, *_style(color, outline, thickness, opacity)))
        if radius > 0 or self._has_size(radius, "radius"):
            self._add(circle)

    def ellipse(
        self, x: float, y: float, width: float, height: float, color: Color = INK, *,
        outline: Color | None = None, thickness: float = 3.0, opacity: float = 1,
    ) -> None:  # fmt: skip
        """An oval with its centre at (x, y)."""
        box = number(x, "x"), number(y, "y"), number(width, "width"), number(height, "height")
        ellipse = Ellipse(*box, *_style(color, outline, thickness, opacity))
        if self._has_size(ellipse.width, "width") and self._has_size(ellipse.height, "height"):
            self._add(ellipse)

    def polygon(
        self, points: Iterable[tuple[float, float]], color: Color = INK, *,
        outline: Color | None = None, thickness: float = 3.0, opacity: float = 1,
    ) -> None:  # fmt: skip
        """A shape with a corner at each of `points`: [(0, 0), (50, 0), (25, 40)]"""
        corners = _corners(points)
        self._take_room(len(corners) - 1)
        self._add(Polygon(corners, *_style(color, outline, thickness, opacity)))

    def line(
        self, x1: float, y1: float, x2: float, y2: float, color: Color = INK, thickness: float = 3.0, *,
        opacity: float = 1,
    ) -> None:  # fmt: skip
        """A line with round ends, from (x1, y1) to (x2, y2)."""
        ends = number(x1, "x1"), number(y1, "y1"), number(x2, "x2"), number(y2, "y2")
        line = Line(*ends, css_color(color), number(thickness, "thickness"), fraction(opacity, "opacity"))
        if self._has_size(line.thickness, "thickness"):
            self._add(line)

    def text(
        self, x: float, y: float, text: object, color: Color = INK, size: float = 24.0, *,
        align: str = "center", width: float | None = None, outline: Color | None = None,
        opacity: float = 1, announce: bool = False,
    ) -> None:  # fmt: skip
        """Text with its middle at (x, y), or its "left" or "right" end there.

        Text wider than `width` is made to fit. With `announce`, screen readers say it when it changes.
        """
        text = words(text)
        size, lines = _remembered(_lines, x, y, text, color, size, align, width, outline, opacity)
        if announce:
            self._picture.spoken.append(text)
        if size > 0 or self._has_size(size, "size"):
            for line in lines:
                self._add(line)

    def image(
        self, x: float, y: float, width: float, height: float, file: str | os.PathLike[str] | ImageFile, *,
        angle: float = 0.0, flip: bool = False, crop: bool = False, opacity: float = 1,
    ) -> None:  # fmt: skip
        """An image file, or `pixels`, with its top left corner at (x, y), turned `angle` degrees clockwise.

        With `flip`, its left and right change places. With `crop`, it is cut to fill the box, not stretched.
        """
        box = number(x, "x"), number(y, "y"), number(width, "width"), number(height, "height")
        if crop is not False and (isinstance(crop, Iterable) or crop not in (True, False, None)):
            sentence = translate(
                "crop is True or False, not {value}. To show a part of a picture, save it as its own file.",
                value=brief(crop),
            )
            raise bad_value(TypeError, sentence, crop)
        style = load_image(file), number(angle, "angle"), fraction(opacity, "opacity"), bool(flip)
        self._add(Image(*box, *style, bool(crop)))

    def button(
        self, x: float, y: float, width: float, height: float, label: object,
        action: Callable[..., object] | None = None, *values: object, color: Color = SUN,
    ) -> None:  # fmt: skip
        """A button. Pressing it calls `action(world, *values)`, or `click` if it has no action."""
        x, y, width, height = number(x, "x"), number(y, "y"), number(width, "width"), number(height, "height")
        does = None if action is None else as_action((action, *values))
        left, top = self._picture.camera
        self._picture.buttons.append(Button(x - left, y - top, width, height, words(label), does))
        corner = min(14.0, height / 3)
        self.rect(x, y + 4, width, height, INK, outline=INK, corner=corner)
        self.rect(x, y, width, height, color, outline=INK, corner=corner)
        self.text(x + width / 2, y + height / 2, label, INK, min(24.0, height * 0.5), width=width - 20)

    def _has_size(self, size: float, name: str) -> bool:
        """Something that shrinks away should vanish, not stop the game."""
        if size < 0:
            remark = translate("{name} is {value}. Below 0, nothing is drawn.", name=name, value=f"{size:g}")
            self._picture.remarks.append(remark)
        return size > 0

    def _add(self, shape: Shape) -> None:
        if self._room:  # This saves a call for nearly every shape.
            self._room -= 1
        else:
            self._take_room(1)
        camera = self._picture.camera
        if camera is FIXED or not is_out_of_sight(shape, camera, self.width, self.height):
            self._picture.marks.append(shape)

    def _take_room(self, shapes: int) -> None:
        self._room -= shapes
        if self._room < 0:
            sentence = translate(
                "One picture can hold {n} shapes. If a list keeps growing, remove its oldest items: {code}",
                n=MOST_SHAPES,
                code="del my_list[:-5000]",
            )
            raise plain(ValueError, sentence)


def _corners(points: Any) -> tuple[tuple[float, float], ...]:
    try:
        pairs = [(x, y) for x, y in itertools.islice(points, MOST_SHAPES + 1)]
    except (TypeError, ValueError):
        pairs = []
    if len(pairs) < 3:
        sentence = translate(
            "A polygon needs a list of 3 or more points, like [(0, 0), (50, 0), (25, 40)], not {value}.",
            value=brief(points),
        )
        raise plain(ValueError, sentence)
    return tuple((number(x, "x"), number(y, "y")) for x, y in pairs)


def _remembered(check: "functools._lru_cache_wrapper[Checked]", *values: Any) -> Checked:
    """Most of a picture is as it was in the last frame, and need not be checked and built again."""
    if UNCHANGING.issuperset(map(type, values)):
        try:
            return check(*values)
        except TypeError:  # A tuple may hold a list. Any other cause comes up again.
            pass
    return check.__wrapped__(*values)


@functools.lru_cache(maxsize=SHAPES_REMEMBERED)
def _rect(
    x: float, y: float, width: float, height: float, color: Color, outline: Color | None, thickness: float,
    corner: float, opacity: float,
) -> Rect:  # fmt: skip
    box = number(x, "x"), number(y, "y"), number(width, "width"), number(height, "height")
    color, outline, thickness, opacity = _style(color, outline, thickness, opacity)
    return _new(Rect, (*box, color, outline, thickness, max(0.0, number(corner, "corner")), opacity, 0))


@functools.lru_cache(maxsize=SHAPES_REMEMBERED)
def _lines(
    x: float, y: float, text: str, color: Color, size: float, align: str, width: float | None,
    outline: Color | None, opacity: float,
) -> tuple[float, list[Text]]:  # fmt: skip
    x, y, size = number(x, "x"), number(y, "y"), min(LARGEST_TEXT, number(size, "size"))
    if align not in ALIGNMENTS:
        sentence = translate('align should be "left", "center" or "right", not {value}.', value=brief(align))
        raise plain(ValueError, sentence)
    width = None if width is None else max(1.0, number(width, "width"))
    edge = None if outline is None else css_color(outline)
    style = css_color(color), size, align, width, edge, fraction(opacity, "opacity")
    lines = enumerate(text.split("\n"))
    return size, [Text(x, y + index * size * LINE_SPACING, line, *style) for index, line in lines]


def _style(color: Color, outline: Color | None, thickness: float, opacity: float) -> Style:
    """The same few styles come back in every frame, so they are checked only once."""
    try:
        return _checked_style(color, outline, thickness, opacity)
    except TypeError:  # A list cannot be a key.
        return _checked_style.__wrapped__(color, outline, thickness, opacity)


@functools.lru_cache(maxsize=1024)
def _checked_style(color: Color, outline: Color | None, thickness: float, opacity: float) -> Style:
    thickness = 0.0 if outline is None else max(0.0, number(thickness, "thickness"))
    edge = css_color(outline) if thickness else None
    return css_color(color), edge, thickness, fraction(opacity, "opacity")


def as_action(given: object) -> Action:
    """A function, or a tuple of a function and the values to give it."""
    function, *values = given if isinstance(given, tuple) and given else (given,)
    if not callable(function):
        sentence = translate(
            "A button needs a function's name, with no ( ), not {value}.", value=brief(function)
        )
        raise plain(TypeError, sentence)
    return Action(function, tuple(values))
