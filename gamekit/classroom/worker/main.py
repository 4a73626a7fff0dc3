"""Lays a job's files out, and runs it."""

import base64
import contextlib
import importlib
import os
import sys
from collections.abc import Callable
from pathlib import Path

from gamekit.classroom.worker.job import WORKING_FOLDER, Job, Reporter
from gamekit.classroom.worker.lesson import LessonRun
from gamekit.classroom.worker.project import try_project
from gamekit.classroom.worker.robot import Replier, robot_in
from gamekit.host import hosted
from gamekit.language import ENGLISH, set_language
from gamekit.places import working_in


async def main(argument: str, tell: Callable[[str], None]) -> Replier | None:
    """What the sandbox calls."""
    job = Job.from_json(argument)
    # The catalogues come in their order of strength, and are read in that of their names.
    os.environ["GAMEKIT_LOCALE"] = "/locale"
    _write(Path("/locale", job.language), {f"{n:03}.po": each for n, each in enumerate(job.catalogues)})
    return await run(job, Path("/"), tell)


async def run(job: Job, top: Path, tell: Callable[[str], None]) -> Replier | None:
    """In any Python. It takes `__main__` and `input` over, and writes under `top`."""
    (top / WORKING_FOLDER).mkdir(parents=True, exist_ok=True)
    _write(top, job.files)
    sys.path.insert(0, str(top / WORKING_FOLDER))
    importlib.invalidate_caches()
    reporter = Reporter(job, tell)
    with (
        working_in(top / WORKING_FOLDER),
        hosted(show_card=lambda *_: True, show_game=lambda *_: True, run_tool=lambda tool: None),
    ):
        try:
            set_language(job.language)
        except ValueError:
            set_language(ENGLISH)
        if job.robot:
            return await robot_in(job)
        try:
            await (LessonRun(job, reporter).mark() if job.tasks else try_project(job, reporter))
            reporter.tell("done")
        except MemoryError:
            reporter.tell("memory")
    return None


def _write(folder: Path, files: dict[str, str]) -> None:
    for name, content in files.items():
        with contextlib.suppress(OSError, ValueError):
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            (folder / name).write_bytes(base64.b64decode(content))
