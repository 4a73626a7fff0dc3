"""Keys and mouse buttons that a game waits for in vain."""

import ast
from collections.abc import Iterator

from gamekit.engine.keys import is_key, key_meant, no_such_key
from gamekit.language import translate
from gamekit.notebook.trees import ancestors, is_stored, last_name
from gamekit.teaching.mistakes.game_code import GameCode
from gamekit.teaching.mistakes.table import Answer, Diagnosis, recognises
from gamekit.teaching.mistakes.wording import quoted


def _is_held_keys(node: ast.AST, program: GameCode) -> bool:
    if any(map(is_stored, program.attributes("keys", of="world"))):
        return False  # The game has its own world.keys.
    held = program.attributes("keys", of="world")
    return bool(held) and all(origin in held for origin in program.origins(node) or [node])


def _key_tests(node: ast.AST, program: GameCode) -> Iterator[ast.AST]:
    """The origins of whatever `node` takes for the name of a key."""
    match node:
        case ast.Compare(left=left, ops=[ast.In() | ast.NotIn()], comparators=[right]):
            if _is_held_keys(right, program):
                yield from program.origins(left)
            elif program.given(left) == "name":
                yield from program.items(right)
        case ast.Compare(left=left, ops=[ast.Eq() | ast.NotEq() | ast.Is()], comparators=[right]):
            for one, other in ((left, right), (right, left)):
                if program.given(one) == "name":
                    yield from program.origins(other)
        case ast.Call(func=ast.Attribute(attr="axis", value=owner)) if program.given(owner) == "world":
            yield from (origin for each in node.args for origin in program.origins(each))


@recognises(ast.Compare, ast.Call)
def _key_that_cannot_occur(node: ast.AST, program: GameCode) -> Answer:
    tested = [each for each in _key_tests(node, program) if isinstance(each, ast.Constant)]
    wrong = [each for each in tested if each.value not in (None, "") and not is_key(each.value)]
    # `name in ("w", "W")` does no harm.
    statement = next(each for each in (node, *ancestors(node)) if isinstance(each, ast.stmt))
    tests = ast.walk(getattr(statement, "test", statement))
    covered = [getattr(each, "value", "") for test in tests for each in _key_tests(test, program)]
    for each in wrong:
        meant = key_meant(each.value)
        # What has come from far away may have been for something else, unless it looks like a key.
        is_sure = node in ancestors(each) or (meant and isinstance(each.value, str))
        if is_sure and not (meant and meant in covered):
            return Diagnosis(no_such_key(each.value), each)
    return None


@recognises(ast.Compare)
def _test_that_is_never_true(node: ast.Compare, program: GameCode) -> Answer:
    match node:
        case ast.Compare(left=left, ops=[ast.Eq()], comparators=[ast.Constant(value=value) as right]):
            if isinstance(value, str) and _is_held_keys(left, program):
                return translate(
                    "Here, write {code}.", code=f'"{key_meant(value) or value}" in {quoted(left)}'
                )
            if last_name(left) == "key" and program.origins(left) == [left]:
                rule = program.roles.get("key")
                if rule and rule in ancestors(node) and isinstance(left, ast.Name):
                    return translate(
                        "Here, write {code}.", code=f"{rule.args.args[-1].arg} == {quoted(right)}"
                    )
            is_button = (
                isinstance(left, ast.Attribute)
                and left.attr == "button"
                and program.given(left.value) == "mouse"
            )
            if is_button and value not in ("left", "right"):
                return translate('A mouse button is "left" or "right", not {value}.', value=quoted(right))
    return None
