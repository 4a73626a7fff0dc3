"""Plays a game for a moment before it is shared, to see that it starts and which files it reads."""

import contextlib
import io
import linecache
import os
import sys
import sysconfig
import traceback
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

import gamekit
from gamekit.engine.rehearsal import rehearse
from gamekit.language import translate
from gamekit.places import find, search_path
from gamekit.refusal import Refusal
from gamekit.teaching.mistakes import explain
from gamekit.web.belongings import DATA, MEDIA
from gamekit.web.modules import cannot_go
from gamekit.web.program import Program
from gamekit.web.running import run_program

MOVES = 25
KIT = os.path.dirname(gamekit.__file__)
LIBRARIES = (KIT, *(sysconfig.get_path(name) for name in ("stdlib", "purelib", "platlib")))
WRITING = os.O_WRONLY | os.O_RDWR
CHANGES = ("os.remove", "os.rename", "os.mkdir", "os.rmdir", "os.truncate")
# The puzzle reader loads these only for some files.
LAZY_LIBRARIES = ("openpyxl", "reportlab")


class Trial(NamedTuple):
    size: tuple[int, int]
    files: set[str]
    notes: list[str]


def try_out(program: Program, named: set[str]) -> Trial:
    """Its `files` are the `named` ones and any others that it read. It needs a process of its own."""
    sys.dont_write_bytecode = True
    sys.path[:0] = [str(folder.resolve()) for folder in search_path()]
    watcher = _Watcher()
    with watcher.watching(), contextlib.redirect_stdout(io.StringIO()):
        size, notes = _play(program)
    if "chardet" in sys.modules:
        names = ", ".join(sorted(file.name for file in watcher.read if file.suffix.lower() not in MEDIA))
        raise Refusal(translate("Save the game's text files as UTF-8 first: {names}", names=names))
    if library := next((name for name in LAZY_LIBRARIES if name in sys.modules), None):
        raise cannot_go(library)
    unnamed = watcher.read - {find(name).resolve() for name in named}
    return Trial(size, named | {*map(_name_of, unnamed)}, notes)


def _play(program: Program) -> tuple[tuple[int, int], list[str]]:
    game = play = None
    try:
        game = run_program(program.cells, program.name)
        game.session.rules.check()
        started = game.headless(seed=0)
        started.run.picture()
        rehearse(play := started, MOVES)
    except KeyboardInterrupt:
        raise
    except BaseException as error:
        words = explain(error, game.session.rules) if game else _in_a_cell(error)
        if not (game and play) or isinstance(error, OSError):
            raise Refusal(translate("The game stops with an error:") + f"\n{words}") from None
        return game.size, [translate("In a trial with random moves, the game met an error:") + f"\n{words}"]
    return game.size, []


def _in_a_cell(error: BaseException) -> str:
    places = [(frame.f_code.co_filename, line) for frame, line in traceback.walk_tb(error.__traceback__)]
    lines = [linecache.getline(*place).strip() for place in places if place[0].startswith("<cell")]
    return "\n".join([*lines[-1:], f"{type(error).__name__}: {error}"])


class _Watcher:
    """It also keeps a game that plays itself from changing the pupil's files by accident."""

    def __init__(self) -> None:
        self.read: set[Path] = set()
        self._written: list[str] = []
        self._is_on = False

    @contextlib.contextmanager
    def watching(self) -> Iterator[None]:
        sys.addaudithook(self._hear)
        self._is_on = True
        try:
            yield
        finally:
            self._is_on = False
            if self._written:
                sentence = translate("The game changes {name}, which a web page cannot keep. Use world.save.")
                raise Refusal(sentence.format(name=self._written[0]))

    def _hear(self, event: str, values: tuple[Any, ...]) -> None:
        if not (self._is_on and event in ("open", "os.listdir", "os.scandir", *CHANGES)):
            return
        if isinstance(values[0], int):
            return
        name = os.fsdecode(values[0] or ".")
        if event in CHANGES or (event == "open" and values[2] & WRITING):
            self._written.append(name)
            raise PermissionError(name)
        self._is_on = False
        try:
            if event == "open":
                self._note(Path(name))
            elif _is_the_games_doing() and os.path.isdir(name):
                # It may pick any file of a folder that it lists.
                for file in Path(name).iterdir():
                    if file.suffix.lower() in (MEDIA if Path(name).samefile(".") else MEDIA + DATA):
                        self._note(file)
        finally:
            self._is_on = True

    def _note(self, file: Path) -> None:
        if os.path.isfile(file) and file.suffix not in (".py", ".pyc", ".po"):
            nearby = (folder.resolve() for folder in search_path())
            is_library = str(file.absolute()).startswith(LIBRARIES)
            if not is_library or any(str(folder).startswith(KIT) for folder in nearby):
                self.read.add(file.resolve())


def _is_the_games_doing() -> bool:
    """Whether its own code is listing a folder, directly or through glob or pathlib."""
    for frame, _ in traceback.walk_stack(sys._getframe(2)):
        module = frame.f_globals.get("__name__", "").partition(".")[0]
        if module not in ("glob", "pathlib", "os"):
            return module != "gamekit" and not frame.f_code.co_filename.startswith(("<frozen", *LIBRARIES))
    return False


def _name_of(file: Path) -> str:
    tops = [folder.resolve() for folder in search_path()]
    top = next((top for top in tops if file.is_relative_to(top)), tops[-1])
    return Path(os.path.relpath(file, top)).as_posix()
