"""Runs one pupil's robot, inside the sandbox. It is sent views, and never a seed or a world."""

import base64
import json
import os
import sys
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from gamekit.classroom.league.cells import run_definitions
from gamekit.engine.rules import Rules
from gamekit.language import set_language, translate
from gamekit.league.robots import Robot
from gamekit.notebook.program import NotebookRun, error_in_cell
from gamekit.notebook.running import main_names
from gamekit.teaching.mistakes import explain, explain_syntax

READY = '["ready"]'


class Job(NamedTuple):
    """`modules` are the pupil's own, by their paths. The compiled `catalogues` are in base64."""

    cells: list[str]
    robot: str
    modules: dict[str, str]
    language: str
    catalogues: list[str]


async def main(argument: str, _tell: Callable[[str], None]) -> Callable[[str], str]:
    """What the sandbox calls. Its first answer is READY, or a fault that costs every round."""
    job = Job(*json.loads(argument))
    os.environ["GAMEKIT_LOCALE"] = "/locale"
    for number, catalogue in enumerate(job.catalogues):
        _write(Path("/locale", job.language, f"{number:03}.po"), base64.b64decode(catalogue))
    set_language(job.language)
    for path, source in job.modules.items():
        _write(Path("/modules", path), source.encode())
    sys.path.insert(0, "/modules")
    run = await run_definitions(job.cells, main_names())
    if fault := _why_missing(job.robot, run):
        return lambda _view: json.dumps(["fault", fault])
    robot = Robot(run.names[job.robot])
    return lambda view: robot.reply(view) if view else READY


def _why_missing(name: str, run: NotebookRun) -> str:
    """A later version of the robot that Python cannot read does not give way to an earlier one."""
    defined = max((each.cell for each in run.ran if name in each.binds), default=-1)
    for failure in reversed(run.failures):
        if name in failure.binds and failure.cell > defined:
            if isinstance(failure.error, SyntaxError):
                line = error_in_cell(failure.error).rpartition("\n")[0]
                return f"{line}\nSyntaxError: {explain_syntax(failure.error, failure.text)}"
            return str(explain(failure.error, Rules.of_no_game(run.names)))
    return "" if name in run.names else translate("The notebook has no function called {name}.", name=name)


def _write(file: Path, content: bytes) -> None:
    file.parent.mkdir(parents=True, exist_ok=True)
    file.write_bytes(content)
