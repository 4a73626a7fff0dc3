"""The grid on the page. The page asks for each refresh, so one that nobody looks at reads no files."""

import asyncio
import itertools
import os
import re
import time
import uuid
from collections.abc import Collection
from functools import partial
from pathlib import Path

import anywidget
from traitlets import Dict, Unicode

from gamekit.classroom import commands
from gamekit.classroom.grid.marking import BackgroundMarking, Results
from gamekit.classroom.grid.state import BROWSER, GridState, grid_texts
from gamekit.classroom.progress import ClassFolder
from gamekit.classroom.sandboxes import ShowProgress
from gamekit.display.helper import SAVING
from gamekit.display.widgets import close_widgets, show_widget
from gamekit.export.subprocess_job import SubprocessJob
from gamekit.language import translate
from gamekit.lessons.originals import NOTEBOOKS, ORIGINALS
from gamekit.notebook.cells import close_with_this_cell
from gamekit.places import find, search_path, visible
from gamekit.stream.page import joined

MARKS = "marks"
SECONDS_BETWEEN_LOOKS = 0.4
_PROGRESS = re.compile(r"^\[(\d+)/(\d+)\]", re.MULTILINE)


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
        super().__init__(model_id=own_id, own_id=own_id, texts=grid_texts())
        marks = None
        if source:
            marks = BackgroundMarking(partial(mark_class, source, lessons), self._save, self._publish)
        self._grid = grid = GridState(source, lessons, hide_names, marks, self._publish)
        grid.receive({"do": "refresh"})
        loop = asyncio.get_running_loop()
        # Some Jupyter versions call this on another thread.
        self.on_msg(lambda _widget, message, _buffers: loop.call_soon_threadsafe(grid.receive, message))

    def stop(self) -> None:
        self._grid.stop()
        close_widgets(self)

    def _save(self, name: str, content: bytes) -> None:
        self.send({"name": name}, [content])

    def _publish(self) -> None:
        with self.hold_sync():
            self.shown, self.marking = self._grid.shown(), self._grid.marking()


async def mark_class(source: ClassFolder, lessons: Path, show_progress: ShowProgress) -> Results:
    """`gamekit mark`, in a process of its own. Earlier marks stay: the teacher may have written in them."""
    (folder := lessons / MARKS).mkdir(exist_ok=True)
    names = (time.strftime(f"{MARKS}-%Y-%m-%d-{number}") for number in itertools.count(1))
    name = next(name for name in names if not visible(folder, f"{name}[.-]*"))
    request = commands.Request(source.work_to_mark(), lessons, folder / f"{name}.xlsx")
    job = SubprocessJob(partial(commands.mark, request))
    try:
        while job.is_running:
            *_, (done, total) = (0, 0), *_PROGRESS.findall(job.output)
            show_progress(int(done), int(total), "")
            await asyncio.sleep(SECONDS_BETWEEN_LOOKS)
        return Results(name, job.result(), [x for x in job.output.splitlines() if not _PROGRESS.match(x)])
    finally:
        job.stop()
