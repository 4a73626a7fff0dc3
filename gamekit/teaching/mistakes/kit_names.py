"""Names that mean something to the kit, used so that nothing happens: its functions, its values, colours."""

import ast
import inspect

from gamekit.engine.errors import suggest
from gamekit.language import translate
from gamekit.notebook.trees import is_called, is_stored, last_name, parent
from gamekit.teaching.mistakes import kit
from gamekit.teaching.mistakes.calls import replaced
from gamekit.teaching.mistakes.game_code import GameCode
from gamekit.teaching.mistakes.table import Answer, Diagnosis, recognises
from gamekit.teaching.mistakes.wording import quoted

GROWERS = ("append", "add", "extend", "insert", "update", "setdefault")


@recognises(ast.Attribute)
def _kit_name_replaced(node: ast.Attribute, program: GameCode) -> Answer:
    if not is_stored(node) or (owner := program.given(node.value)) not in ("world", "screen"):
        return None
    name, uses = node.attr, program.attributes(node.attr, of=owner)
    stores, reads = [each for each in uses if is_stored(each)], [each for each in uses if not is_stored(each)]
    values = [origin for each in stores for origin in program.origins(each)]
    if kit.is_method(owner, name):
        is_call_meant = not reads and (owner == "screen" or not program.start_nodes & {*stores})
        if is_call_meant and not any(isinstance(each, ast.Lambda) for each in values):
            code = kit.usage(quoted(node), getattr(kit.KINDS[owner], name), skip=1)
            return translate(
                "{name} is a function. Call it, with no = sign: {code}", name=quoted(node), code=code
            )
        is_data = all(
            isinstance(each, ast.Constant | ast.BinOp | ast.List | ast.Dict | ast.Tuple | ast.Attribute)
            and not _may_be_function(each)
            for each in values
        )
        return replaced(node) if is_data and any(map(is_called, reads)) else None
    if owner == "screen" and not reads and name not in program.mentioned | {*kit.NAMES["screen"]}:
        return translate("Nothing uses {name}.", name=quoted(node))
    if (
        owner == "world"
        and name in kit.NAMES["world"]
        and all(map(_is_empty, values))
        and not any(_is_filled(each, program) for each in reads)
    ):
        return translate(
            "The game keeps {name} up to date, but this line replaces it. Delete it, or use another name.",
            name=quoted(node),
        )
    return None


def _may_be_function(node: ast.AST) -> bool:
    return isinstance(node, ast.Attribute) and node.attr not in ("width", "height", "time", "x", "y")


def _is_empty(node: ast.AST) -> bool:
    return (
        isinstance(node, ast.expr)
        and not is_stored(node)
        and quoted(node) in ("0", "0.0", "[]", "{}", "()", '""', "set()")
    )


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
def _colour_from_0_to_1(node: ast.Call, program: GameCode) -> Answer:
    """Found in the code, not as it runs, because a fade to black also passes through such numbers."""
    owner = program.given(node.func.value) if isinstance(node.func, ast.Attribute) else None
    name = last_name(node.func)
    if kit.is_method(owner, name):
        parameters = list(inspect.signature(getattr(kit.KINDS[str(owner)], name)).parameters)[1:]
    elif name == "Thing":
        parameters = list(inspect.signature(kit.KINDS["thing"]).parameters)
    else:
        return None
    given: dict[str | None, ast.expr] = {
        **dict(zip(parameters, node.args, strict=False)),
        **{each.arg: each.value for each in node.keywords},
    }
    for origin in (
        each for key in ("color", "outline", "look") if key in given for each in program.origins(given[key])
    ):
        parts = getattr(origin, "elts", ())
        numbers = [getattr(part, "value", None) for part in parts if isinstance(part, ast.Constant)]
        rolls = [part for part in parts if quoted(part) in ("random()", "random.random()")]
        is_dim = all(isinstance(each, int | float) and 0 <= each <= 1 for each in numbers)
        if len(numbers) + len(rolls) == len(parts) == 3 and is_dim and (rolls or any(numbers)):
            scaled = ("randint(0, 255)" if part in rolls else str(round(255 * part.value)) for part in parts)
            sentence = translate("A colour's numbers go up to 255, so this one is black.")
            return Diagnosis(sentence + suggest(f"({', '.join(scaled)})"), origin)
    return None
