"""Where a game's news goes: the lines that it prints, and the functions that subscribe to its events."""

from collections import deque
from collections.abc import Callable
from typing import NamedTuple

from gamekit.engine.guard.isolation import Guard
from gamekit.engine.rules import check_parameters
from gamekit.engine.run import LONGEST_PRINTED_LINE
from gamekit.live.following import LiveRules
from gamekit.notebook.cells import CellRun, running_cell

PRINTED_LINES_KEPT = 200


class Subscription(NamedTuple):
    """It holds until its `cell` is run again."""

    event: str
    function: Callable[..., object]
    cell: CellRun


class PrintedLine(str):
    """A rule printed its `ending` on that `tick`. A subscriber's lines have none."""

    tick: int | None = None
    ending = ""


class Subscribers:
    """`error` is the last that a subscriber raised."""

    def __init__(self, rules: LiveRules, clock: Callable[[], float]) -> None:
        self.printed: deque[PrintedLine] = deque(maxlen=PRINTED_LINES_KEPT)
        self.error: BaseException | None = None
        self._rules = rules
        self._subscriptions: list[Subscription] = []
        # Random numbers of its own, so that listening to a game does not change it.
        self._guard = Guard(rules.namespace, self.print, rules.kept, clock)
        self._unfinished_line = False

    def subscribe(self, event: str, function: Callable[..., object]) -> None:
        def is_replaced(earlier: Subscription) -> bool:
            # Not every host can tell one cell from another, but a function's name tells its new version.
            name, earlier_name = (getattr(each, "__qualname__", "") for each in (function, earlier.function))
            is_same = earlier.function == function or (name.isidentifier() and name == earlier_name)
            return earlier.cell.replaced or (earlier.event == event and is_same)

        self._subscriptions = [each for each in self._subscriptions if not is_replaced(each)]
        self._subscriptions.append(Subscription(event, function, running_cell()))

    def subscribers(self, event: str | None = None) -> list[Callable[..., object]]:
        """Each as its cell now defines it."""
        return [
            self._rules.as_edited(each.function)
            for each in self._subscriptions
            if event in (each.event, None) and not each.cell.replaced
        ]

    def tell(self, subscriber: Callable[..., object], values: tuple[object, ...]) -> None:
        try:
            check_parameters(subscriber, ("value",) * len(values))
            with self._guard:
                self._guard.call(subscriber, *values)
        except BaseException as error:
            self.error = error

    def print(self, text: str, tick: int | None = None) -> None:
        for ending in text.splitlines():
            beginning = self.printed.pop() if self._unfinished_line and self.printed else ""
            self.printed.append(line := PrintedLine((beginning + ending)[-LONGEST_PRINTED_LINE:]))
            line.tick, line.ending, self._unfinished_line = tick, ending, False
        if text:
            self._unfinished_line = not text.endswith("\n")
