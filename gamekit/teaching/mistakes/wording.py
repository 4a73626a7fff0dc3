"""Puts a pupil's own code into a sentence."""

import ast
from collections.abc import Sequence

from gamekit.notebook.trees import ancestors, literal, source_around

LONGEST_QUOTE = 60


def setting_around(node: ast.AST) -> str:
    """A name by which a pupil can find a line that is in no function."""
    statement = [node, *ancestors(node)][-2]
    named = (each.id for each in ast.walk(statement) if isinstance(each, ast.Name))
    return getattr(statement, "name", None) or next(named, quoted(node))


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
