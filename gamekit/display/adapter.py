"""The playing area in Jupyter: ipycanvas holds the picture, and ipyevents brings the mouse.

browser/adapter.js is the other half. Nothing else knows of either library.
"""

import json
from collections.abc import Callable
from typing import Any

from ipycanvas import Canvas
from ipyevents import Event
from ipywidgets import Box

from gamekit.display.helper import Helper
from gamekit.stream.page import page_texts

MOUSE_EVENTS = {"mousedown": "press", "mousemove": "move", "mouseup": "release"}
RIGHT_BUTTON = 2


class Surface:
    """`receive` gets every message, in order. It may be called on any thread."""

    def __init__(
        self, size: tuple[int, int], roles: list[str], receive: Callable[[dict[str, Any]], None]
    ) -> None:
        self._size = width, height = size
        self._receive = receive
        canvas = Canvas(width=width, height=height)
        self.helper = Helper(canvas_id=canvas.model_id, size=list(size), roles=roles, texts=page_texts())
        self.helper.on_msg(lambda _widget, message, _buffers: receive(message))
        # The helper lies over this box, and passes on to it only the mouse events that the game needs.
        picture = Box([canvas]).add_class("gamekit-picture")
        self.events = Event(source=picture, watched_events=list(MOUSE_EVENTS))
        self.events.on_dom_event(self._on_mouse)
        self.widget = Box([picture, self.helper]).add_class("gamekit-surface")

    def _on_mouse(self, event: dict[str, Any]) -> None:
        width, height = self._size
        mouse = (
            event["relativeX"] * width / (event["boundingRectWidth"] or width),
            event["relativeY"] * height / (event["boundingRectHeight"] or height),
            "right" if event["button"] == RIGHT_BUTTON else "left",
        )
        # ipyevents has no field for the tick on show, but it does report the element's id.
        stamp = json.loads(event["target"]["id"])
        self._receive({"type": MOUSE_EVENTS[event["type"]], "stamp": stamp, "mouse": mouse})
