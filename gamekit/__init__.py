"""Games for Jupyter notebooks, made of a few plain functions."""

from gamekit.engine import palette
from gamekit.engine.inputs import Mouse
from gamekit.engine.screen import Screen
from gamekit.engine.world import World
from gamekit.game import Game
from gamekit.language import set_language, translate

__all__ = ["Game", "Mouse", "Screen", "World", "palette", "set_language", "translate"]
