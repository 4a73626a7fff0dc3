"""The lessons that come with the package, and copies of them that never replace anyone's work."""

import itertools
import os
from dataclasses import dataclass, field
from pathlib import Path

from gamekit import files
from gamekit.classroom import Refusal
from gamekit.classroom.editions import edition
from gamekit.language import ENGLISH, current_language, translate

_PACKAGE = Path(__file__).parents[1]
# A wheel carries them inside the package. In a checkout they lie beside it.
ORIGINALS = _PACKAGE / "lessons" if (_PACKAGE / "lessons/notebooks").is_dir() else _PACKAGE.parent
NOTEBOOKS = "notebooks"
PARTS = (NOTEBOOKS, "puzzles")
START_PAGE = f"{NOTEBOOKS}/00_start_here.ipynb"
USUAL_FOLDER = "gamekit-lessons"


@dataclass
class Copied:
    """Paths from the folder. A file that was there already, and is like the original, is in neither."""

    new: list[str] = field(default_factory=list)
    changed: list[str] = field(default_factory=list)


def usual_folder() -> Path:
    """The copy that the user is in, or else a folder for one. The originals, in a checkout, are no copy."""
    here = Path.cwd()
    for folder in (here, *here.parents):
        is_checkout = (folder / "gamekit/classroom").is_dir()
        if is_checkout:
            return folder / USUAL_FOLDER
        if (folder / START_PAGE).is_file():
            return folder
    return here / USUAL_FOLDER


def copy_missing(folder: Path) -> Copied:
    """Give `folder` every file of the lessons that it lacks."""
    _refuse_to_nest(folder)
    copied = Copied()
    for name, content in _edition_for(folder).items():
        if _create(folder / name, content):
            copied.new.append(name)
        elif not _holds(folder / name, content):
            copied.changed.append(name)
    return copied


def copy_fresh(folder: Path, lesson: str) -> Path:
    """Put an untouched copy of one lesson in `folder`, under a name that is free, and return it."""
    original = _find_lesson(lesson)
    target = folder / NOTEBOOKS / original.name
    if f"{NOTEBOOKS}/{original.name}" in copy_missing(folder).new:
        return target
    content = _edition_for(folder)[f"{NOTEBOOKS}/{original.name}"]
    endings = itertools.chain(["fresh"], (f"fresh_{number}" for number in itertools.count(2)))
    names = (target.with_stem(f"{original.stem}_{ending}") for ending in endings)
    return next(name for name in names if _create(name, content))


def _edition_for(folder: Path) -> dict[str, bytes]:
    """A new folder gets the language in use. One that has lessons keeps its own, so that none are mixed."""
    shipped = {name: (ORIGINALS / name).read_bytes() for name in _original_files()}
    language, top = current_language(), folder / NOTEBOOKS
    if os.path.isdir(top / ENGLISH):
        others = sorted(
            page.parent.name for page in (ORIGINALS / NOTEBOOKS).glob(f"*/{Path(START_PAGE).name}")
        )
        language = next((code for code in others if not os.path.isdir(top / code)), language)
    elif os.path.exists(folder / START_PAGE):
        language = ENGLISH
    return edition(shipped, NOTEBOOKS, language)


def _original_files() -> list[str]:
    paths = (file.relative_to(ORIGINALS) for part in PARTS for file in (ORIGINALS / part).rglob("*"))
    return sorted(
        path.as_posix()
        for path in paths
        if (ORIGINALS / path).is_file() and not any(part.startswith((".", "__")) for part in path.parts)
    )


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
