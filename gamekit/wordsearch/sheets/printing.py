"""From a puzzle to a worksheet: checks the request, and makes a grid for each pupil."""

from gamekit.language import translate
from gamekit.wordsearch import limits
from gamekit.wordsearch.errors import PuzzleError, one_of, quoted, whole_number
from gamekit.wordsearch.making.generating import rearranged
from gamekit.wordsearch.making.seeds import Seed
from gamekit.wordsearch.puzzle import Puzzle
from gamekit.wordsearch.remarks import report_hidden_clues

PAPERS = ("A4", "Letter")


def worksheet(
    puzzle: Puzzle, *, paper: str = "A4", pupils: int = 1, key: bool = True, seed: Seed = 0
) -> bytes:
    """A PDF with a sheet for each pupil, no two grids alike, and then each key on a page of its own.

    The first sheet has the puzzle's own grid. `seed` decides the other grids and fills any dots,
    so the same call gives the same pages, and a lost key can be printed again.
    """
    if not isinstance(puzzle, Puzzle):
        raise PuzzleError(
            translate("{value} is not a puzzle. Make one with generate() or load().", value=quoted(puzzle))
        )
    name = one_of(PAPERS, paper, translate("There is no paper size called {name}. Choose from: {known}."))
    count = whole_number("pupils", pupils, 1, limits.PUPILS)
    report_hidden_clues(puzzle)

    # Imported here, so that a kernel that only plays never loads ReportLab.
    from gamekit.wordsearch.sheets import fonts, pages

    return pages.pdf(rearranged(fonts.printable(puzzle), count, seed), name, key)
