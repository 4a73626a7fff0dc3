"""From a file or its bytes to text."""

import os
import re
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from gamekit.language import translate
from gamekit.wordsearch import limits
from gamekit.wordsearch.errors import PuzzleError, notice, quoted

Bytes = bytes | bytearray | memoryview

UNICODE = ("UTF-8", "UTF-8-SIG", "UTF-16", "UTF-16-LE", "UTF-16-BE", "UTF-32")
CODE_PAGES = {
    "pl": ("Windows-1250", "ISO-8859-2", "CP852"),
    "de": ("Windows-1252", "MacRoman"),
    "tr": ("Windows-1254",),
    "es": ("Windows-1252", "MacRoman"),
    "el": ("Windows-1253",),
    "uk": ("Windows-1251",),
}
# A word list is too short a text to tell every encoding in the world apart.
ENCODINGS = (*UNICODE, *dict.fromkeys(page for pages in CODE_PAGES.values() for page in pages))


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


def as_text(data: str | Bytes, encoding: str | None = None, candidates: Sequence[str] = ENCODINGS) -> str:
    """Text with plain line ends and no byte-order mark."""
    check_size(data)
    if not isinstance(data, str):
        # Old Windows programs end a file with Ctrl+Z, which chardet takes for a sign of binary data.
        encoding = encoding or _detected(bytes(data).rstrip(b"\x1a"), candidates)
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
    text = data.replace("\ufeff", "").rstrip("\x1a\x00")
    if re.search("[\x00-\x08\x0e-\x1b]", text) or text.startswith(("%PDF", "{\\rtf")):
        raise _not_text()
    return re.sub("\r{1,2}\n|[\r\x85\u2028\u2029]", "\n", text)


def _detected(data: bytes, candidates: Sequence[str]) -> str:
    # Loading chardet would cost every pupil's kernel 37 MB, only to open the lesson's puzzle.
    with suppress(UnicodeError):
        if "UTF-8" in candidates and "\0" not in data.decode().rstrip("\0"):
            return "UTF-8"
    import chardet

    found = chardet.detect(data, include_encodings=candidates, max_bytes=len(data), no_match_encoding=None)
    if not (encoding := found["encoding"]):
        raise _not_text()
    if encoding.upper() not in UNICODE:
        guess = translate("The file was read as {encoding}.", encoding=encoding)
        remedy = translate("If any letters look wrong, choose another encoding, or save it as UTF-8.")
        notice(f"{guess} {remedy}", "--encoding")
    return encoding


def _not_text() -> PuzzleError:
    return PuzzleError(translate("This is not a text file. Save it as plain text, or paste the text."))
