"""A puzzle, and what was said about it, as HTML. All of a teacher's text is escaped here."""

from collections.abc import Iterable
from html import escape
from itertools import cycle

from gamekit.engine import palette
from gamekit.language import translate
from gamekit.wordsearch import Puzzle, Word
from gamekit.wordsearch.board import OUTSIDE

CELL = 20
LARGEST_CELL_ON_SCREEN = 32
MARKERS = (palette.MINT, palette.SKY, palette.CORAL, palette.VIOLET)


def preview_html(puzzle: Puzzle, answers: bool) -> str:
    size = f"{puzzle.width}×{puzzle.height}"
    summary = translate("{size}, {n} word", "{size}, {n} words", size=size, n=len(puzzle.words))
    items = "".join(f"<li>{_item(word, puzzle.show_clues, answers)}</li>" for word in puzzle.words)
    message = translate("Hidden message: {text}", text=puzzle.message) if answers and puzzle.message else ""
    return (
        '<div class="maker-sheet tex2jax_ignore mathjax_ignore">'
        f"<header><strong>{escape(puzzle.title or translate('Word search'))}</strong>"
        f'<span role="status">{escape(summary)}</span></header>'
        f"{_grid(puzzle, answers)}<ul>{items}</ul><div>{escape(message)}</div></div>"
    )


def messages_html(notices: Iterable[str], refusal: str = "") -> str:
    alert = f'<div class="maker-refusal" role="alert">{escape(refusal)}</div>' if refusal else ""
    notes = "".join(f'<div class="maker-notice">{escape(text)}</div>' for text in dict.fromkeys(notices))
    return f'<div class="tex2jax_ignore mathjax_ignore" role="status">{alert}{notes}</div>'


def summary_html(text: str) -> str:
    return f'<div class="maker-summary tex2jax_ignore mathjax_ignore" role="status">{escape(text)}</div>'


def placeholder_html(text: str) -> str:
    return f'<div class="maker-placeholder">{escape(text)}</div>'


def _item(word: Word, clues: bool, answers: bool) -> str:
    if not (clues and word.clue):
        return escape(word.label)
    return escape(word.clue) + (f" <strong>{escape(word.label)}</strong>" if answers else "")


def _grid(puzzle: Puzzle, answers: bool) -> str:
    parts = []
    for word, color in zip(puzzle.words if answers else (), cycle(MARKERS)):
        (x1, y1), (x2, y2) = word.cells[0], word.cells[-1]
        parts.append(f'<path d="M{x1 * CELL} {y1 * CELL}L{x2 * CELL} {y2 * CELL}" stroke="{color}"/>')
    parts += [
        f'<text x="{x * CELL}" y="{y * CELL}">{escape(letter)}</text>'
        for y, row in enumerate(puzzle.letters)
        for x, letter in enumerate(row)
        if letter != OUTSIDE
    ]
    box = f"{-CELL // 2} {-CELL // 2} {puzzle.width * CELL} {puzzle.height * CELL}"
    return (
        f'<svg viewBox="{box}" width="{puzzle.width * LARGEST_CELL_ON_SCREEN}" role="img"'
        f' aria-label="{escape(translate("The grid of letters"))}">{"".join(parts)}</svg>'
    )
