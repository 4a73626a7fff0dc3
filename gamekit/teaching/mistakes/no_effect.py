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
from gamekit.teaching.mistakes.table import Advice, recognises
from gamekit.teaching.mistakes.wording import needs_brackets, quoted, usage

Variable = ast.Name | ast.Attribute | ast.Subscript
SIGNS: dict[type, str] = {ast.Add: "+", ast.Sub: "-", ast.Mult: "*", ast.Div: "/"}


def _is_function(node: ast.AST, program: GameCode) -> bool:
    if isinstance(node, ast.Name):
        return inspect.isfunction(program.namespace.get(node.id)) and program.origins(node) == [node]
    if not isinstance(node, ast.Attribute) or any(map(is_stored, program.attributes(node.attr))):
        return False
    return kit.is_method(program.given(node.value), node.attr) or (
        node.attr == "touches" and program.origins(node) == [node]
    )


@recognises(ast.Expr)
def _value_thrown_away(node: ast.Expr, program: GameCode) -> Advice:
    nothing = translate("This line does nothing.")
    match value := node.value:
        case ast.Compare(left, [ast.Eq()], [right]) if isinstance(left, Variable):
            yield nothing + suggest(f"{quoted(left)} = {quoted(right)}")
        case ast.BinOp(left, sign, right) if isinstance(left, Variable) and type(sign) in SIGNS:
            yield nothing + suggest(f"{quoted(left)} {SIGNS[type(sign)]}= {quoted(right)}")
        case ast.UnaryOp(operand=ast.Name() | ast.Attribute() | ast.UnaryOp()):
            yield nothing
        case ast.Name() | ast.Attribute() if _is_function(value, program):
            yield nothing + " " + needs_brackets(quoted(value))


@recognises(ast.If, ast.While)
def _test_that_is_always_true(node: ast.If | ast.While, program: GameCode) -> Advice:
    if _is_function(node.test, program):
        yield needs_brackets(quoted(node.test))
    match node.test:
        case ast.BoolOp(ast.Or(), [ast.Compare(left, [ast.Eq()]) as first, ast.Constant(value) as other, *_]):
            if type(value) not in (str, int) or not value:
                return
            code = f"{quoted(first)} or {quoted(left)} == {quoted(other)}"
        case ast.BoolOp(sign, [ast.Constant(str()) as other, ast.Compare(_, [ast.In()], [keys]) as last]):
            code = f"{quoted(other)} in {quoted(keys)} {type(sign).__name__.lower()} {quoted(last)}"
        case _:
            return
    yield translate("{value} alone is always true. Write {code}.", value=quoted(other), code=code)


@recognises(ast.Compare)
def _function_compared_with_a_number(node: ast.Compare, program: GameCode) -> Advice:
    match node:
        case ast.Compare(ast.Name(name), _, [ast.Constant(int())]) if _is_function(node.left, program):
            yield needs_brackets(name) + suggest(usage(name, program.namespace[name]))


@recognises(ast.Assign)
def _set_and_forgotten(node: ast.Assign, program: GameCode) -> Advice:
    """`score = world.score + 1` makes a new name, which is gone when the function ends."""
    target, function = node.targets[0], function_around(node)
    if not isinstance(target, ast.Name) or not function or not isinstance(parent(node), ast.stmt):
        return
    for each in ast.walk(function):
        is_read = isinstance(each, ast.Name) and each.id in (target.id, "locals") and not is_stored(each)
        if is_read or (isinstance(each, ast.Global | ast.Nonlocal) and target.id in each.names):
            return
    sentence = translate("{name} is forgotten when {function} ends.", name=target.id, function=function.name)
    if program.attributes(target.id, of="world"):
        yield sentence + suggest(f"world.{target.id}")
    for each in ast.walk(function) if target.id in ("vx", "vy") else ():
        if isinstance(each, ast.Attribute) and each.attr in ("vx", "vy", "move"):
            yield sentence + suggest(f"{quoted(each.value)}.{target.id}")
    if target.id.isupper() and target.id in program.namespace:
        yield sentence + " " + translate("To change it during a game, keep it in the world.")


@recognises(ast.Assign)
def _signs_swapped(node: ast.Assign, program: GameCode) -> Advice:
    if isinstance(node.value, ast.UnaryOp) and isinstance(node.value.op, ast.UAdd) and "=+" in quoted(node):
        yield translate("=+ does not add.") + suggest(quoted(node).replace("=+", "+=", 1))


@recognises(ast.Call)
def _code_shown_as_text(node: ast.Call, program: GameCode) -> Advice:
    shows_text = last_name(node.func) in ("text", "say", "finish", "pop", "button")
    if not shows_text or not isinstance(node.func, ast.Attribute) or not program.given(node.func.value):
        return
    for each in node.args:
        text = each.value if isinstance(each, ast.Constant) and isinstance(each.value, str) else ""
        if re.search(r"\{world\.\w+.*\}", text):
            yield translate("Put an f before the quotes: {code}", code="f" + quoted(each))
        if text.startswith("world.") and program.attributes(text.removeprefix("world."), of="world"):
            yield translate("Write {code}, with no quotes.", code=text)


@recognises(ast.FunctionDef)
def _defined_twice(node: ast.FunctionDef, program: GameCode) -> Advice:
    cell, name = parent(node), node.name
    above = cell.body[: cell.body.index(node)] if isinstance(cell, ast.Module) else []
    # A script may make one game, and then write the rule anew for the next.
    since_last_use = itertools.takewhile(lambda each: isinstance(each, ast.FunctionDef), reversed(above))
    if not node.decorator_list and any(getattr(each, "name", "") == name for each in since_last_use):
        yield translate("This cell has def {name} twice, and only the last one counts. Join them.", name=name)
