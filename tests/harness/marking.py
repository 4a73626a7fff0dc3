"""The marker with no sandbox, in this process. It is quick, and has no limits of time or memory."""

import asyncio
import builtins
import os
import sys
import tempfile
from pathlib import Path
from unittest import mock

from gamekit.classroom.marking.class_work import ClassWork
from gamekit.classroom.marking.course import Course
from gamekit.classroom.marking.finding import Finder
from gamekit.classroom.sandboxes import Sandboxes
from gamekit.classroom.worker.job import Job
from gamekit.classroom.worker.main import run
from gamekit.export.sandbox import SandboxReport
from gamekit.language import current_language, set_language
from gamekit.lessons.originals import ORIGINALS
from tests.harness.classes import write_files


async def no_sandbox(call):
    lines, language, main = [], current_language(), sys.modules["__main__"]
    outer_checks = _take_out_checks()
    with (
        tempfile.TemporaryDirectory() as top,
        mock.patch.dict(vars(builtins)),
        mock.patch.dict(os.environ, GAMEKIT_LOCALE=str(ORIGINALS / "notebooks/locale")),
        mock.patch.object(sys, "path", [*sys.path]),
    ):
        try:
            await run(Job.from_json(call.argument), Path(top), lines.append)
        finally:
            _take_out_checks()
            sys.modules.update(outer_checks, __main__=main)
    set_language(language)
    for line in lines:
        yield SandboxReport(0, line)


def _take_out_checks():
    return {name: sys.modules.pop(name) for name in [*sys.modules] if name.split(".")[0] == "challenges"}


def one_at_a_time(sandbox):
    return Sandboxes(sandbox, 1, lambda *progress: None)


def work_in(folder, course=None, only=None):
    """Of a folder that has no zips."""
    return ClassWork(Finder(None).find([("", folder)]), course or Course(ORIGINALS), only)


def rows_marked(folder, course=None, sandbox=no_sandbox):
    """The marked rows of a folder of hand-ins."""
    asyncio.run((work := work_in(folder, course)).mark(one_at_a_time(sandbox)))
    return work.rows


def row_marked(notebook, course=None, sandbox=no_sandbox):
    """The marked row of one notebook, as `notebook_of` gives it."""
    with tempfile.TemporaryDirectory() as folder:
        write_files(Path(folder), {"Ala/work.ipynb": notebook})
        [row] = rows_marked(Path(folder), course, sandbox)
    return row


def earned(row):
    return {int(label) if label.isdecimal() else label for label, mark in row.marks.items() if mark.solved}
