"""What a teacher would want to know about a puzzle that loads, but was made elsewhere or edited."""

from gamekit.language import translate
from gamekit.wordsearch.alphabets import capitals, is_letter
from gamekit.wordsearch.board import OUTSIDE, Board
from gamekit.wordsearch.entries import listed
from gamekit.wordsearch.errors import quoted
from gamekit.wordsearch.making.unwanted import is_part, rude_runs, word_runs
from gamekit.wordsearch.puzzle import Puzzle


def remarks(puzzle: Puzzle) -> list[str]:
    """Second copies of words, rude words, and a message that the leftover cells do not spell."""
    board = Board(puzzle.letters)
    own = [[x + y * board.lines.stride for x, y in word.cells] for word in puzzle.words]
    used = {cell for cells in own for cell in cells}
    message = "".join(filter(is_letter, capitals(puzzle.message, puzzle.language)))
    leftover = [cell for cell, letter in enumerate(board.cells) if letter != OUTSIDE and cell not in used]

    def spelling(run: list[int]) -> str:
        return "".join(board.cells[cell] for cell in run)

    def by_chance(runs: list[list[int]], meant: list[list[int]]) -> list[str]:
        texts: set[str] = set()
        for run in runs:
            if spelling(run) not in texts and not any(is_part(run, cells) for cells in meant):
                texts.add(spelling(run))
        return sorted(texts)

    found = []
    texts = [word.text for word in puzzle.words]
    if copies := by_chance(word_runs(board, texts, [0] * len(texts)), own):
        found.append(
            translate("The grid spells these in more than one place: {words}.", words=listed(copies))
        )
    if rude := by_chance(rude_runs(board, puzzle.avoid), [*own, leftover[: len(message)]]):
        found.append(translate("The grid spells these unwanted words: {words}.", words=listed(rude)))
    if spelling(leftover[: len(message)]) != message:
        found.append(
            translate(
                "The first letters left over do not spell the message {text}.", text=quoted(puzzle.message)
            )
        )
    return found
