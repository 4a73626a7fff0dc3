"""The licences of all that an exported game holds."""

import sysconfig
from collections.abc import Iterator
from importlib import metadata
from pathlib import Path

from gamekit.export.bundle import LIBRARIES
from gamekit.export.runtime import VERSION
from gamekit.versions import DISTRIBUTION

PYODIDE = f"""Pyodide is under the Mozilla Public License 2.0: https://mozilla.org/MPL/2.0/
Its source, with the notices of the C libraries that are built into it:
https://github.com/pyodide/pyodide/tree/{VERSION}"""
EMSCRIPTEN = """Pyodide is compiled with Emscripten, whose runtime and musl are under the MIT licence:
https://github.com/emscripten-core/emscripten/blob/main/LICENSE

Copyright (c) 2010-2014 Emscripten authors, see AUTHORS file.
Copyright (c) 2005-2020 Rich Felker, et al."""
# Pyodide's package has no licence file. These come with Jupyter, under the same terms.
HAS_THE_MPL, HAS_THE_MIT = "fqdn", "platformdirs"
PYTHON = """Copyright (c) 2001 Python Software Foundation; All Rights Reserved.
Python is under the PSF License Agreement: https://docs.python.org/3/license.html
This copy is Pyodide's build, with some modules of the standard library left out."""


def licences() -> Iterator[tuple[str, str]]:
    """Each part's name and terms. They stay in English, as their owners wrote them."""
    for name in (DISTRIBUTION, *LIBRARIES):
        package = metadata.distribution(name)
        yield f"{name} {package.version}", _terms_of(name) or package.metadata["License"]
    yield f"Pyodide {VERSION}", PYODIDE + _terms_from(HAS_THE_MPL, "Mozilla Public License Version 2.0")
    yield "Emscripten, musl", EMSCRIPTEN + _terms_from(HAS_THE_MIT, "Permission is hereby granted")
    # Windows keeps it at the top of the installation.
    places = [Path(sysconfig.get_path("stdlib"), name) for name in ("LICENSE.txt", "../LICENSE.txt")]
    yield "Python", "\n\n".join([PYTHON, *[file.read_text("utf-8") for file in places if file.is_file()][:1]])


def _terms_of(package: str) -> str:
    files = [file for each in metadata.distributions(name=package) for file in each.files or ()]
    return "\n".join(
        dict.fromkeys(file.read_text("utf-8") for file in files if file.name.startswith("LICENSE"))
    )


def _terms_from(package: str, first_words: str) -> str:
    _, found, rest = _terms_of(package).partition(first_words)
    return f"\n\n{found}{rest}".rstrip()
