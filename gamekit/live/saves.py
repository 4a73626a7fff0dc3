"""Keeps what a game saves between visits. The host says where."""

import dis
import hashlib
import json
import os
from pathlib import Path, PureWindowsPath
from types import FrameType
from typing import Any
from urllib.parse import unquote

from gamekit import files
from gamekit.engine.inputs import Saved
from gamekit.engine.saving import MOST_SAVED_LETTERS, read_value, written
from gamekit.host import host
from gamekit.language import translate

VERSION = 1
FOLDER = ".gamekit-saves"
# JSON may spend several bytes on a letter, and a line on a name.
LARGEST_FILE = 30 * MOST_SAVED_LETTERS


def notebook_of_this_kernel() -> Path:
    """Jupyter and Voilà start a kernel in its notebook's folder, and each has a way to name the file."""
    path = os.environ.get("JPY_SESSION_NAME") or unquote(os.environ.get("SCRIPT_NAME", ""))
    # A Windows path may hold either kind of slash.
    return Path(PureWindowsPath(path).name or "notebook").absolute()


class NotebookFolder:
    """A file for each of one notebook's games, in a hidden folder beside it."""

    def __init__(self, notebook: Path) -> None:
        self._notebook = notebook

    @classmethod
    def of_this_kernel(cls) -> "NotebookFolder":
        return cls(notebook_of_this_kernel())

    def read(self, name: str) -> bytes | None:
        try:
            with self._file(name).open("rb") as file:
                return file.read(LARGEST_FILE)
        except FileNotFoundError:
            return None

    def write(self, name: str, content: bytes) -> None:
        self._file(name).parent.mkdir(exist_ok=True)
        files.replace(self._file(name), content)

    def _file(self, name: str) -> Path:
        return self._notebook.parent / FOLDER / f"{self._notebook.stem}.{name}.json"


def name_of_new_game(frame: FrameType, start: object) -> str:
    """The variable that the cell is about to give the game. It outlasts edits, moves and a kernel restart.

    A game that gets none is known by its `start`.
    """
    while frame.f_code.co_name.isidentifier() and frame.f_back:
        frame = frame.f_back
    following = next(
        (each for each in dis.get_instructions(frame.f_code) if each.offset > frame.f_lasti), None
    )
    if following and following.opname in ("STORE_NAME", "STORE_GLOBAL"):
        return str(following.argval)
    name = getattr(start, "__name__", "")
    return name if name.isidentifier() and name != "start" else "game"


class Saves:
    """One game's saved values. Nothing here raises: `notices` say what went wrong."""

    def __init__(self, name: str) -> None:
        self._damage = self._failure = ""
        self._name, self._store = name, host().store
        self._stored: dict[str, str] = {}
        self._unwritten: dict[str, str] = {}
        self._last_written = b""
        self._damaged: bytes | None = None

    @property
    def notices(self) -> list[str]:
        return [notice for notice in (self._damage, self._failure) if notice]

    def read(self) -> Saved:
        """The store is read afresh, since the game may be open in two places."""
        self._look_in_store()
        return self._stored | self._unwritten

    def keep(self, values: dict[str, str]) -> None:
        self._unwritten |= values
        if not (values and self._store and self._look_in_store()):
            return
        content = json.dumps({"version": VERSION, "values": self._stored | self._unwritten}, indent=1)
        try:
            if self._damaged:
                mark = hashlib.sha256(self._damaged).hexdigest()[:8]
                self._store.write(f"{self._name}.damaged-{mark}", self._damaged)
            self._store.write(self._name, content.encode())
        except OSError as error:
            self._cannot_keep(error)
        else:
            self._stored |= self._unwritten
            self._unwritten, self._failure, self._last_written = {}, "", content.encode()

    def _look_in_store(self) -> bool:
        """False if the store must be left as it is."""
        self._damaged = content = None
        try:
            content = self._store.read(self._name) if self._store else None
            if content and content == self._last_written:  # Checking every value again would be slow.
                return True
            self._last_written = b""
            found: Any = {"version": VERSION, "values": {}} if content is None else json.loads(content)
            if found["version"] > VERSION:
                self._cannot_keep(translate("A newer gamekit wrote this game's saves."))
                return False
            self._stored = {name: written(read_value(text)) for name, text in found["values"].items()}
        except OSError as error:
            self._cannot_keep(error)
            return False
        except Exception:  # Two parsers, each with many ways to refuse.
            self._damaged = content
            self._damage = translate("This game's saves are damaged, so it starts without them.")
        return True

    def _cannot_keep(self, reason: object) -> None:
        self._failure = translate("Saves will last only until this game is closed. {reason}", reason=reason)
