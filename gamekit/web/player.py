"""The host inside a page. It runs on Pyodide, from a bundle; browser/player.js is its other half."""

import json
import os
import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any

from gamekit.language import set_language
from gamekit.live.saves import keep_saves_in
from gamekit.stream.driver import Driver
from gamekit.teaching.mistakes import explain
from gamekit.web.stand_ins import stand_in

# Deep enough for a path such as ../../puzzles/space.json.
FOLDER = Path("/home/player/of/this/one/game")


class BrowserStore:
    """Saves, in the page's localStorage."""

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


class Player:
    """`page` has `send`, `show`, `read` and `write`. What passes either way is JSON."""

    def __init__(self, bundle: str, page: Any) -> None:
        game = json.loads(Path(bundle, "game.json").read_bytes())
        stand_in(game["locales"])
        from gamekit.web.running import run_program

        _move_in(Path(bundle, "files"), game["files"])
        os.environ["GAMEKIT_LANGUAGE"] = game["language"]
        set_language(None)
        keep_saves_in(BrowserStore(page))
        self._page, self._shown = page, ""
        self._session = run_program(game["cells"], game["name"]).session
        self.roles = json.dumps(list(self._session.rules.functions))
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


def _move_in(numbered: Path, names: list[str]) -> None:
    FOLDER.mkdir(parents=True)
    os.chdir(FOLDER)
    sys.path.insert(0, str(FOLDER))
    for number, name in enumerate(names):
        Path(name).parent.mkdir(parents=True, exist_ok=True)
        Path(name).write_bytes((numbered / str(number)).read_bytes())
