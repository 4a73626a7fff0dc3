"""The names that a piece of code uses."""

import ast
import dis
import functools
from collections.abc import Iterator
from types import CodeType

GLOBAL_USES = ("LOAD_GLOBAL", "STORE_GLOBAL", "DELETE_GLOBAL", "LOAD_NAME", "DELETE_NAME")
CHANGING_CALLS = frozenset(
    {"append", "appendleft", "extend", "extendleft", "insert", "remove", "pop", "popleft", "popitem", "clear"}
    | {"sort", "reverse", "rotate", "add", "discard", "update", "setdefault", "shuffle", "next", "setattr"}
    | {"delattr", "move", "push", "heappush", "heappop", "difference_update", "intersection_update"}
)


def with_inner_code(code: CodeType) -> Iterator[CodeType]:
    yield code
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from with_inner_code(constant)


def global_names(code: CodeType) -> frozenset[str]:
    return names_in(code, GLOBAL_USES)


@functools.lru_cache(maxsize=2048)
def names_in(code: CodeType, operations: tuple[str, ...]) -> frozenset[str]:
    steps = (step for each in with_inner_code(code) for step in dis.get_instructions(each))
    return frozenset(str(step.argval) for step in steps if step.opname in operations)


def all_names(code: CodeType) -> set[str]:
    """Those of attributes and methods too."""
    return {name for each in with_inner_code(code) for name in each.co_names}


def called_name(call: ast.Call) -> str:
    return getattr(call.func, "id", None) or getattr(call.func, "attr", "")
