"""All that differs between the places where a game runs. docs/dev/extending.md says how to add one.

    a kernel on a server     display/kernel.py
    a kernel in a browser    site/kernel/starting.py
    a bare page              export/player.py
    a sandbox                export/bare_host.py

The defaults are those of plain Python with no page: a script or a test.
"""

import contextlib
import dataclasses
from collections.abc import Callable, Iterator, Mapping
from typing import Any, Protocol

ShowProgress = Callable[[float], None]


class Store(Protocol):
    """Both methods raise an OSError if they fail."""

    def read(self, name: str) -> bytes | None: ...
    def write(self, name: str, content: bytes) -> None: ...


@dataclasses.dataclass(frozen=True)
class Host:
    """What is typed `Any` belongs to a higher layer."""

    # Where the games that are made from now on keep their saves. With None, saves go with their game.
    store: Store | None = None
    # Is told of each new Game.
    game_made: Callable[[Any], None] = lambda game: None
    # Each shows something in the running cell, and says whether it could.
    show_game: Callable[[Any, Mapping[str, tuple[float, float]], bool], bool] = (
        lambda session, sliders, beside: False
    )
    show_card: Callable[[Any, int, dict[str, Any]], bool] = lambda challenges, number, names: False
    show_steps: Callable[[Any], bool] = lambda steps: False
    # Runs a slow tool, such as `simulate`, which reports how far it has got from 0 to 1.
    run_tool: Callable[[Callable[[ShowProgress], Any]], Any] = lambda tool: tool(lambda fraction: None)
    # Time spent waiting for files over a network, which does not count towards an endless loop.
    seconds_waited: Callable[[], float] = lambda: 0
    # Is told of a picture or sound that is not there, and says whether to go on with an empty one.
    excuse_missing_file: Callable[[str], bool] = lambda path: False
    # There, Python has no Pillow and can start no process.
    is_in_browser: bool = False
    # Without Babel, a catalogue has to come compiled.
    has_babel: bool = True


_current = Host()


def host() -> Host:
    return _current


def set_host(**parts: Any) -> None:
    """Fill in these parts of the Host, and keep the rest."""
    global _current
    _current = dataclasses.replace(_current, **parts)


@contextlib.contextmanager
def hosted(**parts: Any) -> Iterator[None]:
    """The same, for a while."""
    global _current
    before = _current
    set_host(**parts)
    try:
        yield
    finally:
        _current = before
