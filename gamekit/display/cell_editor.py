"""The base of every widget that edits a value by rewriting a cell's text.

The page owns the text, so an edit is saved, undone and handed in like typing. It sends its cells here, and
applies what comes back. A subclass gives `read` and `write`, and a view that calls `editCells`, of
browser/panel/cell_editor.js.
"""

from typing import Any

from traitlets import Unicode

from gamekit.display.panel import PanelWidget
from gamekit.errors import UserError

# Each code cell's text by its id, from the top of the page.
Sources = dict[str, str]


class CellEditor(PanelWidget):
    """With a `cell`, it is given only that one, and follows each change of its text."""

    cell = Unicode().tag(sync=True)

    def __init__(self, **state: Any) -> None:
        super().__init__(**state)
        self.on_msg(self._reply)

    def read(self, sources: Sources) -> Any:
        """What the view should show, as JSON can hold it."""

    def write(self, sources: Sources, value: Any) -> Sources:
        """The cells that hold the value, with their new text. A UserError is shown to the pupil."""
        raise NotImplementedError

    def _reply(self, _widget: object, asked: dict[str, Any], _buffers: object) -> None:
        try:
            sources = asked["sources"]
            if "value" in asked:
                reply: dict[str, Any] = {"sources": self.write(sources, asked["value"])}
            else:
                reply = {"value": self.read(sources)}
        except UserError as error:
            reply = {"error": str(error)}
        self.send({"request": asked["request"], **reply})
