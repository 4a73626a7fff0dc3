"""The licences of all that an exported game holds."""

import sysconfig
from collections.abc import Iterator
from importlib import metadata
from pathlib import Path

from gamekit.classroom import DISTRIBUTION
from gamekit.web.bundle import LIBRARIES
from gamekit.web.runtime import VERSION

PYODIDE = f"""Pyodide is under the Mozilla Public License 2.0: https://mozilla.org/MPL/2.0/
Its source, with the notices of the C libraries that are built into it:
https://github.com/pyodide/pyodide/tree/{VERSION}
It is compiled with Emscripten, whose runtime and musl are under the MIT licence:
https://github.com/emscripten-core/emscripten/blob/main/LICENSE"""
PYTHON = """Copyright (c) 2001 Python Software Foundation; All Rights Reserved.
Python is under the PSF License Agreement: https://docs.python.org/3/license.html
This copy is Pyodide's build, with some modules of the standard library left out."""


def licences() -> Iterator[tuple[str, str]]:
    """Each part's name and terms. They stay in English, as their owners wrote them."""
    for name in (DISTRIBUTION, *LIBRARIES):
        package = metadata.distribution(name)
        files = [file for file in package.files or () if file.name.startswith("LICENSE")]
        terms = "\n".join(file.read_text("utf-8") for file in files)
        yield f"{name} {package.version}", terms or package.metadata["License"]
    yield f"Pyodide {VERSION}", PYODIDE
    # Windows keeps it at the top of the installation.
    places = [Path(sysconfig.get_path("stdlib"), name) for name in ("LICENSE.txt", "../LICENSE.txt")]
    yield "Python", "\n\n".join([PYTHON, *[file.read_text("utf-8") for file in places if file.is_file()][:1]])
