"""Word-search puzzles: read them, make them and print them."""

from gamekit.wordsearch.errors import PuzzleError, PuzzleNotice
from gamekit.wordsearch.lines import DIRECTIONS
from gamekit.wordsearch.loading import load, loads
from gamekit.wordsearch.puzzle import Puzzle, Word

__all__ = ["DIRECTIONS", "Puzzle", "PuzzleError", "PuzzleNotice", "Word", "load", "loads"]
