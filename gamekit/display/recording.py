"""Keeps the pupil's record of challenges, from what happens in this kernel."""

import contextlib
import inspect
from collections.abc import Callable
from pathlib import Path
from typing import Any

from IPython.core.getipython import get_ipython

from gamekit.display.cell_errors import cell_mistake
from gamekit.display.requests import current_batch
from gamekit.live.saves import notebook_of_this_kernel
from gamekit.notebook.cells import Names, running_cell
from gamekit.places import search_path
from gamekit.teaching.attempts import Attempts
from gamekit.teaching.challenges import Challenges, Verdict
from gamekit.teaching.record import RECORD, Record, TooNew, update_record
from gamekit.teaching.scoreboard import Scoreboard

WORKED_ANSWERS = "solutions"


class _Kernel:
    attempts: Attempts | None = None
    # Only a page names its cells. nbval, nbclient and Voilà do not.
    has_page = False


def keep_record() -> None:
    shell, top = get_ipython(), search_path()[-1].resolve()
    notebook = notebook_of_this_kernel().parent.resolve().relative_to(top) / notebook_of_this_kernel().name
    if shell is None or WORKED_ANSWERS in notebook.parts:
        return
    attempts = _Kernel.attempts = Attempts(notebook.as_posix(), lambda change: _update(top / RECORD, change))
    shell.events.register("post_run_cell", lambda result: _after_cell(attempts, shell, result))


def card_shown(challenges: Challenges, number: int) -> None:
    if _Kernel.attempts:
        _Kernel.attempts.card_shown((challenges.name, number), bool(challenges[number].exercise))


def judged(scoreboard: Scoreboard) -> None:
    if _Kernel.attempts and _Kernel.has_page:
        _Kernel.attempts.judged(scoreboard.challenges, scoreboard.standings)


def _update(file: Path, change: Callable[[Record], None]) -> None:
    """The record is not the pupil's worry. If it can be written later, it finds the edits that it missed."""
    with contextlib.suppress(OSError, TooNew):
        update_record(file, change)


def _after_cell(attempts: Attempts, shell: Any, result: Any) -> None:
    identity = result and getattr(result.info, "cell_id", None)
    if not identity:
        return
    _Kernel.has_page = True
    error, said = result.error_before_exec or result.error_in_exec, ""
    if error:
        sentence, _line = cell_mistake(shell, result) or (error, None)
        said = f"{type(error).__name__}: {sentence}"
    attempts.cell_ran(identity, running_cell().source, current_batch(), said)
    if type(verdict := result.result) is Verdict:
        for each in _challenges_in(shell.user_ns):
            if verdict.number in each and each[verdict.number] is verdict.challenge:
                attempts.checked((each.name, verdict.number), verdict)


def _challenges_in(names: Names) -> list[Challenges]:
    """A notebook imports them as `challenge` or `check`, which are methods."""
    owners = (value.__self__ if inspect.ismethod(value) else value for value in list(names.values()))
    return list(dict.fromkeys(each for each in owners if type(each) is Challenges))
