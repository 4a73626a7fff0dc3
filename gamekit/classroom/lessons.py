"""Copies of the lessons that never replace anyone's work."""

import itertools
import os
from dataclasses import dataclass, field
from pathlib import Path

from gamekit import files
from gamekit.errors import UserError
from gamekit.language import current_language, translate
from gamekit.lessons.editions import FIRST, LATEST, Stamp, first_edition, laid_out, stamp_of
from gamekit.lessons.originals import (
    NOTEBOOKS,
    ORIGINALS,
    PARTS,
    START_PAGE,
    held_in,
    in_language,
    read_originals,
    stamps_of,
)
from gamekit.lessons.selection import (
    SELECTION_FILE,
    SOLUTIONS,
    Selection,
    number_of,
    remember,
    selection_in,
)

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
        raise UserError(translate("{name} is not among this folder's lessons.", name=original.stem))
    if name in copy_missing(folder, selection).new:
        return target
    endings = itertools.chain(["fresh"], (f"fresh_{number}" for number in itertools.count(2)))
    names = (target.with_stem(f"{original.stem}_{ending}") for ending in endings)
    return next(name for name in names if _create(name, content))


def _edition_for(folder: Path) -> dict[str, bytes]:
    """A new folder gets the latest edition, in the language in use. Any other keeps its own of both."""
    edition, language = held_in(folder) or Stamp(LATEST, current_language())
    shipped = read_originals(ORIGINALS)
    if edition == FIRST:
        # The games' pictures are the same in both, and too large to pack twice.
        previews = f"{NOTEBOOKS}/art/preview-"
        return first_edition() | {name: shipped[name] for name in shipped if name.startswith(previews)}
    contents = laid_out(shipped, NOTEBOOKS, language)
    # A pupil may have brought an old lesson here. It and its worked answers go together.
    for lesson in (ORIGINALS / NOTEBOOKS).glob("*.ipynb"):
        if stamp_of(lesson) != Stamp() and set(stamps_of(folder, lesson.name)) == {Stamp()}:
            contents |= {name: old for name, old in first_edition().items() if name.endswith(lesson.name)}
    return contents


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
        raise UserError(
            translate("“{name}” does not name one lesson. Choose from: {known}", name=wanted, known=known)
        )
    return found[0]


def _refuse_to_nest(folder: Path) -> None:
    """A copy among the originals would be copied along with them ever after."""
    if any(folder.resolve().is_relative_to((ORIGINALS / part).resolve()) for part in PARTS):
        raise UserError(translate("{folder} is among the original lessons. Choose another.", folder=folder))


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
        raise UserError(str(error)) from None
    except (FileExistsError, NotADirectoryError):
        blocker = next(parent for parent in file.parents if os.path.lexists(parent))
        raise UserError(
            translate("{path} is not a folder, so the lessons cannot go in it.", path=blocker)
        ) from None
    except OSError as error:
        raise UserError(
            translate("Cannot write {file}: {reason}", file=file, reason=error.strerror)
        ) from None


def _holds(file: Path, content: bytes) -> bool:
    try:
        return file.is_file() and file.stat().st_size == len(content) and file.read_bytes() == content
    except OSError:
        return False
