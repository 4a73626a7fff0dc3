"""The grid on any host: what it has read, what the teacher has chosen, and what browser/grid.js shows."""

import asyncio
import time
from collections.abc import Awaitable, Callable, Iterator
from pathlib import Path
from typing import Any

from gamekit.classroom.grid.example import example_class
from gamekit.classroom.grid.marking import BackgroundMarking
from gamekit.classroom.grid.overview import GridChoice, Overview, PupilLabels
from gamekit.classroom.marking.course import EDITIONS, Course
from gamekit.classroom.progress import ClassFolder, Pupil
from gamekit.classroom.syllabus import Lesson, in_edition
from gamekit.errors import UserError
from gamekit.language import translate
from gamekit.lessons.originals import ORIGINALS
from gamekit.teaching.record import printable

BROWSER = Path(__file__).parent / "browser"


class GridState:
    """With no `source`, it shows an example. `fetch` brings the records there, before each reading."""

    def __init__(
        self, source: ClassFolder | None, lessons: Path, hide_names: bool, marks: BackgroundMarking | None,
        on_change: Callable[[], None], fetch: Callable[[], Awaitable[None]] | None = None,
    ) -> None:  # fmt: skip
        self._source, self._marks, self._on_change, self._fetch = source, marks, on_change, fetch
        self._names, self._choice = PupilLabels(hide_names), GridChoice()
        self._pupils: list[Pupil] = []
        self._reading: asyncio.Task[None] | None = None
        self._course, self._problem, self._broken_lessons = None, "", ""
        try:
            self._course = Course(lessons)
        except UserError as refusal:
            self._broken_lessons = str(refusal)
        self._syllabus = [*self._editions_held()]

    def receive(self, message: dict[str, Any]) -> None:
        match message:
            case {"do": "refresh"}:
                if not self._reading or self._reading.done():
                    self._reading = asyncio.create_task(self.read())
                return
            case {"do": "choose", "choice": choice}:
                self._choice = GridChoice(**choice)
            case {"do": "hide", "hidden": hidden}:
                # A choice that stayed would show which number a name has become.
                self._names, self._choice = PupilLabels(hidden), GridChoice(self._choice.lesson)
            case _ if self._marks:
                self._marks.receive(message)
        self._on_change()

    def stop(self) -> None:
        if self._reading:
            self._reading.cancel()
        if self._marks:
            self._marks.stop()

    async def read(self) -> None:
        """If the folder cannot be read, what was last read stays, under a notice."""
        pupils = []
        try:
            if self._fetch:
                await self._fetch()
            for pupil in self._source.read() if self._source else example_class(self._syllabus, time.time()):
                pupils.append(pupil)
                # A drive may be slow, and a click should not wait for the whole class.
                await asyncio.sleep(0)
            self._pupils, self._problem = pupils, ""
            self._syllabus = [*self._editions_held()]
        except UserError as refusal:
            self._problem = str(refusal)
        self._on_change()

    def shown(self) -> dict[str, Any]:
        overview = Overview(self._syllabus, self._pupils, self._names, time.time())
        return overview.data(self._choice) | {
            "hidden": self._names.are_hidden,
            "choice": self._choice._asdict(),
            "notice": printable(self._notice()),
        }

    def marking(self) -> dict[str, Any]:
        has_class = self._pupils or not self._problem
        return self._marks.data(self._names.are_hidden) if self._marks and has_class else {}

    def _editions_held(self) -> Iterator[Lesson]:
        """Each of the teacher's lessons, and after it any other edition that a pupil has begun."""
        if not (course := self._course):
            return
        begun = {module for pupil in self._pupils for module in pupil.begun}
        for lesson in course.lessons:
            yield lesson
            own = lesson.tasks[0].module
            for n in (n for n in EDITIONS if in_edition(own, n) in begun - {own}):
                other = course.in_edition(lesson, n, course.folder) or course.in_edition(lesson, n, ORIGINALS)
                if other:
                    title = translate("{title} (edition {n})", title=lesson.title, n=n)
                    yield other._replace(name=f"{lesson.name} {n}", title=title)

    def _notice(self) -> str:
        if problem := self._broken_lessons or self._problem:
            return problem
        if not self._source:
            return translate("This class is made up. To see yours, fill in FOLDER above, and run that cell.")
        if not self._pupils:
            return translate("There are no pupils' folders here. If it holds handed-in files, press Mark.")
        if not any(folder.lessons for folder in self._source.folders.values()):
            return translate(
                "No lessons were found. The class's folder should hold one folder for each pupil. "
                "If these hold handed-in files, press Mark."
            )
        return ""


def grid_texts() -> dict[str, str]:
    return {
        "pupil": translate("Pupil"),
        "hide": translate("Hide names"),
        "longest": translate("Stuck longest"),
        "nobody": translate("Nobody is stuck now."),
        "hardest": translate("Stops most pupils"),
        "none": translate("No challenge has stopped anybody."),
        "click": translate("Click a square or a name to see the last verdict."),
        "solved": translate("solved"),
        "earlier": translate("solved, then changed"),
        "working": translate("tries so far"),
        "stuck": translate("5 minutes or more"),
        "left": translate("left unsolved"),
        "asleep": translate("To bring this back, open the Run menu and choose Run All Cells."),
        "mark": translate("Mark…"),
        "start": translate("Run their code and mark it"),
        "stop": translate("Stop marking"),
        "close": translate("Close"),
        "marks": translate("Download the marks"),
        "feedback": translate("Download the feedback"),
    }
