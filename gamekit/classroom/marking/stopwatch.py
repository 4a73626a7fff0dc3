"""The time that a notebook has had. Marks must not depend on how busy the teacher's computer is."""

import contextlib
import time

import psutil

# The system counts a processor's time in steps of up to 16 ms.
SHORTEST_LAP = 0.2
LEAST_SHARE_OF_A_CORE = 0.2


class Stopwatch:
    """It counts a process's time on a core, and its sleep. Waiting for a core counts for little."""

    seconds = 0.0

    def follow(self, pid: int) -> None:
        self._pid, self._looked, self._used = pid, time.monotonic(), 0.0

    def look(self) -> None:
        now, used = time.monotonic(), self._used
        if (lap := now - self._looked) < SHORTEST_LAP:
            return
        with contextlib.suppress(psutil.Error):
            used = sum(psutil.Process(self._pid).cpu_times()[:2])
        is_asleep = used == self._used
        self.seconds += lap if is_asleep else max(used - self._used, lap * LEAST_SHARE_OF_A_CORE)
        self._looked, self._used = now, used
