"""The word search, taken from its lesson: the form has no rules of its own."""

import contextlib
import io
import warnings
from pathlib import Path
from typing import Any

from gamekit.classroom import Refusal
from gamekit.game import Game
from gamekit.language import current_language, set_language, translate
from gamekit.live.notebook import game_cells, run_cell
from gamekit.wordsearch import Puzzle


def game_for(puzzle: Puzzle, lesson: Path) -> Game:
    """`puzzle` under the lesson's rules as they were last saved. Raises Refusal if they do not run."""
    *rules, _ = game_cells(lesson)
    try:
        game: Game = _run([cell.source for cell in rules])["word_search"](puzzle)
    except Exception as error:
        sentence = translate(
            "The game in {file} does not run. Mend that notebook and save it. {error}",
            file=lesson,
            error=f"{type(error).__name__}: {error}",
        )
        raise Refusal(sentence) from None
    return game


def _run(sources: list[str]) -> dict[str, Any]:
    """The names that these cells define. What they print, and the language they set, belong to the lesson."""
    names: dict[str, Any] = {"__name__": "lesson"}
    language = current_language()
    try:
        with contextlib.redirect_stdout(io.StringIO()), warnings.catch_warnings(record=True):
            for source in sources:
                run_cell(source, names)
    finally:
        set_language(language)
    return names
