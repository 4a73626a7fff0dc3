"""The box in which a teaching tool gives its answer. It suits a light or a dark page."""

from collections.abc import Iterable
from html import escape

from gamekit.engine.palette import CORAL
from gamekit.teaching.mistakes import Mistake

GREY = "#9aa0b4"
CELL = "text-align: left; vertical-align: top; padding: 3px 14px 3px 0; white-space: pre-wrap"


def card(kind: str, color: str, title: str, *parts: str) -> str:
    """`title` is text. `parts` are HTML."""
    style = f"border: 2px solid {color}; border-left-width: 10px; border-radius: 10px; padding: 8px 14px"
    return (
        f'<div class="gamekit-{kind} tex2jax_ignore mathjax_ignore" role="status"'
        f' style="{style}; max-width: 640px; line-height: 1.5">'
        f"<strong>{escape(title)}</strong>{''.join(parts)}</div>"
    )


def line(text: str) -> str:
    return f'<div style="white-space: pre-wrap">{escape(text)}</div>'


def table(rows: Iterable[tuple[str, ...]]) -> str:
    """Each row is text, and begins with its heading."""
    body = "".join(
        f'<tr style="background: none"><th style="{CELL}; white-space: nowrap">{escape(heading)}</th>'
        + "".join(f'<td style="{CELL}">{escape(cell)}</td>' for cell in cells)
        + "</tr>"
        for heading, *cells in rows
    )
    return f'<table style="margin: 4px 0; font-size: inherit; table-layout: auto">{body}</table>'


class Stopped:
    """What a tool gives back when the game's own code fails under it."""

    def __init__(self, mistake: Mistake) -> None:
        self.mistake = mistake

    def __repr__(self) -> str:
        return str(self.mistake)

    def _repr_html_(self) -> str:
        name, sentence, where, source, _place = self.mistake
        return card("stopped", CORAL, name, line(where), f"<code>{escape(source)}</code>", line(sentence))
