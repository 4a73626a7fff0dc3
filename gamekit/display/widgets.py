"""Frees widgets."""

from collections.abc import Iterator

from ipywidgets import Widget


def close_widgets(*roots: Widget) -> None:
    """Widgets live until they are closed, and closing one leaves its children, layout and style alive."""
    for widget in [part for root in roots for part in _with_its_parts(root)]:
        widget.close()


def _with_its_parts(widget: Widget) -> Iterator[Widget]:
    yield widget
    for part in (
        *getattr(widget, "children", ()),
        *(getattr(widget, name, None) for name in ("layout", "style")),
    ):
        if isinstance(part, Widget):
            yield from _with_its_parts(part)
