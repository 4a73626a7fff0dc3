"""A cell's text as a tree in which each node knows its parent, and the ways to look round in one."""

import ast
import functools
import linecache
from collections.abc import Iterator
from types import CodeType
from typing import Any, TypeAlias

from gamekit.notebook.magics import parse_cell

Function: TypeAlias = ast.FunctionDef | ast.AsyncFunctionDef | ast.Lambda

MISSING = object()
# IPython's tracebacks put a `parent` on every node, also on those that all trees share.
PARENT = "gamekit_parent"


@functools.lru_cache(maxsize=256)
def parsed(source: str) -> ast.Module:
    """Text that is not Python gives an empty tree."""
    try:
        source, tree = parse_cell(source)
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        tree = ast.Module([], [])
    nodes: list[ast.AST] = [tree]
    for node in nodes:
        for child in ast.iter_child_nodes(node):
            # Only these have a place. Python shares the others, such as ast.Load, between all trees.
            if hasattr(child, "lineno") or child._fields:
                vars(child)[PARENT] = node
                nodes.append(child)
    nodes.sort(key=position)
    vars(tree).update(source=source, nodes=nodes, functions=[n for n in nodes if isinstance(n, Function)])
    return tree


def tree_of_file(filename: str) -> ast.Module:
    """That of a cell which has been run, by Python's name for it, or of a module."""
    return parsed("".join(linecache.getlines(filename)))


def definitions_at(code: CodeType) -> Iterator[Function]:
    """Where a function is written, if its text is to be had. Lambdas on one line cannot be told apart."""
    for node in vars(tree_of_file(code.co_filename))["functions"]:
        first = [*getattr(node, "decorator_list", ()), node][0]
        if (name_of(node), first.lineno) == (code.co_name, code.co_firstlineno):
            yield node


def name_of(function: ast.AST) -> str:
    return getattr(function, "name", "<lambda>")


def first_line(node: Any) -> int:
    return int(node.lineno)


def nodes_of(tree: ast.Module) -> list[ast.AST]:
    """In the order in which they are written."""
    nodes: list[ast.AST] = vars(tree)["nodes"]
    return nodes


def position(node: ast.AST) -> tuple[int, int]:
    return getattr(node, "lineno", 0), getattr(node, "col_offset", 0)


def parent(node: ast.AST | None) -> ast.AST | None:
    return getattr(node, PARENT, None)


def ancestors(node: ast.AST) -> Iterator[ast.AST]:
    """From its parent outwards."""
    while above := parent(node):
        yield (node := above)


def source_around(node: ast.AST) -> str:
    return str(vars([node, *ancestors(node)][-1])["source"])


@functools.lru_cache(maxsize=4096)
def source_text(node: ast.AST) -> str:
    """As the pupil wrote it, on one line."""
    written = ast.get_source_segment(source_around(node), node) or ""
    return " ".join(line.strip() for line in written.split("\n"))


def function_around(node: ast.AST) -> ast.FunctionDef | ast.AsyncFunctionDef | None:
    return next(
        (each for each in ancestors(node) if isinstance(each, ast.FunctionDef | ast.AsyncFunctionDef)), None
    )


def is_stored(node: ast.AST) -> bool:
    return isinstance(getattr(node, "ctx", None), ast.Store)


def stores(tree: ast.Module, name: str) -> list[ast.Name]:
    return [
        node for node in nodes_of(tree) if isinstance(node, ast.Name) and node.id == name and is_stored(node)
    ]


def variables_of(code: ast.AST) -> set[str]:
    """Its parameters, and the names that it sets."""
    stored = {node.id for node in ast.walk(code) if isinstance(node, ast.Name) and is_stored(node)}
    return stored | {node.arg for node in ast.walk(code) if isinstance(node, ast.arg)}


def is_called(node: ast.AST) -> bool:
    return getattr(parent(node), "func", None) is node


def last_name(node: ast.AST | None) -> str:
    """ "choice", for both choice and random.choice."""
    return node.attr if isinstance(node, ast.Attribute) else node.id if isinstance(node, ast.Name) else ""


def literal(node: ast.AST) -> object:
    """The value that is written out here, or MISSING."""
    try:
        return ast.literal_eval(node)
    except (ValueError, TypeError):
        return MISSING
