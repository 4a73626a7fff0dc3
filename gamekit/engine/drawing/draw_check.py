"""Sees to it that `draw` changes nothing. How often it runs depends on the network."""

import ast
import contextlib
from collections.abc import Callable
from types import FrameType, FunctionType

from gamekit.engine.code_analysis import may_change_things, syntax_of
from gamekit.engine.errors import Place
from gamekit.engine.guard.watchdog import Watchdog
from gamekit.engine.history.snapshots import Records, changes_since
from gamekit.engine.history.state import State
from gamekit.engine.rules import Rules, place_of
from gamekit.engine.world import changed_in_draw
from gamekit.notebook.names import all_names, called_name, global_names

FEWEST_PICTURES_BETWEEN_CHECKS = 30
VALUES_COMPARED_PER_PICTURE = 200


class DrawCheck:
    """Each picture is checked if the code looks as though it may change something, and a few otherwise.

    A change to the world is an error. Globals that are changed go in `changed_globals`.
    """

    def __init__(self, state: State, rules: Rules, watchdog: Watchdog) -> None:
        self._state, self._rules, self._watchdog = state, rules, watchdog
        self.changed_globals: dict[str, None] = {}
        self._edition = -1
        self._is_suspect = False
        self._pictures_until_check = 0

    def around(self, draw: Callable[[], None]) -> None:
        state = self._state
        self._pictures_until_check -= 1
        if self._pictures_until_check >= 0 and self._edition == state.edition:
            return draw()
        before = state.capture().records
        if self._edition != state.edition:
            self._edition, self._is_suspect = state.edition, self._may_change_things()
            self.changed_globals.clear()
        draw()
        names = state.names_of([change.slot for change in changes_since(before)], world_first=True)
        if in_world := [name for name in names if name.startswith("world.")]:
            error = changed_in_draw(in_world[0].removeprefix("world."))
            changed = {group: record for group, record in before.items() if group.read() is not record}
            vars(error)["place"] = self._line_that_changes(changed, draw)
            raise error
        self.changed_globals |= dict.fromkeys(filter(None, names))
        if not self._is_suspect:
            spacing = state.tracker.size // VALUES_COMPARED_PER_PICTURE
            self._pictures_until_check = max(FEWEST_PICTURES_BETWEEN_CHECKS, spacing)

    def _may_change_things(self) -> bool:
        """Functions are taken to be called by their names, or to be for drawing if they take a screen."""
        others = self._state.tracker.reach.functions
        draw = self._rules.functions["draw"]
        waiting = [each for each in others if each is draw or "screen" in each.__code__.co_varnames[:3]]
        reached = set(waiting)
        while waiting:
            waiting += {*_called_by(waiting.pop(), others)} - reached
            reached.update(waiting)
        return draw not in reached or any(map(may_change_things, reached))

    def _line_that_changes(self, before: Records, draw: Callable[[], None]) -> Place | None:
        """Draw once more, comparing after every line of the game's own code."""
        lines: list[Place] = []
        found: list[Place] = []

        def observe(frame: FrameType, _event: str, _argument: object) -> None:
            if not found and changes_since(before):
                found.extend(lines)
            lines[:] = [Place(frame.f_code.co_filename, frame.f_lineno, frame.f_code.co_name)]

        self._state.tracker.restore(before)
        with self._watchdog.observed(observe), contextlib.suppress(Exception):
            draw()
        return found[0] if found else place_of(self._rules.functions["draw"])


def _called_by(function: FunctionType, others: list[FunctionType]) -> list[FunctionType]:
    """A button's action is only named in `draw`, and runs later. `world.jump` is not the function `jump`."""
    calls = [node for node in syntax_of(function) if isinstance(node, ast.Call)]
    actions = {
        getattr(each, "id", "") for call in calls if called_name(call) == "button" for each in call.args
    }
    called = {*map(called_name, calls)}
    names = called | (global_names(function.__code__) - actions)
    attributes = all_names(function.__code__)
    return [each for each in others if each.__name__ in (attributes if "." in each.__qualname__ else names)]
