"""The grid's Mark button: `gamekit mark` in the background, and what comes of it."""

import asyncio
import io
import itertools
import time
import zipfile
from collections.abc import Callable
from pathlib import Path
from typing import Any

from gamekit.classroom.marking import warning
from gamekit.classroom.marking.background import BackgroundMarking
from gamekit.classroom.marking.tables import read_table
from gamekit.classroom.progress import ClassFolder
from gamekit.language import translate
from gamekit.teaching.record import printable

MARKS = "marks"
SECONDS_BETWEEN_LOOKS = 0.4
# Pupil, lesson, solved, of and problem. The file has the rest.
COLUMNS_SHOWN, MOST_ROWS_SHOWN = 5, 1000


class Marks:
    """`lessons` is the teacher's copy, which has the checks and gets the results."""

    def __init__(self, source: ClassFolder, lessons: Path, on_change: Callable[[], None]) -> None:
        self._source, self._lessons, self._on_change = source, lessons, on_change
        self._job: BackgroundMarking | None = None
        self._watching: asyncio.Task[None] | None = None
        self._progress = {"done": 0, "total": 0}
        self._lines: list[str] = []
        self._table: list[list[str]] = []
        self._downloads: dict[str, tuple[str, bytes]] = {}

    def start(self) -> None:
        if not self._watching:
            self._progress, self._lines, self._table, self._downloads = {"done": 0, "total": 0}, [], [], {}
            self._watching = asyncio.create_task(self._mark())

    def stop(self) -> None:
        if self._job and self._watching:
            self._job.stop()

    def download(self, what: str) -> tuple[str, bytes] | None:
        """A file's name and content."""
        return self._downloads.get(what)

    def data(self, are_names_hidden: bool) -> dict[str, Any]:
        state = {"warning": warning(), "running": bool(self._watching), "ready": bool(self._downloads)}
        if are_names_hidden and self._lines:
            return state | self._progress | {"lines": [translate("The marks are hidden with the names.")]}
        return state | self._progress | {"lines": self._lines, "table": self._table}

    async def _mark(self) -> None:
        try:
            output = self._new_file()
            self._job = BackgroundMarking(self._source.work_to_mark(), output, lessons=self._lessons)
            while (state := self._job.poll()).status is None:
                self._progress = {"done": state.done, "total": state.total}
                self._on_change()
                await asyncio.sleep(SECONDS_BETWEEN_LOOKS)
            self._lines = [printable(line) for line in state.lines if line != warning()]
            if state.status == 0:
                self._table = _rows_of(output)
                self._downloads = {
                    "marks": (output.name, output.read_bytes()),
                    "feedback": (f"{self._job.feedback.name}.zip", _zipped(self._job.feedback)),
                }
        except OSError as error:
            self._lines = [printable(str(error))]
        finally:
            self._watching = None
            self._on_change()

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
