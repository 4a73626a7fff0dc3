"""The licences of all that an exported game holds."""

import re
import sysconfig
from collections.abc import Iterator
from importlib import metadata
from pathlib import Path

from gamekit.export.bundle import LIBRARIES
from gamekit.export.runtime import VERSION
from gamekit.versions import DISTRIBUTION

LICENCE_FILE = re.compile(r"(licen[sc]e|copying|notice)(?!.*\.(pyc?|json|js)$)", re.IGNORECASE)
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
    yield from map(licence_of, (DISTRIBUTION, *LIBRARIES))
    yield f"Pyodide {VERSION}", PYODIDE + _terms_from(HAS_THE_MPL, "Mozilla Public License Version 2.0")
    yield "Emscripten, musl", EMSCRIPTEN + _terms_from(HAS_THE_MIT, "Permission is hereby granted")
    # Windows keeps it at the top of the installation.
    places = [Path(sysconfig.get_path("stdlib"), name) for name in ("LICENSE.txt", "../LICENSE.txt")]
    yield "Python", "\n\n".join([PYTHON, *[file.read_text("utf-8") for file in places if file.is_file()][:1]])


def licence_of(name: str) -> tuple[str, str]:
    """An installed library's name and terms."""
    listed = (file for each in metadata.distributions(name=name) for file in each.files or ())
    texts = (file.read_binary().decode(errors="replace") for file in listed if LICENCE_FILE.match(file.name))
    about = metadata.metadata(name).json
    stated = about.get("license_expression") or about.get("license") or ""
    return f"{about['name']} {about['version']}", "\n\n".join(dict.fromkeys(texts)) or str(stated)


def _terms_from(package: str, first_words: str) -> str:
    _, found, rest = licence_of(package)[1].partition(first_words)
    return f"\n\n{found}{rest}".rstrip()
