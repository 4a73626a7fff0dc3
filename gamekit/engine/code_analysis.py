"""What can be told about a pupil's function by reading it."""

import ast
from types import CodeType, FunctionType

from gamekit.notebook.names import CHANGING_CALLS, called_name
from gamekit.notebook.trees import definitions_at, is_stored, parent

NEW_COLLECTIONS = (ast.List, ast.Dict, ast.Set, ast.ListComp, ast.DictComp, ast.SetComp)
LOOKING_CALLS = frozenset({"len", "choice", "choices", "sample", "sorted", "list", "set", "min", "max"})


def may_change_things(function: FunctionType) -> bool:
    """False if it plainly changes nothing but its own variables, and the lists that it makes itself."""
    nodes = syntax_of(function)
    sources: dict[str, list[ast.AST | None]] = {}
    for node in nodes:
        if isinstance(node, ast.Name) and is_stored(node):
            sources.setdefault(node.id, []).append(getattr(parent(node), "value", None))

    def is_its_own(target: ast.AST) -> bool:
        made_from = sources.get(getattr(target, "id", ""), [None])
        return all(isinstance(each, NEW_COLLECTIONS) for each in made_from)

    def changes(node: ast.AST) -> bool:
        match node:
            case ast.Global() | ast.Nonlocal():
                return True
            case ast.Attribute() | ast.Subscript() if not isinstance(node.ctx, ast.Load):
                return not is_its_own(node.value)
            case ast.AugAssign(value=value) if isinstance(value, NEW_COLLECTIONS):
                return True
            case ast.Call() if called_name(node) in CHANGING_CALLS:
                return not is_its_own(getattr(node.func, "value", node))
        return False

    return not nodes or any(map(changes, nodes))


def meaning(code: CodeType) -> object:
    """A function's code without its line numbers, which move when a neighbour is edited."""
    constants = tuple(meaning(each) if isinstance(each, CodeType) else each for each in code.co_consts)
    return code.co_code, code.co_names, code.co_varnames, constants


def syntax_of(function: FunctionType) -> list[ast.AST]:
    """Every node of its definition, or none if its text is not to be had."""
    return [node for definition in definitions_at(function.__code__) for node in ast.walk(definition)]


def only_reads(function: FunctionType, name: str) -> bool:
    """Whether each use of the collection `name` is plainly a look at it, or at one of its items."""
    uses = [node for node in syntax_of(function) if isinstance(node, ast.Name) and node.id == name]
    return bool(uses) and all(map(_is_a_look, uses))


def _is_a_look(name: ast.Name) -> bool:
    match node := parent(name):
        case ast.Compare() | ast.Subscript(ctx=ast.Load()) | ast.Attribute(attr="get" | "index" | "count"):
            return True
        case ast.For() | ast.comprehension():
            return node.iter is name
        case ast.Call():
            return called_name(node) in LOOKING_CALLS
    return False
