"""Tells a list's titles and column names from its words."""

import re

from gamekit.wordsearch.reading.tables import BULLET, Row

_WORD_NAMES = re.compile(
    "words?|terms?|vocab(ulary)?|word ?list|phrases?|front|answers?|słow[oa]|słówk[oa]|wyrazy?|hasł[oa]"
    "|pojęci[ea]|słownictwo|odpowiedź|wort|wörter|begriff|vokabeln?|palabras?|término|kelime|sözcük"
    "|λέξη|λέξεις|слов[оа]|термін"
)
# As likely to be the first word of a list, unless written as a name is.
_ALSO_WORDS = re.compile("term|phrase|front|answer|wyraz|hasło|pojęcie|odpowiedź")
_CLUE_NAMES = re.compile(
    "clues?|hints?|definitions?|meanings?|translations?|description|back|questions?|znaczenie|definicja"
    "|tłumaczenie|podpowiedź|wskazówka|opis|pytanie|bedeutung|übersetzung|hinweis|definición|pista"
    "|significado|traducción|anlam|tanım|ipucu|ορισμός|σημασία|μετάφραση|значення|переклад|підказка"
)
_OTHER_NAMES = re.compile(
    r"no|nr|l\.? ?p|id|#|№|number|numer|index|notes?|uwagi|example|przykład|category|kategoria|level|tags?"
    r"|date|data|topic|unit|column ?\d+|kolumna ?\d+|unnamed: \d+"
    "|english|polish|german|spanish|french|turkish|greek|ukrainian|deutsch|englisch|español|inglés|türkçe"
    "|(po )?(angielsk|polsk|niemieck|hiszpańsk|francusk|ukraińsk)[iu]|en|pl|de"
)
_TOPIC = (
    "lesson|unit|week|chapter|part|page|class|grade|list|vocabulary|spellings?|total|lekcja|rozdział|tydzień"
    "|część|strona|klasa|lista|słówka|słownictwo|temat|razem|suma|lektion|kapitel|lección|unidad|ders|урок"
)
# A comment, a line that introduces others, or something like "Unit 3".
_HEADING = re.compile(rf"(#|//).*|.*:|({_TOPIC})\b.*[\d:].*", re.IGNORECASE)
_TITLE = re.compile(r".*(:|\s\d|\d\s).*|.*\b(vocabulary|word list|słówka|słownictwo)\b.*", re.IGNORECASE)
_ROWS_ABOVE_HEADER = 10


def _name(cell: str) -> str:
    return re.sub(r"\s*\(.*\)$", "", cell.lower()).strip(" .:*").replace("_", " ")


def names_words(cell: str) -> bool:
    return bool(_WORD_NAMES.fullmatch(_name(cell)))


def names_clues(cell: str) -> bool:
    return bool(_CLUE_NAMES.fullmatch(_name(cell)))


def _is_name(cell: str) -> bool:
    return names_words(cell) or names_clues(cell) or bool(_OTHER_NAMES.fullmatch(_name(cell)))


def _filled(cells: list[str]) -> list[str]:
    return [cell for cell in cells if cell]


def is_heading(cells: list[str]) -> bool:
    """Whether a row anywhere in the list is surely not a word."""
    first = next(filter(None, cells))
    return bool(_HEADING.fullmatch(first)) and (len(_filled(cells)) == 1 or not first.endswith(":"))


def find_header(rows: list[Row]) -> int | None:
    """The index of the row that names the columns. Only titles may come before it."""
    wide = sum(len(_filled(cells)) > 1 for _, cells in rows) > len(rows) // 2
    for index, (_, cells) in enumerate(rows[:_ROWS_ABOVE_HEADER]):
        filled, below = _filled(cells), [cells for _, cells in rows[index + 1 : index + 4]]
        known = sum(map(_is_name, filled))
        names_first = names_words(filled[0]) and not _ALSO_WORDS.fullmatch(filled[0])
        if len(filled) > 1:
            numbered = any(cell.rstrip(".").isdigit() for cell in filled)
            over_numbers = bool(below and cells[0]) and all(row[0].rstrip(".").isdigit() for row in below)
            evident = known > 1 or over_numbers or names_first or _alone_in_capitals(rows, index)
            if evident and not numbered:
                return index
        elif not wide and below and names_first:
            return index
        if not (_is_title(rows, index) or (wide and len(filled) == 1)):
            break
    return None


def _is_capitalised(cell: str) -> bool:
    """T-shirt has a capital by its spelling, and says nothing of how the list is written."""
    return cell[:1].isupper() and cell[1:2] != "-"


def _alone_in_capitals(rows: list[Row], index: int) -> bool:
    """Whether each cell of this row starts with a capital, and none below it does."""
    below = [cell for _, cells in rows[index + 1 :] for cell in cells]
    return (
        len(rows) - index > 3
        and all(cell[0].isupper() for cell in _filled(rows[index][1]))
        and not any(map(_is_capitalised, below))
    )


def count_titles(rows: list[Row]) -> int:
    """How many rows at the top of a list with no header are titles."""
    count = 0
    while count < min(len(rows) - 1, _ROWS_ABOVE_HEADER) and _is_title(rows, count):
        count += 1
    return count


def _is_title(rows: list[Row], index: int) -> bool:
    line, cells = rows[index]
    filled = _filled(cells)
    if is_heading(cells) or filled[0].endswith(":"):
        return True
    after = rows[index + 1 : index + 3]
    stands_apart = len(after) == 2 and line + 1 < after[0][0] == after[1][0] - 1
    if len(filled) > 1:
        return stands_apart and bool(_TITLE.fullmatch(filled[0]))
    firsts = [_filled(row)[0] for _, row in rows[index + 1 :]]
    # "20 animals" is a title, but not where the list goes on "21 cat", "22 dog".
    numbered = all(re.match(r"\d+\s", first) for first in [filled[0], *firsts[:1]])
    if _TITLE.fullmatch(filled[0]) and not numbered:
        return True
    above_table = bool(after) and all(len(_filled(row)) > 1 for _, row in after)
    if above_table and len(filled[0].split()) > 2:
        return True
    if len(firsts) > 1 and all(map(BULLET.match, firsts)) and not BULLET.match(filled[0]):
        return True
    # A word in small letters is only a word, with a stray empty line after it or a clue missing.
    capital = filled[0][0].isupper()
    return (stands_apart and (capital or " " in filled[0])) or (
        above_table and capital and len(firsts) > 1 and not any(map(_is_capitalised, firsts))
    )
