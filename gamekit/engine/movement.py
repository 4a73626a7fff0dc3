"""Moves a thing among walls: it rides, slides, bounces, slips into passages and gets out of overlaps."""

import math
from collections.abc import Callable
from typing import Any

from gamekit.engine.collisions import (
    BEYOND,
    POINT,
    SLACK,
    SMALLEST,
    Body,
    Contact,
    Hit,
    Outline,
    contact,
    first_hit,
    way_through,
)

MOST_HITS = 16
MOST_NUDGES = 4
# How nearly straight up a surface must face to be stood on.
GROUND = 0.5
# How far into a wall's face to look for an opening.
PROBE = 1e-3
# A wall that has gone further since the last move was put somewhere else, and leaves its rider behind.
LONGEST_RIDE = 64


class Movement:
    """One move of a body, which may bounce `off_walls` and `off_edges`, and otherwise slides along them.

    `walls_within` gives the walls, not yet grown, that are within a distance of the body at a place.
    """

    def __init__(
        self, place: tuple[float, float], velocity: tuple[float, float], body: Body,
        walls_within: Callable[[float, float, float], list[Outline]], edges: list[Outline],
        off_walls: bool, off_edges: bool,
    ) -> None:  # fmt: skip
        (self.x, self.y), (self.vx, self.vy) = place, velocity
        self.on_ground = False
        self.floor: Outline | None = None
        self._body, self._walls_within, self._edges = body, walls_within, edges
        self._met: list[Outline] = []
        self._off_walls, self._off_edges = off_walls, off_edges
        self._floors: list[Outline] = []

    @property
    def wall(self) -> object:
        """The first wall met. The floor that it set out on is met on every tick, so that comes last."""
        return next((wall.owner for wall in self._met + self._floors if wall.owner is not None), None)

    def ride(self, floor: Outline) -> None:
        """Follow the wall that it stood on, from where that was, as far as other walls allow."""
        wall: Any = floor.owner
        if (wall.x, wall.y) == floor[:2] or not self._stands_on(floor):
            return
        near = self._obstacles(2 * LONGEST_RIDE)
        now = next((each for each in near if each.owner is wall), floor)
        across, down = now.x - floor.x, now.y - floor.y
        if max(abs(across), abs(down)) > LONGEST_RIDE:
            return
        # The other tiles of a rising platform are already in it.
        near = [each for each in near if each is not now and not self._is_inside([each])]
        for length, x, y in (
            (abs(down), 0, math.copysign(1, down)),
            (abs(across), math.copysign(1, across), 0),
        ):
            hit = first_hit(self.x, self.y, x, y, length, near)
            gone = hit.distance if hit else length
            self.x, self.y = self.x + x * gone, self.y + y * gone

    def run(self, seconds: float) -> None:
        reach = math.hypot(self.vx, self.vy) * seconds + 1
        near = self._obstacles(reach)
        if self._is_inside(near):
            self._make_room()
            near = self._obstacles(reach)
        self._travel(seconds, near)
        floors = [each for each in near if self._stands_on(each, self.vx, self.vy)]
        self.on_ground = self.on_ground or bool(floors)
        # Of two, the one that is more nearly under its middle carries it.
        walls = (each for each in floors if each.owner is not None)
        self.floor = min(walls, key=lambda each: abs(each.x - self.x) - each.across, default=None)

    def _obstacles(self, reach: float) -> list[Outline]:
        return [*map(self._body.grow, self._walls_within(self.x, self.y, reach)), *self._edges]

    def _is_inside(self, walls: list[Outline]) -> bool:
        return any(contact(self.x, self.y, wall).depth > SLACK for wall in walls)

    def _stands_on(self, wall: Outline, vx: float = 0, vy: float = 0) -> bool:
        depth, out_x, out_y = contact(self.x, self.y + 4 * SLACK, wall)
        return depth > SLACK / 2 and out_y < -GROUND and vx * out_x + vy * out_y < SLACK

    def _make_room(self) -> None:
        """Get out of the walls. If that takes a leap, or a way through one, squeeze in between them."""
        if self._edges:
            self._get_out(self._edges)
        before = x, y, *_ = self.x, self.y, self.vx, self.vy, self.on_ground, self._met[:]
        walls, (across, down, _corner) = self._walls_within(x, y, math.inf), self._body
        obstacles = [*map(self._body.grow, walls), *self._edges]
        self._get_out(obstacles)
        far = math.dist((x, y), (self.x, self.y))
        way = ((self.x - x) / far, (self.y - y) / far) if far else (0, 0)
        is_leap = far > 3 * max(across, down) or self._is_inside(obstacles)
        if not (is_leap or (far and first_hit(x, y, way[0], way[1], far, [*map(POINT.grow, walls)]))):
            return
        # The share of its size that fits where it is. There is none if its middle is in a wall.
        share, tightest = min(
            (
                (max((abs(x - wall.x) - wall.across) / across, (abs(y - wall.y) - wall.down) / down), wall)
                for wall in walls
            ),
            key=lambda found: found[0],
            default=(0, None),
        )
        if tightest and not tightest.corner and share < 1 and share * min(across, down) > SMALLEST:
            self.x, self.y, self.vx, self.vy, self.on_ground, self._met = before
            self._body = Body(across * share, down * share, 0)
            self._floors.append(tightest)

    def _get_out(self, walls: list[Outline]) -> None:
        """Leave the walls by a short way. One may have moved onto the thing, as a bat does."""
        start = x, y = self.x, self.y
        nudges: list[tuple[Contact, Outline]] = []
        for _ in range(MOST_NUDGES):
            way, wall = max(((contact(x, y, each), each) for each in walls), key=lambda found: found[0].depth)
            if way.depth <= SLACK:
                break
            x, y = x + way.out_x * way.depth, y + way.out_y * way.depth
            nudges.append((way, wall))
        if len(nudges) > 1:
            # Among tiles it may only be handed from one to the next, when straight out would be shorter.
            way = min(way_through(*start, *each, walls) for each in ((0, -1), (-1, 0), (1, 0), (0, 1)))
            if way.depth >= BEYOND and len(nudges) == MOST_NUDGES:
                return  # There is no room anywhere in line with it.
            if len(nudges) == MOST_NUDGES or way.depth <= math.dist(start, (x, y)):
                x, y = self.x + way.out_x * way.depth, self.y + way.out_y * way.depth
                nudges = [(way, nudges[0][1])]
        self.x, self.y = x, y
        for way, wall in nudges:
            self._met.append(wall)
            if self.vx * way.out_x + self.vy * way.out_y < 0:
                self._turn(way.out_x, way.out_y, wall)

    def _travel(self, seconds: float, walls: list[Outline]) -> None:
        last: Hit | None = None
        for _ in range(MOST_HITS):
            speed = math.hypot(self.vx, self.vy)
            if not speed or seconds <= 0:
                return
            along_x, along_y = self.vx / speed, self.vy / speed
            hit = first_hit(self.x, self.y, along_x, along_y, speed * seconds, walls)
            if hit is None:
                self.x, self.y = self.x + self.vx * seconds, self.y + self.vy * seconds
                return
            self._arrive(hit, along_x, along_y)
            seconds -= hit.distance / speed
            stood_on = last is None and hit.distance <= SLACK and hit.out_y < -GROUND
            (self._floors if stood_on else self._met).append(hit.wall)
            if not (self._off_walls or hit.wall.corner) and self._slip_in(hit, seconds, walls):
                return
            self._turn(hit.out_x, hit.out_y, hit.wall)
            is_wedged = last and hit.distance <= SLACK and self.vx * last.out_x + self.vy * last.out_y < 0
            if is_wedged and not (self._off_walls or self._off_edges):
                self.vx = self.vy = 0
            last = hit

    def _slip_in(self, hit: Hit, seconds: float, walls: list[Outline]) -> bool:
        """Turn into a narrow opening in the face that was hit. No player could line up with it exactly.

        It is one that the body is sliding past, or else one that its middle is in front of.
        """
        in_x, in_y = -hit.out_x, -hit.out_y
        sideways, half = (self.vx, self._body.across) if in_y else (self.vy, self._body.down)
        limit = abs(sideways) * seconds if sideways else half
        if hit.margin > limit:  # So it is on most ticks, for whatever stands on a floor.
            return False
        x, y, ahead = (
            self.x + in_x * PROBE,
            self.y + in_y * PROBE,
            abs(self.vy if in_y else self.vx) * seconds,
        )
        signs = [1 if sideways > 0 else -1] if sideways else [-1, 1]
        aside, side_x, side_y = min(
            way_through(x, y, *((sign, 0) if in_y else (0, sign)), walls) for sign in signs
        )
        if aside > limit:
            return False
        x, y = x + side_x * aside, y + side_y * aside
        walls = self._obstacles(aside + half + ahead + 1)
        if (
            any(contact(x, y, wall).depth > SLACK for wall in walls)
            or not all(first_hit(x, y, way * side_x, way * side_y, half, walls) for way in (-1, 1))
            or first_hit(self.x, self.y, side_x, side_y, aside - SLACK, walls)
        ):
            return False
        if not sideways:  # The step aside takes its time.
            aside, ahead = min(aside, ahead), max(0, ahead - aside)
        self.x, self.y = self.x + side_x * aside, self.y + side_y * aside
        if end := first_hit(self.x, self.y, in_x, in_y, ahead, walls):
            ahead = end.distance
        self.x, self.y = self.x + in_x * ahead, self.y + in_y * ahead
        return True

    def _arrive(self, hit: Hit, along_x: float, along_y: float) -> None:
        """On a flat side the place is set exactly, so that a pupil sees 380 and not 379.99999999."""
        wall = hit.wall
        self.x = self.x + along_x * hit.distance if hit.out_y else wall.x + hit.out_x * wall.across
        self.y = self.y + along_y * hit.distance if hit.out_x else wall.y + hit.out_y * wall.down

    def _turn(self, out_x: float, out_y: float, wall: Outline) -> None:
        bounces = self._off_edges if wall.owner is None else self._off_walls
        change = (2 if bounces else 1) * (self.vx * out_x + self.vy * out_y)
        self.vx, self.vy = self.vx - change * out_x, self.vy - change * out_y
        # It does not stay on a floor that it bounces off, nor quite on a curved one.
        self.on_ground |= out_y < -GROUND and (bounces or out_x != 0)
