"""The grid on any host: what it has read, what the teacher has chosen, and what browser/grid.js shows."""

import asyncio
import time
from pathlib import Path
from typing import Any

from gamekit.classroom.grid.editions import Editions
from gamekit.classroom.grid.example import example_class
from gamekit.classroom.grid.overview import GridChoice, Overview, PupilLabels
from gamekit.classroom.grid.results import BackgroundMarking, Save
from gamekit.classroom.marking.course import counted_lessons
from gamekit.classroom.progress import ClassFolder, Pupil
from gamekit.classroom.syllabus import Lesson
from gamekit.errors import UserError
from gamekit.language import translate
from gamekit.teaching.record import printable

BROWSER = Path(__file__).parent / "browser"


class GridState:
    """With no `source`, it shows an example."""

    def __init__(
        self, source: ClassFolder | None, lessons: Path, marks: BackgroundMarking | None, hide_names: bool
    ) -> None:
        self._source, self._marks = source, marks
        self._names, self._choice = PupilLabels(hide_names), GridChoice()
        self._pupils: list[Pupil] = []
        self._syllabus: list[Lesson] = []
        self._problem = self._broken_lessons = ""
        try:
            self._syllabus = counted_lessons(lessons)
        except UserError as refusal:
            self._broken_lessons = str(refusal)
        self._editions = Editions(self._syllabus, lessons)

    def receive(self, message: dict[str, Any], save: Save) -> None:
        match message:
            case {"do": "choose", "choice": choice}:
                self._choice = GridChoice(**choice)
            case {"do": "hide", "hidden": hidden}:
                # A choice that stayed would show which number a name has become.
                self._names, self._choice = PupilLabels(hidden), GridChoice(self._choice.lesson)
            case _ if self._marks:
                self._marks.receive(message, save)

    async def read(self) -> None:
        pupils, problem = [], ""
        try:
            for pupil in self._source.read() if self._source else example_class(self._syllabus, time.time()):
                pupils.append(pupil)
                # A drive may be slow, and a click should not wait for the whole class.
                await asyncio.sleep(0)
            self._syllabus = self._editions.held_by(pupils)
        except UserError as refusal:
            problem = str(refusal)
        self._pupils, self._problem = pupils, problem

    def shown(self) -> dict[str, Any]:
        overview = Overview(self._syllabus, self._pupils, self._names, time.time())
        return overview.data(self._choice) | {
            "hidden": self._names.are_hidden,
            "choice": self._choice._asdict(),
            "notice": printable(self._notice()),
        }

    def marking(self) -> dict[str, Any]:
        return self._marks.data(self._names.are_hidden) if self._marks and not self._problem else {}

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
