"""Sets the project up in .venv, then opens the games (`python run.py`) or tests them (`python run.py test`).

`test --all` adds the slow tests. `site` builds the static site in gamekit-site, and serves it.
Other arguments go to `gamekit lab`, `gamekit site` or pytest.
This file needs nothing but Python.
"""

import hashlib
import os
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent
ENVIRONMENT = ROOT / ".venv"
PYTHON = ENVIRONMENT / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
TARGETS = (".", ".[web]", ".[test]")
OLDEST_PYTHON = (3, 10)
# Windows allows a path 259 characters, and the deepest file that pip puts in .venv takes the rest.
LONGEST_ROOT_ON_WINDOWS = 97


def python(*arguments: str) -> int:
    with subprocess.Popen([str(PYTHON), *arguments], cwd=ROOT) as process:
        while True:
            try:
                return process.wait()
            except KeyboardInterrupt:  # The child gets it too, and Jupyter asks before it stops.
                continue


def long_paths_work() -> bool:
    if sys.platform != "win32":
        return True
    import winreg

    try:
        with winreg.OpenKey(winreg.HKEY_LOCAL_MACHINE, r"SYSTEM\CurrentControlSet\Control\FileSystem") as key:
            return winreg.QueryValueEx(key, "LongPathsEnabled")[0] == 1
    except OSError:
        return False


def mark_of(target: str) -> Path:
    digest = hashlib.sha256(target.encode() + (ROOT / "pyproject.toml").read_bytes()).hexdigest()
    return ENVIRONMENT / f"installed-{digest[:16]}"


def install(target: str) -> None:
    """Does nothing if it was done for this pyproject.toml, so a second start needs no network."""
    if mark_of(target).exists():
        return
    if len(str(ROOT)) > LONGEST_ROOT_ON_WINDOWS and not long_paths_work():
        sys.exit(
            f"This folder's path has {len(str(ROOT))} characters, and on Windows the set-up fails with more "
            f"than {LONGEST_ROOT_ON_WINDOWS}:\n{ROOT}\n"
            "Move it to a shorter one, such as C:\\gamekit, or have long paths enabled in Windows."
        )
    print("Setting up in .venv. This takes a minute or two, once.", flush=True)
    if not PYTHON.exists() or python("-c", "import pip"):
        venv.create(ENVIRONMENT, with_pip=True, symlinks=os.name != "nt")
    if python("-m", "pip", "install", "--quiet", "--disable-pip-version-check", "--editable", target):
        sys.exit("The set-up failed: see pip's message above.")
    # Each extra brings all that those before it do.
    for included in TARGETS[: TARGETS.index(target) + 1]:
        mark_of(included).touch()


def prepare_sharing() -> None:
    """The games need none of this, so it is tried only once. Whatever needs it tries again."""
    tried = ENVIRONMENT / "tried-to-fetch-pyodide"
    if tried.exists():
        return
    tried.touch()
    print("Fetching Pyodide, for marking and for sharing games. Ctrl+C skips this.", flush=True)
    if python("-m", "gamekit", "fetch"):
        print("Marking and sharing will try again. The games work without them.", flush=True)


def test(arguments: list[str]) -> int:
    install(".[test]")
    if python("-m", "tests.harness.browser"):
        print("No browser found. Trying to install Chromium for the browser tests.", flush=True)
        python("-m", "playwright", "install", "chromium")
    # A notebook's cells share a kernel, so each file stays with one worker.
    workers = ["-n", "2", "--dist", "loadfile", "--no-loadscope-reorder"]
    tier = [] if "--all" in arguments else ["-m", "not slow", "--hypothesis-profile=quick"]
    others = [argument for argument in arguments if argument != "--all"]
    return python("-m", "pytest", "--nbval", *workers, *tier, "-ra", *others)


def main(arguments: list[str]) -> int:
    if sys.version_info < OLDEST_PYTHON:
        sys.exit("gamekit needs Python 3.10 or later.")
    if arguments[:1] == ["test"]:
        return test(arguments[1:])
    if arguments[:1] == ["site"]:
        install(".[web]")
        return python("-m", "gamekit", "site", str(ROOT / "gamekit-site"), "--serve", *arguments[1:])
    install(".")
    prepare_sharing()
    return python("-m", "gamekit", "lab", *arguments)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
