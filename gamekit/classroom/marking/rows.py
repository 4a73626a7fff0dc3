"""Decides which of the files that were found get a row in the marks, and whose each is."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple, TypeVar

from gamekit.classroom.marking.course import Course
from gamekit.classroom.marking.finding import Found
from gamekit.classroom.marking.names import Names
from gamekit.classroom.marking.problems import Problem, Unmarkable
from gamekit.classroom.marking.reading import (
    LONGEST_NAME,
    Notebook,
    may_be_a_notebook,
    one_line,
    read_notebook,
)
from gamekit.classroom.syllabus import Lesson, shipped_names
from gamekit.lessons.selection import SOLUTIONS

MOST_STRAYS_NAMED = 5
DOCUMENTS = (".ipynb", ".pdf", ".doc", ".docx", ".odt", ".pages", ".rar", ".7z")
Key = TypeVar("Key", bound=Hashable)


class Mark(NamedTuple):
    """One challenge's verdict, in the pupil's language."""

    solved: bool
    title: str = ""
    did: str = ""
    expected: str = ""
    saw: str = ""
    hint: str = ""


@dataclass(eq=False)
class Row:
    """It can be marked if it has a `notebook`. `marks` are by the challenges' labels."""

    found: Found
    pupil: str = ""
    lesson: Lesson | None = None
    notebook: Notebook | None = None
    problems: list[Problem] = field(default_factory=list)
    marks: dict[str, Mark] = field(default_factory=dict)

    @property
    def file(self) -> str:
        return one_line("/".join(self.found.place), 400)

    @property
    def solved(self) -> int:
        return sum(mark.solved for mark in self.marks.values())

    @property
    def is_stray(self) -> bool:
        return not (self.notebook or self.problems)

    @property
    def is_untouched(self) -> bool:
        return Problem("untouched") in self.problems


class Sorted(NamedTuple):
    """`strays` are the files that no row speaks of."""

    rows: list[Row]
    strays: list[str]


def sort_out(found: Iterable[tuple[str, Found]], course: Course, top: Path, only: Lesson | None) -> Sorted:
    """Each file comes with its pupil's name, or "" if that is to be worked out."""
    rows = [row for pupil, each in found if (row := _read(Row(each, pupil), course))]
    names = _names_among(rows, course, top)
    owners = _name(rows, names)
    strays = [row for row in rows if row.is_stray]
    rows = [row for row in rows if not row.is_stray]
    with_work = {owners[row] for row in rows}
    rows = _without_untouched([row for row in rows if only is None or row.lesson in (only, None)])
    _tell_the_latest(rows)
    told = set()
    for owner, own in _grouped(strays, owners.__getitem__).items():
        if owner not in with_work and any(_may_be_meant_as_work(row.found, names, course) for row in own):
            own[0].problems.append(Problem("stray", listed([row.found.place[-1] for row in own])))
            rows.append(own[0])
            told.add(owner)
    rows.sort(
        key=lambda row: (row.lesson is None, row.lesson.name if row.lesson else "", row.pupil.casefold())
    )
    return Sorted(rows, [row.file for row in strays if owners[row] not in told])


def listed(names: list[str], most: int = MOST_STRAYS_NAMED) -> str:
    rest = f" (+{len(names) - most})" if names[most:] else ""
    return ", ".join(one_line(name, 200) for name in names[:most]) + rest


def _read(row: Row, course: Course) -> Row | None:
    """None for what came with the lessons, and is not to be marked."""
    found, name = row.found, row.found.place[-1]
    try:
        if found.problem:
            raise Unmarkable(*found.problem[:2])
        if may_be_a_notebook(found.file):
            notebook = read_notebook(found.file)
            row.pupil = row.pupil or notebook.pupil
            row.lesson = course.lesson_of(notebook, name)
            row.notebook = notebook if row.lesson else None
    except Unmarkable as error:
        row.lesson = course.in_name(name)
        # A home has links and private folders that have nothing to do with the lessons.
        is_other_link = error.problem.kind == "special" and found.place[1:] and ".ipynb" not in name
        if row.lesson or not (found.in_course or is_other_link):
            row.problems.append(error.problem)
    if not (row.notebook and row.lesson):
        is_of_no_lesson = row.is_stray or row.problems[0].kind == "not taught"
        return None if found.in_course and is_of_no_lesson and Path(name).stem in shipped_names() else row
    if course.is_the_answers(row.notebook):
        if SOLUTIONS in found.place[-2:]:
            return None
        row.problems.append(Problem("answers"))
    elif course.is_untouched(row.notebook, row.lesson):
        row.problems.append(Problem("untouched"))
    row.problems += [Problem("unasked", file) for file in course.unasked(row.notebook, row.lesson)]
    if row.notebook.left_out:
        row.problems.append(Problem("left out", row.notebook.left_out))
    return row


def _may_be_meant_as_work(found: Found, names: Names, course: Course) -> bool:
    """A loose picture, or last week's marks, is no pupil."""
    name = found.place[-1]
    return name.lower().endswith(DOCUMENTS) or bool(names.by_folder(found.place) or course.in_name(name))


def _names_among(rows: list[Row], course: Course, top: Path) -> Names:
    places = [row.found.place for row in rows if not row.is_stray] or [row.found.place for row in rows]
    top_name = next(
        (part for part in reversed(top.parts) if part not in ("notebooks", "gamekit-lessons")), ""
    )
    return Names(places, [lesson.name for lesson in course.lessons], top_name)


def _name(rows: list[Row], names: Names) -> dict[Row, str]:
    """Gives each row its pupil. Returns whose folder or file each seems to be, whatever name was typed."""
    owners = {row: one_line(names.of(row.found.place, row.found.in_course), LONGEST_NAME) for row in rows}
    typed = [row for row in rows if row.notebook and row.pupil == row.notebook.pupil != ""]
    # Two pupils may both type "Ala". Folders of their own tell them apart.
    for namesakes in _grouped(
        typed, lambda row: (row.pupil.casefold(), row.lesson and row.lesson.name)
    ).values():
        folders = {row: names.by_folder(row.found.place) for row in namesakes}
        if len({*folders.values()} - {""}) > 1:
            for row, folder in folders.items():
                if folder.casefold() not in ("", row.pupil.casefold()):
                    row.pupil += f" ({one_line(folder, LONGEST_NAME)})"
    for row in rows:
        row.pupil = row.pupil or owners[row]
    return owners


def _without_untouched(rows: list[Row]) -> list[Row]:
    """A pupil's folder has every lesson twice. One copy stays, if the class has come to that lesson."""
    spare = sorted(
        (row for row in rows if row.is_untouched and row.found.in_course), key=lambda row: len(row.file)
    )
    kept = [row for row in rows if not (row.is_untouched and row.found.in_course)]
    begun = {row.lesson.name for row in kept if row.lesson}
    has_one = set(map(_whose_lesson, kept))
    for row in spare:
        if _whose_lesson(row) not in has_one and (not begun or _whose_lesson(row)[1] in begun):
            has_one.add(_whose_lesson(row))
            kept.append(row)
    return kept


def _tell_the_latest(rows: list[Row]) -> None:
    rows.sort(key=lambda row: (row.notebook.time if row.notebook else 0, len(row.file), row.file))
    for *earlier, latest in _grouped([row for row in rows if row.notebook], _whose_lesson).values():
        latest.problems += [Problem("latest", str(len(earlier) + 1))] if earlier else []
        for row in earlier:
            row.problems.append(Problem("earlier", latest.file))


def _whose_lesson(row: Row) -> tuple[str, str]:
    return row.pupil.casefold(), row.lesson.name if row.lesson else ""


def _grouped(rows: Iterable[Row], key: Callable[[Row], Key]) -> dict[Key, list[Row]]:
    groups = defaultdict(list)
    for row in rows:
        groups[key(row)].append(row)
    return groups
