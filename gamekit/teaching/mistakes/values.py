"""Values of the wrong kind, traced to the line where they are written."""

import ast
import inspect
import re
from collections.abc import Iterator
from pathlib import PurePosixPath

from gamekit.engine.drawing.images import nearest_file
from gamekit.engine.errors import suggest
from gamekit.language import translate
from gamekit.notebook.trees import MISSING, last_name, literal, parent
from gamekit.teaching.mistakes import kit
from gamekit.teaching.mistakes.calls import text_as_for_print
from gamekit.teaching.mistakes.culprits import ingredients, operands
from gamekit.teaching.mistakes.failure import Failure
from gamekit.teaching.mistakes.table import Answer, Diagnosis, recognises
from gamekit.teaching.mistakes.wording import f_string, quoted

# These change a list, and give nothing back.
IN_PLACE = ("append", "remove", "extend", "insert", "sort", "reverse", "shuffle", "clear", "add")
NUMBER_AS_TEXT = re.compile(r"-?\d+([.,]\d+)?")


def _suspects(failure: Failure) -> Iterator[ast.AST]:
    """The origins of all that is in the code that failed."""
    used = [
        node
        for node in failure.each(ast.expr)
        if isinstance(node, ast.Name | ast.Attribute | ast.Subscript | ast.Call)
    ]
    for node in used:
        yield from failure.program.origins(node)
    # `world.x += 1` reads world.x too.
    for change in failure.each(ast.AugAssign):
        for other in failure.program.attributes(last_name(change.target)):
            yield from failure.program.origins(other)


def _is_written_as(node: ast.AST, value: object) -> bool:
    written = literal(node)
    return type(written) is type(value) and written == value


@recognises(TypeError, AttributeError)
def _nothing_was_given_back(error: Exception, failure: Failure) -> Answer:
    if failure.refused is not None and "NoneType" not in failure.said:
        return None
    calls = [
        node
        for node in _suspects(failure)
        if isinstance(node, ast.Call) and not isinstance(parent(node), ast.Expr)
    ]
    for call in calls:
        function = failure.program.callee(call)
        if isinstance(function, ast.FunctionDef) and not _always_returns(function.body):
            if any(isinstance(node, ast.Return) and node.value for node in ast.walk(function)):
                sentence = translate(
                    "{name} gave nothing back this time. It needs a return for every case.",
                    name=function.name,
                )
            elif "print" in map(last_name, ast.walk(function.body[-1])):
                sentence = translate(
                    "{name} gives nothing back. print only shows a value: use return.", name=function.name
                )
            else:
                sentence = translate(
                    "{name} gives nothing back. End it with a return line.", name=function.name
                )
            return Diagnosis(sentence, function)
        if not function and last_name(call.func) in IN_PLACE:
            return Diagnosis(
                translate(
                    "{name} changes the list, and gives nothing back. Write only {code}.",
                    name=last_name(call.func),
                    code=quoted(call),
                ),
                call,
            )
    empty = [node for node in failure.each(ast.expr) if failure.value_of(node) is None and last_name(node)]
    if not empty or failure.worded:
        return None
    name = quoted(empty[0])
    return translate(
        "{name} is None here: it holds nothing. Give it a value, or ask first: {code}",
        name=name,
        code=f"if {name}:",
    )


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
def _bad_value_for_the_kit(error: Exception, failure: Failure) -> Answer:
    value = failure.refused
    if value is MISSING:
        return None
    is_here = any(_is_written_as(node, value) for node in failure.each(ast.expr))
    written = None if is_here else _where_written(value, failure)
    sentence, wants_number = failure.worded, vars(error).get("wanted") is float
    if inspect.isroutine(value):
        return _needs_brackets(value.__name__)
    if wants_number and (advice := _without_quotes(value) or (written and _decimal_comma(written))):
        return Diagnosis(f"{sentence} {advice}", written)
    # Text or a point for a number, or a number for a colour, is most often just in the wrong place.
    is_muddled = isinstance(value, str | tuple | list if wants_number else int | float)
    for call in failure.each(ast.Call):
        if type(value) is int and (meant := text_as_for_print(call)):
            return translate("Here, write {code}.", code=meant)
    is_named = any(
        _is_written_as(each.value, value) for call in failure.each(ast.Call) for each in call.keywords
    )
    if is_muddled and not is_named and (order := _order_of_values(failure)):
        return f"{sentence} {order}"
    # A thing's look may be a file that has lost its ending.
    if isinstance(value, str) and "culprit" not in vars(error):
        file = nearest_file(value) or ""
        if PurePosixPath(file).stem == value:
            sentence = translate("There is no image file called {path}.", path=value) + suggest(f'"{file}"')
    return Diagnosis(sentence, written)


def _order_of_values(failure: Failure) -> str | None:
    for call in failure.each(ast.Call):
        function = failure.value_of(call.func)
        if len(call.args) > 1 and str(getattr(function, "__module__", "")).startswith("gamekit."):
            return translate(
                "Give the values in this order: {call}", call=kit.usage(quoted(call.func), function)
            )
    return None


def _without_quotes(value: object) -> str | None:
    if not isinstance(value, str) or not NUMBER_AS_TEXT.fullmatch(value):
        return None
    return translate("Write {code}, with no quotes.", code=value.replace(",", "."))


def _where_written(value: object, failure: Failure) -> ast.AST | None:
    suspects = [*_suspects(failure), *ingredients(operands(failure), failure)]
    if found := next((node for node in suspects if _is_written_as(node, value)), None):
        return found
    # A text or a colour's numbers are rare enough to be known anywhere, as when a Thing has carried them.
    if isinstance(value, str | tuple | list) and value:
        anywhere = (
            node for kind in (ast.Constant, ast.Tuple, ast.List) for node in failure.program.each(kind)
        )
        given = (
            node
            for node in anywhere
            if not isinstance(parent(node), ast.Compare | ast.Subscript | ast.JoinedStr)
        )
        if found := next((node for node in given if _is_written_as(node, value)), None):
            return found
    if not isinstance(value, str) or not isinstance(failure.error, FileNotFoundError):
        return None
    # "art/" + kind + ".svg": the piece that no file has.
    near = nearest_file(value) or ""
    pieces = [
        node
        for node in suspects
        if isinstance(piece := literal(node), str) and piece in value and piece not in near
    ]
    return max(pieces, key=lambda node: len(str(literal(node))), default=None)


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


def _needs_brackets(name: str) -> str:
    return translate("{name} is a function. To run it, add ( ) after its name.", name=name)


@recognises(TypeError)
def _arithmetic_on_no_number(error: TypeError, failure: Failure) -> Answer:
    # Python has no attribute for the kinds, but has long quoted them in this way.
    said = failure.said
    if failure.worded or not re.search(
        "operand|concatenate|multiply|not supported between|real number|an integer", said
    ):
        return None
    worked_on = list(ingredients(operands(failure), failure))
    suspects = [*worked_on, *_suspects(failure)]
    # A pair survives `pair * 1`, so it may have been written further back than its origins go.
    pairs = (*failure.each(ast.Tuple), *failure.program.each(ast.Tuple)) if "tuple" in said else ()
    if decimal := next(
        (Diagnosis(advice, node) for node in (*suspects, *pairs) if (advice := _decimal_comma(node))), None
    ):
        return decimal
    if re.search(r"\b(str|sequence)\b", said):
        # In "0" + seconds, the text is meant.
        leading = [node.left for node in failure.each(ast.BinOp) if isinstance(node.op, ast.Add)]
        for node in (*failure.each(ast.Constant), *suspects):
            if node not in leading and (advice := _without_quotes(literal(node))):
                sentence = translate("{value} is text, not a number.", value=quoted(node))
                return Diagnosis(f"{sentence} {advice}", node)
    if re.search(r"\bstr\b", said) and re.search(r"\b(int|float)\b", said):
        joined = next((node for node in failure.each(ast.BinOp) if isinstance(node.op, ast.Add)), None)
        while joined and isinstance(above := parent(joined), ast.BinOp) and isinstance(above.op, ast.Add):
            joined = above
        if joined and (code := _as_f_string(joined, failure)):
            return translate("+ cannot join text and a number. Write {code}.", code=code)
    if re.search(r"\b(str|sequence)\b", said):
        for node in worked_on:
            if isinstance(text := literal(node), str) and text:
                return Diagnosis(translate("{value} is text, not a number.", value=quoted(node)), node)
        named = (node for node in failure.each(ast.expr) if last_name(node))
        if text_node := next((node for node in named if isinstance(failure.value_of(node), str)), None):
            sentence = translate("{value} is text, not a number.", value=quoted(text_node))
            return sentence + _number_from(text_node, failure)
    if "for ^" in said:
        return translate("For a power, write ** and not ^.")
    if re.search("function|method", said):
        for node in failure.each(ast.expr):
            if inspect.isroutine(failure.value_of(node)) and getattr(parent(node), "func", None) is not node:
                return _needs_brackets(quoted(node))
    return None


def _number_from(text: ast.expr, failure: Failure) -> str:
    name, value = quoted(text), failure.value_of(text)
    # Empty text may be waiting for digits, unless it stands against a length.
    is_counted = "len" in map(last_name, failure.each(ast.Name))
    if not NUMBER_AS_TEXT.fullmatch(value.strip()) and (value or is_counted):
        return " " + translate("To count its letters, write {code}.", code=f"len({name})")
    return suggest(f"int({name})")


def _as_f_string(node: ast.expr, failure: Failure) -> str | None:
    parts: list[ast.expr] = []
    while isinstance(node, ast.BinOp) and isinstance(node.op, ast.Add):
        parts.insert(0, node.right)
        node = node.left
    parts.insert(0, node)
    return f_string(parts) if any(_is_meant_as_text(part, failure) for part in parts) else None


def _is_meant_as_text(node: ast.expr, failure: Failure) -> bool:
    if isinstance(node, ast.JoinedStr) or isinstance(literal(node), str):
        return True
    value = failure.value_of(node)
    return isinstance(value, str) and any(map(str.isalpha, value))


@recognises(TypeError, ValueError)
def _needs_a_whole_number(error: Exception, failure: Failure) -> Answer:
    if re.search(
        r"'float' object cannot be interpreted|indices must be .* not float|non-integer", failure.said
    ):
        return translate("This needs a whole number. Put int( ) around it, or divide with //.")
    return None
