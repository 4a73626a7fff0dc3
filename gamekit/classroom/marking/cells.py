"""Runs a pupil's cells from the top, with no kernel, and goes on past those that fail.

What a broken cell should have defined is taken from the lesson as it was handed out, where no challenge is
solved. So the game is still made, and the pupil loses only what that cell would have earned.
"""

import ast
import builtins
import inspect
import re
import sys
import types
from collections.abc import Callable, Iterable
from typing import Any, NoReturn

from gamekit.classroom.marking.problems import Problem
from gamekit.classroom.marking.reading import Cell, one_line
from gamekit.engine.errors import EndlessLoop
from gamekit.engine.rules import PARAMETERS
from gamekit.notebook.cells import Names, as_cell
from gamekit.notebook.running import file_of_cell
from gamekit.notebook.statements import statements_of

LONGEST_LINE, LONGEST_ERROR = 40, 200
# They only watch the code that they are given.
MAGICS_THAT_RUN = ("time", "capture", "prun")
_DEFINED = re.compile(r"^(?:def|class) +(\w+)|^(\w+) *=", re.MULTILINE)
_IS_CHECKED = re.compile(r"^(challenge\(|game *=)", re.MULTILINE)


class Halted(Exception):
    """This step was tried in an earlier process, which it ended. The argument is the kind of problem."""


class NobodyToType(Exception):
    pass


def problem_of(error: type[BaseException], words: str) -> Problem:
    kinds = {SystemExit: "exit", EndlessLoop: "endless", NobodyToType: "input", MemoryError: "memory"}
    return Problem(kinds[error]) if error in kinds else Problem("error", one_line(words, LONGEST_ERROR))


def without_extras(cells: list[Cell], starting: list[Cell], checks: str) -> list[Cell]:
    """A lesson ends with slow demonstrations. Untouched ones are left out, unless something names them."""
    last = max((index for index, cell in enumerate(starting) if _IS_CHECKED.search(cell.source)), default=0)
    extras = {cell.source for cell in starting[last + 1 :]}
    kept = [cell for cell in cells if cell.source not in extras]
    used = set(re.findall(r"\w+", re.sub("#.*", "", "\n".join(cell.source for cell in kept))))
    used |= set(re.findall(r"""["'](\w+)["']""", checks))
    defined = {name for source in extras for each in statements_of(source, 0) for name in each.binds}
    return cells if defined & used else kept


class Runner:
    """It takes the process over. `begin(step)` is called before any of the pupil's code, and may raise."""

    def __init__(self, starting: list[Cell], begin: Callable[[str], None]) -> None:
        self._starting, self._begin = starting, begin
        main = sys.modules["__main__"] = types.ModuleType("__main__")
        self.names: Names = vars(main)
        shell = _Shell(self.names)
        vars(builtins).update(
            input=_refuse_input, exit=sys.exit, quit=sys.exit, display=_nothing, get_ipython=lambda: shell
        )

    async def run(self, cells: list[Cell]) -> list[Problem]:
        failures: dict[int, BaseException] = {}
        for index, cell in enumerate(cells):
            if error := await self._run(cell.source, f"cell {index}"):
                failures[index] = error
                self._stand_in(cell, error, f"stand-in {index}")
        # On the page, cells can be run in any order.
        for index, error in list(failures.items()):
            if isinstance(error, NameError) and error.name in self.names:
                again = await self._run(cells[index].source, f"cell {index}")
                if not again and any(error.name in _defined_in(cell.source) for cell in cells[index:]):
                    del failures[index]
        return [_described(error, cells[index]) for index, error in failures.items()]

    async def _run(self, source: str, identity: str) -> BaseException | None:
        """One statement is one step, so those before an endless loop still count."""
        try:
            self._begin(identity)
            source, statements = _parsed(source)
            file = file_of_cell(source)
            with as_cell(self.names, identity, source):
                for number, statement in enumerate(statements):
                    self._begin(f"{identity}.{number}")
                    module = ast.Module([statement], [])
                    code = compile(module, file, "exec", ast.PyCF_ALLOW_TOP_LEVEL_AWAIT)
                    result = eval(code, self.names)
                    if code.co_flags & inspect.CO_COROUTINE:
                        await result
        except MemoryError:
            raise
        except BaseException as error:
            return error
        return None

    def _stand_in(self, cell: Cell, error: BaseException, step: str) -> None:
        missing = {error.name} if isinstance(error, NameError) and error.name else set()
        wanted = _defined_in(cell.source) | missing
        chosen = [
            statement
            for own in self._starting
            for statement in statements_of(own.source, 0)
            if statement.binds & wanted or (own.id == cell.id and statement.binds)
        ]
        # A teacher's own notebook has no starting cells. A rule that only fails lets its game be made.
        functions = {
            *re.findall(r"^def +([^\W\d]\w*)", cell.source, re.MULTILINE),
            *(missing & {*PARAMETERS}),
        }
        failing = [
            ({name}, f"def {name}(*values):\n    raise NameError({name!r})") for name in sorted(functions)
        ]
        for number, (binds, source) in enumerate([*((each.binds, each.text) for each in chosen), *failing]):
            if binds - self.names.keys():
                try:
                    self._begin(f"{step}.{number}")
                    exec(compile(source, file_of_cell(source), "exec"), self.names)
                except MemoryError:
                    raise
                except BaseException:
                    continue


class _Shell:
    """What IPython turns %magics and !commands into. No command is run."""

    def __init__(self, names: Names) -> None:
        self._names = names

    def run_line_magic(self, name: str, line: str) -> None:
        self.run_cell_magic(name, "", line)

    def run_cell_magic(self, name: str, _line: str, body: str) -> None:
        if name in MAGICS_THAT_RUN:
            source, _ = _parsed(body)
            exec(compile(source, file_of_cell(source), "exec"), self._names)

    def getoutput(self, *_command: object) -> list[str]:
        return []

    def system(self, *_command: object) -> None:
        pass


def _parsed(source: str) -> tuple[str, list[ast.stmt]]:
    try:
        return source, ast.parse(source).body
    except SyntaxError:
        # Slow to import, and most notebooks are plain Python.
        from IPython.core.inputtransformer2 import TransformerManager

        source = TransformerManager().transform_cell(source)
        return source, ast.parse(source).body


def _defined_in(source: str) -> set[str]:
    """By lines, since Python may not be able to read it."""
    return {name for names in _DEFINED.findall(source) for name in names if name}


def _described(error: BaseException, cell: Cell) -> Problem:
    if isinstance(error, Halted):
        problem = Problem(str(error))
    else:
        words = error.msg if isinstance(error, SyntaxError) else error
        problem = problem_of(type(error), f"{type(error).__name__}: {words}")
    return problem._replace(cell=one_line(_first(cell.source.splitlines()), LONGEST_LINE))


def _first(lines: Iterable[str]) -> str:
    return next(filter(str.strip, lines), "…")


def _refuse_input(_prompt: object = "") -> NoReturn:
    raise NobodyToType


def _nothing(*_values: Any, **_options: Any) -> None:
    pass
