"""The part of the kit that a page needs, as one zip."""

import importlib
import io
import json
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path
from typing import Any

from babel import Locale
from babel.messages import mofile, pofile
from babel.messages.catalog import Catalog

from gamekit.export.modules import KIT_FOLDERS, imports
from gamekit.export.runtime import compiled, zipped
from gamekit.language import SHIPPED_CATALOGUES
from gamekit.places import KIT, visible
from gamekit.wordsearch.alphabets import ALPHABETS

LIBRARIES = ("tinycss2", "webencodings")
IN_THE_PAGE = ("__init__.py", "bare_host.py", "player.py")
PUZZLES = "wordsearch"
LOCALES = "locales.json"
# Where browser/worker.js unpacks it.
FOLDER = "/bundle"
AT_THE_START = ["import gamekit.export.player", "import gamekit.wordsearch"]


def bundle(sources: Iterable[str], catalogues: Mapping[str, list[Path]], is_for_any_game: bool) -> bytes:
    """For games with these `sources`. `catalogues` are each language's files, the strongest first."""
    sources = list(sources)
    imported = (name for source in sources for name, _ in imports(source))
    has_puzzles = is_for_any_game or any(name.startswith(f"gamekit.{PUZZLES}") for name in imported)
    kit = {
        name: file for name, file in compiled_kit().items() if has_puzzles or PUZZLES not in name.split("/")
    }
    texts = {
        f"gamekit/locale/{language}/compiled.po": _compiled(language, files, "\n".join(sources))
        for language, files in catalogues.items()
        if files
    }
    return zipped(kit | texts | ({} if has_puzzles else {LOCALES: b"{}"}))


def compiled_kit() -> dict[str, bytes]:
    return compiled(kit_sources(), FOLDER, AT_THE_START)


def kit_sources() -> dict[str, bytes]:
    return dict(_code()) | {LOCALES: json.dumps(_locales()).encode()}


def _code() -> Iterator[tuple[str, bytes]]:
    kit = [*visible(KIT, "*.py"), *(KIT / "export" / name for name in IN_THE_PAGE)]
    inside = (file for name in KIT_FOLDERS for file in visible(KIT / name, "**/*"))
    kit += [file for file in inside if file.suffix in (".py", ".txt")]
    yield from ((file.relative_to(KIT.parent).as_posix(), file.read_bytes()) for file in kit)
    for name in LIBRARIES:
        folder = Path(importlib.import_module(name).__path__[0])
        yield from ((f"{name}/{file.name}", file.read_bytes()) for file in visible(folder, "*.py"))


def _compiled(language: str, files: list[Path], code: str) -> bytes:
    """One catalogue. From a course's or a teacher's, it takes only what the kit or the game can ask for."""
    kit = {each.id for file in visible(SHIPPED_CATALOGUES, "*/*.po") for each in _read(file)}
    merged = Catalog(charset="utf-8", fuzzy=False)
    for catalogue in map(_read, reversed(files)):
        plurals = (
            {"Plural-Forms": catalogue.plural_forms} if catalogue.locale or catalogue.num_plurals > 2 else {}
        )
        merged.mime_headers = [*plurals.items(), ("Language", language)]
        for each in catalogue:
            english = each.id if isinstance(each.id, str) else each.id[0]
            if english and each.string and not each.fuzzy and (each.id in kit or english in code):
                merged.delete(english)
                merged[each.id] = each
    written = io.BytesIO()
    mofile.write_mo(written, merged)
    return written.getvalue()


def _read(file: Path) -> Catalog:
    return pofile.read_po(io.StringIO(file.read_text("utf-8-sig")))


def _locales() -> dict[str, Any]:
    """The little that puzzles ask of Babel."""
    locales = {code: Locale(code) for code in (*ALPHABETS, "fr", "it")}
    return {
        code: {
            "display_name": each.display_name,
            "languages": {short: name for short, name in each.languages.items() if len(short) == 2},
        }
        for code, each in locales.items()
    }
