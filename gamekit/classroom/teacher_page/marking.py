"""What `gamekit mark` does, with the page's files and the page's sandboxes."""

import hashlib
import json
import tempfile
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

from gamekit.classroom.grid.results import BackgroundMarking, Results, Save
from gamekit.classroom.marking import feedback, tables
from gamekit.classroom.marking.class_work import ClassWork, Source
from gamekit.classroom.marking.course import Course
from gamekit.classroom.marking.finding import Finder
from gamekit.classroom.marking.limits import Limits
from gamekit.classroom.marking.reading import NotebookToMark, read_notebook
from gamekit.classroom.progress import ClassFolder
from gamekit.classroom.teacher_page.channel import Channel
from gamekit.classroom.teacher_page.folders import FolderCopy
from gamekit.classroom.teacher_page.projects import PageProjects
from gamekit.lessons.originals import ORIGINALS, names_in
from gamekit.lessons.selection import is_answer
from gamekit.places import KIT, visible

# In the page's kit: the site's lessons, and `answer_digests`.
LESSONS, ANSWERS = "lessons", "answers.json"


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
        self, copy: FolderCopy, is_a_class: bool, channel: Channel, at_once: int,
        on_change: Callable[[], None],
    ) -> None:  # fmt: skip
        super().__init__(on_change)
        self._copy, self._is_a_class, self._channel, self._at_once = copy, is_a_class, channel, at_once
        self._projects: PageProjects | None = None

    def receive(self, message: dict[str, Any], save: Save) -> None:
        if self._projects:
            self._projects.receive(message)
            if message["do"] == "download":  # With the points as they are now.
                self._take(_results(self._projects.work))
        super().receive(message, save)

    def stop(self) -> None:
        super().stop()
        if self._projects:
            self._projects.stop()

    async def _mark(self) -> Results:
        if self._projects:
            self._projects.stop()
        self._projects = None
        self._channel.tell("closeProjects", self._copy.source)
        try:
            await self._copy.copy_all()
            with tempfile.TemporaryDirectory() as scratch:
                work = ClassWork(*self._sources(), Finder(Path(scratch)), SitesCourse())
                sandbox, show = self._channel.sandbox, self._show_progress
                await work.mark(sandbox, Limits(), self._at_once, lambda done, total, _row: show(done, total))
        finally:
            self._copy.remove()
        if any(row.project for row in work.rows):
            self._projects = PageProjects(self._channel, self._copy.source, work, self._at_once)
        return _results(work)

    def _sources(self) -> tuple[list[Source], Path]:
        top = self._copy.top
        if self._is_a_class:
            [*(source := ClassFolder(top)).read()]
            if isinstance(homes := source.work_to_mark(), dict):
                return [(name, path) for name, paths in homes.items() for path in paths], top
        elif len(chosen := visible(top)) == 1:
            [top] = chosen
        return [("", top)], top


def _results(work: ClassWork) -> Results:
    table = Path(tempfile.mkdtemp(), f"marks-{time.strftime('%Y-%m-%d')}.xlsx")
    table.write_bytes(tables.table_file(tables.table_of(work.rows), table.suffix))
    return Results(work.summary(), table, feedback.pages(work.rows))
