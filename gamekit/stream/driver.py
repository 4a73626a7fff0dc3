"""The asyncio task that runs all of one game's code, and the messages that it answers."""

import asyncio
import contextlib
import sys
import time
from collections import deque
from collections.abc import Callable
from typing import Any

from gamekit.engine.inputs import NOWHERE, Input, Mouse
from gamekit.engine.values import words
from gamekit.language import translate
from gamekit.live.session import Session
from gamekit.stream.stream import Send, Stamp, Stream

RECENT_CELL_SECONDS = 2
# More than a kernel needs to pass one request from its socket to `receive`. Pyodide has no socket.
LOOP_TURNS_PER_REQUEST = 1 if sys.platform == "emscripten" else 8
# Pyodide hears nothing from the page during a wait of 2 ms or less, so clicks would pile up behind frames.
SHORTEST_WAIT_SECONDS = 0.003 if sys.platform == "emscripten" else 0


def input_in(message: dict[str, Any]) -> Input:
    mouse, text = Mouse(*message.get("mouse", NOWHERE)), words(message.get("text", ""))
    return Input(message["type"], mouse, message.get("key", ""), text=text)


class Driver:
    """A host hands each message from the page to `receive`, and passes on what is given to `send`.

    `after_turn` is called when there may be news to show beside the game. It is told whether the
    player is moving through the past by hand.
    """

    def __init__(
        self, session: Session, send: Send, after_turn: Callable[[bool], None] = lambda sliding: None
    ) -> None:
        self.session = session
        self.stream = Stream(session, send)
        self.rewinding = False
        self.troubles: dict[str, None] = {}
        self._send, self._after_turn = send, after_turn
        self._inbox: deque[dict[str, Any]] = deque()
        self._loop = asyncio.get_running_loop()
        self._woken = asyncio.Event()
        self._cell_ended_at = -float(RECENT_CELL_SECONDS)
        session.wake = lambda: self.receive({"type": "wake"})
        self._task = self._loop.create_task(self._run())

    def receive(self, message: dict[str, Any]) -> None:
        """A host may call this on another thread, so this only hands over."""
        if message["type"] == "edited":
            # Noted at once: what that thread took in while the cell ran is ahead of this in the inbox.
            self._cell_ended_at = time.monotonic()
        if message["type"] != "wake":
            self._inbox.append(message)
        self._loop.call_soon_threadsafe(self._woken.set)

    def close(self) -> None:
        self._task.cancel()
        self.session.leave_page()

    async def _run(self) -> None:
        delay: float | None = None
        while True:
            wait = None if delay is None else max(delay, SHORTEST_WAIT_SECONDS)
            timer = None if wait is None else self._loop.call_later(wait, self._woken.set)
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
                    self._after_turn(True)

    async def _let_requests_in(self) -> None:
        """Frames made before a click that is already waiting would be thrown away, and delay the next."""
        while self._woken.is_set():
            self._woken.clear()
            for _ in range(LOOP_TURNS_PER_REQUEST):
                await asyncio.sleep(0)

    def _turn(self) -> float | None:
        if self.session.take_world_edits():
            self.troubles.clear()
            self.stream.redraw()
        sliding = False
        while self._inbox:
            message = self._inbox.popleft()
            sliding = message["type"] == "look_at"
            self._handle(message)
        delay = self.stream.work()
        if self.session.start_again_if_outdated():
            self.stream.redraw(jump=True)
            delay = self.stream.work()
        self.session.remember_world()
        self._after_turn(sliding)
        return delay

    def _handle(self, message: dict[str, Any]) -> None:
        stream, timeline = self.stream, self.session.timeline
        match message["type"]:
            case "more":
                stream.more(Stamp(**message["stamp"]))
            case "press" | "move" | "release" | "key_down" | "key_up" | "let_go" | "answer":
                stream.input(Stamp(**message["stamp"]), input_in(message))
            case "sync":
                self._sync(message)
            case "trouble" if message.get("kind") == "sound":
                self.troubles[translate("The browser could not play {what}.", what=message["what"])] = None
            case "trouble":
                sentence = translate("The browser could not draw {what}.", what=message["what"])
                self.troubles[sentence] = None
            case "edited":
                if self.session.take_code_edits():
                    self.troubles.clear()
                    self.session.run.steered_by.clear()
                    stream.redraw()
            case "restart":
                stream.restart()
                self._ask_page_to("play")
            case "restart_for_edits" if self.session.edits_for_start:
                stream.restart()
            case "toggle_pause":
                self._ask_page_to("pause" if stream.playing else "play")
            case "toggle_outlines":
                stream.toggle_outlines()
            case "toggle_rewind":
                self.rewinding = not self.rewinding
                self._ask_page_to("pause")
            case "look_at" if not stream.playing:
                timeline.look_at_fraction(message["fraction"])
                stream.redraw(jump=True)
            case "step" if not stream.playing:
                timeline.step(message["ticks"])
                stream.redraw(jump=True)

    def _sync(self, message: dict[str, Any]) -> None:
        self.stream.sync(Stamp(**message["stamp"]), message["play"], message["images"], message["calm"])
        self.rewinding &= not message["play"]
        # The page gave up waiting, but only because the pupil's own cell kept the kernel busy.
        if message["stalled"] and time.monotonic() - self._cell_ended_at < RECENT_CELL_SECONDS:
            self._ask_page_to("play")

    def _ask_page_to(self, what: str) -> None:
        """Only the page knows which tick is on show, so it is the one that stops and starts."""
        self._send({"type": what, "page": self.stream.page}, [])
