"""The HTML that the inspector's pages share: sentences, buttons and listings of code."""

import ast
import functools
import itertools
import keyword
import re
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from html import escape
from typing import Any

from gamekit.language import translate
from gamekit.notebook.cells import Names, cell_with_text, cells_of
from gamekit.notebook.trees import Function, first_line, name_of, source_around
from gamekit.teaching.cards import Markup, tag
from gamekit.teaching.tracing.changes import Change, branches_to
from gamekit.teaching.tracing.history import Moment
from gamekit.teaching.tracing.syntax import EXITS, guards_before, line_text, lines_of
from gamekit.teaching.tracing.tracer import Seen
from gamekit.teaching.tracing.values import CODE_BEGINS, CODE_ENDS

LONGEST_LINE = 200
LINES_AROUND = 2
MOST_CALLS = 6
TOKENS = re.compile(
    r"""(?P<text>"[^"]*"|'[^']*')|(?P<comment>#.*)|(?P<number>\b\d[\d.]*)|(?P<keyword>\w+)|."""
)


def sentence(text: str, kind: str = "p") -> Markup:
    return tag(kind, Markup(escape(text).replace(CODE_BEGINS, "<code>").replace(CODE_ENDS, "</code>")))


class Links(dict[str, Callable[[], object]]):
    """What each of a page's buttons does. A key stays the same from page to page, and so does the focus."""

    def button(
        self, key: str, action: Callable[[], object] | None, *label: object, kind: str = "pill", **more: str
    ) -> Markup:
        if action:
            self[key] = action
        return tag(f"button.{kind}", *label, data_ask=key, disabled=None if action else "", **more)


def code(text: str) -> Markup:
    def coloured(token: re.Match[str]) -> str:
        kind = token.lastgroup if token.lastgroup != "keyword" or keyword.iskeyword(token[0]) else None
        return tag(f"span.{kind}", token[0]) if kind else escape(token[0])

    return tag("span.code", Markup(TOKENS.sub(coloured, text[:LONGEST_LINE])))


def listing(
    function: Function, names: Names, marks: Mapping[ast.AST, str],
    notes: Mapping[ast.AST, Iterable[Markup]], only: Collection[int] | None = None,
) -> Markup:  # fmt: skip
    """A function as it was played, or `only` some of its lines. A mark is a class for a statement's lines."""
    source = source_around(function)
    lines, first = source.split("\n"), function.lineno
    own = {*ast.walk(function)}
    marks = {statement: kind for statement, kind in marks.items() if statement in own}
    marked = {number: kind for statement, kind in marks.items() for number in lines_of(statement)}
    noted = {max(lines_of(statement)): each for statement, each in notes.items() if statement in own}
    rows, last = [], first - 1
    for number in range(first, (function.end_lineno or first) + 1):
        if only is None or number == first or (number in only and lines[number - 1].strip()):
            gap = ".after-gap" if any(map(str.strip, lines[last : number - 1])) else ""
            kind = f"div.row.{marked.get(number, 'plain')}{gap}"
            text = lines[number - 1]
            indent = f"--gamekit-indent: {min(20, len(text) - len(text.lstrip())) + 2}ch"
            written = tag("span.line-text", code(text), *noted.get(number, ()), style=indent)
            rows.append(tag(kind, tag("span.line-number", number), written))
            last = number
    if cell := cell_with_text(names, source):
        line = first_line(next(iter(marks), function))
        way = tag("button.to-cell", translate("Show the cell"), data_cell=cell.identity, data_line=line)
        return tag("div.function", way, *rows)
    # A cell that ran before gamekit was imported is not known, edited or not.
    is_edited = any(f"def {name_of(function)}(" in each.source for each in cells_of(names).values())
    return tag("div.function", tag("span.to-cell", translate("edited since")) if is_edited else None, *rows)


def call_stack(
    change: Change, names: Names, links: Links, why: Callable[[str, Moment], object],
    outcome: str = "", calls_up: int = 0,
) -> Markup | None:  # fmt: skip
    """The line that made a change comes first, and then the calls that led to it, with their tests."""

    def notes(seen: list[Seen], branch: ast.AST, held: bool) -> Iterator[Markup]:
        if isinstance(branch, ast.If | ast.While):
            yield tag("span.true" if held else "span.false", str(held))
        for name, text, span, expression in seen:
            start = change.moment._replace(span=0 if change.moment.is_drawing else span, is_drawing=False)
            ask = functools.partial(why, expression, start) if expression else None
            yield links.button(f"seen {span} {name}", ask, f"{name} = ", tag("b", text), kind="seen")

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
        function = listing(level.function, names, marks, noted, only)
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
