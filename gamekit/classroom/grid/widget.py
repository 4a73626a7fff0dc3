"""The grid on the page. The page asks for each refresh, so one that nobody looks at reads no files."""

import asyncio
import os
import time
import uuid
from collections.abc import Collection
from pathlib import Path
from typing import Any

import anywidget
from traitlets import Dict, Unicode

from gamekit.classroom.grid.example import example_class
from gamekit.classroom.grid.marks import Marks
from gamekit.classroom.grid.overview import GridChoice, Overview, PupilLabels
from gamekit.classroom.progress import ClassFolder, Pupil
from gamekit.classroom.syllabus import Lesson, read_syllabus
from gamekit.display.helper import SAVING
from gamekit.display.widgets import close_widgets, show_widget
from gamekit.errors import UserError
from gamekit.language import translate
from gamekit.lessons.originals import NOTEBOOKS, ORIGINALS
from gamekit.notebook.cells import close_with_this_cell
from gamekit.places import find, search_path
from gamekit.stream.page import joined
from gamekit.teaching.record import printable

BROWSER = Path(__file__).parent / "browser"


def class_grid(
    folder: str | os.PathLike[str] = "", pupils: str | Collection[str] = (), hide_names: bool = False
) -> None:
    """Show how a class is getting on. `folder` has a folder for each pupil, and `pupils` may choose some."""
    try:
        asyncio.get_running_loop()
    except RuntimeError:
        print(translate("The grid needs a notebook to appear in. Start one with: gamekit lab"))
        return
    top = search_path()[-1].resolve()
    lessons = top.parent if top.name == NOTEBOOKS else ORIGINALS
    only = [name.strip() for name in (pupils.split(",") if isinstance(pupils, str) else pupils)]
    # Windows copies a path with quotes round it.
    path = os.path.expanduser(os.fspath(folder).strip().strip('"'))
    source = ClassFolder(find(path).absolute(), [*filter(None, only)], lessons) if path else None
    grid = Grid(source, lessons, hide_names)
    close_with_this_cell(grid.stop)
    show_widget(grid)


class Grid(anywidget.AnyWidget):
    """With no `source`, it shows an example."""

    _esm = SAVING + joined(BROWSER, ".js")
    _css = joined(BROWSER, ".css")

    own_id = Unicode().tag(sync=True)
    shown = Dict().tag(sync=True)
    marking = Dict().tag(sync=True)
    texts = Dict(Unicode()).tag(sync=True)

    def __init__(self, source: ClassFolder | None, lessons: Path, hide_names: bool) -> None:
        own_id = uuid.uuid4().hex
        super().__init__(model_id=own_id, own_id=own_id, texts=_texts())
        self._source, self._names, self._choice = source, PupilLabels(hide_names), GridChoice()
        self._pupils: list[Pupil] = []
        self._syllabus: list[Lesson] = []
        self._problem = self._broken_lessons = ""
        try:
            self._syllabus = read_syllabus(lessons)
        except UserError as refusal:
            self._broken_lessons = str(refusal)
        self._marks = Marks(source, lessons, self._publish) if source else None
        loop = asyncio.get_running_loop()
        self._reading = loop.create_task(self._read())
        # Some Jupyter versions call this on another thread.
        self.on_msg(lambda _widget, message, _buffers: loop.call_soon_threadsafe(self._receive, message))

    def stop(self) -> None:
        self._reading.cancel()
        if self._marks:
            self._marks.stop()
        self._marks = None
        close_widgets(self)

    def _receive(self, message: dict[str, Any]) -> None:
        match message, self._marks:
            case {"do": "refresh"}, _:
                if self._reading.done():
                    self._reading = asyncio.create_task(self._read())
                return
            case {"do": "choose", "choice": choice}, _:
                self._choice = GridChoice(**choice)
            case {"do": "hide", "hidden": hidden}, _:
                # A choice that stayed would show which number a name has become.
                self._names, self._choice = PupilLabels(hidden), GridChoice(self._choice.lesson)
            case {"do": "mark"}, Marks() as marks:
                marks.start()
            case {"do": "stop"}, Marks() as marks:
                marks.stop()
            case {"do": "download", "what": what}, Marks() as marks:
                if file := marks.download(what):
                    self.send({"name": file[0]}, [file[1]])
        self._publish()

    async def _read(self) -> None:
        pupils, problem = [], ""
        try:
            for pupil in self._source.read() if self._source else example_class(self._syllabus, time.time()):
                pupils.append(pupil)
                # A drive may be slow, and a click should not wait for the whole class.
                await asyncio.sleep(0)
        except UserError as refusal:
            problem = str(refusal)
        self._pupils, self._problem = pupils, problem
        self._publish()

    def _publish(self) -> None:
        hidden = self._names.are_hidden
        overview = Overview(self._syllabus, self._pupils, self._names, time.time())
        with self.hold_sync():
            self.shown = overview.data(self._choice) | {
                "hidden": hidden,
                "choice": self._choice._asdict(),
                "notice": printable(self._notice()),
            }
            self.marking = self._marks.data(hidden) if self._marks and not self._problem else {}

    def _notice(self) -> str:
        if problem := self._broken_lessons or self._problem:
            return problem
        if not self._source:
            return translate("This class is made up. To see yours, fill in FOLDER above, and run that cell.")
        if not self._pupils:
            return translate("There are no pupils' folders here. If it holds handed-in files, press Mark.")
        if not any(folder.lessons for folder in self._source.folders.values()):
            return translate(
                "No lessons were found. FOLDER should hold one folder for each pupil. "
                "If these hold handed-in files, press Mark."
            )
        return ""


def _texts() -> dict[str, str]:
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
