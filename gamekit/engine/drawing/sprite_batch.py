"""Turns things into marks on a picture, and leaves out what the camera cannot see."""

import copy
from collections.abc import Callable
from typing import Any, TypeAlias, cast

from gamekit.engine.drawing.looks import Look, frame_at, is_animation, shape_of
from gamekit.engine.palette import INK, PAPER
from gamekit.engine.shapes import Camera, Circle, Copies, Image, Mark, Picture, Rect, Shape
from gamekit.engine.things import BAD_VALUE, VAST, Thing, flattened, numbers_of
from gamekit.engine.values import number

Drawing: TypeAlias = Callable[[Look, float, float, float, bool, bool], Any]

# The view is rounded outwards to this, so that the tiles in it stay the same for many frames of scrolling.
VIEW_STEP = 64


def copies_in_view(
    things: list[Any], picture: Picture, camera: Camera, width: float, height: float,
    shape_of: Drawing = shape_of,
) -> list[Copies]:  # fmt: skip
    """Neighbours in the list that look alike become one mark. What is out of sight is left out."""
    view = (*_outwards(camera.left, width), *_outwards(camera.top, height))
    try:
        return _copies(things, picture, shape_of, *view)
    except BAD_VALUE:
        return _copies([_with_plain_numbers(thing) for thing in flattened(things)], picture, shape_of, *view)


def add_outlines(picture: Picture, width: float, height: float) -> None:
    """Show what collides: in front of all the things, and behind whatever was drawn after them."""
    marks: list[Mark] = []
    for things, camera, _ in picture.drawn_things:
        marks.append(camera)
        for outline, places in copies_in_view(things, picture, camera, width, height, _outline):
            # Dark under light shows on any background.
            light = cast(Rect, outline)._replace(outline=PAPER, thickness=1.5)
            marks += Copies(outline, places), Copies(light, places)
    end = picture.drawn_things[-1].end
    picture.marks[end:end] = marks


def is_out_of_sight(shape: Shape, camera: Camera, width: float, height: float) -> bool:
    """For the shapes that scenery is made of."""
    if isinstance(shape, Rect | Image):
        x, y = shape.x + shape.width / 2, shape.y + shape.height / 2
        reach = (abs(shape.width) + abs(shape.height)) / 2
    elif isinstance(shape, Circle):
        x, y, reach = shape[:3]
    else:
        return False
    reach += getattr(shape, "thickness", 0)
    return not (-reach < x - camera.left < width + reach and -reach < y - camera.top < height + reach)


def _copies(
    things: list[Any],
    picture: Picture,
    shape_of: Drawing,
    left: float,
    right: float,
    top: float,
    bottom: float,
) -> list[Copies]:
    runs: list[tuple[Any, list[float]]] = []
    places: list[float] = []
    shapes: dict[tuple[Any, ...], Any] = {}
    look = width = height = angle = flip = is_round = object()
    for thing in things:
        x, y = thing.x, thing.y
        if not (left < x < right and top < y < bottom):
            # However it is turned, it reaches no further than this.
            reach = (thing.width + thing.height) * 0.5
            if x - reach > right or x + reach < left or y - reach > bottom or y + reach < top:
                continue
            if not abs(x) + abs(y) < 3 * VAST:  # So for NaN too.
                raise FloatingPointError
        if not (
            thing.look == look
            and thing.width == width
            and thing.height == height
            and thing.angle == angle
            and thing.flip is flip
            and thing.round is is_round
        ):
            look, width, height, angle = thing.look, thing.width, thing.height, thing.angle
            flip, is_round, shown = thing.flip, thing.round, look
            if type(look) is not str and is_animation(look):
                # The next thing may have the same frames at another rate.
                shown, look = frame_at(thing.look, thing.fps, picture.seconds), object()
                picture.is_animated = True
            style = shown, width, height, angle, flip, is_round
            try:
                shape = shapes[style]
            except KeyError:
                shape = shapes[style] = _shape(shape_of, *style)
            except TypeError:  # A colour may be a list, which cannot be a key.
                shape = _shape(shape_of, *style)
            if not (runs and runs[-1][0] is shape):
                places = []
                runs.append((shape, places))
        places.append(x)
        places.append(y)
    return [Copies(shape, tuple(places)) for shape, places in runs if shape]


def _shape(
    shape_of: Drawing, look: Any, width: Any, height: Any, angle: Any, flip: Any, is_round: Any
) -> Any:
    """None for a thing that has shrunk away."""
    size = number(width, "width"), number(height, "height")
    return (
        shape_of(look, *size, number(angle, "angle"), bool(flip), bool(is_round)) if min(size) > 0 else None
    )


def _outwards(low: float, length: float) -> tuple[float, float]:
    begins = float(low // VIEW_STEP * VIEW_STEP)
    return begins, begins + length + (VIEW_STEP if low else 0)


def _outline(look: Look, width: float, height: float, angle: float, flip: bool, is_round: bool) -> Rect:
    corner = min(width, height) / 2 if is_round else 0
    return Rect(-width / 2, -height / 2, width, height, "transparent", INK, 4, corner)


def _with_plain_numbers(thing: Thing) -> Thing:
    """A copy, because drawing must not change the world."""
    result = copy.copy(thing)
    vars(result).update(numbers_of(thing))
    return result
