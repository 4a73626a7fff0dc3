"""The geometry of things. Each is an upright box, whose corners may be rounded as far as a circle.

A wall grown by the size of the thing that moves is such a box too, so the mover is only a point here.
"""

import math
from typing import NamedTuple

# Less overlap than this is only rounding. Ignoring it lets a thing slide over the seam between two tiles.
SLACK = 1e-6
BEYOND = 1e7
# Half the least size that a thing moves with. A mere point would fit between two tiles.
SMALLEST = 10 * SLACK


class Outline(NamedTuple):
    """`across` and `down` reach from the middle to the sides. `owner` is None for the screen's edge."""

    x: float
    y: float
    across: float
    down: float
    corner: float
    owner: object = None


class Body(NamedTuple):
    """The shape that moves, measured like an outline."""

    across: float
    down: float
    corner: float

    def grow(self, wall: Outline) -> Outline:
        """Where the body's middle cannot be without overlapping `wall`."""
        x, y, across, down, corner, owner = wall
        return Outline(x, y, across + self.across, down + self.down, corner + self.corner, owner)


POINT = Body(SMALLEST, SMALLEST, 0)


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


def way_through(x: float, y: float, out_x: int, out_y: int, walls: list[Outline]) -> Contact:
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


def first_hit(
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
        hit = _hit_corner(
            x - side_x * (across - corner), y - side_y * (down - corner), along_x, along_y, wall
        )
        if hit:
            return hit
        # A ray that only grazes the corner may still sink into the side beyond it.
        sides = _between(x, along_x, across - corner)[0], _between(y, along_y, down - corner)[0]
        distance = min((each for each in sides if each >= distance), default=math.inf)
        if distance >= min(leaves_x, leaves_y):
            return None
        margin_x, margin_y = across - abs(x + along_x * distance), down - abs(y + along_y * distance)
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
