"""Hand-ins for the shipped league, and for the one in the manual."""

import re
import subprocess
import textwrap

from tests.harness.cells import ROOT
from tests.harness.classes import as_bytes, code_cell, handed_in, notebook_of, write_files
from tests.harness.commands import GAMEKIT

LEAGUE = "12_robot_league"
HANDED_OUT = "    chest = 0\n    return lows[chest]"
# Each is the body of a robot. They get stronger, and the last is better than any rival.
STRATEGIES = [
    "return lows[0]",
    "return (lows[0] + highs[0]) // 2",
    "best = coins.index(max(coins))\nreturn (lows[best] + highs[best]) // 2",
    "best = min(range(5), key=lambda i: highs[i] - lows[i])\nreturn (lows[best] + highs[best]) // 2",
    "best = max(range(5), key=lambda i: coins[i] / (highs[i] - lows[i] + 1))\n"
    "return (lows[best] + highs[best]) // 2",
]
DICE_CELLS = re.findall(
    r"```python\n(.*?)```", (ROOT / "docs/teacher/league.md").read_text("utf-8"), re.DOTALL
)


def robot_notebook(body, before="", language="en", edits=()):
    """`before` is a cell above the robot's."""
    edit = HANDED_OUT, textwrap.indent(body.strip("\n"), "    ")
    return notebook_of(LEAGUE, (), language, [edit, *edits], [before])


def plain_notebook(*cells):
    cells = [code_cell(source, f"cell-{n}") for n, source in enumerate(cells)]
    return {"cells": cells, "metadata": {}, "nbformat": 4, "nbformat_minor": 5}


def write_robots(folder, notebooks):
    """`notebooks` are by their pupils' names."""
    files = {f"{name} - {LEAGUE}.ipynb": as_bytes(handed_in(each, name)) for name, each in notebooks.items()}
    write_files(folder, files)


def run_league(*words, cwd):
    command = [*GAMEKIT, "league", *map(str, words)]
    return subprocess.run(command, cwd=cwd, capture_output=True, encoding="utf-8", timeout=900, check=False)
