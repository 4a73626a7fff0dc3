"""Marking a class, beside plain nbclient running the same notebooks one by one.

python -m benchmarks.marking

The pupils are spread over the four lessons and both languages, and have no mishaps: nbclient would wait out
each endless loop. It only runs the cells, in a new kernel for each notebook. `gamekit mark` is timed as a
command, from its start until the marks and the feedback are written, and its marks are checked. A first
marking, which is not timed, takes the sandbox's snapshot.

The aims: 30 hand-ins in at most half of nbclient's time, and 300 in at most eleven times the time of 30.
"""

import argparse
import os
import tempfile
import time
from pathlib import Path

import nbformat
from nbclient import NotebookClient

from benchmarks.rig import print_heading, print_machine, print_row
from gamekit.classroom.lessons import copy_missing
from gamekit.lessons.originals import NOTEBOOKS
from tests.harness.classes import (
    LESSONS,
    Pupil,
    assert_marked_rightly,
    make_class,
    run_marking,
    write_hand_ins,
)


def time_marking(pupils: list[Pupil], *options: str) -> float:
    with tempfile.TemporaryDirectory() as name:
        write_hand_ins((folder := Path(name)) / "in", pupils)
        start = time.perf_counter()
        run_marking("in", "-o", "marks.csv", *options, cwd=folder).check_returncode()
        seconds = time.perf_counter() - start
        assert_marked_rightly(folder / "marks.csv", pupils)
    return seconds


def time_nbclient(pupil: Pupil, lessons: Path) -> float:
    start = time.perf_counter()
    notebook = nbformat.reads(pupil.notebook.decode(), 4)
    NotebookClient(notebook, resources={"metadata": {"path": lessons / NOTEBOOKS}}).execute()
    return time.perf_counter() - start


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--sizes", type=int, nargs="+", default=[30, 300], help="how many hand-ins")
    parser.add_argument("--sample", type=int, help="run only so many of each class in nbclient, and scale up")
    parser.add_argument("--jobs", help="passed to gamekit mark")
    arguments = parser.parse_args()
    # An installed package has its bytecode.
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
    options = ["--jobs", arguments.jobs] if arguments.jobs else []
    print_machine()
    with tempfile.TemporaryDirectory() as name:
        copy_missing(lessons := Path(name))
        [first] = make_class(1, LESSONS, mishaps=())
        time_marking([first])
        time_nbclient(first, lessons)
        print_heading(
            "Hand-ins", "gamekit mark", "nbclient", "Notebooks that nbclient ran", "Ratio", "To the first"
        )
        times = []
        for size in arguments.sizes:
            pupils = make_class(size, LESSONS, mishaps=())
            ours, sample = time_marking(pupils, *options), pupils[: arguments.sample]
            theirs = sum(time_nbclient(pupil, lessons) for pupil in sample) * size / len(sample)
            ran = "All" if len(sample) == size else f"The first {len(sample)}; its time is scaled up"
            times.append(ours)
            ratios = f"{ours / theirs:.2f}", f"{ours / times[0]:.1f}"
            print_row([size, f"{ours:.1f} s", f"{theirs:.1f} s", ran, *ratios])


if __name__ == "__main__":
    main()
