"""Says where a puzzle, new or loaded, is not quite what the teacher may expect."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence

from gamekit.language import translate
from gamekit.wordsearch.alphabets import capitals, is_letter, script_of
from gamekit.wordsearch.board import OUTSIDE, Board, is_diagonal
from gamekit.wordsearch.entries import listed
from gamekit.wordsearch.errors import notice, quoted
from gamekit.wordsearch.making.message import stretches
from gamekit.wordsearch.making.packing import DIAGONAL_PERCENT
from gamekit.wordsearch.making.unwanted import few, is_part, rude_runs, unwanted_words, word_runs
from gamekit.wordsearch.puzzle import Puzzle

_SPACES_HYPHENS_AND_APOSTROPHES = re.compile("[-\u2010\u2011 '’‘ʼ]")


def report(puzzle: Puzzle, directions: tuple[int, ...]) -> None:
    _report_spelling(puzzle)
    labels = {word.text: word.label for word in puzzle.words}
    mirrored = [text for text in labels if text < text[::-1] and text[::-1] in labels]
    if pairs := [f"{labels[text]}/{labels[text[::-1]]}" for text in mirrored]:
        notice(
            translate(
                "These are each other backwards, so they share their cells: {words}.", words=listed(pairs)
            )
        )
    diagonals = sum(is_diagonal(word.direction) for word in puzzle.words)
    if any(map(is_diagonal, directions)) and 100 * diagonals < DIAGONAL_PERCENT * len(puzzle.words):
        notice(translate("Few of the words fit diagonally in this grid. A larger one would mix them better."))
    if puzzle.show_clues and (bare := [word.label for word in puzzle.words if not word.clue]):
        notice(translate("These have no clue, so the word itself is shown: {words}.", words=listed(bare)))
    for remark in _message_remarks(puzzle):
        notice(remark)


def _report_spelling(puzzle: Puzzle) -> None:
    changed = [
        word for word in puzzle.words if _SPACES_HYPHENS_AND_APOSTROPHES.sub("", word.label) != word.text
    ]
    if changed:
        notice(
            translate(
                "A grid holds only letters: {words}. If that is wrong, edit the list or give its separator.",
                words=", ".join(f"{quoted(word.label)} → {word.text}" for word in changed),
            ),
            "--separator",
        )
    if mixed := [quoted(word.label) for word in puzzle.words if len(set(map(script_of, word.text))) > 1]:
        notice(
            translate(
                "These mix alphabets: {words}. Retype them, or choose another encoding.",
                words=", ".join(mixed),
            ),
            "--encoding",
        )


def report_hidden_clues(puzzle: Puzzle) -> None:
    clues = [f"{word.label} {quoted(word.clue)}" for word in puzzle.words if word.clue]
    if clues and not puzzle.show_clues:
        notice(
            translate(
                "The clues are left off the sheet: {clues}. You can show them instead of the words.",
                clues=listed(clues, 2),
            ),
            "--clues",
        )


def remarks(puzzle: Puzzle) -> list[str]:
    """For one that was made elsewhere or edited: second copies, rude words, and a misspelt message."""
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
    return found + _message_remarks(puzzle)


def _message_remarks(puzzle: Puzzle) -> list[str]:
    """Says so if enough of the message stands together to be read before any word is found."""
    length = sum(map(str.isalpha, puzzle.message))
    if not length:
        return []
    cells = [cell for cell, letter in enumerate("".join(puzzle.letters)) if letter != OUTSIDE]
    used = {x + y * puzzle.width for word in puzzle.words for x, y in word.cells}
    longest = max(map(len, stretches(cells, set(cells) - used, length)))
    if longest <= min(4, max(2, length // 2)):
        return []
    return [
        translate(
            "{count} letters of the message stand together, and may be read before any word is found. "
            "More words or a shorter message would hide it better.",
            count=longest,
        )
    ]
