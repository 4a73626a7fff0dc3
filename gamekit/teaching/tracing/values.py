"""Looks at a running game's values without disturbing them, and puts them in words."""

import ast
import builtins
import functools
import itertools
import math
import operator
from collections import deque
from collections.abc import Callable, Iterator
from types import FrameType, ModuleType
from typing import Any

from gamekit.engine.drawing.screen import Screen
from gamekit.engine.inputs import Mouse
from gamekit.engine.values import rounded
from gamekit.engine.world import World
from gamekit.language import translate
from gamekit.notebook.trees import MISSING

NUMBERS = (int, float, bool)
SIMPLE = (*NUMBERS, str, type(None))
PILES = (list, tuple, str, dict, set, frozenset)
HARMLESS = (len, abs, round, min, max, int, math.dist, math.hypot, Mouse.distance_to)
ARITHMETIC: dict[type, Callable[[Any, Any], Any]] = {
    ast.Add: operator.add, ast.Sub: operator.sub, ast.Mult: operator.mul, ast.Div: operator.truediv,
    ast.FloorDiv: operator.floordiv, ast.Mod: operator.mod,
}  # fmt: skip
# In a sentence, code stands between these. A repr has neither.
CODE_BEGINS, CODE_ENDS = "\x02", "\x03"


class Shown(str):
    """A value that is kept only as its text."""

    def __repr__(self) -> str:
        return str(self)


@functools.lru_cache(maxsize=4096)
def terms_of(node: ast.AST) -> tuple[ast.AST, ...]:
    """The parts of some code whose values are worth showing, such as `world.x` and `len(coins)`."""
    if isinstance(node, ast.Name | ast.Attribute | ast.Subscript):
        return (node,)
    if isinstance(node, ast.Lambda | ast.ListComp | ast.SetComp | ast.DictComp | ast.GeneratorExp):
        return ()
    if isinstance(node, ast.Call):
        owner = [node.func.value] if isinstance(node.func, ast.Attribute) else []
        return node, *(term for each in (*owner, *node.args) for term in terms_of(each))
    children = (each for each in ast.iter_child_nodes(node) if each is not getattr(node, "target", None))
    return tuple(term for each in children for term in terms_of(each))


def peek(node: ast.AST, frame: FrameType) -> Any:
    """Its value, or MISSING where finding that out might change something."""
    try:
        return _value(node, frame.f_locals, frame.f_globals)
    except Exception:
        return MISSING


def _value(node: ast.AST, own: dict[str, Any], shared: dict[str, Any]) -> Any:
    if isinstance(node, ast.Name):
        return (own if node.id in own else shared if node.id in shared else vars(builtins))[node.id]
    if isinstance(node, ast.Attribute):
        kind = type(owner := _value(node.value, own, shared))
        is_worked_out = isinstance(getattr(kind, node.attr, None), property | functools.cached_property)
        if not (is_worked_out or hasattr(kind, "__getattr__")):
            return getattr(owner, node.attr)
    elif isinstance(node, ast.Subscript):
        if isinstance(pile := _value(node.value, own, shared), PILES) and not hasattr(pile, "__missing__"):
            return pile[_value(node.slice, own, shared)]  # type: ignore[index]
    elif isinstance(node, ast.Call):
        function = _value(node.func, own, shared)
        if getattr(function, "__func__", function) in HARMLESS and not node.keywords:
            values = [_value(each, own, shared) for each in node.args]
            if all(isinstance(each, NUMBERS + PILES) for each in values):
                return function(*values)
    elif isinstance(node, ast.BinOp):
        left, right = _value(node.left, own, shared), _value(node.right, own, shared)
        if isinstance(left, NUMBERS) and isinstance(right, NUMBERS):
            return ARITHMETIC[type(node.op)](left, right)
    elif isinstance(node, ast.Tuple):
        return tuple(_value(each, own, shared) for each in node.elts)
    else:
        return ast.literal_eval(node)
    raise LookupError


def is_data(value: object) -> bool:
    return not (value is MISSING or callable(value) or isinstance(value, World | Screen | ModuleType))


def parts_of(value: Any) -> Iterator[tuple[str, object]]:
    """What it holds, each with the code that reaches it: "[0]", '["x"]' or ".x"."""
    if isinstance(value, dict):
        plain = (key for key in value if all(type(each) in SIMPLE for each in _items(key)))
        yield from ((f"[{_in_quotes(key, repr(key))}]", value[key]) for key in plain)
    elif isinstance(value, list | tuple | deque):
        yield from ((f"[{index}]", item) for index, item in enumerate(value))
    elif is_data(value):
        yield from ((f".{name}", item) for name, item in getattr(value, "__dict__", {}).items())


def path_to(wanted: object, world: World, most_values: int = 20_000) -> str | None:
    """Its shortest name in the world, such as "world.craters[3]"."""
    waiting = [(f"world.{name}", value) for name, value in vars(world).items()]
    for path, value in waiting:
        if value is wanted:
            return path
        parts = itertools.islice(parts_of(value), max(0, most_values - len(waiting)))
        waiting += [(path + step, part) for step, part in parts if type(part) not in SIMPLE]
    return None


def as_text(value: object, longest: int = 110, most_items: int = 6) -> str:
    value = (round(value.x), round(value.y)) if type(value) is Mouse else value
    text = translate("nothing") if value is MISSING else _in_quotes(value, rounded(value, most_items))
    return text if len(text) <= longest else text[: longest - 1] + "…"


def as_code(text: str) -> str:
    return CODE_BEGINS + text + CODE_ENDS


def unmarked(sentence: str) -> str:
    return sentence.replace(CODE_BEGINS, "").replace(CODE_ENDS, "")


def _items(key: object) -> tuple[object, ...]:
    return key if type(key) is tuple else (key,)


def _in_quotes(value: object, text: str) -> str:
    """The lessons write text in double quotes."""
    return f'"{text[1:-1]}"' if type(value) is str and '"' not in text else text
