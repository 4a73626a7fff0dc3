"""The three games, taken from their lessons: there is no second copy of the rules."""

from pathlib import Path
from typing import NamedTuple

from gamekit.language import translate
from gamekit.lessons.originals import in_language
from gamekit.lessons.selection import Selection, selection_in


class ShownGame(NamedTuple):
    """Both files are named from the notebooks' folder."""

    notebook: str
    picture: str
    title: str
    invitation: str


def shown_games(notebooks: Path) -> list[ShownGame]:
    """In the language in use. A folder that was handed out lesson by lesson shows those that it has had."""
    handed_out = selection_in(notebooks.parent) or Selection()
    return [
        ShownGame(in_language(notebooks, notebook), in_language(notebooks, picture), *words)
        for notebook, picture, *words in _games()
        if handed_out.has(notebook)
    ]


def _games() -> list[ShownGame]:
    return [
        ShownGame(
            "01_falling_ball.ipynb",
            "art/preview-ball.png",
            translate("Falling ball"),
            translate("Knock it off the side before it drops."),
        ),
        ShownGame(
            "02_astronauts_vs_aliens.ipynb",
            "art/preview-astronauts.png",
            translate("Astronauts vs aliens"),
            translate("Tap as many as you can before time runs out."),
        ),
        ShownGame(
            "03_word_search.ipynb",
            "art/preview-words.png",
            translate("Word search"),
            translate("Drag across the letters to find every word."),
        ),
    ]
