"""Gives a notebook's cells a fresh start in this process, and then puts back what they commonly change."""

import asyncio
import contextlib
import os
import random
import sys
from collections.abc import Iterator
from pathlib import Path
from types import ModuleType

from gamekit.engine.drawing.images import look_at_files_again
from gamekit.export.file_access import LIBRARIES
from gamekit.host import hosted
from gamekit.language import language_restored
from gamekit.notebook.cells import without_listeners
from gamekit.places import search_path, working_in


@contextlib.contextmanager
def restoring_process(folder: Path) -> Iterator[None]:
    """Call it while an event loop runs."""
    with contextlib.ExitStack() as undo:
        undo.enter_context(language_restored())
        undo.callback(look_at_files_again)
        undo.callback(_restore_environment, dict(os.environ))
        undo.callback(random.setstate, random.getstate())
        undo.callback(sys.setrecursionlimit, sys.getrecursionlimit())
        undo.callback(setattr, sys, "path", [*sys.path])
        undo.callback(setattr, sys, "dont_write_bytecode", sys.dont_write_bytecode)
        undo.callback(_cancel_cells_tasks, asyncio.all_tasks())
        undo.enter_context(working_in(folder))
        undo.enter_context(without_listeners())
        undo.enter_context(hosted(store=None))
        undo.callback(sys.modules.update, {"__main__": sys.modules["__main__"], **_take_out_own_modules()})
        undo.callback(_take_out_own_modules)
        undo.callback(os.chdir, os.getcwd())
        sys.path[:0] = [str(top.resolve()) for top in search_path()]
        sys.dont_write_bytecode = True
        # A plot's window would wait for someone to close it.
        os.environ["MPLBACKEND"] = "agg"
        random.seed(0)
        look_at_files_again()
        yield


def own_loaded_modules() -> list[str]:
    """Those that came from the notebook's folder."""
    top = os.path.join(search_path()[-1].resolve(), "")
    specs = {name: getattr(module, "__dict__", {}).get("__spec__") for name, module in [*sys.modules.items()]}
    places = {
        name: str(spec.origin or next(iter(spec.submodule_search_locations or ()), ""))
        for name, spec in specs.items()
        if spec and name != "__main__"
    }
    return [
        name for name, place in places.items() if place.startswith(top) and not place.startswith(LIBRARIES)
    ]


def _take_out_own_modules() -> dict[str, ModuleType]:
    return {name: sys.modules.pop(name) for name in own_loaded_modules()}


def _restore_environment(before: dict[str, str]) -> None:
    for name in os.environ.keys() - before.keys():
        del os.environ[name]
    os.environ.update({name: value for name, value in before.items() if os.environ.get(name) != value})


def _cancel_cells_tasks(before: "set[asyncio.Task[object]]") -> None:
    for task in asyncio.all_tasks() - before:
        if (code := getattr(task.get_coro(), "cr_code", None)) and code.co_filename.startswith("<cell"):
            task.cancel()
