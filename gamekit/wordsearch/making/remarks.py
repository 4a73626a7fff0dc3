"""Says where a new puzzle is not quite what the teacher may expect."""

import re

from gamekit.language import translate
from gamekit.wordsearch.alphabets import script_of
from gamekit.wordsearch.board import is_diagonal
from gamekit.wordsearch.entries import listed
from gamekit.wordsearch.errors import notice, quoted
from gamekit.wordsearch.making.message import message_remarks
from gamekit.wordsearch.making.packing import DIAGONAL_PERCENT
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
    for remark in message_remarks(puzzle):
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
