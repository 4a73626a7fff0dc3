"""Word-search puzzles: read them, make them and print them."""

from gamekit.wordsearch.board import DIRECTIONS
from gamekit.wordsearch.errors import PuzzleError, PuzzleNotice
from gamekit.wordsearch.making.directions import DIFFICULTIES
from gamekit.wordsearch.making.generating import generate
from gamekit.wordsearch.making.shapes import SHAPES
from gamekit.wordsearch.puzzle import Puzzle, Word
from gamekit.wordsearch.reading.lists import read_list, read_words
from gamekit.wordsearch.reading.loading import load, loads
from gamekit.wordsearch.sheets.printing import worksheet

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
    "read_list",
    "read_words",
    "worksheet",
]
