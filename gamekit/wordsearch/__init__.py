"""Word-search puzzles: read them, make them and print them."""

from gamekit.wordsearch.board import DIRECTIONS
from gamekit.wordsearch.errors import PuzzleError, PuzzleNotice
from gamekit.wordsearch.loading import load, loads
from gamekit.wordsearch.puzzle import Puzzle, Word

__all__ = ["DIRECTIONS", "Puzzle", "PuzzleError", "PuzzleNotice", "Word", "load", "loads"]
