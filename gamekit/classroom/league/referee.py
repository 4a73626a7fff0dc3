"""Plays every robot on the same fresh seeds. The rules run here, and a sandbox gets only each turn's view."""

import contextlib
import json
from typing import NamedTuple

from gamekit.classroom.league.entries import Entry
from gamekit.classroom.league.rules import RulesNotebook
from gamekit.classroom.marking.jobs import catalogues_in, pupils_files
from gamekit.classroom.marking.problems import Problem, sentence
from gamekit.classroom.marking.reading import one_line
from gamekit.classroom.sandboxes import SECONDS_TO_START, Sandboxes, SandboxRun
from gamekit.classroom.worker.job import Halted, Job
from gamekit.classroom.worker.robot import READY
from gamekit.language import current_language, translate
from gamekit.league.rounds import (
    SECONDS_FOR_A_ROUND,
    LeagueRound,
    RoundResult,
    Standing,
    as_points,
    ranked,
    too_slow,
    unreadable,
)

LINES_OF_A_FAULT, LONGEST_LINE = 3, 300


class TableRow(NamedTuple):
    place: int
    name: str
    points: str
    label: str
    faults: list[str]


async def play_league(
    rules: RulesNotebook, entries: list[Entry], seeds: list[int], sandboxes: Sandboxes
) -> list[Standing]:
    """The pupils' standings, then the rivals'."""
    language, played = current_language(), dict[str, Standing]()
    catalogues = catalogues_in(rules.source.file.parent, language)
    with rules.running():
        rivals = rules.league.play_rivals(seeds)

    async def play(entry: Entry) -> str:
        job = Job(entry.cells, pupils_files(entry.modules), language, catalogues, robot=rules.league.robot)
        async with contextlib.aclosing(_SandboxedRobot(sandboxes, job)) as robot:
            played[entry.pupil] = Standing(entry.pupil, False, [await robot.play(rules, x) for x in seeds])
        return entry.pupil

    await sandboxes.for_each(entries, play)
    return [*(played[entry.pupil] for entry in entries), *rivals]


def table_of(standings: list[Standing]) -> list[TableRow]:
    rival = translate("built-in rival")
    return [
        TableRow(n, x.name, as_points(x.score), rival * x.is_rival, x.faults) for n, x in ranked(standings)
    ]


class _SandboxedRobot:
    """One sandbox plays all of its rounds. If a round ends that, the next gets a new one."""

    def __init__(self, sandboxes: Sandboxes, job: Job) -> None:
        self._sandboxes, self._job, self._greeting = sandboxes, job, READY
        self._run: SandboxRun | None = None

    async def play(self, rules: RulesNotebook, seed: int) -> RoundResult:
        with rules.running():
            played = LeagueRound(rules.league.rules, seed)
        run = self._run or await self._start()
        deadline = run.seconds + SECONDS_FOR_A_ROUND
        try:
            while not played.is_over:
                is_ready = self._greeting == READY
                reply = await run.next_line(deadline, played.view) if is_ready else self._greeting
                with rules.running():
                    played.hear(reply)
            if played.fault == unreadable() and self._greeting == READY:
                raise Halted("crash")
        except Halted as halt:
            reasons = {"endless": too_slow(), "crash": unreadable(), "memory": sentence(Problem("memory"))}
            played.fault = reasons[str(halt)]
            await self.aclose()
        lines = played.fault.split("\n")[:LINES_OF_A_FAULT]
        played.fault = played.fault and "\n".join(one_line(line, LONGEST_LINE) or "…" for line in lines)
        with rules.running():
            return played.outcome

    async def aclose(self) -> None:
        if run := self._run:
            self._run = None
            await run.aclose()

    async def _start(self) -> SandboxRun:
        """A notebook that does not get as far as its robot is not tried again."""
        self._run = run = SandboxRun(self._sandboxes, self._job)
        try:
            self._greeting = await run.next_line(SECONDS_TO_START)
        except Halted:
            why = translate(
                "The notebook's cells crashed Python, or never ended, before the robot could play."
            )
            self._greeting = json.dumps(["fault", why])
        return run
