"""Keeps the pupil's record of challenges, from what happens in this kernel."""

import contextlib
import inspect
from collections.abc import Callable
from pathlib import Path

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
    has_page = False


def keep_record() -> None:
    top = search_path()[-1].resolve()
    notebook = notebook_of_this_kernel().parent.resolve().relative_to(top) / notebook_of_this_kernel().name
    if WORKED_ANSWERS not in notebook.parts:
        _Kernel.attempts = Attempts(notebook.as_posix(), lambda change: _update(top / RECORD, change))


def cell_ran(names: Names, error: str, value: object) -> None:
    """For a cell that a page has named. nbval, nbclient and Voilà name none. `value` is its last line's."""
    if not (attempts := _Kernel.attempts):
        return
    _Kernel.has_page = True
    attempts.cell_ran(running_cell().identity, running_cell().source, current_batch(), error)
    if type(value) is Verdict:
        for each in _challenges_in(names):
            if value.number in each and each[value.number] is value.challenge:
                attempts.checked((each.name, value.number), value)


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


def _challenges_in(names: Names) -> list[Challenges]:
    """A notebook imports them as `challenge` or `check`, which are methods."""
    owners = (value.__self__ if inspect.ismethod(value) else value for value in list(names.values()))
    return list(dict.fromkeys(each for each in owners if type(each) is Challenges))
