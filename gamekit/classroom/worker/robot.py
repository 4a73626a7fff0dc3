"""Runs a league's notebook for what it defines. A robot is sent views, and never a seed or a world."""

import json
from collections.abc import Callable, Sequence

from gamekit.classroom.worker.job import Job
from gamekit.engine.rules import Rules
from gamekit.export.time_limit import TimeLimit
from gamekit.language import translate
from gamekit.league.robots import Robot
from gamekit.notebook.cells import Names
from gamekit.notebook.program import NotebookRun, error_in_cell
from gamekit.notebook.running import main_names
from gamekit.notebook.statements import Statement
from gamekit.teaching.mistakes import explain, explain_syntax

READY = '["ready"]'
# Practice takes time, and the results are in the teacher's language.
SKIPPED_CALLS = {"practice", "set_language"}

Replier = Callable[[str], str]


async def robot_in(job: Job) -> Replier:
    """Its first reply is READY, or a fault that costs every round."""
    run = await run_definitions([cell.source for cell in job.cells], main_names())
    if fault := _why_missing(job.robot, run):
        return lambda _view: json.dumps(["fault", fault])
    robot = Robot(run.names[job.robot])
    return lambda view: robot.reply(view) if view else READY


async def run_definitions(cells: Sequence[str], names: Names) -> NotebookRun:
    limit = TimeLimit()

    async def execute(statement: Statement, file: str, names: Names) -> None:
        if not statement.calls & SKIPPED_CALLS:
            await limit.run_statement(statement, file, names)

    await (run := NotebookRun(names, execute)).run(cells)
    return run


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
