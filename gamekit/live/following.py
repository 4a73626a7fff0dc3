"""Which definitions a game takes up as its notebook's cells are run.

A function that is defined in a cell that calls `Game(...)` belongs to that game. Any other new
definition reaches every game that follows its name.
"""

import contextlib
import weakref
from collections.abc import Iterable, Iterator
from types import FunctionType
from typing import Any, NamedTuple

from gamekit.engine.rules import PARAMETERS, Rule, Rules
from gamekit.notebook.cells import CellRun, Names, after_every_cell, cell_of_file
from gamekit.notebook.definitions import definitions_of

_living: "weakref.WeakSet[LiveRules]" = weakref.WeakSet()
_given_to_a_game: "weakref.WeakSet[FunctionType]" = weakref.WeakSet()


class Definition(NamedTuple):
    function: Any
    cell: CellRun | None


class LiveRules(Rules):
    """`home` is Python's file name for the cell that calls `Game`, unless a function does."""

    def __init__(self, home: str | None = None, **given: Rule | None) -> None:
        super().__init__(**given)
        self._home = home
        self._followed = {
            role: function.__name__
            for role, function in self.functions.items()
            if self.namespace.get(getattr(function, "__name__", "")) is function is not None
        }
        self._definitions: dict[str, list[Definition]] = {}
        self._last_seen: dict[str, FunctionType] = {}
        self._homes: set[str | None] = self.namespace.setdefault("_gamekit_homes", set())
        self._homes.add(home)
        self._is_newest = True
        self._stand_ins: Names = {}
        self.follow_edits()
        for older in list(_living):
            if older.namespace is self.namespace:
                older._is_newest = False
        _living.add(self)
        after_every_cell(_follow_edits)

    @property
    def lost(self) -> list[str]:
        """The names of its rules that no cell defines any more."""
        gone = definitions_of(self.namespace).gone
        return [name for name in self._followed.values() if name in gone]

    def check(self) -> None:
        for name in self.lost:
            raise NameError(f"name {name!r} is not defined", name=name)
        super().check()

    @contextlib.contextmanager
    def standing_in(self, definitions: Names) -> Iterator[None]:
        """For a while, these take the place of the notebook's own."""
        self.follow_edits()
        before = {name: self.namespace[name] for name in definitions if name in self.namespace}
        self._stand_ins = {name: definitions[name] for name in before}
        self.namespace.update(self._stand_ins)
        for name in before:
            self.kept.pop(name, None)
        self._follow_names()
        try:
            yield
        finally:
            self.namespace.update(before)
            self._stand_ins = {}
            self.follow_edits()

    def follow_edits(self) -> None:
        if self._stand_ins:
            return
        self.kept.clear()
        for name, latest in list(self.namespace.items()):
            if self._is_own(latest):
                if latest is not self._last_seen.get(name):
                    self._consider(name, latest)
                if (mine := self._definitions[name][-1].function) is not latest:
                    self.kept[name] = mine
        self._follow_names()
        _given_to_a_game.update(filter(self._is_own, self.functions.values()))

    def as_edited(self, function: Rule) -> Rule:
        """The latest definition of one of the notebook's functions. Anything else is given back as it is."""
        standing = self._definitions.get(name := getattr(function, "__qualname__", ""))
        edited: Rule = function
        if standing and self._is_own(function):
            edited = self._stand_ins.get(name, standing[-1].function)
        return edited

    def names_used_by(self, roles: Iterable[str]) -> set[str]:
        roles = list(roles)
        return super().names_used_by(roles) | {
            self._followed[role] for role in roles if role in self._followed
        }

    def forgotten(self) -> list[str]:
        """Roles for which the notebook has a function that neither this game nor any other was given."""
        written = {
            role: self.namespace.get(role) for role in sorted(PARAMETERS.keys() - self.functions.keys())
        }
        roles = [
            role for role, rule in written.items() if self._is_own(rule) and rule not in _given_to_a_game
        ]
        return [role for role in roles if self._is_newest and role not in self.names_used_by(self.functions)]

    def _follow_names(self) -> None:
        for role, name in self._followed.items():
            if isinstance(rule := self.kept.get(name) or self.namespace.get(name), FunctionType):
                self.functions[role] = rule

    def _consider(self, name: str, function: FunctionType) -> None:
        self._last_seen[name], file = function, function.__code__.co_filename
        cell = cell_of_file(self.namespace, file)
        # What an earlier run of that cell defined is withdrawn, even if the new one is for another game.
        standing = [
            each
            for each in self._definitions.get(name, [])
            if not (cell and each.cell and each.cell is not cell and each.cell.identity == cell.identity)
        ]
        is_anothers = file in self._homes and (file != self._home or function in _given_to_a_game)
        if not (standing and is_anothers):
            standing = [*standing[-1:], Definition(function, cell)]
        self._definitions[name] = standing

    def _is_own(self, value: Any) -> bool:
        return isinstance(value, FunctionType) and value.__globals__ is self.namespace


def _follow_edits() -> None:
    """At once, since the next cell of a Run All may define the same name for another game."""
    for rules in list(_living):
        rules.follow_edits()
