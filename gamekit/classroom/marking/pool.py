"""Runs a worker for each row, several at once, and ends those that take too much.

When a step ends its worker, a new worker starts from the top and passes over that step. So a loop that
nothing can interrupt, or a crash, costs no more than an ordinary error.
"""

import contextlib
import json
import multiprocessing
import os
import signal
import sys
import tempfile
import time
from collections import deque
from collections.abc import Callable, Generator, Iterable
from multiprocessing.connection import wait
from pathlib import Path
from typing import Any

import psutil

from gamekit.classroom.marking.confinement import MOST_DISK_MB, Limits
from gamekit.classroom.marking.problems import Problem
from gamekit.classroom.marking.reading import one_line
from gamekit.classroom.marking.rows import Mark, Row
from gamekit.classroom.marking.stopwatch import Stopwatch
from gamekit.classroom.marking.worker import Job, work

START_METHOD = "spawn" if sys.platform == "win32" else "forkserver"
# Windows cannot wait on more pipes.
MOST_WORKERS = 60
SECONDS_BETWEEN_LOOKS = 0.1
# Processes and files are slow to count, and most workers are done before this.
SECONDS_BETWEEN_COUNTS = 0.5
SECONDS_TO_START = 120
LONGEST_MESSAGE = 200_000


def cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def warm_up() -> None:
    """Starts the process from which workers are forked. It gets ready while the hand-ins are read."""
    if START_METHOD == "forkserver":
        from multiprocessing import forkserver

        forkserver.set_forkserver_preload(["gamekit.classroom.marking.warm"])
        forkserver.ensure_running()


def mark_rows(
    rows: Iterable[Row], job_for: Callable[[Row], Job], limits: Limits, workers: int
) -> Generator[Row, None, None]:
    """Gives each row once its marks are filled in. Closing this ends every worker."""
    waiting, running = deque(rows), list[_Marking]()
    try:
        while waiting or running:
            while waiting and len(running) < min(workers, MOST_WORKERS):
                running.append(_Marking(row := waiting.popleft(), job_for(row), limits))
                running[-1].start()
            wait([each.pipe for each in running], SECONDS_BETWEEN_LOOKS)
            for each in list(running):
                if each.is_over():
                    each.stop()
                    running.remove(each)
                    yield each.finished_row()
    finally:
        for each in running:
            each.stop()


class _Marking:
    def __init__(self, row: Row, job: Job, limits: Limits) -> None:
        self._row, self._job, self._limits = row, job, limits
        self._in_cells: list[Problem] = []
        self._in_checks: list[Problem] = []
        self._watch = Stopwatch()
        self._undo = contextlib.ExitStack()

    def start(self) -> None:
        context: Any = multiprocessing.get_context(START_METHOD)
        scratch = tempfile.TemporaryDirectory(prefix="gamekit-", ignore_cleanup_errors=True)
        self._folder = Path(self._undo.enter_context(scratch)).resolve()
        self.pipe, its_end = context.Pipe()
        self._undo.callback(self.pipe.close)
        job = self._job._replace(tasks=[task for task in self._job.tasks if task[2] not in self._row.marks])
        self._process = context.Process(target=work, args=(job, self._folder, self._limits, its_end))
        self._family: set[psutil.Process] = set()
        with its_end:
            self._process.start()
            self._undo.callback(self._end_processes)
        self._watch.follow(self._process.pid)
        self._step, self._step_ends = "", self._watch.seconds + SECONDS_TO_START
        self._next_count = time.monotonic() + SECONDS_BETWEEN_COUNTS

    def stop(self) -> None:
        self._undo.close()

    def is_over(self) -> bool:
        self._watch.look()
        halt = self._listen() or self._excess()
        if halt in ("", "done"):
            return bool(halt)
        if not self._step:
            self._row.problems.append(Problem("failed", halt))
        elif self._watch.seconds < self._limits.seconds_in_all and self._step not in self._job.halted:
            self._job.halted[self._step] = halt
            self.stop()
            self.start()
            return False
        else:
            left = [label for _, _, label in self._job.tasks if label not in self._row.marks]
            self._row.marks |= dict.fromkeys(left, Mark(False))
            kinds = dict.fromkeys([*self._job.halted.values(), halt])
            self._in_checks += [
                *map(Problem, kinds),
                *(Problem("out of time", challenge=each) for each in left),
            ]
        return True

    def finished_row(self) -> Row:
        self._row.problems[:0] = [*self._in_cells, *self._in_checks]
        return self._row

    def _listen(self) -> str:
        """ "done", or how the worker has ended, or "" if it is still at work."""
        try:
            for _ in range(1000):
                if not self.pipe.poll():
                    break
                if ending := self._hear(json.loads(self.pipe.recv_bytes(LONGEST_MESSAGE))):
                    return ending
        except (EOFError, OSError, ValueError, TypeError, RecursionError):
            return "crash"
        return ""

    def _hear(self, message: object) -> str:
        """It is JSON, never a pickle, since the pupil's code has run in the process that sends it."""
        match message:
            case ["step", str(step)]:
                self._step = step
                self._step_ends = min(self._watch.seconds + self._limits.seconds, self._limits.seconds_in_all)
            case ["cells", list(problems)]:
                self._in_cells = [_problem(each) for each in problems]
            case ["mark", str(label), bool(solved), list(texts), problem]:
                self._row.marks[label] = Mark(solved, *map(str, texts))
                self._in_checks += [_problem(problem)._replace(challenge=label)] if problem else []
            case ["unmarkable", problem]:
                self._row.problems.append(_problem(problem))
                return "done"
            case ["error", str(words)]:
                return "crash" if self._step else one_line(words, 300)
            case ["halt", "memory"]:
                return "memory"
            case ["done"]:
                return "done"
        return ""

    def _excess(self) -> str:
        if self._watch.seconds > self._step_ends:
            return "endless"
        if self._step and self._memory() > self._limits.memory_mb * 1_000_000:
            return "memory"
        if (now := time.monotonic()) < self._next_count:
            return ""
        self._next_count = now + SECONDS_BETWEEN_COUNTS
        self._find_family()
        return "disk" if _size_of(self._folder) > MOST_DISK_MB * 1_000_000 else ""

    def _memory(self) -> int:
        total = 0
        for pid in (self._process.pid, *(each.pid for each in self._family if each.is_running())):
            with contextlib.suppress(psutil.Error):
                total += psutil.Process(pid).memory_info().rss
        return total

    def _find_family(self) -> None:
        with contextlib.suppress(psutil.Error):
            if self._process.is_alive():
                self._family |= {*psutil.Process(self._process.pid).children(recursive=True)}

    def _end_processes(self) -> None:
        self._find_family()
        if sys.platform != "win32":
            with contextlib.suppress(OSError):
                os.killpg(self._process.pid, signal.SIGKILL)
        for each in (self._process, *self._family):
            with contextlib.suppress(psutil.Error, OSError):
                each.kill()
        self._process.join()
        self._process.close()


def _problem(fields: Any) -> Problem:
    return Problem(*(one_line(each, 300) for each in fields))


def _size_of(folder: Path) -> int:
    """Even an empty file takes a block."""
    total = 0
    for place, folders, files in os.walk(folder):
        for name in (*folders, *files):
            with contextlib.suppress(OSError):
                total += max(4096, os.lstat(os.path.join(place, name)).st_size)
    return total
