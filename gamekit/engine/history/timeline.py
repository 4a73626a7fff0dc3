"""A run with a past: it can go back to any recent tick, and holds its outputs until they are certain."""

import bisect
import sys
import time
from collections.abc import Callable
from typing import Any, Literal, NamedTuple, TypeAlias

from gamekit.engine.history.snapshots import bytes_beyond
from gamekit.engine.history.state import Values
from gamekit.engine.inputs import Input
from gamekit.engine.run import MOST_LOGGED_INPUTS, Run, Snapshot
from gamekit.engine.shapes import Picture
from gamekit.engine.stage import Output, Stage, ticks

REMEMBERED_TICKS = ticks(60)
KEYFRAME_SPACING = ticks(0.5)
MOST_INPUTS_BETWEEN_KEYFRAMES = 20
MOST_INPUTS_IN_A_SEGMENT = 100
LONGEST_SPACING = ticks(5)
SHARE_OF_TIME_FOR_COPYING = 0.02
MOST_BYTES_OF_HISTORY = 40_000_000
# Something that doubles on every tick would fill the memory between two keyframes. It shows in the time.
SLOW_TICK_SECONDS = 0.001
WEIGHT_OF_EARLIER_TICKS = 0.9

Act: TypeAlias = Input | Literal["tick", "begin"]


class Segment(NamedTuple):
    """A stretch of the past: how it began, and all that the game then did."""

    snapshot: Snapshot
    acts: list[Act]
    is_pinned: bool


class Keyframe(NamedTuple):
    """The state at `tick`, after `inputs` inputs. A `pinned` one cannot be worked out from the one before.

    One that is `after_begin` follows a `start` that no input led to.
    """

    tick: int
    inputs: int
    snapshot: Snapshot
    pinned: bool
    bytes: int
    after_begin: bool = False


class Timeline:
    """An error in the game's code is kept in `error`, with the world as it was just before it.

    The run is usually ahead of the player. Everything up to `settled` has been seen, and only a
    rewind goes back past it.
    """

    def __init__(self, run: Run) -> None:
        self.run = run
        self.settled = 0
        self.error: BaseException | None = None
        self._keyframes: list[Keyframe] = []
        self._inputs: dict[int, tuple[int, Input]] = {}
        self._applied = 0
        self._spacing = KEYFRAME_SPACING
        self._printed_picture = (-1, -1)
        self._as_played: Values = []
        self._usual_tick_seconds = self._snapshot_seconds = 0.0
        self.failed_input: Input | None = None
        # Is told, as a profiler is, of the calls that ticks and input make.
        self.listener: Callable[..., Any] | None = None
        self.started = False
        run.remembers_beginnings = True
        self.begin()

    @property
    def tick(self) -> int:
        return self.run.stage.tick

    @property
    def earliest(self) -> int:
        return self._keyframes[0].tick

    @property
    def latest(self) -> int:
        return max(self.tick, self._keyframes[-1].tick)

    @property
    def moving(self) -> bool:
        return self.error is None and self.run.moving

    def begin(self) -> None:
        """Run `start` again with the same seed."""
        if past := self.run.stage.given.past:
            self.run.state.return_to(past)
        self._as_played, self.failed_input = [], None
        self.error = attempt(self.run.begin)
        self.started = self.error is None
        self.pin()
        self._keyframes[-1] = self._keyframes[-1]._replace(after_begin=True)

    def advance(self) -> None:
        before, began = self.tick, time.perf_counter()
        error = self._attempt(self.run.step)
        seconds, usual = time.perf_counter() - began, self._usual_tick_seconds
        self._usual_tick_seconds = WEIGHT_OF_EARLIER_TICKS * usual + (1 - WEIGHT_OF_EARLIER_TICKS) * seconds
        if not error and self._is_keyframe_due():
            error = attempt(self._keep)
        elif not error and seconds > max(SLOW_TICK_SECONDS, 2 * usual):
            error = attempt(self.run.state.capture)
        if error:
            self._fail(error, before)

    def go_to(self, tick: int) -> None:
        """Make `tick` the present, as nearly as may be. What lay beyond it never happened."""
        tick = max(tick, self.settled)
        if tick < self.tick:
            self.look_at(tick)
            self.forget_future()
        while self.tick < tick and self.moving:
            self.advance()

    def apply(self, act: Input) -> None:
        """Apply an input now. No later input can come before it, so its rule runs exactly once."""
        if act.kind == "restart":
            self.error = None
        elif self.error:
            return
        activity = self.run.activity
        known, act = len(self.run.outputs), act._replace(at=act.at or time.time())
        if error := self._attempt(self.run.apply, act) or attempt(self._log, act, activity):
            self._fail(error, self.tick, known)
            self.failed_input = act
        if act.kind == "restart":
            self.started = error is None
        self.settled = self.tick

    def picture(self, reduced_motion: bool) -> Picture | None:
        """The present picture, or None if there is none to be had."""
        if not self.started:
            return None
        known, moment = len(self.run.outputs), (self.tick, self._applied)
        pictures: list[Picture] = []
        edits = self.run.state.swap(self._as_played) if self._as_played else []
        error = attempt(lambda: pictures.append(self.run.picture(reduced_motion)))
        if edits:
            self.run.state.swap(edits)
        if moment == self._printed_picture:
            self.run.outputs[known:] = [each for each in self.run.outputs[known:] if each.kind != "print"]
        self._printed_picture = moment
        if error and not self.error:
            self._fail(error, self.tick, known)
        return pictures[0] if pictures else None

    def settle(self, tick: int) -> list[Output]:
        """The player has seen `tick`. Returns the outputs that have become certain."""
        self.settled = max(self.settled, min(tick, self.tick))
        outputs = self.run.outputs
        certain = [output for output in outputs if output.tick <= self.settled]
        outputs[:] = [output for output in outputs if output.tick > self.settled]
        return certain

    def pin(self) -> None:
        """Take the present as given, because something from outside has changed it."""
        self._forget_future()
        if self.run.state.edition != self.run.state.latest_edition:
            self.run.state.begin_edition(self._as_played)
        self._as_played = []
        self.run.look_for_camera()
        if error := attempt(self._keep, True):
            # It is too large to keep, so there is no way on but a new round.
            self.error, self.started = error, False
            vars(self.run.world).clear()
            self._keyframes.append(Keyframe(self.tick, self._applied, self.run.snapshot(empty=True), True, 0))
        self.settled = self.tick

    def look_at(self, tick: int) -> None:
        """Show a remembered tick, keeping those after it until `forget_future`.

        A tick includes the inputs made on it. Anything before `earliest` is that tick without them.
        """
        keyframe, run = self._keyframe_for(tick), self.run
        waiting = run.outputs[:]
        self._applied = keyframe.inputs
        # The past is worked out, and drawn, under the rules that it was played by.
        with run.guard:
            edits = run.restore(keyframe.snapshot)
            self.error = attempt(self._replay_until, tick)
            self._as_played = run.state.swap(edits)
        run.outputs[:] = waiting
        self.settled = min(self.settled, self.tick)
        self._printed_picture = (self.tick, self._applied)

    def look_at_fraction(self, fraction: float) -> None:
        """Show what is remembered from its very beginning, at 0, to its end, at 1."""
        span = self.latest - self.earliest
        self.look_at(self.earliest + (round(span * fraction) if fraction else -1))

    def step(self, count: int) -> None:
        """Move a paused game by a few ticks: through what is remembered, and then on into new time."""
        if self.tick + count <= self.latest:
            self.look_at(self.tick + count)
        else:
            self.forget_future()
            self.go_to(self.tick + count)
            self.pin()

    def segments(self) -> tuple[list[Segment], tuple[int, int]]:
        """All that is remembered. The present is in one of them, after so many of its acts."""
        frames, present = self._keyframes, (self.tick, self._applied)
        segments, now = [], (0, 0)
        ends = [*(frame[:2] for frame in frames[1:]), max(present, frames[-1][:2])]
        for frame, (last_tick, inputs) in zip(frames, ends, strict=True):
            stage = frame.snapshot.stage
            if frame.after_begin and stage.given.past:
                empty = Stage(stage.width, stage.height, stage.seed, stage.tick, given=stage.given)
                segments.append(
                    Segment(frame.snapshot._replace(stage=empty, past=stage.given.past), ["begin"], True)
                )
            if frame[:2] <= present:
                now = len(segments), self.tick - frame.tick + self._applied - frame.inputs
            acts: list[Act] = ["tick"] * (last_tick - frame.tick)
            for tick, act in map(self._inputs.__getitem__, reversed(range(frame.inputs, inputs))):
                acts.insert(tick - frame.tick, act)
            segments.append(Segment(frame.snapshot, acts, frame.pinned))
        return segments, now

    def forget_future(self) -> None:
        if self.run.state.edition == self.run.state.latest_edition:
            self._forget_future()
        else:
            self.pin()

    def forget_past(self) -> None:
        self._keyframes.clear()
        self._inputs.clear()
        self.pin()

    def _forget_future(self) -> None:
        while self._keyframes and self._keyframes[-1][:2] > (self.tick, self._applied):
            self._keyframes.pop()
        while self._inputs and next(reversed(self._inputs)) >= self._applied:
            self._inputs.popitem()
        self.run.outputs[:] = [output for output in self.run.outputs if output.tick <= self.tick]

    def _is_keyframe_due(self) -> bool:
        """Not while the ticks since the last one are quicker to play again than a snapshot is to take."""
        since = self.tick - self._keyframes[-1].tick
        saves_time = since * self._usual_tick_seconds >= self._snapshot_seconds
        return since >= self._spacing and (saves_time or since >= LONGEST_SPACING)

    def _keyframe_for(self, tick: int) -> Keyframe:
        index = bisect.bisect_right(self._keyframes, tick, key=lambda frame: frame.tick)
        return self._keyframes[max(0, index - 1)]

    def _replay_until(self, tick: int) -> None:
        with self.run.guard:
            while True:
                logged = self._inputs.get(self._applied)
                if logged and logged[0] <= min(self.tick, tick):
                    self.run.apply(logged[1])
                    self._applied += 1
                elif self.tick < tick:
                    self.run.step()
                else:
                    return

    def _attempt(self, function: Callable[..., object], *values: object) -> BaseException | None:
        if not self.listener or sys.getprofile():
            return attempt(function, *values)
        sys.setprofile(self.listener)
        error = attempt(function, *values)
        sys.setprofile(None)
        return error

    def _log(self, act: Input, earlier_activity: int) -> None:
        """An input that ran no rule, such as a key going up, can be applied again, and needs no keyframe."""
        unkept = self._applied - self._keyframes[-1].inputs
        if self.run.activity == earlier_activity and unkept < MOST_INPUTS_BETWEEN_KEYFRAMES:
            self._inputs[self._applied] = (self.tick, act)
            self._applied += 1
        else:
            self._keep(after=act)

    def _keep(self, pinned: bool = False, after: Input | None = None) -> None:
        began = time.process_time()
        snapshot = self.run.snapshot()
        self._snapshot_seconds = seconds = time.process_time() - began
        self._spacing = min(
            LONGEST_SPACING, max(KEYFRAME_SPACING, ticks(seconds / SHARE_OF_TIME_FOR_COPYING))
        )
        if after:
            self._inputs[self._applied] = (self.tick, after)
            self._applied += 1
        frames, after_begin = self._keyframes, False
        if frames and frames[-1].tick == self.tick:
            # Many inputs can share a tick, and only a keyframe from before them can play them again.
            last = frames[-1]
            is_needed = (
                last.pinned or len(frames) == 1 or last.inputs - frames[-2].inputs >= MOST_INPUTS_IN_A_SEGMENT
            )
            if not (is_needed and self.started and last.inputs < self._applied):
                pinned |= frames.pop().pinned
                after_begin = last.after_begin and last.inputs == self._applied
        elif (
            len(frames) > 1
            and not frames[-1].pinned
            and frames[-1].inputs < self._applied
            and frames[-1].tick - frames[-2].tick < self._spacing
        ):
            # Input to come is never earlier than this one, so a drag need not pile up keyframes.
            frames.pop()
        earlier = frames[-1].snapshot.past.records if frames else snapshot.past.records
        cost = bytes_beyond(snapshot.past.records, earlier)
        frames.append(Keyframe(self.tick, self._applied, snapshot, pinned, cost, after_begin))
        self._shorten(present_is_settled=pinned or after is not None)

    def _shorten(self, present_is_settled: bool) -> None:
        frames = self._keyframes
        excess = sum(frame.bytes for frame in frames) - MOST_BYTES_OF_HISTORY
        settled = self.tick if present_is_settled else self.settled
        while len(frames) > 1 and frames[1].tick <= (
            settled
            if excess > 0 or self._applied - frames[1].inputs > MOST_LOGGED_INPUTS
            else self.tick - REMEMBERED_TICKS
        ):
            excess -= frames.pop(0).bytes
        if excess > 0 and len(frames) > 2:
            # What is left is still needed. The newest can be worked out, so it is tried again later.
            self._spacing += frames.pop().tick - frames[-1].tick
        while self._inputs and (oldest := next(iter(self._inputs))) < frames[0].inputs:
            del self._inputs[oldest]

    def _fail(self, error: BaseException, tick: int, known: int | None = None) -> None:
        """Undo the rule that failed half-way. What it printed is kept, since that may be the clue."""
        outputs = self.run.outputs
        if known is None:
            known = sum(output.tick <= tick for output in outputs)
        outputs[known:] = [each._replace(tick=tick) for each in outputs[known:] if each.kind == "print"]
        self.look_at(tick)
        self.error, self.failed_input = error, None


def attempt(function: Callable[..., object], *values: object) -> BaseException | None:
    """Call `function`, and return what it raised."""
    try:
        function(*values)
    except BaseException as error:  # Even sys.exit() in a rule must not end the kernel.
        return error
    return None
