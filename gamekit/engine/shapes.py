"""What `draw` records. Shapes are plain values, so two pictures compare with ==."""

from collections.abc import Callable
from typing import NamedTuple, TypeAlias

from gamekit.engine.images import ImageFile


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


class Circle(NamedTuple):
    x: float
    y: float
    radius: float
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


class Image(NamedTuple):
    x: float
    y: float
    width: float
    height: float
    file: ImageFile
    angle: float = 0
    opacity: float = 1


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


Shape: TypeAlias = Rect | Circle | Line | Text | Image | Sparks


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


class Picture(NamedTuple):
    """One frame: its shapes from back to front, the buttons that work, and what a screen reader says.

    `remarks` are about shapes that were left out.
    """

    shapes: list[Shape]
    buttons: list[Button]
    spoken: list[str]
    remarks: list[str]


def blank_picture() -> Picture:
    return Picture([], [], [], [])
