"""Ties widgets to the cell that showed them, so that running it again frees them."""

import time
from collections.abc import Callable, Iterator
from datetime import datetime
from typing import Any

from IPython.core.getipython import get_ipython
from ipywidgets import Widget

# Run All asks for all of its cells at once, however long they take to run. A person is slower.
LONGEST_GAP_IN_A_BATCH = 1.0

_closers: dict[Callable[[], None], object] = {}
_listeners: list[Callable[[], None]] = []


class _RunningCell:
    identity: object = None
    asked_at = 0.0
    batch = 0


def current_batch() -> int:
    """A number that is the same for all the cells that were run together, as by Run All."""
    return _RunningCell.batch


def close_with_this_cell(close: Callable[[], None]) -> None:
    """Call `close` when the cell that is running now is run again or deleted."""
    _watch_cells()
    _closers[close] = _RunningCell.identity


def after_every_cell(listener: Callable[[], None]) -> None:
    _watch_cells()
    if listener not in _listeners:
        _listeners.append(listener)


def forget_results(is_stale: Callable[[object], bool]) -> None:
    """IPython keeps each cell's last value, as Out[7] and _7, and so would keep every old game."""
    shell = get_ipython()
    results = shell.history_manager.output_hist if shell and shell.history_manager else {}
    for number in [number for number, value in results.items() if is_stale(value)]:
        del results[number]
        for names in (shell.user_ns, shell.user_ns_hidden) if shell else ():
            names.pop(f"_{number}", None)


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


def _watch_cells() -> None:
    shell = get_ipython()
    if shell is None or _before_cell in shell.events.callbacks["pre_run_cell"]:
        return
    shell.events.register("pre_run_cell", _before_cell)
    shell.events.register("post_run_cell", _after_cell)
    # This cell began before anything was watching.
    _RunningCell.identity = _of_request("metadata", "cellId") or _of_request("content", "code")
    _RunningCell.asked_at = _asked_at()


def _of_request(part: str, name: str) -> Any:
    return (getattr(get_ipython(), "parent_header", None) or {}).get(part, {}).get(name)


def _asked_at() -> float:
    """When the page asked for the running cell, by the page's own clock."""
    date = _of_request("header", "date")
    return date.timestamp() if isinstance(date, datetime) else time.time()


def _before_cell(info: Any) -> None:
    # A front end that sends no cell id can still be told by the cell's text.
    _RunningCell.identity = getattr(info, "cell_id", None) or info.raw_cell
    earlier, _RunningCell.asked_at = _RunningCell.asked_at, _asked_at()
    _RunningCell.batch += _RunningCell.asked_at - earlier > LONGEST_GAP_IN_A_BATCH
    gone = [_RunningCell.identity, *(getattr(info, "cell_meta", None) or {}).get("deletedCells", ())]
    for close, cell in list(_closers.items()):
        if cell in gone:
            del _closers[close]
            close()


def _after_cell(_result: object) -> None:
    for listener in _listeners:
        listener()
