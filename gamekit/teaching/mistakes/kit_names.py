"""Names that mean something to the kit, used so that nothing happens: its functions, its values, colours."""

import ast
import inspect
import itertools

from gamekit.engine.errors import suggest
from gamekit.language import translate
from gamekit.notebook.trees import is_called, is_stored, last_name, parent
from gamekit.teaching.mistakes import kit
from gamekit.teaching.mistakes.game_code import GameCode
from gamekit.teaching.mistakes.table import Advice, Diagnosis, recognises
from gamekit.teaching.mistakes.wording import quoted, replaces_function, usage

EMPTY = ("0", "0.0", "[]", "{}", "()", '""', "set()")
GROWERS = ("append", "add", "extend", "insert", "update", "setdefault")


@recognises(ast.Attribute)
def _kit_name_replaced(node: ast.Attribute, program: GameCode) -> Advice:
    if not is_stored(node) or (owner := program.given(node.value)) not in ("world", "screen"):
        return
    name, called, uses = node.attr, quoted(node), program.attributes(node.attr, of=owner)
    stores, reads = [each for each in uses if is_stored(each)], [each for each in uses if not is_stored(each)]
    values = [origin for each in stores for origin in program.origins(each)]
    if kit.is_method(owner, name):
        is_call_meant = not reads and (owner == "screen" or not program.start_nodes & {*stores})
        if is_call_meant and not any(isinstance(each, ast.Lambda) for each in values):
            code = usage(called, getattr(kit.KINDS[owner], name), skip=1)
            yield translate("{name} is a function. Call it, with no = sign: {code}", name=called, code=code)
        if all(map(_is_data, values)) and any(map(is_called, reads)):
            yield replaces_function(node)
    elif owner == "screen":
        if not reads and name not in program.mentioned | {*kit.NAMES["screen"]}:
            yield translate("Nothing uses {name}.", name=called)
    elif name in kit.NAMES["world"] and _stays_empty(values, reads, program):
        yield translate(
            "The game keeps {name} up to date, but this line replaces it. Delete it, or use another name.",
            name=called,
        )


def _is_data(node: ast.AST) -> bool:
    """As opposed to what may be a function."""
    if isinstance(node, ast.Attribute):
        return node.attr in ("width", "height", "time", "x", "y")
    return isinstance(node, ast.Constant | ast.BinOp | ast.List | ast.Dict | ast.Tuple)


def _stays_empty(values: list[ast.AST], reads: list[ast.Attribute], program: GameCode) -> bool:
    is_empty = all(isinstance(each, ast.expr) and quoted(each) in EMPTY for each in values)
    return is_empty and not any(_is_filled(each, program) for each in reads)


def _is_filled(read: ast.Attribute, program: GameCode) -> bool:
    """Whether the game may put things in it here, and so has it on purpose."""
    match above := parent(read):
        case ast.Attribute():
            return above.attr in GROWERS
        case ast.Subscript():
            return is_stored(above)
        case ast.Call():
            return program.callee(above) is not None
    return isinstance(above, ast.Assign)


@recognises(ast.Call)
def _colour_from_0_to_1(node: ast.Call, program: GameCode) -> Advice:
    """Found in the code, not as it runs, because a fade to black also passes through such numbers."""
    owner = program.given(node.func.value) if isinstance(node.func, ast.Attribute) else None
    name = last_name(node.func)
    if not (kit.is_method(owner, name) or name == "Thing"):
        return
    function = getattr(kit.KINDS[owner or "thing"], name if owner else "__init__")
    given = [*zip(list(inspect.signature(function).parameters)[1:], node.args, strict=False)]
    given += [(each.arg or "", each.value) for each in node.keywords]
    colours = (value for key, value in given if key in ("color", "outline", "look"))
    for origin in itertools.chain.from_iterable(map(program.origins, colours)):
        parts = getattr(origin, "elts", ())
        numbers = [part.value for part in parts if isinstance(part, ast.Constant)]
        rolls = [part for part in parts if quoted(part) in ("random()", "random.random()")]
        is_dim = all(isinstance(each, int | float) and 0 <= each <= 1 for each in numbers)
        if len(numbers) + len(rolls) == len(parts) == 3 and is_dim and (rolls or any(numbers)):
            scaled = ("randint(0, 255)" if part in rolls else str(round(255 * part.value)) for part in parts)
            sentence = translate("A colour's numbers go up to 255, so this one is black.")
            yield Diagnosis(sentence + suggest(f"({', '.join(scaled)})"), origin)
