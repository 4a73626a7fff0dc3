"""Explains an error in a game's code: the pupil's own line, Python's name for it, and one plain sentence."""

import builtins
import inspect
import linecache
import re
import traceback
from types import FrameType
from typing import NamedTuple

from gamekit.engine.errors import Place, did_you_mean
from gamekit.engine.inputs import Mouse
from gamekit.engine.rules import Rules
from gamekit.engine.screen import Screen
from gamekit.engine.values import brief
from gamekit.engine.world import World
from gamekit.language import translate

LONGEST_MESSAGE = 300
KIT_OBJECTS = {"Screen": ("screen", Screen), "World": ("world", World), "Mouse": ("mouse", Mouse)}


class Mistake(NamedTuple):
    """`where` and `line` are empty, and `place` is None, when no line of the pupil's is to blame."""

    name: str
    sentence: str
    where: str
    line: str
    place: Place | None = None

    def __str__(self) -> str:
        return "\n".join(filter(None, [self.where, self.line, f"{self.name}: {self.sentence}"]))


def explain(error: BaseException, rules: Rules) -> Mistake:
    own = [step for step in traceback.walk_tb(error.__traceback__) if step[0].f_globals is rules.namespace]
    frame, number = own[-1] if own else (None, 0)
    place = getattr(error, "place", None)
    if frame and not place:
        place = Place(frame.f_code.co_filename, number or frame.f_code.co_firstlineno, frame.f_code.co_name)
    sentence = getattr(error, "sentence", None) or _sentence(error, rules, frame)
    if not place:
        return Mistake(type(error).__name__, sentence, "", "")
    line = linecache.getline(*place[:2]).strip()
    if line.startswith("raise ") and isinstance(error, ValueError | TypeError) and str(error):
        sentence = str(error)[:LONGEST_MESSAGE]  # The game's author has put it in words already.
    # A comprehension or a lambda has no name of its own, so its function's name stands in.
    names = [place.function, *(step[0].f_code.co_name for step in reversed(own))]
    function = next((name for name in names if name.isidentifier()), place.function)
    where = translate("In {function}, line {line} of its cell:", function=function, line=place.line)
    return Mistake(type(error).__name__, sentence, where, line, place._replace(function=function))


def _sentence(error: BaseException, rules: Rules, frame: FrameType | None) -> str:
    said = str(error)[:LONGEST_MESSAGE]
    match error:
        case AttributeError(name=str(name)):
            return _missing_attribute(error.obj, name, rules)
        case UnboundLocalError() if quoted := re.search(r"'(\w+)'", said):
            return translate(
                "{name} has no value yet here. To keep a value between calls, put it in the world.",
                name=quoted[1],
            )
        case NameError(name=str(name)):
            return _unknown_name(name, rules, frame)
        case TypeError() if call := re.match(r"(Screen|World|Mouse)\.(\w+)\(\)", said):
            return _wrong_call(*KIT_OBJECTS[call[1]], call[2], said)
        case KeyError(args=[key]):
            return translate("The dictionary has nothing under {key}.", key=brief(key))
    return " ".join(filter(None, [_in_general(error), f"({said})" if said else ""]))


def _missing_attribute(owner: object, name: str, rules: Rules) -> str:
    if isinstance(owner, World):
        if near := did_you_mean(name, dir(owner), "world."):
            return translate("The world has no {name}.", name=name) + near
        if name in rules.attributes_set_by_start():
            return translate("This round began before world.{name} was set. Press Restart.", name=name)
        return translate("The world has no {name} yet. Give it a first value in start.", name=name)
    if isinstance(owner, Screen | Mouse):
        called = KIT_OBJECTS[type(owner).__name__][0]
        known = [each for each in dir(owner) if not each.startswith("_") and not hasattr(tuple, each)]
        offer = " " + translate("It has: {names}.", names=", ".join(known))
        near = did_you_mean(name, known, f"{called}.") or _by_first_letters(name, known, called) or offer
        return translate("{owner} has no {name}.", owner=called, name=name) + near
    sentence = translate("{owner} has no {name}.", owner=brief(owner), name=name)
    return sentence + did_you_mean(name, dir(owner))


def _by_first_letters(name: str, known: list[str], called: str) -> str:
    """For rectangle or draw_circle, which are too long to count as misspelt."""
    inside = [each for each in known if len(each) > 2 and each in name.lower()]
    return " " + translate("Did you mean {name}?", name=f"{called}.{inside[0]}") if inside else ""


def _unknown_name(name: str, rules: Rules, frame: FrameType | None) -> str:
    local = dict(frame.f_locals) if frame else {}
    sentence = translate("Python does not know the name {name}.", name=name)
    if any(isinstance(value, World) and name in vars(value) for value in local.values()):
        return sentence + " " + translate("Did you mean {name}?", name="world." + name)
    near = did_you_mean(name, [*vars(builtins), *rules.namespace, *local])
    return sentence + near + " " + translate("If another cell defines it, run that cell.")


def _wrong_call(called: str, kind: type, method: str, said: str) -> str:
    parameters = list(inspect.signature(getattr(kind, method)).parameters.values())[1:]
    if unexpected := re.search(r"unexpected keyword argument '(\w+)'", said):
        sentence = translate("{owner} has no {name}.", owner=f"{called}.{method}", name=unexpected[1])
        return sentence + did_you_mean(unexpected[1], [each.name for each in parameters])
    in_order = ", ".join(each.name for each in parameters if each.kind is each.POSITIONAL_OR_KEYWORD)
    return translate("Give the values in this order: {call}", call=f"{called}.{method}({in_order})")


def _in_general(error: BaseException) -> str:
    match error:
        case ZeroDivisionError():
            return translate("This line divides by zero.")
        case IndexError():
            return translate("There is no item at that position. Positions start at 0.")
        case RecursionError():
            return translate("A function keeps calling itself, and never stops.")
        case SystemExit():
            return translate("To end a game, use world.finish().")
        case OverflowError():
            return translate("A number has grown too large.")
        case TypeError():
            return translate("A value here is of the wrong kind, or the number of values is wrong.")
        case ValueError():
            return translate("A value here cannot be used.")
    return translate("Python could not finish this line.")
