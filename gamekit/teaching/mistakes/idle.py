"""Lines that run, but do nothing, or not what they seem to."""

import ast
import inspect
import itertools
import re

from gamekit.engine.errors import suggest
from gamekit.language import translate
from gamekit.notebook.trees import function_around, is_stored, last_name, parent
from gamekit.teaching.mistakes import kit
from gamekit.teaching.mistakes.game_code import GameCode
from gamekit.teaching.mistakes.table import Answer, recognises
from gamekit.teaching.mistakes.wording import quoted


def _is_function(node: ast.AST, program: GameCode) -> bool:
    if isinstance(node, ast.Name):
        return inspect.isfunction(program.namespace.get(node.id)) and program.origins(node) == [node]
    if not isinstance(node, ast.Attribute) or any(map(is_stored, program.attributes(node.attr))):
        return False
    return kit.is_method(program.given(node.value), node.attr) or (
        node.attr == "touches" and program.origins(node) == [node]
    )


@recognises(ast.Expr)
def _value_thrown_away(node: ast.Expr, program: GameCode) -> Answer:
    nothing = translate("This line does nothing.")
    match value := node.value:
        case ast.Compare(left=ast.Name() | ast.Attribute() | ast.Subscript(), ops=[ast.Eq()]):
            return nothing + suggest(f"{quoted(value.left)} = {quoted(value.comparators[0])}")
        case ast.BinOp(
            left=ast.Name() | ast.Attribute() | ast.Subscript(),
            op=ast.Add() | ast.Sub() | ast.Mult() | ast.Div(),
        ):
            sign = {ast.Add: "+", ast.Sub: "-", ast.Mult: "*", ast.Div: "/"}[type(value.op)]
            return nothing + suggest(f"{quoted(value.left)} {sign}= {quoted(value.right)}")
        case ast.UnaryOp(operand=ast.Name() | ast.Attribute() | ast.UnaryOp()):
            return nothing
        case ast.Name() | ast.Attribute() if _is_function(value, program):
            return (
                nothing
                + " "
                + translate("{name} is a function. To run it, add ( ) after its name.", name=quoted(value))
            )
    return None


@recognises(ast.If, ast.While)
def _test_that_is_always_true(node: ast.If | ast.While, program: GameCode) -> Answer:
    match node.test:
        case ast.BoolOp(
            op=ast.Or(),
            values=[
                ast.Compare(left=left, ops=[ast.Eq()]) as first,
                ast.Constant(value=str() | int()) as other,
                *_,
            ],
        ) if other.value and other.value is not True:
            code = f"{quoted(first)} or {quoted(left)} == {quoted(other)}"
        case ast.BoolOp(
            op=op,
            values=[
                ast.Constant(value=str()) as other,
                ast.Compare(ops=[ast.In()], comparators=[pile]) as last,
            ],
        ):
            code = f"{quoted(other)} in {quoted(pile)} {type(op).__name__.lower()} {quoted(last)}"
        case test if _is_function(test, program):
            return translate("{name} is a function. To run it, add ( ) after its name.", name=quoted(test))
        case _:
            return None
    return translate("{value} alone is always true. Write {code}.", value=quoted(other), code=code)


@recognises(ast.Assign)
def _set_and_forgotten(node: ast.Assign, program: GameCode) -> Answer:
    """`score = world.score + 1` makes a new name, which is gone when the function ends."""
    target, function = node.targets[0], function_around(node)
    if not isinstance(target, ast.Name) or not function or not isinstance(parent(node), ast.stmt):
        return None
    for each in ast.walk(function):
        is_read = isinstance(each, ast.Name) and each.id in (target.id, "locals") and not is_stored(each)
        if is_read or (isinstance(each, ast.Global | ast.Nonlocal) and target.id in each.names):
            return None
    sentence = translate("{name} is forgotten when {function} ends.", name=target.id, function=function.name)
    if program.attributes(target.id, of="world"):
        return sentence + suggest(f"world.{target.id}")
    if target.id.isupper() and target.id in program.namespace:
        return sentence + " " + translate("To change it during a game, keep it in the world.")
    return None


@recognises(ast.Assign)
def _signs_swapped(node: ast.Assign, program: GameCode) -> Answer:
    if isinstance(node.value, ast.UnaryOp) and isinstance(node.value.op, ast.UAdd) and "=+" in quoted(node):
        return translate("=+ does not add.") + suggest(quoted(node).replace("=+", "+=", 1))
    return None


@recognises(ast.Call)
def _code_shown_as_text(node: ast.Call, program: GameCode) -> Answer:
    shows_text = last_name(node.func) in ("text", "say", "finish", "pop", "button")
    if not shows_text or not isinstance(node.func, ast.Attribute) or not program.given(node.func.value):
        return None
    for text in (
        each for each in node.args if isinstance(each, ast.Constant) and isinstance(each.value, str)
    ):
        found = re.search(r"\{world\.(\w+).*\}|^world\.(\w+)$", str(text.value))
        if found and found[1]:
            return translate("Put an f before the quotes: {code}", code="f" + quoted(text))
        if found and program.attributes(found[2], of="world"):
            return translate("Write {code}, with no quotes.", code=found[0])
    return None


@recognises(ast.FunctionDef)
def _defined_twice(node: ast.FunctionDef, program: GameCode) -> Answer:
    cell = parent(node)
    above = cell.body[: cell.body.index(node)] if isinstance(cell, ast.Module) else []
    # A script may make one game, and then write the rule anew for the next.
    since_last_use = itertools.takewhile(lambda each: isinstance(each, ast.FunctionDef), reversed(above))
    if node.decorator_list or not any(getattr(each, "name", "") == node.name for each in since_last_use):
        return None
    return translate(
        "This cell has def {name} twice, and only the last one counts. Join them.", name=node.name
    )
