"""Makes JupyterLite's kernel what the kit expects a kernel to be."""

import gc
import importlib
import json
import os
import random
import sys
from datetime import datetime
from typing import Any

import js  # type: ignore[import-not-found]

from gamekit.display.kernel import join_kernel
from gamekit.host import set_host
from gamekit.site.kernel.fetching import Fetcher
from gamekit.site.kernel.stubs import Placeholders, refuse_to_install

# What a game needs, less the modules that make a widget as they are imported.
PRELOADED = (
    *("ipykernel", "ipyevents", "bdb", "_ast_unparse", "IPython.core.logger", "gamekit.stream.driver"),
    *(f"gamekit.display.{name}" for name in ("verdicts", "controls", "report", "share", "sliders")),
    "gamekit.display.inspector.questions",
)


def prepare() -> None:
    """All that a snapshot can keep. It keeps no file, and no JavaScript object."""
    sys.meta_path.insert(0, Placeholders())
    refuse_to_install()
    set_host(is_in_browser=True, seconds_waited=lambda: js.secondsWaited())
    lite = importlib.import_module("pyodide_kernel")
    shell = lite.ipython_shell
    shell.Completer.use_jedi = False
    _send_json(lite.comm.Comm)
    shell.kernel.run = _Requests(shell).run
    for module in PRELOADED:
        importlib.import_module(module)
    # Otherwise each full collection would go through all that the imports made.
    gc.collect()
    gc.freeze()


def start(later: dict[str, str]) -> None:
    """In each kernel, before the pupil's files are mounted."""
    sys.meta_path.insert(0, Fetcher(later))
    random.seed()


def _send_json(comm: Any) -> None:
    """Pyodide's own conversion would drop each key whose value is None."""

    def publish(
        self: Any, kind: str, data: Any = None, metadata: Any = None, buffers: Any = None, **keys: Any
    ) -> None:
        content = js.JSON.parse(json.dumps({"data": data or {}, "comm_id": self.comm_id, **keys}))
        shell.send_comm(kind, content, metadata or {}, None, [bytes(each) for each in buffers or ()])

    shell = sys.modules["pyodide_kernel"].ipython_shell
    comm.publish_msg = publish


class _Requests:
    """The whole request reaches the kernel, with its cell's id, but only its code is used."""

    def __init__(self, shell: Any) -> None:
        self._shell, self._run = shell, shell.kernel.run
        self._has_joined = False
        self._cell_id: str | None = None

    async def run(self, code: str) -> Any:
        request = self._shell.kernel.get_parent()
        if request["content"].get("silent") and not code:
            asked = request["content"].get("user_expressions", {})
            return {"status": "ok", "user_expressions": self._shell.user_expressions(asked)}
        header = request["header"] | {"date": datetime.fromisoformat(request["header"]["date"])}
        self._shell.parent_header = request | {"header": header}
        # browser/lab/kernels.js adds this.
        os.environ["JPY_SESSION_NAME"] = request["metadata"].get("notebook", "")
        # A folder's date never changes here, so Python would not notice a new module in it.
        importlib.invalidate_caches()
        if not self._has_joined:
            self._has_joined = True
            self._shell.events.register("pre_run_cell", self._name_cell)
            join_kernel()
        self._cell_id = request["metadata"].get("cellId")
        js.listenForStop(header["msg_id"])
        try:
            return await self._run(code)
        finally:
            js.listenForStop(None)

    def _name_cell(self, info: Any) -> None:
        """Only the request's own cell: not one that it runs in turn, as %%capture does."""
        info.cell_id, self._cell_id = self._cell_id, None
