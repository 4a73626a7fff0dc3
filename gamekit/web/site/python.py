"""The site's copy of Python: Pyodide and the libraries, as the files that browser/python.js loads."""

import gzip
import hashlib
import io
import json
import tarfile
import zipfile
from collections.abc import Iterable
from pathlib import Path

from gamekit.web.runtime import archive, zipped
from gamekit.web.site.libraries import Library

LOADER = "python/python.js"
# The games under play/ use the same three files, so a pupil who has played has them already.
PYODIDE = {
    "loader": "static/pyodide/pyodide.mjs",
    "glue": "static/pyodide/pyodide.asm.mjs",
    "wasm": "static/pyodide/pyodide.asm.wasm",
}


def python_files(libraries: Iterable[Library]) -> dict[str, bytes]:
    with tarfile.open(fileobj=io.BytesIO(archive())) as package:
        pyodide = {Path(each.name).name: f.read() for each in package if (f := package.extractfile(each))}
    site = {path: pyodide[Path(path).name] for path in PYODIDE.values()}

    def add(name: str, files: dict[str, bytes]) -> str:
        # Gzipped here, since not every host does it. Some would unpack a file called .gz, and some not.
        content = gzip.compress(zipped(files), mtime=0)
        path = f"python/{name}-{_digest(content)}.bin"
        site[path] = content
        return path

    at_the_start: dict[str, bytes] = {}
    later: dict[str, str] = {}
    for library in libraries:
        if library.at_the_start:
            at_the_start |= library.files
        else:
            later |= dict.fromkeys(sorted(library.modules), add(library.name, library.files))
    with zipfile.ZipFile(io.BytesIO(pyodide["python_stdlib.zip"])) as standard:
        standard_library = add("standard", {name: standard.read(name) for name in standard.namelist()})
    parts = PYODIDE | {"standard": standard_library, "libraries": add("libraries", at_the_start)}
    index = {
        "lock": {"info": json.loads(pyodide["pyodide-lock.json"])["info"], "packages": {}},
        "parts": {
            name: {"path": path, "size": len(site[path]), "digest": _digest(site[path])}
            for name, path in parts.items()
        },
        "later": later,
    }
    loader = Path(__file__).with_name("browser") / "python.js"
    return site | {"python/index.json": json.dumps(index).encode(), LOADER: loader.read_bytes()}


def _digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()[:12]
