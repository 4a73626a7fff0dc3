"""How often, and how fast, word lists are packed into grids, beside word-search-generator.

    python3.12 -m venv /tmp/peer && /tmp/peer/bin/pip install word-search-generator==5.1.0
    python benchmarks/packing.py --peer-python /tmp/peer/bin/python

The peer needs an environment of its own, as it needs Python 3.12 and pins its dependencies. Each generator
runs in its own process, one list at a time and by turns.
A run is complete when the grid spells every word.
"""

import argparse
import json
import platform
import random
import statistics
import subprocess
import sys
import time
import warnings
from collections import defaultdict
from collections.abc import Callable
from importlib.metadata import version
from pathlib import Path
from typing import Any

LISTS = Path(__file__).parent / "data" / "packing-lists.jsonl"
OURS, PEER = "notebook-gamekit", "word-search-generator"

Case = dict[str, Any]
Maker = Callable[[Case, int], list[str]]


def our_maker() -> Maker:
    from gamekit.wordsearch import PuzzleError, generate

    def make(case: Case, seed: int) -> list[str]:
        try:
            return list(
                generate(case["words"], width=case["width"], height=case["height"], seed=seed).letters
            )
        except PuzzleError:
            return []

    return make


def peer_maker() -> Maker:
    from word_search_generator import WordSearch

    def make(case: Case, seed: int) -> list[str]:
        random.seed(seed)
        # Level 3 is all eight directions. Its validators would drop a word that contains another.
        puzzle = WordSearch(",".join(case["words"]), level=3, size=case["width"], validators=[])
        return ["".join(row) for row in puzzle.puzzle]

    return make


def spells_all(rows: list[str], words: list[str]) -> bool:
    lines: defaultdict[tuple[str, int], str] = defaultdict(str)
    for y, row in enumerate(rows):
        for x, letter in enumerate(row):
            for line in (("row", y), ("column", x), ("falling", x - y), ("rising", x + y)):
                lines[line] += letter
    text = " ".join(lines.values())
    return all(word in text or word[::-1] in text for word in words)


def work(generator: str, seeds: int) -> None:
    """Run the list on standard input, and print each seed's outcome and CPU time."""
    warnings.simplefilter("ignore")
    case = json.load(sys.stdin)
    make = our_maker() if generator == OURS else peer_maker()
    # Neither generator is charged for what it loads on first use.
    make({"words": ["WARM", "UPS"], "width": 8, "height": 8}, 0)
    runs = []
    for seed in range(seeds):
        start = time.process_time()
        rows = make(case, seed)
        seconds = time.process_time() - start
        runs.append((spells_all(rows, case["words"]), seconds))
    print(
        json.dumps(
            {"about": f"{generator} {version(generator)}, Python {platform.python_version()}", "runs": runs}
        )
    )


def measure(python: str, generator: str, case: Case, seeds: int) -> dict[str, Any]:
    command = [python, __file__, "--worker", generator, "--seeds", str(seeds)]
    done = subprocess.run(command, input=json.dumps(case), stdout=subprocess.PIPE, text=True, check=True)
    return dict(json.loads(done.stdout))


def compare(pythons: dict[str, str], cases: list[Case], seeds: int) -> None:
    """Print a table with a row for each kind of list, its English and Polish ones together."""
    kinds = defaultdict(list)
    for case in cases:
        kinds[case["name"].rsplit("-", 1)[0]].append(case)
    columns = ["Lists", "Complete", "Median ms", "Slowest ms"]
    if PEER in pythons:
        columns += ["Peer complete", "Peer median ms", "Times faster"]
    print("| " + " | ".join(columns) + " |\n" + "|---" * len(columns) + "|")
    about = {}
    for kind, lists in kinds.items():
        runs = defaultdict(list)
        for case in lists:
            for generator, python in pythons.items():
                result = measure(python, generator, case, seeds)
                runs[generator] += result["runs"]
                about[generator] = result["about"]
        complete = {name: f"{sum(done for done, _ in own)}/{len(own)}" for name, own in runs.items()}
        median = {name: 1000 * statistics.median(seconds for _, seconds in own) for name, own in runs.items()}
        slowest = 1000 * max(seconds for _, seconds in runs[OURS])
        row = [kind, complete[OURS], f"{median[OURS]:.1f}", f"{slowest:.0f}"]
        if PEER in pythons:
            row += [complete[PEER], f"{median[PEER]:.1f}", f"{median[PEER] / median[OURS]:.1f}"]
        print("| " + " | ".join(row) + " |", flush=True)
    print("", *about.values(), f"{platform.machine()}, {seeds} seeds a list, process CPU time", sep="\n")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--peer-python", metavar="PATH", help=f"an interpreter that has {PEER}")
    parser.add_argument("--seeds", type=int, default=20)
    parser.add_argument("--only", nargs="+", default=[""], metavar="PREFIX", help="such as: easy usual large")
    parser.add_argument("--worker", choices=[OURS, PEER], help=argparse.SUPPRESS)
    args = parser.parse_args()
    if args.worker:
        work(args.worker, args.seeds)
        return
    cases = [json.loads(line) for line in LISTS.read_text("utf-8").splitlines()]
    cases = [case for case in cases if case["name"].startswith(tuple(args.only))]
    if not cases:
        parser.error(f"no list's name starts with: {', '.join(args.only)}")
    compare(
        {OURS: sys.executable} | ({PEER: args.peer_python} if args.peer_python else {}), cases, args.seeds
    )


if __name__ == "__main__":
    main()
