"""The geometry of things. Each is an upright box, whose corners may be rounded as far as a circle.

A wall grown by the size of the thing that moves is such a box too, so the mover is only a point here.
"""

import math
from typing import NamedTuple

# Less overlap than this is only rounding. Ignoring it lets a thing slide over the seam between two tiles.
SLACK = 1e-6
MOST_HITS = 16
MOST_NUDGES = 4
# How nearly straight up a surface must face to be stood on.
GROUND = 0.5
BEYOND = 1e7


class Outline(NamedTuple):
    """`across` and `down` reach from the middle to the sides. `owner` is None for the screen's edge."""

    x: float
    y: float
    across: float
    down: float
    corner: float
    owner: object = None


class Contact(NamedTuple):
    """How deep a point is in an outline (below 0, how far outside), and the shortest way out."""

    depth: float
    out_x: float
    out_y: float


class Hit(NamedTuple):
    """After `distance`, a path meets a surface that faces (out_x, out_y), `margin` from the surface's end."""

    distance: float
    out_x: float
    out_y: float
    margin: float
    wall: Outline


def contact(x: float, y: float, wall: Outline) -> Contact:
    dx, dy = x - wall.x, y - wall.y
    inside_x, inside_y = wall.across - abs(dx), wall.down - abs(dy)
    side_x, side_y = (1 if dx > 0 else -1), (1 if dy > 0 else -1)
    round_x, round_y = wall.corner - inside_x, wall.corner - inside_y
    if wall.corner and round_x > 0 and round_y > 0:
        apart = math.hypot(round_x, round_y)
        return Contact(wall.corner - apart, side_x * round_x / apart, side_y * round_y / apart)
    return Contact(inside_x, side_x, 0) if inside_x < inside_y else Contact(inside_y, 0, side_y)


def fence(width: float, height: float, across: float, down: float) -> list[Outline]:
    """Four walls around the screen. They leave a thing that is larger than it just room enough."""
    x, y = width / 2, height / 2
    far_x, far_y = max(0, x - across) + BEYOND, max(0, y - down) + BEYOND
    return [
        *(Outline(x + side * far_x, y, BEYOND, 3 * BEYOND, 0) for side in (-1, 1)),
        *(Outline(x, y + side * far_y, 3 * BEYOND, BEYOND, 0) for side in (-1, 1)),
    ]


class Journey:
    """One move of a point, which may bounce `off_walls` and `off_edges`, and otherwise slides along them."""

    def __init__(self, x: float, y: float, vx: float, vy: float, off_walls: bool, off_edges: bool) -> None:
        self.x, self.y, self.vx, self.vy = x, y, vx, vy
        self._met: list[Outline] = []
        self._off_walls, self._off_edges = off_walls, off_edges
        self._floors: list[Outline] = []
        self._landed = False

    @property
    def wall(self) -> object:
        """The first wall met. The floor that it set out on is met on every tick, so that comes last."""
        return next((wall.owner for wall in self._met + self._floors if wall.owner is not None), None)

    def is_inside(self, walls: list[Outline]) -> bool:
        return any(contact(self.x, self.y, wall).depth > SLACK for wall in walls)

    def is_on_ground(self, walls: list[Outline]) -> bool:
        if self._landed:
            return True
        for wall in walls:
            depth, out_x, out_y = contact(self.x, self.y + 4 * SLACK, wall)
            if depth > SLACK / 2 and out_y < -GROUND and self.vx * out_x + self.vy * out_y < SLACK:
                return True
        return False

    def get_out(self, walls: list[Outline]) -> None:
        """Leave the walls by a short way. One may have moved onto the thing, as a bat does."""
        start = x, y = self.x, self.y
        nudges: list[tuple[Contact, Outline]] = []
        for _ in range(MOST_NUDGES):
            way, wall = max(((contact(x, y, each), each) for each in walls), key=_depth)
            if way.depth <= SLACK:
                break
            x, y = x + way.out_x * way.depth, y + way.out_y * way.depth
            nudges.append((way, wall))
        if len(nudges) > 1:
            # Among tiles it may only be handed from one to the next, when straight out would be shorter.
            way = min(_way_through(*start, *each, walls) for each in ((0, -1), (-1, 0), (1, 0), (0, 1)))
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

    def travel(self, seconds: float, walls: list[Outline]) -> None:
        last: Hit | None = None
        for _ in range(MOST_HITS):
            speed = math.hypot(self.vx, self.vy)
            if not speed or seconds <= 0:
                return
            along_x, along_y = self.vx / speed, self.vy / speed
            hit = _first_hit(self.x, self.y, along_x, along_y, speed * seconds, walls)
            if hit is None:
                self.x, self.y = self.x + self.vx * seconds, self.y + self.vy * seconds
                return
            self._arrive(hit, along_x, along_y)
            seconds -= hit.distance / speed
            stood_on = last is None and hit.distance <= SLACK and hit.out_y < -GROUND
            (self._floors if stood_on else self._met).append(hit.wall)
            self._turn(hit.out_x, hit.out_y, hit.wall)
            is_wedged = last and hit.distance <= SLACK and self.vx * last.out_x + self.vy * last.out_y < 0
            if is_wedged and not (self._off_walls or self._off_edges):
                self.vx = self.vy = 0
            last = hit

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
        self._landed |= out_y < -GROUND and (bounces or out_x != 0)


def _depth(found: tuple[Contact, Outline]) -> float:
    return found[0].depth


def _way_through(x: float, y: float, out_x: int, out_y: int, walls: list[Outline]) -> Contact:
    """How far it is to open space, going straight up, down, left or right."""
    stretches = sorted(
        ((wall.x - x) * out_x - wall.across, wall.across)
        if out_x
        else ((wall.y - y) * out_y - wall.down, wall.down)
        for wall in walls
        if (wall.down - abs(wall.y - y) if out_x else wall.across - abs(wall.x - x)) > SLACK
    )
    distance = 0.0
    for begins, half in stretches:
        if begins < distance - SLACK:
            distance = max(distance, begins + 2 * half)
    return Contact(distance, out_x, out_y)


def _first_hit(
    x: float, y: float, along_x: float, along_y: float, length: float, walls: list[Outline]
) -> Hit | None:
    first: Hit | None = None
    for wall in walls:
        hit = _hit(x - wall.x, y - wall.y, along_x, along_y, wall)
        if hit is None or hit.distance > length:
            continue
        # Of two tiles met at once, the one met more squarely counts. The other may offer only its corner.
        if (
            first is None
            or hit.distance < first.distance - SLACK
            or (hit.distance <= first.distance + SLACK and hit.margin > first.margin)
        ):
            first = hit
    return first


def _hit(x: float, y: float, along_x: float, along_y: float, wall: Outline) -> Hit | None:
    """Where a ray enters a wall. (x, y) is measured from the wall's middle."""
    _, _, across, down, corner, _ = wall
    enters_x, leaves_x = _between(x, along_x, across)
    enters_y, leaves_y = _between(y, along_y, down)
    distance = max(enters_x, enters_y, 0)
    if distance >= min(leaves_x, leaves_y):
        return None
    at_x, at_y = x + along_x * distance, y + along_y * distance
    margin_x, margin_y = across - abs(at_x), down - abs(at_y)
    side_x, side_y = math.copysign(1, at_x), math.copysign(1, at_y)
    if max(margin_x, margin_y) < corner - SLACK:
        return _hit_corner(
            x - side_x * (across - corner), y - side_y * (down - corner), along_x, along_y, wall
        )
    if margin_x < margin_y - SLACK:
        return Hit(distance, side_x, 0, margin_y, wall) if along_x * side_x < 0 else None
    return Hit(distance, 0, side_y, margin_x, wall) if along_y * side_y < 0 else None


def _between(place: float, along: float, half: float) -> tuple[float, float]:
    """How far along a ray it comes between two opposite sides, and how far until it is as good as out."""
    if along:
        ahead = -place if along > 0 else place
        return (ahead - half) / abs(along), (ahead + half - SLACK) / abs(along)
    return (-math.inf, math.inf) if abs(place) < half - SLACK else (math.inf, -math.inf)


def _hit_corner(x: float, y: float, along_x: float, along_y: float, wall: Outline) -> Hit | None:
    """(x, y) is measured from the middle of the corner's circle."""
    nearest, aside = -(x * along_x + y * along_y), abs(x * along_y - y * along_x)
    if nearest <= 0 or aside >= wall.corner - SLACK:
        return None
    distance = max(0, nearest - math.sqrt(wall.corner**2 - aside**2))
    x, y = x + along_x * distance, y + along_y * distance
    radius = math.hypot(x, y)
    return Hit(distance, x / radius, y / radius, 0, wall)
