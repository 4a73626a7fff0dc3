"""A game as it lives in a notebook: its timeline, its subscribers, and edits made from cells."""

import weakref
from collections.abc import Callable, Mapping

from gamekit.engine.drawing.images import look_at_files_again
from gamekit.engine.history.timeline import Timeline, attempt
from gamekit.engine.inputs import Input
from gamekit.engine.run import Run
from gamekit.engine.stage import Given
from gamekit.language import current_language, translate
from gamekit.live.edited_round import EditedRound
from gamekit.live.edits import EditTracker
from gamekit.live.following import LiveRules
from gamekit.live.hazards import Hazards
from gamekit.live.saves import Saves
from gamekit.live.subscribers import Subscribers
from gamekit.notebook.cells import before_every_cell

_living: "weakref.WeakSet[Session]" = weakref.WeakSet()


class Session:
    """`wake` is set by whatever shows the game, and is called when it should look at the game again."""

    def __init__(
        self,
        rules: LiveRules,
        size: tuple[int, int],
        seed: int | None,
        name: str = "game",
        pad: tuple[str, ...] = (),
    ) -> None:
        self.rules, self.pad = rules, pad
        self._saves = Saves(name)
        self.run = Run(rules, size, seed, Given(self._saves.read()))
        self.timeline = Timeline(self.run)
        self.subscribers = Subscribers(rules, lambda: self.run.stage.now)
        self.printed = self.subscribers.printed
        self.wake: Callable[[], None] = _wake_nobody
        # A cell's question, such as ("why", "world.score"), until whatever shows the game takes it.
        self.question: tuple[str, str] | None = None
        self._remark = ""
        self._edit_tracker = EditTracker(self.timeline)
        self._hazards = Hazards(self.run)
        self._edited_round: EditedRound | None = None
        self._begun_for_an_edit: Given | None = None
        self._is_edited = False
        self._forgotten = rules.forgotten()
        self._language = current_language()
        self.expect_edits()
        _living.add(self)
        before_every_cell(_expect_edits)

    @property
    def error(self) -> BaseException | None:
        """The error to show: one that the player has reached, and so can no longer avoid."""
        timeline = self.timeline
        return (timeline.error if timeline.settled == timeline.tick else None) or self.subscribers.error

    @property
    def stopped_by(self) -> BaseException | None:
        """The error at which the game stands on a page. One that is on no page has not taken up any edits."""
        return self.error if self.timeline.error and self.wake is not _wake_nobody else None

    @property
    def edits_for_start(self) -> list[str]:
        """The edited names whose old values this round still holds."""
        return self._edited_round.waiting if self._edited_round else []

    def notices(self) -> list[str]:
        """Things worth knowing that do not stop the game."""
        notices = [
            translate("You wrote {role}, but did not pass it. Add {role}={role} to Game(...).", role=role)
            for role in self._forgotten
        ]
        if names := ", ".join(self.edits_for_start):
            notices.append(
                translate("Used when a round starts: {names}. Press Restart to see it all.", names=names)
            )
        if self._begun_for_an_edit is self.run.stage.given:
            notices.append(translate("The round started again, because your change needs a new start."))
        notices += self._hazards.notices()
        notices += self._saves.notices
        return [*notices, self._remark] if self._remark else notices

    def save_notices(self) -> list[str]:
        """Those of the `notices` that concern a player who cannot edit."""
        return self._saves.notices

    def settle(self, tick: int) -> bool:
        """Let out all that happened up to `tick`, which the player has seen.

        True if a subscriber changed the game, so that what was to follow `tick` no longer holds.
        """
        timeline, frontier, is_changed = self.timeline, self.timeline.tick, False
        heard = [
            each.tick
            for each in self.run.outputs
            if each.kind == "event" and self.subscribers.subscribers(each.text)
        ]
        if heard and heard[0] <= tick and timeline.settled < heard[0] < frontier:
            # A subscriber is to find the world as it was at its event, not half a second later.
            with self.run.guard:
                timeline.go_to(heard[0] - 1)
                while timeline.tick < min(tick, frontier) and timeline.moving:
                    timeline.advance()
                    is_changed |= self._let_out(timeline.tick)
                if not is_changed:
                    timeline.go_to(frontier)
            # Those sounds were sent the first time.
            self.run.outputs[:] = [each for each in self.run.outputs if each.kind != "sound"]
        return self._let_out(tick) or is_changed

    def load_saves(self) -> None:
        """A rewind takes back the game's own copy of a save, and another window may have saved too."""
        if (saved := self._saves.read()) != self.run.stage.saved:
            self.timeline.apply(Input("load", saved=saved))

    def restart(self) -> None:
        self._remark = ""
        self.subscribers.error = None
        self.timeline.apply(Input("restart"))

    def leave_page(self) -> None:
        """Nothing shows the game any more, so it stays as it was last seen."""
        self.wake = _wake_nobody
        self.take_world_edits()
        self.timeline.go_to(self.timeline.settled)
        self.timeline.forget_past()
        self.remember_world()

    def remember_world(self) -> None:
        """Call it at the end of each of the game's turns."""
        self._edit_tracker.remember()
        edited = self._edited_round
        self.timeline.listener = edited.hear if edited and edited.waiting else None

    def expect_edits(self) -> None:
        """Code that is not the game's is about to run."""
        self._edit_tracker.remember(thoroughly=True)

    def catch_up(self) -> None:
        """Take up whatever has been edited since `remember_world`: rules, settings or the world."""
        was_stopped = self.timeline.error is not None
        edits = self._edit_tracker.take()
        self._is_edited |= bool(edits)
        if edits.names:
            names = {name: both for name, both in edits.names.items() if name not in edits.repainted}
            self._go_on_after_edit(names, was_stopped)

    def take_world_edits(self) -> bool:
        """Like `catch_up`. True if the game should be shown afresh."""
        self.catch_up()
        is_edited, self._is_edited = self._is_edited, False
        return is_edited

    def take_code_edits(self) -> bool:
        """Like `take_world_edits`, after a cell. It may also have mended a file, or set the language."""
        look_at_files_again()
        self.rules.follow_edits()
        self._forgotten = self.rules.forgotten()
        language, self._language = self._language, current_language()
        if self.take_world_edits():
            return True
        if not (self.error or self.rules.lost or language != self._language):
            return False
        self.timeline.pin()
        self._go_on_after_edit({}, was_stopped=False)
        return True

    def start_again_if_outdated(self) -> bool:
        """Start a new round if this one has failed only because it began before an edit."""
        if not (self._edited_round and self._edited_round.is_outdated()):
            return False
        self.timeline.forget_future()
        self.restart()
        self._begun_for_an_edit = self.run.stage.given
        return True

    def _go_on_after_edit(self, names: Mapping[str, tuple[bytes | None, bytes]], was_stopped: bool) -> None:
        timeline, stage = self.timeline, self.run.stage
        used_by_start = self.rules.names_used_by(["start"])
        for_start = {name: both for name, both in names.items() if name in used_by_start}
        is_unplayed = stage.tick == stage.round_began and not stage.input_count
        if not timeline.started or (for_start and is_unplayed):
            timeline.begin()
        else:
            if not (self._edited_round and self._edited_round.is_on):
                self._edited_round = EditedRound(timeline)
            self._edited_round.note_edit(for_start, was_stopped)
            timeline.error = attempt(self.rules.check)
        self.run.guard.has_waited = False
        self._remark, self.subscribers.error, self._begun_for_an_edit = "", None, None
        self.run.outputs[:] = [output for output in self.run.outputs if output.kind != "remark"]
        self.remember_world()

    def _let_out(self, tick: int) -> bool:
        is_changed, outputs = False, self.timeline.settle(tick)
        self._saves.keep({each.text: str(each.values[0]) for each in outputs if each.kind == "save"})
        for output in outputs:
            if output.kind == "print":
                self.subscribers.print(output.text, output.tick)
            elif output.kind == "remark":
                self._remark = output.text
            elif output.kind == "event":
                for subscriber in self.subscribers.subscribers(output.text):
                    is_changed |= self._tell(subscriber, output.values)
        return is_changed

    def _tell(self, subscriber: Callable[..., object], values: tuple[object, ...]) -> bool:
        """True if it changed the game."""
        self.expect_edits()
        self.subscribers.tell(subscriber, values)
        return bool(self._edit_tracker.take())


def _wake_nobody() -> None:
    pass


def _expect_edits() -> None:
    for session in list(_living):
        session.expect_edits()
