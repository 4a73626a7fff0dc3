"""The site's copy of Python: Pyodide and the libraries, as the files that browser/python.js loads."""

import gzip
import hashlib
import json
from pathlib import Path

from gamekit.export.runtime import (
    STANDARD_LIBRARY,
    empty_lock,
    package_files,
    run_in_pyodide,
    unzipped,
    zipped,
)
from gamekit.site.libraries import Library

SITE_PACKAGES = "/lib/python3.14/site-packages/"
TRIAL = f"""import zipfile
zipfile.ZipFile("given.zip").extractall("{SITE_PACKAGES}")
from gamekit.site.kernel.precompile import precompile
precompile()
"""
LOADER = "python/python.js"
# The games under play/ use the same three files, so a pupil who has played has them already.
PYODIDE = {
    "loader": "static/pyodide/pyodide.mjs",
    "glue": "static/pyodide/pyodide.asm.mjs",
    "wasm": "static/pyodide/pyodide.asm.wasm",
}


def python_files(libraries: list[Library]) -> dict[str, bytes]:
    """A library that a game imports comes at the start. Any other is fetched when it is first imported."""
    pyodide = package_files()
    site = {path: pyodide[Path(path).name] for path in PYODIDE.values()}

    def add(name: str, files: dict[str, bytes]) -> str:
        # Gzipped here, since not every host does it. Some would unpack a file called .gz, and some not.
        content = gzip.compress(zipped(files), 6, mtime=0)
        path = f"python/{name}-{_digest(content)}.bin"
        site[path] = content
        return path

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
    parts = PYODIDE | {"standard": add("standard", standard), "libraries": add("libraries", at_the_start)}
    index = {
        "lock": json.loads(empty_lock(pyodide)),
        "parts": {
            name: {"path": path, "size": len(site[path]), "digest": _digest(site[path])}
            for name, path in parts.items()
        },
        "later": later,
    }
    loader = Path(__file__).with_name("browser") / "python.js"
    return site | {"python/index.json": json.dumps(index).encode(), LOADER: loader.read_bytes()}


def _under(folder: str, files: dict[str, bytes]) -> dict[str, bytes]:
    return {name.removeprefix(folder): file for name, file in files.items() if name.startswith(folder)}


def _digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()[:12]
