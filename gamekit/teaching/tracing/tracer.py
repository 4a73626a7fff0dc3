"""The one tracer. It follows a pupil's code statement by statement, and subclasses note what they need."""

import ast
import functools
from dataclasses import dataclass, field
from types import CodeType, FrameType
from typing import NamedTuple

from gamekit.notebook.trees import Function, ancestors, definitions_at
from gamekit.teaching.tracing.syntax import statements_by_line

# Python comes back to their first line on the way out.
REVISITED = (ast.With, ast.Try, ast.Match)


class Seen(NamedTuple):
    """A value that a test saw, in that span. `expression` is its name outside the function, if it has one."""

    name: str
    text: str
    span: int
    expression: str | None = None


@dataclass(slots=True)
class Call:
    """A function that is running, and is at `statement`."""

    frame: FrameType
    function: Function
    statements: dict[int, ast.AST]
    statement: ast.AST
    seen: dict[ast.AST, list[Seen]] = field(default_factory=dict)


@functools.lru_cache(maxsize=2048)
def _definition_of(code: CodeType, filename: str) -> Function | None:
    """None for a comprehension, or code with no source. Equal code may come from two files."""
    return next(definitions_at(code), None)


class Tracer:
    """Give it to `Watchdog.observed`.

    Each new statement, call and return ends a span of running code. A span belongs to one statement,
    with all that the kit did for it. `spans` counts them, so a number finds the same one in each replay.
    """

    def __init__(self) -> None:
        self.stack: list[Call] = []
        self.spans = 0

    def __call__(self, frame: FrameType, event: str, argument: object) -> None:
        stack = self.stack
        if event == "call":
            function = _definition_of(frame.f_code, frame.f_code.co_filename)
            if function and not (stack and isinstance(function, ast.Lambda)):
                self.after_span()
                self.spans += 1
                stack.append(Call(frame, function, statements_by_line(function), function))
        elif stack and (call := stack[-1]).frame is frame:
            if event == "line":
                statement = call.statements.get(frame.f_lineno, call.statement)
                if statement is not call.statement:
                    self.after_span()
                    self.spans += 1
                    earlier, call.statement = call.statement, statement
                    if type(statement) not in REVISITED or statement not in ancestors(earlier):
                        self.before_statement(call)
            elif event == "return":
                self.after_span()
                self.spans += 1
                self.before_return(call, argument)
                stack.pop()

    def after_span(self) -> None:
        """It was that of the last call's statement. With an empty stack, it was the kit's."""

    def before_statement(self, call: Call) -> None:
        pass

    def before_return(self, call: Call, value: object) -> None:
        pass
