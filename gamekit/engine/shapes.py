"""What `draw` records. Shapes are plain values, so two pictures compare with ==."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from typing import Any, NamedTuple, TypeAlias

from gamekit.engine.drawing.images import ImageFile


class Rect(NamedTuple):
    x: float
    y: float
    width: float
    height: float
    color: str
    outline: str | None = None
    thickness: float = 3
    corner: float = 0
    opacity: float = 1
    angle: float = 0


class Circle(NamedTuple):
    x: float
    y: float
    radius: float
    color: str
    outline: str | None = None
    thickness: float = 3
    opacity: float = 1


class Ellipse(NamedTuple):
    """(x, y) is its centre."""

    x: float
    y: float
    width: float
    height: float
    color: str
    outline: str | None = None
    thickness: float = 3
    opacity: float = 1


class Polygon(NamedTuple):
    points: tuple[tuple[float, float], ...]
    color: str
    outline: str | None = None
    thickness: float = 3
    opacity: float = 1


class Line(NamedTuple):
    x1: float
    y1: float
    x2: float
    y2: float
    color: str
    thickness: float = 3
    opacity: float = 1


class Text(NamedTuple):
    x: float
    y: float
    text: str
    color: str
    size: float
    align: str = "center"
    width: float | None = None
    outline: str | None = None
    opacity: float = 1
    angle: float = 0
    flip: bool = False


class Image(NamedTuple):
    x: float
    y: float
    width: float
    height: float
    file: ImageFile
    angle: float = 0
    opacity: float = 1
    flip: bool = False
    crop: bool = False


class Sparks(NamedTuple):
    """The ring of dots that `world.pop` throws out, each of `radius`. `spread` grows from 0 to 1.

    As separate circles, they would be most of what changes in a frame.
    """

    x: float
    y: float
    radius: float
    spread: float
    color: str
    opacity: float = 1


Shape: TypeAlias = Rect | Circle | Ellipse | Polygon | Line | Text | Image | Sparks


class Copies(NamedTuple):
    """Things that look alike: one shape, moved to each of `places`, which are x, y, x, y…"""

    shape: Rect | Circle | Text | Image
    places: tuple[float, ...]


class Camera(NamedTuple):
    """The point that is at the screen's top left corner, for the shapes that follow.

    They keep their own places, so scenery is the same from one frame to the next while it scrolls.
    """

    left: float = 0
    top: float = 0


FIXED = Camera()
Mark: TypeAlias = Shape | Copies | Camera


class DrawnThings(NamedTuple):
    """Things that were given to `screen.draw`. Their marks end before the picture's `end`th."""

    things: list[Any]
    camera: Camera
    end: int


class Action(NamedTuple):
    """What a button does: `function(world, *values)`."""

    function: Callable[..., object]
    values: tuple[object, ...] = ()


class Button(NamedTuple):
    x: float
    y: float
    width: float
    height: float
    label: str
    action: Action | None = None

    @property
    def center(self) -> tuple[float, float]:
        return self.x + self.width / 2, self.y + self.height / 2

    def covers(self, x: float, y: float) -> bool:
        return self.x <= x <= self.x + self.width and self.y <= y <= self.y + self.height


@dataclass
class Picture:
    """One frame: its shapes from back to front, the buttons that work, and what a screen reader says.

    `remarks` are about shapes that were left out. `world_camera` is the last that was aimed at a point:
    it shows the game's world, whatever is then painted on the fixed screen. `seconds` is the round's time,
    by which animated looks choose their frames.
    """

    marks: list[Mark] = field(default_factory=list)
    buttons: list[Button] = field(default_factory=list)
    spoken: list[str] = field(default_factory=list)
    remarks: list[str] = field(default_factory=list)
    drawn_things: list[DrawnThings] = field(default_factory=list, compare=False)
    camera: Camera = FIXED
    world_camera: Camera = FIXED
    seconds: float = field(default=0, compare=False)
    is_animated: bool = field(default=False, compare=False)

    def look_from(self, camera: Camera) -> None:
        if camera != self.camera:
            self.camera = camera
            self.marks.append(camera)

    @property
    def shapes(self) -> list[Shape]:
        """Each shape by itself, at its place on the screen."""
        return list(_on_screen(self.marks))


def _on_screen(marks: list[Mark]) -> Iterator[Shape]:
    left, top = FIXED
    for mark in marks:
        if isinstance(mark, Camera):
            left, top = mark
        elif isinstance(mark, Copies):
            for x, y in zip(mark.places[::2], mark.places[1::2], strict=True):
                yield _moved(mark.shape, float(x) - left, float(y) - top)
        else:
            yield _moved(mark, -left, -top) if left or top else mark


def _moved(shape: Any, dx: float, dy: float) -> Any:
    if isinstance(shape, Polygon):
        return shape._replace(points=tuple((x + dx, y + dy) for x, y in shape.points))
    if isinstance(shape, Line):
        return shape._replace(x1=shape.x1 + dx, y1=shape.y1 + dy, x2=shape.x2 + dx, y2=shape.y2 + dy)
    return shape._replace(x=shape.x + dx, y=shape.y + dy)
