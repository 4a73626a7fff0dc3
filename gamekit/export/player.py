"""The host inside a page. It runs on Pyodide, from a bundle; browser/worker.js is its other half."""

import json
import os
import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any

from gamekit.errors import UserError
from gamekit.export import bare_host  # noqa: F401
from gamekit.game import Game
from gamekit.host import set_host
from gamekit.language import SHIPPED_CATALOGUES, set_language, translate
from gamekit.notebook.program import error_in_cell, run_program
from gamekit.notebook.running import main_names
from gamekit.stream.driver import Driver
from gamekit.teaching.mistakes import explain

# Deep enough for a path such as ../../puzzles/space.json.
FOLDER = Path("/home/player/of/this/one/game")
EMPTY_CATALOGUE = b"\xde\x12\x04\x95" + bytes(24)


class BrowserStore:
    """Saves, which the page keeps."""

    def __init__(self, page: Any) -> None:
        self._page = page

    def read(self, name: str) -> bytes | None:
        return self._ask(self._page.read, name).encode() or None

    def write(self, name: str, content: bytes) -> None:
        self._ask(self._page.write, name, content.decode())

    def _ask(self, function: Callable[..., str], *values: str) -> str:
        try:
            return function(*values)
        except Exception as error:  # A private window may have no storage, and any may be full.
            raise OSError(str(error)) from None


async def start(bundle: str, game_as_json: str, page: Any) -> "Player | None":
    """`page` has `send`, `show`, `refuse`, `read` and `write`. What passes either way is JSON."""
    game = json.loads(game_as_json)
    set_host(store=BrowserStore(page))
    _write_files(Path(bundle, "files"), game["files"], game["modules"])
    _choose_language(game["language"])
    try:
        return Player(await run_program(game["cells"], game["name"], main_names()), page)
    except UserError as refusal:
        page.refuse(str(refusal))
    except (Exception, SystemExit) as error:  # A link's cells can be changed on its page.
        page.refuse(translate("The game needs code that fails:") + f"\n{error_in_cell(error)}")
    return None


class Player:
    def __init__(self, game: Game, page: Any) -> None:
        self._page, self._shown, self._session = page, "", game.session
        self.roles = json.dumps(list(self._session.rules.functions))
        self.size = json.dumps(game.size)
        self._driver = Driver(self._session, self._send, self._show)

    def receive(self, message: str) -> None:
        self._driver.receive(json.loads(message))

    def _send(self, message: dict[str, Any], buffers: list[bytes]) -> None:
        self._page.send(json.dumps(message), *buffers)

    def _show(self, _sliding: bool) -> None:
        session = self._session
        news = {
            "playing": self._driver.stream.playing,
            "error": str(explain(session.error, session.rules)) if session.error else "",
            "notices": [*session.save_notices(), *self._driver.troubles],
            "printed": list(session.printed),
        }
        if (shown := json.dumps(news)) != self._shown:
            self._shown = shown
            self._page.show(shown)


def _write_files(numbered: Path, names: list[str], modules: dict[str, str]) -> None:
    """A file's name may lead out of any folder, so they come numbered."""
    FOLDER.mkdir(parents=True)
    os.chdir(FOLDER)
    sys.path.insert(0, str(FOLDER))
    files = {name: (numbered / str(number)).read_bytes() for number, name in enumerate(names)}
    for name, content in (files | {name: text.encode() for name, text in modules.items()}).items():
        Path(name).parent.mkdir(parents=True, exist_ok=True)
        Path(name).write_bytes(content)


def _choose_language(language: str) -> None:
    """A link may be in a language that its site lacks. The kit's texts then stay in English."""
    if not (folder := SHIPPED_CATALOGUES / language).exists():
        folder.mkdir(parents=True)
        (folder / "compiled.po").write_bytes(EMPTY_CATALOGUE)
    os.environ["GAMEKIT_LANGUAGE"] = language
    set_language(None)
