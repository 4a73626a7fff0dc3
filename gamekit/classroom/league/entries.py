"""Finds each pupil's robot among what arrived, by marking's rules for whose a file is. Nothing is run."""

import ast
import contextlib
import re
from pathlib import Path
from typing import NamedTuple

from gamekit.classroom.league.rules import RulesNotebook
from gamekit.classroom.marking.finding import Arrivals
from gamekit.classroom.marking.problems import Problem, Unmarkable, sentence
from gamekit.classroom.marking.pupils import Submission, grouped, identify
from gamekit.classroom.marking.reading import NotebookToMark, carried_files, may_be_a_notebook, notebook_in
from gamekit.errors import UserError
from gamekit.language import alphabetical, translate
from gamekit.notebook.definitions import statements_in
from gamekit.notebook.reading import Cell


class Entry(NamedTuple):
    """`modules` are the pupil's own, by their paths."""

    pupil: str
    cells: list[Cell]
    modules: dict[str, bytes]


def entries_in(arrivals: Arrivals, rules: RulesNotebook) -> tuple[list[Entry], list[str]]:
    """One entry for each pupil who has a robot, and notes for the teacher about the others."""
    robot, notebooks, problems = rules.league.robot, {}, {}
    files = [Submission(each, pupil, is_work=False) for pupil, each in arrivals.files]
    for file in files:
        try:
            if notebook := notebook_in(file.found):
                file.typed = notebook.pupil
                if _is_for(robot, notebook):
                    notebooks[file], file.lesson, file.is_work = notebook, robot, True
        except Unmarkable as error:
            problems[file] = error.problem
    if not notebooks:
        raise UserError(translate("No notebook with a function called {name} was found.", name=robot))
    identify(files, [rules.source.file.stem], arrivals.top)
    handed_out, entries, notes = _definitions(robot, rules.source.cells), [], []

    def recency(file: Submission) -> tuple[bool, float]:
        """A pupil's folder also has the untouched notebook of the other language."""
        return _definitions(robot, notebooks[file].sources) != handed_out, notebooks[file].time

    by_pupil = grouped(files, lambda file: file.pupil)
    for pupil in sorted(by_pupil, key=alphabetical):
        own = by_pupil[pupil]
        # A damaged file may be the latest, but a folder of lessons has much else.
        told = [problems[file] for file in own if file in problems and not file.found.in_course]
        if latest := max((file for file in own if file in notebooks), key=recency, default=None):
            entries.append(Entry(pupil, notebooks[latest].cells, _modules(latest.found.file)))
            told += latest.notes
        elif not told and any(not file.is_loose or may_be_a_notebook(file.found.file) for file in own):
            told = [Problem("no robot", translate("No robot was handed in."))]
        notes += [f"{pupil}: {sentence(problem)}" for problem in dict.fromkeys(told)]
    return entries, notes


def _is_for(robot: str, notebook: NotebookToMark) -> bool:
    """By its text, so that a pupil whose robot is unreadable or renamed still has a row, and is told."""
    pattern = re.compile(rf"""^def +{robot}\b|\brobot *= *["']{robot}["']""", re.MULTILINE)
    return any(map(pattern.search, notebook.sources))


def _definitions(robot: str, cells: list[str]) -> list[str]:
    statements = (each for cell in cells if robot in cell for each in statements_in(cell))
    with contextlib.suppress(RecursionError, ValueError):
        return [ast.dump(each.node) for each in statements if robot in each.binds]
    return []


def _modules(file: Path) -> dict[str, bytes]:
    with contextlib.suppress(Unmarkable):
        return {name: text for name, text in (carried_files(file) or {}).items() if name.endswith(".py")}
    return {}
