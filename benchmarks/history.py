"""What going back in time costs: memory for a minute's history, and CPU for a large still map.

python -m benchmarks.history
"""

import multiprocessing
import time
import tracemalloc
from collections.abc import Callable
from typing import Any

import psutil

from benchmarks.rig import print_heading, print_machine, print_row
from gamekit import Screen
from tests.harness.link import Link

SECONDS_ON_THE_MAP = 5
GAME = """
import numpy
from gamekit import Game, Thing
class Tile:
    def __init__(self, x, y):
        self.x, self.y, self.color = x, y, "green"
def start(world):
    world.x = 0
    world.big = {big}
def update(world, dt):
    {update}
def key(world, name):
    world.x += 1
def draw(world, screen):
    {draw}
game = Game(start, draw, update=update, key=key)
"""
# Each is `n` times its usual size.
WORLDS = {
    "200×200 tiles in a dict": "{(x, y): 'grass' for x in range(200 * n) for y in range(200)}",
    "200×200 tiles, each a dict": "[[{'kind': 'grass', 'x': x} for x in range(200 * n)] for y in range(200)]",
    "100,000 words": "[f'word{number}' for number in range(100_000 * n)]",
    "640×440×3 array": "numpy.ones((640 * n, 440, 3), 'uint8')",
}
TILES = "[[Tile(x, y) for x in range(200 * n)] for y in range(200)]"
THINGS = "[[Thing(x, y, color='green') for x in range(200 * n)] for y in range(200)]"
DRAW_176 = """for row in world.big[:11]:
        for tile in row[:16]:
            screen.rect(tile.x * 40 - world.x, tile.y * 40, 40, 40, tile.color)"""


def linked(big: str, times: int, update: str = "pass", draw: str = "screen.text(9, 9, world.time)") -> Any:
    return Link(f"n = {times}", GAME.format(big=big, update=update, draw=draw))


def play(link: Any, seconds: int, presses_per_second: int) -> None:
    for _ in range(presses_per_second * seconds):
        for kind in ("key_down", "key_up"):
            link.wait(30 // presses_per_second)
            link.tell(kind, key="a")
    assert link.session.error is None, link.session.error


def history(big: str, times: int, update: str) -> list[object]:
    with linked(big, times, update) as link:
        before = psutil.Process().memory_info().rss
        play(link, 60, presses_per_second=1)
        timeline = link.session.timeline
        grown = psutil.Process().memory_info().rss - before
        return [f"{grown / 1e6:.0f} MB, {min(60, (timeline.tick - timeline.earliest) / 60):.0f} s"]


def still_map(big: str, times: int) -> list[object]:
    with linked(big, times, draw=DRAW_176) as link:
        began = time.process_time()
        play(link, SECONDS_ON_THE_MAP, presses_per_second=3)
        whole, cells = time.process_time() - began, link.cells
        world = cells.game.world
        began = time.process_time()
        for _ in range(60 * SECONDS_ON_THE_MAP):
            cells["update"](world, 1 / 60)
            cells.draw(world, Screen(640, 440))
        return [f"{whole / (time.process_time() - began):.1f}"]


def doubling() -> list[object]:
    began = time.process_time()
    with linked("[0]", 1, "world.big += world.big") as link:
        link.wait(40)
        seconds, error = time.process_time() - began, link.session.error
    tracemalloc.start()
    with linked("[0]", 1, "world.big += world.big"):
        return [f"{seconds:.1f} s", f"{tracemalloc.get_traced_memory()[1] / 1e6:.0f} MB", error]


def alone(measure: Callable[..., list[object]], *values: object) -> list[object]:
    """In a process of its own, so that no case inherits another's memory."""
    with multiprocessing.get_context("spawn").Pool(1) as pool:
        return pool.apply(measure, values)


def main() -> None:
    print_machine()
    print_heading("Memory added in a minute, and rewind's length", "Usual size", "Ten times")
    cases = {name: (big, "pass") for name, big in WORLDS.items()}
    cases["That array, changed on every tick"] = (
        WORLDS["640×440×3 array"],
        "world.big[0, 0] = world.time * 60 % 256",
    )
    cases["Those words, changed on every tick"] = WORLDS["100,000 words"], "world.big[0] = str(world.time)"
    for name, (big, update) in cases.items():
        print_row([name, *alone(history, big, 1, update), *alone(history, big, 10, update)])
    print_heading("A still map, in times the bare rules", "200×200", "Ten times")
    print_row(["A pupil's class", *alone(still_map, TILES, 1), *alone(still_map, TILES, 10)])
    print_row(["Things", *alone(still_map, THINGS, 1), "past the limit"])
    print_heading("A list that doubles: CPU until it is stopped", "Most memory", "Message")
    print_row(alone(doubling))


if __name__ == "__main__":
    main()
