"""Leads from the line that failed, which may be right and folded away, to the line that gave it its value."""

import ast
import re
from collections.abc import Iterable, Iterator

from gamekit.engine.errors import EndlessLoop
from gamekit.notebook.trees import MISSING, ancestors, function_around, last_name, literal, parent
from gamekit.teaching.mistakes import kit
from gamekit.teaching.mistakes.failure import FailedLine


def value_at_fault(failure: FailedLine) -> ast.AST | None:
    """For an error that no recogniser has traced."""
    error = failure.error
    if isinstance(error, EndlessLoop):
        return failure.outermost(ast.While)
    if failure.own_words:
        return _refused(failure)
    if isinstance(error, KeyError):
        keys = (node.slice for node in failure.each(ast.Subscript))
        return next((node for node in leaf_origins(keys, failure) if _is_key(node, error)), None)
    settings = (node for node in leaf_origins(operands(failure), failure) if _is_a_setting(node))
    return next((node for node in settings if _explains(literal(node), failure)), None)


def operands(failure: FailedLine) -> Iterator[ast.AST]:
    """What the code that failed was working on."""
    # A thing is given its values long before it refuses one.
    for name in {*failure.worded.split()} & {*kit.NAMES["thing"]}:
        yield from failure.program.attributes(name)
        yield from (each.value for each in failure.program.each(ast.keyword) if each.arg == name)
    for node in failure.each(ast.AST):
        match node:
            case ast.BinOp():
                yield node
            case ast.UnaryOp():
                yield node.operand
            case ast.Compare():
                yield from (node.left, *node.comparators)
            case ast.AugAssign():
                yield from (node.value, *failure.program.attributes(last_name(node.target)))
            case ast.Call():
                yield from node.args


def leaf_origins(nodes: Iterable[ast.AST], failure: FailedLine) -> Iterator[ast.AST]:
    """Their origins, through arithmetic too: `"130" * 1` is still text."""
    waiting, seen = list(nodes), set()
    for node in waiting:
        for origin in failure.program.origins(node):
            if origin in seen:
                continue
            seen.add(origin)
            if isinstance(origin, ast.BinOp):
                waiting += origin.left, origin.right
            elif isinstance(origin, ast.Call) and last_name(origin.func) in ("min", "max"):
                waiting += origin.args
            else:
                yield origin


def failure_origins(failure: FailedLine) -> list[ast.AST]:
    """The origins of all that is in the code that failed, and first of what it was working on."""
    return list(leaf_origins([*operands(failure), *failure.each(ast.expr)], failure))


def _is_key(node: ast.AST, error: KeyError) -> bool:
    return any(type(key) in (str, int, type(None)) and literal(node) == key for key in error.args)


def _is_a_setting(node: ast.AST) -> bool:
    targets = getattr(parent(node), "targets", ())
    return not function_around(node) and any(last_name(each).isupper() for each in targets)


def _explains(value: object, failure: FailedLine) -> bool:
    match failure.error:
        case ZeroDivisionError():
            return value == 0
        case IndexError():
            return value == []
        case TypeError() if failure.refused is not MISSING:
            is_same = value == failure.refused
            return type(value) is type(failure.refused) and (is_same or not isinstance(value, int | float))
        case TypeError() if isinstance(value, list) and "sequence" in failure.said:
            return True
        case TypeError() if isinstance(value, float):
            return bool(re.search("'float' object|(not|of type) '?float", failure.said))
        case TypeError():
            return type(value) is not int and f"'{type(value).__name__}'" in failure.said
    return False


def _refused(failure: FailedLine) -> ast.AST | None:
    """Where the value is written that the `if` round a `raise` has turned down."""
    around = (each for node in failure.each(ast.Raise) for each in ancestors(node))
    test = next((each.test for each in around if isinstance(each, ast.If)), None)
    for part in getattr(test, "values", [test] if test else []):
        for name in () if failure.value_of(part) is False else ast.walk(part):
            if isinstance(name, ast.Name) and isinstance(value := failure.value_of(name), str | int | float):
                for origin in failure.program.origins(name):
                    if literal(origin) == value:
                        return origin
    return None
