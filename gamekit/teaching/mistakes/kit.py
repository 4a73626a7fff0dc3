"""The kit's own names, read from its classes, and lines that use them so that nothing happens."""

import ast
import inspect

from gamekit.engine.drawing.screen import Screen
from gamekit.engine.errors import suggest
from gamekit.engine.inputs import Mouse
from gamekit.engine.things import Thing
from gamekit.engine.world import World
from gamekit.language import translate
from gamekit.notebook.names import CHANGING_CALLS
from gamekit.notebook.trees import is_called, is_stored, last_name, parent
from gamekit.teaching.mistakes.game_code import GameCode
from gamekit.teaching.mistakes.table import Advice, Diagnosis, recognises
from gamekit.teaching.mistakes.wording import quoted, replaces_function, usage


def public_names(value: object) -> list[str]:
    names = [name for name in dir(value) if not name.startswith("_")]
    return [name for name in names if not (isinstance(value, Mouse) and hasattr(tuple, name))]


EMPTY = ("0", "0.0", "[]", "{}", "()", '""', "set()")
WRITTEN_OUT = ast.Constant | ast.BinOp | ast.List | ast.Dict | ast.Tuple
KINDS: dict[str, type] = {"world": World, "screen": Screen, "mouse": Mouse, "thing": Thing}
NAMES = {
    "world": public_names(World),
    "screen": public_names(Screen(1, 1)),
    "mouse": public_names(Mouse(0, 0)),
    "thing": public_names(Thing(0, 0)),
}


def kind_of(value: object) -> str | None:
    return next((name for name, kind in KINDS.items() if isinstance(value, kind)), None)


def is_method(owner: str | None, name: str) -> bool:
    return owner in KINDS and name in NAMES[owner] and inspect.isfunction(getattr(KINDS[owner], name, None))


@recognises(ast.Attribute)
def _kit_name_replaced(node: ast.Attribute, program: GameCode) -> Advice:
    if not is_stored(node) or (owner := program.given(node.value)) not in ("world", "screen"):
        return
    name, called, uses = node.attr, quoted(node), program.attributes(node.attr, of=owner)
    stores, reads = [each for each in uses if is_stored(each)], [each for each in uses if not is_stored(each)]
    values = [origin for each in stores for origin in program.origins(each)]
    is_empty = all(isinstance(each, ast.expr) and quoted(each) in EMPTY for each in values)
    if is_method(owner, name):
        is_call_meant = not reads and (owner == "screen" or not program.start_nodes & {*stores})
        if is_call_meant and not any(isinstance(each, ast.Lambda) for each in values):
            code = usage(called, getattr(KINDS[owner], name), skip=1)
            yield translate("{name} is a function. Call it, with no = sign: {code}", name=called, code=code)
        if all(isinstance(each, WRITTEN_OUT) for each in values) and any(map(is_called, reads)):
            yield replaces_function(node)
    elif owner == "screen":
        if not reads and name not in program.mentioned | {*NAMES["screen"]}:
            yield translate("Nothing uses {name}.", name=called)
    elif name in NAMES["world"] and is_empty and not any(_is_filled(each, program) for each in reads):
        yield translate(
            "The game keeps {name} up to date, but this line replaces it. Delete it, or use another name.",
            name=called,
        )


def _is_filled(read: ast.Attribute, program: GameCode) -> bool:
    """Whether the game may put things in it here, and so has it on purpose."""
    match above := parent(read):
        case ast.Attribute():
            return above.attr in CHANGING_CALLS
        case ast.Subscript():
            return is_stored(above)
        case ast.Call():
            return program.callee(above) is not None
    return isinstance(above, ast.Assign)


@recognises(ast.Call)
def _colour_from_0_to_1(node: ast.Call, program: GameCode) -> Advice:
    """Found in the code, not as it runs, because a fade to black also passes through such numbers."""
    is_drawing = isinstance(node.func, ast.Attribute) and program.given(node.func.value) == "screen"
    options = (each.value for each in node.keywords if each.arg in ("color", "outline", "look"))
    colours = [*node.args, *options] if is_drawing or last_name(node.func) == "Thing" else []
    for origin in (origin for each in colours for origin in program.origins(each)):
        parts = getattr(origin, "elts", ())
        numbers = [part.value for part in parts if isinstance(part, ast.Constant)]
        rolls = [part for part in parts if quoted(part) in ("random()", "random.random()")]
        is_dim = all(isinstance(each, int | float) and 0 <= each <= 1 for each in numbers)
        if len(numbers) + len(rolls) == len(parts) == 3 and is_dim and (rolls or any(numbers)):
            scaled = ("randint(0, 255)" if part in rolls else str(round(255 * part.value)) for part in parts)
            sentence = translate("A colour's numbers go up to 255, so this one is black.")
            yield Diagnosis(sentence + suggest(f"({', '.join(scaled)})"), origin)
