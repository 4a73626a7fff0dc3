"""Decides which of the files that were found get a row in the marks, and whose each is."""

from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from gamekit.classroom.marking.course import Course, is_a_league
from gamekit.classroom.marking.finding import Arrivals, Found
from gamekit.classroom.marking.names import with_project_marked
from gamekit.classroom.marking.problems import Problem, Unmarkable
from gamekit.classroom.marking.projects import Project, project_in
from gamekit.classroom.marking.pupils import Submission, grouped, identify
from gamekit.classroom.marking.reading import NotebookToMark, notebook_in, one_line
from gamekit.classroom.syllabus import Lesson, shipped_names
from gamekit.language import alphabetical
from gamekit.lessons.selection import SOLUTIONS

MOST_STRAYS_NAMED = 5
DOCUMENTS = (".ipynb", ".pdf", ".doc", ".docx", ".odt", ".pages", ".zip", ".rar", ".7z")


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
    """It can be marked if it has a `notebook`, which is of a `lesson` or a `project`.

    `marks` are by the challenges' labels. No two pupils have the same `pupil`.
    """

    found: Found
    pupil: str = ""
    lesson: Lesson | None = None
    project: Project | None = None
    notebook: NotebookToMark | None = None
    problems: list[Problem] = field(default_factory=list)
    marks: dict[str, Mark] = field(default_factory=dict)
    typed_name: str = ""
    has_own_folder: bool = False
    is_like_the_teachers: bool = False
    is_robot: bool = False

    @property
    def file(self) -> str:
        return one_line("/".join(filter(None, self.found.place)), 400)

    @property
    def solved(self) -> int:
        return sum(mark.solved for mark in self.marks.values())

    @property
    def is_superseded(self) -> bool:
        return any(each.kind == "earlier" for each in self.problems)

    @property
    def is_stray(self) -> bool:
        return not (self.notebook or self.problems or self.is_robot)

    @property
    def is_untouched(self) -> bool:
        return Problem("untouched") in self.problems

    @property
    def recency(self) -> tuple[bool, float, int, str]:
        """Greatest for the latest work. A lesson that was only handed out is none."""
        time = self.notebook.time if self.notebook else 0
        return not self.is_untouched, time, len(self.file), self.file


class Sorted(NamedTuple):
    """`strays` are the files that no row speaks of."""

    rows: list[Row]
    strays: list[str]


def sort_out(arrivals: Arrivals, course: Course, only: Lesson | None) -> Sorted:
    rows = [row for pupil, each in arrivals.files if (row := _read(Row(each, pupil), course))]
    _name(rows, [lesson.name for lesson in course.lessons], arrivals.top)
    with_work = {row.pupil for row in rows if not row.is_stray}
    strays = grouped([row for row in rows if row.is_stray], lambda row: row.pupil)
    rows = [row for row in rows if not row.is_stray]
    rows = [row for row in rows if not only or _whose_lesson(row)[1] in ("", only.name)]
    unmentioned = []
    for pupil, own in strays.items():
        files = [row.found.name for row in own if row.found.place[-1]]
        if pupil not in with_work and any(_may_be_meant_as_work(row, course) for row in own):
            own[0].problems.append(Problem("stray", listed(files)) if files else Problem("empty"))
            rows.append(own[0])
        else:
            # Every home has empty folders.
            is_home = pupil in with_work
            unmentioned += [row.file for row in own if not (is_home and row.found.is_empty_folder)]
    return Sorted(_in_order(rows), unmentioned)


def conclude(rows: list[Row]) -> list[Row]:
    """The rows to report, once they are marked.

    Code that is as in the teacher's copy may be the teacher's hand-out, or the same answers. The marks tell.
    """
    for row in rows:
        row.problems = [each for each in row.problems if each.kind not in ("latest", "earlier")]
        if row.is_like_the_teachers and row.marks and not row.solved:
            row.problems.insert(0, Problem("untouched"))
    return _in_order(rows)


def listed(names: list[str], most: int = MOST_STRAYS_NAMED) -> str:
    rest = f" (+{len(names) - most})" if names[most:] else ""
    return ", ".join(one_line(name, 200) for name in names[:most]) + rest


def _read(row: Row, course: Course) -> Row | None:
    """None for what came with the lessons, and is not to be marked."""
    found, name = row.found, row.found.name
    try:
        if notebook := notebook_in(found):
            row.typed_name = notebook.pupil
            row.lesson = course.lesson_of(notebook, name)
            if not row.lesson and is_a_league(notebook):
                row.is_robot = True
                return None if found.in_course and notebook.code in course.leagues else row
            if not row.lesson and Path(notebook.name or name).stem not in shipped_names():
                row.project = project_in(notebook, name, course.starters)
            row.notebook = notebook if row.lesson or row.project else None
    except Unmarkable as error:
        row.lesson = course.in_name(name)
        # A home has links and private folders that have nothing to do with the lessons.
        is_other_link = error.problem.kind == "special" and found.place[1:] and ".ipynb" not in name
        if row.lesson or not (found.in_course or is_other_link) or found.place[-2:-1] == ("starters",):
            row.problems.append(error.problem)
    if row.notebook and row.notebook.left_out:
        row.problems.append(Problem("left out", row.notebook.left_out))
    if row.project and row.project.is_untouched:
        row.problems.append(Problem("untouched"))
        return None if found.in_course and not row.typed_name else row
    if not (row.notebook and row.lesson):
        is_of_no_lesson = row.is_stray or any(each.kind == "not taught" for each in row.problems)
        return None if found.in_course and is_of_no_lesson and Path(name).stem in shipped_names() else row
    if course.is_the_answers(row.notebook):
        if SOLUTIONS in found.place[-2:]:
            return None
        row.problems.append(Problem("answers"))
    elif course.is_untouched(row.notebook, row.lesson):
        row.problems.append(Problem("untouched"))
    else:
        row.is_like_the_teachers = course.is_the_teachers(row.notebook, row.lesson)
    row.problems += [Problem("unasked", file) for file in course.unasked(row.notebook, row.lesson)]
    return row


def _may_be_meant_as_work(row: Row, course: Course) -> bool:
    """A loose picture, or last week's marks, is no pupil."""
    name = row.found.name
    return bool(row.has_own_folder or name.lower().endswith(DOCUMENTS) or course.in_name(name))


def _name(rows: list[Row], lessons: list[str], top: Path) -> None:
    files = [
        Submission(_as_named(row), row.pupil, row.typed_name, _whose_lesson(row)[1], not row.is_stray)
        for row in rows
    ]
    identify(files, lessons, top)
    for row, file in zip(rows, files, strict=True):
        row.pupil, row.has_own_folder = file.pupil, not file.is_loose
        row.problems += file.notes if file.is_work else []


def _as_named(row: Row) -> Found:
    """A notebook that was only downloaded may be named for its pupil, but not in its starter's words."""
    if not (project := row.project):
        return row.found
    name = project.name if row.typed_name else project.starter.name if project.starter else ""
    return row.found._replace(place=with_project_marked(row.found.place, name))


def _in_order(rows: list[Row]) -> list[Row]:
    """By lesson and pupil, and then from the earliest hand-in to the latest, which is named."""
    rows = sorted(_without_untouched(rows), key=lambda row: row.recency)
    for *earlier, latest in grouped([row for row in rows if row.notebook], _whose_lesson).values():
        latest.problems += [Problem("latest", str(len(earlier) + 1))] if earlier else []
        for row in earlier:
            row.problems.append(Problem("earlier", latest.file))
    rows.sort(key=lambda row: alphabetical(row.pupil))
    return sorted(rows, key=lambda row: (0, row.lesson.name) if row.lesson else (1, not row.project))


def _without_untouched(rows: list[Row]) -> list[Row]:
    """A pupil's folder has every lesson twice. One copy stays, if the class has come to that lesson."""
    spare = sorted(
        (row for row in rows if row.is_untouched and row.found.in_course), key=lambda row: len(row.file)
    )
    kept = [row for row in rows if not (row.is_untouched and row.found.in_course)]
    begun = {_whose_lesson(row)[1] for row in kept} - {""}
    has_one = set(map(_whose_lesson, kept))
    for row in spare:
        if _whose_lesson(row) not in has_one and (not begun or _whose_lesson(row)[1] in begun):
            has_one.add(_whose_lesson(row))
            kept.append(row)
    # A pupil who has none of the lessons that were begun is in the class all the same.
    named = {row.pupil for row in kept}
    others = grouped([row for row in spare if row.pupil not in named], lambda row: row.pupil)
    return kept + [min(own, key=_whose_lesson) for own in others.values()]


def _whose_lesson(row: Row) -> tuple[str, str]:
    """Projects are one if they have the same name and starter."""
    if project := row.project:
        return row.pupil, f"{project.starter and project.starter.name}/{project.name}"
    return row.pupil, row.lesson.name if row.lesson else "/league" if row.is_robot else ""
