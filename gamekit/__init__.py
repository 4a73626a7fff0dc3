"""Games for Jupyter notebooks, made of a few plain functions."""

import sys

from gamekit.engine import palette
from gamekit.engine.inputs import Mouse
from gamekit.engine.screen import Screen
from gamekit.engine.things import Thing, tiles
from gamekit.engine.world import World
from gamekit.game import Game
from gamekit.language import set_language, translate
from gamekit.teaching.gallery import pictures, sounds

__all__ = [
    "Game",
    "Mouse",
    "Screen",
    "Thing",
    "World",
    "palette",
    "pictures",
    "set_language",
    "sounds",
    "tiles",
    "translate",
]

# Done on import, because the requests that follow a notebook's first cell are already at risk,
# and because any cell may do something that running it again should replace.
if "ipykernel" in sys.modules:
    from gamekit.display.cell_errors import explain_cell_errors
    from gamekit.display.kernel import keep_saves_beside_the_notebook, show_card, watch_cells
    from gamekit.display.old_kernels import keep_kernel_listening
    from gamekit.places import search_path
    from gamekit.teaching.challenges import show_cards_with

    keep_kernel_listening()
    watch_cells()
    explain_cell_errors()
    keep_saves_beside_the_notebook()
    show_cards_with(show_card)
    # So that a notebook in solutions/ or pl/ can import from challenges/.
    sys.path += [str(folder.resolve()) for folder in search_path()[1:]]
