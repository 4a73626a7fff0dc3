"""Runs the tests on other Pythons and browsers. docs/dev/testing.md says what each run covers."""

import argparse
import subprocess
import sys
import time
from functools import partial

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
BROWSERS = ("tests/browser/test_other_browsers.py", "tests/browser/test_link_sandbox.py")


def on_python(name, is_short, others):
    python = PYTHONS[name]
    print(f"== {name}: Python {python.version}", flush=True)
    python.install()
    options = [*OPTIONS, "-o", f"cache_dir=.pytest_cache/{name}"]
    return python.call("-m", "pytest", *options, *(SHORT if is_short else QUICK_TIER), *others)


def on_browsers(is_short, others):
    print("== browsers: WebKit and Firefox", flush=True)
    tier = "not extended" if is_short else "slow"
    return subprocess.call([sys.executable, "-m", "pytest", "-q", "-ra", "-m", tier, *BROWSERS, *others])


def main():
    parser = argparse.ArgumentParser(
        prog="python -m tests.platforms", epilog="Other arguments go to pytest.", allow_abbrev=False
    )
    names = [*PYTHONS, "browsers"]
    parser.add_argument("--on", action="append", choices=names, help="one of them, in place of all")
    parser.add_argument("--short", action="store_true", help="only the tests that .ci/run has time for")
    arguments, others = parser.parse_known_args()
    failed = []
    for name in arguments.on or names:
        started = time.monotonic()
        run = on_browsers if name == "browsers" else partial(on_python, name)
        if run(arguments.short, others):
            failed.append(name)
        print(f"== {name} took {time.monotonic() - started:.0f} s", flush=True)
    return f"Failed on: {', '.join(failed)}" if failed else 0


sys.exit(main())
