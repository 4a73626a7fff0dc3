"""Shows widgets, and frees them."""

import os
from html import escape

from IPython.display import display
from ipywidgets import Widget

from gamekit.display.helper import BROWSER
from gamekit.language import translate
from gamekit.notebook.cells import close_with_this_cell
from gamekit.stream.page import joined

STYLE, SCRIPT = joined(BROWSER / "output", ".css"), joined(BROWSER / "output", ".js")
WIDGET_VIEW = "application/vnd.jupyter.widget-view+json"
# Voilà's pages have players, who see no cells.
IS_FOR_PLAYERS = os.environ.get("SERVER_SOFTWARE", "").startswith("voila")


def show_widget(widget: Widget, asks_for_run_all: bool = True) -> None:
    """A saved notebook outlives its widgets, and none of our scripts is left to say so. Plain HTML does.

    A notebook that is not trusted loses the style, and shows its widgets' plain text, which is empty.
    """
    asleep = translate("To bring this back, open the Run menu and choose Run All Cells.")
    line = (
        f'<p class="gamekit-asleep">{escape(asleep) if asks_for_run_all and not IS_FOR_PLAYERS else ""}</p>'
    )
    # A script inside HTML would wait until its cell is near the window, and the widget would not.
    display({"application/javascript": SCRIPT, "text/plain": ""}, raw=True)
    display({"text/html": f"{line}<style>{STYLE}</style>"}, raw=True)
    view = {"version_major": 2, "version_minor": 0, "model_id": widget.model_id}
    display({WIDGET_VIEW: view, "text/plain": ""}, raw=True)


def show_in_this_cell(widget: Widget, asks_for_run_all: bool = True) -> None:
    """Until the cell is run again or deleted."""
    close_with_this_cell(lambda: close_widgets(widget))
    show_widget(widget, asks_for_run_all)


def close_widgets(*roots: Widget) -> None:
    """Widgets live until they are closed, and closing one leaves its children, layout and style alive."""
    widgets = list(roots)
    for widget in widgets:
        parts = (
            *getattr(widget, "children", ()),
            getattr(widget, "layout", None),
            getattr(widget, "style", None),
        )
        widgets += [part for part in parts if isinstance(part, Widget)]
    for widget in widgets:
        widget.close()
