"""Has each row marked in a sandbox, several at once, and ends those that take too long.

When a step ends its sandbox, a new one starts from the top and passes over that step. So a loop that nothing
can interrupt, or a crash, costs no more than an ordinary error. Nothing here needs a thread or a process.
"""

import asyncio
import contextlib
import json
from collections.abc import Callable, Iterable

from gamekit.classroom.marking import cells, problems, project_worker, worker
from gamekit.classroom.marking.limits import Limits
from gamekit.classroom.marking.problems import Problem, Unmarkable
from gamekit.classroom.marking.reading import one_line
from gamekit.classroom.marking.rows import Mark, Row
from gamekit.classroom.marking.worker import LONGEST_TEXT, Job
from gamekit.export.sandbox import Sandbox, SandboxCall

# What a sandbox needs beside the kit.
PACKING = "assets file_access game_archive hand_ins modules packed packing process_state smoke_test source"
MODULES = (
    *(f"gamekit.export.{name}" for name in (*PACKING.split(), "standard", "time_limit")),
    *(module.__name__ for module in (problems, cells, project_worker, worker)),
)
SECONDS_TO_START = 120
MOST_TRIES = 12
MOST_PROBLEMS = 100
MOST_PIECES = 500
LONGEST_LINE, LONGEST_DETAIL = 40, 300
# A sandbox may speak only of its own notebook's code, never of whose the file is or which is the latest.
KINDS_IN_CODE = frozenset(
    {"error", "import", "endless", "input", "exit", "memory", "crash", "no game", "no file", "check"}
    | {"wrong kind", "missing", "undefined", "defined twice", "random play"}
)


async def mark_rows(
    rows: Iterable[Row], job_for: Callable[[Row], Job], sandbox: Sandbox, limits: Limits, at_once: int,
    on_marked: Callable[[Row], None],
) -> None:  # fmt: skip
    """Fills in each row's marks and problems. Cancelling this ends every sandbox."""
    waiting = iter(rows)

    async def work() -> None:
        for row in waiting:
            try:
                await _Marking(row, job_for(row), sandbox, limits).run()
            except Unmarkable as error:
                row.problems.insert(0, error.problem)
            on_marked(row)

    await asyncio.gather(*(work() for _ in range(at_once)))


class _Marking:
    def __init__(self, row: Row, job: Job, sandbox: Sandbox, limits: Limits) -> None:
        self._row, self._job, self._sandbox, self._limits = row, job, sandbox, limits
        self._problems: dict[Problem, None] = {}
        self._step = self._last_words = ""
        self._seconds = 0.0
        self._pieces: list[str] = []

    async def run(self) -> None:
        halted = self._job.halted
        while (ending := await self._try()) != "done":
            if not self._step:
                self._problems[Problem("failed", one_line(self._last_words or ending, LONGEST_DETAIL))] = None
                break
            has_time = self._seconds < self._limits.seconds_in_all and len(halted) < MOST_TRIES
            if self._step in halted or not has_time:
                self._problems |= dict.fromkeys(map(Problem, [*halted.values(), ending]))
                break
            halted[self._step] = ending
        for _, _, label in self._tasks_left() if self._step else ():
            self._row.marks[label] = Mark(False)
            self._problems[Problem("out of time", challenge=label)] = None
        self._row.problems[:0] = self._problems

    def _tasks_left(self) -> list[tuple[str, int, str]]:
        return [task for task in self._job.tasks if task[2] not in self._row.marks]

    async def _try(self) -> str:
        """Gives "done", or the kind of problem that ended the sandbox."""
        job, limits = self._job._replace(tasks=self._tasks_left()), self._limits
        call = SandboxCall(worker.__name__, job.as_json(), limits.memory_mb)
        self._step, self._pieces, step_began, before = "", [], 0.0, 0.0
        try:
            async with contextlib.aclosing(self._sandbox(call)) as reports:
                async for seconds, line in reports:
                    # Python's own start is not the pupil's time.
                    self._seconds += seconds - before if self._step else 0
                    before, step = seconds, self._step
                    if ending := self._hear(line):
                        return ending
                    step_began = step_began if self._step == step else seconds
                    is_late = seconds - step_began > (limits.seconds if self._step else SECONDS_TO_START)
                    if is_late or self._seconds > limits.seconds_in_all:
                        return "endless"
        except MemoryError:
            return "memory"
        return "crash"

    def _hear(self, line: str) -> str:
        """The pupil's code may have sent it. At worst that gives the marks which solving would have."""
        try:
            message = json.loads(line)
        except (ValueError, RecursionError):
            self._last_words = line or self._last_words
            return ""
        match message:
            case ["step", str(step)] if step:
                self._step = step
            case ["problem", str(kind), str(detail), str(cell), str(label)] if kind in KINDS_IN_CODE:
                is_asked = label in ("", *(task[2] for task in self._job.tasks))
                if is_asked and len(self._problems) < MOST_PROBLEMS:
                    texts = one_line(detail, LONGEST_DETAIL), one_line(cell, LONGEST_LINE)
                    self._problems[Problem(kind, *texts, label)] = None
            case ["mark", str(label), bool(solved), list(texts)]:
                if any(task[2] == label for task in self._tasks_left()):
                    self._row.marks[label] = Mark(solved, *(str(text)[:LONGEST_TEXT] for text in texts[:5]))
            case ["game", ""] if self._row.project:
                self._row.project.game = "".join(self._pieces)
            case ["game", str(piece)] if self._row.project and len(self._pieces) < MOST_PIECES:
                self._pieces.append(piece)
            case ["survived"] if self._row.project:
                self._row.project.survives = True
            case ["done" | "memory" as ending]:
                return str(ending)
        return ""
