"""Frame rate, response, cost and fairness, beside a plain ipycanvas loop. Run it on a quiet machine.

python -m benchmarks.smoothness
python -m benchmarks.smoothness --against COMMIT
"""

import argparse
import re
import statistics
import tempfile
from pathlib import Path
from types import SimpleNamespace
from typing import NamedTuple

from benchmarks.rig import begin, cpu_meter, package_at, print_heading, print_machine, print_row, rig, watch
from benchmarks.scenes import LOOPS, SCENES, STARTERS, lesson_scenes
from tests.harness.aiming import click_at_ball
from tests.harness.lab import Lab
from tests.harness.relay import Relay

JITTER = 0.04
ROUND_TRIPS = {
    "falling ball": (0, 0.15),
    "astronauts": (0, 0.15),
    "platformer": (0, 0.15),
    "invaders": (0, 0.15),
    "200 shapes": (0, 0.15),
    "2,000 shapes": (0,),
}


class Figures(NamedTuple):
    frames: float
    response_ms: float
    cpu: float
    kilobytes: float


def set_delay(relay: Relay, round_trip: float) -> None:
    relay.round_trip, relay.jitter = round_trip, JITTER if round_trip else 0


def measure(lab: Lab, relay: Relay, scene: str, loop: str, round_trip: float, seconds: float) -> Figures:
    canvas = begin(lab, scene, loop)
    set_delay(relay, round_trip)
    watch(canvas, 2, clicks_per_second=0)
    used, passed = cpu_meter(lab.server), relay.bytes_passed
    seen = watch(canvas, seconds)
    cpu, passed = used(), relay.bytes_passed - passed
    set_delay(relay, 0)
    response = statistics.median(seen["delays"] or [float("inf")]) - 1000 * round_trip
    took = seen["seconds"]
    return Figures(seen["frames"] / took, response, 100 * cpu / took, passed / 1000 / took)


def print_smoothness(lab: Lab, relay: Relay, scenes: list[str], seconds: float, other: str) -> None:
    print_heading(
        "Scene", "Round trip", "Frames a second", "ms beyond the round trip", "% of a core", "Ratio", "kB/s"
    )
    for scene in scenes:
        for round_trip in ROUND_TRIPS[scene]:
            loops = "gamekit", other
            ours, theirs = (measure(lab, relay, scene, loop, round_trip, seconds) for loop in loops)
            frames, response, cpu, traffic = (f"{a:.1f} / {b:.1f}" for a, b in zip(ours, theirs, strict=True))
            ratio = f"{ours.cpu / theirs.cpu:.2f}"
            print_row([scene, f"{round_trip * 1000:.0f} ms", frames, response, cpu, ratio, traffic])


def hits(lab: Lab, relay: Relay, loop: str, round_trip: float, offsets: list[tuple[int, int]]) -> str:
    canvas = begin(lab, "one ball", loop)
    set_delay(relay, round_trip)
    click_at_ball(SimpleNamespace(canvas=canvas, page=lab.page), offsets)
    lab.page.wait_for_timeout(1500)
    set_delay(relay, 0)
    hit, missed = map(int, re.findall(r"\d+", canvas.evaluate("canvas => canvas.drawn.texts[0].text")))
    return f"{hit} of {hit + missed}"


def print_fairness(lab: Lab, relay: Relay) -> None:
    print_heading("Round trip", "True aims that hit", "With the plain loop", "Aims 2 pixels wide that hit")
    wide = [(0, 32), (0, -32), (32, 0), (-32, 0)] * 10
    for round_trip in (0, 0.15, 0.3):
        true_aims = [hits(lab, relay, loop, round_trip, [(0, 0)] * 100) for loop in LOOPS]
        print_row([f"{round_trip * 1000:.0f} ms", *true_aims, hits(lab, relay, "gamekit", round_trip, wide)])


def print_silence(lab: Lab) -> None:
    def hover() -> None:
        for step in range(50):
            lab.page.mouse.move(box["x"] + 20 + 10 * step, box["y"] + 200)
            lab.page.wait_for_timeout(100)

    box = begin(lab, "falling ball", "gamekit").bounding_box()
    lab.game().control("Pause").click()
    lab.page.wait_for_timeout(1000)
    print(f"\nMessages in 5 seconds of hovering over a paused game: {lab.count_messages(hover)}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seconds", type=float, default=15, help="how long each scene is measured")
    parser.add_argument("--scene", action="append", choices=ROUND_TRIPS, help="measure this scene alone")
    parser.add_argument("--against", metavar="COMMIT", help="compare with this commit, not the plain loop")
    arguments = parser.parse_args()
    print_machine()
    print(f"\nEach cell is gamekit / {arguments.against or 'plain loop'}.")
    with tempfile.TemporaryDirectory() as folder, rig() as (lab, relay):
        other = package_at(arguments.against, folder) if arguments.against else "plain"
        if arguments.against:
            # Its lessons run on both packages, where today's may not.
            SCENES.update(lesson_scenes(Path(folder, "notebooks")))
        scenes = [each for each in ROUND_TRIPS if not (arguments.against and each in STARTERS)]
        print_smoothness(lab, relay, arguments.scene or scenes, arguments.seconds, other)
        if not (arguments.scene or arguments.against):
            print_fairness(lab, relay)
            print_silence(lab)


if __name__ == "__main__":
    main()
