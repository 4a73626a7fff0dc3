"""Attributes that are not there, and attributes that are set in vain."""

import ast
import inspect
import re
import sys
from types import ModuleType

from gamekit.engine.errors import did_you_mean, nearest, suggest
from gamekit.engine.keys import key_meant
from gamekit.engine.values import brief
from gamekit.language import translate
from gamekit.notebook.trees import MISSING, is_called, is_stored, last_name, parent
from gamekit.teaching.mistakes import kit
from gamekit.teaching.mistakes.failure import Failure
from gamekit.teaching.mistakes.game_code import GameCode
from gamekit.teaching.mistakes.table import Answer, Diagnosis, recognises
from gamekit.teaching.mistakes.wording import is_typo, quoted

# What other kits and languages call things.
OTHER_NAMES = {
    "color": "look", "colour": "look", "image": "look", "picture": "look", "size": "width", "radius": "width",
    "collide": "touches", "collides": "touches", "colliderect": "touches", "dx": "vx", "dy": "vy",
    "clear": "fill", "background": "fill", "square": "rect", "box": "rect", "oval": "ellipse",
    "blit": "image", "triangle": "polygon", "write": "text", "print": "text",
    "add": "append", "push": "append", "delete": "remove", "play": "sound", "wait": "after",
    "end": "finish", "stop": "finish", "quit": "finish", "game_over": "finish",
}  # fmt: skip


@recognises(AttributeError)
def _missing_attribute(error: AttributeError, failure: Failure) -> Answer:
    # When an attribute cannot be set, only the message says which.
    names = [error.name] if error.name else re.findall(r"'(\w+)'", failure.said)[-1:]
    uses = [node for node in failure.each(ast.Attribute) if node.attr in names or not names]
    use = next((node for node in uses if error.name or is_stored(node)), None)
    if failure.worded or "'NoneType'" in failure.said or not (use or error.name):
        return None
    name = use.attr if use else str(error.name)
    owner = error.obj if error.name or not use else failure.value_of(use.value)
    if owner is MISSING:
        return None
    if kit.kind_of(owner) == "world":
        return _not_in_the_world(name, use, failure)
    if use and (advice := _of_the_wrong_kind(owner, use)):
        return advice
    called = quoted(use.value) if use else kit.kind_of(owner) or brief(owner)
    sentence = translate("{owner} has no {name}.", owner=called, name=name)
    known = kit.public_names(owner)
    if kit.kind_of(owner) in ("screen", "mouse"):
        if name in kit.NAMES["world"] or failure.program.attributes(name, of="world"):
            return sentence + suggest(f"world.{name}")
        # For rectangle or draw_circle, which are too long to count as misspelt.
        inside = next((each for each in reversed(known) if len(each) > 2 and each in name.lower()), None)
        near = nearest(name, known) or _other_name(name, known) or inside
        return sentence + (
            suggest(near and f"{called}.{near}")
            or " " + translate("It has: {names}.", names=", ".join(known))
        )
    if kit.kind_of(owner) == "thing" and name in ("draw", "show"):
        return sentence + suggest(f"screen.draw({called})")
    if kit.kind_of(owner) == "thing" and name in ("remove", "delete", "destroy", "kill"):
        return sentence + " " + translate("To make a thing disappear, remove it from its list.")
    near = nearest(name, known) or _other_name(name, known)
    if not near and kit.kind_of(owner) == "thing" and not (use and is_called(use)):
        return (
            sentence + " " + translate("Give it one when you make it: {code}", code=f"Thing(..., {name}=0)")
        )
    return sentence + suggest(near and f"{called}.{near}")


def _other_name(name: str, known: list[str]) -> str | None:
    return OTHER_NAMES[name] if OTHER_NAMES.get(name) in known else None


def _not_in_the_world(name: str, use: ast.Attribute | None, failure: Failure) -> Answer:
    program, sentence = failure.program, translate("The world has no {name}.", name=name)
    stores = [
        node
        for node in program.each(ast.Attribute)
        if is_stored(node)
        and not isinstance(parent(node), ast.AugAssign)
        and program.given(node.value) == "world"
    ]
    first_values = {node.attr: node for node in stores if node in program.start_nodes}
    if name in first_values and failure.rule == "start":
        sentence = translate("start begins with an empty world, so world.{name} has no value yet.", name=name)
        statement = parent(first_values[name])
        if use and statement and use in ast.walk(statement):
            code = f'world.{name} = world.load("{name}", 0)'
            return (
                sentence
                + " "
                + translate(
                    "To keep it between rounds, write {code} here, and {save} when it changes.",
                    code=code,
                    save=f'world.save("{name}", world.{name})',
                )
            )
        return sentence + " " + translate("Set it before this line.")
    if name in first_values:
        return translate("world.{name} has no value. Check that start always sets it.", name=name)
    if use and is_called(use):
        if kit.is_method("screen", name) or name == "draw":
            return sentence + suggest(f"screen.{name}")
        if inspect.isfunction(program.namespace.get(name)):
            return sentence + suggest(f"{name}(world)")
        if near := nearest(name, kit.NAMES["world"]) or _other_name(name, kit.NAMES["world"]):
            return sentence + suggest(f"world.{near}")
    for node in program.each(ast.Name):
        if (
            node.id == name
            and node in program.start_nodes
            and isinstance(parent(node), ast.Assign)
            and is_stored(node)
        ):
            return Diagnosis(sentence + " " + translate("Here, write {code}.", code=f"world.{name}"), node)
    near = nearest(name, [*first_values, *dir(failure.error.obj)])  # type: ignore[attr-defined]
    advice = translate("The world has no {name} yet. Give it a first value in start.", name=name)
    if near and not any(node.attr == name for node in stores):
        return (
            sentence + suggest(f"world.{near}") if is_typo(name, near) else advice + suggest(f"world.{near}")
        )
    return sentence + suggest(name) if name in failure.locals or name in program.namespace else advice


def _of_the_wrong_kind(owner: object, use: ast.Attribute) -> str | None:
    called, name = quoted(use.value), use.attr
    if isinstance(owner, dict) and not is_called(use):
        key = name if is_stored(use) or name in owner else nearest(name, map(str, owner)) or name
        return translate("{name} is a dictionary. Write {code}.", name=called, code=f'{called}["{key}"]')
    if isinstance(owner, list | str | tuple) and name in ("length", "len", "size"):
        return translate("Here, write {code}.", code=f"len({called})")
    if isinstance(owner, frozenset) and last_name(use.value) == "keys":
        return translate("Here, write {code}.", code=f'"{key_meant(name) or "left"}" in {called}')
    first = owner[:1] if isinstance(owner, list | tuple) and not _other_name(name, dir(owner)) else ()
    if any(hasattr(item, name) for item in first):
        return translate(
            "{name} is a whole list. Take its items one by one: {code}",
            name=called,
            code=f"for item in {called}:",
        )
    # After `from random import random`, that name is no longer the module's.
    if not isinstance(owner, ModuleType) and hasattr(sys.modules.get(called), name):
        return (
            translate("Add this line at the top of the cell: {code}", code=f"from {called} import {name}")
            + " "
            + translate("Here, write {code}.", code=name)
        )
    return None


@recognises(ast.Attribute)
def _misspelt_and_only_set(node: ast.Attribute, program: GameCode) -> Answer:
    name = node.attr
    if not is_stored(node) or name in program.mentioned or name.startswith("_"):
        return None
    owner = program.given(node.value)
    if owner == "screen" or any(name in names for names in kit.NAMES.values()):
        return None
    # What has a first value is meant, though nothing may use it yet.
    options = {each.arg for each in program.each(ast.keyword)}
    if name in options or any(
        each in program.start_nodes for each in program.attributes(name) if owner == "world"
    ):
        return None
    others = [
        each for each in program.each(ast.Attribute) if is_stored(each) and each.attr in program.mentioned
    ]
    known = [each.attr for each in others if (program.given(each.value) == "world") == (owner == "world")]
    is_thing = owner != "world" and any(map(_makes_a_thing, program.origins(node.value)))
    if is_thing:
        known += [*kit.NAMES["thing"], *(each for each in options if each and each in program.mentioned)]
    near = next((each for each in known if is_typo(name, each)), None)
    near = near or (_other_name(name, kit.NAMES["thing"]) if is_thing else None)
    return near and _never_used(node, near)


@recognises(ast.keyword)
def _option_that_a_thing_ignores(node: ast.keyword, program: GameCode) -> Answer:
    name = node.arg
    if not name or not _makes_a_thing(parent(node)) or name in (*program.mentioned, *kit.NAMES["thing"]):
        return None
    near = next(
        (each for each in kit.NAMES["thing"] if is_typo(name, each)), _other_name(name, kit.NAMES["thing"])
    )
    if (
        not near
        or kit.is_method("thing", near)
        or (name == "size" and last_name(getattr(parent(node), "func", None)) == "tiles")
    ):
        return None
    return translate("Nothing uses {name}.", name=name) + suggest(near)


def _makes_a_thing(node: ast.AST | None) -> bool:
    return isinstance(node, ast.Call) and last_name(node.func) in ("Thing", "tiles")


def _never_used(node: ast.Attribute, meant: str) -> str:
    return translate("Nothing uses {name}.", name=quoted(node)) + suggest(f"{quoted(node.value)}.{meant}")


@recognises(KeyError)
def _missing_key(error: KeyError, failure: Failure) -> Answer:
    if len(error.args) != 1:
        return None
    key = error.args[0]
    sentence = translate("The dictionary has nothing under {key}.", key=brief(key))
    piles = [failure.value_of(node.value) for node in failure.each(ast.Subscript)]
    lacking = [pile for pile in piles if isinstance(pile, dict) and isinstance(key, str) and key not in pile]
    return sentence + (
        did_you_mean(key, (each for each in lacking[0] if isinstance(each, str))) if lacking else ""
    )
