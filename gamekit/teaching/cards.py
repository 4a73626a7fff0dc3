"""The one way to write a piece of HTML, and the card in which a tool answers, on a light or a dark page."""

from collections.abc import Iterable
from html import escape

from gamekit.engine.palette import CORAL
from gamekit.teaching.mistakes import Mistake

GREY = "#9aa0b4"
CARD = "border-left-width: 10px; border-radius: 10px; padding: 8px 14px; max-width: 640px; line-height: 1.5"
CELL = "text-align: left; vertical-align: top; padding: 3px 14px 3px 0; white-space: pre-wrap"


class Markup(str):
    """HTML. Any other text is escaped."""


def tag(kind: str, *children: object, **attributes: object) -> Markup:
    """`kind` is as in CSS: "p.lead" is a paragraph of the class gamekit-lead. None is left out."""
    name, *classes = kind.split(".")
    attributes.setdefault("class", " ".join(f"gamekit-{each}" for each in classes) or None)
    given = (f' {key.replace("_", "-")}="{escape(str(x))}"' for key, x in attributes.items() if x is not None)
    inside = (
        each if isinstance(each, Markup) else escape(str(each)) for each in children if each is not None
    )
    return Markup(f"<{name}{''.join(given)}>{''.join(inside)}</{name}>")


def card(kind: str, color: str, title: str, *parts: Markup | None) -> Markup:
    classes = {"class": f"gamekit-{kind} tex2jax_ignore mathjax_ignore"}
    style = f"border: 2px solid {color}; {CARD}"
    return tag("div", tag("strong", title), *parts, **classes, role="status", style=style)


def line(text: str) -> Markup:
    return tag("div", text, style="white-space: pre-wrap")


def table(rows: Iterable[tuple[str, ...]]) -> Markup:
    """Each row is text, and begins with its heading."""

    def row(heading: str, *cells: str) -> Markup:
        first = tag("th", heading, style=f"{CELL}; white-space: nowrap")
        return tag("tr", first, *(tag("td", each, style=CELL) for each in cells), style="background: none")

    return tag(
        "table", *(row(*each) for each in rows), style="margin: 4px 0; font-size: inherit; table-layout: auto"
    )


class MistakeCard:
    """What a tool gives back when the game's own code fails under it."""

    def __init__(self, mistake: Mistake) -> None:
        self.mistake = mistake

    def __repr__(self) -> str:
        return str(self.mistake)

    def _repr_html_(self) -> str:
        name, sentence, where, source, _place = self.mistake
        return card("stopped", CORAL, name, line(where), tag("code", source), line(sentence))
