"""The kernel's half of the conversation with the browser. browser/playback.js is the other half.

The browser owns the clock. Each request says which tick is on show and how far ahead frames are
wanted, so nothing is sent that was not asked for, and input is applied to the tick that was seen.
"""

import sys
import time
from collections.abc import Callable
from typing import Any, Literal, NamedTuple

from gamekit.engine.drawing.sprite_batch import add_outlines
from gamekit.engine.inputs import Input
from gamekit.engine.stage import SECONDS_PER_TICK, ticks
from gamekit.host import host
from gamekit.live.session import Session
from gamekit.stream.frames import FramePacker
from gamekit.stream.pacing import Pacing
from gamekit.stream.sounds import SoundPacker, room_is_quiet

Send = Callable[[dict[str, Any], list[bytes]], None]

# Windows counts CPU time in steps as long as a frame, and Pyodide not at all. Neither is a shared server.
WORK_CLOCK = time.perf_counter if sys.platform in ("win32", "emscripten") else time.thread_time
SECONDS_OF_WORK_PER_BATCH = 0.04
# A player is waiting to see what their click did.
SECONDS_OF_WORK_BEFORE_ANSWERING_INPUT = 0.025
LEAST_SECONDS_OF_WORK_WITH_NO_SERVER = 0.002
STILL_TICKS_BEFORE_COASTING = ticks(0.5)
COASTING_STEP_SECONDS = 0.2
# Longer than the browser waits for input before it pauses, so only a vanished page gets this far.
LONGEST_COAST_SECONDS = 200
LATEST_INPUT_WHILE_COASTING = ticks(3)


class Stamp(NamedTuple):
    """The `serial`th request from `page`, made with `tick` on show.

    Frames are wanted up to `ahead` ticks later. The first `skip` of them would arrive too late.
    Steering takes hold after `lag` ticks, by when the answer should be there.
    """

    page: str
    serial: int
    tick: int
    skip: int
    ahead: int
    lag: int = 0


class Stream:
    """Tell it what has happened, then call `work` for as long as that asks.

    Batches are measured by `work_clock`. By the wall clock, a busy server would cut them short, and
    the extra messages would make it busier.
    """

    def __init__(
        self,
        session: Session,
        send: Send,
        clock: Callable[[], float] = time.perf_counter,
        work_clock: Callable[[], float] = WORK_CLOCK,
    ) -> None:
        self.session = session
        self.timeline = session.timeline
        self.playing = False
        self.page: str | None = None
        # A host may offer to show what collides, once the game `has_things`.
        self.has_things = self.shows_outlines = False
        self._draw_failed, self._last_drawn = False, 0
        self._send = send
        self._clock, self._work_clock = clock, work_clock
        self._packer = FramePacker()
        self._sounds = SoundPacker()
        self._reduced_motion = False
        self._batches = self._answered = self._target = self._furthest = self._heard_of = 0
        self._news: dict[str, bool] | None = None
        self._undrawn = True
        self._next_drawing = self._last_change = 0
        self._pacing = Pacing()
        self._heard_at = clock()
        self._coasted_at: float | None = None

    def sync(self, stamp: Stamp, play: bool, images_held: list[str], reduced_motion: bool) -> None:
        """A page has appeared, paused, resumed or lost track. It takes over, and gets a whole frame."""
        timeline = self.timeline
        if stamp.page != self.page and self._news is not None:
            self.work()  # The page that is giving way is still owed an answer.
        if self.playing:
            timeline.go_to(self._seen(stamp) if stamp.page == self.page else timeline.settled)
            self._settle(timeline.tick)
        if self.playing or play:
            timeline.pin()
        if play:
            self._settle(timeline.tick)
            self.session.load_saves()
        # What `start` sounded has waited for play to begin.
        stage = self.session.run.stage
        self._sounds.forget(but_for_tick=stage.tick if stage.tick == stage.round_began else None)
        self._sounds.page_holds(images_held)
        self.page, self.playing, self._reduced_motion = stamp.page, play, reduced_motion
        self._packer = FramePacker(images_held)
        self._furthest = timeline.tick
        self._hear(stamp)
        self._target = timeline.tick + stamp.ahead
        self.redraw(jump=True, whole=True)

    def more(self, stamp: Stamp) -> None:
        if not self._is_current(stamp):
            return
        seen = self._seen(stamp)
        self.timeline.go_to(max(seen, self.timeline.tick))
        self._settle(seen)
        self._hear(stamp)
        self._target = max(self._target, min(seen, stamp.tick) + stamp.ahead)

    def input(self, stamp: Stamp, act: Input) -> None:
        if not self._is_current(stamp):
            return
        timeline = self.timeline
        with self.session.run.guard:
            timeline.go_to(self._seen(stamp))
            self._settle(timeline.tick)
            self._sounds.go_back(timeline.tick)
            timeline.apply(act._replace(lag=max(0, min(stamp.lag, stamp.tick + stamp.lag - timeline.tick))))
        self._settle(timeline.tick)
        self._hear(stamp)
        # An edit settles ticks that are not on show yet. Frames are still due by the page's clock.
        on_show = min(timeline.tick, stamp.tick)
        self._target = on_show + stamp.ahead
        self.redraw(rolledBack=True)
        self._next_drawing, self._last_drawn = on_show + stamp.skip, min(self._last_drawn, timeline.tick)
        self._pacing.note_input(on_show, wanted=range(self._next_drawing, self._target))

    def restart(self) -> None:
        timeline = self.timeline
        if self.playing:
            # This request has no stamp. What was run ahead of the picture must not be saved or reported.
            timeline.go_to(min(timeline.tick, self._heard_of + ticks(self._clock() - self._heard_at)))
        timeline.forget_future()
        self._settle(timeline.tick)
        self._sounds.forget()
        self.session.load_saves()
        self.session.restart()
        self._settle(self.timeline.tick)
        self.redraw(jump=True)

    def toggle_outlines(self) -> None:
        self.shows_outlines = not self.shows_outlines
        self.redraw()

    def redraw(self, **news: bool) -> None:
        """The present has changed. `news` tells the browser what to do with the frames that it holds."""
        self._undrawn, self._next_drawing = True, self.timeline.tick
        self._news = (self._news or {}) | news

    def work(self) -> float | None:
        """Run and send one batch. Returns the seconds until there is more to do, or None to wait for news."""
        if self.page is None:
            return None
        now, was_coasting = self._clock(), self._coasted_at is not None
        if self._coasted_at is not None:
            # After a blocking cell, the time that it took is not made up.
            elapsed = ticks(min(now - self._coasted_at, 2 * COASTING_STEP_SECONDS))
            self._target += elapsed
        before = self.timeline.tick
        began = self._work_clock()
        with self.session.run.guard:
            changed = self._run_ahead(began)
        self._sounds.take_from(self.session.run.outputs)
        # A tick whose `draw` has failed has no frame, so the page can confirm only the last that has one.
        if self._draw_failed and self.timeline.error and self.timeline.settled >= self._last_drawn:
            self._settle(self.timeline.tick)
        self._pacing.note_batch(self._work_clock() - began, self._clock() - now)
        tick, then = self.timeline.tick, self._what_next()
        self._furthest = max(self._furthest, tick)
        self._coasted_at = now if then == "coast" else None
        if was_coasting and then == "coast" and not (changed or self._sounds.waiting) and self._news is None:
            self._packer.drop_unchanged()
            self._settle(tick - LATEST_INPUT_WHILE_COASTING)
        elif self._news is not None or tick != before:
            # Outside a stream of frames, nothing will confirm what `draw` printed or remarked.
            self._settle(self.timeline.settled if self.playing else tick)
            self._send_batch(then)
        if self._is_behind():
            return 0
        coasting = then == "coast" and now - self._heard_at < LONGEST_COAST_SECONDS
        return COASTING_STEP_SECONDS if coasting else None

    def _seconds_for_batch(self) -> tuple[float, float]:
        """After how long it ends at its next frame, and after how long it ends in any case."""
        answers_input = self._news is not None and "rolledBack" in self._news
        most = SECONDS_OF_WORK_BEFORE_ANSWERING_INPUT if answers_input else SECONDS_OF_WORK_PER_BATCH
        if not host().is_in_browser:
            return most, most
        # With no server, a message costs little. The first frames go at once, and last for the next.
        in_hand = (self.timeline.tick - self._heard_of) * SECONDS_PER_TICK
        return min(most, max(LEAST_SECONDS_OF_WORK_WITH_NO_SERVER, in_hand / 2)), most

    def _settle(self, tick: int) -> None:
        self._sounds.take_from(self.session.run.outputs)
        if self.session.settle(tick):
            self._sounds.go_back(self.timeline.tick)
            self.redraw(rolledBack=True)

    def _is_current(self, stamp: Stamp) -> bool:
        # ipyevents can end up listening twice, and then reports each event twice.
        return self.playing and stamp.page == self.page and stamp.serial != self._answered

    def _seen(self, stamp: Stamp) -> int:
        return max(self.timeline.settled, min(stamp.tick, self._furthest))

    def _hear(self, stamp: Stamp) -> None:
        self._answered, self._heard_at, self._coasted_at = stamp.serial, self._clock(), None
        self._heard_of, self._news = stamp.tick, self._news or {}
        self._pacing.stop_thinning()

    def _is_behind(self) -> bool:
        return self.playing and self.timeline.moving and self.timeline.tick < self._target

    def _run_ahead(self, began: float) -> bool:
        """True if the picture changed."""
        timeline, changed = self.timeline, False
        enough, most = self._seconds_for_batch()
        while True:
            last = not (self.playing and timeline.moving)
            if self._undrawn and (last or timeline.tick >= self._next_drawing):
                changed |= self._draw()
            if not self._is_behind() or self._work_clock() - began > (most if self._undrawn else enough):
                return changed
            timeline.advance()
            self._undrawn = True

    def _draw(self) -> bool:
        began, tick = self._clock(), self.timeline.tick
        picture, stage = self.timeline.picture(self._reduced_motion), self.session.run.stage
        if picture and picture.drawn_things:
            self.has_things = True
            if self.shows_outlines:
                add_outlines(picture, stage.width, stage.height)
        if stage.music and self.playing:
            self._sounds.add_music(stage.music.sound)
        changed = picture is not None and self._packer.add(picture, stage)
        self._next_drawing = self._pacing.next_drawing(tick, self._clock() - began)
        self._undrawn, self._draw_failed = False, picture is None
        if picture is not None:
            self._last_drawn = tick
        if changed:
            self._last_change = tick
        return changed

    def _what_next(self) -> Literal["more", "coast", "rest"]:
        """While a game coasts, its clock runs under a still picture, and neither side sends anything."""
        timeline = self.timeline
        if not timeline.moving:
            return "rest"
        still = timeline.tick - self._last_change >= STILL_TICKS_BEFORE_COASTING
        waiting = any(output.kind != "remark" for output in self.session.run.outputs)
        return "coast" if self.playing and still and not waiting else "more"

    def _send_batch(self, then: str) -> None:
        timeline = self.timeline
        # Inflating takes the page several turns, and on a slow device each waits behind a painting.
        no_server = host().is_in_browser
        images, buffers = self._packer.pack(compress=not no_server)
        sounds, recordings = self._sounds.pack() if self.playing else ({}, [])
        self._batches += 1
        batch = {
            "type": "frames",
            "page": self.page,
            "serial": self._batches,
            "answered": self._answered,
            "frontier": timeline.tick,
            "settled": timeline.settled,
            "target": self._target,
            "then": then,
            "failed": timeline.error is not None,
            "images": images,
            "noServer": no_server,
            "steeredBy": sorted(self.session.run.steered_by),
            **sounds,
            **(self._news or {}),
        }
        if batch.get("whole"):
            batch |= {"pad": self.session.pad, "quietRoom": room_is_quiet()}
        self._news = None
        self._send(batch, buffers + recordings)
