"""Whether a kernel's memory and its live widgets stay level over many re-runs and a long game.

python -m benchmarks.memory
"""

import argparse

import psutil

from benchmarks.rig import begin, first_click, print_heading, print_machine, print_row, rig, watch
from tests.harness.lab import Lab


def print_kernel(lab: Lab, when: str) -> None:
    megabytes = psutil.Process(lab.evaluate("__import__('os').getpid()")).memory_info().rss / 1e6
    widgets = lab.evaluate("len(__import__('ipywidgets').widgets.widget._instances)")
    print_row([when, f"{megabytes:.1f}", widgets])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--minutes", type=int, default=10)
    minutes = parser.parse_args().minutes
    print_machine()
    print_heading("After", "Kernel, MB", "Live widgets")
    with rig() as (lab, _):
        begin(lab, "astronauts", "gamekit")
        for count in range(1, 101):
            lab.run_cell(2)
            lab.game().play()
            if count in (1, 10, 50, 100):
                print_kernel(lab, f"{count} re-runs")
        lab.run_cell(2)
        canvas = first_click(lab)
        for minute in range(1, minutes + 1):
            assert watch(canvas, 60)["frames"], "The game has stopped."
            if minute in (1, 2, 5, minutes):
                print_kernel(lab, f"{minute} minutes of play")


if __name__ == "__main__":
    main()
