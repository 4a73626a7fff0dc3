"""A notebook's top-level statements, and what each does with names. None of them is run."""

import ast
import dis
import warnings
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from types import CodeType

from gamekit.notebook.magics import parse_cell
from gamekit.notebook.names import CHANGING_CALLS, called_name, global_names, names_in

Function = ast.FunctionDef | ast.AsyncFunctionDef
Definition = Function | ast.ClassDef
Import = ast.Import | ast.ImportFrom
# They set a name whatever happens, so what it was before does not matter.
Certain = Definition | Import | ast.Assign | ast.AnnAssign


@dataclass(eq=False)
class Statement:
    """`text` has its comments. `lines` are its first and last in the cell, with those comments."""

    cell: int
    node: ast.stmt
    text: str
    lines: tuple[int, int]
    code: CodeType
    binds: set[str]
    changes: set[str] = field(default_factory=set)

    @property
    def uses(self) -> frozenset[str]:
        """Now, or when one of its functions is called."""
        return global_names(self.code)

    @property
    def uses_at_once(self) -> set[str]:
        if isinstance(self.node, Function):
            return _operands(self.code, "LOAD_NAME")
        if isinstance(self.node, ast.ClassDef):
            return {*names_in(self.code, ("LOAD_NAME",))}
        return {*self.uses}

    @property
    def calls(self) -> set[str]:
        """The names of the functions and methods that running it calls."""
        return {called_name(node) for node in run_at_once([self.node]) if isinstance(node, ast.Call)}

    def replaces(self, name: str) -> bool:
        # `import os.path` adds to `os`.
        adds = isinstance(self.node, ast.Import) and any("." in each.name for each in self.node.names)
        return name in self.binds and isinstance(self.node, Certain) and not adds


def statements_of(source: str, cell: int) -> list[Statement]:
    """Raises a SyntaxError if the cell is not Python, even with IPython's commands set aside."""
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")
        source, tree = parse_cell(source)
        return list(_cut_up(source, tree.body, cell))


def note_changes(statements: Sequence[Statement]) -> None:
    """Fill in the names whose values each may change, itself or through the notebook's functions."""
    functions = {
        node.name: (node, each.uses)
        for each in statements
        for node in ast.walk(each.node)
        if isinstance(node, Function)
    }

    def changed_by(body: Sequence[ast.AST], callers: frozenset[str]) -> Iterator[str]:
        for node in run_at_once(body):
            match node:
                case ast.Global(names=names):
                    yield from names
                case ast.Attribute() | ast.Subscript() if not isinstance(node.ctx, ast.Load):
                    yield root_name(node)
                case ast.For(target=target) if {*changed_by(node.body, callers)} & _names_under(target):
                    yield from _names_under(node.iter)
                case ast.Call() if (name := called_name(node)) in functions.keys() - callers:
                    function, its_globals = functions[name]
                    if name not in known:
                        known[name] = {*changed_by(function.body, callers | {name})}
                    yield from known[name] & its_globals
                    if known[name] & {each.arg for each in function.args.args}:
                        yield from map(root_name, [*_owner(node), *node.args])
            if isinstance(node, ast.Call) and called_name(node) in CHANGING_CALLS:
                is_function = called_name(node) in ("shuffle", "heappush", "heappop") or not _owner(node)
                yield from map(root_name, node.args[:1] if is_function else _owner(node))

    known: dict[str, set[str]] = {}
    for each in statements:
        each.changes = {*changed_by([each.node], frozenset())} - {""}


def run_at_once(body: Iterable[ast.AST]) -> Iterator[ast.AST]:
    """Every node but those inside functions."""
    waiting = list(body)
    while waiting:
        yield (node := waiting.pop())
        if not isinstance(node, Function | ast.Lambda):
            waiting += ast.iter_child_nodes(node)


def root_name(node: ast.AST) -> str:
    """The `level` of `level.rows[2]`."""
    while isinstance(node, ast.Attribute | ast.Subscript):
        node = node.value
    return node.id if isinstance(node, ast.Name) else ""


def _owner(call: ast.Call) -> list[ast.expr]:
    return [call.func.value] if isinstance(call.func, ast.Attribute) else []


def _names_under(node: ast.AST) -> set[str]:
    return {each.id for each in ast.walk(node) if isinstance(each, ast.Name)}


def _operands(code: CodeType, *operations: str) -> set[str]:
    return {step.argval for step in dis.get_instructions(code) if step.opname in operations}


def _cut_up(source: str, body: list[ast.stmt], cell: int) -> Iterator[Statement]:
    lines, end = source.split("\n"), 0
    for node, following in zip(body, [*body[1:], None], strict=False):
        first = min(each.lineno for each in [node, *getattr(node, "decorator_list", ())])
        last = node.end_lineno or first
        if first == end or (following and following.lineno == last):
            text = ast.get_source_segment(source, node) or ""
        else:
            while first - 1 > end and lines[first - 2].startswith("#"):
                first -= 1
            text = "\n".join(lines[first - 1 : last])
        end = last
        code = compile(ast.Module([node], []), "<cell>", "exec", ast.PyCF_ALLOW_TOP_LEVEL_AWAIT)
        yield Statement(cell, node, text, (first, last), code, _operands(code, "STORE_NAME", "STORE_GLOBAL"))
