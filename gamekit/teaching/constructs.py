"""The keywords, signs and names that a pupil's code uses, so that a check can require or forbid one."""

import ast
import builtins
import inspect
import io
import keyword
import tokenize
from collections.abc import Iterable, Iterator

from gamekit.language import translate
from gamekit.teaching.mistakes.game_code import GameCode

RECURSION = "recursion"


def constructs_in(tree: ast.AST, program: GameCode) -> set[str]:
    """With those of the notebook's functions that it uses. Comments and texts do not count."""
    trees, found = [tree], set()
    helpers: dict[ast.AST, set[ast.AST]] = {}
    for each in trees:
        names = {node.id for node in ast.walk(each) if isinstance(node, ast.Name)} - _own_names(each)
        helpers[each] = {node for name in names for node in program.definitions(program.namespace.get(name))}
        trees += helpers[each] - {*trees}
        found |= {*_keywords_and_signs(each), *_borrowed(each), *(_meant(name, program) for name in names)}
    for _ in trees:
        helpers = {each: used.union(*map(helpers.__getitem__, used)) for each, used in helpers.items()}
    if any(each in used for each, used in helpers.items()) or any(map(_has_inner_recursion, trees)):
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


def _borrowed(tree: ast.AST) -> Iterator[str]:
    for node in ast.walk(tree):
        if isinstance(node, ast.Attribute | ast.alias):
            yield node.attr if isinstance(node, ast.Attribute) else node.name


def _own_names(tree: ast.AST) -> set[str]:
    """A variable that is called `max` is not the built-in."""
    nodes = list(ast.walk(tree))
    stored = {node.id for node in nodes if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store)}
    return stored | {node.arg for node in nodes if isinstance(node, ast.arg)}


def _meant(name: str, program: GameCode) -> str:
    """`tidy = sorted` is still `sorted`, and a pupil's own `def max` is not `max`."""
    value = program.namespace.get(name, getattr(builtins, name, None))
    if inspect.isbuiltin(value):
        return value.__name__
    return "" if name in program.namespace and hasattr(builtins, name) else name


def _has_inner_recursion(tree: ast.AST) -> bool:
    functions = (node for node in ast.walk(tree) if isinstance(node, ast.FunctionDef))
    return any(
        isinstance(node, ast.Call) and getattr(node.func, "id", "") == function.name
        for function in functions
        for node in ast.walk(function)
    )
