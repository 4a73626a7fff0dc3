"""Stops a notebook's statement that loops or waits for too long, so that the cells below it can run."""

import asyncio
import types
from collections.abc import Callable, Coroutine, Generator
from functools import partial
from time import monotonic
from typing import Any

from gamekit.engine.errors import EndlessLoop
from gamekit.engine.guard.watchdog import Watchdog
from gamekit.language import translate
from gamekit.notebook.cells import Names
from gamekit.notebook.running import run_statement
from gamekit.notebook.statements import Statement

SECONDS_FOR_A_STATEMENT = 5.0


class TimeLimit:
    """A statement that it has stopped fails at once from then on, since an export runs cells many times."""

    def __init__(self) -> None:
        self._stopped: dict[str, TimeoutError] = {}

    async def run_statement(self, statement: Statement, file: str, names: Names) -> None:
        if statement.text in self._stopped:
            raise self._stopped[statement.text]
        running = run_statement(statement.node, file, names)
        if statement.imports == {"gamekit"}:  # It does end, but slowly when a whole class starts at once.
            return await running
        deadline = monotonic() + SECONDS_FOR_A_STATEMENT
        try:
            await _until(deadline, running, Watchdog(names))
        except (EndlessLoop, asyncio.CancelledError) as error:
            if monotonic() < deadline:
                raise
            sentence = translate(
                "This was still running after {n:g} seconds, so I stopped it. Does a loop here never end?",
                n=SECONDS_FOR_A_STATEMENT,
            )
            self._stopped[statement.text] = TimeoutError(sentence).with_traceback(error.__traceback__)
            raise self._stopped[statement.text] from None


@types.coroutine
def _until(
    deadline: float, running: Coroutine[Any, Any, None], watchdog: Watchdog
) -> Generator[Any, None, None]:
    """As `await running`. The watchdog guards each stretch of its code, and a timer each wait."""

    def guarded(step: Callable[[], Any]) -> Any:
        watchdog.deadline = deadline
        return step()

    step: Callable[[], Any] = partial(running.send, None)
    while True:
        is_late = monotonic() >= deadline
        try:
            with watchdog.watching(), watchdog.waking(deadline):
                future = watchdog.call(guarded, partial(running.throw, EndlessLoop()) if is_late else step)
        except StopIteration:
            return
        if is_late:  # It caught the error, and went on.
            raise EndlessLoop
        # A loop's timers may fire a tick early.
        timer = future and future.get_loop().call_later(deadline + 0.1 - monotonic(), future.cancel)
        try:
            yield future
            step = partial(running.send, None)
        except BaseException as error:
            step = partial(running.throw, error)
        if timer:
            timer.cancel()
