"""Lays out worksheets and their keys with ReportLab, in black and grey so that they photocopy well."""

import io
import math
from collections.abc import Sequence
from html import escape

from reportlab.lib import pagesizes
from reportlab.lib.enums import TA_CENTER, TA_LEFT
from reportlab.lib.styles import ParagraphStyle
from reportlab.pdfbase.pdfmetrics import stringWidth
from reportlab.platypus import (
    BaseDocTemplate,
    Flowable,
    Frame,
    PageBreak,
    PageTemplate,
    Paragraph,
    Spacer,
    Table,
)

from gamekit.language import current_language, translate
from gamekit.wordsearch.alphabets import is_letter
from gamekit.wordsearch.board import DIRECTIONS, OUTSIDE
from gamekit.wordsearch.puzzle import Puzzle, Word
from gamekit.wordsearch.sheets.fonts import BOLD, REGULAR

# Lengths are in points.
MARGIN = 42
GAP = 14
GUTTER = 18
LARGEST_CELL = 44
# A long list gets smaller type to keep the cells comfortable, and more pages to keep them legible.
COMFORTABLE_CELL = 24
SMALLEST_CELL = 15
LIST_TYPE_SIZES = (12, 11, 10, 9)
MOST_COLUMNS = 6
ARROWS = "↓↘→↗↑↖←↙"


def pdf(puzzles: Sequence[Puzzle], paper: str, key: bool) -> bytes:
    """Every pupil's sheet comes before any key, so that the pile can be handed out from the top."""
    size = getattr(pagesizes, paper.upper())
    width, height = size[0] - 2 * MARGIN, size[1] - 2 * MARGIN
    story: list[Flowable] = []
    for is_key in (False, True) if key else (False,):
        for number, puzzle in enumerate(puzzles, 1):
            tag = translate("Sheet {number}", number=number) if len(puzzles) > 1 else ""
            story += [*_sheet(puzzle, is_key, tag, width, height), PageBreak()]
    output = io.BytesIO()
    frame = Frame(MARGIN, MARGIN, width, height, leftPadding=0, rightPadding=0, topPadding=0, bottomPadding=0)
    BaseDocTemplate(
        output,
        pagesize=size,
        pageTemplates=[PageTemplate(frames=[frame])],
        title=_title(puzzles[0]),
        author="",
        subject="",
        creator="gamekit",
        lang=current_language(),
        # Otherwise the file names Helvetica, which is not embedded.
        initialFontName=REGULAR,
        invariant=True,
    ).build(story[:-1])
    return output.getvalue()


def _sheet(puzzle: Puzzle, is_key: bool, tag: str, width: float, height: float) -> list[Flowable]:
    """The grid takes the room that the text leaves."""

    def room(parts: list[Flowable]) -> float:
        return height - 1 - sum(part.wrap(width, height)[1] for part in parts)

    above = _heading(puzzle, is_key, tag, width)
    largest = min(LARGEST_CELL, width / puzzle.width, room(above) / puzzle.height)
    for size in LIST_TYPE_SIZES:
        below = [Spacer(0, GAP), _word_list(puzzle, is_key, size, width), *_message(puzzle, is_key)]
        cell = min(largest, room(above + below) / puzzle.height)
        if cell >= min(largest, COMFORTABLE_CELL):
            break
    if cell < min(largest, SMALLEST_CELL):
        cell = largest
    return [*above, _GridDrawing(puzzle, cell, is_key), *below]


def _text(
    text: str, size: float, font: str = REGULAR, centred: bool = False, leading: float = 1.3
) -> Paragraph:
    style = ParagraphStyle(
        "text",
        fontName=font,
        fontSize=size,
        leading=leading * size,
        alignment=TA_CENTER if centred else TA_LEFT,
    )
    # A paragraph reads markup, and a teacher's < or & is only text.
    return Paragraph(escape(text, quote=False), style)


def _table(rows: list[list[Flowable | str]], widths: list[float], padding: float) -> Table:
    every = ((0, 0), (-1, -1))
    style = [("FONTNAME", *every, REGULAR), ("VALIGN", *every, "TOP"), ("BOTTOMPADDING", *every, padding)]
    style += [(f"{side}PADDING", *every, 0) for side in ("LEFT", "TOP")]
    style += [("RIGHTPADDING", (x, 0), (x, -1), GUTTER * (x % 2)) for x in range(len(widths))]
    return Table(rows, colWidths=widths, style=style)


def _title(puzzle: Puzzle) -> str:
    return puzzle.title or translate("Word search")


def _heading(puzzle: Puzzle, is_key: bool, tag: str, width: float) -> list[Flowable]:
    title = _title(puzzle)
    size = max(13, min(24, int(width / stringWidth(title, BOLD, 1))))
    heading = [_text(title, size, BOLD, centred=True), Spacer(0, GAP / 2)]
    if is_key:
        line = " · ".join(filter(None, [translate("Answer key"), tag]))
        return [*heading, _text(line, 13, centred=True), Spacer(0, GAP)]
    if puzzle.show_clues:
        task = translate("Solve each clue, then find its word in the grid.")
    else:
        task = translate("Find {n} word in the grid.", "Find {n} words in the grid.", n=len(puzzle.words))
    ways = {word.direction for word in puzzle.words}
    # Clockwise from "right". Arrows need no language.
    arrows = " ".join(ARROWS[way] for way in (2, 1, 0, 7, 6, 5, 4, 3) if way in ways)
    directions = translate("Directions: {arrows}", arrows=arrows)
    return [
        *heading,
        _NameLine(tag, width),
        Spacer(0, GAP),
        _text(f"{task} {directions}", 10.5),
        Spacer(0, 10),
    ]


def _word_list(puzzle: Puzzle, is_key: bool, size: float, width: float) -> Table:
    if puzzle.show_clues:
        marks = [f"{number}." for number in range(1, len(puzzle.words) + 1)]
    else:
        marks = ["•"] * len(puzzle.words)
    texts = [word.label if is_key else _prompt(word) for word in puzzle.words]
    to_tick = not (is_key or puzzle.show_clues)
    mark_width = max(size * to_tick, *(stringWidth(mark, REGULAR, size) for mark in marks)) + size / 2
    widest = mark_width + max(stringWidth(text, REGULAR, size) for text in texts) + GUTTER + 1
    # Clues of a few lines read well in two columns. Longer ones need the page's width.
    columns = max(1 + (widest < 1.2 * width), min(MOST_COLUMNS, int(width // widest)))
    depth = -(-len(texts) // columns)
    columns = -(-len(texts) // depth)
    rows: list[list[Flowable | str]] = [["" for _ in range(2 * columns)] for _ in range(depth)]
    for index, (mark, text) in enumerate(zip(marks, texts, strict=True)):
        column, row = divmod(index, depth)
        rows[row][2 * column : 2 * column + 2] = [
            _TickBox(size) if to_tick else _text(mark, size),
            _text(text, size),
        ]
    return _table(rows, [mark_width, width / columns - mark_width] * columns, size / 3)


def _prompt(word: Word) -> str:
    """The word itself, or its clue with the length of each part, as in a crossword."""
    if not word.clue:
        return word.label
    lengths = (sum(map(is_letter, part)) for part in word.label.split())
    return f"{word.clue} ({','.join(str(length) for length in lengths if length)})"


def _message(puzzle: Puzzle, is_key: bool) -> list[Flowable]:
    if not puzzle.message:
        return []
    if is_key:
        return [Spacer(0, GAP / 2), _text(translate("Hidden message: {text}", text=puzzle.message), 11, BOLD)]
    task = translate("The first letters left over, read row by row, spell a message:")
    blanks = "".join("—\u00a0" if is_letter(char) else char for char in puzzle.message)
    return [
        Spacer(0, GAP / 2),
        _text(task, 10.5),
        Spacer(0, GAP / 2),
        _text(blanks.replace(" ", "\u00a0\u00a0 "), 20, leading=1.4),
    ]


class _TickBox(Flowable):
    def __init__(self, type_size: float) -> None:
        super().__init__()
        self.width = self.height = type_size

    def draw(self) -> None:
        self.canv.setLineWidth(0.7)
        self.canv.rect(0, 0, 0.7 * self.width, 0.7 * self.height)


class _NameLine(Flowable):
    def __init__(self, tag: str, width: float) -> None:
        super().__init__()
        self._tag = tag
        self.width, self.height = width, 26

    def draw(self) -> None:
        canvas, size = self.canv, 11
        canvas.setFont(REGULAR, size)
        canvas.setLineWidth(0.5)
        canvas.drawRightString(self.width, 2, self._tag)
        end = self.width - (stringWidth(self._tag, REGULAR, size) + GAP if self._tag else 0)
        middle = 0.66 * end
        for label, left, right in ((translate("Name:"), 0, middle), (translate("Date:"), middle + GAP, end)):
            canvas.drawString(left, 2, label)
            canvas.line(left + stringWidth(label, REGULAR, size) + 4, 0, right, 0)


class _GridDrawing(Flowable):
    def __init__(self, puzzle: Puzzle, cell: float, is_key: bool) -> None:
        super().__init__()
        self._cell = cell
        self._answers = puzzle.words if is_key else ()
        self._letters = {
            (x, y): letter
            for y, row in enumerate(puzzle.letters)
            for x, letter in enumerate(row)
            if letter != OUTSIDE
        }
        self.width, self.height = cell * puzzle.width, cell * puzzle.height
        self.hAlign = "CENTER"

    def draw(self) -> None:
        self.canv.setLineCap(1)
        self._draw_outline()
        self._draw_answers()
        self._draw_letters()

    def _point(self, x: float, y: float) -> tuple[float, float]:
        """Where a cell's centre is on the page, whose y runs upwards."""
        return (x + 0.5) * self._cell, self.height - (y + 0.5) * self._cell

    def _draw_outline(self) -> None:
        self.canv.setLineWidth(1.2)
        self.canv.lines(
            [
                (
                    *self._point(x + (dx - dy) / 2, y + (dy - dx) / 2),
                    *self._point(x + (dx + dy) / 2, y + (dy + dx) / 2),
                )
                for x, y in self._letters
                for dx, dy in DIRECTIONS[::2]
                if (x + dx, y + dy) not in self._letters
            ]
        )

    def _draw_answers(self) -> None:
        """A shaded loop round each word. Every outline goes over all the shading, so that crossings show."""
        canvas, radius = self.canv, 0.36 * self._cell
        canvas.setLineWidth(min(0.9, self._cell / 25))
        canvas.setFillGray(0.9)
        for outline in (False, True):
            for word in self._answers:
                first, last = self._point(*word.cells[0]), self._point(*word.cells[-1])
                canvas.saveState()
                canvas.translate(*first)
                canvas.rotate(45 * word.direction - 90)
                length = math.dist(first, last) + 2 * radius
                canvas.roundRect(
                    -radius, -radius, length, 2 * radius, radius, stroke=outline, fill=not outline
                )
                canvas.restoreState()

    def _draw_letters(self) -> None:
        size = self._cell * (0.5 if self._answers else 0.56 if self._cell > SMALLEST_CELL else 0.68)
        answers = {cell for word in self._answers for cell in word.cells}
        for found in (False, True):
            self.canv.setFont(BOLD if found else REGULAR, size)
            self.canv.setFillGray(0.5 if answers and not found else 0)
            for cell, letter in self._letters.items():
                if (cell in answers) == found:
                    x, y = self._point(*cell)
                    self.canv.drawCentredString(x, y - 0.36 * size, letter)
