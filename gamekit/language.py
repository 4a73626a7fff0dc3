"""The one setting that chooses the language, and the gettext catalogues behind it."""

import contextlib
import gettext
import io
import os
import re
import string
import unicodedata
from collections.abc import Iterator
from pathlib import Path

from gamekit.host import host
from gamekit.places import search_path, visible

ENGLISH = "en"
SHIPPED_CATALOGUES = Path(__file__).parent / "locale"

_chosen: tuple[str, gettext.NullTranslations] | None = None


def set_language(code: str | None) -> None:
    """Show every text in this language, such as "pl". None goes back to GAMEKIT_LANGUAGE, or English."""
    global _chosen
    _chosen = _open(code)


@contextlib.contextmanager
def language_restored() -> Iterator[None]:
    """A language that is set inside lasts only until the end."""
    global _chosen
    before = _current()
    try:
        yield
    finally:
        _chosen = before


def current_language() -> str:
    """The code of the language in use."""
    return _current()[0]


def translate(message: str, plural: str | None = None, /, **values: object) -> str:
    """`message` in the chosen language, with its {names} filled in.

    Give `plural` too when the wording depends on the number `n`:
    translate("{n} point", "{n} points", n=5)
    """
    catalogue = _current()[1]
    if plural is None:
        # gettext keeps a catalogue's header under the empty message.
        text = catalogue.gettext(message) if message else message
    else:
        count = values.get("n")
        if not isinstance(count, int):
            count = 1 if count == 1 else 2
        text = catalogue.ngettext(message, plural, abs(count))
    return text.format(**values) if values else text


def alphabetical(name: str) -> list[str]:
    """A key that puts Łucja between Lucyna and Marek, and 2 before 10, whatever the computer's locale."""
    padded = re.sub(r"\d+", lambda number: number[0].zfill(12), name.casefold())
    return [unicodedata.normalize("NFD", letter).replace("ł", "l\u0335") for letter in padded]


def placeholders(text: str) -> set[str]:
    """The {names} that a message expects."""
    return {name for _, name, _, _ in string.Formatter().parse(text) if name is not None}


def _current() -> tuple[str, gettext.NullTranslations]:
    global _chosen
    if _chosen is None:
        _chosen = _open(None)
    return _chosen


def _folders() -> list[Path]:
    """Where catalogues are looked for. A teacher's own come first, so that they win."""
    own = os.environ.get("GAMEKIT_LOCALE")
    return [*([Path(own)] if own else []), *(top / "locale" for top in search_path()), SHIPPED_CATALOGUES]


def catalogue_files(language: str | None = None) -> list[Path]:
    """Those of one language or of all, the strongest first. Each is in a folder named for its own."""
    files = (file for folder in _folders() for file in visible(folder, "*/*.po"))
    return [file for file in files if language in (None, file.parent.name.lower())]


def _open(code: str | None) -> tuple[str, gettext.NullTranslations]:
    code = str(code or os.environ.get("GAMEKIT_LANGUAGE") or ENGLISH).strip()
    chosen = catalogue_files(code.lower())
    if not chosen and code.lower() != ENGLISH:
        known = ", ".join(sorted({ENGLISH, *(file.parent.name for file in catalogue_files())}))
        raise ValueError(f"There is no catalogue for the language {code!r}. Choose one of: {known}.")
    catalogue = gettext.NullTranslations()
    for file in chosen:
        catalogue.add_fallback(read_catalogue(file))
    return code.lower(), catalogue


def read_catalogue(file: Path) -> gettext.GNUTranslations:
    """Read a .po file directly, so that a translator has no compiling step."""
    return gettext.GNUTranslations(io.BytesIO(compiled_catalogue(file)))


def compiled_catalogue(file: Path) -> bytes:
    if not host().has_babel:
        return file.read_bytes()
    from babel.messages import mofile, pofile

    try:
        source = io.StringIO(file.read_text("utf-8-sig"))
        messages = pofile.read_po(source, abort_invalid=True)
        for message in messages:
            if message.id and (unknown := _names_in(message.string or "") - _names_in(message.id)):
                raise ValueError(f"line {message.lineno} uses {{{min(unknown)}}}, which the English lacks")
    except (pofile.PoFileError, ValueError) as error:
        raise ValueError(f"The catalogue {file} cannot be read: {error}") from None
    # Babel would fill a blank plural with its English, which would hide the next catalogue's translation.
    for message in list(messages):
        if message.pluralizable and not all(message.string or [""]):
            messages.delete(message.id, message.context)
    messages.charset = "utf-8"
    compiled = io.BytesIO()
    mofile.write_mo(compiled, messages)
    return compiled.getvalue()


def _names_in(forms: str | tuple[str, ...] | list[str]) -> set[str]:
    return placeholders(forms if isinstance(forms, str) else " ".join(forms))
