"""A marking that goes on in the background, and what grid.js shows of it. It suits any host."""

import asyncio
import io
import zipfile
from collections.abc import Callable, Coroutine
from typing import Any, NamedTuple

from gamekit.classroom.marking import FEEDBACK_ENDING, feedback, tables
from gamekit.classroom.marking.rows import Row
from gamekit.classroom.sandboxes import ShowProgress
from gamekit.errors import UserError
from gamekit.language import translate
from gamekit.teaching.record import printable

# Pupil, lesson, solved, of and problem. The file has the rest.
COLUMNS_SHOWN, MOST_ROWS_SHOWN = 5, 1000


class Results(NamedTuple):
    """`name` is that of their files, and `lines` are for the teacher."""

    name: str
    rows: list[Row]
    lines: list[str]


class BackgroundMarking:
    """`mark` does the work, and is cancelled by `stop`. `save` gives the teacher a file with that name."""

    def __init__(
        self,
        mark: Callable[[ShowProgress], Coroutine[None, None, Results]],
        save: Callable[[str, bytes], None],
        on_change: Callable[[], None],
    ) -> None:
        self._mark, self._save, self._on_change = mark, save, on_change
        self._task: asyncio.Task[Results] | None = None
        self._results: Results | None = None
        self._shown: dict[str, Any] = {"done": 0, "total": 0, "lines": [], "table": []}

    def receive(self, message: dict[str, Any]) -> None:
        """A file is made when it is asked for, so it has a project's points as they are then."""
        match message, self._results:
            case {"do": "mark"}, _ if not self._task:
                self._results, self._shown = None, {"done": 0, "total": 0, "lines": [], "table": []}
                self._task = asyncio.create_task(self._mark(self._show_progress))
                self._task.add_done_callback(self._finish)
            case {"do": "stop"}, _:
                self.stop()
            case {"do": "download", "what": "marks"}, Results(name, rows):
                self._save(f"{name}.xlsx", tables.table_file(tables.table_of(rows), ".xlsx"))
            case {"do": "download", "what": "feedback"}, Results(name, rows):
                self._save(f"{name}{FEEDBACK_ENDING}.zip", _zipped(feedback.pages(rows)))

    def stop(self) -> None:
        if self._task:
            self._task.cancel()

    def data(self, are_names_hidden: bool) -> dict[str, Any]:
        data = self._shown | {"running": bool(self._task), "ready": bool(self._results)}
        if are_names_hidden and data["lines"]:
            return data | {"lines": [translate("The marks are hidden with the names.")], "table": []}
        return data

    def _show_progress(self, done: int, total: int, _news: str) -> None:
        self._shown |= {"done": done, "total": total}
        self._on_change()

    def _finish(self, task: "asyncio.Task[Results]") -> None:
        try:
            self._results = _, rows, lines = task.result()
            keys, *table = (row[:COLUMNS_SHOWN] for row in tables.table_of(rows[:MOST_ROWS_SHOWN]))
            texts = [[printable("" if cell is None else str(cell)) for cell in row] for row in table]
            self._shown["table"] = [[tables.headings()[str(key)] for key in keys], *texts]
        except asyncio.CancelledError:
            lines = [translate("Marking was stopped.")]
        except Exception as error:
            lines = error_lines(error)
        self._task, self._shown["lines"] = None, [*map(printable, lines)]
        self._on_change()


def error_lines(error: Exception) -> list[str]:
    """Any error is shown, since the page would otherwise wait for ever."""
    return (str(error) if isinstance(error, OSError | UserError) else repr(error)).splitlines()


def _zipped(pages: dict[str, bytes]) -> bytes:
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w", zipfile.ZIP_DEFLATED) as packed:
        for name in sorted(pages):
            packed.writestr(name, pages[name])
    return content.getvalue()
