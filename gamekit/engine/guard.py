"""The surroundings in which a game's code runs: its own dice, its own `print`, and a time limit."""

import builtins
import contextlib
import dis
import functools
import io
import math
import random
import signal
import sys
import threading
import time
from collections.abc import Callable, Iterator, MutableMapping
from types import CodeType, FrameType
from typing import Any, NoReturn, TypeVar

from gamekit.engine.errors import EndlessLoop, plain
from gamekit.language import translate

Result = TypeVar("Result")

PATIENCE_SECONDS = 2.0
ALARM_INTERVAL = 0.25
REAL_SLEEP = time.sleep


class Guard:
    """Use it in a `with` around any number of `call`s. Entering again while inside costs nothing."""

    def __init__(self, namespace: dict[str, Any], write: Callable[[str], None]) -> None:
        self._namespace = namespace
        self._write = write
        self._dice = random.Random().getstate()
        self._depth = 0
        self._undo = contextlib.ExitStack()
        self._deadline = math.inf
        self._thread = 0
        self._tracing = False

    def __enter__(self) -> None:
        self._depth += 1
        if self._depth > 1:
            return
        self._thread = threading.get_ident()
        self._undo.enter_context(self._own_dice())
        self._undo.enter_context(self._watchdog())
        self._undo.enter_context(contextlib.redirect_stdout(_Printer(self._write)))
        # A rule that waits would freeze the kernel, and IPython's exit() would end it.
        self._replace(vars(time), "sleep", self._sleep)
        self._replace(vars(builtins), "input", _refuse_input)
        for name, value in (("sleep", self._sleep), ("exit", sys.exit), ("quit", sys.exit)):
            found = self._namespace.get(name)
            if found is REAL_SLEEP or type(found).__name__.endswith("ExitAutocall"):
                self._replace(self._namespace, name, value)

    def __exit__(self, *error: object) -> None:
        self._depth -= 1
        if self._depth == 0:
            self._undo.close()

    def call(self, function: Callable[..., Result], *values: object) -> Result:
        self._deadline = time.monotonic() + PATIENCE_SECONDS
        # Set for each call, because Python drops a tracer that has raised an error.
        if self._tracing and sys.gettrace() is None:
            sys.settrace(self._trace)
        try:
            return function(*values)
        finally:
            self._deadline = math.inf

    def _replace(self, names: MutableMapping[str, Any], name: str, value: object) -> None:
        self._undo.callback(names.__setitem__, name, names[name])
        names[name] = value

    @contextlib.contextmanager
    def _own_dice(self) -> Iterator[None]:
        outside = random.getstate()
        random.setstate(self._dice)
        try:
            yield
        finally:
            self._dice = random.getstate()
            random.setstate(outside)

    @contextlib.contextmanager
    def _watchdog(self) -> Iterator[None]:
        on_main_thread = threading.current_thread() is threading.main_thread()
        # Python 3.10 hears no signal in a loop whose body begins with `try`.
        has_alarm = hasattr(signal, "setitimer") and sys.version_info >= (3, 11)
        self._tracing = not (has_alarm and on_main_thread)
        if not self._tracing:
            handler = signal.signal(signal.SIGALRM, self._check_time)
            timer = signal.setitimer(signal.ITIMER_REAL, ALARM_INTERVAL, ALARM_INTERVAL)
            try:
                yield
            finally:
                signal.setitimer(signal.ITIMER_REAL, 0)
                signal.signal(signal.SIGALRM, handler or signal.SIG_DFL)
                signal.setitimer(signal.ITIMER_REAL, *timer)
        else:
            # Windows has no alarm signal. Tracing is slower, so it covers the game's own lines alone.
            tracer = sys.gettrace()
            sys.settrace(self._trace)
            try:
                yield
            finally:
                sys.settrace(tracer)

    def _check_time(self, *signal_and_frame: object) -> None:
        if time.monotonic() > self._deadline:
            sentence = translate(
                "This was still running after {n:g} seconds, so I stopped it. Does a loop here never end?",
                n=PATIENCE_SECONDS,
            )
            raise plain(EndlessLoop, sentence)

    def _trace(self, frame: FrameType, event: str, argument: object) -> Any:
        if frame.f_globals is not self._namespace:
            return None
        frame.f_trace_opcodes = _jumps_on_the_spot(frame.f_code)
        self._check_time()
        return self._trace

    def _sleep(self, seconds: float) -> None:
        if threading.get_ident() != self._thread:
            return REAL_SLEEP(seconds)
        sentence = translate(
            "sleep would freeze the game. Count the time in update instead, by adding up dt."
        )
        raise plain(RuntimeError, sentence)


@functools.lru_cache(maxsize=256)
def _jumps_on_the_spot(code: CodeType) -> bool:
    """Before Python 3.12, `while True: pass` gives a tracer no line events."""
    return any("JUMP" in each.opname and each.argval == each.offset for each in dis.get_instructions(code))


def _refuse_input(prompt: object = "") -> NoReturn:
    sentence = translate("input would freeze the game. Let the player answer with click or key instead.")
    raise plain(RuntimeError, sentence)


class _Printer(io.StringIO):
    def __init__(self, write: Callable[[str], None]) -> None:
        super().__init__()
        self._write = write

    def write(self, text: str) -> int:
        self._write(text)
        return len(text)
