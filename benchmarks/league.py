"""A league, beside marking as many lessons.

python -m benchmarks.league

Both are timed as commands, from their start until their files are written. The robots use five strategies,
and none has a mishap, as in benchmarks.marking. A first run of each, which is not timed, takes the sandbox's
snapshot. The aim: a league of 30 in at most twice the time of marking 30.
"""

import argparse
import os
import tempfile
import time
from pathlib import Path

from benchmarks.marking import time_marking
from benchmarks.rig import print_heading, print_machine, print_row
from tests.harness.classes import LESSONS, Pupil, make_class
from tests.harness.league import STRATEGIES, robot_notebook, run_league, write_robots


def time_league(pupils: list[Pupil]) -> float:
    robots = {
        pupil.name: robot_notebook(STRATEGIES[number % len(STRATEGIES)], language=pupil.language)
        for number, pupil in enumerate(pupils)
    }
    with tempfile.TemporaryDirectory() as name:
        write_robots((folder := Path(name)) / "in", robots)
        start = time.perf_counter()
        result = run_league("in", cwd=folder)
        seconds = time.perf_counter() - start
    result.check_returncode()
    assert "Lost rounds" not in result.stdout and all(f". {name} " in result.stdout for name in robots)
    return seconds


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--size", type=int, default=30, help="how many pupils")
    pupils = make_class(parser.parse_args().size, LESSONS, mishaps=())
    # An installed package has its bytecode.
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
    print_machine()
    time_marking(pupils[:1])
    time_league(pupils[:1])
    marking, league = time_marking(pupils), time_league(pupils)
    print_heading("Pupils", "gamekit league", "gamekit mark", "Ratio")
    print_row([len(pupils), f"{league:.1f} s", f"{marking:.1f} s", f"{league / marking:.2f}"])


if __name__ == "__main__":
    main()
