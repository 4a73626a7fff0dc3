"""A game's remembered past, which can be played again and leaves no trace."""

import contextlib
import math
import time
from collections.abc import Iterator, Sequence
from types import FrameType
from typing import NamedTuple

from gamekit.engine.errors import EndlessLoop
from gamekit.engine.history.state import Values
from gamekit.engine.history.timeline import Act, Segment
from gamekit.engine.inputs import Input
from gamekit.engine.rules import PROGRAM
from gamekit.engine.run import Run
from gamekit.engine.shapes import Picture
from gamekit.engine.stage import SECONDS_PER_TICK, TICKS_PER_SECOND
from gamekit.engine.world import WorldInDraw
from gamekit.live.session import Session
from gamekit.teaching.tracing.tracer import Tracer

# A kernel does nothing else while it searches, and one in a browser cannot always be stopped.
LONGEST_SEARCH_SECONDS = 15


class Moment(NamedTuple):
    """When so many acts of a segment are done. `span` is in the next act or, if `is_drawing`, in `draw`."""

    segment: int
    acts: int = 0
    span: int = 0
    is_drawing: bool = False


class History:
    """Use it, and give it to the searches, only in `with history.visiting()`."""

    def __init__(
        self, run: Run, segments: Sequence[Segment], now: Moment, most_seconds: float = math.inf
    ) -> None:
        self.run, self.segments, self.now = run, segments, now
        self._most_seconds, self._deadline = most_seconds, math.inf
        self._edits: Values = []

    @property
    def is_out_of_time(self) -> bool:
        return time.monotonic() > self._deadline

    @property
    def is_timed(self) -> bool:
        """In a text game, time means nothing."""
        return PROGRAM not in self.run.rules.functions

    @contextlib.contextmanager
    def visiting(self) -> Iterator["History"]:
        """Afterwards the game is as it was."""
        run, guard = self.run, self.run.guard
        with guard:
            present, outputs, steered_by = run.snapshot(), run.outputs[:], {*run.steered_by}
            has_waited, self._deadline = guard.has_waited, time.monotonic() + self._most_seconds
            try:
                yield self
            finally:
                run.state.swap(self._edits)
                run.restore(present)
                run.outputs[:], guard.has_waited, self._edits = outputs, has_waited, []
                run.steered_by.intersection_update(steered_by)

    def go_to(self, moment: Moment) -> None:
        """The code is then as it was at that moment too."""
        segment, run = self.segments[moment.segment], self.run
        run.state.swap(self._edits)
        self._edits = run.restore(segment.snapshot)
        for act in segment.acts[: moment.acts]:
            self.perform(act)
        run.outputs.clear()

    def act_at(self, moment: Moment) -> Act:
        return self.segments[moment.segment].acts[moment.acts]

    def perform(self, act: Act, tracer: Tracer | None = None) -> None:
        """An error was met when the round was played, too."""
        run = self.run

        def outside_draw(frame: FrameType, event: str, argument: object) -> None:
            # A click draws, to find the buttons.
            if tracer and type(run.world) is not WorldInDraw:
                tracer(frame, event, argument)

        run.outputs.clear()
        run.guard.watchdog.observer = tracer and outside_draw
        try:
            if isinstance(act, Input):
                run.apply(act)
            elif act == "tick":
                run.step()
            else:
                run.begin(run.stage.opening)
        except (Exception, EndlessLoop, SystemExit):
            pass
        finally:
            run.guard.watchdog.observer = None

    def draw(self, tracer: Tracer | None = None, onto: Picture | None = None) -> None:
        """With nothing to draw `onto`, the code runs but paints nothing, which is quicker."""
        run, camera = self.run, self.run.stage.camera
        with run.guard.watchdog.observed(tracer), contextlib.suppress(Exception, EndlessLoop, SystemExit):
            run.find_camera() if onto is None else run.picture(onto=onto)
        run.stage.camera = camera

    def trace(self, moment: Moment, tracer: Tracer) -> None:
        """What comes next, after `go_to(moment)`."""
        self.draw(tracer, Picture()) if moment.is_drawing else self.perform(self.act_at(moment), tracer)

    @property
    def seconds(self) -> float:
        """Of the round, at the moment that it has gone to."""
        return self.run.stage.round_tick * SECONDS_PER_TICK

    def acts_before(self, moment: Moment) -> Iterator[tuple[Moment, str]]:
        """The place and the kind of each, latest first."""
        for index in range(moment.segment, -1, -1):
            acts = self.segments[index].acts[: moment.acts if index == moment.segment else None]
            for number, act in reversed([*enumerate(acts)]):
                yield Moment(index, number), act.kind if isinstance(act, Input) else act

    def just_before(self) -> Moment:
        """Two seconds ago or, in a game with no clock, before the last move. It stays within the round."""
        has_clock, passed = "update" in self.run.rules.functions, 0
        for moment, kind in self.acts_before(self.now):
            passed += kind == "tick"
            if kind in ("begin", "restart"):
                return moment._replace(acts=moment.acts + 1)
            if passed >= 2 * TICKS_PER_SECOND if has_clock else kind in ("press", "key_down", "answer"):
                return moment
        return Moment(0)

    def start_of_round(self) -> Moment | None:
        """That of the round that is on `now`, unless it is no longer remembered."""
        later = self.run.stage
        for index in range(self.now.segment, -1, -1):
            snapshot, acts, _ = self.segments[index]
            found = None
            if index == self.now.segment or snapshot.stage.given is not later.given or "begin" in acts[:1]:
                self.go_to(Moment(index))
                for number, act in enumerate(acts[: self.now.acts] if index == self.now.segment else acts):
                    given = self.run.stage.given
                    self.perform(act)
                    found = found if self.run.stage.given is given else Moment(index, number)
            if found:
                return found
            later = snapshot.stage
        return None

    def seconds_since(self, segment: int) -> float:
        now, then = self.segments[self.now.segment], self.segments[segment]
        ticks = now.snapshot.stage.tick + now.acts[: self.now.acts].count("tick") - then.snapshot.stage.tick
        return ticks * SECONDS_PER_TICK


class PlayedHistory(History):
    """That of a game in a notebook, where a cell may have edited it just before a visit, or do so after."""

    def __init__(self, session: Session) -> None:
        session.catch_up()
        segments, now = session.timeline.segments()
        super().__init__(session.run, segments, Moment(*now), LONGEST_SEARCH_SECONDS)
        self._session = session

    @contextlib.contextmanager
    def visiting(self) -> Iterator[History]:
        self._session.catch_up()
        try:
            with super().visiting():
                yield self
        finally:
            self._session.expect_edits()


def after(moment: Moment) -> Moment:
    """When its act is done, and drawn."""
    return Moment(moment.segment, moment.acts + (not moment.is_drawing), is_drawing=True)
