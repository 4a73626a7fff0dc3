"""Sets the project up in .venv, then opens the games (`python run.py`) or tests them (`python run.py test`).

`test --all` adds the slow tests. `site` builds the static site in gamekit-site, and serves it.
Other arguments go to `gamekit lab`, `gamekit site` or pytest.
This file needs nothing but Python.
"""

import argparse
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

PATH_TOO_LONG = (
    "This folder's path has {length} characters, and on Windows the set-up fails with more than {most}:\n"
    "{root}\nMove it to a shorter one, such as C:\\gamekit, or have long paths enabled in Windows."
)
# The package's catalogues cannot be read before it is installed.
POLISH = {
    PATH_TOO_LONG: (
        "Ścieżka tego folderu jest za długa (znaków: {length}). W Windows instalacja uda się, "
        "gdy jest ich najwyżej {most}:\n{root}\n"
        "Przenieś folder, na przykład do C:\\gamekit, albo włącz w Windows długie ścieżki."
    ),
    "Setting up in .venv. This takes a minute or two, once.": (
        "Instaluję w folderze .venv. Potrwa to minutę lub dwie, tylko za pierwszym razem."
    ),
    "The set-up failed: see pip's message above.": "Instalacja się nie udała. Powód podaje pip, powyżej.",
    "Fetching Pyodide, for marking and for sharing games. Ctrl+C skips this.": (
        "Pobieram Pyodide, potrzebne do oceniania i udostępniania gier. Ctrl+C pomija ten krok."
    ),
    "Marking and sharing will try again. The games work without them.": (
        "Przy ocenianiu albo udostępnianiu spróbuję pobrać je ponownie. Gry działają i bez tego."
    ),
    "gamekit needs Python 3.10 or later.": "gamekit potrzebuje Pythona 3.10 lub nowszego.",
}


def worded(english: str) -> str:
    """In the language of `--language`, or else of GAMEKIT_LANGUAGE."""
    parser = argparse.ArgumentParser(add_help=False, allow_abbrev=False)
    parser.add_argument("--language", nargs="?", default=os.environ.get("GAMEKIT_LANGUAGE"))
    language = parser.parse_known_args()[0].language or ""
    return POLISH[english] if language.strip().lower() == "pl" else english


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
        sys.exit(worded(PATH_TOO_LONG).format(length=len(str(ROOT)), most=LONGEST_ROOT_ON_WINDOWS, root=ROOT))
    print(worded("Setting up in .venv. This takes a minute or two, once."), flush=True)
    if not PYTHON.exists() or python("-c", "import pip"):
        venv.create(ENVIRONMENT, with_pip=True, symlinks=os.name != "nt")
    if python("-m", "pip", "install", "--quiet", "--disable-pip-version-check", "--editable", target):
        sys.exit(worded("The set-up failed: see pip's message above."))
    # Each extra brings all that those before it do.
    for included in TARGETS[: TARGETS.index(target) + 1]:
        mark_of(included).touch()


def prepare_sharing() -> None:
    """The games need none of this, so it is tried only once. Whatever needs it tries again."""
    tried = ENVIRONMENT / "tried-to-fetch-pyodide"
    if tried.exists():
        return
    tried.touch()
    print(worded("Fetching Pyodide, for marking and for sharing games. Ctrl+C skips this."), flush=True)
    if python("-m", "gamekit", "fetch"):
        print(worded("Marking and sharing will try again. The games work without them."), flush=True)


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
        sys.exit(worded("gamekit needs Python 3.10 or later."))
    if arguments[:1] == ["test"]:
        return test(arguments[1:])
    if arguments[:1] == ["site"]:
        install(".[web]")
        return python("-m", "gamekit", "site", str(ROOT / "gamekit-site"), "--serve", *arguments[1:])
    install(".")
    prepare_sharing()
    return python("-m", "gamekit", "lab", *arguments)


if __name__ == "__main__":
    # Windows gives a pipe or a file its old code page, which may have no Polish letters.
    for stream in (sys.stdout, sys.stderr):
        stream.reconfigure(encoding=stream.encoding if stream.isatty() else "utf-8", errors=stream.errors)
    sys.exit(main(sys.argv[1:]))
