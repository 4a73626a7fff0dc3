"""A first program's mistakes: typed text taken for a number, a loop that stands still, an index too far."""

import ast
import re
from collections.abc import Iterator

from gamekit.engine.errors import EndlessLoop, suggest
from gamekit.language import translate
from gamekit.notebook.trees import ancestors, last_name, literal, nodes_of, parsed
from gamekit.teaching.mistakes.failure import Failure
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
            yield from _loop_stands_still(node, program)


def _is_typed(node: ast.AST, program: GameCode) -> list[bool]:
    return [*map(_is_input, program.origins(node))]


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
        is_typed = given and all(all(_is_typed(each, program)) for each in given)
        if is_typed and (numbers := program.origins(other)) and all(map(is_number, numbers)):
            yield _typed_is_text(text)


@recognises(TypeError, saying=r"\b(str|sequence|string)\b")
def _typed_text_as_number(error: TypeError, failure: Failure) -> Advice:
    for node in failure.each(ast.expr):
        match node:
            case ast.Compare():
                sides = [node.left, *node.comparators]
            # "Hello " + name + 5 is about joining.
            case ast.BinOp() if not any(isinstance(literal(each), str) for each in ast.walk(node)):
                sides = [node.left, node.right]
            case ast.Call(func=ast.Name("range")):
                sides = node.args
            case _:
                continue
        for side in sides:
            is_text = isinstance(side, ast.Call) or isinstance(failure.value_of(side), str)
            if is_text and any(_is_typed(side, failure.program)):
                yield _typed_is_text(side)


@recognises(ValueError, saying=r"for int\(\) with base 10: |convert string to float: ")
def _text_is_no_number(error: ValueError, failure: Failure) -> Advice:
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
            case ast.Call(ast.Name("int" | "float"), [given]) if any(_is_typed(given, failure.program)):
                yield f"{sentence} {translate('Start again, and type a number.')}"
    yield sentence


@recognises(ast.While)
def _loop_stands_still(node: ast.While, program: GameCode) -> Iterator[str]:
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
def _endless_loop(error: EndlessLoop, failure: Failure) -> Advice:
    around = (each for node in failure.each(ast.AST) for each in ancestors(node))
    for loop in [*around, failure.outermost(ast.While)]:
        if isinstance(loop, ast.While):
            yield from (Diagnosis(sentence, loop) for sentence in _loop_stands_still(loop, failure.program))


@recognises(IndexError)
def _index_too_far(error: IndexError, failure: Failure) -> Advice:
    for node in failure.each(ast.Subscript) if failure.is_direct else ():
        items, index = failure.value_of(node.value), _whole_number(node.slice, failure)
        if isinstance(items, list | tuple | str) and items and index is not None and index >= len(items):
            if isinstance(items, list) and index in items:
                yield from _items_taken_for_indexes(failure)
            yield translate(
                "{code} asks for index {index}, but the last index of {name} is {last}. Indexes start at 0.",
                code=quoted(node),
                index=index,
                name=quoted(node.value),
                last=len(items) - 1,
            )


def _items_taken_for_indexes(failure: Failure) -> Advice:
    """The index may have been handed on to a function that is right."""
    loop = failure.outermost(ast.For)
    if not isinstance(loop, ast.For) or not isinstance(loop.iter, ast.Name):
        return
    item, name = quoted(loop.target), loop.iter.id
    for node in ast.walk(loop):
        match node:
            case (
                ast.Subscript(ast.Name(pile), ast.Name(index))
                | ast.Call(args=[ast.Name(pile), ast.Name(index), *_])
            ):
                if (pile, index) == (name, item):
                    sentence = translate("This loop gives the items of {name}, not their indexes.", name=name)
                    yield Diagnosis(sentence + suggest(f"for {item} in range(len({name}))"), loop)


def _whole_number(node: ast.AST, failure: Failure) -> int | None:
    match node:
        case ast.BinOp(op=ast.Add() | ast.Sub()):
            left, right = _whole_number(node.left, failure), _whole_number(node.right, failure)
            if left is None or right is None:
                return None
            return left + right if isinstance(node.op, ast.Add) else left - right
        case ast.Call(func=ast.Name("len"), args=[counted]):
            items = failure.value_of(counted)
            return len(items) if isinstance(items, list | tuple | str) else None
    return value if type(value := failure.value_of(node)) is int else None
