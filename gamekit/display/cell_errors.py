"""Puts one plain sentence under a cell that fails, or that cannot do what was meant."""

from typing import Any

from IPython.display import display

from gamekit.engine.palette import CORAL
from gamekit.engine.rules import Rules
from gamekit.notebook.cells import running_cell
from gamekit.teaching.cards import card
from gamekit.teaching.check_faults import broken_checks
from gamekit.teaching.mistakes import MOST_NOTICES, explain, explain_syntax
from gamekit.teaching.mistakes.game_code import GameCode
from gamekit.teaching.mistakes.plain_programs import silent_mistakes
from gamekit.teaching.mistakes.removed_names import gone_but_used


def explain_cell(shell: Any, result: Any) -> tuple[str, int | None] | None:
    """Writes under the cell that has just run. If that failed, gives its error in words, and the line."""
    if error := result.error_before_exec or result.error_in_exec:
        if mistake := _cell_mistake(shell, result):
            _say(mistake[0])
        sentence, line = mistake or (error, None)
        return f"{type(error).__name__}: {sentence}", line
    cell, code = running_cell(), GameCode(Rules.of_no_game(shell.user_ns))
    sentences = [*gone_but_used(shell.user_ns, cell.identity), *silent_mistakes(cell.source, code)]
    for sentence in [*dict.fromkeys(sentences)][:MOST_NOTICES]:
        _say(sentence)
    return None


def _say(sentence: str) -> None:
    display({"text/html": card("syntax", CORAL, sentence), "text/plain": sentence}, raw=True)


def _cell_mistake(shell: Any, result: Any) -> tuple[str, int | None] | None:
    """The sentence and the line, if there is more to say than Python has said."""
    if isinstance(failure := result.error_in_exec, Exception):
        if sentence := broken_checks(failure):
            return sentence, None
        sentence = explain(failure, Rules.of_no_game(shell.user_ns)).sentence
        return None if str(failure) in sentence else (sentence, None)
    if not isinstance(error := result.error_before_exec, SyntaxError):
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
