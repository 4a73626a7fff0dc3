"""Python's end of its talk with the page. browser/python.js is the other."""

import asyncio
import contextlib
import itertools
import json
import time
from collections.abc import Callable, Iterator
from typing import Any

from gamekit.classroom.sandboxes import Sandboxes, ShowProgress
from gamekit.classroom.worker.job import as_base64
from gamekit.export.sandbox import Reports, SandboxCall, SandboxReport

SECONDS_BETWEEN_REPORTS = 0.2
# A longer gap is no time that a hand-in has had: the computer slept, or the tab was frozen.
LONGEST_LAP = 1.0


class Channel:
    def __init__(self, tell: Callable[[str], None], at_once: int) -> None:
        self._tell, self._at_once, self._numbers = tell, at_once, itertools.count()
        self._answers: dict[int, asyncio.Queue[Any]] = {}

    def tell(self, job: str, *values: object) -> None:
        """Has the page do one of its `jobs`."""
        self._tell(json.dumps({"job": job, "values": values}))

    def save(self, name: str, content: bytes) -> None:
        self.tell("save", name, as_base64(content))

    async def ask(self, job: str, *values: object) -> Any:
        """The same, and gives its answer, which is None if it failed."""
        with self._asking(job, *values) as (_, answers):
            return await answers.get()

    def hear(self, number: int, answer: Any) -> None:
        if number in self._answers:
            self._answers[number].put_nowait(answer)

    def sandboxes(self, show_progress: ShowProgress) -> Sandboxes:
        return Sandboxes(self._sandbox, self._at_once, show_progress)

    async def _sandbox(self, call: SandboxCall) -> Reports:
        """A page cannot see a worker's time on a core, so this goes by the clock."""
        with self._asking("startSandbox", call._asdict()) as (number, lines):
            seconds, looked = 0.0, time.monotonic()
            try:
                while True:
                    line = ""
                    with contextlib.suppress(asyncio.TimeoutError):
                        line = await asyncio.wait_for(lines.get(), SECONDS_BETWEEN_REPORTS)
                    if line is None:
                        return
                    before, looked = looked, time.monotonic()
                    seconds += min(looked - before, LONGEST_LAP)
                    if (sent := (yield SandboxReport(seconds, line))) is not None:
                        self.tell("tellSandbox", number, sent)
            finally:
                self.tell("endSandbox", number)

    @contextlib.contextmanager
    def _asking(self, job: str, *values: object) -> Iterator[tuple[int, "asyncio.Queue[Any]"]]:
        number = next(self._numbers)
        self._answers[number] = asyncio.Queue()
        self._tell(json.dumps({"job": job, "values": values, "number": number}))
        try:
            yield number, self._answers[number]
        finally:
            del self._answers[number]
