"""The grid on the page. The page asks for each refresh, so one that nobody looks at reads no files."""

import asyncio
import os
import uuid
from collections.abc import Collection
from pathlib import Path
from typing import Any

import anywidget
from traitlets import Dict, Unicode

from gamekit.classroom.grid.marks import Marks
from gamekit.classroom.grid.state import BROWSER, GridState, grid_texts
from gamekit.classroom.progress import ClassFolder
from gamekit.display.helper import SAVING
from gamekit.display.widgets import close_widgets, show_widget
from gamekit.language import translate
from gamekit.lessons.originals import NOTEBOOKS, ORIGINALS
from gamekit.notebook.cells import close_with_this_cell
from gamekit.places import find, search_path
from gamekit.stream.page import joined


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
        self._marks = Marks(source, lessons, self._publish) if source else None
        self._grid = GridState(source, lessons, self._marks, hide_names)
        loop = asyncio.get_running_loop()
        self._reading = loop.create_task(self._read())
        # Some Jupyter versions call this on another thread.
        self.on_msg(lambda _widget, message, _buffers: loop.call_soon_threadsafe(self._receive, message))

    def stop(self) -> None:
        self._reading.cancel()
        if self._marks:
            self._marks.stop()
        close_widgets(self)

    def _receive(self, message: dict[str, Any]) -> None:
        if message.get("do") != "refresh":
            self._grid.receive(message, lambda name, content: self.send({"name": name}, [content]))
            self._publish()
        elif self._reading.done():
            self._reading = asyncio.create_task(self._read())

    async def _read(self) -> None:
        await self._grid.read()
        self._publish()

    def _publish(self) -> None:
        with self.hold_sync():
            self.shown, self.marking = self._grid.shown(), self._grid.marking()
