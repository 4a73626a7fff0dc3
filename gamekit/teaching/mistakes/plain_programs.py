"""A first program's mistakes: typed text that is taken for a number, and a loop that never ends."""

import ast
import re
from collections.abc import Iterator

from gamekit.engine.errors import EndlessLoop
from gamekit.language import translate
from gamekit.notebook.trees import ancestors, last_name, literal, nodes_of, parsed
from gamekit.teaching.mistakes.failure import FailedLine
from gamekit.teaching.mistakes.game_code import GameCode
from gamekit.teaching.mistakes.table import Advice, Diagnosis, recognises
from gamekit.teaching.mistakes.wording import quoted

GIVE_NUMBERS = ("int", "float", "len", "randint", "randrange", "round")
WAYS_OUT = ast.Break | ast.Return | ast.Raise | ast.Yield | ast.Await | ast.Try | ast.Assert
# None of these ends a program, or sets one of its variables.
QUIET_CALLS = ("print", "input", "int", "float", "str", "len", "append", "randint", "sleep")


def silent_mistakes(source: str, program: GameCode) -> Iterator[str]:
    """Those in a cell that raise no error."""
    for node in nodes_of(parsed(source)):
        if isinstance(node, ast.Compare):
            yield from _typed_text_equals_number(node, program)
        if isinstance(node, ast.While):
            yield from _loop_changes_nothing(node, program)


def _may_be_typed(node: ast.AST, program: GameCode) -> bool:
    return any(map(_is_input, program.origins(node)))


def _is_input(node: ast.AST) -> bool:
    return isinstance(node, ast.Call) and last_name(node.func) == "input"


def _typed_is_text(node: ast.AST) -> str:
    sentence = translate(
        "{name} came from input, so it is text, even if a number was typed.", name=quoted(node)
    )
    return f"{sentence} {translate('To make it a number, write int(input(...)).')}"


@recognises(ast.Compare)
def _typed_text_equals_number(node: ast.Compare, program: GameCode) -> Iterator[str]:
    def is_number(each: ast.AST) -> bool:
        is_call = isinstance(each, ast.Call) and last_name(each.func) in GIVE_NUMBERS
        return is_call or type(literal(each)) in (int, float)

    if not isinstance(node.ops[0], ast.Eq | ast.NotEq):
        return
    for text, other in [(node.left, node.comparators[0]), (node.comparators[0], node.left)]:
        # A loop's variable often begins as 0 or "", and is typed from then on.
        given = [each for each in program.origins(text) if not isinstance(each, ast.Constant)]
        is_typed = given and all(map(_is_input, given))
        if is_typed and (numbers := program.origins(other)) and all(map(is_number, numbers)):
            yield _typed_is_text(text)


@recognises(TypeError, saying=r"\b(str|sequence|string)\b", at=ast.expr)
def _typed_text_as_number(node: ast.expr, failure: FailedLine) -> Advice:
    # "Hello " + name + 5 is about joining.
    is_sum = isinstance(node, ast.BinOp) and not any(
        isinstance(literal(each), str) for each in ast.walk(node)
    )
    if is_sum or isinstance(node, ast.Compare) or last_name(getattr(node, "func", None)) == "range":
        for side in ast.iter_child_nodes(node):
            is_text = isinstance(side, ast.Call) or isinstance(failure.value_of(side), str)
            if is_text and _may_be_typed(side, failure.program):
                yield _typed_is_text(side)


@recognises(ValueError, saying=r"for int\(\) with base 10: |convert string to float: ")
def _text_is_no_number(error: ValueError, failure: FailedLine) -> Advice:
    name, text = "int" if failure.said.startswith("invalid") else "float", failure.said.partition(": ")[2]
    if re.fullmatch(r"'-?\d+[.,]\d+'", text):
        yield translate("{name} cannot read {text}. A fraction needs float, and a dot.", name=name, text=text)
    if text.strip("' "):
        sentence = translate("{name} was given {text}, which is not a number.", name=name, text=text)
    else:
        sentence = translate("{name} was given empty text, which is no number. Was nothing typed?", name=name)
    for call in failure.each(ast.Call):
        match call:
            case ast.Call(ast.Name("int"), [ast.Constant()]) if any(map(_is_input, ancestors(call))):
                yield f"{sentence} {translate('To make it a number, write int(input(...)).')}"
            case ast.Call(ast.Name("int" | "float"), [given]) if _may_be_typed(given, failure.program):
                yield f"{sentence} {translate('Start again, and type a number.')}"
    yield sentence


@recognises(ast.While)
def _loop_changes_nothing(node: ast.While, program: GameCode) -> Iterator[str]:
    """Only for a test that compares plain variables. A list can change with no assignment."""
    test, inside = list(ast.walk(node.test)), list(ast.walk(node))
    names = sorted({each.id for each in test if isinstance(each, ast.Name)} - {"len"})
    if not names or any(isinstance(each, WAYS_OUT) for each in inside):
        return
    if any(isinstance(each, ast.Attribute | ast.In | ast.NotIn) for each in test):
        return
    if any(isinstance(each, ast.Call) and last_name(each.func) != "len" for each in test):
        return
    for each in inside:
        is_change = isinstance(getattr(each, "ctx", None), ast.Store | ast.Del)
        if isinstance(each, ast.Call) and last_name(each.func) not in QUIET_CALLS:
            return
        if isinstance(each, ast.Attribute) and last_name(each.value) in names:
            return
        if is_change and (not isinstance(each, ast.Name) or each.id in names):
            return
    yield translate(
        "Nothing in this while loop changes {names}, so once it has begun it never ends.",
        names=", ".join(names),
    )


@recognises(EndlessLoop)
def _endless_loop(error: EndlessLoop, failure: FailedLine) -> Advice:
    around = (each for node in failure.each(ast.AST) for each in ancestors(node))
    for loop in [*around, failure.outermost(ast.While)]:
        if isinstance(loop, ast.While):
            yield from (
                Diagnosis(sentence, loop) for sentence in _loop_changes_nothing(loop, failure.program)
            )
