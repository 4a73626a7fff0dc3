"""Lends this process to a game's trial, for where there can be no other, and puts it back as it was."""

import builtins
import contextlib
import os
import random
import sys
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

from gamekit.engine.drawing.images import look_at_files_again
from gamekit.host import hosted
from gamekit.notebook.cells import unheard
from gamekit.places import search_path


@contextlib.contextmanager
def borrowed_process(folder: Path) -> Iterator[None]:
    with contextlib.ExitStack() as undo:
        undo.callback(look_at_files_again)
        undo.callback(os.chdir, os.getcwd())
        undo.callback(random.setstate, random.getstate())
        undo.callback(sys.setrecursionlimit, sys.getrecursionlimit())
        undo.callback(_put_back_environment, dict(os.environ))
        # The language is among these.
        for name, module in list(sys.modules.items()):
            if name.partition(".")[0] in ("gamekit", "builtins"):
                undo.callback(vars(module).update, dict(vars(module)))
        for name, value in {"path": [*sys.path], "dont_write_bytecode": True}.items():
            undo.callback(setattr, sys, name, getattr(sys, name))
            setattr(sys, name, value)
        os.chdir(folder)
        undo.callback(_put_back_modules, dict(sys.modules), [top.resolve() for top in search_path()])
        undo.enter_context(unheard())
        look_at_files_again()
        undo.enter_context(hosted(store=None))
        vars(builtins)["input"] = _no_input
        yield


def forget_modules(paths: Iterable[str]) -> None:
    """So that a trial gets its own copies of the pupil's modules, and is seen reading their files."""
    tops = {path.partition("/")[0].removesuffix(".py") for path in paths} - sys.stdlib_module_names
    for name in [name for name in sys.modules if name.partition(".")[0] in tops]:
        del sys.modules[name]


def _no_input(prompt: object = "") -> str:
    raise EOFError("EOF when reading a line")


def _put_back_environment(before: dict[str, str]) -> None:
    for name in os.environ.keys() - before.keys():
        del os.environ[name]
    os.environ.update({name: value for name, value in before.items() if os.environ.get(name) != value})


def _put_back_modules(before: dict[str, Any], folders: list[Path]) -> None:
    """A library that the trial loaded stays, but no module of the game's own `folders` does."""
    tops = {name.partition(".")[0] for name in sys.modules.keys() - before.keys()} - {"gamekit"}
    own = [top for top in tops if any(_holds(folder, top) for folder in folders)]
    forget_modules(own)
    sys.modules.update(before)


def _holds(folder: Path, module: str) -> bool:
    return (folder / module).is_dir() or (folder / f"{module}.py").is_file()
