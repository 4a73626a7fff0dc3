"""The line that made a change, and the calls that led to it, each with its tests and what they saw."""

import ast
import functools
import itertools
from collections.abc import Callable, Iterator
from typing import Any

from gamekit.display.inspector.markup import Markup, listing, tag
from gamekit.display.inspector.navigation import Navigation
from gamekit.language import translate
from gamekit.notebook.trees import first_line
from gamekit.teaching.tracing.changes import Change, branches_to
from gamekit.teaching.tracing.history import Moment
from gamekit.teaching.tracing.syntax import EXITS, guards_before, line_text, lines_of
from gamekit.teaching.tracing.tracer import Seen

LINES_AROUND = 2
MOST_CALLS = 6


def call_stack(
    change: Change, navigation: Navigation, why: Callable[[str, Moment], object],
    outcome: str = "", calls_up: int = 0,
) -> Markup | None:  # fmt: skip
    """The marked line comes first, so that it is in sight however long the way to it was."""

    def notes(seen: list[Seen], branch: ast.AST, held: bool) -> Iterator[Markup]:
        if isinstance(branch, ast.If | ast.While):
            yield tag("span.true" if held else "span.false", str(held))
        for name, text, span, expression in seen:
            start = change.moment._replace(span=0 if change.moment.is_drawing else span, is_drawing=False)
            ask = functools.partial(why, expression, start) if expression else None
            yield navigation.links.button(
                f"seen {span} {name}", ask, f"{name} = ", tag("b", text), kind="seen"
            )

    functions: list[Markup] = []
    for up, level in enumerate(change.levels[::-1][: MOST_CALLS + calls_up]):
        is_marked = up == calls_up
        guards, branches = guards_before(level.statement), dict(branches_to(level.statement))
        tests = (guards | branches).items()
        noted = {each: [*notes(level.seen.get(each, []), each, held)] for each, held in tests}
        if up > calls_up:
            noted.setdefault(level.statement, []).append(tag("span.caller", "↑ ", translate("led there")))
        elif outcome:
            noted.setdefault(level.statement, []).append(tag("span.outcome", outcome))
        only = _near(level.statement, LINES_AROUND * is_marked).union(
            *itertools.starmap(_way, branches.items()), *itertools.starmap(_way_out, guards.items())
        )
        marks = {level.statement: "marked" if is_marked else "calling"}
        function = listing(level.function, navigation.names, marks, noted, only)
        functions.insert(0 if is_marked else up, function)
    return tag("div.listing.calls", *functions) if functions else None


def _near(statement: ast.AST, margin: int) -> set[int]:
    return {*range(min(lines_of(statement)) - margin, max(lines_of(statement)) + margin + 1)}


def _way(branch: Any, held: bool) -> set[int]:
    """A test's lines, and the `else:` that it led to."""
    first = branch.orelse[0] if not held else None
    is_else = first and not line_text(first).startswith("elif")
    return {*lines_of(branch), *([first_line(first) - 1] if is_else else [])}


def _way_out(guard: Any, held: bool) -> set[int]:
    """A guard's test, and the `return` or the like that was passed by."""
    exits = (each for each in (guard.orelse if held else guard.body) if isinstance(each, EXITS))
    return _way(guard, not held) | {*lines_of(next(exits))}
