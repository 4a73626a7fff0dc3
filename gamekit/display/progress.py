"""A progress bar that appears only when the wait is long enough to notice."""

import contextlib
import time
from collections.abc import Callable
from html import escape
from typing import Any

from IPython.display import HTML, display

from gamekit.host import ShowProgress
from gamekit.language import translate

SECONDS_BETWEEN_UPDATES = 0.4


def run_with_progress(tool: Callable[[ShowProgress], object]) -> object:
    with contextlib.closing(Progress()) as progress:
        return tool(progress.show)


class Progress:
    def __init__(self) -> None:
        self._shown_at = time.monotonic()
        self._handle: Any = None

    def show(self, fraction: float) -> None:
        if time.monotonic() - self._shown_at > SECONDS_BETWEEN_UPDATES:
            self._shown_at = time.monotonic()
            label = escape(translate("The simulated player is playing…"))
            self._display(
                f'<label class="gamekit-progress"><progress value="{fraction}"></progress> {label}</label>'
            )

    def close(self) -> None:
        if self._handle:
            self._display("")

    def _display(self, html: str) -> None:
        if self._handle:
            self._handle.update(HTML(html))
        else:
            self._handle = display(HTML(html), display_id=True)
