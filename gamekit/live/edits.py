"""Notices what cells, sliders and subscribers change between a game's turns."""

from typing import NamedTuple

from gamekit.engine.drawing.pixel_art import are_pixels
from gamekit.engine.history.fingerprints import fingerprint
from gamekit.engine.history.snapshots import MISSING, Records, SlotChange, changes_since, is_a_global
from gamekit.engine.history.timeline import Timeline, attempt

# Between turns, only this much of a large world is compared. Around a cell, all of it is.
VALUES_ALWAYS_WATCHED = 20_000


class Edits(NamedTuple):
    """`names` has each global whose meaning changed, with its fingerprints before (if known) and after.

    Those that are `repainted` are pictures, which have taken the old ones' places in the world.
    """

    names: dict[str, tuple[bytes | None, bytes]]
    in_world: list[str]
    repainted: frozenset[str] = frozenset()

    def __bool__(self) -> bool:
        return bool(self.names or self.in_world)


class EditTracker:
    def __init__(self, timeline: Timeline) -> None:
        self._timeline, self._run = timeline, timeline.run
        self._seen: Records = {}
        self._seen_at = -1
        self._is_thorough = False

    def remember(self, thoroughly: bool = False) -> None:
        """Whatever changes from now on is an edit, until the game next runs."""
        run = self._run
        is_current = self._seen_at == run.activity
        if is_current and (self._is_thorough or not thoroughly):
            return
        # What is remembered already is kept, since it may have been edited meanwhile.
        earlier = self._seen if is_current else {}
        with run.guard:
            self._seen = run.state.tracker.glance(10**9 if thoroughly else VALUES_ALWAYS_WATCHED) | earlier
        self._seen_at, self._is_thorough = run.activity, thoroughly

    def take(self) -> Edits:
        """Make the edits since `remember` part of the game's history."""
        run, state = self._run, self._run.state
        with run.guard:
            changes = changes_since(self._seen)
            if self._seen_at != run.activity:  # The game has run since, so only its rules can be told apart.
                changes = [each for each in changes if each.slot.member is run.rules.functions]
            if not changes:
                return Edits({}, [])
            named = list(zip(state.names_of([each.slot for each in changes], False), changes, strict=True))
            in_world = [*dict.fromkeys(name for name, _ in named if name.startswith("world."))]
            in_notebook = [(name, change) for name, change in named if name and name not in in_world]
            prints = {name: self._fingerprints(change) for name, change in in_notebook}
            self._timeline.forget_future()
            state.take_edits([change for _, change in in_notebook])
            if any(callable(change.after) for _, change in in_notebook):
                attempt(state.tracker.start_afresh)  # So that old functions no longer count as the game's.
            run.stage.set_by_hand = (*dict.fromkeys([*run.stage.set_by_hand, *in_world]),)
            self._timeline.pin()
        self._seen_at = -1
        self.remember(self._is_thorough)
        repainted = frozenset(name for name, each in in_notebook if are_pixels(each.before, each.after))
        return Edits({name: both for name, both in prints.items() if both[0] != both[1]}, in_world, repainted)

    def _fingerprints(self, change: SlotChange) -> tuple[bytes | None, bytes]:
        reach, rules = self._run.state.tracker.reach, self._run.rules
        if is_a_global(change.slot) or change.slot.member is rules.functions:
            before = None if change.before is MISSING else fingerprint(change.before, reach, with_code=True)
            return before, fingerprint(change.after, reach, with_code=True)
        return None, b"changed inside"
