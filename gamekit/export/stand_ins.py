"""Stand-ins for the libraries that Pyodide lacks."""

import gettext
import io
import sys
import types
from pathlib import Path
from typing import Any

from gamekit import language
from gamekit.engine.drawing import images
from gamekit.language import translate
from gamekit.teaching import gallery


def stand_in(locales: dict[str, Any]) -> None:
    """For an exported game. What the libraries would work out was done before the export."""
    images.prepare_bitmap = _prepared_bitmap
    language.read_catalogue = _compiled_catalogue
    _add_module("nbformat", NotebookNode=dict)
    _add_module(
        "babel",
        Locale=lambda code: types.SimpleNamespace(**locales[code]),
        localedata=types.SimpleNamespace(exists=locales.__contains__),
    )


def do_without_pillow() -> None:
    """For the site, where a pupil's picture has no network to cross. The browser turns and shrinks it."""
    images.prepare_bitmap = gallery.thumbnail = _checked_bitmap  # type: ignore[assignment]


def _checked_bitmap(data: bytes) -> tuple[str, bytes]:
    from gamekit.export.bitmap_headers import read_header

    if not (header := read_header(data)):
        raise ValueError(translate("its content is something else"))
    limit = images.MOST_JPEG_MEGAPIXELS if header.media_type == "image/jpeg" else images.MOST_MEGAPIXELS
    if header.width * header.height > limit * 1_000_000:
        raise images.TooManyPixels(limit)
    return header.media_type, data


def _add_module(name: str, **contents: object) -> None:
    sys.modules[name] = types.ModuleType(name)
    vars(sys.modules[name]).update(contents)


def _prepared_bitmap(data: bytes) -> tuple[str, bytes]:
    return ("image/png" if data.startswith(b"\x89PNG") else "image/jpeg"), data


def _compiled_catalogue(file: Path) -> gettext.GNUTranslations:
    return gettext.GNUTranslations(io.BytesIO(file.read_bytes()))
