"""A game's functions: checked, and kept up with the notebook as its cells are run again."""

import contextlib
import dis
import functools
import inspect
import weakref
from collections.abc import Callable, Iterable, Iterator
from types import CodeType, FunctionType, ModuleType
from typing import Any, NamedTuple, TypeAlias

from gamekit.engine.copies import fingerprint
from gamekit.engine.errors import Place, plain
from gamekit.engine.values import brief
from gamekit.language import translate

Rule: TypeAlias = Callable[..., object]

PARAMETERS = {
    "start": ("world",),
    "draw": ("world", "screen"),
    "update": ("world", "dt"),
    "click": ("world", "mouse"),
    "drag": ("world", "mouse"),
    "drop": ("world", "mouse"),
    "key": ("world", "name"),
}
REQUIRED = ("start", "draw")

_given_to_a_game: "weakref.WeakSet[FunctionType]" = weakref.WeakSet()


class Edition(NamedTuple):
    """The rules, and the notebook's names that they use, between one edit and the next."""

    functions: dict[str, Any]
    names: dict[str, Any]


class Rules:
    """`functions` maps each role, such as "click", to the function that plays it now.

    `maker` names the function that made the game, if a cell did not make it directly.
    """

    def __init__(self, maker: str | None = None, **given: Rule | None) -> None:
        self._maker = maker
        self.functions: dict[str, Any] = {
            role: function for role, function in given.items() if function is not None or role in REQUIRED
        }
        self.namespace: dict[str, Any] = next(
            (f.__globals__ for f in map(_unwrapped, self.functions.values()) if isinstance(f, FunctionType)),
            {},
        )
        self._followed = {
            role: function.__name__
            for role, function in self.functions.items()
            if self.namespace.get(getattr(function, "__name__", "")) is function is not None
        }
        self._before_last_edit: dict[str, Any] = {}
        _given_to_a_game.update(filter(self._is_own, self.functions.values()))

    def follow_edits(self) -> None:
        """Take up each rule that a cell has defined anew."""
        for role, name in self._followed.items():
            latest = self.namespace.get(name)
            if isinstance(latest, FunctionType) and latest is not self.functions[role]:
                self._before_last_edit[role] = self.functions[role]
                self.functions[role] = latest
                _given_to_a_game.add(latest)

    def give_way_to(self, newer: "Rules") -> None:
        """Step back from definitions that turn out to have been written for a newer game."""
        self.follow_edits()
        if self._maker and self._maker == newer._maker:
            return  # Two of a kind, such as two puzzles, go on sharing their rules.
        for role in list(self._followed):
            if role in self._before_last_edit and self.functions[role] is newer.functions.get(role):
                self.functions[role] = self._before_last_edit.pop(role)
                del self._followed[role]

    def edition(self) -> Edition:
        used = self.names_used_by(self.functions)
        return Edition(dict(self.functions), {name: self.namespace.get(name) for name in used})

    @contextlib.contextmanager
    def as_in(self, edition: Edition) -> Iterator[None]:
        """Put an earlier edition back for a while."""
        functions, self.functions = self.functions, edition.functions
        earlier = {name: value for name, value in edition.names.items() if name in self.namespace}
        latest = {name: self.namespace[name] for name in earlier}
        self.namespace.update(earlier)
        try:
            yield
        finally:
            self.functions = functions
            self.namespace.update(latest)

    def check(self) -> None:
        """Raise a TypeError for a rule that the kit could not call."""
        for role, function in self.functions.items():
            if not callable(function):
                sentence = translate(
                    "{role} should be a function's name, with no ( ), but it is {value}.",
                    role=role,
                    value=brief(function),
                )
                raise plain(TypeError, sentence)
            check_parameters(function, PARAMETERS[role])

    def forgotten(self) -> list[str]:
        """Roles for which the notebook has a function that neither this game nor any other was given."""
        unused = PARAMETERS.keys() - self.functions.keys() - self.names_used_by(self.functions)
        written = {role: self.namespace.get(role) for role in sorted(unused)}
        return [role for role, rule in written.items() if self._is_own(rule) and rule not in _given_to_a_game]

    def names_used_by(self, roles: Iterable[str]) -> set[str]:
        """The notebook's names that these rules read, directly or through other functions."""
        roles = list(roles)
        names = {self._followed[role] for role in roles if role in self._followed}
        waiting = [_unwrapped(self.functions[role]) for role in roles]
        while waiting:
            value = waiting.pop()
            if inspect.isclass(value) and value.__module__ == self.namespace.get("__name__"):
                waiting.extend(vars(value).values())
            elif self._is_own(value):
                found = set(names_in(value.__code__)) & self.namespace.keys() - names
                names |= found
                waiting.extend(self.namespace[name] for name in found)
        return {name for name in names if not isinstance(self.namespace.get(name), ModuleType)}

    def attributes_set_by_start(self) -> set[str]:
        functions = [self.functions["start"], *map(self.namespace.get, self.names_used_by(["start"]))]
        return {
            instruction.argval
            for function in functions
            if isinstance(function, FunctionType)
            for instruction in dis.get_instructions(function)
            if instruction.opname == "STORE_ATTR"
        }

    def versions(self) -> dict[str, object]:
        """For each name that the game uses, something that differs once its meaning does."""
        values = {name: self.namespace.get(name) for name in self.names_used_by(self.functions)}
        values.update({name: self.functions[role] for role, name in self._followed.items()})
        return {
            name: _meaning(value.__code__) if isinstance(value, FunctionType) else fingerprint(value)
            for name, value in values.items()
        }

    def _is_own(self, value: object) -> bool:
        return isinstance(value, FunctionType) and value.__globals__ is self.namespace


def check_parameters(function: Rule, expected: tuple[str, ...]) -> None:
    """Raise a TypeError unless `function` can be called with values for `expected`, in that order."""
    try:
        signature = inspect.signature(function)
    except ValueError:  # Some built-in functions have none.
        return
    name, found = getattr(function, "__name__", "function"), tuple(signature.parameters)
    wanted = f"def {name}({', '.join(expected)}):"
    try:
        signature.bind(*expected)
        fits = found == expected or sorted(found) != sorted(expected)
    except TypeError:
        fits = False
    if not fits:
        sentence = translate(
            "I expected {wanted} but found ({found}).", wanted=wanted, found=", ".join(found)
        )
        raise plain(TypeError, sentence, place_of(function))
    if inspect.iscoroutinefunction(function) or inspect.isgeneratorfunction(function):
        sentence = translate("{name} should be a plain function, without async or yield.", name=name)
        raise plain(TypeError, sentence, place_of(function))


def place_of(function: Rule) -> Place | None:
    code = getattr(_unwrapped(function), "__code__", None)
    return Place(code.co_filename, code.co_firstlineno, code.co_name) if code else None


def _unwrapped(function: Any) -> Any:
    return (
        function.func if isinstance(function, functools.partial) else getattr(function, "__func__", function)
    )


def names_in(code: CodeType) -> Iterator[str]:
    yield from code.co_names
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from names_in(constant)


def _meaning(code: CodeType) -> object:
    """A function's code without its line numbers, which move when a neighbour is edited."""
    constants = tuple(_meaning(each) if isinstance(each, CodeType) else each for each in code.co_consts)
    return code.co_code, code.co_names, code.co_varnames, constants
