"""Lists and dictionaries that lack what is asked for, and what is taken for one and is none."""

import ast
import inspect
import re

from gamekit.engine.errors import did_you_mean, suggest
from gamekit.engine.values import brief
from gamekit.language import translate
from gamekit.notebook.trees import MISSING, ancestors, is_stored, last_name, literal, parent
from gamekit.teaching.mistakes import kit
from gamekit.teaching.mistakes.failure import FailedLine
from gamekit.teaching.mistakes.table import Advice, Diagnosis, recognises
from gamekit.teaching.mistakes.wording import quoted, whole_list, write_here


@recognises(TypeError, saying="not iterable")
def _not_a_list(error: TypeError, failure: FailedLine) -> Advice:
    for loop in map(parent, failure.each(ast.expr)):
        if isinstance(loop, ast.For | ast.comprehension) and re.match("'(int|float)'", failure.said):
            name, code = quoted(loop.iter), f"range({quoted(loop.iter)})"
            yield translate("{name} is one number. To count up to it, write {code}.", name=name, code=code)
    for node in failure.each(ast.AugAssign):
        if failure.is_direct and isinstance(failure.value_of(node.target), list):
            yield write_here(f"{quoted(node.target)}.append({quoted(node.value)})")


@recognises(TypeError, saying="subscriptable|item assignment|indices must", at=ast.Subscript)
def _wrong_square_brackets(node: ast.Subscript, failure: FailedLine) -> Advice:
    owner, called = failure.value_of(node.value) if failure.is_direct else MISSING, quoted(node.value)
    key, inside = literal(node.slice), quoted(node.slice)
    if inspect.isroutine(owner):
        yield write_here(f"{called}({inside})")
    if isinstance(owner, frozenset):
        yield write_here(f"{inside} in {called}")
    if isinstance(key, str) and isinstance(owner, list):
        yield whole_list(called)
    if isinstance(key, str) and not isinstance(owner, dict) and (kit.kind_of(owner) or hasattr(owner, key)):
        yield translate("{name} is not a dictionary. Write {code}.", name=called, code=f"{called}.{key}")
    if type(owner) is tuple and is_stored(node):
        yield translate("{name} cannot be changed, because it was made with ( ). Use [ ].", name=called)
    loops = [each for each in ancestors(node) if isinstance(each, ast.For)]
    if any((quoted(each.target), quoted(each.iter)) == (inside, called) for each in loops):
        yield translate("{name} is already the item, not its position. Write only {name}.", name=inside)


@recognises(ValueError, IndexError, at=ast.Call)
def _nothing_to_take(call: ast.Call, failure: FailedLine) -> Advice:
    match call:
        case ast.Call(ast.Attribute(items, "remove"), [item]) if isinstance(failure.error, ValueError):
            code = f"if {quoted(item)} in {quoted(items)}:"
            yield translate(
                "That item is not in the list. Was it removed already? Ask first: {code}", code=code
            )
        case ast.Call(ast.Attribute(items, "pop")) | ast.Call(
            ast.Name("choice") | ast.Attribute(_, "choice"), [items]
        ):
            if isinstance(failure.error, IndexError) and ("empty" in failure.said or not failure.is_direct):
                name = quoted(items)
                yield translate("{name} is empty. Ask first: {code}", name=name, code=f"if {name}:")
        case _ if last_name(call.func) in ("randint", "randrange") and "empty range" in failure.said:
            yield translate("{name} needs the smaller number first.", name=last_name(call.func))


@recognises(IndexError, at=ast.Subscript)
def _index_too_far(node: ast.Subscript, failure: FailedLine) -> Advice:
    match node:
        case ast.Subscript(ast.Call(ast.Name("tiles"), [_, letter, *_]), ast.Constant(0)):
            yield translate("One of your maps has no {letter}. Put one in it.", letter=quoted(letter))
    items, index = failure.value_of(node.value), failure.value_of(node.slice)
    if (
        failure.is_direct
        and isinstance(items, list | tuple | str)
        and type(index) is int
        and 0 < len(items) <= index
    ):
        if isinstance(items, list) and index in items:
            yield from _items_taken_for_indexes(failure)
        yield translate(
            "{code} asks for index {index}, but the last index of {name} is {last}. Indexes start at 0.",
            code=quoted(node),
            index=index,
            name=quoted(node.value),
            last=len(items) - 1,
        )


def _items_taken_for_indexes(failure: FailedLine) -> Advice:
    """The index may have been handed on to a function that is right."""
    if isinstance(loop := failure.outermost(ast.For), ast.For):
        item, name = quoted(loop.target), quoted(loop.iter)
        if re.search(rf"\b{re.escape(name)}(\[|, ){re.escape(item)}[]),]", ast.unparse(loop)):
            sentence = translate("This loop gives the items of {name}, not their indexes.", name=name)
            yield Diagnosis(sentence + suggest(f"for {item} in range(len({name}))"), loop)


@recognises(KeyError)
def _missing_key(error: KeyError, failure: FailedLine) -> Advice:
    for key in error.args[:1]:
        sentence = translate("The dictionary has nothing under {key}.", key=brief(key))
        for table in (failure.value_of(node.value) for node in failure.each(ast.Subscript)):
            if isinstance(table, dict) and isinstance(key, str) and key not in table:
                keys = [each for each in table if isinstance(each, str)]
                known = " " + translate("It has: {names}.", names=", ".join(map(brief, keys)))
                yield sentence + (did_you_mean(key, keys) or known * (0 < len(keys) <= 8))
        yield sentence
