"""What a teacher would want to know about a puzzle that loads, but was made elsewhere or edited."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence

from gamekit.language import translate
from gamekit.wordsearch.alphabets import capitals, is_letter
from gamekit.wordsearch.board import OUTSIDE, Board
from gamekit.wordsearch.entries import listed
from gamekit.wordsearch.errors import quoted
from gamekit.wordsearch.making.message import message_remarks
from gamekit.wordsearch.making.unwanted import few, is_part, rude_runs, unwanted_words, word_runs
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

    through = defaultdict(list)
    for cells in own:
        for cell in cells:
            through[cell].append(cells)

    def by_chance(runs: Iterable[list[int]], meant: Sequence[int] = ()) -> Iterator[str]:
        return (spelling(run) for run in runs if not any(is_part(run, x) for x in [meant, *through[run[0]]]))

    found = []
    # One copy of a word is enough to name it, and a grid of one letter has millions.
    copies = [x.text for x in puzzle.words if any(by_chance(word_runs(board, [x.text], [0])))]
    if copies:
        found.append(
            translate("The grid spells these in more than one place: {words}.", words=listed(sorted(copies)))
        )
    runs = few(rude_runs(board, unwanted_words(puzzle.language, puzzle.avoid)))
    if rude := sorted(set(by_chance(runs, leftover[: len(message)]))):
        found.append(translate("The grid spells these unwanted words: {words}.", words=listed(rude)))
    if spelling(leftover[: len(message)]) != message:
        found.append(
            translate(
                "The first letters left over do not spell the message {text}.", text=quoted(puzzle.message)
            )
        )
    return found + message_remarks(puzzle)
