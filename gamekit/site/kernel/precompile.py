"""Starts the kernel while the site is built, to learn what a game imports, and to compile that."""

import importlib
import marshal
import sys
import zipfile
from importlib.util import cache_from_source
from typing import Any

from gamekit.export.precompile import UNCHECKED
from gamekit.site.kernel.starting import start


def precompile() -> None:
    """Writes made.zip, with each compiled module by its full path in Pyodide."""
    start({})
    shell = sys.modules["pyodide_kernel"].ipython_shell
    shell.send_comm = lambda *_message: None
    importlib.import_module("gamekit.display.games")
    # What shows an error is imported at the first one.
    shell.run_cell("1 / 0")
    with zipfile.ZipFile("made.zip", "w") as compiled:
        for file, spec in sorted(_imported().items()):
            name = f"{file}c" if ".zip/" in file else cache_from_source(file)
            compiled.writestr(name, UNCHECKED + marshal.dumps(spec.loader.get_code(spec.name)))


def _imported() -> dict[str, Any]:
    specs = (getattr(module, "__spec__", None) for module in list(sys.modules.values()))
    return {spec.origin: spec for spec in specs if spec and str(spec.origin).endswith(".py")}
