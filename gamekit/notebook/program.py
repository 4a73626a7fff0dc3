"""The one way to find a notebook's game: run the cells as Run All would, and see which game they make.

A cell stops where it fails, and the next one goes on. No view and no card is shown.
"""

import ast
import asyncio
import builtins
import contextlib
import dataclasses
import io
import linecache
import re
import traceback
from collections.abc import Awaitable, Callable, Iterable, Iterator, Sequence
from typing import Any, NamedTuple

from gamekit.errors import UserError
from gamekit.host import hosted
from gamekit.language import translate
from gamekit.notebook.cells import Names, as_cell
from gamekit.notebook.magics import backslash_advice, parse_cell
from gamekit.notebook.running import file_of_cell, run_cell_async
from gamekit.notebook.statements import Statement, statements_of
from gamekit.notebook.trimming import is_harmless, needed, read_later

CHECKS = "challenges"
LONGEST_QUOTE = 300
_DEFINED = re.compile(r"^(?:def|class) +(\w+)|^(\w+) *=|^(?:from .*)?import (.*)", re.MULTILINE)
_MAKES_A_GAME = re.compile(r"\b(Text)?Game\(|^game *=", re.MULTILINE)


class Choice(NamedTuple):
    """Which game: the last that is given this `name`, in this `cell`. Either may be left open."""

    name: str | None = None
    cell: int | None = None


class MadeGame(NamedTuple):
    """`game` is a Game, which belongs to a higher layer. `name` is its variable, if it has one."""

    game: Any
    name: str | None
    statement: Statement


class FailedCode(NamedTuple):
    """`text` is the code that did not run, and `binds` what it would have defined.

    What `is_blocked` asked for typing or changed a file, so in the notebook itself it may have worked.
    """

    cell: int
    text: str
    binds: set[str]
    error: BaseException
    is_blocked: bool = False


class NotebookRun:
    """`ran` has the statements that worked, in the order in which they did. `harmless` are among them.

    `execute` runs a statement under a file's name, and fails if that takes too long.
    """

    def __init__(self, names: Names, execute: Callable[[Statement, str, Names], Awaitable[None]]) -> None:
        self.names, self._execute = names, execute
        self.ran: list[Statement] = []
        self.harmless: set[Statement] = set()
        self.games: list[MadeGame] = []
        self.failures: list[FailedCode] = []
        self._undefined: dict[str, FailedCode] = {}
        self._cards: set[str] = set()

    async def run(self, cells: Sequence[str]) -> None:
        waiting: list[tuple[str, list[Statement], FailedCode]] = []
        with contextlib.redirect_stdout(_Discarded()):
            for number, source in enumerate(cells):
                try:
                    text, statements = parse_cell(source)[0], statements_of(source, number)
                except (SyntaxError, ValueError, RecursionError) as error:
                    binds = set(re.findall(r"\w+", " ".join(map("".join, _DEFINED.findall(source)))))
                    self._fail(FailedCode(number, source, binds, error))
                else:
                    waiting += await self._run_cell(text, [*_one_import_each(statements)])
            # On the page, cells can be run in any order.
            while ready := next((each for each in waiting if self._can_go_on(each[2])), None):
                waiting.remove(ready)
                self.failures.remove(ready[2])
                waiting += await self._run_cell(*ready[:2], is_retry_of=ready[2])

    def choose(self, choice: Choice) -> MadeGame:
        """It is refused if code that it needs has failed."""
        chosen = [
            each
            for each in self.games
            if choice.cell in (None, each.statement.cell)
            and (choice.name in (None, each.name) or self.names.get(choice.name or "") is each.game)
        ]
        for failure in reversed(self.failures):
            is_meant = choice.name in (None, *failure.binds) and choice.cell in (None, failure.cell)
            is_later = not chosen or failure.cell > chosen[-1].statement.cell
            if is_meant and is_later and (choice.name or _MAKES_A_GAME.search(failure.text)):
                raise self._refusal(failure)
        if not chosen and choice.name and self.game_names:
            sentence = translate("There is no game called {name}. Choose from: {names}.")
            raise UserError(sentence.format(name=choice.name, names=", ".join(self.game_names)))
        if not chosen:
            raise self._refusal(self.failures[0]) if self.failures else no_game()
        self.require(chosen[-1].statement.uses)
        return chosen[-1]

    def require(self, names: Iterable[str]) -> None:
        """Refuse, if one of these or of the names that their functions read was lost in a failure."""
        names = set(names)
        for name in sorted(names | read_later(needed(self.ran, self.harmless, (), names))):
            if (failure := self._undefined.get(name)) and (failure.is_blocked or name not in self.names):
                raise self._refusal(failure)

    @property
    def game_names(self) -> list[str]:
        return [*dict.fromkeys(each.name for each in self.games if each.name)]

    async def _run_cell(
        self, text: str, statements: list[Statement], is_retry_of: FailedCode | None = None
    ) -> list[tuple[str, list[Statement], FailedCode]]:
        """Returns the rest of the cell, if it stopped for want of a name."""
        with as_cell(self.names, object(), text):
            for place, statement in enumerate(statements):
                try:
                    await self._run_statement(statement, file_of_cell(text))
                except (KeyboardInterrupt, GeneratorExit, asyncio.CancelledError):
                    raise
                except BaseException as error:
                    cause = self._undefined.get(_missing_name(error))
                    is_blocked = isinstance(error, EOFError | PermissionError) or (cause and cause.is_blocked)
                    rest = [statement] if is_blocked else statements[place:]
                    code, binds = "\n".join(each.text for each in rest), [each.binds for each in rest]
                    self._fail(FailedCode(statement.cell, code, set().union(*binds), error, bool(is_blocked)))
                    if not is_blocked:
                        is_stuck = is_retry_of and not place and str(error) == str(is_retry_of.error)
                        return [] if is_stuck else [(text, rest, self.failures[-1])]
        return []

    async def _run_statement(self, statement: Statement, file: str) -> None:
        if CHECKS in statement.imports:
            return self._cards.update(statement.binds)
        if statement.uses_at_once & self._cards or self._is_view(statement):
            return None
        made: list[Any] = []
        is_quiet = is_harmless(statement, self.names)
        before = dict(self.names) if statement.imports else None
        with _without_views(self.names, made):
            await self._execute(statement, file, self.names)
        if before is not None:  # Only running it shows what `import *` brings.
            statement.binds |= {name for name, value in self.names.items() if before.get(name) is not value}
        self.ran.append(statement)
        self.harmless |= {statement} if is_quiet else set()
        self._cards -= statement.binds
        for name in statement.binds:
            self._undefined.pop(name, None)
        for game in made:
            variables = (name for name in statement.binds if self.names.get(name) is game)
            self.games.append(MadeGame(game, min(variables, default=None), statement))
        return None

    def _is_view(self, statement: Statement) -> bool:
        """It shows a gallery or a game, or touches only the round that is being played."""
        value = self.names.get(statement.subject)
        is_gallery = str(getattr(value, "__module__", "")).startswith("gamekit.teaching.gallery")
        return is_gallery or (any(value is each.game for each in self.games) and "on" not in statement.calls)

    def _can_go_on(self, failure: FailedCode) -> bool:
        return _missing_name(failure.error) in self.names

    def _fail(self, failure: FailedCode) -> None:
        self.failures.append(failure)
        self._undefined |= dict.fromkeys(failure.binds, failure)

    def _refusal(self, failure: FailedCode) -> UserError:
        """It names the first cause, if one failure led to another."""
        for _ in self.failures:
            failure = self._undefined.get(_missing_name(failure.error), failure)
        return UserError(translate("The game needs code that fails:") + f"\n{error_in_cell(failure.error)}")


async def run_program(cells: Iterable[str], name: str | None, names: Names) -> Any:
    """For cells that were chosen already. Gives the Game of this `name`, or else the last one made."""
    made: list[Any] = []
    with _without_views(names, made):
        for number, source in enumerate(cells):
            await run_cell_async(source, names, number)
    if not made:
        raise no_game()
    game: Any = next((game for game in made if game is names.get(name or "")), made[-1])
    # As on the page, the cells below the game count from its first round.
    game.session.take_code_edits()
    return game


def no_game() -> UserError:
    return UserError(translate("There is no game here. It needs a line like: game = Game(start, draw)"))


def error_in_cell(error: BaseException) -> str:
    """The notebook's line, and the error under it."""
    places = [(frame.f_code.co_filename, line) for frame, line in traceback.walk_tb(error.__traceback__)]
    lines = [linecache.getline(*place) for place in places if place[0].startswith("<cell")]
    line, words = (error.text, error.msg) if isinstance(error, SyntaxError) else ("".join(lines[-1:]), error)
    words = backslash_advice(error) or words
    return f"{(line or '').strip()[:LONGEST_QUOTE]}\n{type(error).__name__}: {words}".strip()


@contextlib.contextmanager
def _without_views(names: Names, made: list[Any]) -> Iterator[None]:
    keyboard = builtins.input

    def no_input(prompt: object = "") -> str:
        """A game's guard puts an `input` of its own in place, which waits for nobody."""
        if builtins.input is keyboard:
            raise EOFError("EOF when reading a line")
        return builtins.input(prompt)

    given = {name: value for name, value in [("display", _nothing), ("input", no_input)] if name not in names}
    names |= given
    names.setdefault("__file__", "game.py")
    views = dict.fromkeys(("show_game", "show_card"), lambda *_: True)
    try:
        with hosted(game_made=made.append, run_tool=_nothing, **views):
            yield
    finally:
        for name in [name for name in given if names.get(name) is given[name]]:
            del names[name]


class _Discarded(io.StringIO):
    """An endless loop may print more than fits in memory."""

    def write(self, text: str) -> int:
        return len(text)


def _nothing(*_values: object, **_options: object) -> None:
    pass


def _missing_name(error: BaseException) -> str:
    return (error.name or "") if isinstance(error, NameError) else ""


def _one_import_each(statements: list[Statement]) -> Iterator[Statement]:
    """So that `import random, numpy` can lose the one that the game does not use."""
    for statement in statements:
        if isinstance(statement.node, ast.Import) and statement.node.names[1:]:
            for alias in statement.node.names:
                [single] = statements_of(f"import {ast.unparse(alias)}", statement.cell)
                ast.increment_lineno(single.node, statement.node.lineno - 1)
                yield dataclasses.replace(single, lines=statement.lines)
        else:
            yield statement
