"""The buttons under a game, and the rewind panel that one of them opens."""

import html
from collections.abc import Callable, Iterator
from typing import Any

from ipywidgets import HTML, Box, Button, IntSlider

from gamekit.engine.history.timeline import Timeline
from gamekit.engine.stage import SECONDS_PER_TICK
from gamekit.engine.things import Thing
from gamekit.engine.values import rounded
from gamekit.engine.world import World
from gamekit.language import translate

# Its ends stay put: given new ends and a value at once, a slider answers with a value cut to the old ends.
SLIDER_STEPS = 600
MOST_ROWS_FOR_A_LIST = 20
# Their rows are long, and a level's tiles would bury the rest of the world. So they also come last.
MOST_ROWS_OF_THINGS = 4


class Controls:
    """Each use of a control becomes a message to `receive`, which may be called on any thread."""

    def __init__(self, has_clock: bool, receive: Callable[[dict[str, Any]], None]) -> None:
        def button(**message: object) -> Button:
            made = Button()
            made.on_click(lambda _button: receive(message))
            return made

        self._receive = receive
        self._pause = button(type="toggle_pause")
        self._restart = button(type="restart")
        self._rewind = button(type="toggle_rewind")
        self._outlines = button(type="toggle_outlines")
        self._back = button(type="step", ticks=-1)
        self._forward = button(type="step", ticks=1)
        self._slider = IntSlider(max=SLIDER_STEPS, readout=False)
        self._slider.observe(self._on_slide, "value")
        self._table = HTML().add_class("gamekit-scroller")
        self._placed_at = -1
        steps = Box([self._back, self._forward]).add_class("gamekit-buttons")
        self.rewind_panel = Box([self._slider, steps, self._table], layout={"display": "none"})
        self.rewind_panel.add_class("gamekit-rewind")
        self.buttons = [self._pause, self._restart, self._rewind, self._outlines]
        self.bar = Box(self.buttons if has_clock else [self._restart, self._outlines]).add_class(
            "gamekit-buttons"
        )

    def show(self, playing: bool, rewinding: bool) -> None:
        _label(self._pause, *((translate("Pause"), "pause") if playing else (translate("Play"), "play")))
        _label(self._restart, translate("Restart"), "refresh")
        _label(self._rewind, translate("Rewind"), "history")
        _label(self._back, translate("Step back"), "step-backward")
        _label(self._forward, translate("Step"), "step-forward")
        self._slider.description = translate("Time")
        self.rewind_panel.layout.display = None if rewinding else "none"

    def show_outlines(self, offered: bool, shown: bool) -> None:
        self._outlines.layout.display = None if offered else "none"
        _label(self._outlines, translate("Hide outlines") if shown else translate("Outlines"), "square-o")

    def show_moment(self, timeline: Timeline, move_slider: bool) -> None:
        """Moving the slider while the pupil drags it would make it jump back by a round trip."""
        if move_slider:
            span = timeline.latest - timeline.earliest
            fraction = (timeline.tick - timeline.earliest) / span if span else 1
            self._placed_at = self._slider.value = round(SLIDER_STEPS * fraction)
        stage = timeline.run.stage
        seconds = (stage.tick - stage.round_began) * SECONDS_PER_TICK
        self._table.value = _world_table(timeline.run.world, seconds)

    def _on_slide(self, change: dict[str, Any]) -> None:
        if change["new"] != self._placed_at:
            self._placed_at = -1
            self._receive({"type": "look_at", "fraction": change["new"] / SLIDER_STEPS})


def _label(button: Button, text: str, icon: str) -> None:
    if button.description != text:
        with button.hold_sync():
            button.description, button.icon = text, icon


def _entries(world: World) -> Iterator[tuple[str, object]]:
    """A list of things, such as craters, gets a row for each, so that a change in one can be seen."""
    for name, value in sorted(vars(world).items(), key=lambda entry: _are_things(entry[1])):
        if _are_things(value):
            yield from ((f"{name}[{index}]", item) for index, item in enumerate(value[:MOST_ROWS_OF_THINGS]))
            if value[MOST_ROWS_OF_THINGS:]:
                yield f"{name}[{MOST_ROWS_OF_THINGS}:{len(value)}]", ...
        elif isinstance(value, list) and value and isinstance(value[0], dict | list | tuple):
            yield from ((f"{name}[{index}]", item) for index, item in enumerate(value[:MOST_ROWS_FOR_A_LIST]))
            if value[MOST_ROWS_FOR_A_LIST:]:
                yield f"{name}[{MOST_ROWS_FOR_A_LIST}:]", value[MOST_ROWS_FOR_A_LIST:]
        else:
            yield name, value


def _are_things(value: object) -> bool:
    return isinstance(value, list) and bool(value) and isinstance(value[0], Thing)


def _in_short(value: object) -> str:
    return "…" if value is ... else repr(value) if isinstance(value, Thing) else rounded(value)


def _world_table(world: World, seconds: float) -> str:
    rows = "".join(
        f'<tr><th scope="row">world.{html.escape(name)}</th><td>{html.escape(_in_short(value))}</td></tr>'
        for name, value in _entries(world)
    )
    caption = html.escape(translate("The world after {seconds:.2f} seconds", seconds=seconds))
    return f'<table class="gamekit-world"><caption>{caption}</caption>{rows}</table>'
