"""The time that a sandbox has had. A result must not depend on how busy the computer is."""

import time

# The system counts a processor's time in steps of up to 16 ms.
SHORTEST_LAP = 0.2
LEAST_SHARE_OF_A_CORE = 0.2


class Stopwatch:
    """It counts a process's time on a core, and its sleep. Waiting for a core counts for little."""

    def __init__(self) -> None:
        self.seconds, self._looked, self._used = 0.0, time.monotonic(), 0.0

    def look(self, used: float) -> None:
        """`used` is the process's time on all cores so far."""
        now = time.monotonic()
        if (lap := now - self._looked) >= SHORTEST_LAP:
            is_asleep = used == self._used
            self.seconds += (
                lap if is_asleep else min(lap, max(used - self._used, lap * LEAST_SHARE_OF_A_CORE))
            )
            self._looked, self._used = now, used
