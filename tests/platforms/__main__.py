"""Runs the tests on other Pythons. docs/dev/testing.md says what each run covers."""

import argparse
import sys
import time

from tests.platforms.pythons import PYTHONS

# Each command, and the code that depends most on the system or on Python's version.
SHORT = (
    "tests/platforms/test_commands.py",
    "--deselect=tests/platforms/test_commands.py::test_run_py_sets_up_and_opens_the_lessons",
    "tests/engine/test_watchdog.py",
    "tests/teaching/test_causes.py::test_an_error_names_its_cause",
    "tests/test_files.py",
    "tests/site/test_building.py::test_a_port_that_is_taken_is_named",
)
OPTIONS = ("-m", "not slow or platforms", "--hypothesis-profile=quick", "-q", "-ra")
QUICK_TIER = ("--nbval", "--ignore=tests/browser")


def main():
    parser = argparse.ArgumentParser(
        prog="python -m tests.platforms", epilog="Other arguments go to pytest.", allow_abbrev=False
    )
    parser.add_argument("--on", action="append", choices=PYTHONS, help="one of them, in place of all")
    parser.add_argument("--short", action="store_true", help="only the tests that .ci/run has time for")
    arguments, others = parser.parse_known_args()
    failed = []
    for name in arguments.on or PYTHONS:
        python, started = PYTHONS[name], time.monotonic()
        print(f"== {name}: Python {python.version}", flush=True)
        python.install()
        options = [*OPTIONS, "-o", f"cache_dir=.pytest_cache/{name}"]
        if python.call("-m", "pytest", *options, *(SHORT if arguments.short else QUICK_TIER), *others):
            failed.append(name)
        print(f"== {name} took {time.monotonic() - started:.0f} s", flush=True)
    return f"Failed on: {', '.join(failed)}" if failed else 0


sys.exit(main())
