"""The buttons under a game, and the rewind panel that one of them opens."""

from collections.abc import Callable
from typing import Any

from ipywidgets import Box, Button, IntSlider, Widget

from gamekit.display.widgets import IS_FOR_PLAYERS
from gamekit.engine.history.timeline import Timeline
from gamekit.language import translate

# Its ends stay put: given new ends and a value at once, a slider answers with a value cut to the old ends.
SLIDER_STEPS = 600


class Controls:
    """Each use of a control becomes a message to `receive`, which may be called on any thread."""

    def __init__(self, has_clock: bool, inspector: Widget, receive: Callable[[dict[str, Any]], None]) -> None:
        def button(**message: object) -> Button:
            made = Button()
            made.on_click(lambda _button: receive(message))
            return made

        self._receive, self._has_clock = receive, has_clock
        self._pause = button(type="toggle_pause")
        self._restart = button(type="restart")
        for each in (self._pause, self._restart):
            each.add_class("gamekit-to-game")
        self._rewind = button(type="toggle_rewind")
        self._outlines = button(type="toggle_outlines")
        self._back = button(type="step", ticks=-1)
        self._forward = button(type="step", ticks=1)
        self._slider = IntSlider(max=SLIDER_STEPS, readout=False)
        self._slider.observe(self._on_slide, "value")
        self._placed_at = -1
        steps = Box([self._back, self._forward]).add_class("gamekit-buttons")
        self.rewind_panel = Box([self._slider, steps] * has_clock + [inspector], layout={"display": "none"})
        self.rewind_panel.add_class("gamekit-rewind")
        # A player who sees no cells has no use for the code, which may hold a puzzle's answers.
        offered = [self._pause] * has_clock + [self._restart]
        offered += [self._rewind] * (has_clock or not IS_FOR_PLAYERS) + [self._outlines]
        self.bar = Box(offered).add_class("gamekit-buttons")
        self.widgets = [self._pause, self._rewind, self._slider, steps]

    def show(self, playing: bool, rewinding: bool) -> None:
        _label(self._pause, *((translate("Pause"), "pause") if playing else (translate("Play"), "play")))
        _label(self._restart, translate("Restart"), "refresh")
        opener = (translate("Rewind"), "history") if self._has_clock else (translate("Why?"), "question")
        _label(self._rewind, *opener)
        self._rewind.button_style = "warning" if rewinding else ""
        _label(self._back, translate("Step back"), "step-backward")
        _label(self._forward, translate("Step"), "step-forward")
        self._slider.description = translate("Time")
        self.rewind_panel.layout.display = None if rewinding else "none"

    def show_outlines(self, offered: bool, shown: bool) -> None:
        self._outlines.layout.display = None if offered else "none"
        _label(self._outlines, translate("Hide outlines") if shown else translate("Outlines"), "square-o")

    def move_slider(self, timeline: Timeline) -> None:
        span = timeline.latest - timeline.earliest
        fraction = (timeline.tick - timeline.earliest) / span if span else 1
        self._placed_at = self._slider.value = round(SLIDER_STEPS * fraction)

    def _on_slide(self, change: dict[str, Any]) -> None:
        if change["new"] != self._placed_at:
            self._placed_at = -1
            self._receive({"type": "look_at", "fraction": change["new"] / SLIDER_STEPS})


def _label(button: Button, text: str, icon: str) -> None:
    if button.description != text:
        with button.hold_sync():
            button.description, button.icon = text, icon
