"""Turns things into marks on a picture. This loop runs for every thing in every frame."""

import copy
import math
from typing import Any

from gamekit.engine.looks import shape_of
from gamekit.engine.shapes import Copies
from gamekit.engine.things import BAD_VALUE, Thing, flattened, numbers_of
from gamekit.engine.values import number

# The view is rounded outwards to this, so that the tiles in it stay the same for many frames of scrolling.
VIEW_STEP = 64


def copies_in_view(things: list[Any], left: float, top: float, width: float, height: float) -> list[Copies]:
    """Neighbours in the list that look alike become one mark. What is out of sight is left out."""
    view = (*_outwards(left, left + width), *_outwards(top, top + height))
    try:
        return _copies(things, *view)
    except BAD_VALUE:
        return _copies([_with_plain_numbers(thing) for thing in flattened(things)], *view)


def _copies(things: list[Any], left: float, right: float, top: float, bottom: float) -> list[Copies]:
    runs: list[tuple[Any, list[float]]] = []
    places: list[float] = []
    look = width = height = angle = flip = is_round = object()
    for thing in things:
        x, y = thing.x, thing.y
        if not (left < x < right and top < y < bottom):
            # However it is turned, it reaches no further than this.
            reach = (thing.width + thing.height) * 0.5
            if x - reach > right or x + reach < left or y - reach > bottom or y + reach < top:
                continue
            if math.isnan(x + y):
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
            flip, is_round, places = thing.flip, thing.round, []
            size = number(width, "width"), number(height, "height")
            if min(size) > 0:
                runs.append(
                    (shape_of(look, *size, number(angle, "angle"), bool(flip), bool(is_round)), places)
                )
        places.append(x)
        places.append(y)
    return [Copies(shape, tuple(places)) for shape, places in runs]


def _outwards(low: float, high: float) -> tuple[float, float]:
    begins = float(low // VIEW_STEP * VIEW_STEP)
    return begins, begins + (high - low) + (VIEW_STEP if low else 0)


def _with_plain_numbers(thing: Thing) -> Thing:
    """A copy, because drawing must not change the world."""
    result = copy.copy(thing)
    vars(result).update(numbers_of(thing))
    return result
