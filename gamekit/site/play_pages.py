"""A site's play/ folder: the page that opens a link or one of its own games, and all that this fetches."""

import asyncio
import contextlib
import gzip
import json
from collections.abc import Iterable, Iterator, Mapping
from functools import partial
from pathlib import Path
from typing import Any

from gamekit.display.helper import SAVING
from gamekit.errors import UserError
from gamekit.export.bundle import bundle
from gamekit.export.game_archive import GameArchive, digest, earlier_digests
from gamekit.export.link import LARGEST_ARCHIVE, LONGEST_FRAGMENT, VERSION, shipped_files
from gamekit.export.packed import gzip_in
from gamekit.export.packing import Packer
from gamekit.export.page import empty_page, player_script, policy, scripts
from gamekit.export.runtime import runtime
from gamekit.export.source import Source, read_source
from gamekit.language import ENGLISH, catalogue_files, current_language, set_language, translate
from gamekit.lessons.originals import NOTEBOOKS
from gamekit.places import working_in
from gamekit.site.front_page import Card
from gamekit.site.python import PYODIDE_PARTS, add_with_digest, pyodide_files
from gamekit.stream.page import joined
from gamekit.templates import render

BROWSER = Path(__file__).parent / "browser/play"
# Enough to see which files a game reads as it begins. The pictures that it names are found by reading.
MOVES = 2


def player_pages(notebooks: Path, cards: list[Card], homes: Mapping[str, str]) -> dict[str, bytes]:
    """By path from the site's root. `play/?game=NAME` plays one of the `cards`, and `play/#...` a link."""
    games = {card.name: read_source(notebooks / card.notebook) for card in cards}
    archives = {name: _packed(source) for name, source in games.items()}
    named = [*shipped_files().items(), *(each for game in archives.values() for each in game.files.items())]
    files = {digest(content): content for _, content in named}
    catalogues = _catalogues({source.file.parent for source in games.values()} or {Path.cwd()})
    sources = (source for archive in archives.values() for source in archive.sources)
    python, pages = runtime(), {f"play/files/{mark}": content for mark, content in files.items()}
    add = partial(add_with_digest, pages)
    pages |= pyodide_files()
    paths = dict(PYODIDE_PARTS)
    paths["library"] = add("play/library", gzip_in(python.parts["library"]))
    paths["bundle"] = add(
        "play/kit", gzip.compress(bundle(sources, catalogues, is_for_any_game=True), mtime=0)
    )
    texts, players = {}, {}
    for language, found in catalogues.items():
        with speaking(language, found[0].parents[2] if found else Path.cwd()):
            texts[language] = _texts() | {"homePage": homes.get(language, "index.html")}
            players[language] = add("play/player", empty_page(python.lock).encode())
    index = {
        "parts": {
            part: {"path": path, "size": len(pages[path]), "gzipped": part not in PYODIDE_PARTS}
            for part, path in paths.items()
        },
        "players": players,
        "games": {
            name: add("play/games/game", archive.written(left_out=files))
            for name, archive in archives.items()
        },
        "about": {
            card.name: {"notebook": f"{NOTEBOOKS}/{card.notebook}", "words": card.how_to_play or card.words}
            for card in cards
        },
        "files": {digest(content): name for name, content in named},
        "aliases": {old: mark for mark, content in files.items() for old in sorted(earlier_digests(content))},
    }
    return pages | {"play/index.json": json.dumps(index).encode(), "play/index.html": _page(texts).encode()}


@contextlib.contextmanager
def speaking(language: str, notebooks: Path) -> Iterator[None]:
    """A teacher's own catalogues lie beside the lessons."""
    earlier = current_language()
    try:
        with working_in(notebooks):
            try:
                set_language(language)
            except ValueError as error:
                raise UserError(str(error)) from None
            yield
    finally:
        set_language(earlier)


def _packed(source: Source) -> GameArchive:
    """In English unless its cells say otherwise, whichever language the site is built in."""
    try:
        with speaking(ENGLISH, source.file.parent):
            here = source._replace(file=Path(source.file.name).absolute())
            return asyncio.run(Packer(here, MOVES).pack())
    except UserError as refusal:
        raise UserError(f"{source.file}: {refusal}") from None


def _catalogues(folders: Iterable[Path]) -> dict[str, list[Path]]:
    """A teacher's own are found from a game's folder."""
    found: dict[str, list[Path]] = {ENGLISH: []}
    for folder in sorted(folders):
        with working_in(folder):
            for file in map(Path.resolve, catalogue_files()):
                if file not in (files := found.setdefault(file.parent.name.lower(), [])):
                    files.append(file)
    return found


def _page(texts: Mapping[str, Any]) -> str:
    borrowed = scripts("packed", "game_archive", "game_frame", "keys", "saves")
    script = borrowed + SAVING + joined(BROWSER, ".js")
    limits = {"version": VERSION, "longest": LONGEST_FRAGMENT, "largest": LARGEST_ARCHIVE}
    # The frame inherits this policy and adds its own. `frame-src` keeps it from going to any address.
    rules = policy(script, player_script()) + "; connect-src 'self'; frame-src 'none'"
    return render(
        BROWSER / "play.html",
        policy=rules,
        details=json.dumps({"limits": limits, "texts": texts}),
        style=joined(BROWSER, ".css"),
        script=script,
        texts=texts,
    )


def _texts() -> dict[str, str]:
    return {
        "sent": translate("Someone sent you a game"),
        "play": translate("Play"),
        "change": translate("Change it"),
        "download": translate("Download as a notebook"),
        "again": translate("Play my version"),
        "cell": translate("Cell {n}"),
        "yours": translate("Its new link:"),
        "copy": translate("Copy the link"),
        "copied": translate("Copied!"),
        "tooLong": translate("Your version is too long for a link. To keep it, download it as a notebook."),
        "keys": translate("Keys:"),
        "space": translate("space"),
        "kept": translate("You have a different {name} already, so the game uses yours."),
        "code": translate("Read the code"),
        "files": translate("Its files"),
        "home": translate("More games"),
        "safe": translate("When you press Play, the game cannot reach the internet or your own work."),
        "warning": translate(
            "Someone else wrote this code. Once you run it, it can change your files. "
            "So read it first. Then put it with your lessons, and choose Run → Run All Cells."
        ),
        "loading": translate("Fetching Python. It is slow only the first time."),
        "noScript": translate("This page needs a browser with JavaScript."),
        "empty": translate(
            "There is no game in this link. Copy the whole link, with all that follows the #."
        ),
        "damaged": translate("This link is damaged or cut off. Ask for the whole link again, or for a file."),
        "oversized": translate("This link is too large to open. Ask for the game as a file."),
        "newer": translate("A newer gamekit made this link. Ask for the game as a file."),
        "unknown": translate("This site has no game called {name}."),
        "missing": translate("The game needs {name}, which this site lacks. Ask for the game as a file."),
        "offline": translate("The game could not be fetched. Check your connection, and reload the page."),
        "old": translate("This browser is too old for the game. Try a newer one."),
        "unfit": translate("This game cannot be made into a notebook, because of its file {name}."),
        "full": translate("A game from a link has no more room for saves."),
    }
