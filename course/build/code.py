"""A source's code as a pupil sees it: in one language, with nothing that is there for the checkers."""

import ast
import functools
import json
import re

import libcst as cst
from libcst import matchers

from course.build.catalogue import Catalogue

_FOR_CHECKERS = re.compile(r" *# (?:type: ignore|noqa|fmt:)[^#\n]*?(?=  #|$)", re.MULTILINE)
_LINE_FOR_CHECKERS = re.compile(r"^ *# (?:fmt|ruff|mypy):.*\n?", re.MULTILINE)
_ONE_STRING = matchers.SimpleString() | matchers.FormattedString()


@functools.cache
def for_pupils(code: str, catalogue: Catalogue) -> str:
    code = _FOR_CHECKERS.sub("", _LINE_FOR_CHECKERS.sub("", code))
    return _unannotated(code).visit(_Translate(catalogue)).code.strip("\n")


# Most cells are the same in each language and in the solution.
@functools.cache
def _unannotated(code: str) -> cst.Module:
    return cst.parse_module(code).visit(_Unannotate())


def names_in(code: str) -> set[str]:
    """The names that the code uses. To import one is not to use it."""
    return {node.id for node in ast.walk(ast.parse(code)) if isinstance(node, ast.Name)}


def import_cell(code: str, needless: set[str], language: str) -> str:
    """Without the `needless` imports, and choosing the language before any challenge file is read."""
    module = cst.parse_module(code).visit(_Imports(needless))
    lines = module.code.strip("\n").split("\n")
    if not any(line.startswith("from gamekit import") for line in lines):
        lines.insert(0, "from gamekit import set_language")
    last = max(number for number, line in enumerate(lines) if line.startswith("from gamekit"))
    return "\n".join([*lines[: last + 1], "", f'set_language("{language}")', *lines[last + 1 :]])


class _Unannotate(cst.CSTTransformer):
    def leave_Param(self, original_node: cst.Param, updated_node: cst.Param) -> cst.Param:
        tight = cst.AssignEqual(cst.SimpleWhitespace(""), cst.SimpleWhitespace(""))
        return updated_node.with_changes(
            annotation=None, equal=tight if updated_node.default else updated_node.equal
        )

    def leave_FunctionDef(
        self, original_node: cst.FunctionDef, updated_node: cst.FunctionDef
    ) -> cst.FunctionDef:
        return updated_node.with_changes(returns=None)

    def leave_AnnAssign(
        self, original_node: cst.AnnAssign, updated_node: cst.AnnAssign
    ) -> cst.Assign | cst.RemovalSentinel:
        return (
            cst.Assign([cst.AssignTarget(updated_node.target)], updated_node.value)
            if updated_node.value
            else cst.RemoveFromParent()
        )


class _Translate(cst.CSTTransformer):
    def __init__(self, catalogue: Catalogue) -> None:
        self.catalogue = catalogue

    def leave_Comment(self, original_node: cst.Comment, updated_node: cst.Comment) -> cst.Comment:
        text = updated_node.value.removeprefix("#").strip()
        if heading := re.fullmatch(r"Challenge (\d+):", text):
            return cst.Comment("# " + self.catalogue.text("Challenge {n}:").format(n=heading[1]))
        return cst.Comment(f"# {self.catalogue.text(text)}".rstrip())

    def leave_Expr(self, original_node: cst.Expr, updated_node: cst.Expr) -> cst.Expr:
        is_docstring = isinstance(original_node.value, cst.SimpleString)
        return (
            updated_node.with_changes(value=self._string(updated_node.value))
            if is_docstring
            else updated_node
        )

    def leave_Call(self, original_node: cst.Call, updated_node: cst.Call) -> cst.BaseExpression:
        if not matchers.matches(updated_node.func, matchers.Name("translate")):
            return updated_node
        match [argument.value for argument in updated_node.args]:
            case [text] if matchers.matches(text, _ONE_STRING):
                return self._string(text)
            case [cst.SimpleString() as one, cst.SimpleString() as many, *_] if not updated_node.args[
                1
            ].keyword:
                self.catalogue.at_run_time(str(one.evaluated_value), str(many.evaluated_value))
                return updated_node
        raise ValueError(
            f"{_code(updated_node)} should hold one string or f-string, or the two forms of a plural"
        )

    def _string(self, node: cst.BaseExpression) -> cst.BaseExpression:
        written = _code(node)
        prefix = "f" if isinstance(node, cst.FormattedString) else ""
        english = ast.literal_eval(written.removeprefix(prefix))
        text = self.catalogue.text(english)
        if text == english:
            return node
        quoted = f'"""{text}"""' if written.endswith('"""') else json.dumps(text, ensure_ascii=False)
        return cst.parse_expression(prefix + quoted)


class _Imports(cst.CSTTransformer):
    def __init__(self, needless: set[str]) -> None:
        self.needless = needless

    def leave_ImportFrom(
        self, original_node: cst.ImportFrom, updated_node: cst.ImportFrom
    ) -> cst.BaseSmallStatement | cst.RemovalSentinel:
        if isinstance(updated_node.names, cst.ImportStar) or updated_node.module is None:
            return updated_node
        names = {_code(alias.with_changes(comma=cst.MaybeSentinel.DEFAULT)) for alias in updated_node.names}
        names -= self.needless
        if _code(updated_node.module) == "gamekit":
            names.add("set_language")
        if not names:
            return cst.RemoveFromParent()
        line = cst.parse_statement(f"from {_code(updated_node.module)} import {', '.join(sorted(names))}")
        return cst.ensure_type(line, cst.SimpleStatementLine).body[0]


def _code(node: cst.CSTNode) -> str:
    return cst.Module([]).code_for_node(node)
