"""Puts one plain sentence under a cell that Python cannot read."""

from typing import Any

from IPython.core.getipython import get_ipython
from IPython.display import display

from gamekit.engine.palette import CORAL
from gamekit.teaching.cards import card
from gamekit.teaching.mistakes import explain_syntax


def explain_syntax_errors() -> None:
    if shell := get_ipython():
        shell.events.register("post_run_cell", lambda result: _after_cell(shell, result))


def _after_cell(shell: Any, result: Any) -> None:
    if mistake := syntax_mistake(shell, result):
        display({"text/html": card("syntax", CORAL, mistake[0]), "text/plain": mistake[0]}, raw=True)


def syntax_mistake(shell: Any, result: Any) -> tuple[str, int | None] | None:
    """The sentence and the line, if the cell could not be read."""
    error = getattr(result, "error_before_exec", None)
    if not isinstance(error, SyntaxError):
        return None
    source = result.info.raw_cell
    # IPython drops a cell's empty first lines, but the pupil counts them.
    skipped = source[: len(source) - len(source.lstrip())].count("\n")
    try:
        source = "\n" * skipped + shell.transform_cell(source)
    except SyntaxError:
        skipped = 0
    moved = type(error)(error.msg, (None, (error.lineno or 1) + skipped, error.offset, error.text))
    return explain_syntax(moved, source), moved.lineno
