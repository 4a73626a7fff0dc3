"""Plays a round again from its beginning, under the rules as they are now."""

import contextlib
import math
import time
from collections.abc import Iterator

from gamekit.engine.history.state import leaving_no_trace
from gamekit.engine.run import Run
from gamekit.engine.stage import Round


@contextlib.contextmanager
def played_again(live: Run, then: Round, most_seconds: float = math.inf) -> Iterator[Run]:
    """It starts from the globals that the round started from. Afterwards they are the live game's again."""
    state, deadline = live.state, time.monotonic() + most_seconds
    with (
        live.guard,
        leaving_no_trace(live.rules, [live.world, live.stage.held_for_later]),
        state.visiting(then.given.past),
    ):
        run = Run(live.rules, (live.stage.width, live.stage.height), then.seed, then.given)
        with run.guard:
            run.begin(then.opening)
            for tick, act in (*then.inputs, (then.ticks, None)):
                while run.stage.tick < tick and not run.stage.dialog and time.monotonic() < deadline:
                    run.step()
                if run.stage.dialog or act is None or run.stage.tick < tick:
                    break
                run.apply(act)
            yield run
