"""Runs a game's cells, and gives the game to a host that will show it in its own way."""

from collections.abc import Iterable

from gamekit.game import Game
from gamekit.host import hosted
from gamekit.language import translate
from gamekit.notebook.running import main_names, run_cell


def run_program(cells: Iterable[str], name: str | None) -> Game:
    """The game with this `name`, or else the last that the cells make. It takes the process over."""
    made: list[Game] = []
    names = main_names()
    names["__file__"] = "game.py"
    with hosted(game_made=made.append, show_game=lambda *_: True):
        for number, source in enumerate(cells):
            run_cell(source, names, number)
    if not made:
        raise LookupError(translate("There is no game here. It needs a line like: game = Game(start, draw)"))
    return next((game for game in made if game is names.get(name or "")), made[-1])
