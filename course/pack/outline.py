"""What a lesson's source and checks say about it: its periods, its exercises, and how much a pupil writes."""

import ast
import importlib
import re
from collections import Counter
from dataclasses import dataclass
from pathlib import Path

from course.build import answers, code
from course.build.catalogue import Catalogue
from course.build.notebook import Source
from gamekit.classroom.syllabus import imported_checks, importing_from
from gamekit.language import ENGLISH, language_restored, set_language
from gamekit.teaching.challenges import Challenge, Challenges
from gamekit.teaching.exercises import Prediction

_TASK = re.compile(r"\*\*Challenge (\d+) (★+)\*\*")
_ENGLISH = Catalogue(ENGLISH)


@dataclass
class Exercise:
    """`period` counts from 0 within its lesson. `lines` and `functions` are what the worked answer adds."""

    number: int
    title: str
    kind: str
    stars: int
    period: int
    is_core: bool
    lines: int
    functions: int


@dataclass
class Outline:
    """`needs` is None for a lesson that builds on every earlier one."""

    name: str
    number: int
    title: str
    needs: list[int] | None
    source: Source
    exercises: list[Exercise]

    @property
    def periods(self) -> int:
        return self.exercises[-1].period + 1


def outlines(sources: dict[str, Source], notebooks: Path) -> list[Outline]:
    """`sources` are by their notebooks' names. One with no challenges is no lesson."""
    with language_restored():
        set_language(ENGLISH)
        with importing_from(notebooks):
            return [
                _outline(name.removesuffix(".ipynb"), source)
                for name, source in sorted(sources.items())
                if source.challenges and name[:2].isdecimal()
            ]


def _outline(name: str, source: Source) -> Outline:
    imports = next(cell.source for cell in source.cells if cell.cell_type == "code")
    checks: Challenges = importlib.import_module(imported_checks([imports])[0]).challenges
    exercises, period, is_core = [], 0, True
    for cell in source.cells:
        tags = cell.metadata.get("tags", ())
        if "core-end" in tags:
            is_core = False
        if "lesson-end" in tags:
            period, is_core = period + 1, True
        for number, stars in _TASK.findall(cell.source):
            check, written = checks[int(number)], _written(source, int(number))
            kind = _kind(check, written[1])
            exercises.append(Exercise(int(number), check.title, kind, len(stars), period, is_core, *written))
    if [each.number for each in exercises] != [*checks]:
        raise ValueError(f"The source of {name} must set each of its checks once, as **Challenge 1 ★**")
    first = source.cells[0]
    title = first.source.partition("\n")[0].removeprefix("# ")
    return Outline(name, int(name[:2]), title, first.metadata.get("needs"), source, exercises)


def _kind(check: Challenge, functions: int) -> str:
    if check.exercise:
        return "predict" if isinstance(check.exercise, Prediction) else "order"
    if check.why is not None:
        return "mend"
    return "write" if functions else "change"


def _written(source: Source, number: int) -> tuple[int, int]:
    """The lines that are new or changed, and the functions that were empty or absent."""
    lines = functions = 0
    for cell in source.cells:
        if number in answers.numbers_in(cell.source) and not answers.is_card(cell.source):
            start, solved = (
                code.for_pupils(answers.choose(cell.source, n), _ENGLISH) for n in ((), {number})
            )
            lines += (_lines(solved) - _lines(start)).total()
            functions += len(_filled_functions(solved) - _filled_functions(start))
    return lines, functions


def _lines(program: str) -> Counter[str]:
    return Counter(line for line in program.splitlines() if line.strip()[:1] not in ("", "#"))


def _filled_functions(program: str) -> set[str]:
    functions = (node for node in ast.parse(program).body if isinstance(node, ast.FunctionDef))
    return {each.name for each in functions if not isinstance(each.body[0], ast.Pass)}
