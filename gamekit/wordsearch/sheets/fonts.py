"""The worksheet's font, and what it can print."""

import unicodedata
from dataclasses import replace
from functools import cache
from importlib.metadata import distribution

from reportlab.pdfbase.pdfmetrics import registerFont
from reportlab.pdfbase.ttfonts import TTFont

from gamekit.language import translate
from gamekit.wordsearch.entries import listed
from gamekit.wordsearch.errors import PuzzleError, notice, quoted
from gamekit.wordsearch.puzzle import Puzzle

REGULAR = "DejaVuSans"
BOLD = "DejaVuSans-Bold"


@cache
def register() -> frozenset[str]:
    """Give ReportLab the fonts that come with Matplotlib. Returns the characters that both have."""
    folder = distribution("matplotlib").locate_file("matplotlib/mpl-data/fonts/ttf")
    regular, bold = (TTFont(name, str(folder / f"{name}.ttf")) for name in (REGULAR, BOLD))
    registerFont(regular)
    registerFont(bold)
    codes = regular.face.charToGlyph.keys() & bold.face.charToGlyph.keys()
    # ReportLab would set Hebrew and Arabic backwards, and some versions garble characters past U+FFFF.
    return frozenset(
        chr(code)
        for code in codes
        if code <= 0xFFFF and unicodedata.bidirectional(chr(code)) not in ("R", "AL")
    )


def printable(puzzle: Puzzle) -> Puzzle:
    """The puzzle without the symbols that cannot be printed, and without clues that are not shown.

    A letter that cannot be printed is refused, since leaving it out would change a word.
    """
    known = register()
    dropped: dict[str, None] = {}

    def kept(text: str) -> str:
        for char in text:
            if char in known:
                continue
            if char.isalnum():
                raise PuzzleError(
                    translate(
                        "{text} cannot be printed, because of {character}. "
                        "The Latin, Greek and Cyrillic alphabets work.",
                        text=quoted(text),
                        character=unicodedata.name(char, ascii(char)),
                    )
                )
            dropped[char] = None
        return "".join(char for char in text if char in known).strip()

    for row in puzzle.letters:
        kept(row)
    words = tuple(
        replace(word, label=kept(word.label), clue=kept(word.clue) if puzzle.show_clues else "")
        for word in puzzle.words
    )
    puzzle = replace(puzzle, title=kept(puzzle.title), message=kept(puzzle.message), words=words)
    if dropped:
        notice(
            translate("The font lacks these symbols, so they were left out: {signs}.", signs=listed(dropped))
        )
    return puzzle
