"""The timers behind `world.every`. Times are in ticks since the round began.

A pupil gives a timer no name, so it is known by its place in the code, and in a loop by its turn.
"""

import dis
import functools
import math
from types import CodeType
from typing import NamedTuple, TypeAlias

# Keeps rounding errors from moving a beat to the next tick.
ROUNDING = 1e-6
# A period that changes more often than this, as a random one does, is read once for each gap.
STEADY_TICKS = 15
MOST_TURNS_SKIPPED = 50

CallSite: TypeAlias = tuple[str, int]


@functools.lru_cache(maxsize=1024)
def call_site(code: CodeType, offset: int) -> CallSite:
    """The function's name, and which `every` in it this is. Unlike a line number, that outlasts an edit."""
    earlier = (each for each in dis.get_instructions(code) if each.offset < offset)
    return code.co_name, sum(each.argval == "every" for each in earlier)


class Interval(NamedTuple):
    """`gap` is the wait since `last_beat`, or 0 on a beat. `period` has been asked for `since` that tick."""

    last_beat: float
    gap: float
    period: float
    since: int
    has_changed: bool = False

    @classmethod
    def first(cls, period: float, tick: int) -> "Interval":
        """It counts from the start of the round, so equal periods beat together."""
        return cls(0, period, period, tick).asked(period, tick, after_pause=True)

    @property
    def beats(self) -> bool:
        return not self.gap

    def expects(self, period: float, tick: int) -> bool:
        return period == self.period or self.beats or (self.has_changed and tick - self.since < STEADY_TICKS)

    def asked(self, period: float, tick: int, after_pause: bool) -> "Interval":
        last_beat, gap, earlier_period, since, has_changed = self
        gap, now = gap or period, tick + ROUNDING
        if after_pause:  # The beats that nothing asked about are not made up.
            last_beat += max(0, math.floor((now - 1 - last_beat) / gap)) * gap
        if last_beat + gap > now and tick - since >= STEADY_TICKS:
            gap = period
        if period != earlier_period:
            since, has_changed = tick, True
        if (due := last_beat + gap) <= now:
            # The part of a tick that is left over goes to the next gap, so the rate is exact.
            last_beat, gap = due if due > now - 1 else tick, 0
        return Interval(last_beat, gap, period, since, has_changed)


class Intervals:
    """Those of one call site: one for each time that it is reached on a tick."""

    def __init__(self) -> None:
        self._tick, self._after_pause = -1, False
        self._asked: list[Interval] = []
        # From the last tick on which it was reached, with the next in turn at the end.
        self._waiting: list[Interval] = []

    def copy(self) -> "Intervals":
        twin = Intervals()
        twin._tick, twin._after_pause = self._tick, self._after_pause
        twin._asked, twin._waiting = self._asked[:], self._waiting[:]
        return twin

    def beats(self, period: float, tick: int) -> bool:
        if tick != self._tick:
            self._waiting, self._asked = self._asked[::-1], []
            self._tick, self._after_pause = tick, tick > self._tick + 1
        if self._waiting:
            interval = self._next_in_turn(period).asked(period, tick, self._after_pause)
        else:
            interval = Interval.first(period, tick)
        self._asked.append(interval)
        return interval.beats

    def _next_in_turn(self, period: float) -> Interval:
        """Items may have left the loop's list. Then the period tells whose turn it is."""
        waiting = self._waiting
        if not waiting[-1].expects(period, self._tick):
            for skipped, each in enumerate(reversed(waiting[-MOST_TURNS_SKIPPED:])):
                if each.period == period:
                    del waiting[len(waiting) - skipped :]
                    break
        return waiting.pop()
