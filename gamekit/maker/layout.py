"""The few kinds of box and control that the form is built from. browser/style.css shapes them."""

from collections.abc import Callable
from typing import Any

from ipywidgets import Box, Button, Checkbox, Widget


def column(*children: Widget) -> Box:
    return Box(children).add_class("maker-column")


def row(*children: Widget) -> Box:
    return Box(children).add_class("maker-row")


def field(kind: type[Widget], label: str, **options: Any) -> Widget:
    return kind(description=label, **options).add_class("maker-field")


def tick_box(label: str, value: bool = False) -> Checkbox:
    return Checkbox(value, description=label, indent=False)


def button(label: str, icon: str, action: Callable[[], None]) -> Button:
    made = Button(description=label, icon=icon)
    made.on_click(lambda _button: action())
    return made


def set_visible(widget: Widget, visible: bool) -> None:
    widget.layout.display = None if visible else "none"
