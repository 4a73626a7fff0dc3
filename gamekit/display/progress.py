"""A progress bar that appears only when the wait is long enough to notice."""

import time
from collections.abc import Callable
from typing import Any

from IPython.display import HTML, DisplayHandle

from gamekit.host import ShowProgress
from gamekit.language import translate
from gamekit.teaching.cards import tag

SECONDS_BETWEEN_UPDATES = 0.4


def run_with_progress(tool: Callable[[ShowProgress], object]) -> object:
    handle: Any = DisplayHandle()
    began = shown_at = time.monotonic()

    def show(fraction: float) -> None:
        nonlocal shown_at
        if time.monotonic() - shown_at > SECONDS_BETWEEN_UPDATES:
            label = translate("The simulated player is playing…")
            bar = HTML(tag("label.progress", tag("progress", value=fraction), " ", label))
            (handle.display if shown_at == began else handle.update)(bar)
            shown_at = time.monotonic()

    try:
        return tool(show)
    finally:
        if shown_at != began:
            handle.update(HTML(""))
