"""The grid's Mark button: `gamekit mark` in the background, and what comes of it."""

import asyncio
import functools
import io
import itertools
import re
import time
import zipfile
from collections.abc import Callable
from pathlib import Path
from typing import Any

from gamekit.classroom.marking import command
from gamekit.classroom.marking.limits import Limits
from gamekit.classroom.marking.outputs import Outputs
from gamekit.classroom.marking.tables import read_table
from gamekit.classroom.progress import ClassFolder
from gamekit.errors import UserError
from gamekit.export.subprocess_job import SubprocessJob
from gamekit.language import translate
from gamekit.teaching.record import printable

MARKS = "marks"
SECONDS_BETWEEN_LOOKS = 0.4
# Pupil, lesson, solved, of and problem. The file has the rest.
COLUMNS_SHOWN, MOST_ROWS_SHOWN = 5, 1000
_PROGRESS = re.compile(r"^\[(\d+)/(\d+)\]", re.MULTILINE)


class Marks:
    """`lessons` is the teacher's copy, which has the checks and gets the results."""

    def __init__(self, source: ClassFolder, lessons: Path, on_change: Callable[[], None]) -> None:
        self._source, self._lessons, self._on_change = source, lessons.absolute(), on_change
        self._watching: asyncio.Task[None] | None = None
        self._is_stopped = False
        self._progress = {"done": 0, "total": 0}
        self._lines: list[str] = []
        self._table: list[list[str]] = []
        self._downloads: dict[str, tuple[str, bytes]] = {}

    def start(self) -> None:
        if not self._watching:
            self._progress, self._lines, self._table, self._downloads = {"done": 0, "total": 0}, [], [], {}
            self._is_stopped = False
            self._watching = asyncio.create_task(self._mark())

    def stop(self) -> None:
        self._is_stopped = True

    def download(self, what: str) -> tuple[str, bytes] | None:
        """A file's name and content."""
        return self._downloads.get(what)

    def data(self, are_names_hidden: bool) -> dict[str, Any]:
        state = {"running": bool(self._watching), "ready": bool(self._downloads)}
        if are_names_hidden and self._lines:
            return state | self._progress | {"lines": [translate("The marks are hidden with the names.")]}
        return state | self._progress | {"lines": self._lines, "table": self._table}

    async def _mark(self) -> None:
        try:
            outputs = Outputs(self._new_file(), force=False)
            self._lines = [*map(printable, await self._run_command(outputs))]
            self._table = _rows_of(outputs.table)
            self._downloads = {
                "marks": (outputs.table.name, outputs.table.read_bytes()),
                "feedback": (f"{outputs.feedback.name}.zip", _zipped(outputs.feedback)),
            }
        except (OSError, UserError) as error:
            self._lines = [*map(printable, str(error).splitlines())]
        finally:
            self._watching = None
            self._on_change()

    async def _run_command(self, outputs: Outputs) -> list[str]:
        """Gives all that it printed but its progress."""
        work = self._source.work_to_mark()
        pupils = {"": [work]} if isinstance(work, Path) else work
        sources = [(name, folder.absolute()) for name, folders in pupils.items() for folder in folders]
        job = SubprocessJob(functools.partial(command.mark, sources, self._lessons, None, outputs, Limits()))
        try:
            while job.is_running:
                if self._is_stopped:
                    raise UserError(translate("Marking was stopped."))
                for done, total in _PROGRESS.findall(job.output)[-1:]:
                    self._progress = {"done": int(done), "total": int(total)}
                self._on_change()
                await asyncio.sleep(SECONDS_BETWEEN_LOOKS)
            job.result()
            return [line for line in job.output.splitlines() if not _PROGRESS.match(line)]
        finally:
            job.stop()

    def _new_file(self) -> Path:
        """Earlier marks stay: the teacher may have written in them."""
        folder, today = self._lessons / MARKS, time.strftime("%Y-%m-%d")
        folder.mkdir(exist_ok=True)
        names = (f"{MARKS}-{today}-{number}" for number in itertools.count(1))
        return folder / f"{next(name for name in names if not any(folder.glob(f'{name}[.-]*')))}.xlsx"


def _rows_of(file: Path) -> list[list[str]]:
    rows = read_table(file)[:MOST_ROWS_SHOWN]
    table = [list(row) for row in rows[:1]] + [list(row.values()) for row in rows]
    return [[printable(text) for text in row[:COLUMNS_SHOWN]] for row in table]


def _zipped(folder: Path) -> bytes:
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w", zipfile.ZIP_DEFLATED) as packed:
        for page in sorted(folder.glob("*")):
            packed.write(page, page.name)
    return content.getvalue()
