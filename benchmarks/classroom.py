"""A class playing at once, each pupil with a server and a kernel of their own, as on a JupyterHub.

python -m benchmarks.classroom

Half play the falling ball and half the astronauts, without a break. Thirty need about 7 GB.
The stand-ins for their browsers run on the same cores. The first row checks them against Chromium.
"""

import argparse
import asyncio
import contextlib
import statistics
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor

import psutil

from benchmarks.pupils import KitPupil, Outcome, PlainPupil
from benchmarks.rig import (
    CLICKS_PER_SECOND,
    begin,
    cpu_meter,
    print_heading,
    print_machine,
    print_row,
    rig,
    watch,
)
from tests.harness.server import Server

GAMES = ("falling ball", "astronauts")
LOW_PRIORITY = 10
PUPILS = {"gamekit": KitPupil, "plain": PlainPupil}


def answer_times(seconds: list[float]) -> str:
    if len(seconds) < 2:
        return "never"
    return f"{1000 * statistics.median(seconds):.0f} ({1000 * statistics.quantiles(seconds, n=20)[-1]:.0f})"


def print_outcomes(who: str, loop: str, servers: list[Server], outcomes: list[Outcome], cpu: float) -> None:
    processes = [psutil.Process(server.process.pid) for server in servers]
    kernel = max(child.memory_info().rss for each in processes for child in each.children())
    server = max(each.memory_info().rss for each in processes)
    rates = [outcome.frames_per_second for outcome in outcomes]
    responses = [each for outcome in outcomes for each in outcome.responses]
    print_row([
        who, loop, f"{statistics.median(rates):.0f} ({min(rates):.0f})",
        answer_times(responses),
        f"{max(outcome.behind for outcome in outcomes):.1f}" if loop == "gamekit" else "",
        f"{100 * cpu / len(servers):.1f}", f"{kernel / 1e6:.0f} + {server / 1e6:.0f}",
    ])  # fmt: skip


def print_real_browser(seconds: float) -> None:
    with rig() as (lab, _):
        canvas = begin(lab, GAMES[0], "gamekit")
        used, game_time = cpu_meter(lab.server), lab.evaluate("game.world.time")
        seen = watch(canvas, seconds)
        cpu, game_time = used(), lab.evaluate("game.world.time") - game_time
        took = seen["seconds"]
        outcome = Outcome(
            seen["frames"] / took, max(0, took - game_time), [ms / 1000 for ms in seen["delays"]]
        )
        print_outcomes(
            f"1 × {CLICKS_PER_SECOND}, in Chromium", "gamekit", [lab.server], [outcome], cpu / took
        )


async def print_class(servers: list[Server], loop: str, seconds: float, clicks: float) -> None:
    pupils = [PUPILS[loop](server) for server in servers]
    for number, pupil in enumerate(pupils):
        await pupil.run_cells(GAMES[number % len(GAMES)], loop)
    await asyncio.sleep(2)
    used, began = cpu_meter(*servers), time.monotonic()
    polling = [asyncio.create_task(pupil.poll()) for pupil in pupils]
    outcomes = await asyncio.gather(*(pupil.play(seconds, clicks) for pupil in pupils))
    for task in polling:
        task.cancel()
    cpu = used() / (time.monotonic() - began)
    print_outcomes(f"{len(pupils)} × {clicks:g}", loop, servers, outcomes, cpu)
    for pupil in pupils:
        pupil.close()
    await asyncio.sleep(0.2)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seconds", type=float, default=20)
    parser.add_argument("--pupils", type=int, nargs="+", default=[1, 10, 20, 30])
    parser.add_argument("--clicks", type=float, default=CLICKS_PER_SECOND, help="each second, by each pupil")
    parser.add_argument("--loops", nargs="+", choices=PUPILS, default=list(PUPILS))
    arguments = parser.parse_args()
    print_machine()
    print_heading(
        "Pupils × clicks a second", "Loop", "Frames a second: median (worst)",
        "Click answered, ms: median (95th percentile)",
        "Seconds lost, worst", "% of a core each", "MB each: kernel + server",
    )  # fmt: skip
    print_real_browser(arguments.seconds)
    with contextlib.ExitStack() as stack:
        servers: list[Server] = []
        for count in arguments.pupils:
            while len(servers) < count:
                servers.append(
                    stack.enter_context(Server(stack.enter_context(tempfile.TemporaryDirectory())))
                )
                # Real browsers have cores of their own, so the stand-ins must not wait for their turn.
                psutil.Process(servers[-1].process.pid).nice(LOW_PRIORITY)
            for loop in arguments.loops:
                asyncio.run(print_class(servers[:count], loop, arguments.seconds, arguments.clicks))
                with ThreadPoolExecutor(len(servers)) as pool:
                    list(pool.map(Server.stop_kernels, servers))


if __name__ == "__main__":
    main()
