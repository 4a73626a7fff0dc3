"""Copies of the lessons that never replace anyone's work."""

import contextlib
import itertools
import os
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path

from gamekit import files
from gamekit.errors import UserError
from gamekit.language import current_language, translate
from gamekit.lessons.editions import FIRST
from gamekit.lessons.originals import (
    NOTEBOOKS,
    ORIGINALS,
    PARTS,
    START_PAGE,
    course_files,
    held_in,
    in_language,
    lessons_in,
    names_in,
)
from gamekit.lessons.selection import (
    PART_ONE,
    SELECTION_FILE,
    TEACHERS_NOTEBOOK,
    Selection,
    fingerprint,
    is_answer,
    is_teachers,
    lesson_named,
    number_of,
    received_in,
    remember,
    selection_in,
)
from gamekit.notebook.reading import read_bytes
from gamekit.places import visible

USUAL_FOLDER = "gamekit-lessons"
# Inside a folder of the first edition, for a copy of the latest.
NEW_LESSONS = "new-lessons"


@dataclass
class Copied:
    """Paths from the folder. A file that was there already, and is like the original, is in none.

    `answers` were there already, though the folder is to have none.
    """

    new: list[str] = field(default_factory=list)
    updated: list[str] = field(default_factory=list)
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
    given = [each for each in lessons_in(folder / Path(top).parent) if number_of(each.name) in numbers]
    latest_first = sorted(given, key=lambda each: (-(number_of(each.name) or 0), len(each.name)))
    page = latest_first[0] if given and 0 not in numbers else Path(START_PAGE)
    return f"{top}/{in_language(folder / top, page.name)}"


def is_first_edition(folder: Path) -> bool:
    """Such a folder has its own checks, and gets no files. A lone notebook of that edition is not one."""
    held = held_in(folder)
    return bool(held and held.edition == FIRST and visible(folder / NOTEBOOKS, "challenges/*.py"))


def given_to(folder: Path) -> Selection | None:
    """What a folder has been given, if anything. Its files count too, since its record can be lost."""
    notebooks = [name for name in names_in(folder) if name.endswith(".ipynb")]
    shipped = {lesson.name for lesson in lessons_in()}
    held = {number_of(name) or 0 for name in notebooks if Path(name).name in shipped and not is_answer(name)}
    recorded = selection_in(folder)
    if not held:
        return recorded
    is_whole = TEACHERS_NOTEBOOK in held or held >= PART_ONE
    solutions, lessons = recorded or Selection(lessons=frozenset(() if is_whole else held))
    return Selection(solutions and any(map(is_answer, notebooks)), lessons)


def selection_for(
    folder: Path, solutions: bool | None, lessons: list[str], source: Path = ORIGINALS
) -> Selection:
    """What the folder has been given, and these `lessons` of the `source` too. One of them may be "all"."""
    earlier = given_to(folder)
    whole = Selection((earlier or Selection()).solutions if solutions is None else solutions)
    numbers = numbers_of(lessons, source)
    if any(map(_means_all, lessons)):
        return whole
    if earlier and not earlier.lessons:
        is_enough = whole.solutions or TEACHERS_NOTEBOOK not in numbers
        everything = frozenset(number_of(lesson.name) or 0 for lesson in lessons_in())
        return whole if is_enough else whole._replace(lessons=everything | numbers)
    return whole._replace(lessons=numbers | (earlier or whole).lessons)


def numbers_of(lessons: list[str], source: Path) -> frozenset[int]:
    found = (_find_lesson(lesson, source) for lesson in lessons if not _means_all(lesson))
    return frozenset(number_of(file.name) or 0 for file in found)


def copy_missing(folder: Path, selection: Selection | None = None) -> Copied:
    """Give `folder` every file of the selection that it lacks. By default, that is the one that it has."""
    refuse_to_nest(folder, ORIGINALS)
    earlier, received, copied = given_to(folder) or Selection(), received_in(folder), Copied()
    selection = selection or earlier
    copied.answers = answers_despite(folder, selection)
    if is_first_edition(folder):
        return copied
    course = originals_for(folder, selection)
    begin(folder, selection)
    # Cut short in this order, a copy that is to have everything does not look as if some was held back.
    for name in sorted(course, key=lambda name: (not is_answer(name), number_of(name) != TEACHERS_NOTEBOOK)):
        may_be_left_out = name.endswith(".ipynb") or is_teachers(name)
        if received and may_be_left_out and earlier.has(name) and name not in received:
            continue  # The teacher left it out.
        if create(folder / name, course[name]):
            copied.new.append(name)
        elif fingerprint_in(folder, name) not in (fingerprint(name, course[name]), received.get(name)):
            copied.changed.append(name)
    return copied


def copy_fresh(folder: Path, lesson: str, selection: Selection | None = None) -> Path:
    """Put an untouched copy of one lesson in `folder`, under a name that is free, and return it."""
    refuse_first_edition(folder)
    original = _find_lesson(lesson, ORIGINALS)
    target = folder / NOTEBOOKS / original.name
    selection, name = selection or given_to(folder) or Selection(), f"{NOTEBOOKS}/{original.name}"
    content = originals_for(folder, selection).get(name)
    if content is None:
        raise UserError(translate("{name} is not among this folder's lessons.", name=original.stem))
    if name in copy_missing(folder, selection).new:
        return target
    endings = itertools.chain(["fresh"], (f"fresh_{number}" for number in itertools.count(2)))
    names = (target.with_stem(f"{original.stem}_{ending}") for ending in endings)
    return next(name for name in names if create(name, content))


def originals_for(folder: Path, selection: Selection) -> dict[str, bytes]:
    """A new folder gets the language in use. Any other keeps its own."""
    held = held_in(folder)
    return course_files(selection, held.language if held else current_language(), ORIGINALS)


def answers_despite(folder: Path, selection: Selection) -> list[str]:
    return [] if selection.solutions else [*filter(is_answer, names_in(folder))]


def begin(folder: Path, selection: Selection) -> None:
    """The record comes before any file, so that a copy which is cut short goes on as it began."""
    with _writing(folder / SELECTION_FILE):
        remember(folder, selection)


def create(file: Path, content: bytes) -> bool:
    """False if the name is taken. Permissions are not copied: the originals may be read-only."""
    with _writing(file):
        # An empty file is nobody's work, and Jupyter cannot open an empty lesson.
        if content and file.is_file() and not file.stat().st_size and not file.is_symlink():
            files.replace(file, content)
            return True
        return files.create(file, content)


def fingerprint_in(folder: Path, name: str) -> str:
    """Empty if there is no such file to read."""
    with contextlib.suppress(UserError):
        if os.path.isfile(folder / name):
            return fingerprint(name, read_bytes(folder / name))
    return ""


def refuse_to_nest(folder: Path, source: Path) -> None:
    """A copy among the originals would be copied along with them ever after."""
    if any(folder.resolve().is_relative_to((source / part).resolve()) for part in PARTS):
        raise UserError(translate("{folder} is among the original lessons. Choose another.", folder=folder))


def refuse_first_edition(folder: Path) -> None:
    if is_first_edition(folder):
        sentence = translate("{folder} has the lessons of version 0.1. Use a new folder, such as {new}.")
        raise UserError(sentence.format(folder=folder, new=folder / NEW_LESSONS))


def _means_all(lesson: str) -> bool:
    return lesson.strip().lower() == "all"


def _find_lesson(wanted: str, source: Path) -> Path:
    names = [lesson.name for lesson in lessons_in(source) if number_of(lesson.name) is not None]
    return source / NOTEBOOKS / lesson_named(wanted, names)


@contextlib.contextmanager
def _writing(file: Path) -> Iterator[None]:
    """Makes its folder, and explains a failure."""
    with files.explained(file):
        try:
            file.parent.mkdir(parents=True, exist_ok=True)
        except (FileExistsError, NotADirectoryError):
            blocker = next(parent for parent in file.parents if os.path.lexists(parent))
            sentence = translate("{path} is not a folder, so the lessons cannot go in it.", path=blocker)
            raise UserError(sentence) from None
        yield
