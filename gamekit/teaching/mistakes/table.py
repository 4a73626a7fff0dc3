"""The one table of recognisers. To add one, write a generator in any module here:

    @recognises(TypeError, saying="not callable")   an error, and a pattern that Python's message must have
    def _name(error, failure): ...

    @recognises(TypeError, at=ast.Call)             the same, for each such part of the code that failed
    def _name(node, failure): ...

    @recognises(Unreadable)                         a cell with a syntax error
    def _name(cell, error): ...

    @recognises(ast.Compare)                        code that runs, but cannot do what was meant
    def _name(node, program): ...

It yields a sentence, or a Diagnosis to point at another line. Only the first thing that any of them yields is
used, so the surest advice comes first. One for code that runs must be sure: a correct game gets no notice.
"""

import ast
import logging
import re
from collections.abc import Callable, Iterator
from typing import Any, NamedTuple, TypeAlias, TypeVar


class Diagnosis(NamedTuple):
    """`node` is the code to point at, when that is not where the trouble showed."""

    sentence: str
    node: ast.AST | None = None


Advice: TypeAlias = Iterator[Diagnosis | str]
Recogniser = TypeVar("Recogniser", bound=Callable[[Any, Any], Advice])

RECOGNISERS: list[tuple[tuple[type, ...], str, type | None, Callable[[Any, Any], Advice]]] = []


def recognises(*kinds: type, saying: str = "", at: type | None = None) -> Callable[[Recogniser], Recogniser]:
    def enter(recogniser: Recogniser) -> Recogniser:
        RECOGNISERS.append((kinds, saying, at, recogniser))
        return recogniser

    return enter


def diagnose(subject: object, context: Any, said: str = "") -> Diagnosis | None:
    for kinds, saying, at, recogniser in RECOGNISERS:
        if isinstance(subject, kinds) and re.search(saying, said):
            try:
                for each in context.each(at) if at else [subject]:
                    for advice in recogniser(each, context):
                        return Diagnosis(advice) if isinstance(advice, str) else advice
            except Exception:
                # They look at whatever a pupil has made, and advice that fails must not stop a game.
                logging.getLogger(__name__).debug("A recogniser failed.", exc_info=True)
    return None
