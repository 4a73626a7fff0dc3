"""From the text of a word list to rows of cells."""

import csv
import re
from contextlib import suppress
from itertools import groupby
from typing import NamedTuple

from gamekit.language import translate
from gamekit.wordsearch import limits
from gamekit.wordsearch.entries import listed, too_many_rows
from gamekit.wordsearch.errors import PuzzleError, notice, quoted
from gamekit.wordsearch.reading.markup import HTML, without_html

# A line's number, and its cells.
Row = tuple[int, list[str]]

NEXT_LINE = "newline"
COLUMN_MARKS = ("\t", ";", "|", ",")
# In order of preference. People type those that are not column marks, once, between a word and its clue.
_SURE = {"\t": r"\t", ";": ";", "|": r"\|", " - ": r"(?<=[^-\s]) +(?:--?|–|-?>|→) |—", "=": "=>?"}
# These are as likely to be part of a phrase, unless half of the lines have them.
_UNSURE = {
    "##": r"[/:#~@>]{2,}|(?<=\w) ?# ?(?=\w)",
    ":": ":(?=.)",
    ",": ",",
    "-": r"\b(?:- | -\b| ?– ?| / )",
    "  ": r"\b  +",
}
_NAMED = {"tab": "\t", "\\t": "\t", "comma": ",", "semicolon": ";", "space": " ", "pipe": "|", "colon": ":"}
_SETTING = re.compile(r'#(separator|html|tags|columns|notetype|deck|if matches|\w+ column):(.*)|"?sep=(.)')
_MARKDOWN_RULE = re.compile(r"```\w*|[-|:=_* ]{3,}")
_LABEL = re.compile(r"^([^:,]+:) ")
# Such as "Animals: cat, dog, fish", and not "cat: a small, very furry pet" or "1, cat, pet".
_RUN = re.compile(r'[^:,]+:|(?:[^:,]+: (?=.*,))?(?:(?!\d+,)[^\s,:"]+(?: [^\s,]+)?(?:, |,?$))+')


class Table(NamedTuple):
    rows: list[Row]
    separator: str = "\t"
    # Whether each cell looks like a word, as in "cat, dog, fish".
    runs_on: bool = False
    has_header: bool | None = None


def parse(text: str, separator: str | None, is_csv: bool) -> Table:
    # Empty rows do not count towards the limit, but a flood of them is refused before it is split up.
    if text.rstrip().count("\n") > 5 * limits.LIST_ROWS:
        raise too_many_rows()
    text = re.sub(r"[^\S\t\n]", " ", text)
    lines = ["" if _MARKDOWN_RULE.fullmatch(line) else line for line in text.rstrip().split("\n")]
    settings = _take_settings(lines)
    mark = separator or settings.get("separator", "")
    mark = _NAMED.get(mark.lower(), mark)
    if mark.lower() in (NEXT_LINE, "\\n"):
        rows, runs_on = _in_twos(lines), False
    elif mark and any(mark in line for line in lines):
        rows, runs_on = _split(lines, mark), False
    elif separator:
        raise PuzzleError(translate("The separator {mark} is not in the list.", mark=quoted(separator)))
    else:
        rows, mark, runs_on, _ = _guessed(lines, is_csv or bool(mark))
    # Older versions of Anki write no header lines.
    if settings.get("html", str(mark == "\t" and bool(HTML.search(text)))).lower() == "true":
        rows = [(line, [without_html(cell) for cell in cells]) for line, cells in rows]
    own = {number for name, number in settings.items() if name.endswith(" column")}
    rows = [(line, [cell * (str(n) not in own) for n, cell in enumerate(cells, 1)]) for line, cells in rows]
    return Table(rows, mark, runs_on, "columns" in settings or None)


def cell_by_cell(rows: list[Row]) -> list[Row]:
    """Each cell as a row of its own, and so too the label in "Animals: cat"."""
    return [(line, [part]) for line, cells in rows for cell in cells if cell for part in _LABEL.split(cell)]


def _take_settings(lines: list[str]) -> dict[str, str]:
    """Blank out Anki's header lines and Excel's sep= line, and give what they say."""
    settings = {}
    for number, line in enumerate(lines):
        if match := _SETTING.match(line.lower()):
            value = match[3] or match[2].strip()
            settings[match[1] or "separator"] = value.rstrip(",;") or value[:1]
            lines[number] = line.partition(":")[2] if match[1] == "columns" else ""
        elif line.strip(" \t,;"):
            break
    return settings


def _separator(lines: list[str], is_csv: bool) -> str:
    """The mark that is in the most lines, outside quotes. Where it is close, the preferred one."""
    sample = re.sub(r'"[^"]*"|&#?\w+;', "x", "\n".join(line[:1000].strip(" ") for line in lines[:500]))
    # A stray indent is no column.
    lines = [line if "\t" in line.strip() else line.lstrip() for line in sample.split("\n")]
    counts = {m: sum(bool(re.search(form, line)) for line in lines) for m, form in (_SURE | _UNSURE).items()}
    likely = {mark: n for mark, n in counts.items() if mark in _SURE or 2 * n >= len(lines)}
    if is_csv and 2 * max(counts[mark] for mark in COLUMN_MARKS) > counts[" - "]:
        likely = {mark: counts[mark] for mark in COLUMN_MARKS}
    return next((mark for mark, n in likely.items() if 3 * n > 2 * max(likely.values())), "")


def _guessed(lines: list[str], is_csv: bool) -> Table:
    filled = [line.strip() for line in lines if line.strip()]
    mark = _separator([line for line in lines if line.strip()], is_csv)
    if len(filled) == 1:
        # Quizlet can put all its cards on one line.
        cards = filled[0].strip(";").split(";", limits.LIST_ROWS)
        if len(cards) > 1 and all(re.search(r"\t|,|=|: | - ", card) for card in cards):
            return Table([(len(lines), cells) for _, cells in _guessed(cards, False).rows], "")
        spaced = not mark and re.match(r"\w\S+ \S+ ", filled[0])
        if mark in (";", "|", ",") or filled[0].count("\t") > 1 or spaced:
            return Table(_split(lines, mark or " "), mark, runs_on=True)
    runs_on = all(map(_RUN.fullmatch, filled)) and any(line.count(", ") > 1 for line in filled)
    if runs_on and mark in ("", ":", ",") and not is_csv:
        return Table(_split(lines, ","), ",", runs_on=True)
    if mark in COLUMN_MARKS or not mark:
        return Table(_split(lines, mark or "\x1f"), mark)
    # A clue may have a dash of its own. Where most lines have two, they part columns.
    wide = [line for line in filled if sum(bool(re.search(r"[^\W\d]", x)) for x in _typed(line, mark, 0)) > 2]
    most = 0 if len(wide) > max(1, len(filled) / 2) else 1
    return Table([(number, _typed(line.strip(), mark, most)) for number, line in enumerate(lines, 1)], mark)


def _in_twos(lines: list[str]) -> list[Row]:
    """Each word is over its clue. Empty lines keep a title, or a word with no clue, by itself."""
    runs = groupby(enumerate(lines, 1), lambda each: bool(each[1].strip()))
    blocks = [list(block) for is_filled, block in runs if is_filled]
    if all(len(block) == 1 for block in blocks):
        blocks = [[block[0] for block in blocks]]
    for block in blocks:
        if len(block) % 2 and len(block) > 1:
            odd = translate(
                "Lines {first} to {last} do not go in twos. "
                "Put an empty line after a title, and round a word that has no clue."
            )
            raise PuzzleError(odd.format(first=block[0][0], last=block[-1][0]))
    twos = (block[at : at + 2] for block in blocks for at in range(0, len(block), 2))
    return [(two[0][0], [line for _, line in two]) for two in twos]


def _typed(line: str, mark: str, most: int) -> list[str]:
    """Split at the `most` first marks, or with 0 at them all."""
    # The first dash of "1 - cat - pet" only follows a number.
    is_numbered = bool(most and re.match(r"\d+\s*[-–—:=]", line))
    cells = re.split((_SURE | _UNSURE)[mark], line, maxsplit=most + is_numbered)
    # Those who type spaced dashes forget a space here and there.
    return _typed(line, "-", most) if mark == " - " and len(cells) == 1 else cells


def _split(lines: list[str], mark: str) -> list[Row]:
    """If the quotes do not pair up, each line goes by itself, so that none is swallowed."""
    with suppress(csv.Error, TypeError, ValueError):
        reader = csv.reader((x + "\n" for x in lines), delimiter=mark, skipinitialspace=True, strict=True)
        rows = [(reader.line_num - "".join(cells).count("\n"), cells) for cells in reader]
        if joined := listed(line for line, cells in rows if "\n" in "".join(cells).strip()):
            notice(translate("Quotes join several lines into one row, from line {lines}.", lines=joined))
        return rows
    if len(lines) == 1:
        return [(1, lines[0].split(mark))]
    return [(number, _split([line], mark)[0][1]) for number, line in enumerate(lines, 1)]
