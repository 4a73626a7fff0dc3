"""An error, with the pupil's code in which it happened."""

import ast
import builtins
import functools
import inspect
import itertools
import linecache
from collections.abc import Iterator
from typing import Any, TypeVar

from gamekit.engine.errors import Place
from gamekit.engine.values import has_too_many_digits
from gamekit.language import translate
from gamekit.notebook.trees import MISSING, nodes_of
from gamekit.teaching.mistakes.game_code import GameCode

Node = TypeVar("Node", bound=ast.AST)

LONGEST_MESSAGE = 300


class Failure:
    """The world has been put back by now, so its values may not be the ones that failed. Locals are."""

    def __init__(self, error: BaseException, program: GameCode) -> None:
        self.error, self.program = error, program
        self.said = said(error)
        self.worded: str = getattr(error, "sentence", "")
        steps, step = [], error.__traceback__
        while step:
            steps.append(step)
            step = step.tb_next
        self._steps = [step for step in steps if step.tb_frame.f_globals is program.namespace]
        codes = [step.tb_frame.f_code for step in self._steps]
        if isinstance(error, RecursionError) and codes and codes[-1] in codes[:-1]:
            # The stack may run out anywhere in the last call. The one before it shows the line that recurs.
            self._steps.pop()
        # Whether the pupil's line failed by itself, and not inside something that it called.
        self.is_direct = bool(self._steps) and self._steps[-1] is steps[-1]
        self.locals: dict[str, Any] = dict(self._steps[-1].tb_frame.f_locals) if self._steps else {}

    @property
    def place(self) -> Place | None:
        lines = [(step.tb_frame.f_code, step.tb_lineno) for step in self._steps]
        places = [Place(code.co_filename, line or code.co_firstlineno, code.co_name) for code, line in lines]
        places = [each for each in (getattr(self.error, "place", None), *reversed(places)) if each]
        if not places:
            return None
        # A comprehension or a lambda has no name of its own, so its function's name stands in.
        named = (each.function for each in places if each.function.isidentifier())
        return places[0]._replace(function=next(named, places[0].function))

    @property
    def own_words(self) -> str:
        """What the game's author has put in words already."""
        place = self.place
        is_raised = place and linecache.getline(*place[:2]).strip().startswith("raise ")
        return self.said if is_raised and isinstance(self.error, ValueError | TypeError) else ""

    @property
    def refused(self) -> object:
        """The value that the kit refused, or MISSING. One check may have reworded another's refusal."""
        error: BaseException | None = self.error
        while error and "culprit" not in vars(error) and "sentence" in vars(error):
            error = error.__context__
        return vars(error).get("culprit", MISSING) if error else MISSING

    @property
    def rule(self) -> str | None:
        """The role of the rule that was running."""
        code = self._steps[0].tb_frame.f_code if self._steps else None
        rules = self.program.rules.functions.items()
        return next((role for role, rule in rules if code and getattr(rule, "__code__", None) is code), None)

    def each(self, kind: type[Node]) -> Iterator[Node]:
        """The nodes of one kind in the code that failed, outermost first."""
        return (node for node in self._nodes if isinstance(node, kind))

    def outermost(self, kind: type[ast.stmt]) -> ast.stmt | None:
        """The statement of one kind that was under way, in the first function that had one."""
        for step in self._steps:
            nodes = nodes_of(self.program.tree_of(step.tb_frame.f_code.co_filename))
            for node in reversed(nodes):
                if isinstance(node, kind) and node.lineno <= (step.tb_lineno or 0) <= (node.end_lineno or 0):
                    return node
        return None

    def value_of(self, node: ast.AST) -> Any:
        """What a name, an attribute or an item holds, or MISSING. None of the pupil's code is run."""
        match node:
            case ast.Constant():
                return node.value
            case ast.Name():
                scopes = self.locals, self.program.namespace, vars(builtins)
                return next((scope[node.id] for scope in scopes if node.id in scope), MISSING)
            case ast.Attribute() if (owner := self.value_of(node.value)) is not MISSING:
                found = inspect.getattr_static(owner, node.attr, MISSING)
                if found is not MISSING and not isinstance(found, property):
                    return getattr(owner, node.attr, MISSING)
            case ast.Subscript() if type(pile := self.value_of(node.value)) in (list, tuple, dict):
                try:
                    return pile[self.value_of(node.slice)]
                except (LookupError, TypeError):
                    pass
        return MISSING

    @functools.cached_property
    def _nodes(self) -> list[ast.AST]:
        if not self._steps:
            return []
        step = self._steps[-1]
        code, line = step.tb_frame.f_code, step.tb_lineno or 0
        on_line = [
            node
            for node in nodes_of(self.program.tree_of(code.co_filename))
            if isinstance(node, ast.expr | ast.stmt) and node.lineno <= line <= (node.end_lineno or 0)
        ]
        # From 3.11, Python says which part of the line it was running.
        if hasattr(code, "co_positions"):
            span = next(itertools.islice(code.co_positions(), step.tb_lasti // 2, None))
            exact = [
                node
                for node in on_line
                if (node.lineno, node.end_lineno, node.col_offset, node.end_col_offset) == span
            ]
            if exact and not hasattr(exact[-1], "body"):
                return list(ast.walk(exact[-1]))
        # Of an `if` or a `for`, only the parts that are on this line count.
        statements = [node for node in on_line if isinstance(node, ast.stmt) and not hasattr(node, "body")]
        parts = [node for node in on_line if isinstance(node, ast.expr)]
        return list(dict.fromkeys(node for part in (*statements, *parts) for node in ast.walk(part)))


def in_general(failure: Failure) -> str:
    """For an error that no recogniser knows."""
    match failure.error:
        case error if has_too_many_digits(error):
            return translate("A number has grown too large.")
        case ZeroDivisionError():
            sentence = translate("This line divides by zero.")
        case IndexError():
            sentence = translate("There is no item at that position. Positions start at 0.")
        case RecursionError():
            sentence = translate("A function keeps calling itself, and never stops.")
        case SystemExit():
            sentence = translate("To end a game, use world.finish().")
        case OverflowError():
            sentence = translate("A number has grown too large.")
        case TypeError():
            sentence = translate("A value here is of the wrong kind, or the number of values is wrong.")
        case ValueError():
            sentence = translate("A value here cannot be used.")
        case _:
            sentence = translate("Python could not finish this line.")
    return f"{sentence} ({failure.said})" if failure.said else sentence


def said(error: BaseException) -> str:
    try:
        return str(error)[:LONGEST_MESSAGE]
    except Exception:  # It holds a huge number, or an object of the pupil's that cannot be shown.
        return ""
