"""The games that this kernel has on show."""

import asyncio
import functools
import inspect
from collections.abc import Mapping

from IPython.display import display
from ipywidgets import Widget

from gamekit.display.kernel import current_batch, forget_results
from gamekit.display.sliders import Range, Sliders
from gamekit.display.view import View
from gamekit.display.widgets import close_widgets
from gamekit.language import translate
from gamekit.live.cells import after_every_cell, close_with_this_cell
from gamekit.live.session import Session

_views: dict[Session, View] = {}
_batches: dict[Session, int] = {}
_sliders: dict[Sliders, tuple[Session, list[Widget]]] = {}


def show(session: Session, slider_ranges: Mapping[str, Range] | None = None) -> None:
    """A game that two cells show is one game. It lasts until the first of them is run again."""
    try:
        asyncio.get_running_loop()
    except RuntimeError:
        print(translate("A game needs a notebook to appear in. Start one with: gamekit lab"))
        return
    if session not in _views:
        _views[session] = View(session, calls_reader=current_batch() not in _batches.values())
        _batches[session] = current_batch()
        close_with_this_cell(functools.partial(_close, session))
        after_every_cell(_take_edits)
    view = _views[session]
    if not slider_ranges:
        display(view.widget)
        return
    sliders = Sliders(session.rules.namespace, slider_ranges, _take_edits)
    boxes = view.arranged_with(sliders.widget)
    _sliders[sliders] = session, boxes
    close_with_this_cell(functools.partial(_close_sliders, sliders))
    display(boxes[0])


def _take_edits() -> None:
    for view in _views.values():
        view.receive({"type": "edited"})
    for sliders in _sliders:
        sliders.follow_settings()


def _close(session: Session) -> None:
    for sliders, (owner, _) in list(_sliders.items()):
        if owner is session:
            _close_sliders(sliders)
    _views.pop(session).close()
    del _batches[session]
    forget_results(lambda value: inspect.getattr_static(value, "session", None) is session)


def _close_sliders(sliders: Sliders) -> None:
    if sliders in _sliders:
        _, boxes = _sliders.pop(sliders)
        # What else the boxes hold belongs to the game.
        for box in boxes:
            box.children = ()
        close_widgets(*boxes, sliders.widget)
