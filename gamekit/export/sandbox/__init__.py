"""Runs other people's code in a fresh Pyodide, which has no files, network or environment of its host's.

This module is the whole interface. `in_deno` provides it under a command, and a page can provide it with the
same worker.js.
"""

from collections.abc import AsyncGenerator, Callable
from typing import NamedTuple


class SandboxCall(NamedTuple):
    """Asks for `await module.main(argument, tell)`, where `tell` sends a line of text out.

    If that returns a function, the call goes on. The function is given "", and then each line that is sent
    in, and what it returns is told.
    """

    module: str
    argument: str
    memory_mb: int


class SandboxReport(NamedTuple):
    """The `seconds` used so far, and a `line` that was told, if any. Its sender is not to be trusted."""

    seconds: float
    line: str = ""


# It reports several times a second, even if nothing is told, until the call returns or crashes. It raises a
# MemoryError if the call takes too much. Closing it ends the call. `asend(line)` sends a line in.
Reports = AsyncGenerator[SandboxReport, str | None]
Sandbox = Callable[[SandboxCall], Reports]
