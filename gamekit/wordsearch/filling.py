"""Fills the blank cells of a grid with letters that give nothing away."""

from collections.abc import Sequence

from gamekit.wordsearch.alphabets import alphabet_for
from gamekit.wordsearch.chance import Chance
from gamekit.wordsearch.lines import BLANK, OUTSIDE, lines_of
from gamekit.wordsearch.unwanted import Unwanted

ROUNDS = 200
# The rest of the filler is drawn evenly from the whole alphabet.
SHARE_LIKE_THE_WORDS = 0.7


def fill(
    rows: Sequence[str], words: Sequence[str], language: str, chance: Chance, avoid: Sequence[str] = ()
) -> tuple[tuple[str, ...], bool]:
    """The rows with no blanks left, and whether the new letters spell nothing unwanted."""
    lines = lines_of(len(rows[0]), len(rows))
    cells = lines.cells(rows)
    own = "".join(rows).replace(BLANK, "").replace(OUTSIDE, "")
    alphabet = alphabet_for(own, language)
    blanks = [cell for cell, letter in enumerate(cells) if letter == BLANK]
    for cell in blanks:
        cells[cell] = chance.pick(own if own and chance.random() < SHARE_LIKE_THE_WORDS else alphabet)

    # A lone Ż would point straight at its word, so each such letter gets a decoy.
    decoys: set[int] = set()
    for letter in sorted(set(own)):
        if not letter.isascii() and len(decoys) < len(blanks) // 2:
            while (cell := chance.pick(blanks)) in decoys:
                pass
            cells[cell] = letter
            decoys.add(cell)

    unwanted, ours = Unwanted(lines, words, avoid), set(blanks)
    for attempt in range(ROUNDS):
        runs = [mine for run in unwanted.runs(cells) if (mine := [cell for cell in run if cell in ours])]
        if not runs:
            return lines.rows(cells), True
        for run in runs:
            spare = [cell for cell in run if cell not in decoys] if attempt < ROUNDS // 10 else run
            cells[chance.pick(spare or run)] = chance.pick(alphabet)
    return lines.rows(cells), False
