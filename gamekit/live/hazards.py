"""Notices about code that fails in silence, mostly because going back in time cannot follow it."""

import ast
import io
import random
from collections.abc import Iterator
from pathlib import Path
from types import FunctionType

from gamekit.engine.code_analysis import syntax_of
from gamekit.engine.history.containers import PARTS, Pickled
from gamekit.engine.history.snapshots import MISSING, Slot, parts_in
from gamekit.engine.run import Run
from gamekit.language import translate
from gamekit.live.list_loops import list_that_is_skipped
from gamekit.notebook.names import called_name

RANDOM_CALLS = frozenset(
    {"choice", "choices", "sample", "shuffle", "randint", "random", "uniform", "randrange"}
)
UNREPEATABLE_CHANCE = frozenset({"secrets", "uuid", "urandom", "uuid4", "SystemRandom"})


class Hazards:
    """`notices` is cheap for as long as nothing new has happened."""

    def __init__(self, run: Run) -> None:
        self._run = run
        self._situation: object = None
        self._notices: list[str] = []

    def notices(self) -> list[str]:
        run = self._run
        tracker = run.state.tracker
        pickled = [
            part for part in parts_in(tracker.groups) if isinstance(part, Pickled) and part.unpicklable
        ]
        situation = run.state.latest_edition, {id(part.subject) for part in pickled}, {*tracker.changing_sets}
        if situation != self._situation:
            self._situation = situation
            self._notices = [*dict.fromkeys([*self._about_objects(pickled), *self._about_code()])]
        return [*self._notices, *self._about_play()]

    def _about_play(self) -> Iterator[str]:
        if self._run.guard.has_waited:
            yield translate("A rule keeps watching the clock, which holds the game up. Use world.after.")
        for name in self._run.draw_check.changed_globals:
            yield translate(
                "draw changes {name}, but some computers draw more often than others. Change it in update.",
                name=name,
            )

    def _about_objects(self, pickled: list[Pickled]) -> Iterator[str]:
        names = self._run.state.names_of([Slot(PARTS, part, MISSING) for part in pickled], world_first=True)
        for name, part in sorted(zip(names, pickled, strict=True), key=lambda each: each[0]):
            if isinstance(part.subject, io.IOBase) and name:
                yield translate(
                    "{name} is an open file, which a late click cannot put back. "
                    "Read it into a list first, or write to it in a function given to game.on.",
                    name=name,
                )
            elif isinstance(part.subject, Iterator) and name:
                yield translate(
                    "{name} cannot be put back by rewind or a late click. Use a list and a position instead.",
                    name=name,
                )
            elif name.startswith("world.") or (name and not _only_shows(part.subject)):
                yield translate(
                    "{name} cannot be put back by rewind or a late click. Use numbers, text or lists.",
                    name=name,
                )

    def _about_code(self) -> Iterator[str]:
        set_names = self._names_of_changing_sets()
        reach = self._run.state.tracker.reach
        for function in reach.functions:
            if function in reach.cached:
                yield translate(
                    "The cache of {name} cannot be put back by rewind or a late click. Use a dictionary.",
                    name=function.__name__,
                )
            for node in syntax_of(function):
                if advice := _advice(node, function, set_names, self._run):
                    where = translate(
                        "In {function}, line {line} of its cell:",
                        function=function.__name__,
                        line=getattr(node, "lineno", 0),
                    )
                    yield f"{where} {advice}"

    def _names_of_changing_sets(self) -> set[str]:
        tracker = self._run.state.tracker
        changing = {*tracker.changing_sets}
        return {
            key
            for group in (tracker.groups if changing else ())
            for key, value in zip(group.record.keys, group.record.values, strict=False)
            if id(value) in changing and isinstance(key, str)
        }


def _only_shows(value: object) -> bool:
    """A label that a rule writes to is a moment early, and no more. A SystemRandom is named by its line."""
    return isinstance(value, random.SystemRandom) or any(
        kind.__module__.startswith(("traitlets", "IPython")) for kind in type(value).__mro__
    )


def _advice(node: ast.AST, function: FunctionType, set_names: set[str], run: Run) -> str | None:
    if set_names and (name := _set_taken_in_order(node, set_names, function)):
        return translate(
            "A set has no fixed order, so a replay may differ. Write sorted({name}), or use a list.",
            name=name,
        )
    match node:
        case ast.For() if name := list_that_is_skipped(node, function):
            return translate(
                "This loop removes items from {name}, so it skips others. Loop over a copy: {name}.copy()",
                name=name,
            )
        case ast.Subscript(value=ast.Call(func=ast.Name(id="globals")), ctx=ast.Store()):
            return translate("Rewind cannot follow a change made through globals(). Use a dictionary.")
        case ast.Import(names=[ast.alias(name=module), *_]) | ast.ImportFrom(module=str(module)):
            if Path(f"{module}.py").exists():
                return translate("Rewind cannot follow your own module here. Import it outside the function.")
    if not isinstance(node, ast.Call):
        return None
    called, owner = called_name(node), getattr(getattr(node.func, "value", None), "id", "")
    if called in ("now", "utcnow") and "datetime" in ast.unparse(node.func):
        return translate("A game runs ahead of the real clock. Use world.time or time.time() instead.")
    if {called, owner} & UNREPEATABLE_CHANCE:
        return translate("These random numbers cannot be repeated. Use the random module instead.")
    modes = [*node.args[1:2], *(each.value for each in node.keywords if each.arg == "mode")]
    appends = called == "open" and any("a" in str(getattr(mode, "value", "")) for mode in modes)
    if appends and function in run.rules.reach_of({"update", "draw"} & run.rules.functions.keys()).functions:
        return translate(
            "This may run twice for one tick, and write twice. Use world.save, or world.report and game.on."
        )
    return None


def _set_taken_in_order(node: ast.AST, set_names: set[str], function: FunctionType) -> str | None:
    """Putting a set back can change its order. Most loops over one do not mind."""
    match node:
        case ast.Call(func=ast.Attribute(attr="pop", value=source), args=[]):
            return _named_set(source, set_names)
        case ast.Call(args=[ast.Call(func=ast.Name(id="list" | "tuple"), args=[source]), *_]) if (
            called_name(node) in RANDOM_CALLS
        ):
            parameters = function.__code__.co_varnames[: function.__code__.co_argcount]
            is_passed = isinstance(source, ast.Name) and source.id in parameters
            return ast.unparse(source) if is_passed else _named_set(source, set_names)
        case (
            ast.Call(args=[ast.Call(func=ast.Name(id="iter"), args=[source]), *_])
            | ast.Subscript(value=ast.Call(func=ast.Name(id="list" | "tuple"), args=[source]))
            | ast.Assign(value=ast.Call(func=ast.Name(id="list" | "tuple"), args=[source]))
            | ast.List(elts=[ast.Starred(value=source)])
            | ast.Assign(value=ast.ListComp(generators=[ast.comprehension(iter=source), *_]))
        ):
            return _named_set(source, set_names)
        case ast.Call(args=[ast.ListComp(generators=[first, *_]), *_]) if called_name(node) in RANDOM_CALLS:
            return _named_set(first.iter, set_names)
        case ast.For(iter=source) if _minds_order(node):
            return _named_set(source, set_names)
    return None


def _minds_order(loop: ast.For) -> bool:
    return any(
        isinstance(node, ast.Break) or (isinstance(node, ast.Call) and called_name(node) in RANDOM_CALLS)
        for statement in loop.body
        for node in ast.walk(statement)
    )


def _named_set(source: ast.AST, set_names: set[str]) -> str | None:
    match source:
        case ast.Name(id=name) | ast.Attribute(attr=name) if name in set_names:
            return ast.unparse(source)
        case ast.BinOp(left=inner) | ast.Call(func=ast.Name(id="list" | "tuple" | "set"), args=[inner]):
            return _named_set(inner, set_names)
        case ast.Call(func=ast.Attribute(attr="copy", value=inner)):
            return _named_set(inner, set_names)
    return None
