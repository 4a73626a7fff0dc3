"""A game as it lives in a notebook: its timeline, its subscribers, and edits made from cells."""

import weakref
from collections import deque
from collections.abc import Callable
from typing import NamedTuple

from gamekit.engine.guard import Guard
from gamekit.engine.images import look_at_files_again
from gamekit.engine.inputs import Input
from gamekit.engine.rules import check_parameters
from gamekit.engine.run import LONGEST_PRINTED_LINE, Run
from gamekit.engine.stage import Given
from gamekit.engine.timeline import Timeline, attempt
from gamekit.language import current_language, translate
from gamekit.live.cells import Cell, before_every_cell, running_cell
from gamekit.live.edits import Lookout
from gamekit.live.following import LiveRules
from gamekit.live.hazards import Hazards
from gamekit.live.replaying import played_again
from gamekit.live.saves import Saves
from gamekit.live.waiting_edits import WaitingEdits

PRINTED_LINES_KEPT = 200
MOST_SECONDS_TO_FIND_THE_CAUSE = 1

_living: "weakref.WeakSet[Session]" = weakref.WeakSet()


class Subscription(NamedTuple):
    """It holds until its `cell` is run again."""

    event: str
    function: Callable[..., object]
    cell: Cell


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
        self.printed: deque[str] = deque(maxlen=PRINTED_LINES_KEPT)
        self.subscriber_error: BaseException | None = None
        self.wake: Callable[[], None] = lambda: None
        self._subscriptions: list[Subscription] = []
        self._listening = Guard(rules.namespace, self._print_at_once, rules.kept, lambda: self.run.stage.now)
        self._unfinished_line = False
        self._remark = ""
        self._lookout = Lookout(self.timeline)
        self._hazards = Hazards(self.run)
        self._waiting = WaitingEdits(rules)
        # The beginning of the round that was edited, the tick of the edit, and whether it was stopped then.
        self._last_edit: tuple[object, int, bool] = None, 0, False
        self._begun_for_an_edit: object = None
        self._error_examined: BaseException | None = None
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
        return (timeline.error if timeline.settled == timeline.tick else None) or self.subscriber_error

    def notices(self) -> list[str]:
        """Things worth knowing that do not stop the game."""
        notices = [
            translate("You wrote {role}, but did not pass it. Add {role}={role} to Game(...).", role=role)
            for role in self._forgotten
        ]
        if self._waiting.names and self._last_edit[0] is self._round:
            names = ", ".join(self._waiting.names)
            notices.append(
                translate("Used when a round starts: {names}. Press Restart to see it all.", names=names)
            )
        if self._begun_for_an_edit is self._round:
            notices.append(translate("The round started again, because your change needs a new start."))
        notices += self._hazards.notices()
        notices += self._saves.notices
        return [*notices, self._remark] if self._remark else notices

    def subscribe(self, event: str, function: Callable[..., object]) -> None:
        # Not every host can tell one cell from another, but a function's name tells its new version.
        name = getattr(function, "__qualname__", "")
        self._subscriptions = [
            each
            for each in self._subscriptions
            if not each.cell.replaced
            and not (each.event == event and each.function == function)
            and not (
                each.event == event
                and name.isidentifier()
                and getattr(each.function, "__qualname__", "") == name
            )
        ]
        self._subscriptions.append(Subscription(event, function, running_cell()))

    def subscribers(self, event: str | None = None) -> list[Callable[..., object]]:
        """Each as its cell now defines it."""
        return [
            self.rules.as_edited(each.function)
            for each in self._subscriptions
            if event in (each.event, None) and not each.cell.replaced
        ]

    def settle(self, tick: int) -> bool:
        """Let out all that happened up to `tick`, which the player has seen.

        True if a subscriber changed the game, so that what was to follow `tick` no longer holds.
        """
        timeline, frontier, is_changed = self.timeline, self.timeline.tick, False
        heard = [
            each.tick for each in self.run.outputs if each.kind == "event" and self.subscribers(each.text)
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
        self.subscriber_error = None
        self.timeline.apply(Input("restart"))

    def leave_page(self) -> None:
        """Nothing shows the game any more, so it stays as it was last seen."""
        self.wake = lambda: None
        self.take_world_edits()
        self.timeline.go_to(self.timeline.settled)
        self.timeline.forget_past()
        self.remember_world()

    def remember_world(self) -> None:
        """Call it at the end of each of the game's turns."""
        self._lookout.remember()
        waits = self._waiting.names and self._last_edit[0] is self._round
        self.timeline.listener = self._waiting.hear if waits else None

    def expect_edits(self) -> None:
        """Code that is not the game's is about to run."""
        self._lookout.remember(thoroughly=True)

    def catch_up(self) -> None:
        """Take up whatever has been edited since `remember_world`: rules, settings or the world."""
        timeline, was_stopped = self.timeline, self.timeline.error is not None
        edits = self._lookout.take()
        self._is_edited |= bool(edits)
        if not edits.names:
            return
        stage = self.run.stage
        for_start = edits.names.keys() & self.rules.names_used_by(["start"])
        is_unplayed = stage.tick == stage.round_began and not stage.input_count
        if not timeline.started or (for_start and is_unplayed):
            timeline.begin()
        else:
            if self._last_edit[0] is not self._round:
                self._waiting.clear()
            self._waiting.add({name: edits.names[name] for name in for_start})
            self._last_edit, self._begun_for_an_edit = (self._round, stage.tick, was_stopped), None
            timeline.error = attempt(self.rules.check)
        self._forget_complaints()
        self.remember_world()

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
        if not (self.error or language != self._language):
            return False
        timeline = self.timeline
        if timeline.started:
            timeline.pin()
            timeline.error = attempt(self.rules.check)
        else:
            timeline.begin()
        self._forget_complaints()
        self.remember_world()
        return True

    def start_again_if_outdated(self) -> bool:
        """Start a new round if this one has failed only because it began before an edit."""
        timeline, error = self.timeline, self.timeline.error
        if error is None or error is self._error_examined or self._last_edit[0] is not self._round:
            return False
        self._error_examined = error
        _, edited_at, was_stopped = self._last_edit
        # A replay under new rules may miss a true fault by chance, so only likely cases are tried.
        if not (
            was_stopped or timeline.tick <= edited_at + 1 or isinstance(error, AttributeError | KeyError)
        ):
            return False
        if fault := attempt(self._play_past_the_error, error):
            # The same moves fail in a new round too, and that is the fault to mend.
            timeline.error = self._error_examined = fault
            return False
        timeline.forget_future()
        self.restart()
        self._begun_for_an_edit = self._round
        return True

    @property
    def _round(self) -> object:
        return self.run.stage.given

    def _play_past_the_error(self, error: BaseException) -> None:
        with played_again(self.run, self.run.this_round(), MOST_SECONDS_TO_FIND_THE_CAUSE) as run:
            run.picture()
            run.apply(self.timeline.failed_input) if self.timeline.failed_input else run.step()
            run.picture()
            if (
                isinstance(error, AttributeError)
                and error.obj is self.run.world
                and not hasattr(run.world, str(error.name))
            ):
                raise error

    def _forget_complaints(self) -> None:
        self._remark, self.subscriber_error = "", None
        self.run.outputs[:] = [output for output in self.run.outputs if output.kind != "remark"]

    def _let_out(self, tick: int) -> bool:
        is_changed, outputs = False, self.timeline.settle(tick)
        self._saves.keep({each.text: str(each.values[0]) for each in outputs if each.kind == "save"})
        for output in outputs:
            if output.kind == "print":
                self._print_at_once(output.text)
            elif output.kind == "remark":
                self._remark = output.text
            elif output.kind == "event":
                for subscriber in self.subscribers(output.text):
                    is_changed |= self._tell(subscriber, output.values)
        return is_changed

    def _print_at_once(self, text: str) -> None:
        if self._unfinished_line and self.printed:
            text = self.printed.pop() + text
        self.printed.extend(line[-LONGEST_PRINTED_LINE:] for line in text.splitlines())
        self._unfinished_line = bool(text) and not text.endswith("\n")

    def _tell(self, subscriber: Callable[..., object], values: tuple[object, ...]) -> bool:
        self.expect_edits()
        try:
            check_parameters(subscriber, ("value",) * len(values))
            # Dice of its own, so that listening to a game does not change it.
            with self._listening:
                self._listening.call(subscriber, *values)
        except BaseException as error:
            self.subscriber_error = error
        return bool(self._lookout.take())


def _expect_edits() -> None:
    for session in list(_living):
        session.expect_edits()
