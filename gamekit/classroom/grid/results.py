"""A marking that goes on in the background, and what grid.js shows of it. It suits any host."""

import abc
import asyncio
import io
import zipfile
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any, NamedTuple

from gamekit.classroom.marking import feedback_folder
from gamekit.classroom.marking.tables import read_table
from gamekit.errors import UserError
from gamekit.language import translate
from gamekit.teaching.record import printable

# Pupil, lesson, solved, of and problem. The file has the rest.
COLUMNS_SHOWN, MOST_ROWS_SHOWN = 5, 1000
# Gives the teacher a file, by its name and content.
Save = Callable[[str, bytes], None]


class Results(NamedTuple):
    """`lines` are for the teacher, `table` is the file of marks, and `pages` are the feedback, by name."""

    lines: list[str]
    table: Path
    pages: Mapping[str, bytes]


class BackgroundMarking(abc.ABC):
    def __init__(self, on_change: Callable[[], None]) -> None:
        self._on_change = on_change
        self._task: asyncio.Task[Results] | None = None
        self._progress = {"done": 0, "total": 0}
        self._lines: list[str] = []
        self._table: list[list[str]] = []
        self._downloads: dict[str, tuple[str, bytes]] = {}

    @abc.abstractmethod
    async def _mark(self) -> Results:
        """It is cancelled by `stop`."""

    def start(self) -> None:
        if not self._task:
            self._progress, self._lines, self._table, self._downloads = {"done": 0, "total": 0}, [], [], {}
            self._task = asyncio.create_task(self._mark())
            self._task.add_done_callback(self._finish)

    def stop(self) -> None:
        if self._task:
            self._task.cancel()

    def receive(self, message: dict[str, Any], save: Save) -> None:
        match message:
            case {"do": "mark"}:
                self.start()
            case {"do": "stop"}:
                self.stop()
            case {"do": "download", "what": what} if what in self._downloads:
                save(*self._downloads[what])

    def data(self, are_names_hidden: bool) -> dict[str, Any]:
        state = {"running": bool(self._task), "ready": bool(self._downloads)}
        if are_names_hidden and self._lines:
            return state | self._progress | {"lines": [translate("The marks are hidden with the names.")]}
        return state | self._progress | {"lines": self._lines, "table": self._table}

    def _show_progress(self, done: int, total: int) -> None:
        self._progress = {"done": done, "total": total}
        self._on_change()

    def _take(self, results: Results) -> None:
        lines, table, pages = results
        self._lines, self._table = [*map(printable, lines)], _rows_of(table)
        self._downloads = {
            "marks": (table.name, table.read_bytes()),
            "feedback": (f"{feedback_folder(table).name}.zip", _zipped(pages)),
        }

    def _finish(self, task: "asyncio.Task[Results]") -> None:
        try:
            self._take(task.result())
        except asyncio.CancelledError:
            self._lines = [translate("Marking was stopped.")]
        except Exception as error:
            words = str(error) if isinstance(error, OSError | UserError) else repr(error)
            self._lines = [*map(printable, words.splitlines())]
        finally:
            self._task = None
            self._on_change()


def _rows_of(file: Path) -> list[list[str]]:
    rows = read_table(file)[:MOST_ROWS_SHOWN]
    table = [list(row) for row in rows[:1]] + [list(row.values()) for row in rows]
    return [[printable(text) for text in row[:COLUMNS_SHOWN]] for row in table]


def _zipped(pages: Mapping[str, bytes]) -> bytes:
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w", zipfile.ZIP_DEFLATED) as packed:
        for name in sorted(pages):
            packed.writestr(name, pages[name])
    return content.getvalue()
