"""What surrounds a word in a list and is no part of it: tags, emphasis, quotes, bullets and numbers."""

import re
from html.parser import HTMLParser

from gamekit.wordsearch.alphabets import tidy

# An opening tag alone is not enough: <b> may be the clue to "bold".
HTML = re.compile(r"\[sound:|\{\{c\d+::|</\w+>|<!--|\S<br ?/?>|<img |&#?\w+;")
# What a spreadsheet shows for a failed formula or a missing value, in any of its languages.
LEFTOVER = re.compile(r"#[A-ZÀ-Ż¡¿][A-ZÀ-Ż/0_.]*[!?]|#(N/[AD]|NV)|#{2,}|Err:\d+|N/A|n/a|NaN|<NA>|\\N")
_ANKI = re.compile(r"\[sound:[^\[\]]*\]|\{\{c\d+::([^{}]*?)(?:::[^{}:]*)?\}\}", re.IGNORECASE)
_INSIDE_A_WORD = {"a", "b", "em", "font", "i", "mark", "s", "small", "span", "strong", "sub", "sup", "u"}
_EMPHASIS = re.compile(r"(?<![\w*`])(\*\*?|`)(?=\w)([^*`]+)(?<=\S)\1(?![\w*`])")
_WRAPPED = re.compile(r'^=?"([^"]*)"$|^[“„]([^“”„]*)[”“]$')
_LIST_MARK = re.compile(
    r"""  [-–—*+>]+\s(?:\[[ xX]?\]\s?)? | [-–—*](?=[^\W\d]) | [•·‣⁃∙→\u25a0-\u27bf\uf000-\uf8ff]\s?
        | \(?(?:[a-zA-Z]|[ivx]+)\)\s | (?P<letter>[a-zA-Z])\.\s
        | \(?(?:\d+\.)*(?P<number>\d{1,5}) (?:(?P<stop>\.\)|[.)\]](?!\d)|\s?[-–—:]\s)\s?|\s)""",
    re.VERBOSE,
)


class _TextExtractor(HTMLParser):
    text = ""

    def handle_data(self, data: str) -> None:
        self.text += "" if self.lasttag in self.CDATA_CONTENT_ELEMENTS else data

    def handle_starttag(self, tag: str, _attributes: object = None) -> None:
        self.text += "" if tag in _INSIDE_A_WORD else " "

    def handle_endtag(self, tag: str) -> None:
        self.lasttag = ""
        self.handle_starttag(tag)


def without_html(cell: str) -> str:
    parser = _TextExtractor()
    # Python's parser fails on unknown marked sections, and is slow on a long run of unclosed tags.
    parser.feed(re.sub(r"<(?![^<>]*>)", "&lt;", _ANKI.sub(r"\1", cell).replace("<![", "<!")))
    parser.close()
    return parser.text


def word(cell: str) -> str:
    """Tags would be hidden as letters of the word. In a clue they may be meant, and stay."""
    return tidy(without_html(cell) if HTML.search(cell) else cell).rstrip(" ,;")


def plain(cell: str) -> str:
    """Without the **emphasis** of a chat or a notes app, or quotes round the whole."""
    return _WRAPPED.sub(r"\1\2", _EMPHASIS.sub(r"\2", cell)).strip()


def without_list_marks(words: list[str]) -> list[str]:
    """A number or letter goes only if the list counts with it: "7 days" and "E. coli" are phrases."""
    marks = {index: mark for index, word in enumerate(words) if (mark := _LIST_MARK.match(word))}
    places = {i: int(m["number"] or ord(m["letter"])) for i, m in marks.items() if m["number"] or m["letter"]}
    taken, mostly = set(places.values()), 2 * len(places) >= sum(map(bool, words))
    for index, place in places.items():
        # Initials may run A, B, C by chance, but hardly on to D.
        counts = (
            taken >= set(b"ABCD")
            if marks[index][0].isupper()
            else not taken.isdisjoint((place - 1, place + 1))
        )
        if not (counts or mostly if marks[index]["stop"] else counts and mostly):
            del marks[index]
    return [word[marks[index].end() :] if index in marks else word for index, word in enumerate(words)]
