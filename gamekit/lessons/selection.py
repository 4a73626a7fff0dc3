"""The part of the course that a teacher hands out. A folder remembers it, so that opening it adds no more."""

import json
import re
from pathlib import Path
from typing import NamedTuple

from gamekit import files
from gamekit.errors import UserError
from gamekit.language import translate
from gamekit.lessons.links import in_prose, links_in, target_of, unlink

SOLUTIONS = "solutions"
SELECTION_FILE = ".gamekit-handout.json"
VERSION = 1
TEACHERS_NOTEBOOK = 6
# The start page and lesson 5 send the pupil to them.
WITH_STARTERS = frozenset({0, 5})


class Selection(NamedTuple):
    """`lessons` are numbers. With none, it is the whole course."""

    solutions: bool = True
    lessons: frozenset[int] = frozenset()

    def has(self, name: str) -> bool:
        """Whether a file of the course, by its path, is handed out. Only notebooks are ever held back."""
        *folders, file = name.split("/")
        if not file.endswith(".ipynb"):
            return True
        if SOLUTIONS in folders and not self.solutions:
            return False
        number = number_of(file)
        if self.lessons:
            return bool(self.lessons & WITH_STARTERS) if number is None else number in self.lessons
        return self.solutions or number != TEACHERS_NOTEBOOK

    def of(self, course: dict[str, bytes]) -> dict[str, bytes]:
        """The files that are handed out, with no link to any that is not."""
        chosen = {name: content for name, content in course.items() if self.has(name)}
        absent = course.keys() - chosen.keys()
        return {
            name: _without_links(name, content, absent) if absent and name.endswith(".ipynb") else content
            for name, content in chosen.items()
        }


def number_of(lesson: str) -> int | None:
    number = re.match(r"(\d+)_", lesson)
    return int(number[1]) if number else None


def selection_in(folder: Path) -> Selection | None:
    """None unless the folder was given a part of the course."""
    file = folder / SELECTION_FILE
    try:
        kept = json.loads(file.read_bytes())
        if kept["version"] == VERSION:
            return Selection(bool(kept["solutions"]), frozenset(map(int, kept["lessons"])))
    except (FileNotFoundError, NotADirectoryError):
        return None
    except (OSError, ValueError, LookupError, TypeError):
        pass
    sentence = translate("{file} is damaged, or is of a newer gamekit. Delete it, and copy again.", file=file)
    raise UserError(sentence)


def remember(folder: Path, selection: Selection) -> None:
    if selection == (selection_in(folder) or Selection()):
        return
    kept = {"version": VERSION, "solutions": selection.solutions, "lessons": sorted(selection.lessons)}
    try:
        files.replace(folder / SELECTION_FILE, json.dumps(kept).encode())
    except files.WriteError as error:
        raise UserError(str(error)) from None


def _without_links(page: str, content: bytes, absent: set[str]) -> bytes:
    """A paragraph that offers the answers goes. Any other link leaves its words."""
    answers = {name for name in absent if SOLUTIONS in name.split("/")}

    def rewrite(prose: str) -> str:
        kept = (
            paragraph
            for paragraph in prose.split("\n\n")
            if not any(target_of(link, page) in answers for link in links_in(paragraph))
        )
        return unlink("\n\n".join(kept), lambda link: target_of(link, page) in absent)

    return in_prose(content, rewrite)
