"""The surroundings in which a game's code runs: its own `random`, clock and `print`, and a time limit."""

import builtins
import contextlib
import functools
import io
import random
import sys
import threading
import time
from collections.abc import Callable, Iterator, Mapping
from typing import Any

from gamekit.engine.errors import plain
from gamekit.engine.guard.watchdog import Watchdog
from gamekit.language import translate

LONGEST_INSTANT = 0.05

_entered: list["Guard"] = []


class Guard:
    """Use it in a `with` around any number of `call`s. Entering again while inside costs nothing.

    Inside, `names` stand in for the notebook's own, and `time.time()` is `clock()`. While a plain program
    runs, `ask` is its `input`, and `sleep` takes no time.
    """

    def __init__(
        self, namespace: dict[str, Any], write: Callable[[str], None],
        names: Mapping[str, object] | None = None, clock: Callable[[], float] = time.time,
    ) -> None:  # fmt: skip
        self.namespace, self._clock = namespace, clock
        self.has_waited = False
        self._first_look = 0.0, 0.0
        self.thread = 0
        self._write = write
        self._names = {} if names is None else names
        self._random_state = random.Random().getstate()
        self._depth = 0
        self._undo = contextlib.ExitStack()
        self.watchdog = Watchdog(namespace)
        self.call = self.watchdog.call
        self.ask: Callable[[object], str] | None = None

    def __enter__(self) -> None:
        self._depth += 1
        if self._depth > 1:
            return
        self.thread = threading.get_ident()
        _entered.append(self)
        self._undo.callback(_entered.remove, self)
        self._undo.enter_context(self._own_random())
        self._undo.enter_context(self.watchdog.watching())
        self._undo.enter_context(contextlib.redirect_stdout(Printer(self._write)))
        self._replace(vars(time), FOR_TIME)
        self._replace(vars(builtins), {"input": _input})
        names = self.namespace
        imported = {name: STAND_INS[id(value)] for name, value in names.items() if id(value) in STAND_INS}
        # IPython's exit() would end the kernel.
        exits = {
            name: sys.exit for name in ("exit", "quit") if "ExitAutocall" in type(names.get(name)).__name__
        }
        self._replace(names, {**imported, **exits, **self._names})

    def __exit__(self, *error: object) -> None:
        self._depth -= 1
        if self._depth == 0:
            self._undo.close()

    def now(self) -> float:
        """The clock stands still during a rule, unless that rule goes on watching it."""
        call, used = self.watchdog.deadline, time.process_time()
        if self._first_look[0] != call:
            self._first_look = call, used
        if (waited := used - self._first_look[1]) < LONGEST_INSTANT:
            return self._clock()
        self.has_waited = True
        return self._clock() + waited

    def _replace(self, names: dict[str, Any], values: Mapping[str, object]) -> None:
        before = {name: names[name] for name in values if name in names}
        self._undo.callback(names.update, before)
        names.update({name: values[name] for name in before})

    @contextlib.contextmanager
    def _own_random(self) -> Iterator[None]:
        outside = random.getstate()
        random.setstate(self._random_state)
        try:
            yield
        finally:
            self._random_state = random.getstate()
            random.setstate(outside)


def running_guard() -> Guard:
    return _entered[-1]


def _game_clock(real: Callable[[], float], per_second: int) -> Callable[[], float]:
    """The game runs ahead of the player, and again after a click, so the real time would mean nothing."""
    offset = real() / per_second - time.time()

    @functools.wraps(real)
    def now() -> float:
        if not (_entered and sys._getframe(1).f_globals is _entered[-1].namespace):
            return real()
        seconds = _entered[-1].now() + offset
        return seconds if per_second == 1 else round(seconds * per_second)

    return now


def _refuse_sleep(seconds: float, real: Callable[[float], None] = time.sleep) -> None:
    if not _entered or threading.get_ident() != _entered[-1].thread:
        return real(seconds)
    if _entered[-1].ask:
        return None
    sentence = translate("sleep would freeze the game. To do something later, use world.after.")
    raise plain(RuntimeError, sentence)


def _input(prompt: object = "") -> str:
    if ask := _entered[-1].ask:
        return ask(prompt)
    sentence = translate("input would freeze the game. To let the player type, use world.ask.")
    raise plain(RuntimeError, sentence)


FOR_TIME: dict[str, object] = {
    name + unit: _game_clock(getattr(time, name + unit), per_second)
    for name in ("time", "monotonic", "perf_counter")
    for unit, per_second in (("", 1), ("_ns", 10**9))
}
FOR_TIME["sleep"] = _refuse_sleep
STAND_INS = {id(getattr(time, name)): stand_in for name, stand_in in FOR_TIME.items()}


class Printer(io.StringIO):
    def __init__(self, write: Callable[[str], None]) -> None:
        super().__init__()
        self._write = write

    def write(self, text: str) -> int:
        self._write(text)
        return len(text)
