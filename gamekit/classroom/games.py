"""The three games, taken from their lessons: there is no second copy of the rules."""

from pathlib import Path
from typing import NamedTuple

import nbformat
from nbformat import NotebookNode

from gamekit.classroom import Refusal
from gamekit.language import translate


class Shown(NamedTuple):
    """Both files are named from the notebooks' folder."""

    notebook: str
    picture: str
    title: str
    invitation: str


def shown_games() -> list[Shown]:
    return [
        Shown(
            "01_falling_ball.ipynb",
            "art/preview-ball.png",
            translate("Falling ball"),
            translate("Knock it off the side before it drops."),
        ),
        Shown(
            "02_astronauts_vs_aliens.ipynb",
            "art/preview-astronauts.png",
            translate("Astronauts vs aliens"),
            translate("Tap as many as you can before time runs out."),
        ),
        Shown(
            "03_word_search.ipynb",
            "art/preview-words.png",
            translate("Word search"),
            translate("Drag across the letters to find every word."),
        ),
    ]


def game_cells(file: Path) -> list[NotebookNode]:
    """The code cells tagged `rules`, down to the first that is tagged `game`, and that one."""
    try:
        cells = nbformat.read(file, 4).cells
    except FileNotFoundError:
        raise Refusal(translate("{file} is missing. `gamekit copy FOLDER` makes it.", file=file)) from None
    except (OSError, ValueError, AttributeError, nbformat.ValidationError):
        raise Refusal(translate("{file} cannot be read as a notebook.", file=file)) from None
    chosen: list[NotebookNode] = []
    for cell in cells:
        tags = cell.metadata.get("tags", ()) if cell.cell_type == "code" else ()
        if "game" in tags:
            return [*chosen, cell]
        if "rules" in tags:
            chosen.append(cell)
    raise Refusal(translate("{file} has no cell with the tag “game”.", file=file))
