"""Fills the blank cells of a grid with letters that give nothing away."""

from collections.abc import Sequence
from itertools import chain

from gamekit.wordsearch.alphabets import alphabet_for
from gamekit.wordsearch.board import BLANK, OUTSIDE, Board
from gamekit.wordsearch.making.seeds import SeededRandom
from gamekit.wordsearch.making.unwanted import MOST_RUNS, few, rude_runs, unwanted_words, word_runs

ROUNDS = 100
# The rest of the filler is drawn evenly from the whole alphabet.
SHARE_LIKE_THE_WORDS = 0.7


def fill(
    board: Board, words: Sequence[str], avoid: tuple[str, ...], language: str, chance: SeededRandom
) -> bool:
    """Leave no cell blank. True if the new letters spell no rude word and no copy of a listed one."""
    own = "".join(board.cells).replace(BLANK, "").replace(OUTSIDE, "")
    alphabet = alphabet_for(own, language)
    known = [board.find(word) for word in words]
    filled = board.bits[BLANK]
    blanks = chance.shuffled(board.blanks())

    # A lone Ż would point straight at its word, so each such letter gets a decoy.
    unusual = sorted(letter for letter in set(own) if not letter.isascii())
    decoys = dict(zip(blanks[: len(blanks) // 2], unusual, strict=False))
    for cell in blanks:
        letters = own if own and chance.random() < SHARE_LIKE_THE_WORDS else alphabet
        board.put(cell, decoys.get(cell) or chance.pick(letters))

    ours, unwanted = set(blanks), unwanted_words(language, avoid)
    for attempt in range(ROUNDS):
        runs = chain(rude_runs(board, unwanted, within=filled), word_runs(board, words, known))
        changeable = [[cell for cell in run if cell in ours] for run in few(runs)]
        if not changeable:
            return True
        if attempt > ROUNDS // 10 and len(changeable) >= min(len(blanks) + 1, MOST_RUNS):
            break
        for cells in changeable:
            spare = [cell for cell in cells if cell not in decoys or attempt > ROUNDS // 10]
            board.put(chance.pick(spare or cells), chance.pick(alphabet))
    return False
