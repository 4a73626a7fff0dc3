"""Turns each shape into the commands that ipycanvas carries out in the browser."""

import math
from typing import TypeAlias

from gamekit.engine.shapes import Circle, Image, Line, Rect, Shape, Text

Command: TypeAlias = tuple[object, ...]

# ipycanvas knows a canvas's attributes by these numbers: see Canvas.ATTRS.
FILL, STROKE, OPACITY, FONT, ALIGN, THICKNESS = 0, 1, 2, 3, 4, 8
FONTS = '"Trebuchet MS", ui-rounded, "Segoe UI", system-ui, sans-serif'
# A low guess at a letter's width. The browser squeezes whatever still does not fit.
NARROW_LETTER = 0.5


def commands(shape: Shape) -> list[Command]:
    """Each shape sets all that it needs, so any shape can follow any other."""
    match shape:
        case Circle():
            drawn = _circle(shape)
        case Rect():
            drawn = _rect(shape)
        case Text():
            drawn = _text(shape)
        case Image():
            drawn = _image(shape)
        case Line():
            drawn = _line(shape)
    if shape.opacity == 1:
        return drawn
    return [("set", OPACITY, _short(shape.opacity)), *drawn, ("set", OPACITY, 1)]


def _short(value: float) -> float:
    """Two decimals are finer than any screen. This is three times as quick as round(value, 2)."""
    return round(value * 100) / 100


def _pen(color: str, thickness: float) -> list[Command]:
    return [("set", STROKE, color), ("set", THICKNESS, _short(thickness))]


def _circle(circle: Circle) -> list[Command]:
    place = _short(circle.x), _short(circle.y), _short(circle.radius)
    drawn: list[Command] = [("set", FILL, circle.color), ("fillCircle", *place)]
    if circle.outline:
        drawn += [*_pen(circle.outline, circle.thickness), ("strokeCircle", *place)]
    return drawn


def _rect(rect: Rect) -> list[Command]:
    box = _short(rect.x), _short(rect.y), _short(rect.width), _short(rect.height)
    if not (rect.corner or rect.outline):
        return [("set", FILL, rect.color), ("fillRect", *box)]
    drawn: list[Command] = [
        ("set", FILL, rect.color),
        ("beginPath",),
        ("roundRect", *box, _short(rect.corner)),
        ("fill",),
    ]
    if rect.outline:
        drawn += [*_pen(rect.outline, rect.thickness), ("stroke",)]
    return drawn


def _line(line: Line) -> list[Command]:
    return [
        *_pen(line.color, line.thickness),
        ("beginPath",),
        ("moveTo", _short(line.x1), _short(line.y1)),
        # Browsers disagree on whether a line of no length is a dot or nothing.
        ("lineTo", _short(line.x2) + 0.001, _short(line.y2)),
        ("stroke",),
    ]


def _text(text: Text) -> list[Command]:
    size, limit = text.size, []
    if text.width and text.text:
        size, limit = min(size, text.width / (len(text.text) * NARROW_LETTER)), [_short(text.width)]
    # The browser centres the em box, which leaves capitals looking too high.
    place = text.text, _short(text.x), _short(text.y + size * 0.06), *limit
    drawn: list[Command] = [("set", FONT, f"bold {size:.1f}px {FONTS}"), ("set", ALIGN, text.align)]
    if text.outline:
        drawn += [*_pen(text.outline, size / 5), ("strokeText", *place)]
    return [*drawn, ("set", FILL, text.color), ("fillText", *place)]


def _image(image: Image) -> list[Command]:
    x, y, width, height, key = image.x, image.y, image.width, image.height, image.file.key
    if not image.angle and width > 0 and height > 0:
        return [("drawImage", key, _short(x), _short(y), _short(width), _short(height))]
    across, down = _short(abs(width)), _short(abs(height))
    return [
        ("save",),
        ("translate", _short(x + width / 2), _short(y + height / 2)),
        ("rotate", round(math.radians(image.angle), 4)),
        ("scale", math.copysign(1, width), math.copysign(1, height)),
        ("drawImage", key, -across / 2, -down / 2, across, down),
        ("restore",),
    ]
