"""The Share button, which downloads a game as one file. Nothing is left on the server."""

import asyncio
import itertools
from collections.abc import Callable
from typing import TYPE_CHECKING, Any

import anywidget
from IPython.core.getipython import get_ipython
from traitlets import Unicode

from gamekit.display.helper import BROWSER
from gamekit.language import translate
from gamekit.live.cells import cells_of, running_cell
from gamekit.live.saves import notebook_of_this_kernel
from gamekit.live.session import Session
from gamekit.refusal import Refusal

if TYPE_CHECKING:
    from gamekit.web.export import Source


class Share(anywidget.AnyWidget):
    """`after_export` is called when there are new `notices`."""

    _esm = (BROWSER / "share/share.js").read_text("utf-8")

    label = Unicode().tag(sync=True)
    hint = Unicode().tag(sync=True)

    def __init__(self, session: Session, after_export: Callable[[], None]) -> None:
        super().__init__()
        self.notices: list[str] = []
        self._session, self._after_export = session, after_export
        self._home = running_cell().identity
        loop = asyncio.get_running_loop()
        self.on_msg(lambda *_message: asyncio.run_coroutine_threadsafe(self._share(), loop))

    def show(self) -> None:
        self.label = translate("Share")
        self.hint = translate("Download this game as one file that plays offline")

    async def _share(self) -> None:
        self._tell(translate("Packing the game…"))
        answer: dict[str, Any] = {}
        buffers: list[bytes] = []
        try:
            # Imported here, since most kernels never need it.
            from gamekit.web.export import export

            source = self._source()
            # The thread only waits for another process, so cells and games go on meanwhile.
            made = await asyncio.to_thread(export, source)
            answer, buffers = {"name": f"{source.file.stem}.html"}, [made.html]
            done = translate("{name} is in your downloads. Send it to a friend!", **answer)
            files = translate("These files went with it: {names}", names=", ".join(made.files))
            self._tell(f"{done} {files}" if made.files else done, *made.notes)
        except Exception as error:  # An error in a background task would show nowhere.
            self._tell(str(error) if isinstance(error, Refusal) else f"{type(error).__name__}: {error}")
        self.send(answer, buffers)

    def _tell(self, *notices: str) -> None:
        self.notices = list(notices)
        self._after_export()

    def _source(self) -> "Source":
        """Each cell as it was last run, which is what the game on the page follows."""
        from gamekit.web.export import Source, read_source
        from gamekit.web.program import Choice

        file, names = notebook_of_this_kernel(), self._session.rules.namespace
        try:
            title = read_source(file).title
        except Refusal:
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
