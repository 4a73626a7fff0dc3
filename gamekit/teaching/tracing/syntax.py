"""The statements of a pupil's functions, and the tests that guard them."""

import ast
import functools
import itertools
import re
import textwrap
from collections.abc import Iterator

from gamekit.notebook.names import CHANGING_CALLS
from gamekit.notebook.trees import (
    Function,
    ancestors,
    first_line,
    is_called,
    is_stored,
    last_name,
    parent,
    source_around,
    source_text,
)

BLOCKS = (ast.stmt, ast.excepthandler, ast.match_case)
EXITS = (ast.Return, ast.Continue, ast.Break, ast.Raise)


@functools.lru_cache(maxsize=2048)
def statements_by_line(function: Function) -> dict[int, ast.AST]:
    """A tracer hears of lines, so all that shares a line, as in `if hit: lives -= 1`, is one statement."""
    found: dict[int, ast.AST] = {}
    begun: set[int] = set()
    for node in [function] if isinstance(function, ast.Lambda) else _statements_in(function):
        if node.lineno not in begun:
            begun.add(node.lineno)
            found |= dict.fromkeys(range(node.lineno, (node.end_lineno or 0) + 1), node)
    return found


def statements_of(function: Function) -> list[ast.AST]:
    return sorted({*statements_by_line(function).values()}, key=first_line)


def _statements_in(block: ast.AST) -> Iterator[ast.stmt]:
    for node in ast.iter_child_nodes(block):
        is_text = isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant)
        if isinstance(node, ast.stmt) and not (is_text or isinstance(node, ast.Global | ast.Nonlocal)):
            yield node
        if isinstance(node, BLOCKS) and not isinstance(node, Function | ast.ClassDef):
            yield from _statements_in(node)


def tested_by(statement: ast.AST) -> ast.expr | None:
    """What an `if`, a loop or a `match` looks at."""
    if isinstance(statement, ast.If | ast.While):
        return statement.test
    return getattr(statement, "iter", None) or getattr(statement, "subject", None)


def would_test(statement: ast.AST | None, expression: str) -> bool:
    test = statement and tested_by(statement)
    return bool(test and _mentions(test, expression))


def would_change(statement: ast.AST, expression: str) -> bool:
    def changes(node: ast.AST | None) -> bool:
        above = parent(node)
        is_part = isinstance(above, ast.Subscript) and above.value is node
        return (
            bool(node and is_stored(node))
            or last_name(above) in CHANGING_CALLS
            or (is_part and changes(above))
        )

    uses = () if hasattr(statement, "body") else _mentions(statement, expression)
    return any(changes(use) or (source_text(use) == expression and is_called(use)) for use in uses)


def _mentions(code: ast.AST, expression: str) -> list[ast.AST]:
    """A helper has its own name for a thing, so `me.x` may be `world.me.x`. `world.x` is another value."""
    *owners, name = re.findall(r"[^\W\d]\w*", re.sub(r"\[.*?\]|\w+\(", " ", expression)) or [""]

    def has_such_an_owner(node: ast.AST) -> bool:
        if not isinstance(node, ast.Attribute):
            return not owners
        return bool(owners) and (last_name(node.value) == "world") == (owners == ["world"])

    return [node for node in ast.walk(code) if name and last_name(node) == name and has_such_an_owner(node)]


def _outwards(statement: ast.AST) -> Iterator[ast.AST]:
    """It, and what it stands in, up to its function."""
    return itertools.takewhile(
        lambda node: not isinstance(node, Function), (statement, *ancestors(statement))
    )


def statements_before(node: ast.AST) -> list[ast.stmt]:
    """Those of its own block."""
    blocks = (block for _, block in ast.iter_fields(parent(node) or node) if isinstance(block, list))
    return next((block[: block.index(node)] for block in blocks if node in block), [])


def branches_around(statement: ast.AST) -> list[tuple[ast.AST, bool]]:
    """Each `if`, loop and `match` around it, outermost first, and False if it is in the `else`."""
    pairs = reversed([*itertools.pairwise(_outwards(statement))])
    return [(above, node not in getattr(above, "orelse", ())) for node, above in pairs if tested_by(above)]


def guards_before(statement: ast.AST) -> dict[ast.AST, bool]:
    """Each earlier `if` that would have left before it, with the outcome that let the code go on."""
    return dict(guard for node in _outwards(statement) for guard in _guards_in(statements_before(node)))


def _guards_in(block: list[ast.stmt]) -> Iterator[tuple[ast.AST, bool]]:
    for node in block:
        if isinstance(node, ast.If) and (_leaves(node.body) or _leaves(node.orelse)):
            held = not _leaves(node.body)
            yield node, held
            yield from _guards_in(node.body if held else node.orelse)


def _leaves(block: list[ast.stmt]) -> bool:
    return any(isinstance(each, EXITS) for each in block)


@functools.lru_cache(maxsize=4096)
def lines_of(statement: ast.AST) -> dict[int, str]:
    """By number. Of a statement with a block, only the heading."""
    inside = [each for each in ast.iter_child_nodes(statement) if not isinstance(each, BLOCKS)]
    parts = inside if hasattr(statement, "body") or hasattr(statement, "cases") else [statement]
    first, lines = first_line(statement), source_around(statement).split("\n")
    last = max([first, *(getattr(each, "end_lineno", 0) for each in parts)])
    return {number: lines[number - 1] for number in range(first, last + 1)}


@functools.lru_cache(maxsize=4096)
def line_text(statement: ast.AST) -> str:
    return textwrap.dedent("\n".join(lines_of(statement).values())).strip()
