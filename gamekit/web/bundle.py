"""All the Python that a page needs, as one zip: the kit, and a game with its files."""

import importlib
import io
import json
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

from babel import Locale
from babel.messages import mofile, pofile
from babel.messages.catalog import Catalog

import gamekit
from gamekit.language import ENGLISH, SHIPPED_CATALOGUES, catalogue_files, current_language
from gamekit.web.modules import KIT_FOLDERS, imports
from gamekit.web.program import Program
from gamekit.web.runtime import zipped
from gamekit.wordsearch.alphabets import ALPHABETS

KIT = Path(gamekit.__file__).parent
LIBRARIES = ("tinycss2", "webencodings")
IN_THE_PAGE = ("__init__.py", "running.py", "stand_ins.py", "player.py")
PUZZLES = "wordsearch"


def bundle(program: Program, modules: Mapping[str, str], files: Mapping[str, bytes]) -> bytes:
    """A file's name may lead out of any folder, so files are numbered, and game.json has their names."""
    sources = [*program.cells, *modules.values()]
    imported = {name for source in sources for name, _ in imports(source)}
    has_puzzles = any(name.startswith(f"gamekit.{PUZZLES}") for name in imported)
    everything = {**files, **{path: text.encode() for path, text in modules.items()}}
    game = {
        "cells": program.cells,
        "name": program.name,
        "files": list(everything),
        "language": current_language(),
        "locales": _locales() if has_puzzles else {},
    }
    return zipped(
        dict(_code(has_puzzles))
        | dict(_catalogue("\n".join(sources)))
        | {f"files/{number}": content for number, content in enumerate(everything.values())}
        | {"game.json": json.dumps(game).encode()}
    )


def _code(has_puzzles: bool) -> Iterator[tuple[str, bytes]]:
    folders = [KIT / name for name in KIT_FOLDERS if has_puzzles or name != PUZZLES]
    kit = [*KIT.glob("*.py"), *(KIT / "web" / name for name in IN_THE_PAGE)]
    kit += [file for folder in folders for file in folder.rglob("*") if file.suffix in (".py", ".txt")]
    yield from ((file.relative_to(KIT.parent).as_posix(), file.read_bytes()) for file in sorted(kit))
    for name in LIBRARIES:
        folder = Path(importlib.import_module(name).__path__[0])
        yield from ((f"{name}/{file.name}", file.read_bytes()) for file in sorted(folder.glob("*.py")))


def _catalogue(code: str) -> Iterator[tuple[str, bytes]]:
    """One, compiled. From a course's or a teacher's, it takes only what the kit or the game can ask for."""
    language = current_language()
    files = [file for file in catalogue_files() if file.parent.name.lower() == language]
    if language == ENGLISH and not files:
        return
    kit = {each.id for file in SHIPPED_CATALOGUES.glob("*/*.po") for each in _read(file)}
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
    compiled = io.BytesIO()
    mofile.write_mo(compiled, merged)
    yield f"gamekit/locale/{language}/compiled.po", compiled.getvalue()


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
