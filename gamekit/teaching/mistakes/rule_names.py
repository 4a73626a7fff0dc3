"""Rules that are misspelt, named as in another kit, or given to Game in the wrong way."""

import ast
import inspect
import re
from collections.abc import Callable, Mapping, Sequence

from gamekit.engine.errors import nearest, plain, suggest
from gamekit.engine.rules import PARAMETERS
from gamekit.language import translate
from gamekit.notebook.trees import Function, function_around, parent
from gamekit.teaching.mistakes.failure import Failure
from gamekit.teaching.mistakes.game_code import GameCode
from gamekit.teaching.mistakes.table import Answer, recognises
from gamekit.teaching.mistakes.wording import is_typo

# What other kits call each rule, in lower case and without underscores or a leading "on".
FOREIGN_RULES = {
    "start": "setup|init",
    "draw": "draw|render",
    "update": "update|tick|step|loop|gameloop|frame",
    "click": "(mouse)?click(ed)?|mouse(down|press(ed)?)|tap|touchstart",
    "drag": "(mouse)?drag(ged)?|mouse(moved?|motion)",
    "drop": "drop|mouse(up|released?)",
    "key": "keys?(down|press(ed)?)?|keyboard",
}


def _role_meant(name: str) -> str | None:
    bare = re.sub("^on|_", "", name.lower())
    if name in PARAMETERS:
        return name
    for role, foreign in FOREIGN_RULES.items():
        # The added ending lets a name as short as "kye" or "ky" count.
        if re.fullmatch(foreign, bare) or is_typo(f"{name}s.", f"{role}s."):
            return role
    return None


def refuse_extras(
    game: Callable[..., object], in_order: Sequence[object], unknown: Mapping[str, object]
) -> None:
    """For Game(start, draw, update) and Game(..., on_click=click), where Python would only count."""
    for name in unknown:
        options = [
            each.name
            for each in inspect.signature(game).parameters.values()
            if each.kind is each.KEYWORD_ONLY
        ]
        near = (
            "size=(640, 440)" if name in ("width", "height") else _role_meant(name) or nearest(name, options)
        )
        offer = " " + translate("It has: {names}.", names=", ".join(options))
        raise plain(
            TypeError, translate("{owner} has no {name}.", owner="Game", name=name) + (suggest(near) or offer)
        )
    if len(in_order) > 2:
        given = [_role_and_code(each) for each in in_order]
        if {"start", "draw"} <= {role for role, _ in given}:
            given.sort(key=lambda each: (each[0] != "start", each[0] != "draw"))
        code = ", ".join([*(code for _, code in given[:2]), *map("=".join, given[2:])])
        sentence = translate(
            "After start and draw, each value needs its name. Write {code}.", code=f"Game({code})"
        )
        raise plain(TypeError, sentence)


def _role_and_code(value: object) -> tuple[str, str]:
    """A rule's role is told from its name, or else from its parameters."""
    if not inspect.isfunction(value):
        return ("pad", "[...]") if isinstance(value, list) else ("size", "(640, 440)")
    name, parameters = value.__name__, tuple(inspect.signature(value).parameters)
    by_parameters = (role for role, expected in PARAMETERS.items() if expected == parameters)
    return _role_meant(name) or next(by_parameters, "update"), name


@recognises(Exception)
def _rule_in_the_wrong_place(error: Exception, failure: Failure) -> Answer:
    """Such as Game(start, update), whose `update` is then given a screen."""
    blamed = getattr(error, "place", None)
    for role, function in failure.program.roles.items():
        is_to_blame = role == failure.rule or (blamed and blamed.function == getattr(function, "name", ""))
        if is_to_blame and (sentence := _misplaced(function, failure.program)):
            return sentence
    return None


@recognises(ast.FunctionDef)
def _misplaced(function: Function, program: GameCode) -> Answer:
    name = getattr(function, "name", "")
    roles = [role for role, each in program.roles.items() if each is function]
    written = tuple(each.arg for each in function.args.args)
    if not roles or PARAMETERS.get(name) != written or any(PARAMETERS[role] == written for role in roles):
        return None
    code = "Game(start, draw)" if name in ("start", "draw") else f"Game(start, draw, {name}={name})"
    return translate(
        "Game got {name} in the place of {role}. Write {code}.", name=name, role=roles[0], code=code
    )


@recognises(ast.FunctionDef)
def _rule_that_is_never_called(node: ast.FunctionDef, program: GameCode) -> Answer:
    name, role = node.name, _role_meant(node.name)
    if (
        not role
        or node.decorator_list
        or node in program.roles.values()
        or isinstance(parent(node), ast.ClassDef)
    ):
        return None
    if outer := function_around(node):
        is_used = any(isinstance(each, ast.Name) and each.id == name for each in ast.walk(outer))
        if name == role and not is_used:
            return translate(
                "{name} is inside {outer}. Move its def to the left edge.", name=name, outer=outer.name
            )
        return None
    # An unused `step(n)` or `star(world)` is just a function that is not needed yet.
    fits = tuple(each.arg for each in node.args.args) == PARAMETERS[role] and name not in ("star", "stars")
    if name == role or name in program.mentioned or not (fits or re.search("^on|[a-z][_A-Z]|^setup$", name)):
        return None
    sentence = translate("The game never calls {name}.", name=name)
    sentence += suggest(f"def {role}({', '.join(PARAMETERS[role])})")
    if role in program.rules.functions:
        return sentence
    return sentence + " " + translate("Then add {role}={role} to Game(...).", role=role)
