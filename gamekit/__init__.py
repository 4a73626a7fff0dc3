"""Games for Jupyter notebooks, made of a few plain functions."""

import os
import signal
import sys

# The command loads all of this before it can catch Ctrl+C. Until it can, the key ends it with no traceback.
if signal.getsignal(signal.SIGINT) is signal.default_int_handler and (
    sys.orig_argv[1:3] == ["-m", "gamekit"] or os.path.basename(sys.argv[0]) in ("gamekit", "gamekit.exe")
):
    signal.signal(signal.SIGINT, signal.SIG_DFL)

from gamekit.engine import palette
from gamekit.engine.drawing.pixel_art import pixels
from gamekit.engine.drawing.screen import Screen
from gamekit.engine.inputs import Mouse
from gamekit.engine.things import Thing, tiles
from gamekit.engine.world import World
from gamekit.game import Game, TextGame
from gamekit.language import set_language, translate
from gamekit.teaching.gallery import pictures, sounds
from gamekit.teaching.tracing.steps import step_through

__all__ = [
    "Game",
    "Mouse",
    "Screen",
    "TextGame",
    "Thing",
    "World",
    "palette",
    "pictures",
    "pixels",
    "set_language",
    "sounds",
    "step_through",
    "tiles",
    "translate",
]

# Done on import, because the requests that follow a notebook's first cell are already at risk,
# and because any cell may do something that running it again should replace.
if "ipykernel" in sys.modules:
    from gamekit.display.kernel import join_kernel

    join_kernel()
