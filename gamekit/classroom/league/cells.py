"""Runs a league's notebook, the teacher's or a pupil's, for what it defines."""

from collections.abc import Sequence

from gamekit.export.time_limit import TimeLimit
from gamekit.notebook.cells import Names
from gamekit.notebook.program import NotebookRun
from gamekit.notebook.statements import Statement

# Practice takes time, and the results are in the teacher's language.
SKIPPED_CALLS = {"practice", "set_language"}


async def run_definitions(cells: Sequence[str], names: Names) -> NotebookRun:
    limit = TimeLimit()

    async def execute(statement: Statement, file: str, names: Names) -> None:
        if not is_skipped(statement):
            await limit.run_statement(statement, file, names)

    await (run := NotebookRun(names, execute)).run(cells)
    return run


def is_skipped(statement: Statement) -> bool:
    return bool(statement.calls & SKIPPED_CALLS)
