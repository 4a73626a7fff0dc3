"""An error, with the pupil's code in which it happened."""

import ast
import functools
import itertools
import linecache
import re
from collections.abc import Iterator
from typing import Any

from gamekit.engine.errors import Place
from gamekit.engine.values import has_too_many_digits
from gamekit.language import translate
from gamekit.notebook.trees import MISSING, nodes_of, tree_of_file
from gamekit.teaching.evaluating import value_of
from gamekit.teaching.mistakes.game_code import GameCode, Node

LONGEST_MESSAGE = 300
NOT_WHOLE = "'float' .* an integer|indices .* not float|non-integer"


class FailedLine:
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
            nodes = nodes_of(tree_of_file(step.tb_frame.f_code.co_filename))
            for node in reversed(nodes):
                if isinstance(node, kind) and node.lineno <= (step.tb_lineno or 0) <= (node.end_lineno or 0):
                    return node
        return None

    def value_of(self, node: ast.AST) -> Any:
        return value_of(node, self.locals, self.program.namespace)

    @functools.cached_property
    def _nodes(self) -> list[ast.AST]:
        if not self._steps:
            return []
        step = self._steps[-1]
        code, line = step.tb_frame.f_code, step.tb_lineno or 0
        on_line = [
            node
            for node in nodes_of(tree_of_file(code.co_filename))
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


def in_general(failure: FailedLine) -> str:
    """For an error that Python's own words are enough to tell."""
    match failure.error:
        case error if has_too_many_digits(error) or isinstance(error, OverflowError):
            return translate("A number has grown too large.")
        case TypeError() | ValueError() if re.search(NOT_WHOLE, failure.said):
            return translate("This needs a whole number. Put int( ) around it, or divide with //.")
        case TypeError() | ValueError() if "unpack" in failure.said and failure.is_direct:
            return translate("Each name on the left needs one value on the right, like x, y = 0, 0.")
        case RuntimeError() if "changed size during iteration" in failure.said:
            return translate("This loop adds or removes items as it goes. Loop over a copy: list(...).")
        case ZeroDivisionError():
            sentence = translate("This line divides by zero.")
        case IndexError():
            sentence = translate("There is no item at that position. Positions start at 0.")
        case RecursionError():
            sentence = translate("A function keeps calling itself, and never stops.")
        case SystemExit():
            sentence = translate("To end a game, use world.finish().")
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
