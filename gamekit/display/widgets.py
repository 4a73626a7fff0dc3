"""Shows widgets, and frees them."""

import os
from collections.abc import Iterator
from html import escape

from IPython.display import display
from ipywidgets import Widget

from gamekit.display.helper import BROWSER
from gamekit.language import translate
from gamekit.stream.page import joined

STYLE, SCRIPT = joined(BROWSER / "output", ".css"), joined(BROWSER / "output", ".js")
WIDGET_VIEW = "application/vnd.jupyter.widget-view+json"
# Voilà's pages have players, who see no cells.
IS_FOR_PLAYERS = os.environ.get("SERVER_SOFTWARE", "").startswith("voila")


def show_widget(widget: Widget, needs_waking: bool = True) -> None:
    """A saved notebook outlives its widgets, and none of our scripts is left to say so. Plain HTML does.

    A notebook that is not trusted loses the style, and shows its widgets' plain text, which is empty.
    """
    asleep = translate("To bring this back, open the Run menu and choose Run All Cells.")
    line = f'<p class="gamekit-asleep">{escape(asleep) if needs_waking and not IS_FOR_PLAYERS else ""}</p>'
    # A script inside HTML would wait until its cell is near the window, and the widget would not.
    display({"application/javascript": SCRIPT, "text/plain": ""}, raw=True)
    display({"text/html": f"{line}<style>{STYLE}</style>"}, raw=True)
    view = {"version_major": 2, "version_minor": 0, "model_id": widget.model_id}
    display({WIDGET_VIEW: view, "text/plain": ""}, raw=True)


def close_widgets(*roots: Widget) -> None:
    """Widgets live until they are closed, and closing one leaves its children, layout and style alive."""
    for widget in [part for root in roots for part in _with_its_parts(root)]:
        widget.close()


def _with_its_parts(widget: Widget) -> Iterator[Widget]:
    yield widget
    for part in (
        *getattr(widget, "children", ()),
        *(getattr(widget, name, None) for name in ("layout", "style")),
    ):
        if isinstance(part, Widget):
            yield from _with_its_parts(part)
