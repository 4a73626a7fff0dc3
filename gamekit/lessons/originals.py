"""The lessons that come with the package, and which of them a folder holds."""

import os
import statistics
from pathlib import Path

from gamekit.language import current_language
from gamekit.lessons.editions import FIRST, EditionStamp, laid_out, stamp_of
from gamekit.lessons.selection import SOLUTIONS, Selection
from gamekit.places import KIT, visible

# A wheel carries them inside the package. In a checkout they lie beside it.
ORIGINALS = KIT / "lessons" if (KIT / "lessons/notebooks").is_dir() else KIT.parent
NOTEBOOKS = "notebooks"
PARTS = (NOTEBOOKS, "puzzles")
START_PAGE = f"{NOTEBOOKS}/00_start_here.ipynb"


def lessons_in(folder: Path = ORIGINALS) -> list[Path]:
    """The notebooks at the top."""
    return visible(folder / NOTEBOOKS, "*.ipynb")


def held_in(folder: Path) -> EditionStamp | None:
    """The edition, and the language at the top, of most of a folder's lessons. None if it has no lessons."""
    places = [folder / NOTEBOOKS / each / file.name for file in lessons_in() for each in ("", SOLUTIONS)]
    stamps = [*filter(None, map(stamp_of, places))]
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


def names_in(folder: Path) -> list[str]:
    """The path of each file in a copy of the lessons, but for hidden ones, such as records, and caches."""
    found = (file for part in PARTS for file in visible(folder / part, "**/*"))
    return [file.relative_to(folder).as_posix() for file in found if os.path.isfile(file)]


def read_originals(originals: Path) -> dict[str, bytes]:
    return {name: (originals / name).read_bytes() for name in names_in(originals)}
