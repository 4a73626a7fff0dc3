"""Which statements a game can do without. One stays unless it is known to change nothing."""

import ast
import builtins
import sys
from collections.abc import Collection, Iterable, Sequence
from types import FunctionType, ModuleType

from gamekit.notebook.cells import Names
from gamekit.notebook.names import names_in
from gamekit.notebook.statements import Function, Statement, run_at_once

# Given plain data, they change nothing.
PURE_BUILTINS = frozenset(
    {"print", "display", "help", "dir", "type", "isinstance", "len", "repr", "format", "open", "range"}
    | {"str", "int", "float", "bool", "list", "tuple", "dict", "set", "abs", "round", "min", "max", "sum"}
    | {"sorted", "reversed", "enumerate", "zip", "any", "all", "ord", "chr"}
)
PURE_MODULES = frozenset({"math", "string", "time", "datetime", "collections", "asyncio"})
IMMUTABLE = (str, int, float, bool, range, type(None))
PLAIN = (*IMMUTABLE, list, tuple, dict, set, frozenset, FunctionType, ModuleType, type)
# Through these, code can read a name without spelling it.
INTROSPECTION = frozenset({"globals", "locals", "vars", "eval", "exec"})


def is_harmless(statement: Statement, names: Names) -> bool:
    """Whether running it next, with these `names`, would at most give values to those that it binds."""
    if statement.imports:
        return statement.imports <= {"gamekit", *sys.stdlib_module_names} - {"__future__"}
    nodes = list(run_at_once([statement.node]))
    targets = [node.target for node in nodes if isinstance(node, ast.For)]
    targets += [node.optional_vars for node in nodes if isinstance(node, ast.withitem) and node.optional_vars]
    used = statement.uses_at_once - {target.id for target in targets if isinstance(target, ast.Name)}
    values = [names[name] for name in used if name in names]
    if (used - names.keys()) & vars(builtins).keys() - PURE_BUILTINS:
        return False
    if all(map(_is_constant, values)):  # Whatever it calls is then one of theirs, or of its own making.
        return not any(
            _may_change(node, names) for node in nodes if not isinstance(node, ast.Call | ast.With)
        )
    is_plain = all(type(value) in PLAIN or type(value).__name__ in ("Game", "TextGame") for value in values)
    return is_plain and not any(_may_change(node, names) for node in nodes)


def needed(
    ran: Sequence[Statement], harmless: Collection[Statement], kept: Iterable[Statement], names: set[str]
) -> list[Statement]:
    """Those that are `kept`, and those that give a value to a name which they use, or to one of `names`."""
    kept, size = set(kept), -1
    own = {name for each in ran if not each.imports for name in each.binds}
    while len(kept) > size:
        size, later = len(kept), read_later(kept)
        if any(each.uses & INTROSPECTION for each in kept):
            return list(ran)
        wanted = names | later
        for each in reversed(ran):
            if each in kept or each.binds & wanted:
                kept.add(each)
                wanted -= each.replaced
                wanted |= each.uses_at_once
                if each not in harmless and each.uses_at_once & own:  # It may call any function.
                    wanted |= later
    return [each for each in ran if each in kept]


def read_later(statements: Iterable[Statement]) -> set[str]:
    """The names that their functions use."""
    return {name for each in statements for name in names_in(each.code, ("LOAD_GLOBAL",))}


def as_cells(statements: Sequence[Statement]) -> list[str]:
    cells: list[str] = []
    for before, each in zip([None, *statements], statements, strict=False):
        if before and before.cell == each.cell:
            cells[-1] += ("\n" if each.lines[0] - before.lines[1] <= 1 else "\n\n") + each.text
        else:
            cells.append(each.text)
    return cells


def _is_constant(value: object) -> bool:
    return type(value) in IMMUTABLE or (isinstance(value, ModuleType) and value.__name__ in PURE_MODULES)


def _may_change(node: ast.AST, names: Names) -> bool:
    match node:
        case ast.Call(func=ast.Name(id=name)):
            return name not in PURE_BUILTINS or name in names or any(k.arg == "key" for k in node.keywords)
        case ast.Attribute(ctx=context) | ast.Subscript(ctx=context):
            return not isinstance(context, ast.Load)
        case ast.ClassDef():
            return bool(node.decorator_list or node.bases or node.keywords)
    if isinstance(node, Function):
        return bool(node.decorator_list)
    return isinstance(
        node, ast.Call | ast.AugAssign | ast.Delete | ast.With | ast.Await | ast.Import | ast.ImportFrom
    )
