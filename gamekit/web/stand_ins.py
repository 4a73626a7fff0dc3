"""Stand-ins for the libraries that Pyodide lacks. What they would work out was done before the export."""

import gettext
import io
import sys
import types
from pathlib import Path
from typing import Any

from gamekit import language
from gamekit.engine import images


def stand_in(locales: dict[str, Any]) -> None:
    images.prepare_bitmap = _prepared_bitmap
    language.read_catalogue = _compiled_catalogue
    _add_module("nbformat", NotebookNode=dict)
    _add_module(
        "babel",
        Locale=lambda code: types.SimpleNamespace(**locales[code]),
        localedata=types.SimpleNamespace(exists=locales.__contains__),
    )


def _add_module(name: str, **contents: object) -> None:
    sys.modules[name] = types.ModuleType(name)
    vars(sys.modules[name]).update(contents)


def _prepared_bitmap(data: bytes) -> tuple[str, bytes]:
    return ("image/png" if data.startswith(b"\x89PNG") else "image/jpeg"), data


def _compiled_catalogue(file: Path) -> gettext.GNUTranslations:
    return gettext.GNUTranslations(io.BytesIO(file.read_bytes()))
