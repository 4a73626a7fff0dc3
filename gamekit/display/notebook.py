"""The games that this kernel has on show."""

import asyncio
import functools
from collections.abc import Callable

from IPython.display import display

from gamekit.display.cells import after_every_cell, close_with_this_cell
from gamekit.display.view import View
from gamekit.engine.session import Session
from gamekit.language import translate

_shown: dict[Session, tuple[View, Callable[[], None]]] = {}


def show(session: Session) -> None:
    """A game that two cells show is one game. It lasts until the later of them is run again."""
    try:
        asyncio.get_running_loop()
    except RuntimeError:
        print(translate("A game needs a notebook to appear in. Start one with: gamekit lab"))
        return
    if session not in _shown:
        _shown[session] = View(session), functools.partial(_close, session)
    view, close = _shown[session]
    close_with_this_cell(close)
    after_every_cell(take_edits)
    display(view.widget)


def take_edits() -> None:
    """Have every game catch up with the notebook's settings and rules. Safe on any thread."""
    for view, _ in list(_shown.values()):
        view.receive({"type": "edited"})


def _close(session: Session) -> None:
    view, _ = _shown.pop(session)
    view.close()
