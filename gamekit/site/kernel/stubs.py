"""Stand-ins for the compiled libraries that the site's own libraries import, and have no use for here."""

import asyncio
import importlib.machinery
import json
import sys
import types
from collections.abc import Sequence
from typing import Any
from unittest import mock

from gamekit.language import translate

# A placeholder lasts only while the module that wants it is imported. A pupil's own import still fails.
PLACEHOLDERS = {
    "ipycanvas": ("numpy", "PIL"),
    "reportlab.lib.utils": ("PIL",),
    "nbformat.json_compat": ("jsonschema", "jsonschema.exceptions"),
    "pyodide_kernel.kernel": ("pyodide_js",),
}


class Placeholders:
    def find_spec(
        self, name: str, path: Sequence[str] | None, _target: object = None
    ) -> importlib.machinery.ModuleSpec | None:
        spec = importlib.machinery.PathFinder.find_spec(name, path) if name in PLACEHOLDERS else None
        if spec and spec.origin:
            spec.loader = _Loader(name, spec.origin)
        return spec


class _Loader(importlib.machinery.SourceFileLoader):
    def exec_module(self, module: types.ModuleType) -> None:
        # nbformat checks with fastjsonschema, and wants only this class of the other.
        placeholder = mock.MagicMock(ValidationError=_Invalid)
        # The site has none of Pyodide's own packages, and a snapshot could not keep the real function.
        placeholder.loadPackagesFromImports = lambda _cell: asyncio.sleep(0)
        sys.modules.update(dict.fromkeys(PLACEHOLDERS[self.name], placeholder))
        try:
            super().exec_module(module)
        finally:
            for name in PLACEHOLDERS[self.name]:
                del sys.modules[name]
        if self.name == "ipycanvas":
            _paint_without_numpy(module)


def _paint_without_numpy(ipycanvas: Any) -> None:
    """A lesson paints with ipycanvas itself. Only its commands that take lists really need NumPy."""

    def as_buffer(commands: object) -> tuple[dict[str, object], bytes]:
        content = json.dumps(commands).encode()
        return {"shape": [len(content)], "dtype": "uint8"}, content

    ipycanvas.canvas.commands_to_buffer = as_buffer
    ipycanvas.canvas.np = ipycanvas.utils.np = _NoNumPy()


class _NoNumPy:
    ndarray = type("ndarray", (), {})

    def asarray(self, *_values: object, **_options: object) -> None:
        raise ModuleNotFoundError("No module named 'numpy'", name="numpy")

    array = require = zeros = asarray


class _Invalid(ValueError):
    def __init__(self, message: str, **_where: object) -> None:
        super().__init__(message)


def refuse_to_install() -> None:
    """JupyterLite sets up its installer, and sends %pip to it. That would ask another host."""

    def sentence() -> str:
        return translate("Libraries cannot be installed on this site.")

    async def refuse(*_names: Any, **_options: Any) -> None:
        raise ImportError(sentence())

    async def code_for_pip(_arguments: object) -> str:
        return f"raise ImportError({sentence()!r})"

    piplite = types.ModuleType("piplite")
    vars(piplite).update(piplite=piplite, cli=piplite, install=refuse, get_transformed_code=code_for_pip)
    sys.modules.update(dict.fromkeys(("piplite", "piplite.piplite", "piplite.cli"), piplite))
