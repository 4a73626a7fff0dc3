"""Runs a game's cells where there is no notebook to show it in."""

import sys
import types
from collections.abc import Iterable
from typing import Any

import gamekit
from gamekit.language import translate
from gamekit.notebook.running import run_cell


def run_program(cells: Iterable[str], name: str | None) -> gamekit.Game:
    """The game with this `name`, or else the last that the cells make. It takes the process over."""
    made: list[gamekit.Game] = []

    class Game(gamekit.Game):
        def __new__(cls, *_values: object, **_options: object) -> "Game":
            made.append(game := super().__new__(cls))
            return game

        def beside(self) -> None:
            """The host shows it."""

        def sliders(self, *names: str, **ends: tuple[float, float]) -> None:
            """A player gets the settings as the cells have them."""

    vars(gamekit)["Game"] = Game
    main = sys.modules["__main__"] = types.ModuleType("__main__")
    names: dict[str, Any] = vars(main)
    names["__file__"] = "game.py"
    for number, source in enumerate(cells):
        run_cell(source, names, number)
    if not made:
        raise LookupError(translate("There is no game here. It needs a line like: game = Game(start, draw)"))
    return next((game for game in made if game is names.get(name or "")), made[-1])
