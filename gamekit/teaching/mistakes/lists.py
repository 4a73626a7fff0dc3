"""Lists that are empty or have changed, and what is taken for a list and is none."""

import ast
import inspect
import re

from gamekit.language import translate
from gamekit.notebook.trees import ancestors, is_stored, last_name, literal, parent
from gamekit.teaching.mistakes import kit
from gamekit.teaching.mistakes.failure import Failure
from gamekit.teaching.mistakes.table import Answer, recognises
from gamekit.teaching.mistakes.wording import quoted


@recognises(TypeError)
def _loop_over_a_number(error: TypeError, failure: Failure) -> Answer:
    if not re.match("'(int|float)' object is not iterable", failure.said):
        return None
    around = map(parent, failure.each(ast.expr))
    loop = next((each for each in around if isinstance(each, ast.For | ast.comprehension)), None)
    name = quoted(loop.iter) if loop else None
    return name and translate(
        "{name} is one number. To count up to it, write {code}.", name=name, code=f"range({name})"
    )


@recognises(TypeError)
def _wrong_square_brackets(error: TypeError, failure: Failure) -> Answer:
    if not failure.is_direct or not re.search("subscriptable|item assignment|indices must", failure.said):
        return None
    for node in failure.each(ast.Subscript):
        owner, called, key = failure.value_of(node.value), quoted(node.value), literal(node.slice)
        if inspect.isroutine(owner):
            return translate("Here, write {code}.", code=f"{called}({quoted(node.slice)})")
        if isinstance(owner, frozenset):
            return translate("Here, write {code}.", code=f"{quoted(node.slice)} in {called}")
        if isinstance(key, str) and (
            kit.kind_of(owner) or (hasattr(owner, key) and not isinstance(owner, dict))
        ):
            return translate("{name} is not a dictionary. Write {code}.", name=called, code=f"{called}.{key}")
        if isinstance(key, str) and isinstance(owner, list):
            return translate(
                "{name} is a whole list. Take its items one by one: {code}",
                name=called,
                code=f"for item in {called}:",
            )
        if type(owner) is tuple and is_stored(node):
            return translate("{name} cannot be changed, because it was made with ( ). Use [ ].", name=called)
        loops = [each for each in ancestors(node) if isinstance(each, ast.For)]
        if any((quoted(each.target), quoted(each.iter)) == (quoted(node.slice), called) for each in loops):
            return translate(
                "{name} is already the item, not its position. Write only {name}.", name=quoted(node.slice)
            )
    return None


@recognises(ValueError, IndexError, RuntimeError)
def _list_has_changed(error: Exception, failure: Failure) -> Answer:
    if "changed size during iteration" in failure.said:
        return translate("This loop adds or removes items as it goes. Loop over a copy: list(...).")
    for call in failure.each(ast.Call):
        name, pile = last_name(call.func), getattr(call.func, "value", None)
        if name == "remove" and pile and call.args and isinstance(error, ValueError):
            return translate(
                "That item is not in the list. Was it removed already? Ask first: {code}",
                code=f"if {quoted(call.args[0])} in {quoted(pile)}:",
            )
        pile = call.args[0] if name == "choice" and call.args else pile if name == "pop" else None
        if pile and isinstance(error, IndexError) and ("empty" in failure.said or not failure.is_direct):
            return translate(
                "{name} is empty. Ask first: {code}", name=quoted(pile), code=f"if {quoted(pile)}:"
            )
        if name in ("randint", "randrange") and "empty range" in failure.said:
            return translate("{name} needs the smaller number first.", name=name)
    return None


@recognises(TypeError)
def _one_item_added_with_plus(error: TypeError, failure: Failure) -> Answer:
    for node in failure.each(ast.AugAssign) if "not iterable" in failure.said else ():
        if failure.is_direct and isinstance(failure.value_of(node.target), list):
            return translate(
                "Here, write {code}.", code=f"{quoted(node.target)}.append({quoted(node.value)})"
            )
    return None


@recognises(TypeError, ValueError)
def _names_and_values_differ(error: Exception, failure: Failure) -> Answer:
    if failure.is_direct and "unpack" in failure.said:
        return translate("Each name on the left needs one value on the right, like x, y = 0, 0.")
    return None
