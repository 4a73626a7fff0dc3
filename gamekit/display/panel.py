"""Widgets that act outside their cell: in the panel beside the notebook, or on the notebook itself.

Only the page knows whether there is a notebook and room beside it, so browser/panel/ decides where they go.
"""

import asyncio
import uuid
from typing import Any

import anywidget
from ipywidgets import Widget
from traitlets import Bool, Dict, Unicode

from gamekit.display.helper import BROWSER, SAVING
from gamekit.language import translate
from gamekit.notebook.cells import Names, cells_of, delete_cells
from gamekit.stream.page import joined


class PanelWidget(anywidget.AnyWidget):
    _esm = SAVING + joined(BROWSER / "panel", ".js")
    _css = joined(BROWSER / "panel", ".css")

    kind = Unicode().tag(sync=True)
    own_id = Unicode().tag(sync=True)
    texts = Dict(Unicode()).tag(sync=True)

    def __init__(self, **state: Any) -> None:
        own_id = uuid.uuid4().hex
        super().__init__(model_id=own_id, own_id=own_id, kind=type(self).__name__, **state)


class Beside(PanelWidget):
    """Puts `content` in the notebook's one panel, and `line` in the cell. With no panel, the cell has it."""

    content_id = Unicode().tag(sync=True)

    def __init__(self, content: Widget, line: str) -> None:
        texts = {
            "line": line,
            "show": translate("Show the game"),
            "close": translate("Close the panel"),
            "name": translate("The game"),
            "resize": translate("Drag to change the panel's width"),
        }
        super().__init__(content_id=content.model_id, texts=texts)


class Scroller(PanelWidget):
    """Scrolls the page to the box that it is in, once: not again after a reload.

    With `to_top`, it scrolls to the top of the notebook instead, if that box's game is in the panel.
    """

    to_top = Bool(False).tag(sync=True)
    done = Bool(False).tag(sync=True)


class CellWatcher(PanelWidget):
    """Tells of a deleted cell at once. JupyterLab would wait until the next one is run."""

    def __init__(self, names: Names) -> None:
        super().__init__()
        self._names = names
        # Some Jupyter versions pass a message on in another thread.
        hand_over = asyncio.get_running_loop().call_soon_threadsafe
        self.on_msg(lambda _widget, message, _buffers: hand_over(self._forget, message["deleted"]))

    def _forget(self, deleted: list[str]) -> None:
        self.send({"forgotten": [cell for cell in deleted if cell in cells_of(self._names)]})
        delete_cells(self._names, deleted)


class Resumer(PanelWidget):
    """Runs `cell` if it failed, and the cells below it that have not run. It does so once."""

    cell = Unicode().tag(sync=True)
    done = Bool(False).tag(sync=True)


class ErrorBanner(PanelWidget):
    """A button that leads to an error's cell. While it is out of sight, a banner shows the error too."""

    error = Dict().tag(sync=True)

    def show(self, text: str, cell: object = None, line: int | None = None) -> None:
        """`cell` is a cell's id or its text. With no `text`, nothing is shown."""
        with self.hold_sync():
            self.texts = {"show": translate("Show the cell"), "close": translate("Close")} if text else {}
            self.error = {"text": text, "cell": cell, "line": line} if text else {}
