"""What a sandbox can import: the part of the kit that a page has, and the modules that it is to call."""

from collections.abc import Iterable
from pathlib import Path

from gamekit.export.bundle import kit_sources
from gamekit.export.page import scripts
from gamekit.export.runtime import zipped
from gamekit.places import KIT

# Most games need these, and compiling them for each would take longer than the game.
PRELOADED = (
    *("gamekit.export.bare_host", "gamekit.teaching", "gamekit.wordsearch"),
    *("tinycss2.color4", "asyncio", "base64"),
)


def kit_with(modules: Iterable[str]) -> bytes:
    """A zip. The `modules` are gamekit's, and come without their packages' `__init__`."""
    contents = kit_sources()
    for module in modules:
        file = Path(*module.split(".")).with_suffix(".py")
        contents[file.as_posix()] = (KIT.parent / file).read_bytes()
    return zipped(contents)


def worker_script() -> str:
    return scripts("start_python") + Path(__file__).with_name("worker.js").read_text("utf-8")
