"""Things: plain data that moves, touches and stops at walls.

A pupil may set any attribute to anything, at any time. Checking each on every tick would cost more than the
work itself, so the loops here just try, and look for the value at fault once the arithmetic has failed.
"""

import math
import reprlib
from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING, Any, TypeAlias, cast, overload

from gamekit.engine.collisions import SLACK, SMALLEST, Body, Outline, contact, fence
from gamekit.engine.drawing.looks import Look, is_animation, shape_of
from gamekit.engine.drawing.pixel_art import AS_EMOJI, rows_of
from gamekit.engine.errors import bad_value, did_you_mean, plain
from gamekit.engine.guard.watchdog import unobserved
from gamekit.engine.inputs import Mouse
from gamekit.engine.movement import Movement
from gamekit.engine.values import brief, number
from gamekit.language import translate

Things: TypeAlias = "Thing | Iterable[Things]"

EDGES = ("stop", "bounce", "wrap")
NUMBERS = ("x", "y", "width", "height", "vx", "vy", "angle")
UNREMARKABLE = {"vx": 0, "vy": 0, "angle": 0, "flip": False, "round": False, "on_ground": False}
# What arithmetic raises for a value that is no number, or for an item that is no thing.
BAD_VALUE = (TypeError, AttributeError, ArithmeticError)
# Any number up to this survives the arithmetic here, and the trip to the page.
VAST = 1e30
MOST_TILES = 100_000
MOST_WRAPS = 8
DEEPEST_LISTS = 10

_screen_size = 640.0, 440.0


def use_edges(width: int, height: int) -> None:
    """A thing knows no game, so a game says where the edges are before it calls a rule."""
    global _screen_size
    _screen_size = float(width), float(height)


class Thing:
    """Something in a game, with its middle at (x, y). Give it any attribute you like: lives=3

    `look` is a colour, an image file, an emoji or `pixels`. A list of them is an animation, with `fps`
    frames a second. It collides as an upright box, or as a ball if `round`.
    """

    fps: float = 8
    # The wall that it stood on after its last move, as that was then, grown by its own size.
    _floor: Outline | None = None

    def __init__(
        self, x: float, y: float, width: float = 40, height: float | None = None, look: Look = "white", *,
        vx: float = 0, vy: float = 0, angle: float = 0, flip: bool = False, round: bool = False,
        **own: object,
    ) -> None:  # fmt: skip
        self.x, self.y, self.width, self.height = x, y, width, width if height is None else height
        self.look, self.vx, self.vy, self.angle = look, vx, vy, angle
        self.flip, self.round, self.on_ground = flip, round, False
        for name, value in own.items():
            setattr(self, name, value)
        for name, value in numbers_of(self).items():
            setattr(self, name, value)
        for name in ("width", "height"):
            if (size := getattr(self, name)) < 0:
                raise plain(
                    ValueError,
                    translate("{name} cannot be below 0, but it is {value}.", name=name, value=size),
                )
        for frame in cast(Any, look) if is_animation(look) else [look]:
            shape_of(frame, 1, 1, 0, False, False)

    if TYPE_CHECKING:

        def __getattr__(self, name: str) -> Any: ...
        def __setattr__(self, name: str, value: Any) -> None: ...

    def __repr__(self) -> str:
        usual = UNREMARKABLE | {"height": getattr(self, "width", None)}
        shown = (
            f"{name}={_attribute.repr(value)}"
            for name, value in vars(self).items()
            if name != "_floor" and not (isinstance(value, int | float) and value == usual.get(name))
        )
        return f"{type(self).__name__}({', '.join(shown)})"

    @overload
    def touches(self, other: Mouse) -> Mouse | None: ...  # type: ignore[overload-overlap]
    @overload
    def touches(self, other: Things) -> "Thing | None": ...

    def touches(self, other: "Things | Mouse") -> "Thing | Mouse | None":
        """The first that it overlaps of a thing, a list of things or a mouse; or None.

        Two that only lie side by side, like neighbouring tiles, do not touch.
        """
        if isinstance(other, Mouse):
            _mend(self)
            return other if contact(other.x, other.y, _outline(self)).depth >= 0 else None
        for each in self._near(other if type(other) is list else listed(other), -SLACK):
            if not (self.round or each.round):
                return each
            if contact(self.x, self.y, Body(*_outline(self)[2:5]).grow(_outline(each))).depth > SLACK:
                return each
        return None

    def move(
        self, dt: float, walls: Things = (), *, bounce: bool = False, edges: str | None = None
    ) -> "Thing | None":
        """Move by vx and vy for `dt` seconds, and stop at `walls`, or bounce. Gives the wall hit, or None.

        At the screen's `edges` it can "stop", "bounce" or "wrap". `on_ground` says if it ends on a floor.
        A wall that moves carries what stands on it.
        """
        # Most things, on most ticks, are in the open.
        try:
            if not walls:
                x, y = self.x + self.vx * dt, self.y + self.vy * dt
                if edges is None:
                    is_clear = -VAST < x + y < VAST  # Not so for NaN.
                elif edges == "wrap":
                    is_clear = 0.0 <= x < _screen_size[0] and 0.0 <= y < _screen_size[1]
                else:
                    across, down = self.width * 0.5, self.height * 0.5
                    is_clear = (
                        0.0 < across < x < _screen_size[0] - across
                        and 0.0 < down < y < _screen_size[1] - down
                        and (edges == "bounce" or edges == "stop")
                    )
                if is_clear:
                    self.x, self.y, self.on_ground = x, y, False
                    return None
        except (*BAD_VALUE, ValueError):
            pass
        return self._move_among([] if walls is None else listed(walls), number(dt, "dt"), bounce, edges)

    def push(self, speed: float, angle: float | None = None) -> None:
        """Add `speed` along `angle`, or along its own. That is in degrees, clockwise, and 0 is up."""
        _mend(self)
        speed, turn = (
            number(speed, "speed"),
            math.radians(self.angle if angle is None else number(angle, "angle")),
        )
        # Rounded so that a push straight to the right adds nothing at all to vy.
        self.vx += speed * round(math.sin(turn), 15)
        self.vy -= speed * round(math.cos(turn), 15)

    def distance_to(self, other: "Thing | Mouse | float", y: float | None = None) -> float:
        """How far it is from its middle to that of another thing, to a mouse, or to the point x, y."""
        return math.hypot(*self._way_to(other, y))

    def angle_to(self, other: "Thing | Mouse | float", y: float | None = None) -> float:
        """The angle, for `push` or `angle`, that points at another thing, a mouse, or the point x, y."""
        across, down = self._way_to(other, y)
        return math.degrees(math.atan2(across, 0.0 - down)) % 360

    def _way_to(self, other: Any, y: float | None) -> tuple[float, float]:
        if y is None and not isinstance(other, Thing | Mouse):
            sentence = translate(
                "This should be one thing, a mouse, or x and y, but it is {value}.", value=brief(other)
            )
            raise bad_value(TypeError, sentence, other)
        x, y = (other.x, other.y) if y is None else (other, y)
        return number(x, "x") - number(self.x, "x"), number(y, "y") - number(self.y, "y")

    def _move_among(self, walls: list[Any], dt: float, bounce: bool, edges: str | None) -> "Thing | None":
        if edges is not None and edges not in EDGES:
            sentence = translate(
                'edges should be "stop", "bounce" or "wrap", not {value}.', value=brief(edges)
            )
            raise plain(ValueError, sentence + did_you_mean(str(edges), EDGES))
        _mend(self)
        if dt < 0:
            self.vx, self.vy = -self.vx, -self.vy
            wall = self._move_among(walls, -dt, bounce, edges)
            self.vx, self.vy = -self.vx, -self.vy
            return wall
        if edges != "wrap":
            return self._travel(walls, dt, bounce, edges)
        # It goes from edge to edge, so that a wall just inside the far one is not jumped.
        (width, height), hit = _screen_size, None
        for wraps_left in reversed(range(MOST_WRAPS if walls else 1)):
            to_edge = min(_time_to_leave(self.x, self.vx, width), _time_to_leave(self.y, self.vy, height))
            part = min(dt, to_edge) if wraps_left else dt
            wall = self._travel(walls, part, bounce, None)
            self.x, self.y, dt, hit = self.x % width, self.y % height, dt - part, hit or wall
            if not dt:
                break
        return hit

    def _travel(self, walls: list[Any], dt: float, bounce: bool, edges: str | None) -> "Thing | None":
        # One that has shrunk away still stops at walls.
        across, down = max(SMALLEST, self.width / 2), max(SMALLEST, self.height / 2)
        shortfall = max(across - self.width / 2, down - self.height / 2)

        def walls_within(x: float, y: float, reach: float) -> list[Outline]:
            gap = reach + shortfall + max(abs(x - self.x), abs(y - self.y))
            return [*map(_outline, self._near(walls, gap))]

        body = Body(across, down, min(across, down) if self.round else 0)
        around = fence(*_screen_size, across, down) if edges else []
        movement = Movement(
            (self.x, self.y), (self.vx, self.vy), body, walls_within, around, bounce, edges == "bounce"
        )
        if self._floor and self.on_ground:
            movement.ride(self._floor)
        unobserved(movement.run, dt)
        if movement.floor or self._floor:
            self._floor = movement.floor
        self.x, self.y, self.vx, self.vy = movement.x, movement.y, movement.vx, movement.vy
        self.on_ground = movement.on_ground
        return cast("Thing | None", movement.wall)

    def _near(self, others: list[Any], gap: float) -> "list[Thing]":
        """Those whose boxes come within `gap` of its own."""
        try:
            x, y, width, height = self.x, self.y, self.width + 2 * gap, self.height + 2 * gap
            # Put so that NaN counts as near, and is then found.
            near = [
                each
                for each in others
                if not abs(each.x - x) * 2.0 >= each.width + width
                and not abs(each.y - y) * 2.0 >= each.height + height
                and each is not self
            ]
        except BAD_VALUE:
            others = flattened(others)
            for each in (self, *others):
                _mend(each)
            return self._near(others, gap)
        for each in (self, *near) if near else ():
            if not isinstance(each, Thing):
                raise _not_a_thing(each)
            _mend(each)
        return near


def tiles(
    text: str | Iterable[str], letter: str, size: float = 40, look: Look = "white", **own: Any
) -> list[Thing]:
    """A thing for each `letter` in a map drawn as text. Further options go to each Thing.

    Blank lines above the map, and indentation that all its rows share, do not count.
    """
    rows = rows_of(text)
    if not isinstance(letter, str) or len(letter := letter.replace(AS_EMOJI, "")) != 1:
        sentence = translate(
            'tiles looks for one letter in quotes, like "#", not {value}.', value=brief(letter)
        )
        raise plain(ValueError, sentence)
    if sum(row.count(letter) for row in rows) > MOST_TILES:
        raise plain(ValueError, translate("A map can hold {n} tiles of one kind.", n=MOST_TILES))
    if (size := number(size, "size")) <= 0:
        raise plain(ValueError, translate("size should be above 0, but it is {value}.", value=f"{size:g}"))
    return [
        Thing((column + 0.5) * size, (row + 0.5) * size, size, look=look, **own)
        for row, line in enumerate(rows)
        for column, found in enumerate(line)
        if found == letter
    ]


def listed(things: Any) -> list[Any]:
    """A list to loop over. Its items are not checked."""
    if isinstance(things, list):
        return things
    return list(things) if _is_collection(things) else [things]


def flattened(things: Any) -> list[Thing]:
    """Every thing in a thing, a list, or a list of lists. Anything else in there is an error."""
    return list(_each_thing(things, DEEPEST_LISTS))


def numbers_of(thing: Thing) -> dict[str, float]:
    """Those of its numbers that are of an unusual kind, made plain. One that is no number is an error."""
    unusual = {}
    for name in NUMBERS:
        value: Any = getattr(thing, name, None)
        if not (type(value) in (float, int) and -VAST < value < VAST):
            unusual[name] = number(value, name)
    return unusual


def _outline(thing: Thing) -> Outline:
    across, down = thing.width / 2, thing.height / 2
    return Outline(thing.x, thing.y, across, down, min(across, down) if thing.round else 0, thing)


def _mend(thing: Thing) -> None:
    """`numbers_of`, put in place. One sum tells whether there is any need."""
    try:
        motion = abs(thing.vx) + abs(thing.vy) + 0.0
        total = motion + thing.x + thing.y + thing.width + thing.height + thing.angle
        if type(total) is float and -VAST < total < VAST:
            return
    except BAD_VALUE:
        pass
    vars(thing).update(numbers_of(thing))


def _each_thing(things: Any, depth: int) -> Iterator[Thing]:
    if isinstance(things, Thing):
        yield things
    elif depth and _is_collection(things):
        for each in things:
            yield from _each_thing(each, depth - 1)
    else:
        raise _not_a_thing(things)


def _not_a_thing(value: object) -> TypeError:
    sentence = translate("This should be a Thing or a list of things, but it is {value}.", value=brief(value))
    return bad_value(TypeError, sentence, value)


def _is_collection(value: object) -> bool:
    return not isinstance(value, Thing | str | bytes | dict | Mouse) and isinstance(value, Iterable)


def _time_to_leave(place: float, speed: float, length: float) -> float:
    return max(0, ((length + SLACK if speed > 0 else -SLACK) - place) / speed) if speed else math.inf


class _Attribute(reprlib.Repr):
    """Things may refer to each other in a ring, so one inside another shows only where it is."""

    def repr1(self, x: Any, level: int) -> str:
        if isinstance(x, Thing):
            place = (self.repr1(getattr(x, name, None), level - 1) if level > 0 else "…" for name in "xy")
            return "Thing({}, {}, …)".format(*place)
        if isinstance(x, float):
            return repr(round(float(x), 2) + 0.0).removesuffix(".0")
        return super().repr1(x, level)


_attribute = _Attribute()
_attribute.maxstring, _attribute.maxlevel = 60, 2
