"""Stops a game's code that runs for too long: by an alarm where there is one, or else by tracing."""

import contextlib
import dis
import functools
import itertools
import math
import sys
import traceback
from collections.abc import Callable, Iterator
from time import monotonic
from types import CodeType, FrameType
from typing import Any, TypeVar, cast

from gamekit.engine.errors import EndlessLoop, plain
from gamekit.engine.guard.alarms import MONITORING, alarm, waking
from gamekit.host import host
from gamekit.language import translate

Result = TypeVar("Result")

Observer = Callable[[FrameType, str, object], None]

PATIENCE_SECONDS = 2.0
TIMES_SLOWER_WHEN_OBSERVED = 5


class Watchdog:
    """Tracing is slow, so it covers the lines of `namespace` alone.

    Python allows one trace function, so an `observer` hears of those lines through this one. It may stop
    the code by raising EndlessLoop.
    """

    def __init__(self, namespace: dict[str, Any]) -> None:
        self._namespace = namespace
        self.deadline = math.inf
        self.observer: Observer | None = None
        self._tracing = False
        self._stopped: BaseException | None = None

    def watching(self) -> contextlib.AbstractContextManager[None]:
        alarmed = alarm(self._on_alarm)
        self._tracing = alarmed is None
        return alarmed or contextlib.nullcontext()

    def waking(self, deadline: float) -> contextlib.AbstractContextManager[None]:
        """For code that may sleep, as a game's may not."""
        return waking(self._on_alarm, deadline - monotonic())

    @contextlib.contextmanager
    def observed(self, observer: Observer | None) -> Iterator[None]:
        outer, self.observer = self.observer, observer
        try:
            yield
        finally:
            self.observer = outer

    @property
    def _patience(self) -> float:
        return PATIENCE_SECONDS * (TIMES_SLOWER_WHEN_OBSERVED if self.observer else 1)

    def call(self, function: Callable[..., Result], *values: object) -> Result:
        outer, tracer = self.deadline, sys.gettrace()
        self.deadline = min(outer, monotonic() + self._patience)
        if self.observer or (self._tracing and tracer is None):
            sys.settrace(self._trace)
        [(result, error)] = _outcome(function, values)
        stopped, self._stopped, self.deadline = self._stopped, None, outer
        if self.observer or self._tracing or stopped:
            sys.settrace(tracer)
        # The code may have caught `stopped`, and returned as if all were well.
        if error := stopped or error:
            raise error
        return cast(Result, result)

    def abort(self, error: BaseException) -> BaseException:
        """Raise what this returns, and the running call ends with it, whatever its code catches."""
        self._stopped = self._stopped or error
        self._trace_from(sys._getframe(1))
        return self._stopped

    def _on_alarm(self, frame: FrameType | None) -> None:
        if (
            (late := monotonic() - self.deadline) > 0
            and late > host().seconds_waited()
            and any(each.f_code is _outcome.__code__ for each in _callers(frame)[1:])
        ):
            raise self._stop(frame)

    def _trace(self, frame: FrameType, event: str, argument: object) -> Any:
        if frame.f_globals is not self._namespace:
            return None
        if event == "call":
            frame.f_trace_opcodes = _jumps_on_the_spot(frame.f_code)
        is_leaving = event == "return" and not isinstance(self._stopped, EndlessLoop)
        if self.observer and (is_leaving or not self._stopped):
            try:
                self.observer(frame, event, argument)
            except EndlessLoop as stop:
                self._stopped, self.deadline = stop, -math.inf
        if (self._stopped or monotonic() > self.deadline) and event not in ("exception", "return"):
            raise self._stop(frame)
        return frame.f_trace or self._trace

    def _stop(self, frame: FrameType | None) -> BaseException:
        """A bare `except:` would swallow the error, so from now on each of the game's lines raises it."""
        if not self._stopped:
            sentence = translate(
                "This was still running after {n:g} seconds, so I stopped it. Does a loop here never end?",
                n=self._patience,
            )
            self._stopped = plain(EndlessLoop, sentence)
        self._trace_from(frame)
        return self._stopped

    def _trace_from(self, frame: FrameType | None) -> None:
        if not self._stopped:
            return
        # The garbage collector may call this just as Python calls the tracer, which must not be freed.
        if sys.gettrace() != self._trace:
            sys.settrace(self._trace)
        for each in itertools.takewhile(lambda each: each.f_code is not _outcome.__code__, _callers(frame)):
            if each.f_globals is self._namespace and not isinstance(each.f_trace, _Persistent):
                tracer = each.f_trace = _Persistent(self._trace)
                tracer.when_dropped = functools.partial(self._trace_from, each)


def unobserved(work: Callable[[Any], object], value: object) -> None:
    """For the kit's own heavy work. Before Python 3.12 a tracer slows all code, even what it passes over."""
    tracer = sys.gettrace()
    if tracer is None or MONITORING or not getattr(getattr(tracer, "__self__", None), "observer", None):
        work(value)
        return
    sys.settrace(None)
    try:
        work(value)
    finally:
        sys.settrace(tracer)


def _callers(frame: FrameType | None) -> list[FrameType]:
    """It, and those that called it."""
    return [each for each, _ in traceback.walk_stack(frame)] if frame else []


def _outcome(
    function: Callable[..., object], values: tuple[object, ...]
) -> Iterator[tuple[object, BaseException | None]]:
    """An error raised on the way out of an `except` stays "being handled". In a generator that ends here."""
    result = error = None
    try:
        result = function(*values)
    except BaseException as caught:
        error = caught
    yield result, error


class _Persistent(functools.partial[Any]):
    """Python drops a tracer that has raised an error, and stops tracing. This one notices."""

    when_dropped: Callable[[], None]

    def __del__(self) -> None:
        self.when_dropped()


@functools.lru_cache(maxsize=256)
def _jumps_on_the_spot(code: CodeType) -> bool:
    """Before Python 3.12, `while True: pass` gives a tracer no line events."""
    return any("JUMP" in each.opname and each.argval == each.offset for each in dis.get_instructions(code))
