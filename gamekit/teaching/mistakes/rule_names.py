"""Rules that are misspelt, named as in another kit, or given to Game in the wrong way."""

import ast
import inspect
import re
from collections.abc import Callable, Mapping, Sequence

from gamekit.engine.errors import nearest, plain, suggest
from gamekit.engine.rules import PARAMETERS
from gamekit.language import translate
from gamekit.notebook.trees import Function, function_around, parent
from gamekit.teaching.mistakes.failure import FailedLine
from gamekit.teaching.mistakes.game_code import GameCode
from gamekit.teaching.mistakes.table import Advice, recognises
from gamekit.teaching.mistakes.wording import has_no, is_typo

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
        options = inspect.getfullargspec(game).kwonlyargs
        near = "size=(640, 440)" if name in ("width", "height") else _role_meant(name)
        raise plain(TypeError, has_no("Game", name, near or nearest(name, options), options))
    if len(in_order) > 2:
        given = [_role_and_code(each) for each in in_order]
        if {"start", "draw"} <= {role for role, _ in given}:
            given.sort(key=lambda each: (each[0] != "start", each[0] != "draw"))
        code = f"Game({', '.join([*(code for _, code in given[:2]), *map('='.join, given[2:])])})"
        sentence = translate("After start and draw, each value needs its name. Write {code}.", code=code)
        raise plain(TypeError, sentence)


def _role_and_code(value: object) -> tuple[str, str]:
    """A rule's role is told from its name, or else from its parameters."""
    if not inspect.isfunction(value):
        return ("pad", "[...]") if isinstance(value, list) else ("size", "(640, 440)")
    name, parameters = value.__name__, tuple(inspect.signature(value).parameters)
    by_parameters = (role for role, expected in PARAMETERS.items() if expected == parameters)
    return _role_meant(name) or next(by_parameters, "update"), name


@recognises(Exception)
def _rule_in_the_wrong_place(error: Exception, failure: FailedLine) -> Advice:
    """Such as Game(start, update), whose `update` is then given a screen."""
    place = getattr(error, "place", None)
    for role, function in failure.program.roles.items():
        if role == failure.rule or (place and place.function == getattr(function, "name", "")):
            yield from _misplaced(function, failure.program)


@recognises(ast.FunctionDef)
def _misplaced(function: Function, program: GameCode) -> Advice:
    name = getattr(function, "name", "")
    roles = [role for role, each in program.roles.items() if each is function]
    written = tuple(each.arg for each in function.args.args)
    if not roles or PARAMETERS.get(name) != written or any(PARAMETERS[role] == written for role in roles):
        return
    code = "Game(start, draw)" if name in ("start", "draw") else f"Game(start, draw, {name}={name})"
    yield translate(
        "Game got {name} in the place of {role}. Write {code}.", name=name, role=roles[0], code=code
    )


@recognises(ast.FunctionDef)
def _rule_that_is_never_called(node: ast.FunctionDef, program: GameCode) -> Advice:
    name, role = node.name, _role_meant(node.name)
    is_method = isinstance(parent(node), ast.ClassDef)
    if not role or is_method or node.decorator_list or node in program.roles.values():
        return
    if outer := function_around(node):
        if name == role and not any(isinstance(x, ast.Name) and x.id == name for x in ast.walk(outer)):
            yield translate(
                "{name} is inside {outer}. Move its def to the left edge.", name=name, outer=outer.name
            )
        return
    # An unused `step(n)` or `star(world)` is just a function that is not needed yet.
    fits = tuple(each.arg for each in node.args.args) == PARAMETERS[role] and name not in ("star", "stars")
    if name == role or name in program.mentioned or not (fits or re.search("^on|[a-z][_A-Z]|^setup$", name)):
        return
    sentence = translate("The game never calls {name}.", name=name)
    sentence += suggest(f"def {role}({', '.join(PARAMETERS[role])})")
    if role not in program.rules.functions:
        sentence += " " + translate("Then add {role}={role} to Game(...).", role=role)
    yield sentence
