"""The one way to look at the value of a piece of a pupil's code. None of the pupil's functions is run."""

import ast
import builtins
import functools
import math
import operator
from collections.abc import Callable, Mapping
from typing import Any

from gamekit.engine.inputs import Mouse
from gamekit.notebook.trees import MISSING

NUMBERS = (int, float, bool)
CONTAINERS = (list, tuple, str, dict, set, frozenset)
PURE_FUNCTIONS = (len, abs, round, min, max, int, math.dist, math.hypot, Mouse.distance_to)
SIGNS: dict[type, Callable[[Any, Any], Any]] = {
    ast.Add: operator.add, ast.Sub: operator.sub, ast.Mult: operator.mul, ast.Div: operator.truediv,
    ast.FloorDiv: operator.floordiv, ast.Mod: operator.mod,
    ast.Lt: operator.lt, ast.LtE: operator.le, ast.Gt: operator.gt, ast.GtE: operator.ge,
}  # fmt: skip


def value_of(node: ast.AST | None, *scopes: Mapping[str, Any]) -> Any:
    """MISSING if it has none, or where finding it out might change something. The first scope comes first."""
    try:
        return _value(node, (*scopes, vars(builtins)))
    except Exception:
        return MISSING


def _value(node: Any, scopes: tuple[Mapping[str, Any], ...]) -> Any:
    match node:
        case ast.Name():
            return next(scope[node.id] for scope in scopes if node.id in scope)
        case ast.Attribute():
            kind = type(owner := _value(node.value, scopes))
            is_worked_out = isinstance(getattr(kind, node.attr, None), property | functools.cached_property)
            if not (is_worked_out or hasattr(kind, "__getattr__")):
                return getattr(owner, node.attr)
        case ast.Subscript():
            items: Any = _value(node.value, scopes)
            if isinstance(items, CONTAINERS) and not hasattr(items, "__missing__"):
                return operator.getitem(items, _value(node.slice, scopes))  # type: ignore[arg-type]
        case ast.Call(keywords=[]):
            function, *values = (_value(each, scopes) for each in (node.func, *node.args))
            is_pure = getattr(function, "__func__", function) in PURE_FUNCTIONS
            if is_pure and all(isinstance(each, NUMBERS + CONTAINERS) for each in values):
                return function(*values)
        case ast.BinOp(left, sign, right) | ast.Compare(left, [sign], [right]):
            sides = _value(left, scopes), _value(right, scopes)
            if all(isinstance(each, NUMBERS) for each in sides):
                return SIGNS[type(sign)](*sides)
        case ast.Tuple(parts) | ast.List(parts):
            return (tuple if isinstance(node, ast.Tuple) else list)(_value(each, scopes) for each in parts)
        case ast.Dict(keys, parts):
            return {_value(key, scopes): _value(each, scopes) for key, each in zip(keys, parts, strict=True)}
        case _:
            return ast.literal_eval(node)
    raise LookupError
