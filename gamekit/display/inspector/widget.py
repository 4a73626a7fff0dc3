"""The widget that shows a page. browser/inspector/ is the other half."""

from collections.abc import Callable
from typing import Any, NamedTuple

from traitlets import Dict

from gamekit.display.helper import BROWSER, SAVING
from gamekit.display.panel import PanelWidget
from gamekit.engine.shapes import Picture
from gamekit.engine.stage import Stage
from gamekit.language import translate
from gamekit.stream import page as game_page
from gamekit.stream.frames import FramePacker
from gamekit.stream.page import joined
from gamekit.teaching.cards import Markup

SHARED_SCRIPTS = (
    game_page.BROWSER / "frames.js",
    game_page.BROWSER / "painter.js",
    BROWSER / "panel/error_banner.js",
)


class Still(NamedTuple):
    picture: Picture
    stage: Stage
    label: str = ""


class Page(NamedTuple):
    """`steps` has the one on show, and how many there are. `identity` stays while the page does."""

    view: str
    bar: Markup
    body: Markup
    still: Still | None = None
    steps: tuple[int, int] | None = None
    identity: int = 0


class InspectorWidget(PanelWidget):
    """`receive` gets what the pupil asks for. It may be called on any thread."""

    _esm = (
        SAVING
        + "".join(file.read_text("utf-8") for file in SHARED_SCRIPTS)
        + joined(BROWSER / "inspector", ".js")
    )
    _css = joined(BROWSER / "inspector", ".css")

    page = Dict().tag(sync=True)
    picture = Dict().tag(sync=True)

    def __init__(self, receive: Callable[[dict[str, Any]], None]) -> None:
        super().__init__()
        self._still: Still | None = None
        self._serial = 0
        self.on_msg(lambda _widget, message, _buffers: receive(message))

    def show(self, page: Page | None) -> None:
        """Even the same page again tells the browser that its question has been answered."""
        self._serial += 1
        with self.hold_sync():
            self.page = {**page._asdict(), "still": None, "serial": self._serial} if page else {}
            if (still := page and page.still) is not self._still:
                self._still, self.picture = still, _packed(still) if still else {}
            if page:
                self.texts = {
                    "working": translate("Playing the round again…"),
                    "play": translate("Play steps"),
                    "pause": translate("Pause"),
                    "back": translate("Step back"),
                    "forward": translate("Step"),
                }


def _packed(still: Still) -> dict[str, Any]:
    (packer := FramePacker()).add(still.picture, still.stage)
    images, buffers = packer.pack()
    size = still.stage.width, still.stage.height
    return {"size": size, "images": images, "buffers": buffers, "label": still.label}
