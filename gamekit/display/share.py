"""The Share button. It downloads a game as one file and, where there is a site, gives a link too."""

import asyncio
import itertools
import os
from collections.abc import Callable, Sequence
from typing import Any

from IPython.core.getipython import get_ipython
from traitlets import Unicode

from gamekit.display.helper import BROWSER, SAVING
from gamekit.display.panel import PanelWidget
from gamekit.errors import UserError
from gamekit.export.sharing import share_from_a_server, share_from_the_site
from gamekit.export.source import Source
from gamekit.host import host
from gamekit.language import translate
from gamekit.live.saves import notebook_of_this_kernel
from gamekit.live.session import Session
from gamekit.notebook.cells import cells_of, running_cell
from gamekit.notebook.program import Choice
from gamekit.notebook.reading import Cell, Notebook
from gamekit.stream.page import joined

SECONDS_TO_SHOW_A_NOTICE = 0.1
PACKING = (BROWSER.parents[1] / "export/browser/packed.js").read_text("utf-8")


class Share(PanelWidget):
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
        self._task = asyncio.create_task(self._share([Cell(*cell) for cell in content["page"]]))

    async def _share(self, page: list[Cell]) -> None:
        self._tell(translate("Packing the game…"))
        await asyncio.sleep(SECONDS_TO_SHOW_A_NOTICE)
        try:
            share = share_from_the_site if host().is_in_browser else share_from_a_server
            self._tell(
                *await share(self._source(page), os.environ.get("GAMEKIT_SITE", "").strip(), self._ask)
            )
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

    def _source(self, page: list[Cell]) -> Source:
        """Each cell as it was last run, which is what the game on the page follows."""
        file, names = notebook_of_this_kernel(), self._session.rules.namespace
        history = getattr(get_ipython(), "history_manager", None)
        typed, parsed = (history.input_hist_raw, history.input_hist_parsed) if history else ([], [])
        # IPython has turned its magics into calls that only it can run.
        as_typed = dict(zip(map(str.strip, parsed), typed, strict=False))
        ran = {key: as_typed.get(cell.source.strip(), cell.source) for key, cell in cells_of(names).items()}
        # Cells are watched only from the one that imports the kit.
        earlier = list(itertools.takewhile(lambda source: "gamekit" not in source, typed))
        variables = [
            name
            for name, value in names.items()
            if not name.startswith("_") and getattr(value, "__dict__", {}).get("session") is self._session
        ]
        home = len(earlier) + list(ran).index(self._home) if self._home in ran else None
        choice = Choice(name=variables[0]) if variables else Choice(cell=home)
        in_page_order = [ran[cell.id] for cell in page if cell.id in ran]
        page_order = earlier + in_page_order if in_page_order not in ([], [*ran.values()]) else None
        return Source(
            file, Notebook(page, {}).title or file.stem, [*earlier, *ran.values()], choice, page_order
        )
