"""The grid's Mark button: `gamekit mark` in a process of its own."""

import asyncio
import functools
import itertools
import re
import time
from collections.abc import Callable
from pathlib import Path

from gamekit.classroom.grid.results import BackgroundMarking, Results
from gamekit.classroom.marking import command
from gamekit.classroom.marking.limits import Limits
from gamekit.classroom.marking.outputs import Outputs
from gamekit.classroom.progress import ClassFolder
from gamekit.export.subprocess_job import SubprocessJob
from gamekit.places import visible

MARKS = "marks"
SECONDS_BETWEEN_LOOKS = 0.4
_PROGRESS = re.compile(r"^\[(\d+)/(\d+)\]", re.MULTILINE)


class Marks(BackgroundMarking):
    """`lessons` is the teacher's copy, which has the checks and gets the results."""

    def __init__(self, source: ClassFolder, lessons: Path, on_change: Callable[[], None]) -> None:
        super().__init__(on_change)
        self._source, self._lessons = source, lessons.absolute()

    async def _mark(self) -> Results:
        outputs, work = Outputs(self._new_file(), force=False), self._source.work_to_mark()
        pupils = {"": [work]} if isinstance(work, Path) else work
        sources = [(name, folder.absolute()) for name, folders in pupils.items() for folder in folders]
        job = SubprocessJob(functools.partial(command.mark, sources, self._lessons, None, outputs, Limits()))
        try:
            while job.is_running:
                *_, (done, total) = (0, 0), *_PROGRESS.findall(job.output)
                self._show_progress(int(done), int(total))
                await asyncio.sleep(SECONDS_BETWEEN_LOOKS)
            job.result()
            lines = [line for line in job.output.splitlines() if not _PROGRESS.match(line)]
        finally:
            job.stop()
        pages = {page.name: page.read_bytes() for page in visible(outputs.feedback)}
        return Results(lines, outputs.table, pages)

    def _new_file(self) -> Path:
        """Earlier marks stay: the teacher may have written in them."""
        folder, today = self._lessons / MARKS, time.strftime("%Y-%m-%d")
        folder.mkdir(exist_ok=True)
        names = (f"{MARKS}-{today}-{number}" for number in itertools.count(1))
        return folder / f"{next(name for name in names if not visible(folder, f'{name}[.-]*'))}.xlsx"
