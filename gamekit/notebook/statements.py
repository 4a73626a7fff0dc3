"""A notebook's top-level statements, and what each does with names. None of them is run."""

import ast
import dis
import warnings
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from types import CodeType

from gamekit.notebook.magics import parse_cell
from gamekit.notebook.names import called_name, global_names, names_in

Function = ast.FunctionDef | ast.AsyncFunctionDef
Definition = Function | ast.ClassDef
Import = ast.Import | ast.ImportFrom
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

    @property
    def imports(self) -> set[str]:
        """If it is an import, the top-level packages that it names."""
        if isinstance(self.node, ast.ImportFrom):
            return {(self.node.module or "").partition(".")[0]}
        return (
            {each.name.partition(".")[0] for each in self.node.names}
            if isinstance(self.node, Import)
            else set()
        )

    @property
    def subject(self) -> str:
        """The `game` of `game.beside()` or `game.world.lives = 9`. Empty for any other kind of statement."""
        match self.node:
            case ast.Expr(value=node) | ast.AugAssign(target=node) | ast.Assign(targets=[node]) if (
                not self.binds
            ):
                while isinstance(node, ast.Attribute | ast.Subscript | ast.Call):
                    node = node.func if isinstance(node, ast.Call) else node.value
                return node.id if isinstance(node, ast.Name) else ""
        return ""

    @property
    def replaced(self) -> set[str]:
        """The names that it sets whatever they were before."""
        # `import os.path` adds to `os`.
        adds = isinstance(self.node, ast.Import) and any("." in each.name for each in self.node.names)
        return self.binds if isinstance(self.node, Certain) and not adds else set()


def statements_of(source: str, cell: int) -> list[Statement]:
    """Raises a SyntaxError if the cell is not Python, even with IPython's commands set aside."""
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")
        source, tree = parse_cell(source)
        return list(_cut_up(source, tree.body, cell))


def run_at_once(body: Iterable[ast.AST]) -> Iterator[ast.AST]:
    """Every node but those in the bodies of functions."""
    waiting = list(body)
    while waiting:
        yield (node := waiting.pop())
        if isinstance(node, Function | ast.Lambda):
            waiting += [node.args, *getattr(node, "decorator_list", ())]
        else:
            waiting += ast.iter_child_nodes(node)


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
