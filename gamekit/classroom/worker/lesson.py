"""Runs a lesson's cells, and then the teacher's checks. Each statement and each check is a step."""

import builtins
import copy
import importlib
import re
import traceback
from pathlib import Path

from gamekit.classroom.marking.problems import Problem
from gamekit.classroom.worker.cells import MarkingRun, problem_of
from gamekit.classroom.worker.job import LONGEST_TEXT, Halted, Job, Reporter
from gamekit.host import set_host
from gamekit.notebook.cells import Names
from gamekit.notebook.definitions import defined_by
from gamekit.notebook.running import main_names
from gamekit.teaching.challenges import Challenges, Verdict
from gamekit.teaching.own_game import check_own_game

MOST_PROBLEMS = 10


class LessonRun:
    def __init__(self, job: Job, reporter: Reporter) -> None:
        self._job, self._reporter = job, reporter
        self._missing_files: set[str] = set()
        edits = {cell.source.strip() for cell in job.cells if cell.kind == "code"}
        edits -= {cell.source.strip() for cell in job.starting_cells}
        self._edited = {name for source in edits for name in defined_by(source)}

    async def mark(self) -> None:
        job = self._job
        set_host(excuse_missing_file=self._excuse)
        checks = {module: _checks_in(module) for module in dict.fromkeys(task[0] for task in job.tasks)}
        written = "".join(Path(*name.split(".")).with_suffix(".py").read_text("utf-8") for name in checks)
        run = MarkingRun(names := main_names(), self._reporter.begin)
        vars(builtins)["input"] = run.input
        problems = await run.run(job.cells, job.starting_cells, re.findall(r"""["'](\w+)["']""", written))
        for problem in problems[:MOST_PROBLEMS]:
            self._reporter.problem(problem)
        for module, number, label in job.tasks:
            if isinstance(challenges := checks[module], Problem):
                self._reporter.problem(challenges._replace(challenge=label))
                self._reporter.tell("mark", label, False, [])
            else:
                self._check(challenges, number, label, names)

    def _excuse(self, path: str) -> bool:
        """A picture or a sound is easily left behind, and no check depends on what is in it."""
        if path not in self._missing_files and len(self._missing_files) < MOST_PROBLEMS:
            self._missing_files.add(path)
            self._reporter.problem(Problem("no file", path))
        return True

    def _check(self, challenges: Challenges, number: int, label: str, names: Names) -> None:
        verdict, problem = Verdict(number, challenges[number], passed=False), None
        try:
            self._reporter.begin(f"challenge {label}")
            if not (found := check_own_game(challenges, number, names)):
                self._reporter.problem(Problem("no game"))
            verdict = found or verdict
            problem = None if self._is_planted(verdict) else _problem_in(verdict)
        except Halted as halt:
            problem = Problem(str(halt))
        except MemoryError:
            raise
        except BaseException as error:
            problem = problem_of(type(error), type(error).__name__)
        if problem:
            self._reporter.problem(problem._replace(challenge=label))
        title, hints = verdict.challenge.title, verdict.challenge.hints
        texts = title, verdict.did, verdict.expected, verdict.saw, hints[0] if hints else ""
        self._reporter.tell("mark", label, verdict.passed, [str(text)[:LONGEST_TEXT] for text in texts])

    def _is_planted(self, verdict: Verdict) -> bool:
        """A bug that was handed out, and not touched, is an unsolved challenge like any other."""
        if verdict.challenge.why is None or verdict.passed or verdict.is_checks_fault:
            return False
        return not (self._edited if verdict.has_played else self._edited & verdict.names_read)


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
