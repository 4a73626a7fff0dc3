"""From a file or its bytes to text."""

import json
import os
import re
from contextlib import suppress
from pathlib import Path

from gamekit.files import read_at_most
from gamekit.language import translate
from gamekit.wordsearch import limits
from gamekit.wordsearch.errors import PuzzleError, notice, quoted

Bytes = bytes | bytearray | memoryview

# A word list is too short for statistics. An old code page fits if it spells each word in some language.
# Small letters are held to more than capitals are, since a grid has those in any order.
_SPELLINGS = {
    "pl": "(?:(?i:[a-ząćęłóśźż])|Ń|ń(?![aeiouy]))+",
    "es": "(?:(?i:[a-záéíóúü])|Ñ|ñ(?=[aeiouáéíóú]))+",
    "de": "(?i:[a-zäöüßé])+",
    "fr": "(?i:[a-zàâçéèêëîïôœùûü])+",
    "it": "(?i:[a-zàèéìòù])+",
    "pt": "(?i:[a-záàâãçéêíóôõú])+",
    "tr": "(?i:[a-zçğıİöşüâîû])+",
    "el": "(?:[Α-ΫΆ-Ώά-ίαβγ-ρσ-ώ]|ς$)+",
    "uk": "(?i:[а-яёєіїґ])+",
}
_CENTRAL, _WESTERN = ("pl", "de"), ("es", "de", "fr", "it", "pt")
_CODE_PAGES = {
    "Windows-1250": _CENTRAL,
    "Windows-1252": _WESTERN,
    "Windows-1254": ("tr", "de"),
    "Windows-1253": ("el",),
    "Windows-1251": ("uk",),
    "ISO-8859-2": _CENTRAL,
    "CP852": _CENTRAL,
}
_SHORT_TEXT = 40
_PUNCTUATION = "‘’‚“”„«»…–—•·°²€\xa0"


def read_bytes(path: str | os.PathLike[str]) -> bytes:
    """A file's bytes, without reading far past the limit."""
    try:
        return read_at_most(Path(path).expanduser(), limits.FILE_BYTES + 1)
    except FileNotFoundError:
        raise PuzzleError(translate("There is no file called {name}.", name=quoted(path))) from None
    except (OSError, ValueError, RuntimeError) as error:
        reason = getattr(error, "strerror", None) or error
        raise PuzzleError(
            translate("{name} cannot be read: {reason}.", name=quoted(path), reason=reason)
        ) from None


def check_size(data: str | Bytes) -> None:
    if len(data) > limits.FILE_BYTES:
        raise PuzzleError(
            translate("The file is too large. The limit is {limit} MB.", limit=limits.FILE_BYTES // 10**6)
        )


def as_text(data: str | Bytes, encoding: str | None = None) -> str:
    """Text with plain line ends and no byte-order mark."""
    check_size(data)
    if not isinstance(data, str):
        encoding = encoding or _unicode(bytes(data)) or _code_page(bytes(data))
        try:
            data = bytes(data).decode(encoding)
        except LookupError:
            raise PuzzleError(
                translate("There is no encoding called {name}.", name=quoted(encoding))
            ) from None
        except ValueError:
            raise PuzzleError(
                translate("The file is not valid {encoding}. Save it again as UTF-8.", encoding=encoding)
            ) from None
    return re.sub("\r{1,2}\n|[\r\x85\u2028\u2029]", "\n", _plain(data))


def _plain(text: str) -> str:
    # Old Windows programs end a file with Ctrl+Z.
    text = text.replace("\ufeff", "").rstrip("\x1a\x00")
    if re.search("[\x00-\x08\x0e-\x1b]", text) or text.startswith(("%PDF", "{\\rtf")):
        raise PuzzleError(translate("This is not a text file. Save it as plain text, or paste the text."))
    return text


def _unicode(data: bytes) -> str | None:
    if (marked := json.detect_encoding(data)) != "utf-8":
        return marked
    for encoding in ("UTF-16-BE", "UTF-16-LE"):
        # With no byte-order mark, and a first letter outside Latin-1. Only one order has line ends.
        with suppress(UnicodeError):
            if b"\0" in data.rstrip(b"\0") and "\n" in data.decode(encoding):
                return encoding
    with suppress(UnicodeError):
        # In Windows-1250, the ÓŁ of STÓŁ, the ÓŻ of RÓŻA and the ĘŚ of GĘŚ happen to be valid UTF-8 too.
        if not re.search("[A-Z][\u04e3\u04ef\u028c](?![a-z])", data.decode()):
            return "UTF-8"
    return None


def _code_page(data: bytes) -> str:
    """The one that fits. If several give different letters, or none fits, the teacher has to say."""
    _plain(data.decode("latin-1"))
    words = [word for word in dict.fromkeys(re.findall(rb"[A-Za-z\x80-\xff]+", data)) if not word.isascii()]
    marks = _PUNCTUATION + "¿" * (b"?" in data) + "¡" * (b"!" in data)
    fitting = [page for page, languages in _CODE_PAGES.items() if _fits(words, page, languages, marks)]
    # Its letters are the punctuation of Windows, so it would put every apostrophe in doubt.
    if not fitting and _fits(words, "MacRoman", _WESTERN, marks):
        fitting = ["MacRoman"]
    # Greek capitals pass for Cyrillic, but only a very short Cyrillic text, with no А or Т, passes for Greek.
    if fitting == ["Windows-1253", "Windows-1251"] and sum(map(len, words)) > _SHORT_TEXT:
        del fitting[1]
    choices = fitting or [*_CODE_PAGES]
    telling = [word for word in words if len({word.decode(page, "replace") for page in choices}) > 1]
    samples: dict[str, str] = {}
    for page in choices:
        samples.setdefault(quoted(b" ".join((telling or words)[:3]).decode(page, "replace")), page)
    if telling or not fitting:
        cause = translate(
            "The file is not in UTF-8, and its letters are in doubt: {readings}.",
            readings="; ".join(f"{page}: {sample}" for sample, page in samples.items()),
        )
        raise PuzzleError(f"{cause} {translate('Choose its encoding, or save it as UTF-8.')}", "--encoding")
    taken = translate("The file was read as {encoding}.", encoding=choices[0])
    remedy = translate("If {words} looks wrong, choose another encoding.", words=next(iter(samples)))
    notice(f"{taken} {remedy}", "--encoding")
    return choices[0]


def _fits(words: list[bytes], page: str, languages: tuple[str, ...], marks: str) -> bool:
    spelling = re.compile("|".join(_SPELLINGS[language] for language in languages))

    def is_a_word(text: str) -> bool:
        if text.isascii() or (len(text) == 1 and not text.isalpha()):
            return text.isprintable() and text != "\ufffd"
        cased = text.replace("ß", "")
        return bool(spelling.fullmatch(text)) and (cased[1:] == cased[1:].lower() or cased.isupper())

    return all(map(is_a_word, re.split(f"[ {marks}]", b" ".join(words).decode(page, "replace"))))
