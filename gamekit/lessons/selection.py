"""The part of the course that a teacher hands out. A folder remembers it, so that opening it adds no more."""

import contextlib
import hashlib
import json
import re
from collections.abc import Callable
from pathlib import Path
from typing import Any, NamedTuple

from gamekit import files
from gamekit.errors import UserError
from gamekit.language import translate
from gamekit.lessons.links import links_in, target_of, unlink
from gamekit.notebook.reading import parse_notebook
from gamekit.notebook.writing import clean_copy

SOLUTIONS = "solutions"
PACK = "teachers_pack"
# From a language's folder of lessons.
PACK_PAGES = (
    *(f"{PACK}/{page}.html" for page in ("plan", "sheets", "tests", "project", "glossary", "curricula")),
    f"{SOLUTIONS}/{PACK}/keys.html",
)
SELECTION_FILE = ".gamekit-handout.json"
RECEIVED_FILE = ".gamekit-received.json"
VERSION = 1
TEACHERS_NOTEBOOK = 6
PART_ONE = frozenset(range(TEACHERS_NOTEBOOK))
# The start page and lessons 5 and 11 send the pupil to them.
WITH_STARTERS = frozenset({0, 5, 11})


class Selection(NamedTuple):
    """`lessons` are numbers. With none, it is the whole course."""

    solutions: bool = True
    lessons: frozenset[int] = frozenset()

    def has(self, name: str) -> bool:
        """Whether a file of the course, by its path, is handed out. Pictures and checks always are."""
        if is_answer(name) and not self.solutions:
            return False
        if not (name.endswith(".ipynb") or is_teachers(name)):
            return True
        number = TEACHERS_NOTEBOOK if is_teachers(name) else number_of(name)
        if self.lessons:
            return bool(self.lessons & WITH_STARTERS) if number is None else number in self.lessons
        return self.solutions or number != TEACHERS_NOTEBOOK

    def of(self, course: dict[str, bytes]) -> dict[str, bytes]:
        """The files that are handed out, with no link to any that is not."""
        return only(course, self.has)


def only(course: dict[str, bytes], is_wanted: Callable[[str], bool]) -> dict[str, bytes]:
    """Some of a course's files, with no link to the others."""
    absent = {name for name in course if not is_wanted(name)}

    def unlinked(name: str) -> bytes:
        if not (absent and name.endswith(".ipynb")):
            return course[name]
        return clean_copy(course[name], lambda prose: _without_links(prose, name, absent.__contains__))

    return {name: unlinked(name) for name in course if name not in absent}


def number_of(name: str) -> int | None:
    """A lesson's, from its file's name or path."""
    number = re.match(r"(\d+)_", name.rpartition("/")[2])
    return int(number[1]) if number else None


def lesson_named(wanted: str, lessons: list[str]) -> str:
    """One of these file names, by its number, its name, or a part of it that no other lesson has."""
    key = Path(wanted.strip()).name.lower().replace(" ", "_").replace("-", "_")
    if exact := [name for name in lessons if Path(wanted).stem == Path(name).stem]:
        return exact[0]
    if key.isdecimal():
        found = [name for name in lessons if str(number_of(name)).zfill(2) == key.zfill(2)]
    else:
        found = [name for name in lessons if key in name.lower()]
    if len({name if number_of(name) is None else number_of(name) for name in found}) != 1:
        sentence = translate("“{name}” does not name one lesson. Choose from: {known}")
        raise UserError(sentence.format(name=wanted, known=", ".join(Path(name).stem for name in lessons)))
    return found[0]


def is_answer(name: str) -> bool:
    return SOLUTIONS in name.lower().split("/")[:-1]


def is_teachers(name: str) -> bool:
    """The teacher's pack goes where the teacher's notebook goes."""
    return PACK in name.split("/") or (name.endswith(".ipynb") and number_of(name) == TEACHERS_NOTEBOOK)


def fingerprint(name: str, content: bytes) -> str:
    """Only an edit changes a notebook's: not running it, nor which other lessons were held back."""

    def is_notebook(target: str) -> bool:
        return target.endswith(".ipynb")

    if is_notebook(name):
        with contextlib.suppress(ValueError):
            texts = [
                (kind, _without_links(source, name, is_notebook) if kind == "markdown" else source, tags)
                for _, source, kind, tags in parse_notebook(content).cells
            ]
            content = json.dumps(texts).encode()
    return hashlib.sha256(files.with_unix_line_ends(content)).hexdigest()[:16]


def selection_in(folder: Path) -> Selection | None:
    """None unless the folder was given a part of the course."""
    match _read_record(folder / SELECTION_FILE):
        case None:
            return None
        case {"solutions": bool(solutions), "lessons": [*lessons]} if all(type(n) is int for n in lessons):
            return Selection(solutions, frozenset(lessons))
    raise _damaged(folder / SELECTION_FILE)


def remember(folder: Path, selection: Selection) -> None:
    if selection != (selection_in(folder) or Selection()):
        lessons = sorted(selection.lessons)
        _write_record(folder / SELECTION_FILE, solutions=selection.solutions, lessons=lessons)


def received_in(folder: Path) -> dict[str, str]:
    """The fingerprint of each file that came from a teacher's own copy, as it came."""
    match _read_record(folder / RECEIVED_FILE):
        case None:
            return {}
        case {"files": dict(fingerprints)}:
            return fingerprints
    raise _damaged(folder / RECEIVED_FILE)


def remember_received(folder: Path, fingerprints: dict[str, str]) -> None:
    if fingerprints != received_in(folder):
        _write_record(folder / RECEIVED_FILE, files=fingerprints)


def _read_record(file: Path) -> Any:
    try:
        record = json.loads(file.read_bytes())
        if record["version"] == VERSION:
            return record
    except (FileNotFoundError, NotADirectoryError):
        return None
    except OSError as error:
        raise UserError(translate("Cannot read {file}: {reason}", file=file, reason=error.strerror)) from None
    except (ValueError, LookupError, TypeError, RecursionError):
        pass
    raise _damaged(file)


def _damaged(file: Path) -> UserError:
    return UserError(
        translate("{file} is damaged, or is of a newer gamekit. Delete it, and copy again.", file=file)
    )


def _write_record(file: Path, **fields: object) -> None:
    files.replace(file, json.dumps({"version": VERSION, **fields}).encode())


def _without_links(prose: str, page: str, is_absent: Callable[[str], bool]) -> str:
    """A paragraph that offers absent answers goes. Any other link to what is absent leaves its words."""

    def offers_answers(paragraph: str) -> bool:
        targets = (target_of(link, page) for link in links_in(paragraph))
        return any(is_answer(target) and is_absent(target) for target in targets)

    kept = (paragraph for paragraph in prose.split("\n\n") if not offers_answers(paragraph))
    return unlink("\n\n".join(kept), lambda link: is_absent(target_of(link, page)))
