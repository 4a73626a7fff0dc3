"""Tells a list's titles and column names from its words."""

import re
import unicodedata
from functools import cache

from gamekit.wordsearch.alphabets import ALPHABETS
from gamekit.wordsearch.reading.markup import without_list_marks
from gamekit.wordsearch.reading.tables import Row

_NAMES = {
    "word": "words?|vocab(ulary)?|word ?list|słow[oa]|słówk[oa]|wyrazy|słownictwo|wort|wörter|vokabeln?"
    "|palabras?|mots?|parol[ae]|kelime|sözcük|λέξη|λέξεις|слов[оа]",
    # These name a column of words too, but are as likely to be the first word of a list.
    "term": "terms?|phrases?|front|answers?|name|wyraz|hasł[oa]|pojęci[ea]|odpowiedź|nazwa|termin|begriff"
    "|término|terme|термін",
    "clue": "clues?|hints?|definitions?|meanings?|translations?|description|back|questions?|znaczenie|opis"
    "|definicja|tłumaczenie|podpowiedź|wskazówka|pytanie|bedeutung|übersetzung|hinweis|definición|pista"
    "|significado|traducción|traduction|définition|traduzione|anlam|tanım|ipucu|ορισμός|σημασία|μετάφραση"
    "|значення|переклад|підказка",
    "other": r"no|nr|l\.? ?p|id|#|№|number|numer|index|notes?|uwagi|example|przykład|category|kategoria|level"
    r"|tags?|date|data|topic|unit|(column|kolumna|unnamed:) ?\d+|en|pl|de|es|fr",
}
_ROWS_AT_THE_TOP = 10


@cache
def _languages() -> set[str]:
    # A kernel that only plays need not load Babel.
    from babel import Locale, localedata

    locales = [Locale(code) for code in (*ALPHABETS, "fr", "it") if localedata.exists(code)]
    names = {name.lower() for each in locales for code, name in each.languages.items() if len(code) == 2}
    return names | {re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFD", name)) for name in names}


def kind_of(cell: str) -> str:
    """What a column with this name holds: a key of _NAMES, "language", or "" if it is no known name."""
    name = re.sub(r" ?\(.*\)$", "", cell[:50].lower()).strip(" .:*").replace("_", " ")
    known = [kind for kind, names in _NAMES.items() if re.fullmatch(names, name)]
    # Such as "English word" or "słowo po polsku".
    parts = [
        part for part in re.sub(r"\b(po|język) (\w+)[iu]\b", r"\2i", name).split() if part not in _languages()
    ]
    if known or not name or parts == name.split():
        return known[0] if known else ""
    return kind_of(" ".join(parts)) if parts else "language"


def find(rows: list[Row], header: bool | None, in_columns: bool) -> tuple[list[str], dict[int, str]]:
    """The names of the columns, and remarks on the rows that are headings, or may be, by their indexes."""
    filled = [[*filter(None, cells)] for _, cells in rows]
    top, names = 0, []
    for i in range(min(len(rows), _ROWS_AT_THE_TOP)):
        gap = len(rows) > i + 2 and rows[i][0] + 1 < rows[i + 1][0] == rows[i + 2][0] - 1
        # Whatever is alone in its row above a table's header, or set off from it, is a title too.
        may_name = i == top or (filled[i][1:] and not any(above[1:] for above in filled[top:i]))
        if may_name and is_header(filled[i], filled[i + 1 :], in_columns):
            top, names = i + 1, rows[i][1]
            break
        over_header = gap and filled[i + 1][1:] and is_header(filled[i + 1], filled[i + 2 :], in_columns)
        if over_header or (i == top < len(rows) - 1 and _is_title(filled[i:], gap)):
            top = i + 1
    if header and not names:
        top, names = top + 1, rows[top][1]
    body = [i for i in range(top, len(rows)) if rows[i][1] != names and not _is_heading(filled[i])]
    remarks = dict.fromkeys(set(range(len(rows))) - set(body), "heading")
    if 2 * sum(len(filled[i]) > 1 for i in body) >= len(body):
        remarks |= {i: "whole" for i in body if not filled[i][1:] and not filled[i][0].isalpha()}
    if body and not names and _may_be_heading([filled[i] for i in body[:20]], in_columns):
        remarks[body[0]] = "first"
    return names, remarks


def _is_heading(row: list[str]) -> bool:
    """A comment, or a line that introduces others, anywhere in the list."""
    return bool(re.fullmatch(r"(# |//).*" if row[1:] else r"(#(?!\S*[!?]$)|//).*|.*:|\[.*\]", row[0]))


def is_header(row: list[str], below: list[list[str]], in_columns: bool) -> bool:
    """Whether this row names the columns. "English - angielski" does not, above "German - niemiecki"."""
    numbered = [len(x) == len(row) and x[0].rstrip(".").isdecimal() for x in (row, *below[:_ROWS_AT_THE_TOP])]
    if row[1:] and below and all(numbered[1:]) and not numbered[0]:
        return True
    kinds = [kind_of(cell) for cell in row[:20]]
    if set(kinds) == {"language"} and (not below or kind_of(below[0][0]) == "language"):
        return False
    mostly = sum(map(bool, kinds)) >= max(2, len(kinds) / 2) and set(kinds) != {"clue"}
    return mostly or (kinds[0] == "word" and bool(below) and (in_columns if row[1:] else not below[0][1:]))


def _is_title(rows: list[list[str]], gap: bool) -> bool:
    """Whether the first row stands apart: by an empty line, or by lacking what the next ones have."""
    openings = [row[0] for row in rows[:4]]
    marked = [old != new for old, new in zip(openings, without_list_marks(openings), strict=True)]
    # A word in small letters is only a word, with a stray empty line after it or a clue missing.
    lone = not rows[0][1:] and (openings[0][0].isupper() or " " in openings[0])
    apart = all(marked[1:]) or (lone and (gap or all(row[1:] for row in rows[1:4])))
    return _is_heading(rows[0]) or (apart and len(rows) > 2 and not marked[0])


def _may_be_heading(rows: list[list[str]], in_columns: bool) -> bool:
    """Whether the first row reads like columns' names, or is alone in its capitals or in its width."""
    if in_columns and rows[0][1:] and all(cell[0].isupper() for cell in rows[0]):
        return True
    traits = [
        (x[0][0].isupper() and x[0][1:2].isalpha(), x[0].isupper(), not x[1:], bool(x[1:])) for x in rows
    ]
    alone = len(rows) > 1 and any(first and not any(rest) for first, *rest in zip(*traits, strict=True))
    return alone or any(map(kind_of, rows[0]))
