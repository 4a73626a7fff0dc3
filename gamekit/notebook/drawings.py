"""Finds the pictures and maps that a cell draws in letters, and rewrites them."""

import ast
import re
from collections.abc import Iterable
from typing import NamedTuple

from gamekit.notebook.names import called_name
from gamekit.notebook.rewriting import replaced, top_level

# A map is mostly floor and wall. Prose has about half this share of spaces and dots.
LEAST_SHARE_OF_BACKGROUND = 1 / 3


class Drawing(NamedTuple):
    """`call` is the `pixels` or `tiles` that is given the text, if that can be told from the code."""

    literal: ast.Constant
    call: ast.Call | None

    @property
    def text(self) -> str:
        return str(self.literal.value)

    @property
    def is_picture(self) -> bool:
        return self.call is not None and called_name(self.call) == "pixels"


def drawing_calls(sources: Iterable[str]) -> list[ast.Call]:
    statements = (
        each for source in sources if re.search("pixels|tiles", source) for each in top_level(source)
    )
    nodes = (node for statement in statements for node in ast.walk(statement))
    return [node for node in nodes if isinstance(node, ast.Call) and called_name(node) in ("pixels", "tiles")]


def argument(call: ast.Call, place: int, name: str) -> ast.expr | None:
    named = (each.value for each in call.keywords if each.arg == name)
    return next(iter([*call.args[place : place + 1], *named]), None)


def drawings_in(source: str, calls: list[ast.Call]) -> dict[str, Drawing]:
    """Each is under the name that its statement defines. `calls` are those of the whole notebook."""
    by_name = {ast.unparse(text): call for call in calls if (text := argument(call, 0, "text"))}
    found: dict[str, Drawing] = {}
    for statement in top_level(source):
        name, nodes = _name_of(statement), list(ast.walk(statement))
        # Neither a docstring nor a piece of an f-string can be replaced by other text.
        fixed = [node for node in nodes if isinstance(node, ast.Expr | ast.JoinedStr)]
        skipped = {child for node in fixed for child in ast.iter_child_nodes(node)}
        texts = [node for node in nodes if isinstance(node, ast.Constant) and isinstance(node.value, str)]
        drawings = []
        for text in sorted({*texts} - skipped, key=lambda node: (node.lineno, node.col_offset)):
            is_named = text is getattr(statement, "value", None)
            drawing = Drawing(
                text, by_name.get(ast.unparse(text)) or (by_name.get(name) if is_named else None)
            )
            if drawing.call or _looks_like_a_map(drawing.text):
                drawings.append(drawing)
        for number, drawing in enumerate(drawings, 1):
            label = f"{name} {number}".strip() if len(drawings) > 1 or not name else name
            while label in found:
                label += "'"
            found[label] = drawing
    return found


def redrawn(source: str, drawing: Drawing, rows: list[str]) -> str:
    """The rows keep their indentation, and the quotes their places."""
    old = drawing.text if "\n" in drawing.text else "\n\n"
    above, below = re.findall(r"\A(?:[ \t]*\n)?", old)[0], re.findall(r"(?:\n[ \t]*)?\Z", old)[0]
    indent = min(re.findall(r"^[ \t]*(?=\S)", old, re.MULTILINE), key=len, default="")
    text = above + "\n".join(indent + row for row in rows) + below
    return replaced(source, drawing.literal, '"""' + re.sub(r'["\\]', r"\\\g<0>", text) + '"""')


def _name_of(statement: ast.stmt) -> str:
    match statement:
        case ast.Assign([target, *_]) | ast.AnnAssign(target=target):
            return ast.unparse(target)
    return getattr(statement, "name", "")


def _looks_like_a_map(text: str) -> bool:
    """For one that reaches `tiles` by way of a list or a variable, or in a cell that is not written yet."""
    rows = [row.strip() for row in text.strip().splitlines()]
    letters = "".join(rows)
    is_block = len({*map(len, rows)}) == 1 and " " not in letters
    is_sparse = sum(map(letters.count, "#. ")) >= LEAST_SHARE_OF_BACKGROUND * len(letters)
    return len(rows) > 1 and (is_block or is_sparse)
