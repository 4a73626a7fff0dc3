"""Sliders for a game's settings, and a button that writes the chosen values into their cells."""

import asyncio
import math
from collections.abc import Callable, Collection, Mapping
from typing import Any

from ipywidgets import Box, FloatSlider, IntSlider

from gamekit.display.cell_editor import CellEditor, Sources
from gamekit.display.widgets import close_widgets
from gamekit.errors import UserError
from gamekit.language import translate
from gamekit.live.slider_ranges import Range, is_number
from gamekit.notebook.cells import Names, cells_of
from gamekit.notebook.rewriting import assigned_value, replaced

FINEST_STEP = 1e-6


class Keep(CellEditor):
    """`moved` has the settings that a slider has changed since a cell last did."""

    def __init__(self, names: Names, moved: Collection[str]) -> None:
        self._names, self._moved = names, moved
        hint = translate("Write these values into their cells")
        super().__init__(texts={"label": translate("Keep"), "hint": hint})

    def write(self, sources: Sources, value: object) -> Sources:
        # Of two cells that set a name, the one that ran last gave the game its value.
        cells = [*sources, *(str(cell) for cell in cells_of(self._names) if cell in sources)]
        written: Sources = {}
        for name in [*self._moved]:
            for cell in reversed(cells):
                source = written.get(cell, sources[cell])
                if old := assigned_value(source, name):
                    written[cell] = replaced(source, old, repr(self._names[name]))
                    break
            else:
                sentence = translate("I found no line that sets {name}. Write it yourself: {code}")
                raise UserError(sentence.format(name=name, code=f"{name} = {self._names[name]!r}"))
        return written


class Sliders:
    """`on_change` is called after a slider has changed its setting."""

    def __init__(self, names: dict[str, Any], on_change: Callable[[], None]) -> None:
        self._names = names
        self._on_change = on_change
        self._hand_over = asyncio.get_running_loop().call_soon_threadsafe
        self._ranges: Mapping[str, Range] = {}
        self._sliders: dict[str, Any] = {}
        self._known: dict[str, Any] = {}
        self._moved: set[str] = set()
        self._keep: list[Keep] = []
        self.widget = Box().add_class("gamekit-sliders")

    def show(self, ranges: Mapping[str, Range]) -> None:
        stale = [name for name in self._sliders if ranges.get(name) != self._ranges[name]]
        self._ranges = ranges
        self.follow_settings(stale)

    def follow_settings(self, stale: Collection[str] = ()) -> None:
        """Move the sliders of settings that a cell has changed. One that cannot reach is replaced."""
        old, self._sliders = self._sliders, {}
        for name in self._ranges:
            value = self._names.get(name)
            if name in old and name not in stale and _can_show(old[name], value):
                self._sliders[name] = old.pop(name)
                if value != self._known[name]:
                    self._known[name] = self._sliders[name].value = value
                    self._moved.discard(name)
            elif is_number(value):
                self._sliders[name] = self._new_slider(name)
        self._moved.difference_update(old)
        if not self._sliders:
            close_widgets(*self._keep)
        self._keep = (self._keep or [Keep(self._names, self._moved)]) if self._sliders else []
        self.widget.children = [*self._sliders.values(), *self._keep]
        close_widgets(*old.values())

    def _new_slider(self, name: str) -> Any:
        self._known[name] = value = self._names[name]
        least, most = self._ranges[name]
        slider = _slider(name, value, min(least, value), max(most, value))
        # Some Jupyter versions call this on another thread, perhaps in the middle of a rule.
        slider.observe(lambda change: self._hand_over(self._take, name, change), "value")
        return slider

    def _take(self, name: str, change: Mapping[str, Any]) -> None:
        value = round(change["new"], 6)
        if abs(value - self._known[name]) >= FINEST_STEP:
            self._names[name] = self._known[name] = value
            self._moved.add(name)
            self._on_change()


def _can_show(slider: Any, value: Any) -> bool:
    fits = is_number(value) and slider.min <= value <= slider.max
    return fits and _is_on_a_step(value, slider.min, slider.step)


def _is_on_a_step(value: float, least: float, step: float) -> bool:
    """The browser moves a slider to its nearest step, and would change the setting with it."""
    return abs(math.remainder(value - least, step)) < FINEST_STEP


def _slider(name: str, value: float, least: float, most: float) -> Any:
    if all(isinstance(each, int) for each in (value, least, most)):
        return IntSlider(value, least, most, description=name)
    step = 10.0 ** math.floor(math.log10((most - least) / 50))
    while step > FINEST_STEP and not _is_on_a_step(value, least, step):
        step /= 10
    # The usual format would show 0.004 as 0.00. The empty one shows the digits that there are.
    return FloatSlider(value, min=least, max=most, step=step, description=name, readout_format="")
