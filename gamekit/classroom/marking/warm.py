"""Imported once by the process from which workers are forked, so that none of them repeats this work."""

import contextlib
import copy
import gc
import gettext
from pathlib import Path

import gamekit.classroom.marking.worker
import gamekit.teaching
import gamekit.wordsearch  # noqa: F401
from gamekit import language
from gamekit.lessons.originals import ORIGINALS

_read, _catalogues = language.read_catalogue, dict[bytes, gettext.GNUTranslations]()


def _read_once(file: Path) -> gettext.GNUTranslations:
    """By content, since each worker has copies of its own. Choosing a language changes what it is given."""
    if (content := file.read_bytes()) not in _catalogues:
        _catalogues[content] = _read(file)
    return copy.copy(_catalogues[content])


language.read_catalogue = _read_once
for _file in (*language.SHIPPED_CATALOGUES.glob("*/*.po"), *ORIGINALS.glob("notebooks/locale/*/*.po")):
    with contextlib.suppress(OSError, ValueError):
        _read_once(_file)
# The collector would otherwise touch, and so copy, every page in every worker.
gc.freeze()
