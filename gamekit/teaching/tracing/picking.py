"""What is this? The line that drew whatever is at a place in the picture, and the thing that it is."""

import ast
import itertools
import math
from typing import Any, NamedTuple

from gamekit.engine.drawing.sprite_batch import copies_in_view
from gamekit.engine.shapes import FIXED, Camera, Circle, Ellipse, Image, Line, Picture, Polygon, Rect, Text
from gamekit.teaching.tracing.history import History, Moment
from gamekit.teaching.tracing.tracer import Tracer
from gamekit.teaching.tracing.values import SIMPLE, is_data, path_to, peek, terms_of

# Only the browser knows how wide a letter is.
LETTER_WIDTH = 0.6
NEAR_A_LINE = 4


class Picked(NamedTuple):
    """`box` is on the screen. With no `moment`, it is the kit's dialog or message.

    `paths` name what it shows in the world: its thing, or else the values that its line used.
    `calls_up` leads from the line that drew it to the call that handed those to a helper.
    """

    box: tuple[float, float, float, float]
    moment: Moment | None
    paths: list[str]
    calls_up: int = 0


class _MarkSources(Tracer):
    """Notes which span added each mark, and the values that led there: the innermost call's first."""

    def __init__(self, picture: Picture) -> None:
        super().__init__()
        self._picture = picture
        self.sources: list[tuple[int, list[tuple[Any, str, int]]]] = []

    def after_span(self) -> None:
        if added := len(self._picture.marks) - len(self.sources):
            used = [
                (peek(term.value, call.frame), f".{term.attr}", up)
                if isinstance(term, ast.Attribute)
                else (peek(getattr(term, "value", term), call.frame), "", up)
                for up, call in enumerate(reversed(self.stack))
                for term in terms_of(call.statement)
            ]
            self.sources += [(self.spans, used)] * added


def pick(history: History, moment: Moment, x: float, y: float) -> Picked | None:
    world, picture = history.run.world, Picture()
    history.go_to(moment)
    history.draw(tracer := _MarkSources(picture), picture)
    stage = history.run.stage

    def boxes_at_place(camera: Camera, marks: list[Any]) -> list[tuple[float, float, float, float]]:
        return [_box(each) for each in Picture([camera, *marks]).shapes if _covers(each, x, y)]

    cameras = itertools.accumulate(picture.marks, lambda a, b: b if type(b) is Camera else a, initial=FIXED)
    for index, (mark, camera) in reversed([*enumerate(zip(picture.marks, cameras, strict=False))]):
        if not (boxes := boxes_at_place(camera, [mark])):
            continue
        if index >= len(tracer.sources):
            if isinstance(mark, Rect | Image) and mark[2:4] != (stage.width, stage.height):
                return Picked(boxes[-1], None, [])
            continue
        span, used = tracer.sources[index]
        if not isinstance(mark, Circle | Ellipse | Image | Line | Polygon | Rect | Text):
            group = next(each for each in picture.drawn_things if each.end > index)
            views = (
                (each, copies_in_view([each], picture, group.camera, stage.width, stage.height))
                for each in group.things
            )
            used = [(thing, "", 0) for thing, marks in views if boxes_at_place(group.camera, marks)][-1:]
        owners = ((each, up) for each, _, up in used if is_data(each) and type(each) not in (*SIMPLE, list))
        things = ((path, up) for each, up in owners if (path := path_to(each, world)))
        own = [(f"world{name}", up) for owner, name, up in used if owner is world and name[1:] in vars(world)]
        found = [*itertools.islice(things, 1)] or own
        return Picked(boxes[-1], moment._replace(span=span), [*dict(found)], found[0][1] if found else 0)
    return None


def _box(shape: Any) -> tuple[float, float, float, float]:
    if isinstance(shape, Text):
        width = min(len(shape.text) * shape.size * LETTER_WIDTH + shape.size / 2, shape.width or math.inf)
        left = shape.x - width * {"left": 0, "center": 0.5, "right": 1}[shape.align]
        return left, shape.y - shape.size * 0.6, width, shape.size * 1.2
    if isinstance(shape, Rect | Image):
        points = [shape[:2], (shape.x + shape.width, shape.y + shape.height)]
    elif isinstance(shape, Polygon | Line):
        points = [*shape.points] if isinstance(shape, Polygon) else [shape[:2], shape[2:4]]
    else:
        across, down = (
            (shape.width / 2, shape.height / 2) if isinstance(shape, Ellipse) else [shape.radius] * 2
        )
        points = [(shape.x - across, shape.y - down), (shape.x + across, shape.y + down)]
    xs, ys = zip(*points, strict=True)
    return min(xs), min(ys), max(xs) - min(xs), max(ys) - min(ys)


def _covers(shape: Any, x: float, y: float) -> bool:
    left, top, width, height = _box(shape)
    if not shape.opacity:
        return False
    if isinstance(shape, Line):
        start, way = complex(*shape[:2]), complex(shape.x2 - shape.x1, shape.y2 - shape.y1)
        along = max(0, min(1, ((complex(x, y) - start) / way).real)) if way else 0
        return abs(start + way * along - complex(x, y)) <= shape.thickness / 2 + NEAR_A_LINE
    if isinstance(shape, Polygon):
        sides = itertools.pairwise((*shape.points, shape.points[0]))
        crossed = (
            a[0] + (y - a[1]) * (b[0] - a[0]) / (b[1] - a[1]) for a, b in sides if (a[1] > y) != (b[1] > y)
        )
        return sum(x < each for each in crossed) % 2 == 1
    turn = math.radians(getattr(shape, "angle", 0))
    offset = complex(x - left - width / 2, y - top - height / 2) * complex(math.cos(turn), -math.sin(turn))

    def is_within(margin: float) -> bool:
        across, down = width / 2 + margin, height / 2 + margin
        if min(across, down) <= 0:
            return False
        parts = abs(offset.real) / across, abs(offset.imag) / down
        return (math.hypot(*parts) if isinstance(shape, Circle | Ellipse) else max(parts)) <= 1

    if getattr(shape, "color", "") == "transparent":
        return (
            bool(getattr(shape, "outline", None)) and is_within(NEAR_A_LINE) and not is_within(-NEAR_A_LINE)
        )
    return is_within(0)
