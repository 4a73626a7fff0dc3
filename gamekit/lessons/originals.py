"""The lessons that come with the package, and which of them a folder holds."""

import os
import statistics
from pathlib import Path

from gamekit.language import current_language
from gamekit.lessons.editions import FIRST, Stamp, laid_out, stamp_of
from gamekit.lessons.selection import SOLUTIONS, Selection
from gamekit.places import KIT

# A wheel carries them inside the package. In a checkout they lie beside it.
ORIGINALS = KIT / "lessons" if (KIT / "lessons/notebooks").is_dir() else KIT.parent
NOTEBOOKS = "notebooks"
PARTS = (NOTEBOOKS, "puzzles")
START_PAGE = f"{NOTEBOOKS}/00_start_here.ipynb"


def held_in(folder: Path) -> Stamp | None:
    """The edition, and the language at the top, of most of a folder's lessons. None if it has no lessons."""
    names = [lesson.name for lesson in (ORIGINALS / NOTEBOOKS).glob("*.ipynb")]
    stamps = [stamp for name in sorted(names) for stamp in stamps_of(folder, name)]
    # One lesson of the latest edition needs that edition's checks and pictures.
    latest = [stamp for stamp in stamps if stamp.edition != FIRST]
    return statistics.mode(latest or stamps) if stamps else None


def in_language(notebooks: Path, name: str) -> str:
    """A file's path from `notebooks`, in the language in use, whether or not that one is at the top."""
    translated = f"{current_language()}/{name}"
    return translated if os.path.isfile(notebooks / translated) else name


def course_files(selection: Selection, language: str, originals: Path | None = None) -> dict[str, bytes]:
    """What a new folder gets, by each file's path in it."""
    return selection.of(laid_out(read_originals(originals or ORIGINALS), NOTEBOOKS, language))


def stamps_of(folder: Path, lesson: str) -> list[Stamp]:
    """Those of a lesson and of its worked answers, where the folder has them."""
    stamps = (stamp_of(folder / NOTEBOOKS / place / lesson) for place in ("", SOLUTIONS))
    return [stamp for stamp in stamps if stamp]


def read_originals(originals: Path) -> dict[str, bytes]:
    paths = sorted(file.relative_to(originals) for part in PARTS for file in (originals / part).rglob("*"))
    return {
        path.as_posix(): (originals / path).read_bytes()
        for path in paths
        if (originals / path).is_file()
        and not any(part.startswith((".", "__pycache__")) for part in path.parts)
    }
