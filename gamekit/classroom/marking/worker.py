"""Marks one notebook, inside the sandbox. It tells the marker of each step before it takes it."""

import base64
import builtins
import contextlib
import copy
import importlib
import json
import os
import re
import sys
import traceback
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from gamekit.classroom.marking.cells import Halted, MarkingRun, problem_of
from gamekit.classroom.marking.problems import Problem
from gamekit.classroom.marking.project_worker import try_project
from gamekit.host import hosted
from gamekit.language import ENGLISH, set_language
from gamekit.notebook.cells import Names
from gamekit.notebook.definitions import defined_by
from gamekit.notebook.reading import Cell
from gamekit.notebook.running import main_names
from gamekit.places import working_in
from gamekit.teaching.challenges import Challenges, Verdict
from gamekit.teaching.own_game import check_own_game

# Deep enough for the ../../ of a notebook in pl/.
WORKING_FOLDER = "home/lessons/notebooks"
LONGEST_TEXT = 2000
MOST_PROBLEMS = 10

Tell = Callable[[str], None]


class Job(NamedTuple):
    """All that a sandbox is given. `tasks` are (module, number, label).

    `files` and the compiled `catalogues` are in base64. `halted` says how steps ended earlier tries.
    A project has no tasks, and is played with so many random `moves`.
    """

    cells: list[Cell]
    starting_cells: list[Cell]
    language: str
    tasks: list[tuple[str, int, str]]
    files: dict[str, str]
    catalogues: list[str]
    halted: dict[str, str]
    moves: int = 0

    def as_json(self) -> str:
        return json.dumps(self)

    @classmethod
    def from_json(cls, text: str) -> "Job":
        cells, starting_cells, *rest = json.loads(text)
        return cls([Cell(*each) for each in cells], [Cell(*each) for each in starting_cells], *rest)


async def main(argument: str, tell: Tell) -> None:
    """What the sandbox calls."""
    job = Job.from_json(argument)
    # The catalogues come in their order of strength, and are read in that of their names.
    os.environ["GAMEKIT_LOCALE"] = "/locale"
    _write(Path("/locale", job.language), {f"{n:03}.po": each for n, each in enumerate(job.catalogues)})
    await mark(job, Path("/"), tell)


async def mark(job: Job, top: Path, tell: Tell) -> None:
    """Cells in, marks out, in any Python. It takes `__main__` and `input` over, and writes under `top`."""
    _write(top, job.files)
    sys.path.insert(0, str(top / WORKING_FOLDER))
    importlib.invalidate_caches()
    worker = _Worker(job, tell)
    with (
        working_in(top / WORKING_FOLDER),
        hosted(
            show_card=lambda *_: True,
            show_game=lambda *_: True,
            run_tool=lambda tool: None,
            excuse_missing_file=worker.excuse,
        ),
    ):
        try:
            set_language(job.language)
        except ValueError:
            set_language(ENGLISH)
        try:
            await (worker.mark() if job.tasks else worker.try_project())
        except MemoryError:
            tell('["memory"]')
        else:
            tell('["done"]')


class _Worker:
    def __init__(self, job: Job, tell: Tell) -> None:
        self._job, self._tell_line = job, tell
        self._missing_files: set[str] = set()
        self._edited: set[str] = set()
        # The pupil's code shares the json module.
        self._encode = json.JSONEncoder().encode

    async def mark(self) -> None:
        job = self._job
        checks = {module: _checks_in(module) for module in dict.fromkeys(task[0] for task in job.tasks)}
        written = "".join(Path(*name.split(".")).with_suffix(".py").read_text("utf-8") for name in checks)
        edits = {cell.source.strip() for cell in job.cells if cell.kind == "code"}
        edits -= {cell.source.strip() for cell in job.starting_cells}
        self._edited = {name for source in edits for name in defined_by(source)}
        run = MarkingRun(names := main_names(), self._begin)
        vars(builtins)["input"] = run.input
        problems = await run.run(job.cells, job.starting_cells, re.findall(r"""["'](\w+)["']""", written))
        for problem in problems[:MOST_PROBLEMS]:
            self._tell_problem(problem)
        for module, number, label in job.tasks:
            if isinstance(challenges := checks[module], Problem):
                self._tell_problem(challenges._replace(challenge=label))
                self._tell("mark", label, False, [])
            else:
                self._check(challenges, number, label, names)

    async def try_project(self) -> None:
        if problem := await try_project(self._job.cells, self._job.moves, self._begin, self._tell):
            self._tell_problem(problem)

    def excuse(self, path: str) -> bool:
        """A picture or a sound is easily left behind, and no check depends on what is in it."""
        if not self._job.tasks:
            return False
        if path not in self._missing_files and len(self._missing_files) < MOST_PROBLEMS:
            self._missing_files.add(path)
            self._tell_problem(Problem("no file", path))
        return True

    def _check(self, challenges: Challenges, number: int, label: str, names: Names) -> None:
        verdict, problem = Verdict(number, challenges[number], passed=False), None
        try:
            self._begin(f"challenge {label}")
            if not (found := check_own_game(challenges, number, names)):
                self._tell_problem(Problem("no game"))
            verdict = found or verdict
            problem = None if self._is_planted(verdict) else _problem_in(verdict)
        except Halted as halt:
            problem = Problem(str(halt))
        except MemoryError:
            raise
        except BaseException as error:
            problem = problem_of(type(error), type(error).__name__)
        if problem:
            self._tell_problem(problem._replace(challenge=label))
        title, hints = verdict.challenge.title, verdict.challenge.hints
        texts = title, verdict.did, verdict.expected, verdict.saw, hints[0] if hints else ""
        self._tell("mark", label, verdict.passed, [str(text)[:LONGEST_TEXT] for text in texts])

    def _is_planted(self, verdict: Verdict) -> bool:
        """A bug that was handed out, and not touched, is an unsolved challenge like any other."""
        if verdict.challenge.why is None or verdict.passed or verdict.is_checks_fault:
            return False
        return not (self._edited if verdict.has_played else self._edited & verdict.names_read)

    def _begin(self, step: str) -> None:
        if step in self._job.halted:
            raise Halted(self._job.halted[step])
        self._tell("step", step)

    def _tell_problem(self, problem: Problem) -> None:
        self._tell("problem", *(text[:LONGEST_TEXT] for text in problem))

    def _tell(self, *message: object) -> None:
        self._tell_line(self._encode(message))


def _write(folder: Path, files: dict[str, str]) -> None:
    for name, content in files.items():
        with contextlib.suppress(OSError, ValueError):
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            (folder / name).write_bytes(base64.b64decode(content))


def _checks_in(module: str) -> Challenges | Problem:
    """A copy, so that nothing that a cell does to `challenge` or `challenges` reaches it."""
    try:
        names = vars(importlib.import_module(module))
    except Exception as error:
        words = traceback.format_exception_only(error)[0].strip()
        return Problem("check", f"{module.replace('.', '/')}.py: {words}")
    return copy.deepcopy(
        next(each for each in names.values() if isinstance(each, Challenges) and each.name == module)
    )


def _problem_in(verdict: Verdict) -> Problem | None:
    if verdict.error is MemoryError:
        raise MemoryError
    if verdict.note:
        return Problem("defined twice", verdict.note)
    if verdict.is_checks_fault:
        return Problem("check", " ".join(verdict.saw.splitlines()[1:]))
    return problem_of(verdict.error, verdict.saw.rpartition("\n")[2]) if verdict.error else None
