"""Picks one game's code out of a notebook: the statement that makes it, and all that this depends on."""

import ast
import builtins
import copy
import os
import re
from collections import defaultdict
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import NamedTuple

from gamekit.errors import UserError
from gamekit.language import translate
from gamekit.notebook.names import called_name, names_in
from gamekit.notebook.reading import Cell, read_notebook
from gamekit.notebook.statements import Definition, Import, Statement, note_changes, root_name, statements_of

GIVEN = frozenset(
    {*vars(builtins), "__file__", "__module__", "__annotations__", "__conditional_annotations__"}
)


class Choice(NamedTuple):
    """Which game: the last that is given this `name`, in this `cell`. Either may be left open."""

    name: str | None = None
    cell: int | None = None


class Program(NamedTuple):
    """`cells` run from first to last. `name` is the game's variable, if it has one."""

    cells: list[str]
    name: str | None
    notes: list[str]


def pick_program(cells: Sequence[str], choice: Choice, names_of: Callable[[str], set[str]]) -> Program:
    """`names_of` tells what `from module import *` would bring."""
    statements: list[Statement] = []
    broken: list[tuple[str, Exception]] = []
    for number, source in enumerate(cells):
        try:
            statements += statements_of(source, number)
        except (SyntaxError, ValueError, RecursionError) as error:
            broken.append((source, error))
    for each in statements:
        if _is_star_import(each.node):
            each.binds = names_of(getattr(each.node, "module", None) or "")
    note_changes(statements)
    games = _games(statements)
    chosen = [
        each for each in games if choice.name in (None, *each.binds) and choice.cell in (None, each.cell)
    ]
    names = ", ".join(dict.fromkeys(filter(None, map(_variable, games))))
    if not chosen:
        _blame(broken, r"\bGame\(")
        if names and choice.name:
            sentence = translate("There is no game called {name}. Choose from: {names}.")
            raise UserError(sentence.format(name=choice.name, names=names))
        raise UserError(translate("There is no game here. It needs a line like: game = Game(start, draw)"))
    game = chosen[-1]
    needs = _Needs(statements, game, games)
    notes = []
    if choice == Choice() and "," in names:
        sentence = translate(
            "This is the last game of several. To take another, add --game and one of: {names}."
        )
        notes.append(sentence.format(names=names))
    for name in sorted(needs.undefined()):
        _blame(broken, rf"^\s*(def|class|import|from .* import.*) {name}\b|^{name} *=")
        notes.append(translate("The game uses {name}, but no cell defines it.", name=name))
    return Program(_as_cells(needs.in_order(), needs.names), choice.name or _variable(game), notes)


class _Needs:
    """The game's own statement goes last, since a live game follows the cells that are run after it."""

    def __init__(self, statements: list[Statement], game: Statement, games: list[Statement]) -> None:
        shown = {name for each in games if (name := _variable(each))}
        subscribing = [each for each in statements[statements.index(game) :] if _subscribes(each, game)]
        # What a later game's cell defines is that game's, unless there is nothing else of that name.
        later_homes = {each.cell for each in games if each.cell > game.cell}
        others = [each for each in statements if each not in games and not each.uses_at_once & shown]
        own = {name for each in others if each.cell not in later_homes for name in each.binds}
        others = [
            each for each in others if each.cell not in later_homes or not (each.binds | each.changes) & own
        ]
        self._all = [*others, game, *subscribing]
        self._place = {each: place for place, each in enumerate(self._all)}
        self._touching: dict[str, list[Statement]] = defaultdict(list)
        for each in [*others, game]:
            for name in each.binds | each.changes:
                self._touching[name].append(each)
        self.names: set[str] = set()
        self._kept: set[Statement] = set()
        self._after: dict[Statement, set[Statement]] = defaultdict(set)
        self._asked: set[tuple[str, Statement, bool]] = set()
        self._game = game
        self._language = [each for each in others if "set_language" in each.calls][-1:]
        settings = [each for each in others if _is_setting(each)]
        self._waiting = [*self._language, *settings, game, *subscribing]
        self._keep_all()
        if self.undefined():
            # An unknown library's `import *` may be where they come from.
            self._waiting = [each for each in others if _is_star_import(each.node) and not each.binds]
            self._keep_all()

    def undefined(self) -> set[str]:
        kept = self._kept
        assigned = {name for each in kept for name in names_in(each.code, ("STORE_GLOBAL", "STORE_NAME"))}
        return self.names - GIVEN - assigned - {name for each in kept for name in each.binds}

    def in_order(self) -> list[Statement]:
        """The notebook's own order, but for what is used above the cell that defines it."""
        done: dict[Statement, None] = {}
        begun: set[Statement] = set()

        def visit(statement: Statement) -> None:
            if statement not in begun:
                begun.add(statement)
                for earlier in sorted(self._after[statement], key=self._place.__getitem__):
                    visit(earlier)
                done[statement] = None

        kept = sorted(self._kept, key=self._place.__getitem__)
        imports = [each for each in kept if self._language and each.cell == self._language[0].cell]
        for statement in [
            *(each for each in imports if isinstance(each.node, Import)),
            *self._language,
            *kept,
        ]:
            visit(statement)
        return list(done)

    def _keep_all(self) -> None:
        while self._waiting:
            statement = self._waiting.pop()
            if statement not in self._kept:
                self._kept.add(statement)
                for name in statement.uses_at_once:
                    self._need(name, statement, may_call=bool(statement.calls))
                for name in names_in(statement.code, ("LOAD_GLOBAL",)):
                    self._need(name, self._game, may_call=False)

    def _need(self, name: str, user: Statement, may_call: bool) -> None:
        if (name, user, may_call) in self._asked:
            return
        self._asked.add((name, user, may_call))
        self.names.add(name)
        for giver in self._givers(name, user):
            self._waiting.append(giver)
            self._after[user].add(giver)
            if may_call and isinstance(giver.node, Definition):
                for inner in giver.uses:
                    self._need(inner, user, may_call)

    def _givers(self, name: str, user: Statement) -> list[Statement]:
        """The last statement above `user` that sets `name` afresh, and those since that change it."""
        touching = [each for each in self._touching[name] if each is not user]
        above = [each for each in touching if self._place[each] < self._place[user]]
        fresh = [place for place, each in enumerate(above) if each.replaces(name)]
        if fresh or any(name in each.binds for each in above):
            return above[max(fresh, default=0) :]
        # A loop's variable is its own, whatever a cell below calls by that name.
        if name in user.binds and not isinstance(user.node, ast.AugAssign | ast.Assign):
            return above
        return above + [each for each in touching if name in each.binds and each is not self._game][:1]


def _games(statements: list[Statement]) -> list[Statement]:
    """Those that call `Game`, or a function of the notebook's that does."""
    nodes = [node for each in statements for node in ast.walk(each.node)]
    makers = {"Game"} | {
        n.asname for n in nodes if isinstance(n, ast.alias) and n.name == "Game" and n.asname
    }
    calls = {
        each.node.name: {called_name(node) for node in ast.walk(each.node) if isinstance(node, ast.Call)}
        for each in statements
        if isinstance(each.node, ast.FunctionDef)
    }
    while more := {name for name, called in calls.items() if called & makers} - makers:
        makers |= more
    return [each for each in statements if each.calls & makers]


def _variable(game: Statement) -> str | None:
    is_assignment = isinstance(game.node, ast.Assign | ast.AnnAssign)
    return min(game.binds, default=None) if is_assignment else None


def _subscribes(statement: Statement, game: Statement) -> bool:
    match statement.node:
        case ast.Expr(value=ast.Call(func=ast.Attribute(attr="on") as method)):
            return root_name(method) in game.binds
    return False


def _is_setting(statement: Statement) -> bool:
    """It changes how other code runs, though through no name."""
    match statement.node:
        case ast.ImportFrom(module="__future__"):
            return True
        case ast.Expr(value=ast.Call() as call):
            return called_name(call) in ("seed", "setrecursionlimit")
    return False


def _is_star_import(node: ast.stmt) -> bool:
    return isinstance(node, ast.ImportFrom) and node.names[0].name == "*"


def _blame(broken: list[tuple[str, Exception]], pattern: str) -> None:
    for source, error in broken:
        if re.search(pattern, source, re.MULTILINE):
            sentence = translate("The game needs code that Python cannot read:")
            line = (getattr(error, "text", None) or "").strip()[:300]
            raise UserError(f"{sentence}\n{line}\n{type(error).__name__}: {getattr(error, 'msg', error)}")


def _as_cells(statements: list[Statement], needed: set[str]) -> list[str]:
    cells: list[str] = []
    for before, each in zip([None, *statements], statements, strict=False):
        text = _needed_text(each, needed)
        if before and before.cell == each.cell:
            cells[-1] += ("\n" if 0 <= each.lines[0] - before.lines[1] <= 1 else "\n\n") + text
        else:
            cells.append(text)
    return cells


def _needed_text(statement: Statement, needed: set[str]) -> str:
    """`import random, numpy` loses the name that the game does not use."""
    node = statement.node
    if not isinstance(node, Import):
        return statement.text
    shorter = copy.copy(node)
    shorter.names = [each for each in node.names if (each.asname or each.name.partition(".")[0]) in needed]
    return ast.unparse(shorter) if 0 < len(shorter.names) < len(node.names) else statement.text


def game_cells(file: Path) -> list[Cell]:
    """The code cells tagged `rules`, down to the first that is tagged `game`, and that one."""
    if not os.path.lexists(file):
        raise UserError(translate("{file} is missing. `gamekit copy FOLDER` makes it.", file=file))
    chosen: list[Cell] = []
    for cell in read_notebook(file).code_cells:
        if "game" in cell.tags:
            return [*chosen, cell]
        if "rules" in cell.tags:
            chosen.append(cell)
    raise UserError(translate("{file} has no cell with the tag “game”.", file=file))
