"""The site's copy of Python: Pyodide and the libraries, as the files that browser/python.js loads."""

import gzip
import hashlib
import json
from pathlib import Path

from gamekit.export.page import scripts
from gamekit.export.runtime import (
    STANDARD_LIBRARY,
    UNCUT,
    VERSION,
    empty_lock,
    package_files,
    run_in_pyodide,
    unzipped,
    zipped,
)
from gamekit.site.libraries import Library

SITE_PACKAGES = "/lib/python3.14/site-packages/"
# Starts the kernel, to learn what a game imports. What shows an error is imported at the first one.
TRIAL = f"""import zipfile
zipfile.ZipFile("given.zip").extractall("{SITE_PACKAGES}")
import gamekit.site.kernel.starting, gamekit.export.precompile
gamekit.site.kernel.starting.prepare()
from pyodide_kernel import ipython_shell
ipython_shell.send_comm = lambda *message: None
import gamekit.display.games
ipython_shell.run_cell("1 / 0")
gamekit.export.precompile.precompile_loaded()
"""
LOADER = "python/python.js"
# Every page takes Pyodide from here, so a browser fetches it once. No cache can mix two versions of it.
PYODIDE = f"static/pyodide-{VERSION}"
PYODIDE_PARTS = {part: f"{PYODIDE}/{name}" for part, name in UNCUT.items()}


def add_with_digest(site: dict[str, bytes], stem: str, content: bytes) -> str:
    """Returns its path, which changes with its content, so no cache can mix two builds."""
    site[path := f"{stem}-{_digest(content)}.bin"] = content
    return path


def pyodide_files() -> dict[str, bytes]:
    pyodide = package_files()
    return {path: pyodide[UNCUT[part]] for part, path in PYODIDE_PARTS.items()}


def python_files(libraries: list[Library]) -> dict[str, bytes]:
    """A library that a game imports comes at the start. Any other is fetched when it is first imported."""
    pyodide, site = package_files(), pyodide_files()

    def add(name: str, files: dict[str, bytes]) -> str:
        # Gzipped here, since not every host does it. Some would unpack a file called .gz, and some not.
        return add_with_digest(site, f"python/{name}", gzip.compress(zipped(files), 6, mtime=0))

    # This also finds out, before any pupil does, if a library of this installation will not run there.
    compiled = run_in_pyodide(TRIAL, {name: file for each in libraries for name, file in each.files.items()})
    at_the_start = _under(SITE_PACKAGES, compiled)
    imported = Library("", at_the_start).modules | {
        Path(name).name.partition(".")[0] for name in at_the_start if name.startswith("__pycache__/")
    }
    later: dict[str, str] = {}
    for library in libraries:
        if library.modules & imported:
            at_the_start |= library.files
        else:
            later |= dict.fromkeys(sorted(library.modules), add(library.name, library.files))
    standard = unzipped(pyodide["python_stdlib.zip"]) | _under(f"{STANDARD_LIBRARY}/", compiled)
    parts = PYODIDE_PARTS | {"library": add("standard", standard), "packages": add("libraries", at_the_start)}
    index = {
        "lock": json.loads(empty_lock(pyodide)),
        "parts": {
            name: {"path": path, "size": len(site[path]), "digest": _digest(site[path])}
            for name, path in parts.items()
        },
        "later": later,
    }
    loader = (
        scripts("start_python").encode()
        + Path(__file__).with_name("browser").joinpath("python.js").read_bytes()
    )
    return site | {"python/index.json": json.dumps(index).encode(), LOADER: loader}


def _under(folder: str, files: dict[str, bytes]) -> dict[str, bytes]:
    return {name.removeprefix(folder): file for name, file in files.items() if name.startswith(folder)}


def _digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()[:12]
