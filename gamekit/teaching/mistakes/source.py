"""A cell's text as a tree in which each node knows its parent."""

import ast
import functools
from collections.abc import Iterator, Sequence
from typing import TypeAlias

from gamekit.notebook.magics import parse_cell

Function: TypeAlias = ast.FunctionDef | ast.AsyncFunctionDef | ast.Lambda

LONGEST_QUOTE = 60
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
    vars(tree).update(source=source, nodes=sorted(nodes, key=position))
    return tree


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


def function_around(node: ast.AST) -> ast.FunctionDef | ast.AsyncFunctionDef | None:
    return next(
        (each for each in ancestors(node) if isinstance(each, ast.FunctionDef | ast.AsyncFunctionDef)), None
    )


def setting_around(node: ast.AST) -> str:
    """A name by which a pupil can find a line that is in no function."""
    statement = [node, *ancestors(node)][-2]
    named = (each.id for each in ast.walk(statement) if isinstance(each, ast.Name))
    return getattr(statement, "name", None) or next(named, quoted(node))


def is_stored(node: ast.AST) -> bool:
    return isinstance(getattr(node, "ctx", None), ast.Store)


def stores(tree: ast.Module, name: str) -> list[ast.Name]:
    return [
        node for node in nodes_of(tree) if isinstance(node, ast.Name) and node.id == name and is_stored(node)
    ]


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


def quoted(node: ast.AST) -> str:
    """As the pupil wrote it, on one short line."""
    text = " ".join((ast.get_source_segment(source_around(node), node) or "").split())
    return text if len(text) <= LONGEST_QUOTE else text[:LONGEST_QUOTE] + "…"


def f_string(parts: Sequence[ast.AST], between: str = "") -> str:
    """Texts and values, written as one."""
    return f'f"{between.join(map(_inside_f_string, parts))}"'


def _inside_f_string(part: ast.AST) -> str:
    if isinstance(text := literal(part), str):
        return repr(text)[1:-1]
    if isinstance(part, ast.JoinedStr):
        return "".join(map(_inside_f_string, part.values))
    code = ast.unparse(part) if isinstance(part, ast.FormattedValue) else "{" + quoted(part) + "}"
    return code.replace('"', "'")


def is_typo(written: str, meant: str) -> bool:
    """Whether one slip of a finger, or a capital, separates them. Pairs like x1, x2 and vx, vy are meant."""
    if written.lower().replace("_", "") == meant.lower().replace("_", ""):
        return written != meant
    first, second = written.lower(), meant.lower()
    while first and first[0] == second[:1]:
        first, second = first[1:], second[1:]
    while first and first[-1] == second[-1:]:
        first, second = first[:-1], second[:-1]
    if len(first) == 2 and first == second[::-1]:
        return True
    is_label = set(first + second) <= set("xyz0123456789") or min(len(written), len(meant)) < 4
    return len(first) <= 1 and len(second) <= 1 and not is_label
