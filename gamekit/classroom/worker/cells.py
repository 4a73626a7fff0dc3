"""Runs a pupil's cells from the top, and goes on past each statement that fails.

What is then still undefined is taken from a cell of the wrong kind, or else from the lesson as it was handed
out, where no challenge is solved. So the game is still made, and the pupil loses only what is really missing.
"""

import re
from collections.abc import Callable, Collection, Iterable, Sequence
from typing import NamedTuple

from gamekit.classroom.marking.problems import Problem
from gamekit.classroom.worker.job import Halted
from gamekit.engine.errors import EndlessLoop
from gamekit.engine.rules import Rules
from gamekit.language import translate
from gamekit.notebook.cells import Names
from gamekit.notebook.definitions import statements_in
from gamekit.notebook.reading import Cell
from gamekit.notebook.running import run_cell_async
from gamekit.teaching.mistakes import explain, explain_syntax

GAME = "game"
# The number of a statement that stands for its whole cell, which Python could not read.
WHOLE = -1


class NobodyToType(Exception):
    pass


class _Skipped(Exception):
    pass


class _Code:
    """A cell that Python cannot read has no `statements`."""

    def __init__(self, cell: Cell) -> None:
        self.cell, self.statements = cell, statements_in(cell.source)

    @property
    def binds(self) -> set[str]:
        return {name for each in self.statements for name in each.binds}

    @property
    def first_line(self) -> str:
        return next(filter(str.strip, self.cell.source.splitlines()), "…")


class _Failure(NamedTuple):
    code: _Code
    number: int
    problem: Problem
    undefined: str | None

    def may_define(self, name: str) -> bool:
        if self.number == WHOLE:
            return name in re.findall(r"\w+", self.code.cell.source)
        return any(name in each.binds for each in self.code.statements[self.number : self.number + 1])


def problem_of(error: type[BaseException], words: str) -> Problem:
    """`words` are the error's name and message."""
    kinds = {SystemExit: "exit", EndlessLoop: "endless", NobodyToType: "input"}
    if issubclass(error, ImportError) and (module := re.search(r"[Mm]odule (?:named )?'([\w.]+)'", words)):
        return Problem("import", module[1])
    return Problem(kinds[error]) if error in kinds else Problem("error", words)


class MarkingRun:
    """`begin(step)` is called before any of the pupil's code, and may raise Halted."""

    def __init__(self, names: Names, begin: Callable[[str], None]) -> None:
        self._names, self._begin = names, begin
        self._failures: list[_Failure] = []
        self._notes: list[Problem] = []
        self._runs = 0
        self._place, self._has_asked = "", False

    async def run(self, cells: list[Cell], lesson: Sequence[Cell], checked: list[str]) -> list[Problem]:
        """`lesson` has the code cells that were handed out. `checked` are the names that checks may read."""
        extras = _extras(lesson)
        written = [_Code(cell) for cell in cells if cell.kind == "code"]
        own = [code for code in written if code.cell.source.strip() not in extras]
        for code in own:
            await self._run(code)
        await self._retry()
        ids = {cell.id for cell in cells}
        spares = [
            *((_Code(cell), "wrong kind") for cell in cells if cell.kind != "code"),
            *((code, "") for code in written if code.cell.source.strip() in extras),
            *((_Code(cell), "undefined" if cell.id in ids else "missing") for cell in lesson),
        ]
        await self._fill_in(spares, {GAME, *checked, *_used_by(own)})
        await self._make_game_anyway()
        firsts = {each.code: each.problem for each in reversed(self._failures)}
        return list(dict.fromkeys([*self._notes, *reversed(firsts.values())]))

    def input(self, _prompt: object = "") -> str:
        """As if Enter were pressed, so that what follows still runs. Only once, since a loop may insist."""
        if self._has_asked:
            raise NobodyToType
        self._has_asked = True
        self._notes.append(Problem("input", cell=self._place))
        return ""

    async def _run(self, code: _Code, only: Collection[int] | None = None) -> None:
        """One statement is one step, so an endless loop or a crash costs no other."""
        self._runs += 1
        step, self._place = f"run {self._runs}", code.first_line

        def before(number: int) -> None:
            if only is not None and number not in only:
                raise _Skipped
            self._has_asked = False
            self._begin(f"{step}.{number}")

        def note(number: int, error: BaseException) -> None:
            if isinstance(error, MemoryError):
                raise error
            if not isinstance(error, _Skipped):
                problem = self._described(error, code.cell.source)._replace(cell=code.first_line)
                undefined = error.name if isinstance(error, NameError) else None
                self._failures.append(_Failure(code, number, problem, undefined))

        try:
            self._begin(step)
            await run_cell_async(code.cell.source, self._names, step, before, note)
        except Exception as error:
            note(WHOLE, error)

    async def _retry(self) -> None:
        """On the page, cells can be run in any order. So a name may be defined below its use."""
        tried: set[tuple[_Code, int, str | None]] = set()
        while ready := [
            each
            for each in self._failures
            if each.undefined in self._names and (each.code, each.number, each.undefined) not in tried
        ]:
            code, number, _, undefined = ready[0]
            tried.add((code, number, undefined))
            self._failures.remove(ready[0])
            await self._run(code, only=[number])

    async def _fill_in(self, spares: list[tuple[_Code, str]], wanted: set[str]) -> None:
        """Each spare comes with the kind of problem that using it shows. The first that helps is used."""
        while helpful := [each for each in spares if each[0].binds & wanted - self._names.keys()]:
            code, kind = helpful[0]
            spares.remove(helpful[0])
            absent = code.binds - self._names.keys()
            unexplained = [
                name
                for name in sorted(absent & wanted)
                if not any(f.may_define(name) for f in self._failures)
            ]
            if kind == "wrong kind" or (kind and unexplained):
                self._notes.append(Problem(kind, ", ".join(unexplained), code.first_line))
            # One such as `game.on(...)` defines nothing, and goes with the names that it is about.
            chosen = [
                number
                for number, each in enumerate(code.statements)
                if each.binds & absent or (not each.binds and each.uses & code.binds <= absent)
            ]
            await self._run(code, chosen)
            await self._retry()
            wanted |= _used_by([code])

    async def _make_game_anyway(self) -> None:
        """A teacher's own notebook has no lesson to take a rule from. One that only fails will do."""
        while stuck := [
            each
            for each in self._failures
            if each.undefined and each.undefined not in self._names and each.may_define(GAME)
        ]:
            name = str(stuck[0].undefined)
            if not any(each.may_define(name) for each in self._failures):
                self._notes.append(stuck[0].problem)
            await self._run(_Code(Cell("", f"def {name}(*values):\n    raise NameError({name!r})")))
            if name not in self._names:
                return
            await self._retry()

    def _described(self, error: BaseException, source: str) -> Problem:
        """In the words that the pupil saw under the cell."""
        if isinstance(error, Halted):
            return Problem(str(error))
        if isinstance(error, ModuleNotFoundError):
            sentence = str(error)
        elif isinstance(error, SyntaxError) and not (error.filename or "").endswith(".py"):
            sentence = explain_syntax(error, source)
        else:
            sentence = self._explained(error)
        return problem_of(type(error), f"{type(error).__name__}: {sentence}")

    def _explained(self, error: BaseException) -> str:
        try:
            return explain(error, Rules.of_no_game(self._names)).sentence
        except Exception:  # The pupil's code may have broken what the explanation needs.
            return translate("Python could not finish this line.")


def _extras(lesson: Sequence[Cell]) -> set[str]:
    """A lesson ends with slow demonstrations. While they are unedited, they run only if they are needed."""
    last = max((index for index, cell in enumerate(lesson) if GAME in cell.tags), default=len(lesson))
    return {cell.source.strip() for cell in lesson[last + 1 :]}


def _used_by(cells: Iterable[_Code]) -> set[str]:
    return {name for code in cells for each in code.statements for name in each.uses}
