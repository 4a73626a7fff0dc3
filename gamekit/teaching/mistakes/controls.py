"""Keys and mouse buttons that a game waits for in vain."""

import ast
from collections.abc import Iterator

from gamekit.engine.keys import is_key, key_meant, no_such_key
from gamekit.language import translate
from gamekit.notebook.trees import ancestors, is_stored
from gamekit.teaching.mistakes.game_code import GameCode
from gamekit.teaching.mistakes.table import Advice, Diagnosis, recognises
from gamekit.teaching.mistakes.wording import quoted, write_here


def _is_held_keys(node: ast.AST, program: GameCode) -> bool:
    """Not if the game has its own world.keys."""
    held = program.attributes("keys", of="world")
    return bool(held) and not any(map(is_stored, held)) and {*(program.origins(node) or [node])} <= {*held}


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


@recognises(ast.Compare)
def _key_that_cannot_occur(node: ast.AST, program: GameCode) -> Advice:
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
            yield Diagnosis(no_such_key(each.value), each)


@recognises(ast.Compare)
def _test_that_is_never_true(node: ast.Compare, program: GameCode) -> Advice:
    left, right = node.left, node.comparators[0]
    if [*map(type, node.ops)] != [ast.Eq] or not isinstance(right, ast.Constant):
        return
    if isinstance(right.value, str) and _is_held_keys(left, program):
        yield write_here(f'"{key_meant(right.value) or right.value}" in {quoted(left)}')
    match left:
        case ast.Name("key") if (rule := program.roles.get("key")) and rule in ancestors(node):
            if program.origins(left) == [left]:
                yield write_here(f"{rule.args.args[-1].arg} == {quoted(right)}")
        case ast.Attribute(owner, "button") if program.given(owner) == "mouse":
            if right.value not in ("left", "right"):
                yield translate('A mouse button is "left" or "right", not {value}.', value=quoted(right))
