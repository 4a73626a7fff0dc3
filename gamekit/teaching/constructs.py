"""The keywords, signs and names that a pupil's code uses, so that a check can require or forbid one."""

import ast
import builtins
import inspect
import io
import keyword
import tokenize
from collections.abc import Iterable, Iterator

from gamekit.language import translate
from gamekit.notebook.trees import Function, variables_of
from gamekit.teaching.mistakes.game_code import GameCode

RECURSION = "recursion"


def constructs_in(tree: ast.AST, program: GameCode) -> set[str]:
    """With those of the notebook's functions that it uses. Comments and texts do not count."""

    def helpers_of(code: ast.AST) -> list[Function]:
        return program.used_by(map(program.namespace.get, _outer_names(code)))

    found: set[str] = set()
    for code in (tree, *helpers_of(tree)):
        found |= {*_keywords_and_signs(code), *(_meant(name, program) for name in _outer_names(code))}
        for node in ast.walk(code):
            if isinstance(node, ast.Attribute | ast.alias):
                found.add(node.attr if isinstance(node, ast.Attribute) else node.name)
            if isinstance(node, ast.FunctionDef) and (
                node.name in _outer_names(node) or node in helpers_of(node)
            ):
                found.add(RECURSION)
    return found


def listed(constructs: Iterable[str]) -> str:
    """For a card. Recursion is the only one that is a word of English, and not of Python."""
    return " / ".join(translate("recursion") if each == RECURSION else each for each in constructs)


def _keywords_and_signs(tree: ast.AST) -> Iterator[str]:
    # Before Python 3.12, an f-string is one token.
    for part in [tree, *(node.value for node in ast.walk(tree) if isinstance(node, ast.FormattedValue))]:
        for token in tokenize.generate_tokens(io.StringIO(ast.unparse(part)).readline):
            if token.type == tokenize.OP or keyword.iskeyword(token.string):
                yield token.string
                if token.string not in ("==", "<=", ">=", "!="):
                    yield token.string.removesuffix("=")


def _outer_names(code: ast.AST) -> set[str]:
    """A variable that is called `max` is not the built-in."""
    return {node.id for node in ast.walk(code) if isinstance(node, ast.Name)} - variables_of(code)


def _meant(name: str, program: GameCode) -> str:
    """`tidy = sorted` is still `sorted`, and a pupil's own `def max` is not `max`."""
    value = program.namespace.get(name, getattr(builtins, name, None))
    if inspect.isbuiltin(value):
        return value.__name__
    return "" if name in program.namespace and hasattr(builtins, name) else name
