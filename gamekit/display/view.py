"""One game's widgets: the playing area, its controls, and what is written beside it."""

from typing import Any

from ipywidgets import HTML, Box, Widget

from gamekit.display.adapter import Surface
from gamekit.display.controls import Controls
from gamekit.display.report import report_html
from gamekit.display.widgets import close_widgets
from gamekit.live.session import Session
from gamekit.stream.driver import Driver
from gamekit.stream.page import page_texts

# What JupyterLab's bars and the game's own buttons take of the window's height.
RESERVED_HEIGHT = "var(--gamekit-reserved, 205px)"
LEAST_HEIGHT = "260px"


class View:
    """With `calls_reader`, the page scrolls to the game when it first appears."""

    def __init__(self, session: Session, calls_reader: bool = False) -> None:
        self.session = session
        roles = list(session.rules.functions)
        stage = session.run.stage
        self._surface = Surface((stage.width, stage.height), roles, calls_reader, self.receive)
        self._driver = Driver(session, self._surface.helper.send, self._show)
        self._controls = Controls("update" in roles, self.receive)
        self._report = HTML()
        self._game = Box(
            [self._surface.widget, self._controls.bar], layout=_fitted(stage.width, stage.height)
        )
        self._game.add_class("gamekit-game")
        self.widget = self.arranged_with()[0]
        self._show()

    def arranged_with(self, *extras: Widget) -> list[Widget]:
        """Two new boxes: one around everything, and the one inside it that stands beside the game."""
        side = Box([self._report, self._controls.rewind_panel, *extras]).add_class("gamekit-side")
        return [Box([self._game, side]).add_class("gamekit"), side]

    def receive(self, message: dict[str, Any]) -> None:
        self._driver.receive(message)

    def close(self) -> None:
        self._driver.close()
        close_widgets(self._surface.events, self.widget, *self._controls.buttons)

    def _show(self, sliding: bool = False) -> None:
        playing = self._driver.stream.playing
        self._surface.helper.texts = page_texts()
        self._surface.helper.seen_before = self._driver.stream.page is not None
        rewinding = self._driver.rewinding and not playing
        self._controls.show(playing, rewinding)
        if rewinding:
            self._controls.show_moment(self.session.timeline, move_slider=not sliding)
        self._report.value = report_html(self.session, self._driver.troubles)


def _fitted(width: int, height: int) -> dict[str, str]:
    """Its own size, unless the page is too narrow or too low for that."""
    fits_height = f"max(100vh - {RESERVED_HEIGHT}, {LEAST_HEIGHT}) * {width / height:.4f}"
    return {"width": f"min(100%, {width}px * var(--gamekit-zoom, 1), {fits_height})"}
