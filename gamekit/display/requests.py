"""The page's request that this kernel is answering: which cell it is, and what was asked for with it."""

import time
from collections.abc import Callable
from datetime import datetime
from typing import Any

from IPython.core.getipython import get_ipython

# Run All asks for all of its cells at once, however long they take to run. A person is slower.
LONGEST_GAP_IN_A_BATCH = 1.0


class _Latest:
    identity: object = None
    asked_at = 0.0
    batch = 0
    is_first_in_batch = True
    put_back: frozenset[object] = frozenset()


def note_request() -> bool:
    """False if it is no new one. What %run and %%capture run is part of their cell."""
    request = of_request("header", "msg_id")
    if request is not None and request == _Latest.identity:
        return False
    earlier = _Latest.asked_at
    _Latest.identity, _Latest.asked_at = request, _asked_at()
    _Latest.is_first_in_batch = _Latest.asked_at - earlier > LONGEST_GAP_IN_A_BATCH
    if _Latest.is_first_in_batch:
        _Latest.batch, _Latest.put_back = _Latest.batch + 1, frozenset()
    _Latest.put_back |= deleted_cells() & {of_request("metadata", "cellId")}
    return True


def deleted_cells() -> set[object]:
    """JupyterLab lists a cell that has been put back too, and does so with every cell of a Run All."""
    return {*(of_request("metadata", "deletedCells") or ())} - _Latest.put_back


def current_batch() -> int:
    """A number that is the same for all the cells that were run together, as by Run All."""
    return _Latest.batch


def follows_another_cell() -> bool:
    """Whether the running cell was run together with the one before it."""
    return not _Latest.is_first_in_batch


def forget_results(is_stale: Callable[[object], bool]) -> None:
    """IPython keeps each cell's last value, as Out[7] and _7, and so would keep every old game."""
    shell = get_ipython()
    results = shell.history_manager.output_hist if shell and shell.history_manager else {}
    for number in [number for number, value in results.items() if is_stale(value)]:
        del results[number]
        for names in (shell.user_ns, shell.user_ns_hidden) if shell else ():
            names.pop(f"_{number}", None)


def of_request(part: str, name: str) -> Any:
    return (getattr(get_ipython(), "parent_header", None) or {}).get(part, {}).get(name)


def _asked_at() -> float:
    """When the page asked for the running cell, by the page's own clock."""
    date = of_request("header", "date")
    return date.timestamp() if isinstance(date, datetime) else time.time()
