"""The site's copy of Python: Pyodide and the libraries, as the files that browser/python.js loads."""

import gzip
import hashlib
import io
import json
import os
import tempfile
import zipfile
from pathlib import Path

from gamekit.errors import UserError
from gamekit.export.deno import run_script
from gamekit.export.runtime import empty_lock, package_files, zipped
from gamekit.language import translate
from gamekit.site.libraries import Library

STANDARD_LIBRARY, SITE_PACKAGES = "/lib/python314.zip/", "/lib/python3.14/site-packages/"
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

    compiled = _precompile(pyodide, {name: file for each in libraries for name, file in each.files.items()})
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
    standard = _unzipped(pyodide["python_stdlib.zip"]) | _under(STANDARD_LIBRARY, compiled)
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


def _precompile(pyodide: dict[str, bytes], libraries: dict[str, bytes]) -> dict[str, bytes]:
    """Compiling is three quarters of a kernel's start, and only Pyodide itself can do it beforehand.

    This also finds out, before any pupil does, if a library of this installation will not run there.
    """
    script = Path(__file__).with_name("precompile.mjs")
    needed = pyodide | {"libraries.zip": zipped(libraries), script.name: script.read_bytes()}
    with tempfile.TemporaryDirectory() as folder:
        done = run_script(script.name, needed, Path(folder))
        if done.returncode:
            reason = os.fsdecode(done.stderr).strip()[-500:]
            raise UserError(translate("The site's Python does not start:") + f"\n{reason}")
        return _unzipped(Path(folder, "compiled.zip").read_bytes())


def _unzipped(content: bytes) -> dict[str, bytes]:
    with zipfile.ZipFile(io.BytesIO(content)) as opened:
        return {name: opened.read(name) for name in opened.namelist()}


def _under(folder: str, files: dict[str, bytes]) -> dict[str, bytes]:
    return {name.removeprefix(folder): file for name, file in files.items() if name.startswith(folder)}


def _digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()[:12]
