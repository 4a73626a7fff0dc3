"""The word search, taken from its lesson: the form has no rules of its own."""

import contextlib
import io
import re
import warnings
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from gamekit.errors import UserError
from gamekit.game import Game
from gamekit.language import current_language, set_language, translate
from gamekit.lessons.originals import NOTEBOOKS, ORIGINALS
from gamekit.notebook.program import game_cells
from gamekit.notebook.running import run_cell
from gamekit.wordsearch import Puzzle, load
from gamekit.wordsearch.errors import notice

LESSON = "03_word_search.ipynb"
# The game needs none, and a folder of another edition does not have those of the original lesson.
_IMPORT_OF_CHECKS = re.compile(r"^from challenges\.\S+ import \w+$", re.MULTILINE)


def game_for(puzzle: Puzzle, lesson: Path) -> Game:
    """`puzzle` under the lesson's rules as last saved or, if they fail, under the original ones."""
    try:
        return _game(puzzle, lesson)
    except UserError as fault:
        folder = ORIGINALS / NOTEBOOKS
        for original in (folder / current_language() / LESSON, folder / LESSON):
            with contextlib.suppress(UserError):
                game = _game(puzzle, original)
                notice(f"{translate('This game has the original rules.')} {fault}")
                return game
        raise


def _game(puzzle: Puzzle, lesson: Path) -> Game:
    *rules, _ = game_cells(lesson)
    try:
        with _aside():
            names: dict[str, Any] = {"__name__": "lesson"}
            for cell in rules:
                run_cell(_IMPORT_OF_CHECKS.sub("", cell.source), names)
                # The lesson's own puzzle is not played, so it need not be there.
                if names.get("load") is load:
                    names["load"] = lambda *_, **__: puzzle
            # A missing picture shows only when it is drawn.
            _ = names["word_search"](puzzle).headless().texts
        game: Game = names["word_search"](puzzle)
    except Exception as error:
        sentence = translate(
            "The game in {file} does not run. Mend that notebook and save it. {error}",
            file=lesson,
            error=f"{type(error).__name__}: {error}",
        )
        raise UserError(sentence) from None
    return game


@contextlib.contextmanager
def _aside() -> Iterator[None]:
    """What the lesson's cells print, and the language that they set, belong to the lesson."""
    language = current_language()
    try:
        with contextlib.redirect_stdout(io.StringIO()), warnings.catch_warnings(record=True):
            yield
    finally:
        set_language(language)
