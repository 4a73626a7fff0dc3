"""Edits that a round in progress has not fully taken up, because `start` uses them."""

from collections.abc import Mapping
from types import FrameType

from gamekit.engine.reading import global_names
from gamekit.engine.rules import Rules


class WaitingEdits:
    """An edit has been taken up once each function through which `start` uses it has run again."""

    def __init__(self, rules: Rules) -> None:
        self._rules = rules
        self._awaited: dict[str, set[str]] = {}
        self._as_it_was: dict[str, bytes | None] = {}

    @property
    def names(self) -> list[str]:
        return sorted(name for name, functions in self._awaited.items() if functions)

    def add(self, edits: Mapping[str, tuple[bytes | None, bytes]]) -> None:
        """Each name has its fingerprints before, if that is known, and after."""
        functions = self._rules.reach_of(["start"]).functions
        for name, (before, after) in edits.items():
            if not self._awaited.get(name):
                self._as_it_was[name] = before
            users = {each.__name__ for each in functions if name in global_names(each.__code__)}
            if any(each.__name__ == name for each in functions):
                users = {name}
            self._awaited[name] = set() if after == self._as_it_was[name] else users

    def clear(self) -> None:
        self._awaited.clear()

    def hear(self, frame: FrameType, event: str, _argument: object) -> None:
        if event == "call" and frame.f_globals is self._rules.namespace and not _is_drawing(frame):
            for functions in self._awaited.values():
                functions.discard(frame.f_code.co_name)


def _is_drawing(frame: FrameType | None) -> bool:
    """A click draws, to find the buttons."""
    while frame and frame.f_code.co_name != "draw":
        frame = frame.f_back
    return frame is not None
