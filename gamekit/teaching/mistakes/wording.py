"""Puts a pupil's own code into a sentence, and has the sentences that several recognisers need."""

import ast
import inspect
from collections.abc import Callable, Iterable, Sequence

from gamekit.engine.errors import suggest
from gamekit.language import translate
from gamekit.notebook.trees import ancestors, literal, source_text

LONGEST_QUOTE = 60


def setting_around(node: ast.AST) -> str:
    """A name by which a pupil can find a line that is in no function."""
    statement = [node, *ancestors(node)][-2]
    named = (each.id for each in ast.walk(statement) if isinstance(each, ast.Name))
    return getattr(statement, "name", None) or next(named, quoted(node))


def quoted(node: ast.AST) -> str:
    return shortened(source_text(node), LONGEST_QUOTE)


def shortened(text: str, longest: int) -> str:
    return text if len(text) <= longest else text[: longest - 1] + "…"


def f_string(parts: Sequence[ast.AST], between: str = "") -> str:
    """Texts and values, written as one."""
    return f'f"{between.join(map(_inside_f_string, parts))}"'


def _inside_f_string(part: ast.AST) -> str:
    if isinstance(text := literal(part), str):
        return repr(text)[1:-1]
    if isinstance(part, ast.JoinedStr):
        return "".join(map(_inside_f_string, part.values))
    code = ast.unparse(part) if isinstance(part, ast.FormattedValue) else "{" + quoted(part) + "}"
    # Python 3.10 writes such a part as an f-string of its own.
    code = code[code.index("{") : code.rindex("}") + 1]
    return code.replace('"', "'")


def usage(called: str, function: Callable[..., object], skip: int = 0) -> str:
    """Such as screen.circle(x, y, radius, color)."""
    parameters = list(inspect.signature(function).parameters.values())[skip:]
    in_order = (each.name for each in parameters if each.kind not in (each.KEYWORD_ONLY, each.VAR_KEYWORD))
    return f"{called}({', '.join(in_order)})"


def in_this_order(called: str, function: Callable[..., object]) -> str:
    return translate("Give the values in this order: {call}", call=usage(called, function))


def write_here(code: str) -> str:
    return translate("Here, write {code}.", code=code)


def needs_brackets(name: str) -> str:
    return translate("{name} is a function. To run it, add ( ) after its name.", name=name)


def whole_list(name: str) -> str:
    code = f"for item in {name}:"
    return translate("{name} is a whole list. Take its items one by one: {code}", name=name, code=code)


def has_no(owner: str, name: str, near: str | None, known: Iterable[str] = ()) -> str:
    """With the name that is `near`, or else with all that are `known`."""
    names = ", ".join(known)
    offer = suggest(near) or (names and " " + translate("It has: {names}.", names=names))
    return translate("{owner} has no {name}.", owner=owner, name=name) + offer


def replaces_function(store: ast.Attribute) -> str:
    return translate(
        "{name} is a ready-made function, and this line replaces it. Give your value another name.",
        name=quoted(store),
    )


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
