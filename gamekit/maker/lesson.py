"""The word search, taken from its lesson: the form has no rules of its own."""

import contextlib
import os
import warnings
from pathlib import Path

from gamekit.errors import UserError
from gamekit.export.time_limit import TimeLimit
from gamekit.game import Game
from gamekit.language import current_language, language_restored, translate
from gamekit.lessons.originals import NOTEBOOKS, ORIGINALS
from gamekit.notebook.program import NotebookRun
from gamekit.notebook.reading import read_notebook
from gamekit.notebook.running import without_waiting
from gamekit.wordsearch import Puzzle
from gamekit.wordsearch.errors import notice

LESSON = "03_word_search.ipynb"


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
    if not os.path.lexists(lesson):
        raise UserError(translate("{file} is missing. `gamekit copy FOLDER` makes it.", file=lesson))
    cells = [cell.source for cell in read_notebook(lesson).code_cells]
    # The lesson's own puzzle is not played, so it need not be there.
    run = NotebookRun({"__name__": "lesson", "PUZZLE": puzzle}, TimeLimit().run_statement)
    try:
        # The lesson's notices, and the language that it sets, belong to the lesson.
        with warnings.catch_warnings(record=True), language_restored():
            without_waiting(run.run(cells))
            run.require(["word_search"])
            # A missing picture shows only when it is drawn.
            _ = run.names["word_search"](puzzle).headless().texts
        game: Game = run.names["word_search"](puzzle)
    except Exception as error:
        sentence = translate(
            "The game in {file} does not run. Mend that notebook and save it. {error}",
            file=lesson,
            error=error if isinstance(error, UserError) else f"{type(error).__name__}: {error}",
        )
        raise UserError(sentence) from None
    return game
