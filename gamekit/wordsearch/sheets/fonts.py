"""The worksheet's font, and what it can print."""

import io
import unicodedata
from dataclasses import replace
from functools import cache

import pymupdf_fonts
from reportlab.pdfbase.pdfmetrics import registerFont
from reportlab.pdfbase.ttfonts import TTFont

from gamekit.language import translate
from gamekit.wordsearch.alphabets import script_of
from gamekit.wordsearch.entries import listed
from gamekit.wordsearch.errors import PuzzleError, notice, quoted
from gamekit.wordsearch.puzzle import Puzzle

REGULAR = "FiraGO"
BOLD = "FiraGO-Bold"


@cache
def register() -> frozenset[str]:
    """Give ReportLab the fonts. Returns the characters that both have."""
    regular = TTFont(REGULAR, io.BytesIO(pymupdf_fonts.myfont("figo")))
    bold = TTFont(BOLD, io.BytesIO(pymupdf_fonts.myfont("figbo")))
    registerFont(regular)
    registerFont(bold)
    codes = regular.face.charToGlyph.keys() & bold.face.charToGlyph.keys()
    # ReportLab would set Hebrew and Arabic backwards, and cannot join Devanagari or stack Thai.
    return frozenset(
        char
        for char in map(chr, codes)
        if unicodedata.bidirectional(char) not in ("R", "AL")
        and script_of(char) not in ("DEVANAGARI", "THAI")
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
