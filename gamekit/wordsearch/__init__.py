"""Word-search puzzles: read them, make them and print them."""

from gamekit.wordsearch.board import DIRECTIONS
from gamekit.wordsearch.directions import DIFFICULTIES
from gamekit.wordsearch.errors import PuzzleError, PuzzleNotice
from gamekit.wordsearch.generating import generate
from gamekit.wordsearch.lists import read_words
from gamekit.wordsearch.loading import load, loads
from gamekit.wordsearch.printing import worksheet
from gamekit.wordsearch.puzzle import Puzzle, Word
from gamekit.wordsearch.shapes import SHAPES

__all__ = [
    "DIFFICULTIES",
    "DIRECTIONS",
    "SHAPES",
    "Puzzle",
    "PuzzleError",
    "PuzzleNotice",
    "Word",
    "generate",
    "load",
    "loads",
    "read_words",
    "worksheet",
]
