"""The host in a Jupyter kernel. It imports the widgets late, since importing ipycanvas already makes one."""

import asyncio
import logging
import sys
from collections.abc import Mapping
from typing import Any

from IPython.core.getipython import get_ipython

from gamekit.display import recording
from gamekit.display.cell_errors import explain_cell
from gamekit.display.old_kernels import keep_kernel_listening
from gamekit.display.progress import run_with_progress
from gamekit.display.requests import deleted_cells, follows_another_cell, note_request, of_request
from gamekit.host import set_host
from gamekit.live.saves import NotebookFolder
from gamekit.live.session import Session
from gamekit.live.slider_ranges import Range
from gamekit.notebook.cells import Names, begin_cell, end_cell, running_cell
from gamekit.notebook.definitions import defined_by
from gamekit.places import search_path
from gamekit.teaching.challenges import Challenges
from gamekit.teaching.check_faults import CHECKS
from gamekit.teaching.tracing.steps import StepThrough

# The cells at which a game's Run All has stopped, each with the name that it lacked, if that was why.
_stopped_at: dict[object, str | None] = {}


def join_kernel() -> None:
    """Call this once, from the notebook's folder, as a cell runs or is about to."""
    keep_kernel_listening()
    # A page's last message to a widget waits behind the cell that closes it. "No such comm" is no news then.
    logging.getLogger("Comm").setLevel(logging.ERROR)
    watch_cells()
    # A program that only imports ipykernel, as pytest does, has no notebook and writes nothing.
    if get_ipython():
        set_host(store=NotebookFolder.of_this_kernel())
        recording.keep_record()
    set_host(show_game=_show_game, show_card=_show_card, show_steps=_show_steps, run_tool=run_with_progress)
    # So that a notebook in solutions/ or pl/ can import from challenges/.
    sys.path += [str(folder.resolve()) for folder in search_path()[1:]]


def watch_cells() -> None:
    shell = get_ipython()
    if shell is None:
        return
    shell.events.register("pre_run_cell", lambda info: _begin(shell, info.raw_cell))
    shell.events.register("post_run_cell", lambda result: _end(shell, result))
    # This cell began before anything was watching.
    _begin(shell, of_request("content", "code") or "")


def _show_game(session: Session, sliders: Mapping[str, Range], beside: bool) -> bool:
    if has_page := _has_event_loop():
        from gamekit.display.games import show

        show(session, sliders, beside)
    return has_page


def _show_card(challenges: Challenges, number: int, names: Names) -> bool:
    if has_page := _has_event_loop():
        from gamekit.display.verdicts import show_card

        show_card(challenges, number, names)
    return has_page


def _show_steps(call: StepThrough) -> bool:
    if has_page := _has_event_loop():
        from gamekit.display.inspector.stepper import show_steps

        show_steps(call)
    return has_page


def _has_event_loop() -> bool:
    try:
        return bool(asyncio.get_running_loop())
    except RuntimeError:
        return False


def _begin(shell: Any, text: str) -> None:
    if not note_request():
        return
    # A front end that sends no cell id can still be told by the cell's text.
    identity = of_request("metadata", "cellId") or text
    begin_cell(shell.user_ns, identity, shell.transform_cell(text), deleted_cells())


def _end(shell: Any, result: Any) -> None:
    error = result and (result.error_before_exec or result.error_in_exec)
    try:
        # Now, since a cell that has failed gets its older names back at its end.
        said, line = (result and explain_cell(shell, result)) or ("", None)
    finally:
        end_cell(failed=bool(error))
    if hasattr(shell, "kernel"):
        _after_error(error, said, line, shell.user_ns) if error else _after_success()
    # Only a page names its cells.
    if of_request("metadata", "cellId"):
        # What %run and %%capture run is part of their cell.
        if result and getattr(result.info, "cell_id", None):
            recording.cell_ran(shell.user_ns, said, result.result)
        if {"pixels", "tiles"} & shell.user_ns.keys():
            from gamekit.display.paint import offer_painter

            offer_painter(shell.user_ns)


def _after_error(error: BaseException, said: str, line: int | None, names: Names) -> None:
    """Run All stops at an error, but leaves the reader at the foot of the notebook."""
    from gamekit.display.games import offer_hand_in, show_error_banner

    if not isinstance(error, KeyboardInterrupt):
        show_error_banner(said, line)
    if {"Game", "TextGame"} & names.keys() or CHECKS in sys.modules:
        if follows_another_cell():
            _stopped_at[running_cell().identity] = error.name if isinstance(error, NameError) else None
        offer_hand_in()


def _after_success() -> None:
    ran = running_cell()
    mended = [
        cell for cell, name in _stopped_at.items() if cell == ran.identity or name in defined_by(ran.source)
    ]
    if mended:
        from gamekit.display.games import run_the_rest

        _stopped_at.clear()
        run_the_rest(mended[-1])
