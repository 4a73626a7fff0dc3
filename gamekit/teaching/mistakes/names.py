"""Names that Python does not know."""

import ast
import builtins
import math
import random
import re
import sys
from collections.abc import Iterator

from gamekit.engine import palette
from gamekit.engine.drawing.images import IMAGE_SUFFIXES
from gamekit.engine.errors import did_you_mean, suggest
from gamekit.engine.keys import is_key
from gamekit.engine.rules import PARAMETERS
from gamekit.engine.values import COLOR_NAMES
from gamekit.engine.world import World
from gamekit.language import translate
from gamekit.notebook.trees import (
    ancestors,
    function_around,
    is_called,
    is_stored,
    last_name,
    literal,
    nodes_of,
    parent,
    position,
    stores,
    variables_of,
)
from gamekit.teaching.mistakes import kit
from gamekit.teaching.mistakes.failure import FailedLine
from gamekit.teaching.mistakes.game_code import GameCode
from gamekit.teaching.mistakes.removed_names import why_gone
from gamekit.teaching.mistakes.table import Advice, recognises
from gamekit.teaching.mistakes.wording import quoted, write_here


@recognises(UnboundLocalError)
def _no_value_yet(error: UnboundLocalError, failure: FailedLine) -> Advice:
    name = re.findall(r"'(\w+)'", failure.said)[0]
    if name in _world_names(failure):
        yield _unknown(name) + suggest(f"world.{name}")
    use = next((node for node in failure.each(ast.Name) if node.id == name), None)
    statement = use and next(each for each in ancestors(use) if isinstance(each, ast.stmt))
    sets_it = statement and any(is_stored(each) and last_name(each) == name for each in ast.walk(statement))
    start = failure.program.roles.get("start")
    is_from_start = start and failure.rule != "start" and name in variables_of(start)
    if name in failure.program.namespace or (sets_it and is_from_start):
        yield translate(
            "{name} has no value yet here. If the game must remember it as it changes, put it in the world.",
            name=name,
        )
    if sets_it:
        yield translate(
            "{name} has no value yet here. Give it a first value, higher up and before any loop. "
            "If the game must remember it, put it in the world.",
            name=name,
        )
    yield translate("{name} has no value here, because the line that sets it has not run.", name=name)


@recognises(NameError)
def _unknown_name(error: NameError, failure: FailedLine) -> Advice:
    if not (name := error.name) or failure.worded:
        return
    if gone := why_gone(name, failure.program.namespace):
        yield gone
    uses = [node for node in failure.each(ast.Name) if node.id == name]
    for use in uses:
        yield from (f"{_unknown(name)} {cause.strip()}" for cause in _causes(use, failure))
    # In shot.vy, the list world.shots is not what was meant.
    is_one_thing = any(
        getattr(parent(use), "attr", "") in {*kit.NAMES["thing"]} - {*dir(list)} for use in uses
    )
    near = did_you_mean(name, [*vars(builtins), *failure.program.namespace, *failure.locals])
    near = near or did_you_mean(name, _world_names(failure) - {name + "s" * is_one_thing}, "world.")
    # Cells that have not run cannot be seen. What a function takes from them is settings and functions.
    if uses and name.islower() and function_around(uses[0]) and not is_called(uses[0]):
        yield _unknown(name) + (near or " " + translate("Check its spelling, or give it a value first."))
    spelling = near or " " + translate("Check its spelling.")
    yield f"{_unknown(name)}{spelling} {translate('If another cell defines it, run that cell.')}"


def _causes(use: ast.Name, failure: FailedLine) -> Iterator[str]:
    if not function_around(use):
        yield from _misplaced_in_its_cell(use)
    yield from _given_to_another_rule(use, failure)
    yield from _belongs_to_the_kit(use, failure)
    for code in _imports_for(use):
        yield translate("Add this line at the top of the cell: {code}", code=code)
    yield from _needs_quotes(use, failure)
    yield from _only_in_ordered_lines(use, failure.program)
    yield from _made_with_no_name(use)
    yield from _needs_its_list(use, failure)
    yield from _needs_a_loop(use, failure)
    yield from _is_local(use, failure)
    yield from _is_text_elsewhere(use, failure.program)


def _unknown(name: str) -> str:
    return translate("Python does not know the name {name}.", name=name)


def _is_plain_code(failure: FailedLine) -> bool:
    """A function that has no world, and that no rule has called."""
    in_function = failure.place is not None and failure.place.function.isidentifier()
    return in_function and not failure.rule and "world" not in failure.locals


def _world_names(failure: FailedLine) -> set[str]:
    if _is_plain_code(failure):
        return set()
    worlds = [value for value in failure.locals.values() if isinstance(value, World)]
    held = {name for world in worlds for name in vars(world)}
    return held | {node.attr for node in failure.program.world_stores()}


def _misplaced_in_its_cell(use: ast.Name) -> Iterator[str]:
    """The line has lost its indent, or comes before the one that makes its name."""
    *_, statement, cell = use, *ancestors(use)
    assert isinstance(cell, ast.Module)
    for above in reversed([each for each in cell.body if position(each) < position(statement)]):
        if isinstance(above, ast.FunctionDef) and use.id in variables_of(above):
            last = max((each for each in ast.walk(above) if isinstance(each, ast.stmt)), key=position)
            if last not in above.body:
                yield translate(
                    "This line is outside the function. Put {n} spaces in front if it belongs with "
                    "the line above, or 4 if it must always run.",
                    n=last.col_offset,
                )
            yield translate("This line is outside the function. Put 4 spaces in front.")
        if isinstance(above, ast.FunctionDef) or "Game" in map(last_name, ast.walk(above)):
            break
    functions = (each for each in cell.body if isinstance(each, ast.FunctionDef) and each.name == use.id)
    makers: list[ast.Name | ast.FunctionDef] = [*stores(cell, use.id), *functions]
    for node in makers:
        if node.lineno > use.lineno and not function_around(node) and type(parent(node)) is not ast.AugAssign:
            yield translate("Line {n} makes it, but too late. Lines run from top to bottom.", n=node.lineno)


def _only_in_ordered_lines(use: ast.Name, program: GameCode) -> Iterator[str]:
    for node in (node for cell in program.cells for node in nodes_of(cell)):
        match node:
            case ast.Call(args=[_, ast.Constant(str(lines))]) if f"def {use.id}(" in lines:
                yield translate(
                    "It is only in lines that you put in order. To use it, copy them to this cell."
                )


def _made_with_no_name(use: ast.Name) -> Iterator[str]:
    for node in ast.walk(function_around(use) or use) if use.id.islower() and not is_called(use) else ():
        match node:
            case ast.Expr(ast.Call(ast.Name("Thing"))) if node.lineno < use.lineno:
                code = f"{use.id} = Thing(...)"
                yield translate("Give the new thing that name, in line {n}: {code}", n=node.lineno, code=code)


def _needs_its_list(use: ast.Name, failure: FailedLine) -> Iterator[str]:
    match parent(use):
        case ast.Call(ast.Name("append" | "remove") as method, [item]) as call if method is use:
            plural = last_name(item) + "s"
            code = f"world.{plural}" if plural in _world_names(failure) else "my_list"
            yield translate("Say which list, like this: {code}", code=f"{code}.{quoted(call)}")


def _given_to_another_rule(use: ast.Name, failure: FailedLine) -> Iterator[str]:
    name, function = use.id, function_around(use)
    roles = [role for role, parameters in PARAMETERS.items() if name in parameters]
    if not roles or not function or (name == "name" and not isinstance(parent(use), ast.Compare)):
        return
    if (failure.rule in roles or name == "world") and function not in failure.program.roles.values():
        parameters = ", ".join([*(each.arg for each in function.args.args), name])
        code = f"def {function.name}({parameters})"
        yield translate("Write {code}, and give it {name} where you call it.", code=code, name=name)
    if failure.rule in roles:
        parameters = ", ".join(PARAMETERS[str(failure.rule)])
        yield translate("Write {code}", code=f"def {function.name}({parameters}):")
    sentence = translate("Only {rule} gets {name}.", rule=roles[0], name=name)
    if name in kit.NAMES["world"]:
        yield sentence + " " + write_here(f"world.{name}")
    if name == "name":
        yield sentence + " " + write_here('"left" in world.keys')
    if name == "screen":
        if (attribute := getattr(parent(use), "attr", "")) in kit.NAMES["world"]:
            yield sentence + " " + write_here(f"world.{attribute}")
        yield sentence + " " + translate("Change the world here, and show it in draw.")
    yield sentence + " " + translate("Move this line to {rule}.", rule=roles[0])


def _belongs_to_the_kit(use: ast.Name, failure: FailedLine) -> Iterator[str]:
    name = use.id
    if name.lower() in failure.locals and name.istitle():
        yield suggest(name.lower())
    if name in _world_names(failure):
        yield suggest(f"world.{name}")
    if name in ("time", "random") and isinstance(parent(use), ast.Attribute):
        return
    if name in vars(palette) and name.isupper():
        yield suggest(f"palette.{name}") + " " + translate("If another cell defines it, run that cell.")
    for owner in ("screen", "mouse", "world"):
        at_hand = owner in failure.locals or (owner == "screen" and is_called(use))
        if at_hand and name in kit.NAMES[owner] and is_called(use) == kit.is_method(owner, name):
            yield suggest(f"{owner}.{name}")


def _imports_for(use: ast.Name) -> Iterator[str]:
    name, above = use.id, parent(use)
    if name in getattr(sys.modules.get("gamekit"), "__all__", ()):
        yield f"from gamekit import {name}"
    # A pupil's own `code` or `queue` is not the module of that name.
    if name in sys.stdlib_module_names and hasattr(sys.modules.get(name), getattr(above, "attr", "")):
        yield f"import {name}"
    if is_called(use) or name == "pi":
        yield from (f"from {each.__name__} import {name}" for each in (random, math) if hasattr(each, name))


def _needs_quotes(use: ast.Name, failure: FailedLine) -> Iterator[str]:
    name, above, program = use.id, parent(use), failure.program
    if isinstance(above, ast.Attribute) and f".{above.attr}" in IMAGE_SUFFIXES:
        yield translate("Put it in quotes: {code}", code=f'"{quoted(above)}"')
    if not _could_be_text(use) or any(_is_local(use, failure)):
        return
    is_text = name in COLOR_NAMES
    match above:
        case ast.Compare(left=left, comparators=[right]):
            about_keys = program.given(left) == "name" or getattr(right, "attr", "") == "keys"
            is_text |= (about_keys or last_name(left) == "button") and is_key(name)
        case ast.Call(func=ast.Attribute(attr="axis" | "sound" | "say" | "finish" | "save" | "load")):
            is_text |= not name.isupper() and not did_you_mean(name, _world_names(failure))
        case ast.List(items) if any(isinstance(literal(each), str) for each in items):
            is_text |= not name.isupper() and not did_you_mean(name, failure.locals)
    if is_text:
        yield translate("Put it in quotes: {code}", code=f'"{name}"')


def _could_be_text(use: ast.Name) -> bool:
    return not isinstance(parent(use), ast.Attribute | ast.BinOp | ast.UnaryOp) and not is_called(use)


def _is_text_elsewhere(use: ast.Name, program: GameCode) -> Iterator[str]:
    nodes = (node for cell in program.cells for node in nodes_of(cell) if isinstance(node, ast.Constant))
    texts = (node for node in nodes if node.value == use.id and not isinstance(parent(node), ast.Subscript))
    # A dictionary's keys, such as "size", are too often meant as variables.
    if _could_be_text(use) and any(node not in getattr(parent(node), "keys", ()) for node in texts):
        sums = (node for node in program.each(ast.BinOp) if isinstance(node.op, ast.Sub | ast.Mult | ast.Div))
        if any(use in program.origins(side) for node in sums for side in (node.left, node.right)):
            yield translate("A number is needed here.")
        yield translate("Put it in quotes: {code}", code=f'"{use.id}"')


def _needs_a_loop(use: ast.Name, failure: FailedLine) -> Iterator[str]:
    """Only a loop over one of the world's lists is offered, since that would run here too."""
    for loop in failure.program.each(ast.For):
        if last_name(loop.target) == use.id and re.fullmatch(r"world\.\w+", quoted(loop.iter)):
            yield translate("It needs a loop here: {code}", code=f"for {use.id} in {quoted(loop.iter)}:")


def _is_local(use: ast.Name, failure: FailedLine) -> Iterator[str]:
    stored = (node for node in failure.program.each(ast.Name) if node.id == use.id and is_stored(node))
    homes = [function_around(node) for node in stored if isinstance(parent(node), ast.Assign | ast.Tuple)]
    if not homes or not homes[0] or homes[0] is function_around(use):
        return
    if _is_plain_code(failure):
        yield translate("Give it a value in this function first.")
    home, code = homes[0].name, f"world.{use.id}"
    yield translate("It lives only inside {function}. Write {code} in both places.", function=home, code=code)
