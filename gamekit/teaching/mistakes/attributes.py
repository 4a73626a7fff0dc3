"""Attributes that are not there, and attributes that are set in vain."""

import ast
import inspect
import re
import sys
from types import ModuleType

from gamekit.engine.errors import nearest, suggest
from gamekit.engine.keys import key_meant
from gamekit.engine.values import brief
from gamekit.language import translate
from gamekit.notebook.trees import MISSING, ancestors, is_called, is_stored, last_name, parent
from gamekit.teaching.mistakes import kit
from gamekit.teaching.mistakes.failure import FailedLine
from gamekit.teaching.mistakes.game_code import GameCode
from gamekit.teaching.mistakes.table import Advice, Diagnosis, recognises
from gamekit.teaching.mistakes.wording import has_no, is_typo, quoted, whole_list, write_here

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
def _missing_attribute(error: AttributeError, failure: FailedLine) -> Advice:
    # When an attribute cannot be set, only the message says which.
    names = [error.name] if error.name else re.findall(r"'(\w+)'", failure.said)[-1:]
    uses = [node for node in failure.each(ast.Attribute) if node.attr in names or not names]
    use = next((node for node in uses if error.name or is_stored(node)), None)
    if failure.worded or "'NoneType'" in failure.said or not (use or error.name):
        return
    name = use.attr if use else str(error.name)
    owner = error.obj if error.name or not use else failure.value_of(use.value)
    if owner is MISSING:
        return
    if (kind := kit.kind_of(owner)) == "world":
        yield from _not_in_the_world(name, use, failure)
    if use:
        yield from _of_the_wrong_kind(owner, use)
    called, known = quoted(use.value) if use else kind or brief(owner), kit.public_names(owner)
    near = nearest(name, known) or _other_name(name, known)
    if kind in ("screen", "mouse"):
        if name in kit.NAMES["world"] or failure.program.attributes(name, of="world"):
            yield has_no(called, name, f"world.{name}")
        # For rectangle or draw_circle, which are too long to count as misspelt.
        near = near or next(
            (each for each in reversed(known) if len(each) > 2 and each in name.lower()), None
        )
        yield has_no(called, name, near and f"{called}.{near}", known)
    if kind == "thing":
        sentence = has_no(called, name, None)
        if name in ("draw", "show"):
            yield sentence + suggest(f"screen.draw({called})")
        if name in ("remove", "delete", "destroy", "kill"):
            yield sentence + " " + translate("To make a thing disappear, remove it from its list.")
        if not near and not (use and is_called(use)):
            code = f"Thing(..., {name}=0)"
            yield sentence + " " + translate("Give it one when you make it: {code}", code=code)
    yield has_no(called, name, near and f"{called}.{near}")


def _other_name(name: str, known: list[str]) -> str | None:
    return OTHER_NAMES[name] if OTHER_NAMES.get(name) in known else None


def _not_in_the_world(name: str, use: ast.Attribute | None, failure: FailedLine) -> Advice:
    program, sentence = failure.program, translate("The world has no {name}.", name=name)
    stores = [node for node in program.world_stores() if not isinstance(parent(node), ast.AugAssign)]
    first_values = {node.attr: node for node in stores if node in program.start_nodes}
    if name in first_values and failure.rule == "start":
        empty = translate("start begins with an empty world, so world.{name} has no value yet.", name=name)
        if use and parent(first_values[name]) in [*ancestors(use)]:
            remedy = translate(
                "To keep it between rounds, write {code} here, and {save} when it changes.",
                code=f'world.{name} = world.load("{name}", 0)',
                save=f'world.save("{name}", world.{name})',
            )
            yield f"{empty} {remedy}"
        yield empty + " " + translate("Set it before this line.")
    if use and is_called(use):
        if kit.is_method("screen", name) or name == "draw":
            yield sentence + suggest(f"screen.{name}")
        if inspect.isfunction(program.namespace.get(name)):
            yield sentence + suggest(f"{name}(world)")
        if near := nearest(name, kit.NAMES["world"]) or _other_name(name, kit.NAMES["world"]):
            yield sentence + suggest(f"world.{near}")
    for node in filter(is_stored, program.each(ast.Name)):
        if node.id == name and node in program.start_nodes and isinstance(parent(node), ast.Assign):
            yield Diagnosis(sentence + " " + write_here(f"world.{name}"), node)
    near = nearest(name, [*first_values, *dir(failure.error.obj)])  # type: ignore[attr-defined]
    advice = translate("The world has no {name} yet. Give it a first value in start.", name=name)
    if near and not any(node.attr == name for node in stores):
        yield (sentence if is_typo(name, near) else advice) + suggest(f"world.{near}")
    yield sentence + suggest(name) if name in failure.locals or name in program.namespace else advice


def _of_the_wrong_kind(owner: object, use: ast.Attribute) -> Advice:
    called, name = quoted(use.value), use.attr
    if isinstance(owner, dict) and not is_called(use):
        key = name if is_stored(use) or name in owner else nearest(name, map(str, owner)) or name
        yield translate("{name} is a dictionary. Write {code}.", name=called, code=f'{called}["{key}"]')
    if isinstance(owner, list | str | tuple) and name in ("length", "len", "size"):
        yield write_here(f"len({called})")
    if isinstance(owner, frozenset) and last_name(use.value) == "keys":
        yield write_here(f'"{key_meant(name) or "left"}" in {called}')
    first = owner[:1] if isinstance(owner, list | tuple) and not _other_name(name, dir(owner)) else ()
    if any(hasattr(item, name) for item in first):
        yield whole_list(called)
    # After `from random import random`, that name is no longer the module's.
    if not isinstance(owner, ModuleType) and hasattr(sys.modules.get(called), name):
        code = f"from {called} import {name}"
        yield translate("Add this line at the top of the cell: {code}", code=code) + " " + write_here(name)


@recognises(ast.Attribute)
def _misspelt_and_only_set(node: ast.Attribute, program: GameCode) -> Advice:
    name = node.attr
    if not is_stored(node) or name in program.mentioned or name.startswith("_"):
        return
    owner = program.given(node.value)
    # What has a first value is meant, though nothing may use it yet.
    options = {each.arg for each in program.each(ast.keyword) if each.arg}
    is_in_start = owner == "world" and not program.start_nodes.isdisjoint(program.attributes(name))
    if owner == "screen" or is_in_start or name in options.union(*kit.NAMES.values()):
        return
    stores = (
        each for each in program.each(ast.Attribute) if is_stored(each) and each.attr in program.mentioned
    )
    known = [each.attr for each in stores if (program.given(each.value) == "world") == (owner == "world")]
    if owner != "world" and any(map(_makes_a_thing, program.origins(node.value))):
        near = _meant_for_a_thing(name, *known, *options & program.mentioned)
    else:
        near = next((each for each in known if is_typo(name, each)), None)
    if near:
        yield translate("Nothing uses {name}.", name=quoted(node)) + suggest(f"{quoted(node.value)}.{near}")


@recognises(ast.keyword)
def _option_that_a_thing_ignores(node: ast.keyword, program: GameCode) -> Advice:
    name, call = node.arg, parent(node)
    if not name or not _makes_a_thing(call) or name in (*program.mentioned, *kit.NAMES["thing"]):
        return
    is_tile_size = name == "size" and last_name(getattr(call, "func", None)) == "tiles"
    if (near := _meant_for_a_thing(name)) and not (kit.is_method("thing", near) or is_tile_size):
        yield translate("Nothing uses {name}.", name=name) + suggest(near)


def _makes_a_thing(node: ast.AST | None) -> bool:
    return isinstance(node, ast.Call) and last_name(node.func) in ("Thing", "tiles")


def _meant_for_a_thing(name: str, *own: str) -> str | None:
    known = kit.NAMES["thing"]
    return next((each for each in (*own, *known) if is_typo(name, each)), _other_name(name, known))
