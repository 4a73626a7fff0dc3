"""A game's functions, checked, and the notebook's names that they use."""

import functools
import inspect
from collections.abc import Callable, Iterable
from types import FunctionType, ModuleType
from typing import Any, TypeAlias, TypeVar

from gamekit.engine.errors import Place, plain
from gamekit.engine.history.reach import Reach
from gamekit.engine.values import brief
from gamekit.language import translate

Rule: TypeAlias = Callable[..., object]
AnyRules = TypeVar("AnyRules", bound="Rules")

PARAMETERS = {
    "start": ("world",),
    "draw": ("world", "screen"),
    "update": ("world", "dt"),
    "click": ("world", "mouse"),
    "drag": ("world", "mouse"),
    "drop": ("world", "mouse"),
    "key": ("world", "name"),
}
# The one function of a text game. It has no parameters.
PROGRAM = "program"
REQUIRED = ("start", "draw", PROGRAM)


class Rules:
    """`functions` maps each role, such as "click", to the function that plays it now.

    While the game runs, each of `kept` stands in for the notebook's function of that name.
    """

    def __init__(self, **given: Rule | None) -> None:
        self.functions: dict[str, Any] = {
            role: function for role, function in given.items() if function is not None or role in REQUIRED
        }
        self.namespace: dict[str, Any] = next(
            (f.__globals__ for f in map(_unwrapped, self.functions.values()) if isinstance(f, FunctionType)),
            {},
        )
        self.kept: dict[str, Any] = {}

    @classmethod
    def of_no_game(cls: type[AnyRules], namespace: dict[str, Any]) -> AnyRules:
        rules = cls()
        rules.namespace = namespace
        return rules

    def check(self) -> None:
        """Raise a TypeError for a rule that the kit could not call."""
        for role, function in self.functions.items():
            require_function(function, role)
            check_parameters(function, PARAMETERS.get(role, ()))

    def reach_of(self, roles: Iterable[str]) -> Reach:
        """All the functions, classes and values that these rules use, directly or through others."""
        reach = Reach(self.namespace, self.kept)
        reach.explore(self.functions[role] for role in roles)
        return reach

    def names_used_by(self, roles: Iterable[str]) -> set[str]:
        names = self.reach_of(roles).names & self.namespace.keys()
        return {name for name in names if not isinstance(self.namespace[name], ModuleType)}


def require_function(function: object, role: str = "function") -> None:
    if not callable(function):
        sentence = translate(
            "{role} should be a function's name, with no ( ), but it is {value}.",
            role=role,
            value=brief(function),
        )
        raise plain(TypeError, sentence)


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
