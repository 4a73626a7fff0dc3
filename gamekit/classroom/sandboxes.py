"""Runs a job for each hand-in, in a sandbox of its own. Marking, the arcade and the league all go this way.

Nothing here needs a thread or a process, so it serves the commands and the teacher's page alike.
"""

import asyncio
import itertools
import json
from collections.abc import Awaitable, Callable, Sequence
from typing import NamedTuple, TypeVar

from gamekit.classroom.marking import Limits, problems
from gamekit.classroom.worker import main
from gamekit.classroom.worker.job import Halted, Job
from gamekit.export.sandbox import Sandbox, SandboxCall

# What a sandbox needs beside the kit.
PACKING = "assets file_access game_archive hand_ins modules packed packing process_state smoke_test source"
MODULES = (
    *(f"gamekit.export.{name}" for name in (*PACKING.split(), "standard", "time_limit")),
    *(f"gamekit.classroom.worker.{name}" for name in ("cells", "job", "lesson", "main", "project", "robot")),
    problems.__name__,
)
SECONDS_TO_START = 120

Item = TypeVar("Item")
# Is told how many are done, of how many, and a line about the last.
ShowProgress = Callable[[int, int, str], None]


class Sandboxes(NamedTuple):
    sandbox: Sandbox
    at_once: int
    show_progress: ShowProgress
    limits: Limits = Limits()

    async def for_each(self, items: Sequence[Item], run: Callable[[Item], Awaitable[str]]) -> None:
        """`run` gives a line about its item. An error, or cancelling this, ends every sandbox."""
        waiting, done = iter(items), itertools.count(1)
        self.show_progress(0, len(items), "")

        async def work() -> None:
            for item in waiting:
                news = await run(item)
                self.show_progress(next(done), len(items), news)

        tasks = [asyncio.create_task(work()) for _ in range(self.at_once)]
        try:
            ended, _ = await asyncio.wait(tasks, return_when=asyncio.FIRST_EXCEPTION)
        finally:
            for task in tasks:
                task.cancel()
            await asyncio.gather(*tasks, return_exceptions=True)
        for task in ended:
            task.result()


class SandboxRun:
    """One job in its sandbox. `seconds` is the time that it has had."""

    def __init__(self, sandboxes: Sandboxes, job: Job) -> None:
        call = SandboxCall(main.__name__, json.dumps(job), sandboxes.limits.memory_mb)
        self._reports, self.seconds = sandboxes.sandbox(call), 0.0

    async def next_line(self, deadline: float, question: str | None = None) -> str:
        """The pupil's code may have sent it. Raises Halted if none comes by the `deadline`."""
        try:
            while self.seconds <= deadline:
                self.seconds, line = await self._reports.asend(question)
                if line:
                    return line
                question = None
        except MemoryError:
            raise Halted("memory") from None
        except StopAsyncIteration:
            raise Halted("crash") from None
        raise Halted("endless")

    async def aclose(self) -> None:
        await self._reports.aclose()
