"""Calls with the wrong values, and calls of what is no function."""

import ast
import builtins
import inspect
from types import ModuleType

from gamekit.engine.errors import did_you_mean, suggest
from gamekit.language import translate
from gamekit.notebook.definitions import definitions_of
from gamekit.notebook.trees import MISSING, is_stored, last_name, literal
from gamekit.teaching.mistakes import kit
from gamekit.teaching.mistakes.failure import Failure
from gamekit.teaching.mistakes.game_code import GameCode
from gamekit.teaching.mistakes.table import Answer, Diagnosis, recognises
from gamekit.teaching.mistakes.wording import f_string, quoted


@recognises(TypeError)
def _wrong_values(error: TypeError, failure: Failure) -> Answer:
    if not failure.is_direct or "argument" not in failure.said:
        return None
    for call in failure.each(ast.Call):
        function, called = failure.value_of(call.func), quoted(call.func)
        is_spread = any(isinstance(each, ast.Starred) for each in call.args) or any(
            not each.arg for each in call.keywords
        )
        is_python = inspect.isfunction(
            getattr(function, "__init__" if inspect.isclass(function) else "__func__", function)
        )
        if is_spread or not is_python:
            continue
        if advice := _forgot_self(function, failure.program):
            return advice
        signature, options = inspect.signature(function), [str(each.arg) for each in call.keywords]
        try:
            signature.bind(*call.args, **dict.fromkeys(options))
        except TypeError:
            if meant := _call_meant(call, failure):
                return translate("Here, write {code}.", code=meant)
            if rgb := _loose_colour(call, list(signature.parameters)):
                return translate("Put a colour's numbers in their own brackets: {code}", code=rgb)
            takes_any = any(each.kind is each.VAR_KEYWORD for each in signature.parameters.values())
            if not takes_any and (unknown := [each for each in options if each not in signature.parameters]):
                sentence = translate("{owner} has no {name}.", owner=called, name=unknown[0])
                offer = " " + translate("It has: {names}.", names=", ".join(signature.parameters))
                return sentence + (did_you_mean(unknown[0], signature.parameters) or offer)
            return translate("Give the values in this order: {call}", call=kit.usage(called, function))
    return None


def _call_meant(call: ast.Call, failure: Failure) -> str | None:
    name, values = last_name(call.func), ", ".join(map(quoted, call.args))
    if name == "choice" and len(call.args) > 1:
        return f"{quoted(call.func)}([{values}])"
    if kit.is_method("screen", name) and call.args and kit.kind_of(failure.value_of(call.args[0])) == "thing":
        return f"screen.draw({quoted(call.args[0])})"
    return text_as_for_print(call)


def text_as_for_print(call: ast.Call) -> str | None:
    """world.say("Score:", world.score, "points"), put right."""
    first = {"say": 0, "text": 2}.get(last_name(call.func), len(call.args))
    parts = call.args[first:]
    if len(parts) < 2 or not isinstance(literal(parts[0]), str) or not last_name(parts[1]):
        return None
    return f"{quoted(call.func)}({', '.join([*map(quoted, call.args[:first]), f_string(parts, ' ')])})"


def _loose_colour(call: ast.Call, parameters: list[str]) -> str | None:
    """screen.fill(255, 0, 0), put right."""
    values = [quoted(each) for each in call.args]
    if "color" not in parameters or len(values) != parameters.index("color") + 3 or not values[-3].isdigit():
        return None
    rgb = f"({', '.join(values[-3:])})"
    return f"{quoted(call.func)}({', '.join([*values[:-3], rgb])})"


def _forgot_self(function: object, program: GameCode) -> Answer:
    method = next(program.definitions(function), None) if inspect.ismethod(function) else None
    if not isinstance(method, ast.FunctionDef):
        return None
    parameters = [each.arg for each in method.args.args]
    code = f"def {method.name}({', '.join(['self', *parameters])}):"
    return (
        None
        if parameters[:1] in (["self"], ["cls"])
        else Diagnosis(translate("Write {code}", code=code), method)
    )


@recognises(TypeError)
def _not_a_function(error: TypeError, failure: Failure) -> Answer:
    if not failure.is_direct or "not callable" not in failure.said:
        return None
    for call in failure.each(ast.Call):
        value, called, name = failure.value_of(call.func), quoted(call.func), last_name(call.func)
        owner = (
            kit.kind_of(failure.value_of(call.func.value)) if isinstance(call.func, ast.Attribute) else None
        )
        stores = [node for node in failure.program.attributes(name) if is_stored(node)]
        if kit.is_method(owner, name) and stores:
            return Diagnosis(replaced(stores[0]), stores[0])
        if value is MISSING or callable(value):
            continue
        if isinstance(value, ModuleType):
            return translate("{name} is not a function.", name=called) + suggest(
                f"{called}.{name}()" if hasattr(value, name) else None
            )
        if isinstance(value, frozenset) and call.args:
            return translate("Here, write {code}.", code=f"{quoted(call.args[0])} in {called}")
        sentence = translate("{name} is not a function.", name=called) + " "
        if not call.args:
            return sentence + translate("Write it without ( ).")
        if isinstance(value, list | dict | tuple):
            return sentence + translate("Here, write {code}.", code=f"{called}[{quoted(call.args[0])}]")
        earlier = [*definitions_of(failure.program.namespace).values_of(name), getattr(builtins, name, None)]
        if isinstance(call.func, ast.Name) and any(map(callable, earlier)):
            return sentence + translate(
                "Your variable {name} hides the function. Give it another name.", name=name
            )
        return sentence + translate("To multiply, write * before the (.")
    return None


def replaced(store: ast.Attribute) -> str:
    return translate(
        "{name} is a ready-made function, and this line replaces it. Give your value another name.",
        name=quoted(store),
    )
