"""Tells `gamekit.live` about the cells that IPython runs."""

import asyncio
import sys
import time
from collections.abc import Callable
from datetime import datetime
from typing import Any

from IPython.core.getipython import get_ipython

from gamekit.display.cell_errors import cell_mistake, explain_cell_errors
from gamekit.display.old_kernels import keep_kernel_listening
from gamekit.live.saves import NotebookFolder, keep_saves_in
from gamekit.notebook.cells import Names, begin_cell, end_cell
from gamekit.places import search_path
from gamekit.teaching.challenges import Challenges, show_cards_with

# Run All asks for all of its cells at once, however long they take to run. A person is slower.
LONGEST_GAP_IN_A_BATCH = 1.0


class _Request:
    identity: object = None
    asked_at = 0.0
    batch = 0


def join_kernel() -> None:
    """Call this once, from the notebook's folder, as a cell runs or is about to."""
    keep_kernel_listening()
    explain_cell_errors()
    watch_cells()
    keep_saves_beside_the_notebook()
    show_cards_with(show_card)
    # So that a notebook in solutions/ or pl/ can import from challenges/.
    sys.path += [str(folder.resolve()) for folder in search_path()[1:]]


def watch_cells() -> None:
    shell = get_ipython()
    if shell is None:
        return
    shell.events.register("pre_run_cell", lambda info: _begin(shell, info.raw_cell))
    shell.events.register("post_run_cell", _end)
    # This cell began before anything was watching.
    _begin(shell, _of_request("content", "code") or "")


def keep_saves_beside_the_notebook() -> None:
    """A program that only imports ipykernel, as pytest does, has no notebook and writes nothing."""
    if get_ipython() is not None:
        keep_saves_in(NotebookFolder.of_this_kernel())


def current_batch() -> int:
    """A number that is the same for all the cells that were run together, as by Run All."""
    return _Request.batch


def show_card(challenges: Challenges, number: int, names: Names) -> bool:
    try:
        asyncio.get_running_loop()
    except RuntimeError:
        return False
    # Imported here so that a notebook which shows nothing never loads the widgets.
    from gamekit.display import verdicts

    verdicts.show_card(challenges, number, names)
    return True


def forget_results(is_stale: Callable[[object], bool]) -> None:
    """IPython keeps each cell's last value, as Out[7] and _7, and so would keep every old game."""
    shell = get_ipython()
    results = shell.history_manager.output_hist if shell and shell.history_manager else {}
    for number in [number for number, value in results.items() if is_stale(value)]:
        del results[number]
        for names in (shell.user_ns, shell.user_ns_hidden) if shell else ():
            names.pop(f"_{number}", None)


def _begin(shell: Any, text: str) -> None:
    request = _of_request("header", "msg_id")
    if request is not None and request == _Request.identity:
        return  # What %run and %%capture run is part of their cell.
    earlier = _Request.asked_at
    _Request.identity, _Request.asked_at = request, _asked_at()
    _Request.batch += _Request.asked_at - earlier > LONGEST_GAP_IN_A_BATCH
    # A front end that sends no cell id can still be told by the cell's text.
    identity, deleted = _of_request("metadata", "cellId") or text, _of_request("metadata", "deletedCells")
    begin_cell(shell.user_ns, identity, shell.transform_cell(text), deleted or ())


def _end(result: Any) -> None:
    """Run All stops at an error, but leaves the reader at the foot of the notebook."""
    error = result and (result.error_before_exec or result.error_in_exec)
    end_cell(failed=bool(error))
    if error and hasattr(get_ipython(), "kernel"):
        from gamekit.display.games import offer_hand_in, sound_alarm

        if not isinstance(error, KeyboardInterrupt):
            sentence, line = cell_mistake(get_ipython(), result) or (error, None)
            sound_alarm(f"{type(error).__name__}: {sentence}", line)
        offer_hand_in()


def _of_request(part: str, name: str) -> Any:
    return (getattr(get_ipython(), "parent_header", None) or {}).get(part, {}).get(name)


def _asked_at() -> float:
    """When the page asked for the running cell, by the page's own clock."""
    date = _of_request("header", "date")
    return date.timestamp() if isinstance(date, datetime) else time.time()
