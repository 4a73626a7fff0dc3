"""A copy of a game that is played from code, and remembers enough to say why."""

import contextlib
import operator
from collections import deque
from collections.abc import Iterator

from gamekit.engine.errors import plain
from gamekit.engine.headless import Headless
from gamekit.engine.history.snapshots import Records
from gamekit.engine.history.timeline import Act, Segment
from gamekit.engine.inputs import Input
from gamekit.engine.run import Run
from gamekit.engine.stage import ticks
from gamekit.language import translate
from gamekit.teaching.tracing.changes import Change, why
from gamekit.teaching.tracing.coverage import Reason, why_not
from gamekit.teaching.tracing.history import History, Moment

ACTS_PER_SEGMENT = ticks(5)
MOST_SEGMENTS = 500


class NotRecorded(Exception):
    """A copy that keeps no record was asked why."""


class RecordedHeadless(Headless):
    """It begins its run. Whatever changes between two of its commands, a check has set by hand.

    Looking for that can cost as much as a tick, so a copy that will not be asked need not `record`.
    """

    def __init__(self, run: Run, record: bool = True) -> None:
        super().__init__(run)
        self._records = record
        self._segments: deque[Segment] = deque(maxlen=MOST_SEGMENTS)
        self._left: Records = {}
        self._stage: list[object] = []
        with self._playing() if record else run.guard:
            self._note("begin")
            run.begin()

    def why(self, expression: str) -> Change | None:
        """The last change of a value, such as "world.score", or None if it has not changed."""
        return why(self._history(), expression)

    def why_not(self, line: str) -> Reason:
        """How often the line with that text has run in this round, and if never, what kept it out."""
        with self._history().visiting() as history:
            return why_not(history, line)

    def wait(self, seconds: float) -> None:
        if not self._records:
            return super().wait(seconds)
        with self._playing():
            for _ in range(ticks(seconds)):
                self._note("tick")
                self.run.step()

    def _apply(self, act: Input) -> None:
        if not self._records:
            return super()._apply(act)
        with self._playing():
            self._note(act)
            self.run.apply(act)

    @contextlib.contextmanager
    def _playing(self) -> Iterator[None]:
        run = self.run
        with run.guard:
            is_same = all(map(operator.is_, self._stage, vars(run.stage).values()))
            if not (
                self._left and is_same and all(group.read() is left for group, left in self._left.items())
            ):
                self._begin_segment(is_pinned=True)
            try:
                yield
            finally:
                self._left, self._stage = {}, [*vars(run.stage).values()]
                with contextlib.suppress(MemoryError):
                    self._left = run.state.capture().records

    def _note(self, act: Act) -> None:
        if self._segments and len(self._segments[-1].acts) >= ACTS_PER_SEGMENT:
            self._begin_segment(is_pinned=False)
        if self._segments:
            self._segments[-1].acts.append(act)

    def _begin_segment(self, is_pinned: bool) -> None:
        try:
            self._segments.append(Segment(self.run.snapshot(), [], is_pinned))
        except MemoryError:  # A game that is too large to keep can still be played.
            self._segments.clear()

    def _history(self) -> History:
        if not self._records:
            raise plain(NotRecorded, translate("This copy keeps no record. Leave out record=False."))
        with self._playing():
            segments = [*self._segments, Segment(self.run.snapshot(), [], is_pinned=False)]
        return History(self.run, segments, Moment(len(segments) - 1))
