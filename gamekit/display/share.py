"""The Share button. It downloads a game as one file and, where there is a site, gives a link too."""

import asyncio
import itertools
import os
from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Any

import anywidget
from IPython.core.getipython import get_ipython
from traitlets import Unicode

from gamekit.display.helper import BROWSER, SAVING
from gamekit.errors import UserError
from gamekit.host import host
from gamekit.language import translate
from gamekit.live.saves import notebook_of_this_kernel
from gamekit.live.session import Session
from gamekit.notebook.cells import cells_of, running_cell
from gamekit.stream.page import joined

if TYPE_CHECKING:
    from gamekit.export.source import Source

SECONDS_TO_SHOW_A_NOTICE = 0.1
PACKING = (BROWSER.parents[1] / "export/browser/packed.js").read_text("utf-8")


class Share(anywidget.AnyWidget):
    """`after_export` is called when there are new `notices`."""

    _esm = SAVING + PACKING + joined(BROWSER / "share", ".js")
    _css = joined(BROWSER / "share", ".css")

    label = Unicode().tag(sync=True)
    hint = Unicode().tag(sync=True)

    def __init__(self, session: Session, after_export: Callable[[], None]) -> None:
        super().__init__()
        self.notices: list[str] = []
        self._session, self._after_export = session, after_export
        self._home = running_cell().identity
        self._task: asyncio.Task[None] | None = None
        self._replies: asyncio.Queue[tuple[dict[str, Any], list[bytes]]] = asyncio.Queue()
        loop = asyncio.get_running_loop()
        self.on_msg(
            lambda _, content, buffers: loop.call_soon_threadsafe(self._hear, content, [*map(bytes, buffers)])
        )

    def show(self) -> None:
        self.label = translate("Share")
        self.hint = (
            translate("Get a link to this game, and one file that plays offline")
            if os.environ.get("GAMEKIT_SITE")
            else translate("Download this game as one file that plays offline")
        )

    def _hear(self, content: dict[str, Any], buffers: list[bytes]) -> None:
        if not content.get("pressed"):
            return self._replies.put_nowait((content, buffers))
        # The page that pressed before may have been closed, and will never reply.
        if self._task:
            self._task.cancel()
        self._replies = asyncio.Queue()
        self._task = asyncio.create_task(self._share())

    async def _share(self) -> None:
        self._tell(translate("Packing the game…"))
        await asyncio.sleep(SECONDS_TO_SHOW_A_NOTICE)
        try:
            # Imported here, since most kernels never need it.
            from gamekit.export import sharing

            share = sharing.share_from_the_site if host().is_in_browser else sharing.share_from_a_server
            self._tell(*await share(self._source(), os.environ.get("GAMEKIT_SITE", "").strip(), self._ask))
        except Exception as error:  # An error in a background task would show nowhere.
            self._tell(str(error) if isinstance(error, UserError) else f"{type(error).__name__}: {error}")
        self.send({"job": "finish"})

    async def _ask(
        self, job: str, details: dict[str, Any], buffers: Sequence[bytes]
    ) -> tuple[Any, list[bytes]]:
        self.send({"job": job, **details}, list(buffers))
        reply, returned = await self._replies.get()
        if "error" in reply:
            sentence = translate("Sharing failed ({reason}). Check your connection, and try again.")
            raise UserError(sentence.format(reason=reply["error"]))
        return reply.get("answer"), returned

    def _tell(self, *notices: str) -> None:
        self.notices = list(notices)
        self._after_export()

    def _source(self) -> "Source":
        """Each cell as it was last run, which is what the game on the page follows."""
        from gamekit.export.source import Source, read_source
        from gamekit.notebook.program import Choice

        file, names = notebook_of_this_kernel(), self._session.rules.namespace
        try:
            title = read_source(file).title
        except UserError:
            title = file.stem
        # Cells are watched only from the one that imports the kit.
        history = getattr(get_ipython(), "user_ns", {}).get("In", [])
        earlier = list(itertools.takewhile(lambda source: "gamekit" not in source, history))
        cells = cells_of(names)
        variables = [
            name
            for name, value in names.items()
            if not name.startswith("_") and getattr(value, "__dict__", {}).get("session") is self._session
        ]
        home = len(earlier) + list(cells).index(self._home) if self._home in cells else None
        choice = Choice(name=variables[0]) if variables else Choice(cell=home)
        return Source(file, title, [*earlier, *(cell.source for cell in cells.values())], choice)
