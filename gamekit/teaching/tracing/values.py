"""Looks at a running game's values without disturbing them, and puts them in words."""

import ast
import functools
import itertools
from collections import deque
from collections.abc import Iterator
from types import FrameType, ModuleType
from typing import Any

from gamekit.engine.drawing.screen import Screen
from gamekit.engine.inputs import Mouse
from gamekit.engine.values import rounded
from gamekit.engine.world import World
from gamekit.language import translate
from gamekit.notebook.trees import MISSING
from gamekit.teaching.evaluating import NUMBERS, value_of
from gamekit.teaching.mistakes.wording import shortened

SIMPLE = (*NUMBERS, str, type(None))
# In a sentence, code stands between these. A repr has neither.
CODE_BEGINS, CODE_ENDS = "\x02", "\x03"


class ValueText(str):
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
    return value_of(node, frame.f_locals, frame.f_globals)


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
    return shortened(text, longest)


def as_code(text: str) -> str:
    return CODE_BEGINS + text + CODE_ENDS


def unmarked(sentence: str) -> str:
    return sentence.replace(CODE_BEGINS, "").replace(CODE_ENDS, "")


def _items(key: object) -> tuple[object, ...]:
    return key if type(key) is tuple else (key,)


def _in_quotes(value: object, text: str) -> str:
    """The lessons write text in double quotes."""
    return f'"{text[1:-1]}"' if type(value) is str and '"' not in text else text
