"""Notes the files that a game reads as it is tested, and keeps it from changing any by accident."""

import builtins
import functools
import io
import os
import sys
import sysconfig
import traceback
from collections.abc import Callable
from pathlib import Path
from typing import Any, Literal

from gamekit.export.assets import DATA, MEDIA
from gamekit.language import translate
from gamekit.places import KIT, search_path, visible

LIBRARIES = (str(KIT), *(sysconfig.get_path(name) for name in ("stdlib", "purelib", "platlib")))
WRITING = os.O_WRONLY | os.O_RDWR
CHANGES = ("os.remove", "os.rename", "os.mkdir", "os.rmdir", "os.truncate")
# The functions that raise those audit events, for a process that must be left without a hook.
FUNCTIONS = {
    **{(owner, "open"): "open" for owner in (builtins, io, os)},
    **{(os, name): f"os.{name}" for name in ("listdir", "scandir", "remove", "rename", "mkdir", "rmdir")},
    (os, "unlink"): "os.remove",
    (os, "replace"): "os.rename",
    (os, "truncate"): "os.truncate",
}


class FileAccess:
    """An audit hook hears more than wrappers do, but it cannot be removed, and slows every `id`."""

    def __init__(self, may_hook: bool) -> None:
        self.read: set[Path] = set()
        self.refusals: list[str] = []
        self._wrapped = {} if may_hook else {place: getattr(*place) for place in FUNCTIONS}
        self._is_on = False

    def __enter__(self) -> "FileAccess":
        if not self._wrapped:
            sys.addaudithook(self._hear)
        for place, function in self._wrapped.items():
            setattr(*place, self._heard(function, FUNCTIONS[place]))
        self._is_on = True
        return self

    def __exit__(self, *_error: object) -> None:
        self._is_on = False
        for place, function in self._wrapped.items():
            setattr(*place, function)

    def _heard(self, function: Callable[..., Any], event: str) -> Callable[..., Any]:
        @functools.wraps(function)
        def wrapper(*values: Any, **options: Any) -> Any:
            path = values[0] if values else options.get("file", options.get("path"))
            how = values[1] if values[1:] else options.get("mode", options.get("flags", "r"))
            flags = (WRITING if set(how) & set("wax+") else 0) if isinstance(how, str) else how
            self._hear(event, (path, None, flags))
            return function(*values, **options)

        return wrapper

    def _hear(self, event: str, values: tuple[Any, ...]) -> None:
        if not (self._is_on and event in ("open", "os.listdir", "os.scandir", *CHANGES)):
            return
        if isinstance(values[0], int):
            return
        name = os.fsdecode(values[0] or ".")
        if event in CHANGES or (event == "open" and values[2] & WRITING):
            sentence = translate("The game changes {name}, which a web page cannot keep. Use world.save.")
            self.refusals.append(sentence.format(name=name))
            raise PermissionError(self.refusals[-1])
        self._is_on = False
        try:
            if event == "open":
                # A library reads the system's files too, as Babel does the time zone.
                if _whose_doing() != "library" or not os.path.isabs(name) or _is_nearby(name):
                    self._note(Path(name))
            elif _whose_doing() == "game" and os.path.isdir(name):
                # It may pick any file of a folder that it lists.
                for file in visible(Path(name)):
                    if file.suffix.lower() in (MEDIA if Path(name).samefile(".") else MEDIA + DATA):
                        self._note(file)
        finally:
            self._is_on = True

    def _note(self, file: Path) -> None:
        if os.path.isfile(file) and file.suffix not in (".py", ".pyc", ".po"):
            nearby = (folder.resolve() for folder in search_path())
            is_library = str(file.absolute()).startswith(LIBRARIES)
            if not is_library or any(str(folder).startswith(str(KIT)) for folder in nearby):
                self.read.add(file.resolve())


def _is_nearby(name: str) -> bool:
    return Path(name).resolve().is_relative_to(search_path()[-1].resolve())


def _whose_doing() -> Literal["game", "kit", "library"]:
    """Whose code is at a file or a folder, directly or through glob or pathlib."""
    for frame, _ in traceback.walk_stack(sys._getframe(2)):
        module = frame.f_globals.get("__name__", "").partition(".")[0]
        if module == "gamekit" and frame.f_globals is not globals():
            return "kit"
        if module not in ("gamekit", "glob", "pathlib", "os"):
            return "library" if frame.f_code.co_filename.startswith(("<frozen", *LIBRARIES)) else "game"
    return "library"
