"""Plays every robot on the same fresh seeds. The rules run here, and a sandbox gets only each turn's view."""

import asyncio
import base64
import contextlib
import json
import secrets
from collections.abc import Callable

from gamekit.classroom.league import cells, worker
from gamekit.classroom.league.entries import Entry
from gamekit.classroom.league.rules import RulesNotebook
from gamekit.classroom.marking.limits import Limits
from gamekit.classroom.marking.marker import SECONDS_TO_START
from gamekit.classroom.marking.reading import one_line
from gamekit.export import time_limit
from gamekit.export.sandbox import Reports, Sandbox, SandboxCall
from gamekit.language import catalogue_files, compiled_catalogue, current_language, translate
from gamekit.league.rounds import SECONDS_FOR_A_ROUND, Round, Standing, too_slow, unreadable

# What a sandbox needs beside the kit.
MODULES = (time_limit.__name__, cells.__name__, worker.__name__)
LINES_OF_A_FAULT, LONGEST_LINE = 3, 300


def fresh_seeds(count: int) -> list[int]:
    """Too many bits to find by trying seeds against what a robot has seen."""
    return [secrets.randbits(128) for _ in range(count)]


def progress(done: int, entries: list[Entry]) -> str:
    return translate("Robots that have played: {n} of {all}", n=done, all=len(entries))


async def play_league(
    rules: RulesNotebook, entries: list[Entry], seeds: list[int], sandbox: Sandbox, at_once: int,
    on_played: Callable[[int], None],
) -> list[Standing]:  # fmt: skip
    """The pupils' standings, then the rivals'. `on_played` hears how many pupils are done."""
    language, waiting, played = current_language(), iter(entries), dict[str, Standing]()
    with rules.running():
        rivals = rules.league.play_rivals(seeds)
        catalogues = [base64.b64encode(compiled_catalogue(x)).decode() for x in catalogue_files(language)]

    async def work() -> None:
        for pupil, sources, modules in waiting:
            job = worker.Job(sources, rules.league.robot, modules, language, catalogues)
            call = SandboxCall(worker.__name__, json.dumps(job), Limits().memory_mb)
            async with contextlib.aclosing(_SandboxedRobot(sandbox, call)) as robot:
                played[pupil] = Standing(pupil, False, [(await robot.play(rules, x)).outcome for x in seeds])
            on_played(len(played))

    tasks = [asyncio.create_task(work()) for _ in range(at_once)]
    try:
        await asyncio.gather(*tasks)
    finally:  # An error in the rules ends the other sandboxes too.
        for task in tasks:
            task.cancel()
        await asyncio.wait(tasks)
    return [*(played[entry.pupil] for entry in entries), *rivals]


class _Stopped(Exception):
    """The sandbox is of no more use. The argument says why."""


class _SandboxedRobot:
    """One sandbox plays all of its rounds. If a round ends that, the next gets a new one."""

    def __init__(self, sandbox: Sandbox, call: SandboxCall) -> None:
        self._sandbox, self._call = sandbox, call
        self._reports: Reports | None = None
        self._seconds, self._greeting = 0.0, worker.READY

    async def play(self, rules: RulesNotebook, seed: int) -> Round:
        with rules.running():
            played = Round(rules.league.rules, seed)
        try:
            if self._greeting == worker.READY and not self._reports:
                await self._start()
            deadline = self._seconds + SECONDS_FOR_A_ROUND
            while not played.is_over:
                is_ready = self._greeting == worker.READY
                reply = await self._ask(played.view, deadline) if is_ready else self._greeting
                with rules.running():
                    played.hear(reply)
        except _Stopped as stopped:
            played.fault = str(stopped)
        if played.fault == unreadable():
            await self.aclose()
        lines = played.fault.split("\n")[:LINES_OF_A_FAULT]
        played.fault = played.fault and "\n".join(one_line(line, LONGEST_LINE) or "…" for line in lines)
        return played

    async def aclose(self) -> None:
        if reports := self._reports:
            self._reports = None
            await reports.aclose()

    async def _start(self) -> None:
        """A notebook that does not get as far as its robot is not tried again."""
        self._reports, self._seconds = self._sandbox(self._call), 0.0
        try:
            self._greeting = await self._ask(None, SECONDS_TO_START)
        except _Stopped:
            why = translate(
                "The notebook's cells crashed Python, or never ended, before the robot could play."
            )
            self._greeting = json.dumps(["fault", why])

    async def _ask(self, line: str | None, deadline: float) -> str:
        assert self._reports
        try:
            self._seconds, reply = await self._reports.asend(line)
            while not reply and self._seconds <= deadline:
                self._seconds, reply = await anext(self._reports)
            if self._seconds <= deadline:
                return reply
            why = too_slow()
        except MemoryError:
            why = translate("It took too much memory, and was stopped.")
        except StopAsyncIteration:
            why = unreadable()
        await self.aclose()
        raise _Stopped(why)
