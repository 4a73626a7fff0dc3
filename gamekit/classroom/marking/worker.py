"""Marks one notebook, in a process of its own. It tells the pool of each step before it takes it."""

import asyncio
import contextlib
import copy
import importlib
import json
import os
import sys
from multiprocessing.connection import Connection
from pathlib import Path
from typing import Any, NamedTuple

import psutil

from gamekit.classroom.marking import confinement
from gamekit.classroom.marking.cells import Halted, Runner, problem_of, without_extras
from gamekit.classroom.marking.confinement import Limits
from gamekit.classroom.marking.problems import Problem, Unmarkable
from gamekit.classroom.marking.reading import Cell
from gamekit.classroom.marking.workspace import furnish
from gamekit.host import set_host
from gamekit.language import ENGLISH, set_language
from gamekit.teaching.challenges import Challenges, Verdict, game_in

LONGEST_TEXT = 2000


class Job(NamedTuple):
    """`tasks` are (module, number, label). `halted` has the steps that ended earlier tries, and how."""

    file: Path
    cells: list[Cell]
    language: str
    lessons: Path
    teachers_files: dict[str, bytes]
    starting_cells: list[Cell]
    tasks: list[tuple[str, int, str]]
    halted: dict[str, str]


def work(job: Job, folder: Path, limits: Limits, pool: Connection) -> None:
    confinement.confine(folder, limits)
    worker = _Worker(job, pool)
    try:
        asyncio.run(worker.mark(folder))
        worker.tell("done")
    except MemoryError:
        pool.send_bytes(b'["halt", "memory"]')
    except Unmarkable as error:
        worker.tell("unmarkable", error.problem)
    except Exception as error:
        worker.tell("error", f"{type(error).__name__}: {error}"[:LONGEST_TEXT])
    # The pool ends this process together with any that it started, and can find those only while it lives.
    with contextlib.suppress(EOFError, OSError):
        pool.recv_bytes()
    psutil.Process().kill()


class _Worker:
    def __init__(self, job: Job, pool: Connection) -> None:
        self._job, self._pool, self._process = job, pool, os.getpid()
        # The pupil's code shares the json module.
        self._encode = json.JSONEncoder().encode

    def tell(self, *message: object) -> None:
        if os.getpid() != self._process:
            psutil.Process().kill()
        self._pool.send_bytes(self._encode(message).encode())

    def begin(self, step: str) -> None:
        if step in self._job.halted:
            raise Halted(self._job.halted[step])
        self.tell("step", step)

    async def mark(self, folder: Path) -> None:
        job = self._job
        sources = [cell.source for cell in job.cells]
        notebooks = furnish(folder, job.lessons, job.teachers_files, job.file, sources)
        os.chdir(notebooks)
        sys.path.insert(0, str(notebooks))
        try:
            set_language(job.language)
        except ValueError:
            set_language(ENGLISH)
        modules = {name: importlib.import_module(name) for name, _, _ in job.tasks}
        checks = {name: _own_copy(vars(module), name) for name, module in modules.items()}
        written = "".join(Path(str(each.__file__)).read_text("utf-8", "replace") for each in modules.values())
        set_host(show_card=lambda *_: True, show_game=lambda *_: True, run_tool=lambda tool: None)
        confinement.keep_writing_inside(folder)
        runner = Runner(job.starting_cells, self.begin)
        problems = await runner.run(without_extras(job.cells, job.starting_cells, written))
        game = game_in(runner.names)
        self.tell("cells", [*problems[:10], *([] if game else [Problem("no game")])])
        for module, number, label in job.tasks:
            verdict, problem = Verdict(number, checks[module][number], passed=False), None
            try:
                self.begin(f"challenge {label}")
                if game:
                    verdict = checks[module].check(number, game)
                    problem = _problem_in(verdict)
            except Halted as halt:
                problem = Problem(str(halt))
            except MemoryError:
                raise
            except BaseException as error:
                problem = problem_of(type(error), type(error).__name__)
            title, hints = verdict.challenge.title, verdict.challenge.hints
            texts = title, verdict.did, verdict.expected, verdict.saw, hints[0] if hints else ""
            self.tell("mark", label, verdict.passed, [str(text)[:LONGEST_TEXT] for text in texts], problem)


def _own_copy(names: dict[str, Any], module: str) -> Challenges:
    """Nothing that a cell does to `challenge` or `challenges` reaches it."""
    return copy.deepcopy(
        next(each for each in names.values() if isinstance(each, Challenges) and each.name == module)
    )


def _problem_in(verdict: Verdict) -> Problem | None:
    if verdict.error is MemoryError:
        raise MemoryError
    if verdict.is_checks_fault:
        return Problem("check", " ".join(verdict.saw.splitlines()[1:])[:LONGEST_TEXT])
    return problem_of(verdict.error, verdict.saw.rpartition("\n")[2]) if verdict.error else None
