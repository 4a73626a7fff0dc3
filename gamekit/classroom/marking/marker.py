"""Has a row marked in a sandbox, and takes from that only what it may say.

When a step ends its sandbox, a new one starts from the top and passes over that step. So a loop that nothing
can interrupt, or a crash, costs no more than an ordinary error.
"""

import contextlib
import json

from gamekit.classroom.marking.problems import Problem
from gamekit.classroom.marking.reading import one_line
from gamekit.classroom.marking.rows import Mark, Row
from gamekit.classroom.sandboxes import SECONDS_TO_START, Sandboxes, SandboxRun
from gamekit.classroom.worker.job import LONGEST_TEXT, Halted, Job

STEPS_IN_A_NOTEBOOK = 10
MOST_TRIES = 12
MOST_PROBLEMS = 100
MOST_PIECES = 500
LONGEST_LINE, LONGEST_DETAIL = 40, 300
# A sandbox may speak only of its own notebook's code, never of whose the file is or which is the latest.
KINDS_IN_CODE = frozenset(
    {"error", "import", "endless", "input", "exit", "memory", "crash", "no game", "no file", "check"}
    | {"wrong kind", "missing", "undefined", "defined twice", "random play"}
)


class Marker:
    def __init__(self, row: Row, job: Job, sandboxes: Sandboxes) -> None:
        self._row, self._job, self._sandboxes = row, job, sandboxes
        self._problems: dict[Problem, None] = {}
        self._step = self._last_words = ""
        self._seconds_left = sandboxes.limits.seconds * STEPS_IN_A_NOTEBOOK
        self._pieces: list[str] = []

    async def run(self) -> None:
        """Fills in the row's marks and problems."""
        halted: dict[str, str] = {}
        while (ending := await self._try(halted)) != "done":
            if not self._step:
                self._problems[Problem("failed", one_line(self._last_words or ending, LONGEST_DETAIL))] = None
                break
            if self._step in halted or self._seconds_left <= 0 or len(halted) >= MOST_TRIES:
                self._problems |= dict.fromkeys(map(Problem, [*halted.values(), ending]))
                break
            halted[self._step] = ending
        for _, _, label in self._tasks_left() if self._step else ():
            self._row.marks[label] = Mark(False)
            self._problems[Problem("out of time", challenge=label)] = None
        self._row.problems[:0] = self._problems

    def _tasks_left(self) -> list[tuple[str, int, str]]:
        return [task for task in self._job.tasks if task[2] not in self._row.marks]

    async def _try(self, halted: dict[str, str]) -> str:
        """Gives "done", or the kind of problem that ended the sandbox."""
        job = self._job._replace(tasks=(*self._tasks_left(),), halted=(*halted.items(),))
        self._step, self._pieces, step, end, deadline = "", [], "", 0.0, float(SECONDS_TO_START)
        async with contextlib.aclosing(SandboxRun(self._sandboxes, job)) as run:
            try:
                while not (ending := self._hear(await run.next_line(deadline))):
                    if self._step != step:
                        # Python's own start is not the pupil's time.
                        step, end = self._step, end or run.seconds + self._seconds_left
                        deadline = min(end, run.seconds + self._sandboxes.limits.seconds)
            except Halted as halt:
                ending = str(halt)
        self._seconds_left = end - run.seconds
        return ending

    def _hear(self, line: str) -> str:
        """The pupil's code may have sent it. At worst that gives the marks which solving would have."""
        try:
            message = json.loads(line)
        except (ValueError, RecursionError):
            self._last_words = line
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
