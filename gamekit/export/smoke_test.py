"""Plays a game for a moment before it is shared, to see that it starts and which files it reads."""

import contextlib
import io
import linecache
import os
import sys
import traceback
from pathlib import Path
from typing import NamedTuple

from gamekit.engine.random_play import play_at_random
from gamekit.errors import UserError
from gamekit.export.assets import MEDIA
from gamekit.export.file_access import Watcher
from gamekit.export.modules import cannot_go
from gamekit.export.running import run_program
from gamekit.language import translate
from gamekit.notebook.program import Program
from gamekit.places import find, search_path
from gamekit.teaching.mistakes import explain

MOVES = 25
# The puzzle reader loads these only for some files.
LAZY_LIBRARIES = ("openpyxl", "reportlab")


class Trial(NamedTuple):
    size: tuple[int, int]
    files: set[str]
    notes: list[str]


def try_out(program: Program, named: set[str], may_hook: bool, moves: int) -> Trial:
    """Its `files` are the `named` ones and any others that it read. It takes the process over."""
    sys.dont_write_bytecode = True
    sys.path[:0] = [str(folder.resolve()) for folder in search_path()]
    # They tell what the game needs only if it is the game that loads them.
    for name in ("chardet", *LAZY_LIBRARIES):
        sys.modules.pop(name, None)
    watcher = Watcher()
    with watcher.watching(may_hook), contextlib.redirect_stdout(io.StringIO()):
        size, notes = _play(program, moves)
    if "chardet" in sys.modules:
        names = ", ".join(sorted(file.name for file in watcher.read if file.suffix.lower() not in MEDIA))
        raise UserError(translate("Save the game's text files as UTF-8 first: {names}", names=names))
    if library := next((name for name in LAZY_LIBRARIES if name in sys.modules), None):
        raise cannot_go(library)
    unnamed = watcher.read - {find(name).resolve() for name in named}
    return Trial(size, named | {*map(_name_of, unnamed)}, notes)


def _play(program: Program, moves: int) -> tuple[tuple[int, int], list[str]]:
    game = play = None
    try:
        game = run_program(program.cells, program.name)
        game.session.rules.check()
        started = game.headless(seed=0)
        started.run.picture()
        play_at_random(play := started, moves)
    except KeyboardInterrupt:
        raise
    except BaseException as error:
        words = explain(error, game.session.rules) if game else _in_a_cell(error)
        if not (game and play) or isinstance(error, OSError):
            raise UserError(translate("The game stops with an error:") + f"\n{words}") from None
        return game.size, [translate("In a trial with random moves, the game met an error:") + f"\n{words}"]
    return game.size, []


def _in_a_cell(error: BaseException) -> str:
    places = [(frame.f_code.co_filename, line) for frame, line in traceback.walk_tb(error.__traceback__)]
    lines = [linecache.getline(*place).strip() for place in places if place[0].startswith("<cell")]
    return "\n".join([*lines[-1:], f"{type(error).__name__}: {error}"])


def _name_of(file: Path) -> str:
    tops = [folder.resolve() for folder in search_path()]
    top = next((top for top in tops if file.is_relative_to(top)), tops[-1])
    return Path(os.path.relpath(file, top)).as_posix()
