"""Lists that are empty or have changed, and what is taken for a list and is none."""

import ast
import inspect
import re

from gamekit.language import translate
from gamekit.notebook.trees import ancestors, is_stored, last_name, literal, parent
from gamekit.teaching.mistakes import kit
from gamekit.teaching.mistakes.failure import Failure
from gamekit.teaching.mistakes.table import Advice, recognises
from gamekit.teaching.mistakes.wording import quoted, whole_list, write_here


@recognises(TypeError, saying="not iterable")
def _not_a_list(error: TypeError, failure: Failure) -> Advice:
    for loop in map(parent, failure.each(ast.expr)):
        if isinstance(loop, ast.For | ast.comprehension) and re.match("'(int|float)'", failure.said):
            name, code = quoted(loop.iter), f"range({quoted(loop.iter)})"
            yield translate("{name} is one number. To count up to it, write {code}.", name=name, code=code)
    for node in failure.each(ast.AugAssign):
        if failure.is_direct and isinstance(failure.value_of(node.target), list):
            yield write_here(f"{quoted(node.target)}.append({quoted(node.value)})")


@recognises(TypeError, saying="subscriptable|item assignment|indices must")
def _wrong_square_brackets(error: TypeError, failure: Failure) -> Advice:
    for node in failure.each(ast.Subscript) if failure.is_direct else ():
        owner, called = failure.value_of(node.value), quoted(node.value)
        key, inside = literal(node.slice), quoted(node.slice)
        if inspect.isroutine(owner):
            yield write_here(f"{called}({inside})")
        if isinstance(owner, frozenset):
            yield write_here(f"{inside} in {called}")
        if (
            isinstance(key, str)
            and not isinstance(owner, dict)
            and (kit.kind_of(owner) or hasattr(owner, key))
        ):
            yield translate("{name} is not a dictionary. Write {code}.", name=called, code=f"{called}.{key}")
        if isinstance(key, str) and isinstance(owner, list):
            yield whole_list(called)
        if type(owner) is tuple and is_stored(node):
            yield translate("{name} cannot be changed, because it was made with ( ). Use [ ].", name=called)
        loops = [each for each in ancestors(node) if isinstance(each, ast.For)]
        if any((quoted(each.target), quoted(each.iter)) == (inside, called) for each in loops):
            yield translate("{name} is already the item, not its position. Write only {name}.", name=inside)


@recognises(ValueError, IndexError, RuntimeError)
def _list_has_changed(error: Exception, failure: Failure) -> Advice:
    if "changed size during iteration" in failure.said:
        yield translate("This loop adds or removes items as it goes. Loop over a copy: list(...).")
    for call in failure.each(ast.Call):
        name, pile = last_name(call.func), getattr(call.func, "value", None)
        if name == "remove" and pile and call.args and isinstance(error, ValueError):
            yield translate(
                "That item is not in the list. Was it removed already? Ask first: {code}",
                code=f"if {quoted(call.args[0])} in {quoted(pile)}:",
            )
        pile = call.args[0] if name == "choice" and call.args else pile if name == "pop" else None
        if pile and isinstance(error, IndexError) and ("empty" in failure.said or not failure.is_direct):
            yield translate(
                "{name} is empty. Ask first: {code}", name=quoted(pile), code=f"if {quoted(pile)}:"
            )
        if name in ("randint", "randrange") and "empty range" in failure.said:
            yield translate("{name} needs the smaller number first.", name=name)


@recognises(IndexError, saying="list index")
def _letter_is_not_in_the_map(error: IndexError, failure: Failure) -> Advice:
    for node in failure.each(ast.Subscript):
        match node:
            case ast.Subscript(ast.Call(ast.Name("tiles"), [_, letter, *_]), ast.Constant(0)):
                yield translate("One of your maps has no {letter}. Put one in it.", letter=quoted(letter))


@recognises(TypeError, ValueError, saying="unpack")
def _names_and_values_differ(error: Exception, failure: Failure) -> Advice:
    if failure.is_direct:
        yield translate("Each name on the left needs one value on the right, like x, y = 0, 0.")
