"""A progress bar that appears only when the wait is long enough to notice."""

import sys
import time
from html import escape
from typing import Any

from gamekit.language import translate

SECONDS_BETWEEN_UPDATES = 0.4


class Progress:
    """Outside a notebook it shows nothing."""

    def __init__(self) -> None:
        self._shown_at = time.monotonic()
        self._handle: Any = None

    def show(self, fraction: float) -> None:
        if "ipykernel" in sys.modules and time.monotonic() - self._shown_at > SECONDS_BETWEEN_UPDATES:
            self._shown_at = time.monotonic()
            label = escape(translate("The simulated player is playing…"))
            self._display(
                f'<label class="gamekit-progress"><progress value="{fraction}"></progress> {label}</label>'
            )

    def close(self) -> None:
        if self._handle:
            self._display("")

    def _display(self, html: str) -> None:
        from IPython.display import HTML, display

        if self._handle:
            self._handle.update(HTML(html))
        else:
            self._handle = display(HTML(html), display_id=True)
