"""Building an arcade, beside marking as many lessons in the same run.

python -m benchmarks.arcade

The projects are of every starter, in both languages, and each has a name to take out. Each command is timed
from its start until its file is written. A first run of each, which is not timed, fills the caches.

The aim: an arcade of 30 in at most twice the time of marking 30 lessons.
"""

import argparse
import os
import re
import subprocess
import tempfile
import time
from pathlib import Path

from benchmarks.marking import time_marking
from benchmarks.rig import print_heading, print_machine, print_row
from tests.harness.classes import LESSONS, make_class
from tests.harness.commands import GAMEKIT
from tests.harness.projects import write_projects


def time_projects(size: int, *words: str) -> tuple[float, str, int]:
    """Its seconds, what it printed, and the size of its file."""
    with tempfile.TemporaryDirectory() as name:
        write_projects(Path(name, "in"), size)
        start = time.perf_counter()
        done = subprocess.run([*GAMEKIT, *words, "in"], cwd=name, capture_output=True, check=True)
        seconds = time.perf_counter() - start
        return seconds, done.stdout.decode(errors="replace"), Path(name, words[-1]).stat().st_size


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--size", type=int, default=30, help="how many hand-ins")
    size = parser.parse_args().size
    # An installed package has its bytecode.
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
    print_machine()
    time_marking(make_class(1, LESSONS, mishaps=()))
    time_projects(1, "arcade", "-o", "arcade.html")
    lessons = time_marking(make_class(size, LESSONS, mishaps=()))
    arcade, said, length = time_projects(size, "arcade", "-o", "arcade.html")
    assert len(re.findall(r"^\d+\. ", said, re.MULTILINE)) == size, said
    projects = time_projects(size, "mark", "-o", "marks.csv")[0]
    print_heading(f"{size} hand-ins", "Time", "Ratio")
    for what, seconds in {
        "Marking lessons": lessons,
        f"An arcade, of {length / 1e6:.1f} MB": arcade,
        "Marking projects": projects,
    }.items():
        print_row([what, f"{seconds:.1f} s", f"{seconds / lessons:.2f}"])


if __name__ == "__main__":
    main()
