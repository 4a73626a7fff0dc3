"""From a file or its bytes to text, in whichever encoding it was saved."""

import codecs
import os
import re
from contextlib import suppress
from pathlib import Path

from gamekit.language import translate
from gamekit.wordsearch import limits
from gamekit.wordsearch.alphabets import ALPHABETS, guess_language
from gamekit.wordsearch.errors import PuzzleError, notice, quoted

Bytes = bytes | bytearray | memoryview

# UTF-32 comes first, as its mark begins with UTF-16's.
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
    (codecs.BOM_UTF8, "utf-8"),
)
# The earliest wins a tie. General detectors need far more text than a word list has.
_CODE_PAGES = (
    "Windows-1250",
    "Windows-1252",
    "Windows-1254",
    "Windows-1251",
    "Windows-1253",
    "ISO-8859-2",
    "CP852",
    "Macintosh",
)
_UNLIKELY = re.compile(
    r"""
      [^\x00-\x7f\w\s“”„‘’«»…–—•·°€£§¿¡]   # a rare symbol
    | [\x80-\x9f¹²³¼½¾ªºµƒˇˆ]               # a control code, or a symbol that counts as a letter
    | (?<=\w)[¿¡£§•„«] | [»£](?=[^\W\d])    # punctuation in the wrong place
    | (?<=\w)[“”‘°·](?=\w)
    | [a-zA-Z][Ͱ-ӿ] | [Ͱ-ӿ][a-zA-Z]         # two scripts in a word
    | (?<![a-zA-Z])[À-ɏ]{4}(?![a-zA-Z]) | [À-ɏ]{5}   # accents and nothing else
    | [а-яα-ω][А-ЯΑ-ΩΆ-Ώ] | ς\w | [ΰΐ]      # Greek read as Cyrillic, or the reverse
    | (?i:[бвгджзклмнпрстфхцчшщ]й | \b[бвгджзклмнпрстфхцчшщ]{4,}\b)   # the same, by its lack of vowels
    | [ńŃ][aeiouáéíóúAEIOUÁÉÍÓÚ] | [ñÑ](?![aeiouáéíóúAEIOUÁÉÍÓÚ])   # ń and ñ share a byte
    """,
    re.VERBOSE,
)
_OUR_ALPHABETS = re.compile("[\x00-ſΆ-ώЀ-џҐґ‐-…]*")
_CONTROL = re.compile("[\x00-\x08\x0e-\x1b]")


def read_bytes(path: str | os.PathLike[str]) -> bytes:
    """A file's bytes, without reading far past the limit."""
    try:
        with Path(path).expanduser().open("rb") as file:
            return file.read(limits.FILE_BYTES + 1)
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
    text = data if isinstance(data, str) else _decode(bytes(data), encoding)
    # Old Windows programs end a file with Ctrl+Z.
    text = text.replace("\ufeff", "").rstrip("\x1a\x00")
    _refuse_binary(text)
    text = re.sub("\r+\n|[\r\x85\u2028\u2029]", "\n", re.sub("\r+", "\r", text))
    if "\ufffd" in text:
        raise lost_letter(text.count("\n", 0, text.index("\ufffd")) + 1)
    return text


def _refuse_binary(text: str) -> None:
    if _CONTROL.search(text) or text.startswith(("%PDF", "{\\rtf")):
        raise PuzzleError(translate("This is not a text file. Save it as plain text, or paste the text."))


def _decode(data: bytes, encoding: str | None) -> str:
    encoding = encoding or _unicode_encoding(data)
    try:
        text = data.decode(encoding or "utf-8")
        if encoding or not _is_polish_capitals(data):
            return text
    except LookupError:
        raise PuzzleError(translate("There is no encoding called {name}.", name=quoted(encoding))) from None
    except UnicodeError:
        if encoding:
            raise PuzzleError(
                translate("The file is not valid {encoding}. Save it again as UTF-8.", encoding=encoding)
            ) from None
    _refuse_binary(data.decode("latin-1").rstrip("\x1a\x00"))
    encoding = min(_CODE_PAGES, key=lambda page: _oddness(data, page))
    notice(
        translate(
            "The file was read as {encoding}. If any letters look wrong, save it as UTF-8.", encoding=encoding
        )
    )
    return data.decode(encoding)


def _is_polish_capitals(data: bytes) -> bool:
    """In Windows-1250, the ÓŁ of STÓŁ and the ĘŚ of GĘŚ happen to be valid UTF-8 too."""
    words = [word for word in re.findall(rb"[a-zA-Z\x80-\xff]+", data) if not word.isascii()]
    text = b"".join(words).decode("Windows-1250", "replace")
    return bool(re.fullmatch(f"[{ALPHABETS['pl']}]+", text)) and bool(re.search("[A-Z]", text))


def unscrambled(text: str) -> str:
    """Żółw from Å»Ã³Å‚w, which is what Excel makes of UTF-8 that has no byte-order mark."""
    for page in () if text.isascii() else _CODE_PAGES[:2]:
        with suppress(UnicodeError):
            mended = text.encode(page).decode()
            if _OUR_ALPHABETS.fullmatch(mended) and not _UNLIKELY.search(mended):
                return mended
    return text


def lost_letter(line: int) -> PuzzleError:
    return PuzzleError(
        translate(
            "Line {line} lost a letter when it was saved. Type it again, and save the file as UTF-8.",
            line=line,
        )
    )


def _unicode_encoding(data: bytes) -> str | None:
    for mark, encoding in _MARKS:
        if data.startswith(mark):
            return encoding
    # Without a mark, UTF-16 shows in every other byte, which is below 5 in all our alphabets.
    for high_bytes, encoding in ((data[1:400:2], "utf-16-le"), (data[0:400:2], "utf-16-be")):
        if len(data) % 2 == 0 and sum(byte < 5 for byte in high_bytes) > 0.7 * len(high_bytes):
            return encoding
    return None


def _oddness(data: bytes, encoding: str) -> float:
    """How unlike real words the bytes are when read this way."""
    try:
        text = data.decode(encoding)[:50_000]
    except UnicodeError:
        return float("inf")
    words = [word for word in re.findall(r"[^\W\d_]+", text) if not word.isascii()]
    odd_case = sum(not (word.isupper() or word[1:] == word[1:].lower()) for word in words)
    no_language = sum(not guess_language([word]) for word in words[:200]) / 200
    return len(_UNLIKELY.findall(text)) + odd_case + no_language + 0.5 * (not guess_language(words))
