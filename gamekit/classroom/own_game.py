"""A notebook's game for `gamekit play`: the one that an export takes, but run by a kernel.

Each player's kernel imports this, so it must not import what only the server needs: nbformat is slow.
"""

import os
import re
import sys
from pathlib import Path

from IPython.utils.capture import capture_output

from gamekit.errors import UserError
from gamekit.export.modules import own_modules
from gamekit.export.source import Source, read_source
from gamekit.export.time_limit import TimeLimit
from gamekit.game import Game
from gamekit.language import translate
from gamekit.notebook.program import NotebookRun
from gamekit.notebook.running import main_names
from gamekit.places import search_path, working_in


def read_game(file: Path) -> Source:
    """A file that plainly has no game is refused, before any server starts."""
    source = read_source(file)
    with working_in(file.parent):
        code = [*source.cells, *own_modules(source.cells).values()]
    if not (source.embedded or any(re.search(r"\b(Text)?Game\b", text) for text in code)):
        raise UserError(
            translate("{file} has no game. It needs a line like: game = Game(start, draw)", file=file)
        )
    return source


async def game_in(file: str, folder: str) -> Game | None:
    """`folder` has the game's files. If there is no game, it prints why."""
    os.chdir(folder)
    sys.path[:0] = [str(top.resolve()) for top in search_path()]
    try:
        source, run = read_source(Path(file)), NotebookRun(main_names(), TimeLimit().run_statement)
        with capture_output():
            await run.run(source.cells)
        game: Game = run.choose(source.choice).game
    except UserError as error:
        print(error)
        return None
    # As on the page, the cells below the game count from its first round.
    game.session.take_code_edits()
    return game
