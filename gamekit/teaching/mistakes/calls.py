"""Calls with the wrong values, and calls of what is no function."""

import ast
import builtins
import inspect
from types import ModuleType

from gamekit.engine.errors import nearest, suggest
from gamekit.language import translate
from gamekit.notebook.definitions import definitions_of
from gamekit.notebook.trees import MISSING, is_stored, last_name, literal
from gamekit.teaching.mistakes import kit
from gamekit.teaching.mistakes.failure import FailedLine
from gamekit.teaching.mistakes.table import Advice, Diagnosis, recognises
from gamekit.teaching.mistakes.wording import (
    f_string,
    has_no,
    in_this_order,
    quoted,
    replaces_function,
    write_here,
)


@recognises(TypeError, saying="argument", at=ast.Call)
def _wrong_values(call: ast.Call, failure: FailedLine) -> Advice:
    function, called = failure.value_of(call.func), quoted(call.func)
    options = [each.arg or "" for each in call.keywords]
    is_spread = any(isinstance(each, ast.Starred) for each in call.args) or "" in options
    inner = getattr(function, "__init__" if inspect.isclass(function) else "__func__", function)
    if is_spread or not (failure.is_direct and inspect.isfunction(inner)):
        return
    if inspect.ismethod(function) and isinstance(
        method := failure.program.definition(inner), ast.FunctionDef
    ):
        parameters = [each.arg for each in method.args.args]
        if parameters[:1] not in (["self"], ["cls"]):
            code = f"def {method.name}({', '.join(['self', *parameters])}):"
            yield Diagnosis(translate("Write {code}", code=code), method)
    signature = inspect.signature(function)
    try:
        signature.bind(*call.args, **dict.fromkeys(options))
    except TypeError:
        known = signature.parameters
        yield from _call_meant(call, list(known))
        if not any(each.kind is each.VAR_KEYWORD for each in known.values()):
            yield from (has_no(called, x, nearest(x, known), known) for x in options if x not in known)
        yield in_this_order(called, function)


def _call_meant(call: ast.Call, parameters: list[str]) -> Advice:
    name, called, values = last_name(call.func), quoted(call.func), [*map(quoted, call.args)]
    if name == "choice" and len(values) > 1:
        yield write_here(f"{called}([{', '.join(values)}])")
    yield from text_as_for_print(call)
    # As in screen.fill(255, 0, 0).
    if "color" in parameters and len(values) == parameters.index("color") + 3 and values[-3].isdigit():
        values[-3:] = [f"({', '.join(values[-3:])})"]
        code = f"{called}({', '.join(values)})"
        yield translate("Put a colour's numbers in their own brackets: {code}", code=code)


def text_as_for_print(call: ast.Call) -> Advice:
    """world.say("Score:", world.score, "points"), put right."""
    first = {"say": 0, "text": 2}.get(last_name(call.func), len(call.args))
    parts = call.args[first:]
    if len(parts) > 1 and isinstance(literal(parts[0]), str) and last_name(parts[1]):
        values = [*map(quoted, call.args[:first]), f_string(parts, " ")]
        yield write_here(f"{quoted(call.func)}({', '.join(values)})")


@recognises(TypeError, saying="not callable", at=ast.Call)
def _not_a_function(call: ast.Call, failure: FailedLine) -> Advice:
    value, called, name = failure.value_of(call.func), quoted(call.func), last_name(call.func)
    owner = failure.value_of(call.func.value) if isinstance(call.func, ast.Attribute) else None
    if kit.is_method(kit.kind_of(owner), name) and failure.is_direct:
        for store in filter(is_stored, failure.program.attributes(name)):
            yield Diagnosis(replaces_function(store), store)
    if value is MISSING or callable(value) or not failure.is_direct:
        return
    sentence = translate("{name} is not a function.", name=called)
    if isinstance(value, ModuleType):
        yield sentence + suggest(f"{called}.{name}()" if hasattr(value, name) else None)
    if not call.args:
        yield sentence + " " + translate("Write it without ( ).")
    if isinstance(value, frozenset):
        yield write_here(f"{quoted(call.args[0])} in {called}")
    if isinstance(value, list | dict | tuple):
        yield sentence + " " + write_here(f"{called}[{quoted(call.args[0])}]")
    earlier = [*definitions_of(failure.program.namespace).values_of(name), getattr(builtins, name, None)]
    if isinstance(call.func, ast.Name) and any(map(callable, earlier)):
        remedy = translate("Your variable {name} hides the function. Give it another name.", name=name)
        yield f"{sentence} {remedy}"
    yield sentence + " " + translate("To multiply, write * before the (.")
