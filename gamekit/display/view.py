"""One game on a page, and the asyncio task that runs all of its code."""

import asyncio
import contextlib
import time
from collections import deque
from typing import Any

from ipywidgets import HTML, Box, Widget

from gamekit.display.cells import close_widgets
from gamekit.display.controls import Controls
from gamekit.display.helper import helper_texts
from gamekit.display.report import report_html
from gamekit.display.stream import Stamp, Stream
from gamekit.display.surface import Surface
from gamekit.engine.inputs import Input, Mouse
from gamekit.engine.session import Session
from gamekit.language import translate

# What JupyterLab's bars and the game's own buttons take of the window's height.
RESERVED_HEIGHT = "var(--gamekit-reserved, 205px)"
LEAST_HEIGHT = "260px"
RECENT_CELL_SECONDS = 2
# More than the kernel needs to pass one request from its socket to a widget.
LOOP_TURNS_PER_REQUEST = 8


class View:
    """With `calls_reader`, the page scrolls to the game when it first appears."""

    def __init__(self, session: Session, calls_reader: bool = False) -> None:
        self.session = session
        roles = list(session.rules.functions)
        self._inbox: deque[dict[str, Any]] = deque()
        self._loop = asyncio.get_running_loop()
        self._woken = asyncio.Event()
        self._rewinding = False
        self._cell_ended_at = -float(RECENT_CELL_SECONDS)
        self._troubles: dict[str, None] = {}
        stage = session.run.stage
        self._surface = Surface((stage.width, stage.height), roles, calls_reader, self.receive)
        self._stream = Stream(session, self._surface.helper.send)
        self._controls = Controls("update" in roles, self.receive)
        self._report = HTML()
        self._game = Box(
            [self._surface.widget, self._controls.bar], layout=_fitted(stage.width, stage.height)
        )
        self._game.add_class("gamekit-game")
        self.widget = self.arranged_with()[0]
        self._show(move_slider=False)
        session.wake = lambda: self.receive({"type": "wake"})
        self._task = self._loop.create_task(self._run())

    def arranged_with(self, *extras: Widget) -> list[Widget]:
        """Two new boxes: one around everything, and the one inside it that stands beside the game."""
        side = Box([self._report, self._controls.rewind_panel, *extras]).add_class("gamekit-side")
        return [Box([self._game, side]).add_class("gamekit"), side]

    def receive(self, message: dict[str, Any]) -> None:
        """Some Jupyter versions call widget callbacks on another thread, so this only hands over."""
        if message["type"] == "edited":
            # Noted at once: what that thread took in while the cell ran is ahead of this in the inbox.
            self._cell_ended_at = time.monotonic()
        if message["type"] != "wake":
            self._inbox.append(message)
        self._loop.call_soon_threadsafe(self._woken.set)

    def close(self) -> None:
        self._task.cancel()
        self.session.wake = lambda: None
        self.session.timeline.go_to(self.session.timeline.settled)
        self.session.timeline.forget_past()
        self.session.remember_world()
        close_widgets(self._surface.events, self.widget, *self._controls.buttons)

    async def _run(self) -> None:
        delay: float | None = None
        while True:
            timer = None if delay is None else self._loop.call_later(delay, self._woken.set)
            await self._woken.wait()
            if timer:
                timer.cancel()
            await self._let_requests_in()
            try:
                delay = self._turn()
            except Exception as error:  # An error in a background task would show nowhere.
                delay, self.session.timeline.error = None, error
                self.session.timeline.settled = self.session.timeline.tick
                with contextlib.suppress(Exception):
                    self._show(move_slider=False)

    async def _let_requests_in(self) -> None:
        """Frames made before a click that is already waiting would be thrown away, and delay the next."""
        while self._woken.is_set():
            self._woken.clear()
            for _ in range(LOOP_TURNS_PER_REQUEST):
                await asyncio.sleep(0)

    def _turn(self) -> float | None:
        if self.session.take_world_edits():
            self._stream.redraw()
        sliding = False
        while self._inbox:
            message = self._inbox.popleft()
            sliding = message["type"] == "look_at"
            self._handle(message)
        delay = self._stream.work()
        self.session.remember_world()
        self._show(move_slider=not sliding)
        return delay

    def _handle(self, message: dict[str, Any]) -> None:
        stream, timeline = self._stream, self.session.timeline
        match message["type"]:
            case "more":
                stream.more(Stamp(**message["stamp"]))
            case "press" | "move" | "release" | "key_down" | "key_up" | "let_go" as kind:
                act = Input(kind, message.get("mouse", Mouse(0, 0)), message.get("key", ""))
                stream.input(Stamp(**message["stamp"]), act)
            case "sync":
                self._sync(message)
            case "trouble":
                sentence = translate("The browser could not draw {what}.", what=message["what"])
                self._troubles[sentence] = None
            case "edited":
                if self.session.take_code_edits():
                    self._troubles.clear()
                    self._surface.helper.texts = helper_texts()
                    stream.redraw()
            case "restart":
                stream.restart()
                self._ask_page_to("play")
            case "toggle_pause":
                self._ask_page_to("pause" if stream.playing else "play")
            case "toggle_rewind":
                self._rewinding = not self._rewinding
                self._ask_page_to("pause")
            case "look_at" if not stream.playing:
                timeline.look_at_fraction(message["fraction"])
                stream.redraw(jump=True)
            case "step" if not stream.playing:
                timeline.step(message["ticks"])
                stream.redraw(jump=True)

    def _sync(self, message: dict[str, Any]) -> None:
        self._stream.sync(Stamp(**message["stamp"]), message["play"], message["images"], message["calm"])
        self._surface.helper.seen_before = True
        self._rewinding &= not message["play"]
        # The page gave up waiting, but only because the pupil's own cell kept the kernel busy.
        if message["stalled"] and time.monotonic() - self._cell_ended_at < RECENT_CELL_SECONDS:
            self._ask_page_to("play")

    def _ask_page_to(self, what: str) -> None:
        """Only the page knows which tick is on show, so it is the one that stops and starts."""
        self._surface.helper.send({"type": what, "page": self._stream.page})

    def _show(self, move_slider: bool) -> None:
        playing = self._stream.playing
        rewinding = self._rewinding and not playing
        self._controls.show(playing, rewinding)
        if rewinding:
            self._controls.show_moment(self.session.timeline, move_slider)
        self._report.value = report_html(self.session, self._troubles)


def _fitted(width: int, height: int) -> dict[str, str]:
    """Its own size, unless the page is too narrow or too low for that."""
    fits_height = f"max(100vh - {RESERVED_HEIGHT}, {LEAST_HEIGHT}) * {width / height:.4f}"
    return {"width": f"min(100%, {width}px * var(--gamekit-zoom, 1), {fits_height})"}
