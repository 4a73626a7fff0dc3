"""Capitals, one to a cell, and the alphabets that fill the gaps between words."""

import re
import string
import unicodedata
from collections.abc import Iterable
from functools import lru_cache

from gamekit.language import translate
from gamekit.wordsearch.errors import PuzzleError, quoted

ALPHABETS = {
    "en": string.ascii_uppercase,
    "pl": "AĄBCĆDEĘFGHIJKLŁMNŃOÓPRSŚTUWYZŹŻ",
    "de": string.ascii_uppercase + "ÄÖÜ",
    "es": string.ascii_uppercase + "ÑÁÉÍÓÚ",
    "tr": "ABCÇDEFGĞHIİJKLMNOÖPRSŞTUÜVYZ",
    "el": "ΑΒΓΔΕΖΗΘΙΚΛΜΝΞΟΠΡΣΤΥΦΧΨΩ",
    "uk": "АБВГҐДЕЄЖЗИІЇЙКЛМНОПРСТУФХЦЧШЩЬЮЯ",
}
# For a language that is not above: the letters that its script's languages share.
SCRIPTS = {
    "LATIN": "ABCDEFGHIJKLMNOPRSTUVZ",
    "GREEK": ALPHABETS["el"],
    "CYRILLIC": "АБВГДЕЖЗКЛМНОПРСТУФХЦЧШ",
}
# For each language: the letters that point to it, and the others that do not rule it out.
_SIGNS = {
    "pl": ("ĄĆĘŁŃŚŹŻ", "Ó"),
    "tr": ("ĞİŞı", "ÇÖÜÂÎÛ"),
    "de": ("ÄÖÜẞ", "É"),
    "es": ("ÑÁÍÚ", "ÉÓÜ"),
    "el": (ALPHABETS["el"], "ΪΫ"),
    "uk": (ALPHABETS["uk"], ""),
}
# A stress mark on a Cyrillic vowel is a reading aid, and no part of the spelling.
_CYRILLIC_STRESS = re.compile("(?<=[аеєиіїоуыэюяё])\u0301", re.IGNORECASE)
_LIGATURES = re.compile("[\ufb00-\ufb06\u0132\u0133\u0149\uff21-\uff3a\uff41-\uff5a]")


def tidy(text: str) -> str:
    """One line, with accents composed, single plain spaces and nothing invisible."""
    if not text.isprintable():
        text = "".join(char for char in text if char.isprintable() or char.isspace())
    return " ".join(unicodedata.normalize("NFC", text).split())


def capitals(text: str, language: str = "") -> str:
    """`text` in capitals, each letter still one character: ß gives ẞ, and Greek drops its stress marks."""
    if language == "tr":
        text = text.replace("i", "İ")
    if text.isascii():
        return text.upper()
    text = _LIGATURES.sub(lambda match: unicodedata.normalize("NFKC", match[0]), text)
    # Python's own lower() turns İ into i and a separate dot.
    text = text.replace("i\u0307", "İ").replace("İ\u0307", "İ")
    return "".join(map(_capital, _CYRILLIC_STRESS.sub("", unicodedata.normalize("NFC", text))))


@lru_cache(maxsize=1024)
def _capital(char: str) -> str:
    if char == "ß":
        return "ẞ"
    if script_of(char) == "GREEK" and char.isalpha():
        parts = unicodedata.normalize("NFD", char)
        char = parts[0] + "\u0308" * ("\u0308" in parts)
    upper = unicodedata.normalize("NFC", char.upper())
    return upper if len(upper) == 1 else char


@lru_cache(maxsize=1024)
def script_of(char: str) -> str:
    return unicodedata.name(char, "?").split()[0]


@lru_cache(maxsize=1024)
def is_letter(char: str) -> bool:
    """Whether this can fill a cell. The Ukrainian apostrophe cannot, though Unicode calls it a letter."""
    return char.isalpha() and script_of(char) in SCRIPTS


def grid_letters(phrase: str, language: str = "") -> str:
    """The letters of a phrase as they go in the grid. Refuses what cannot be laid out a letter to a cell."""
    text = capitals(phrase, language)
    if all(map(is_letter, text)):
        return text
    for char in text:
        if is_letter(char):
            continue
        kind = unicodedata.category(char)
        if kind[0] == "N":
            raise PuzzleError(
                translate(
                    "{word} has a digit, and a grid holds only letters. Spell the number out.",
                    word=quoted(phrase),
                )
            )
        if kind[0] in "LM" and script_of(char) not in ("MODIFIER", "VARIATION"):
            raise PuzzleError(
                translate(
                    "{word} cannot be laid out one letter to a cell, because of {character}. "
                    "The Latin, Greek and Cyrillic alphabets work.",
                    word=quoted(phrase),
                    character=unicodedata.name(char, ascii(char)),
                )
            )
    return "".join(filter(is_letter, text))


def language_code(language: object) -> str:
    """The bare code: pl from PL or pl-PL."""
    match = re.fullmatch(r"([a-z]{2,3})([-_]\w+)*", str(language).strip().lower())
    if not match:
        raise PuzzleError(
            translate(
                "{value} is not a language code. Use one such as {known}.",
                value=quoted(language),
                known=", ".join(ALPHABETS),
            )
        )
    return match[1]


def guess_language(texts: Iterable[str]) -> str:
    """The language that the letters point to: "en" for plain A to Z, and "" when they do not tell."""
    text = "".join(texts)
    special = {char for char in set(capitals(text)) if not char.isascii() and is_letter(char)}
    special.update("ı" if "ı" in text else "")
    if not special:
        return "en"
    # Ç alone may be French, and Ö or Ü alone German. Together they are Turkish.
    if "Ç" in special and len(special) > 1 and special.issubset("ÇÖÜ"):
        return "tr"
    for language, (signs, others) in _SIGNS.items():
        if special.intersection(signs) and special.issubset(signs + others):
            return language
    return ""


def alphabet_for(letters: str, language: str) -> str:
    """The alphabet of a puzzle that has these letters: its language's, and any more that it uses."""
    own = sorted(set(letters))
    scripts = sorted({script_of(letter) for letter in own})
    base = ALPHABETS.get(language, "")
    if not base or (scripts and script_of(base[0]) not in scripts):
        base = "".join(SCRIPTS.get(script, "") for script in scripts) or ALPHABETS["en"]
    return base + "".join(letter for letter in own if letter not in base)
