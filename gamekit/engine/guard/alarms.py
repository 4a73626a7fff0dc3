"""Ways to be called now and then from inside running code, at next to no cost to it."""

import atexit
import contextlib
import itertools
import os
import signal
import sys
import sysconfig
import threading
import time
from collections.abc import Callable, Iterator
from types import CodeType, FrameType
from typing import Any

from gamekit.places import KIT

Callback = Callable[[FrameType | None], None]

SIGNAL_INTERVAL = 0.25
# Python 3.10 hears no signal in a loop whose body begins with `try`.
HAS_SIGNAL = hasattr(signal, "setitimer") and sys.version_info >= (3, 11)
# From Python 3.12.
MONITORING: Any = getattr(sys, "monitoring", None)
# Python sets the lower numbers aside for debuggers, coverage and profilers.
TOOL = 3
LIBRARIES = (
    "<frozen",
    os.path.join(KIT, ""),
    os.path.dirname(contextlib.__file__) + os.sep,
    sysconfig.get_path("purelib") + os.sep,
)

_callbacks: list[Callback] = []
# A look at the clock on every jump and call would be a third of a game's work in Pyodide.
_steps = itertools.cycle(range(8))


def alarm(callback: Callback) -> contextlib.AbstractContextManager[None] | None:
    """Inside it, `callback` gets the running frame, and may raise there. None if there is no way."""
    if threading.current_thread() is not threading.main_thread():
        return None
    if HAS_SIGNAL:
        return _by_signal(callback)
    return _by_monitoring(callback) if _start_monitoring() else None


def waking(callback: Callback, seconds: float) -> contextlib.AbstractContextManager[None]:
    """Only a signal reaches code in `time.sleep`. Where `alarm` uses none, this sends one after `seconds`."""
    if HAS_SIGNAL or sys.platform == "emscripten" or threading.current_thread() != threading.main_thread():
        return contextlib.nullcontext()
    return _by_interrupt(callback, seconds) if sys.platform == "win32" else _by_signal(callback)


@contextlib.contextmanager
def _by_interrupt(callback: Callback, seconds: float) -> Iterator[None]:
    """On Windows, a sleeper hears no signal but that of Ctrl+C."""
    due = time.monotonic() + seconds

    def on_signal(number: int, frame: FrameType | None) -> None:
        if time.monotonic() >= due:
            callback(frame)
        elif callable(handler):
            handler(number, frame)

    handler = signal.signal(signal.SIGINT, on_signal)
    timer = threading.Timer(seconds + SIGNAL_INTERVAL, signal.raise_signal, [signal.SIGINT])
    try:
        timer.start()
        yield
    finally:
        timer.cancel()
        timer.join()
        signal.signal(signal.SIGINT, handler or signal.SIG_DFL)


@contextlib.contextmanager
def _by_signal(callback: Callback) -> Iterator[None]:
    handler = signal.signal(signal.SIGALRM, lambda _signal, frame: callback(frame))
    timer = signal.setitimer(signal.ITIMER_REAL, SIGNAL_INTERVAL, SIGNAL_INTERVAL)
    try:
        yield
    finally:
        signal.setitimer(signal.ITIMER_REAL, 0)
        signal.signal(signal.SIGALRM, handler or signal.SIG_DFL)
        signal.setitimer(signal.ITIMER_REAL, *timer)


@contextlib.contextmanager
def _by_monitoring(callback: Callback) -> Iterator[None]:
    _callbacks.append(callback)
    try:
        yield
    finally:
        _callbacks.pop()


def _start_monitoring() -> bool:
    """It is left on, since each change makes Python go over all of its code again."""
    if MONITORING and MONITORING.get_tool(TOOL) is None:
        MONITORING.use_tool_id(TOOL, __name__)
        # Code that never ends must go on jumping or calling.
        for event in (MONITORING.events.JUMP, MONITORING.events.PY_START):
            MONITORING.register_callback(TOOL, event, _on_step)
        MONITORING.set_events(TOOL, MONITORING.events.JUMP | MONITORING.events.PY_START)
        # Other code runs on after this module has been taken apart.
        atexit.register(MONITORING.set_events, TOOL, 0)
    return bool(MONITORING) and MONITORING.get_tool(TOOL) == __name__


def _on_step(code: CodeType, _at: int, _to: int = 0) -> object:
    if next(_steps):
        return None
    if code.co_filename.startswith(LIBRARIES) or (not _callbacks and code.co_name == "<module>"):
        return MONITORING.DISABLE
    if _callbacks:
        _callbacks[-1](sys._getframe(1))
    return None
