"""Changes one value in a cell's text, and leaves every other letter as it is."""

import ast
import json
from collections.abc import Iterator


def top_level(source: str) -> list[ast.stmt]:
    """None if it is not plain Python, since places in it would then be unsure."""
    try:
        return ast.parse(source).body
    except (SyntaxError, ValueError):
        return []


def replaced(source: str, node: ast.expr, code: str) -> str:
    lines = source.encode().splitlines(keepends=True)  # Python counts columns in bytes.
    start = sum(map(len, lines[: node.lineno - 1])) + node.col_offset
    end = sum(map(len, lines[: (node.end_lineno or 1) - 1])) + (node.end_col_offset or 0)
    return source.encode()[:start].decode() + code + source.encode()[end:].decode()


def text_literal(text: str) -> str:
    """As a pupil would type it. Several lines stand between triple quotes that have lines of their own."""
    if "\n" not in text:
        return json.dumps(text, ensure_ascii=False)
    return '"""\n' + text.replace("\\", "\\\\").replace('"""', r"\"\"\"") + '\n"""'


def assigned_value(source: str, name: str) -> ast.expr | None:
    """The last that the cell gives this name, in a line like `A = 1` or `A, B = 1, 2`."""
    pairs = (pair for statement in top_level(source) for pair in _assignments(statement))
    return {getattr(target, "id", ""): value for target, value in pairs}.get(name)


def _assignments(statement: ast.stmt) -> Iterator[tuple[ast.expr, ast.expr]]:
    match statement:
        case ast.Assign([ast.Tuple(targets)], ast.Tuple(values)) if len(targets) == len(values):
            yield from zip(targets, values, strict=True)
        case ast.Assign([target], value) | ast.AnnAssign(target=target, value=ast.expr() as value):
            yield target, value
