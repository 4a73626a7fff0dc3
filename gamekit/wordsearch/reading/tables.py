"""From the text of a word list to rows of cells, whatever separates them."""

import csv
import html
import io
import re
from collections import Counter
from dataclasses import dataclass, field

from gamekit.language import translate
from gamekit.wordsearch import limits
from gamekit.wordsearch.entries import too_many_rows
from gamekit.wordsearch.errors import PuzzleError, notice, quoted

Row = tuple[int, list[str]]

# Empty rows do not count towards the limit, but a flood of them is refused before it is split up.
_MOST_PIECES = 5 * limits.LIST_ROWS

BULLET = re.compile(
    r"""^\s*(?:
        [-–—*+>]+\s+(?:\[[ xX]?\]\s*)? | [-–—*](?=[^\W\d])
      | [•·‣⁃∙→\u25a0-\u27bf\uf000-\uf8ff]\s*
      | \(?\d{1,5}(?:\.\d{1,3})*(?:\.\)|[.)\]](?!\d)|\s*[-–—:](?=\s))\s*
    )""",
    re.VERBOSE,
)
_NAMED_SEPARATORS = {
    "tab": "\t",
    "\\t": "\t",
    "comma": ",",
    "semicolon": ";",
    "space": " ",
    "pipe": "|",
    "colon": ":",
}
# Spreadsheets write the first four. People type the rest, between a word and its clue.
_COLUMN_MARKS = ("\t", ";", ",", "|")
_SEPARATOR = re.compile(r"(?P<run>([/:=#~_*|;@>])\2+)|[\t;,|]|(?:(?<=\s)(?:/|--|->|→)|[-–])(?=\s)|=>?|[—:]")
_DASHES = re.compile(r"--?\s|–\s|\s[-–](?=\w)|—")
_WIDE_GAP = re.compile(r"(?<=\S) {2,}(?=\S)")
_QUOTED = re.compile(r'"[^"]*"')
_ANKI_HEADER = re.compile(r"#(separator|html|tags|columns|notetype|deck|if matches|\w+ column):(.*)", re.I)
# An opening tag alone is not enough: <b> may be the clue to "bold".
_HTML = re.compile(r"\[sound:|\{\{c\d+::|</(?:b|i|u|em|strong|div|span|font)>|\S<br ?/?>|<img |&nbsp;")
_FENCE = re.compile(r"^```\w*[ \t]*$", re.MULTILINE)
_EMPHASIS = re.compile(r"(?<![\w*`])(\*\*?|`)(?=\w)([^*`\n]{1,500})(?<=\S)\1(?![\w*`])")


@dataclass
class Table:
    """Rows with their line numbers, and what the file says about its own columns."""

    rows: list[Row]
    skipped_columns: set[int] = field(default_factory=set)
    names: list[str] = field(default_factory=list)


def parse(text: str, separator: str | None, suffix: str, in_columns: bool) -> Table:
    """`in_columns` is true when the user chose a column, so that a line is surely not a run of words."""
    lines = _without_markdown(text.rstrip("\n")).split("\n")
    if sum(map(bool, lines)) > limits.LIST_ROWS or len(lines) > _MOST_PIECES:
        raise too_many_rows()
    settings = _take_settings(lines)
    separator = separator or settings.get("separator") or ""
    separator = _NAMED_SEPARATORS.get(separator.lower(), separator)
    filled = [line for line in lines if line.strip()]
    if separator and filled and not any(separator in line for line in filled):
        if "separator" not in settings:
            raise PuzzleError(translate("The separator {mark} is not in the list.", mark=quoted(separator)))
        if any(name.endswith(" column") for name in settings):
            # A spreadsheet saved Anki's export again, in its own way.
            separator = _guess_separator(filled, ".csv")
    if separator:
        rows = _split(lines, separator)
    elif len(filled) == 1 and not in_columns:
        rows = _one_line(lines.index(filled[0]) + 1, filled[0])
    else:
        separator = _guess_separator(filled, suffix)
        typed = separator == "," and suffix != ".csv" and not in_columns
        rows = (typed and _run_of_words(lines)) or _split_as_guessed(lines, separator)

    # Older versions of Anki write no header lines.
    looks_like_anki = separator == "\t" and _HTML.search(text)
    if settings.get("html", "true" if looks_like_anki else "").lower() == "true":
        rows = [(line, [_without_html(cell) for cell in cells]) for line, cells in rows]
    skipped = {
        int(value) - 1
        for name, value in settings.items()
        if re.fullmatch(r"\w+ column \d{1,3}", f"{name} {value}")
    }
    names = settings["columns"].split(separator or "\t") if "columns" in settings else []
    return Table(rows, skipped, names)


def _take_settings(lines: list[str]) -> dict[str, str]:
    """Blank out Anki's header lines and Excel's sep= line, and give what they say."""
    settings = {}
    for number, line in enumerate(lines):
        if match := _ANKI_HEADER.match(line.strip()):
            settings[match[1].lower()] = match[2].strip().rstrip(",;") or match[2].strip()[:1]
        elif match := re.fullmatch(r'"?sep=(.)"?[\s,;]*', line, re.IGNORECASE):
            settings["separator"] = match[1]
        elif line.strip(" \t,;"):
            break
        lines[number] = ""
    return settings


def _guess_separator(lines: list[str], suffix: str) -> str:
    """A word comes before its clue, so the separator is the mark that most lines have first."""
    lines = _QUOTED.sub("x", "\n".join(line[:1000] for line in lines[:500])).split("\n")
    lines = [BULLET.sub("", re.sub(r"&\w+;", "x", line)).rstrip(" :") for line in lines]
    if any(lines) and 2 * sum("\t" in line.strip() for line in lines) >= len(lines):
        return "\t"
    semicolons, alike = Counter(line.count(";") for line in lines).most_common(1)[0] if lines else (0, 0)
    if semicolons and alike >= max(3, 0.8 * len(lines)) and (suffix == ".csv" or alike == len(lines)):
        return ";"
    firsts = Counter(
        "-" if match[0] in ("–", "—", "--") else match[0]
        for line in lines
        if (match := _SEPARATOR.search(line))
    )
    if not any("\t" in line.strip() for line in lines) and 2 * firsts["\t"] < len(lines):
        # A stray indent, and no column.
        del firsts["\t"]
    for mark, count in firsts.most_common():
        if 2 * count >= len(lines) or (suffix == ".csv" and mark in _COLUMN_MARKS):
            return mark
    if 2 * sum(bool(_WIDE_GAP.search(line)) for line in lines) > len(lines):
        return "  "
    # Only a few words have clues. A comma or a colon there is more likely part of a phrase.
    if not any(re.search(r"\s[-–]+\s|—", line) for line in lines):
        # So is the hyphen of "pre- and post-war".
        del firsts["-"]
    return next((mark for mark in firsts if mark not in (",", ":")), "")


def _split_as_guessed(lines: list[str], separator: str) -> list[Row]:
    if separator in _COLUMN_MARKS:
        return _split(lines, separator)
    if not separator:
        return [(number, ["\t".join(cells)]) for number, cells in _split(lines, "\t")]
    if separator == "  ":
        return [(number, _WIDE_GAP.split(line)) for number, line in enumerate(lines, 1)]
    mark = _DASHES if separator == "-" else re.compile(re.escape(separator) + "(?!$)")
    return [(number, mark.split(BULLET.sub("", line).strip(), 1)) for number, line in enumerate(lines, 1)]


def _split(lines: list[str], separator: str) -> list[Row]:
    if len(separator) > 1 or separator in '"\r\n':
        return [(number, line.split(separator)) for number, line in enumerate(lines, 1)]
    reader = csv.reader(
        io.StringIO("\n".join(lines)), delimiter=separator, skipinitialspace=separator != " ", strict=True
    )
    try:
        return [(reader.line_num, cells) for cells in reader]
    except csv.Error:
        return [(number, _split_line(line, separator)) for number, line in enumerate(lines, 1)]


def _split_line(line: str, separator: str) -> list[str]:
    """One line by itself, so that a quote that is never closed cannot swallow the lines after it."""
    if line.count('"') % 2 or len(line) > csv.field_size_limit():
        return line.split(separator)
    line = re.sub(f'" +(?={re.escape(separator)}|$)', '"', line)
    try:
        return next(
            csv.reader([line], delimiter=separator, skipinitialspace=separator != " ", strict=True), []
        )
    except csv.Error:
        return line.split(separator)


def _one_line(number: int, line: str) -> list[Row]:
    """Words with commas between them, or Quizlet's cards with semicolons between them."""
    if sum(map(line.count, (*_COLUMN_MARKS, " "))) > _MOST_PIECES:
        raise too_many_rows()
    cards = [card for card in line.split(";") if card.strip()]
    if len(cards) > 1 and all(_SEPARATOR.search(card) for card in cards):
        rows = _split_as_guessed(cards, _guess_separator(cards, ""))
        return [(number, cells) for _, cells in rows]
    separator = _guess_separator([line], "")
    if separator in _COLUMN_MARKS and (separator != "\t" or line.strip().count("\t") > 1):
        return [(number, [cell]) for cell in _split_line(line, separator)]
    if separator in ("", "  ") and len(words := BULLET.sub("", line).split()) > 2:
        notice(translate("Each word of the line was taken by itself. Put commas between phrases."))
        return [(number, [word]) for word in words]
    return [(number, cells) for _, cells in _split_as_guessed([line], separator)]


def _run_of_words(lines: list[str]) -> list[Row]:
    """The words of lines such as "cat, dog, fish", or nothing if the lines look more like a table."""
    rows = [(number, line.strip().rstrip(",").split(", ")) for number, line in enumerate(lines, 1)]
    cells = [cell for _, row in rows for cell in row]
    if max(len(row) for _, row in rows) < 3 or any(
        "," in cell or '"' in cell or cell.isdigit() or len(cell.split()) > 2 for cell in cells
    ):
        return []
    notice(translate("Everything between commas was taken as a word. If this is a table, choose a column."))
    return [(number, [cell]) for number, row in rows for cell in row]


def without_markup(word: str) -> str:
    """Tags would be hidden as letters of the word. In a clue they may be meant, and stay."""
    return _without_markdown(_without_html(word) if _HTML.search(word) else word).strip()


def _without_markdown(text: str) -> str:
    """A list copied from a chat or a notes app has its words in **bold**, and may be fenced."""
    return _EMPHASIS.sub(r"\2", _FENCE.sub("", text))


def _without_html(cell: str) -> str:
    cell = re.sub(r"\{\{c\d+::([^{}]*?)(?:::[^{}]*)?\}\}", r"\1", cell[:20_000])
    cell = re.sub(r"\[sound:[^\[\]]*\]|</?(?:br|div|p|li)\b[^<>]*>", " ", cell, flags=re.IGNORECASE)
    return html.unescape(re.sub(r"</?[a-zA-Z][^<>]*>", "", cell))
