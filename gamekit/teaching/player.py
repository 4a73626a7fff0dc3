"""A simulated player, with a person's pace, reaction time and unsteady hand."""

import math
import random
from collections.abc import Callable
from typing import Any, NamedTuple

from gamekit.engine.errors import plain
from gamekit.engine.headless import Headless
from gamekit.engine.rules import place_of
from gamekit.engine.stage import SECONDS_PER_TICK, ticks
from gamekit.engine.values import brief, number
from gamekit.engine.world import World
from gamekit.language import translate

Point = tuple[float, float]

SECONDS_BETWEEN_LOOKS = 2 * SECONDS_PER_TICK
# Anything quicker is taken for a new target, not for the same one moving.
FASTEST_FOLLOWED = 900
UNEVEN_PACE = 0.15


class SimulatedPlayer(NamedTuple):
    """`aim(world)` gives a point to click, two points to drag between, a button's label, or None."""

    aim: Callable[[World], object]
    clicks_per_second: float
    reaction: float
    error: float

    def play_round(self, play: Headless, seconds: float, seed: int) -> None:
        """Play until the round ends, or for `seconds`."""
        generator, run = random.Random(f"player {seed}"), play.run
        with run.guard:
            while not run.stage.dialog and run.stage.tick < ticks(seconds):
                pace = generator.uniform(1 - UNEVEN_PACE, 1 + UNEVEN_PACE) / self.clicks_per_second
                play.wait(max(0, pace - self.reaction - SECONDS_BETWEEN_LOOKS))
                self._make_move(play, generator)

    def _make_move(self, play: Headless, generator: random.Random) -> None:
        first = self._look(play)
        play.wait(SECONDS_BETWEEN_LOOKS)
        target = self._look(play)
        play.wait(self.reaction)
        if play.ending or not target:
            return
        if isinstance(target, str):
            play.click_button(target)
            return
        if len(target) == 1 and isinstance(first, list) and len(first) == 1:
            target = [self._lead(first[0], target[0])]
        left, top = play.run.find_camera()
        points = [
            (generator.gauss(x - left, self.error), generator.gauss(y - top, self.error)) for x, y in target
        ]
        play.press(*points[0])
        if len(points) > 1:
            play.move(*points[-1])
        play.release(*points[-1])

    def _lead(self, first: Point, second: Point) -> Point:
        """People aim where a thing will be if it keeps going, so a swerve fools them and a fall does not."""
        if math.dist(first, second) > FASTEST_FOLLOWED * SECONDS_BETWEEN_LOOKS:
            return second
        ahead = self.reaction / SECONDS_BETWEEN_LOOKS
        return second[0] + (second[0] - first[0]) * ahead, second[1] + (second[1] - first[1]) * ahead

    def _look(self, play: Headless) -> str | list[Point]:
        seen: Any = play.run.guard.call(self.aim, play.world)
        match seen:
            case None:
                return []
            case str(label):
                return label
            case ((x1, y1), (x2, y2)):
                return [(number(x1, "x"), number(y1, "y")), (number(x2, "x"), number(y2, "y"))]
            case (x, y):
                return [(number(x, "x"), number(y, "y"))]
        sentence = translate(
            "The player's aim should be x, y or a button's label or None, but it is {value}.",
            value=brief(seen),
        )
        raise plain(TypeError, sentence, place_of(self.aim))
