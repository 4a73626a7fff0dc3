"""The few kinds of box and control that the form is built from. browser/style.css shapes them."""

from collections.abc import Callable
from typing import Any

from ipywidgets import Box, Button, Checkbox, Dropdown, Text, Widget


def column(*children: Widget) -> Box:
    return Box(children).add_class("maker-column")


def row(*children: Widget) -> Box:
    return Box(children).add_class("maker-row")


def field(kind: type[Widget], label: str, **options: Any) -> Widget:
    return kind(description=label, **options).add_class("maker-field")


def line(label: str, placeholder: str) -> Widget:
    # Sent on Enter or on leaving it, since the 1 of 12 would be a size to refuse.
    return field(Text, label, placeholder=placeholder, continuous_update=False)


def menu(label: str, names: dict[Any, str]) -> Widget:
    return field(Dropdown, label, options=[(name, value) for value, name in names.items()])


def tick_box(label: str, value: bool = False) -> Checkbox:
    return Checkbox(value, description=label, indent=False)


def button(label: str, icon: str, action: Callable[[], None]) -> Button:
    made = Button(description=label, icon=icon)
    made.on_click(lambda _button: action())
    return made


def set_visible(widget: Widget, visible: bool) -> None:
    widget.layout.display = None if visible else "none"
