"""Values of the wrong kind, traced to the line where they are written."""

import ast
import inspect
import itertools
import re
from collections.abc import Iterator
from pathlib import PurePosixPath

from gamekit.engine.drawing.images import nearest_file
from gamekit.engine.errors import suggest
from gamekit.language import translate
from gamekit.notebook.trees import MISSING, ancestors, is_called, last_name, literal, parent
from gamekit.teaching.mistakes.calls import text_as_for_print
from gamekit.teaching.mistakes.failure import FailedLine
from gamekit.teaching.mistakes.table import Advice, Diagnosis, recognises
from gamekit.teaching.mistakes.value_origins import failure_origins, leaf_origins, operands
from gamekit.teaching.mistakes.wording import f_string, in_this_order, needs_brackets, quoted, write_here

# These change a list, and give nothing back.
IN_PLACE = ("append", "remove", "extend", "insert", "sort", "reverse", "shuffle", "clear", "add")
NUMBER_AS_TEXT = re.compile(r"-?\d+([.,]\d+)?")


def _is_written_as(node: ast.AST, value: object) -> bool:
    written = literal(node)
    return type(written) is type(value) and written == value


@recognises(TypeError, saying="'set'")
def _curly_brackets_outside_a_text(error: TypeError, failure: FailedLine) -> Advice:
    for node in failure_origins(failure):
        if isinstance(node, ast.Set) and len(node.elts) == 1:
            sentence = translate("Curly brackets belong inside a text with f before its quotes.")
            yield Diagnosis(f"{sentence} {write_here(quoted(node.elts[0]))}", node)


@recognises(TypeError, AttributeError)
def _nothing_was_given_back(error: Exception, failure: FailedLine) -> Advice:
    if failure.refused is not None and "NoneType" not in failure.said:
        return
    for call in failure_origins(failure):
        if not isinstance(call, ast.Call) or isinstance(parent(call), ast.Expr):
            continue
        function, name = failure.program.callee(call), last_name(call.func)
        if isinstance(function, ast.FunctionDef) and not _always_returns(function.body):
            yield Diagnosis(_lacks_a_return(function), function)
        if not function and name in IN_PLACE:
            sentence = translate("{name} changes the list, and gives nothing back. Write only {code}.")
            yield Diagnosis(sentence.format(name=name, code=quoted(call)), call)
    for node in failure.each(ast.expr):
        if failure.value_of(node) is None and last_name(node) and not failure.worded:
            sentence = translate(
                "{name} is None here: it holds nothing. Give it a value, or ask first: {code}"
            )
            yield sentence.format(name=quoted(node), code=f"if {quoted(node)}:")


def _lacks_a_return(function: ast.FunctionDef) -> str:
    name = function.name
    if any(isinstance(node, ast.Return) and node.value for node in ast.walk(function)):
        return translate("{name} gave nothing back this time. It needs a return for every case.", name=name)
    if "print" in map(last_name, ast.walk(function.body[-1])):
        return translate("{name} gives nothing back. print only shows a value: use return.", name=name)
    return translate("{name} gives nothing back. End it with a return line.", name=name)


def _always_returns(body: list[ast.stmt]) -> bool:
    match body[-1:]:
        case [ast.Return(value=value)]:
            return value is not None
        case [ast.If() as branch]:
            return _always_returns(branch.body) and _always_returns(branch.orelse)
        case [ast.Raise() | ast.Try() | ast.With() | ast.Match() | ast.While(test=ast.Constant())]:
            return True
    return False


@recognises(Exception)
def _bad_value_for_the_kit(error: Exception, failure: FailedLine) -> Advice:
    if (value := failure.refused) is MISSING:
        return
    if inspect.isroutine(value):
        yield needs_brackets(value.__name__)
    is_here = any(_is_written_as(node, value) for node in failure.each(ast.expr))
    written = None if is_here else next(_places_of(value, failure), None)
    sentence, wants_number = failure.worded, vars(error).get("wanted") is float
    if wants_number and (advice := _without_quotes(value) or (written and _decimal_comma(written))):
        yield Diagnosis(f"{sentence} {advice}", written)
    calls = list(failure.each(ast.Call))
    for call in calls if type(value) is int else ():
        yield from text_as_for_print(call)
    # Text or a point for a number, or a number for a colour, is most often just in the wrong place.
    is_misplaced = isinstance(value, str | tuple | list if wants_number else int | float)
    is_named = any(_is_written_as(each.value, value) for call in calls for each in call.keywords)
    for call in calls if is_misplaced and not is_named else ():
        function = failure.value_of(call.func)
        if len(call.args) > 1 and str(getattr(function, "__module__", "")).startswith("gamekit."):
            yield f"{sentence} {in_this_order(quoted(call.func), function)}"
    # A thing's look may be a file that has lost its ending.
    if isinstance(value, str) and "culprit" not in vars(error):
        file = nearest_file(value) or ""
        if PurePosixPath(file).stem == value:
            sentence = translate("There is no image file called {path}.", path=value) + suggest(f'"{file}"')
    yield Diagnosis(sentence, written)


def _without_quotes(value: object) -> str | None:
    if not isinstance(value, str) or not NUMBER_AS_TEXT.fullmatch(value):
        return None
    return translate("Write {code}, with no quotes.", code=value.replace(",", "."))


def _places_of(value: object, failure: FailedLine) -> Iterator[ast.AST]:
    """Where a value may be written, the likeliest place first."""
    origins = failure_origins(failure)
    yield from (node for node in origins if _is_written_as(node, value))
    # A text or a colour's numbers are rare enough to be known anywhere, as when a Thing has carried them.
    kinds = (ast.Constant, ast.Tuple, ast.List) if isinstance(value, str | tuple | list) and value else ()
    for node in (node for kind in kinds for node in failure.program.each(kind)):
        if _is_written_as(node, value) and not isinstance(
            parent(node), ast.Compare | ast.Subscript | ast.JoinedStr
        ):
            yield node
    # "art/" + kind + ".svg": the piece that no file has.
    if isinstance(value, str) and isinstance(failure.error, FileNotFoundError):
        near = nearest_file(value) or ""
        texts = {node: text for node in origins if isinstance(text := literal(node), str)}
        pieces = (node for node, text in texts.items() if text in value and text not in near)
        yield from sorted(pieces, key=lambda node: -len(texts[node]))


def _decimal_comma(node: ast.AST) -> str | None:
    """SPEED = 1,5 is a pair of numbers, and so is tempo = world.time * 0,1."""
    if not isinstance(node, ast.Tuple) or len(node.elts) != 2:
        return None
    if any(isinstance(target, ast.Tuple) for target in getattr(parent(node), "targets", ())):
        return None
    left, right = map(quoted, node.elts)
    if quoted(node) != f"{left},{right}" or not re.search(r"(?<![\w.])\d+$", left) or not right[0].isdigit():
        return None
    return translate("Write {code}, with a dot and no comma.", code=f"{left}.{right}")


# Python has no attribute for the kinds, but has long quoted them in this way.
@recognises(TypeError, saying="operand|concatenate|multiply|not supported between|real number|an integer")
def _arithmetic_on_no_number(error: TypeError, failure: FailedLine) -> Advice:
    if failure.worded:
        return
    # A pair survives `pair * 1`, so it may have been written further back than its origins go.
    pairs = failure.program.each(ast.Tuple) if "tuple" in failure.said else ()
    for node in (*failure_origins(failure), *pairs):
        if advice := _decimal_comma(node):
            yield Diagnosis(advice, node)
    if re.search(r"\b(str|sequence)\b", failure.said):
        yield from _text_for_a_number(failure)
    if "for ^" in failure.said:
        yield translate("For a power, write ** and not ^.")
    for node in failure.each(ast.expr) if re.search("function|method", failure.said) else ():
        if inspect.isroutine(failure.value_of(node)) and not is_called(node):
            yield needs_brackets(quoted(node))


def _text_for_a_number(failure: FailedLine) -> Advice:
    def is_text(node: ast.AST) -> str:
        return translate("{value} is text, not a number.", value=quoted(node))

    sums = [node for node in failure.each(ast.BinOp) if _is_sum(node)]
    for node in (*failure.each(ast.Constant), *failure_origins(failure)):
        # In "0" + seconds, the text is meant.
        if all(node is not each.left for each in sums) and (advice := _without_quotes(literal(node))):
            yield Diagnosis(f"{is_text(node)} {advice}", node)
    if sums and re.search(r"\bstr\b", failure.said) and re.search(r"\b(int|float)\b", failure.said):
        parts = _terms([sums[0], *itertools.takewhile(_is_sum, ancestors(sums[0]))][-1])
        if any(_is_meant_as_text(part, failure) for part in parts):
            yield translate("+ cannot join text and a number. Write {code}.", code=f_string(parts))
    for node in leaf_origins(operands(failure), failure):
        if isinstance(text := literal(node), str) and text:
            yield Diagnosis(is_text(node), node)
    # Empty text may be waiting for digits, unless it stands against a length.
    is_counted = "len" in map(last_name, failure.each(ast.Name))
    for node in filter(last_name, failure.each(ast.expr)):
        if isinstance(text := failure.value_of(node), str):
            if not NUMBER_AS_TEXT.fullmatch(text.strip()) and (text or is_counted):
                remedy = translate("To count its letters, write {code}.", code=f"len({quoted(node)})")
                yield f"{is_text(node)} {remedy}"
            yield is_text(node) + suggest(f"int({quoted(node)})")


def _is_sum(node: ast.AST) -> bool:
    return isinstance(node, ast.BinOp) and isinstance(node.op, ast.Add)


def _terms(node: ast.AST) -> list[ast.AST]:
    return [*_terms(node.left), node.right] if isinstance(node, ast.BinOp) and _is_sum(node) else [node]


def _is_meant_as_text(node: ast.AST, failure: FailedLine) -> bool:
    if isinstance(node, ast.JoinedStr) or isinstance(literal(node), str):
        return True
    value = failure.value_of(node)
    return isinstance(value, str) and any(map(str.isalpha, value))
