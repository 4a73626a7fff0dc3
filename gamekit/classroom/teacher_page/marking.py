"""What `gamekit mark` does, with the page's files and the page's sandboxes."""

import hashlib
import itertools
import json
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

from gamekit.classroom.grid.results import BackgroundMarking, Results
from gamekit.classroom.marking import feedback, marker, tables
from gamekit.classroom.marking.course import Course
from gamekit.classroom.marking.finding import Finder, Found
from gamekit.classroom.marking.jobs import Jobs
from gamekit.classroom.marking.limits import Limits
from gamekit.classroom.marking.reading import NotebookToMark, read_notebook
from gamekit.classroom.marking.rows import Row, conclude, listed, sort_out
from gamekit.classroom.progress import ClassFolder
from gamekit.classroom.teacher_page.folders import FolderCopy
from gamekit.errors import UserError
from gamekit.export.sandbox import Sandbox
from gamekit.language import translate
from gamekit.lessons.originals import ORIGINALS, names_in
from gamekit.lessons.selection import is_answer
from gamekit.places import KIT, visible

# In the page's kit: the site's lessons, and `answer_digests`.
LESSONS, ANSWERS = "lessons", "answers.json"
MOST_STRAYS_NAMED = 100


def answer_digests() -> list[str]:
    names = (name for name in names_in(ORIGINALS) if is_answer(name) and name.endswith(".ipynb"))
    return [_digest(read_notebook(ORIGINALS / name)) for name in names]


def _digest(notebook: NotebookToMark) -> str:
    return hashlib.sha256(json.dumps(notebook.code).encode()).hexdigest()


class SitesCourse(Course):
    def __init__(self) -> None:
        super().__init__(KIT.parent / LESSONS)
        self._digests = json.loads((KIT.parent / ANSWERS).read_bytes())

    def is_the_answers(self, notebook: NotebookToMark) -> bool:
        return _digest(notebook) in self._digests or super().is_the_answers(notebook)


class PageMarking(BackgroundMarking):
    """A class's folder is marked as by the grid in a notebook, and anything else as by the command."""

    def __init__(
        self, copy: FolderCopy, is_a_class: bool, sandbox: Sandbox, at_once: int,
        on_change: Callable[[], None],
    ) -> None:  # fmt: skip
        super().__init__(on_change)
        self._copy, self._is_a_class, self._sandbox, self._at_once = copy, is_a_class, sandbox, at_once

    async def _mark(self) -> Results:
        try:
            await self._copy.copy_all()
            with tempfile.TemporaryDirectory() as scratch:
                rows, strays = await self._marked(Finder(Path(scratch)))
        finally:
            self._copy.remove()
        table = Path(tempfile.mkdtemp(), f"marks-{time.strftime('%Y-%m-%d')}.xlsx")
        table.write_bytes(tables.table_file(tables.table_of(rows), table.suffix))
        marked = sum(bool(row.marks) for row in rows)
        lines = [translate("Marked: {marked} of {all}.", marked=marked, all=len(rows))]
        if strays:
            names = listed(strays, MOST_STRAYS_NAMED)
            lines.append(translate("These are no lessons, and were not marked: {names}", names=names))
        return Results(lines, table, feedback.pages(rows))

    async def _marked(self, finder: Finder) -> tuple[list[Row], list[str]]:
        course, (top, found) = SitesCourse(), self._find(finder)
        rows, strays = sort_out(found, course, top, None)
        if not any(row.lesson or row.problems[0].kind != "stray" for row in rows):
            files = listed([row.file for row in rows] + strays)
            others = " " + translate("Only these files are there: {names}", names=files) if files else ""
            raise UserError(translate("No notebook of a lesson was found.") + others)
        runnable = [row for row in rows if row.notebook]
        done = itertools.count(len(rows) - len(runnable))

        def count(_row: Row | None = None) -> None:
            self._show_progress(next(done), len(rows))

        count()
        job_for = Jobs(course, rows).for_row
        await marker.mark_rows(runnable, job_for, self._sandbox, Limits(), self._at_once, count)
        return conclude(rows), strays

    def _find(self, finder: Finder) -> tuple[Path, list[tuple[str, Found]]]:
        top = self._copy.top
        if self._is_a_class:
            [*(source := ClassFolder(top)).read()]
            if isinstance(homes := source.work_to_mark(), dict):
                places = [(name, path) for name, paths in homes.items() for path in paths]
                return top, [
                    (name, each)
                    for name, path in places
                    for each in finder.find(path, path.relative_to(top).parts)
                ]
        elif len(chosen := visible(top)) == 1:
            [top] = chosen
        return top, [("", each) for each in finder.find(top)]
