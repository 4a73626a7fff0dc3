"""Finds a loop that removes items from its own list. Python then skips some in silence."""

import ast
from collections.abc import Iterator
from types import FunctionType

from gamekit.engine.code_analysis import syntax_of


def list_that_is_skipped(loop: ast.For, function: FunctionType) -> str | None:
    match loop.iter:
        case ast.Call(func=ast.Name(id="enumerate"), args=[source, *_]) | source:
            name = ast.unparse(source)
    if isinstance(source, ast.Name | ast.Attribute) or (
        isinstance(source, ast.Subscript) and not isinstance(source.slice, ast.Slice)
    ):
        for node in _before_another_turn(loop.body, break_leaves=True):
            if any(_removes_from(name, each) for each in (node, *_called_by(node, name, function))):
                return name
    return None


def _before_another_turn(block: list[ast.stmt], break_leaves: bool) -> Iterator[ast.AST]:
    """Every node, except in blocks that end by leaving the loop."""
    if block and (isinstance(block[-1], ast.Return) or (break_leaves and isinstance(block[-1], ast.Break))):
        return
    for statement in block:
        if isinstance(statement, ast.If | ast.For | ast.While):
            for inner in (statement.body, statement.orelse):
                yield from _before_another_turn(inner, break_leaves and isinstance(statement, ast.If))
        else:
            yield from ast.walk(statement)


def _called_by(node: ast.AST, name: str, function: FunctionType) -> list[ast.AST]:
    """The code of a helper that it calls, if `name` means the same list there."""
    match node:
        case ast.Call(func=ast.Name(id=called)) if name.startswith("world.") or name in function.__globals__:
            if isinstance(helper := function.__globals__.get(called), FunctionType):
                return syntax_of(helper)
    return []


def _removes_from(name: str, node: ast.AST) -> bool:
    match node:
        case (
            ast.Call(func=ast.Attribute(attr="remove" | "pop", value=source), args=[_])
            | ast.Subscript(value=source, ctx=ast.Del())
        ):
            return ast.unparse(source) == name
    return False
