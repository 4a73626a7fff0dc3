"""The HTML that the inspector's pages share. Text is escaped unless it is `Markup`."""

import ast
import keyword
import re
from collections.abc import Callable, Collection, Iterable, Mapping
from html import escape

from gamekit.language import translate
from gamekit.notebook.cells import Names, cells_of
from gamekit.notebook.trees import Function, first_line, name_of, source_around
from gamekit.teaching.tracing.syntax import lines_of
from gamekit.teaching.tracing.values import CODE_BEGINS, CODE_ENDS

LONGEST_LINE = 200
TOKENS = re.compile(
    r"""(?P<text>"[^"]*"|'[^']*')|(?P<comment>#.*)|(?P<number>\b\d[\d.]*)|(?P<keyword>\w+)|."""
)


class Markup(str):
    pass


def tag(kind: str, *children: object, **attributes: object) -> Markup:
    """`kind` is as in CSS: "p.lead" is a paragraph of the class gamekit-lead. None is left out."""
    name, *classes = kind.split(".")
    attributes["class"] = " ".join(f"gamekit-{each}" for each in classes) or None
    given = (
        f' {key.replace("_", "-")}="{escape(str(value))}"'
        for key, value in attributes.items()
        if value is not None
    )
    inside = (
        each if isinstance(each, Markup) else escape(str(each)) for each in children if each is not None
    )
    return Markup(f"<{name}{''.join(given)}>{''.join(inside)}</{name}>")


def sentence(text: str, kind: str = "p") -> Markup:
    return tag(kind, Markup(escape(text).replace(CODE_BEGINS, "<code>").replace(CODE_ENDS, "</code>")))


class Links(dict[str, Callable[[], object]]):
    """What each of a page's buttons does. A key stays the same from page to page, and so does the focus."""

    def button(
        self,
        key: str,
        action: Callable[[], object] | None,
        *label: object,
        kind: str = "pill",
        **more: object,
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
    cells = cells_of(names).values()
    cell = next((each for each in reversed(cells) if each.source.strip() == source.strip()), None)
    line = first_line(next(iter(marks), function))
    way = (
        tag("button.to-cell", translate("Show the cell"), data_cell=cell.identity, data_line=line)
        if cell
        else None
    )
    # A cell that ran before gamekit was imported is not known, edited or not.
    is_edited = any(f"def {name_of(function)}(" in each.source for each in cells)
    edited = tag("span.to-cell", translate("edited since")) if is_edited else None
    return tag("div.function", way or edited, *rows)
