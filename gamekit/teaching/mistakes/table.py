"""The one table of recognisers. To add one, write a function in any module here:

    @recognises(ZeroDivisionError)      an error in a rule
    def _name(error, failure): ...

    @recognises(Unreadable)             a cell with a syntax error
    def _name(cell, error): ...

    @recognises(ast.Compare)            code that runs, but cannot do what was meant
    def _name(node, program): ...

It returns a sentence, a Diagnosis to point at another line, or None. The first answer is used, so each checks
for its own case alone. One for code that runs must be sure: a correct game gets no notice.
"""

import ast
import logging
from collections.abc import Callable, Iterator
from typing import Any, NamedTuple, TypeAlias, TypeVar


class Diagnosis(NamedTuple):
    """`node` is the code to point at, when that is not where the trouble showed."""

    sentence: str
    node: ast.AST | None = None


Answer: TypeAlias = Diagnosis | str | None
Recogniser = TypeVar("Recogniser", bound=Callable[[Any, Any], Answer])

RECOGNISERS: list[tuple[tuple[type, ...], Callable[[Any, Any], Answer]]] = []


def recognises(*kinds: type) -> Callable[[Recogniser], Recogniser]:
    def enter(recogniser: Recogniser) -> Recogniser:
        RECOGNISERS.append((kinds, recogniser))
        return recogniser

    return enter


def diagnoses(subject: object, context: object) -> Iterator[Diagnosis]:
    for kinds, recogniser in RECOGNISERS:
        if not isinstance(subject, kinds):
            continue
        try:
            answer = recogniser(subject, context)
        except Exception:
            # They look at whatever a pupil has made, and advice that fails must not stop a game.
            logging.getLogger(__name__).debug("A recogniser failed.", exc_info=True)
            continue
        if answer:
            yield Diagnosis(answer) if isinstance(answer, str) else answer
