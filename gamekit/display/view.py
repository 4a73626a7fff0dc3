"""One game's widgets: the playing area, its controls, and what is written beside it."""

from typing import Any

from ipywidgets import Box

from gamekit.display.adapter import Surface
from gamekit.display.controls import Controls
from gamekit.display.inspector.questions import Inspector
from gamekit.display.report import Report
from gamekit.display.share import Share
from gamekit.display.widgets import IS_FOR_PLAYERS, close_widgets
from gamekit.engine.rules import PROGRAM
from gamekit.language import translate
from gamekit.live.session import Session
from gamekit.stream.driver import Driver
from gamekit.stream.page import page_texts

# What JupyterLab's bars and the game's own buttons take of the window's height.
RESERVED_HEIGHT = "var(--gamekit-reserved, 205px)"
LEAST_HEIGHT = "260px"


class View:
    """`game` is the playing area and its buttons. The widgets in `side` stand beside or under it."""

    def __init__(self, session: Session) -> None:
        self.session = session
        roles = list(session.rules.functions)
        stage = session.run.stage
        self._surface = Surface((stage.width, stage.height), roles, self.receive)
        self._driver = Driver(session, self._surface.helper.send, self._show)
        self._has_clock = "update" in roles or PROGRAM in roles
        self._inspector = Inspector(session, lambda: self.receive({"type": "wake"}))
        self._controls = Controls(self._has_clock, self._inspector.widget, self.receive)
        self._report = Report(session)
        self._share = Share(session, lambda: self.receive({"type": "wake"}))
        if not IS_FOR_PLAYERS:
            self._controls.bar.children += (self._share,)
        self.game = Box([self._surface.widget, self._controls.bar], layout=_fitted(stage.width, stage.height))
        self.game.add_class("gamekit-game")
        self.side = [self._report.widget, self._controls.rewind_panel]
        self._show()

    def receive(self, message: dict[str, Any]) -> None:
        if message["type"] == "edited":
            self._share.notices = []
        self._driver.receive(message)

    def close(self) -> None:
        self._driver.close()
        close_widgets(self._surface.events, self._share, self.game, *self.side, *self._controls.widgets)

    def _show(self, sliding: bool = False) -> None:
        playing = self._driver.stream.playing
        texts = page_texts()
        if IS_FOR_PLAYERS:
            texts["lost"] = translate("The game has lost its server. Once that is back, reload the page.")
        elif self._has_clock and not self._driver.rewinding:
            texts["paused"] = translate("Paused. Click to go on, or Rewind to ask why")
        self._surface.helper.texts = texts
        self._surface.helper.seen_before = self._driver.stream.page is not None
        rewinding = self._driver.rewinding and not (playing and self._has_clock)
        self._controls.show(playing, rewinding)
        self._controls.show_outlines(self._driver.stream.has_things, self._driver.stream.shows_outlines)
        if self._inspector.is_wanted and not self._driver.rewinding:
            self.receive({"type": "toggle_rewind"})
        self._inspector.show() if rewinding else self._inspector.close()
        # Moving the slider while the pupil drags it would make it jump back by a round trip.
        if rewinding and not sliding:
            self._controls.move_slider(self.session.timeline)
        self._share.show()
        self._report.show([*self._share.notices, *self._driver.troubles])


def _fitted(width: int, height: int) -> dict[str, str]:
    """Its own size, unless the page is too narrow or too low for that."""
    fits_height = (
        f"max(100vh - {RESERVED_HEIGHT} - var(--gamekit-under, 0px), {LEAST_HEIGHT}) * {width / height:.4f}"
    )
    return {"width": f"min(100%, {width}px * var(--gamekit-zoom, 1), {fits_height})"}
