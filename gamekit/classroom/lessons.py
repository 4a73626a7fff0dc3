"""The lessons that come with the package, and copies of them that never replace anyone's work."""

import itertools
import os
import statistics
from dataclasses import dataclass, field
from pathlib import Path

from gamekit import files
from gamekit.classroom import Refusal
from gamekit.classroom.editions import FIRST, LATEST, Stamp, first_edition, laid_out, stamp_of
from gamekit.classroom.selection import (
    SELECTION_FILE,
    SOLUTIONS,
    Selection,
    number_of,
    remember,
    selection_in,
)
from gamekit.language import current_language, translate

_PACKAGE = Path(__file__).parents[1]
# A wheel carries them inside the package. In a checkout they lie beside it.
ORIGINALS = _PACKAGE / "lessons" if (_PACKAGE / "lessons/notebooks").is_dir() else _PACKAGE.parent
NOTEBOOKS = "notebooks"
PARTS = (NOTEBOOKS, "puzzles")
START_PAGE = f"{NOTEBOOKS}/00_start_here.ipynb"
USUAL_FOLDER = "gamekit-lessons"
# Inside a folder of the first edition, for a copy of the latest.
NEW_LESSONS = "new-lessons"


@dataclass
class Copied:
    """Paths from the folder. A file that was there already, and is like the original, is in none.

    `answers` were there already, though the folder is to have none.
    """

    new: list[str] = field(default_factory=list)
    changed: list[str] = field(default_factory=list)
    answers: list[str] = field(default_factory=list)


def usual_folder() -> Path:
    """The copy that the user is in, or else a folder for one. The originals, in a checkout, are no copy."""
    here = Path.cwd()
    for folder in (here, *here.parents):
        is_checkout = (folder / "gamekit/classroom").is_dir()
        if is_checkout:
            return folder / USUAL_FOLDER
        if (folder / START_PAGE).is_file() or (folder / SELECTION_FILE).is_file():
            return folder
    return here / USUAL_FOLDER


def held_in(folder: Path) -> Stamp | None:
    """The edition, and the language at the top, of most of a folder's lessons. None if it has no lessons."""
    names = [lesson.name for lesson in (ORIGINALS / NOTEBOOKS).glob("*.ipynb")]
    stamps = [stamp for name in sorted(names) for stamp in _stamps_of(folder, name)]
    # One lesson of the latest edition needs that edition's checks and pictures.
    latest = [stamp for stamp in stamps if stamp.edition != FIRST]
    return statistics.mode(latest or stamps) if stamps else None


def in_language(notebooks: Path, name: str) -> str:
    """A file's path from `notebooks`, in the language in use, whether or not that one is at the top."""
    translated = f"{current_language()}/{name}"
    return translated if os.path.isfile(notebooks / translated) else name


def start_page(folder: Path) -> str:
    """Its path from `folder`: that of the newest lessons there, in the language in use."""
    top = f"{NEW_LESSONS}/{NOTEBOOKS}" if held_in(folder / NEW_LESSONS) else NOTEBOOKS
    # A folder of single lessons has no start page, and the class has come to its last.
    numbers = (selection_in(folder / Path(top).parent) or Selection()).lessons
    page = _find_lesson(str(max(numbers))) if numbers and 0 not in numbers else Path(START_PAGE)
    return f"{top}/{in_language(folder / top, page.name)}"


def selection_for(folder: Path, solutions: bool | None, lessons: list[str]) -> Selection:
    """What the folder has been given, and these `lessons` too. One of them may be "all"."""
    earlier = selection_in(folder) or Selection()
    solutions = earlier.solutions if solutions is None else solutions
    if any(lesson.strip().lower() == "all" for lesson in lessons):
        return Selection(solutions)
    numbers = {number_of(_find_lesson(lesson).name) or 0 for lesson in lessons}
    return Selection(solutions, earlier.lessons | numbers)


def course_files(selection: Selection, language: str, originals: Path | None = None) -> dict[str, bytes]:
    """What a new folder gets, by each file's path in it."""
    return selection.of(laid_out(_shipped(originals or ORIGINALS), NOTEBOOKS, language))


def copy_missing(folder: Path, selection: Selection | None = None) -> Copied:
    """Give `folder` every file of the selection that it lacks. By default, that is the one that it has."""
    _refuse_to_nest(folder)
    selection = selection or selection_in(folder) or Selection()
    course = _edition_for(folder)
    chosen, copied = selection.of(course), Copied()
    for name, content in chosen.items():
        if _create(folder / name, content):
            copied.new.append(name)
        elif not any(_holds(folder / name, each) for each in (content, course[name])):
            copied.changed.append(name)
    remember(folder, selection)
    if not selection.solutions:
        copied.answers = [
            name for name in course if SOLUTIONS in name.split("/") and (folder / name).exists()
        ]
    return copied


def copy_fresh(folder: Path, lesson: str, selection: Selection | None = None) -> Path:
    """Put an untouched copy of one lesson in `folder`, under a name that is free, and return it."""
    original = _find_lesson(lesson)
    target = folder / NOTEBOOKS / original.name
    selection, name = selection or selection_in(folder) or Selection(), f"{NOTEBOOKS}/{original.name}"
    content = selection.of(_edition_for(folder)).get(name)
    if content is None:
        raise Refusal(translate("{name} is not among this folder's lessons.", name=original.stem))
    if name in copy_missing(folder, selection).new:
        return target
    endings = itertools.chain(["fresh"], (f"fresh_{number}" for number in itertools.count(2)))
    names = (target.with_stem(f"{original.stem}_{ending}") for ending in endings)
    return next(name for name in names if _create(name, content))


def _edition_for(folder: Path) -> dict[str, bytes]:
    """A new folder gets the latest edition, in the language in use. Any other keeps its own of both."""
    edition, language = held_in(folder) or Stamp(LATEST, current_language())
    shipped = _shipped(ORIGINALS)
    if edition == FIRST:
        # The games' pictures are the same in both, and too large to pack twice.
        previews = f"{NOTEBOOKS}/art/preview-"
        return first_edition() | {name: shipped[name] for name in shipped if name.startswith(previews)}
    contents = laid_out(shipped, NOTEBOOKS, language)
    # A pupil may have brought an old lesson here. It and its worked answers go together.
    for lesson in (ORIGINALS / NOTEBOOKS).glob("*.ipynb"):
        if stamp_of(lesson) != Stamp() and set(_stamps_of(folder, lesson.name)) == {Stamp()}:
            contents |= {name: old for name, old in first_edition().items() if name.endswith(lesson.name)}
    return contents


def _stamps_of(folder: Path, lesson: str) -> list[Stamp]:
    """Those of a lesson and of its worked answers, where the folder has them."""
    stamps = (stamp_of(folder / NOTEBOOKS / place / lesson) for place in ("", SOLUTIONS))
    return [stamp for stamp in stamps if stamp]


def _shipped(originals: Path) -> dict[str, bytes]:
    paths = sorted(file.relative_to(originals) for part in PARTS for file in (originals / part).rglob("*"))
    return {
        path.as_posix(): (originals / path).read_bytes()
        for path in paths
        if (originals / path).is_file()
        and not any(part.startswith((".", "__pycache__")) for part in path.parts)
    }


def _find_lesson(wanted: str) -> Path:
    """By its number, its file's name, or a part of that name that no other lesson has."""
    lessons = sorted((ORIGINALS / NOTEBOOKS).glob("*.ipynb"))
    key = Path(wanted.strip()).name.lower().replace(" ", "_").replace("-", "_")
    if key.isdecimal():
        found = [lesson for lesson in lessons if lesson.name.startswith(f"{key.zfill(2)}_")]
    else:
        found = [lesson for lesson in lessons if key in lesson.name]
    if len(found) != 1:
        known = ", ".join(lesson.stem for lesson in lessons)
        raise Refusal(
            translate("“{name}” does not name one lesson. Choose from: {known}", name=wanted, known=known)
        )
    return found[0]


def _refuse_to_nest(folder: Path) -> None:
    """A copy among the originals would be copied along with them ever after."""
    if any(folder.resolve().is_relative_to((ORIGINALS / part).resolve()) for part in PARTS):
        raise Refusal(translate("{folder} is among the original lessons. Choose another.", folder=folder))


def _create(file: Path, content: bytes) -> bool:
    """False if the name is taken. Permissions are not copied: the originals may be read-only."""
    try:
        file.parent.mkdir(parents=True, exist_ok=True)
        # An empty file is nobody's work, and Jupyter cannot open an empty lesson.
        if content and _holds(file, b"") and not file.is_symlink():
            files.replace(file, content)
            return True
        return files.create(file, content)
    except files.WriteError as error:
        raise Refusal(str(error)) from None
    except (FileExistsError, NotADirectoryError):
        blocker = next(parent for parent in file.parents if os.path.lexists(parent))
        raise Refusal(
            translate("{path} is not a folder, so the lessons cannot go in it.", path=blocker)
        ) from None
    except OSError as error:
        raise Refusal(translate("Cannot write {file}: {reason}", file=file, reason=error.strerror)) from None


def _holds(file: Path, content: bytes) -> bool:
    try:
        return file.is_file() and file.stat().st_size == len(content) and file.read_bytes() == content
    except OSError:
        return False
