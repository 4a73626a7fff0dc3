"""Which challenges a teacher's own notebook solves. This runs it unconfined, so never give it a pupil's."""

import contextlib
import sys
from functools import partial
from pathlib import Path

from gamekit.errors import UserError
from gamekit.export.subprocess_job import SubprocessJob
from gamekit.host import set_host
from gamekit.notebook.reading import read_notebook
from gamekit.notebook.running import main_names, run_cell
from gamekit.places import search_path
from gamekit.teaching.challenges import Challenges
from gamekit.teaching.own_game import check_own_game
from gamekit.teaching.record import Key

SECONDS = 60


def solved_in(file: Path) -> list[Key] | None:
    """None if it cannot be told, since the notebook lacks the game that a check plays, or never ends."""
    try:
        return SubprocessJob(partial(_run_and_check, file), file.parent).wait(SECONDS)
    except (TimeoutError, UserError):
        return None


def _run_and_check(file: Path) -> list[Key] | None:
    shown: dict[str, Challenges] = {}

    def show_card(challenges: Challenges, _number: int, _names: object) -> bool:
        shown[challenges.name] = challenges
        return True

    set_host(show_card=show_card, run_tool=lambda tool: None)
    sys.path += [str(folder.resolve()) for folder in search_path()]
    names = main_names()
    for cell in read_notebook(file).code_cells:
        with contextlib.suppress(Exception, SystemExit):
            run_cell(cell.source, names, cell.id or None)
    keys = ((name, number) for name in shown for number in shown[name])
    verdicts = {(name, number): check_own_game(shown[name], number, names) for name, number in keys}
    if None in verdicts.values():
        return None
    return [key for key, verdict in verdicts.items() if verdict and verdict.passed]
