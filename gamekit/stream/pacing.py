"""Chooses which ticks are drawn, when there is no time to draw them all."""

import itertools
import math
from collections import deque

from gamekit.engine.stage import TICKS_PER_SECOND

SHARE_OF_TIME_FOR_DRAWING = 0.6
BUSY_BELOW_SHARE_OF_A_CORE = 0.65
WEIGHT_OF_EARLIER_BATCHES = 0.8
INPUTS_REMEMBERED = 5
SPARE_TICKS = 6
FRAMES_LIKELY_TO_BE_UNDONE = 4


class Pacing:
    """Every tick is drawn, unless `draw` is slow or the server is busy.

    Slow answers make a page ask further ahead, and a busy server that drew all that would get slower
    still. So after an input it draws in full only until the next one is likely, which undoes the rest.
    """

    def __init__(self) -> None:
        self._drawing_seconds = 0.0
        self._cpu_seconds = self._real_seconds = 0.0
        self._input_ticks: deque[int] = deque(maxlen=INPUTS_REMEMBERED)
        self._thin_ticks = range(0)

    def note_batch(self, cpu_seconds: float, real_seconds: float) -> None:
        self._cpu_seconds = WEIGHT_OF_EARLIER_BATCHES * self._cpu_seconds + cpu_seconds
        self._real_seconds = WEIGHT_OF_EARLIER_BATCHES * self._real_seconds + real_seconds

    def note_input(self, tick: int, wanted: range) -> None:
        """`wanted` are the ticks that the page asks for in answer."""
        self._input_ticks.append(tick)
        busy = self._cpu_seconds < BUSY_BELOW_SHARE_OF_A_CORE * self._real_seconds
        if busy and len(self._input_ticks) == INPUTS_REMEMBERED:
            gaps = [abs(later - earlier) for earlier, later in itertools.pairwise(self._input_ticks)]
            self._thin_ticks = wanted[max(gaps) + SPARE_TICKS :]

    def stop_thinning(self) -> None:
        self._thin_ticks = range(0)

    def next_drawing(self, tick: int, seconds: float) -> int:
        """The tick to draw after `tick`, which took `seconds`."""
        # The lesser of two timings, so that one hiccup does not cost frames.
        earlier, self._drawing_seconds = self._drawing_seconds, seconds
        stride = min(earlier, seconds) * TICKS_PER_SECOND / SHARE_OF_TIME_FOR_DRAWING
        if tick in self._thin_ticks:
            thinned = len(self._thin_ticks) / FRAMES_LIKELY_TO_BE_UNDONE
            stride = max(stride, min(thinned, self._thin_ticks.stop - tick))
        return tick + max(1, math.ceil(stride))
