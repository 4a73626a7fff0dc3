"""A game as it lives in a notebook: its timeline, its subscribers, and edits made from cells."""

import weakref
from collections import deque
from collections.abc import Callable
from typing import ClassVar

from gamekit.engine.copies import changed_names
from gamekit.engine.guard import Guard
from gamekit.engine.images import look_at_files_again
from gamekit.engine.inputs import Input
from gamekit.engine.rules import Rules, check_parameters
from gamekit.engine.run import LONGEST_PRINTED_LINE, Run
from gamekit.engine.stage import Given
from gamekit.engine.timeline import Timeline, attempt
from gamekit.language import current_language, translate
from gamekit.live.saves import Saves

PRINTED_LINES_KEPT = 200


class Session:
    """`wake` is set by whatever shows the game, and is called when it should look at the game again."""

    _living: ClassVar["weakref.WeakSet[Session]"] = weakref.WeakSet()

    def __init__(
        self,
        rules: Rules,
        size: tuple[int, int],
        seed: int | None,
        name: str = "game",
        pad: tuple[str, ...] = (),
    ) -> None:
        self.rules, self.pad = rules, pad
        self._saves = Saves(name)
        self.run = Run(rules, size, seed, Given(self._saves.read()))
        self.timeline = Timeline(self.run)
        self.subscribers: dict[str, list[Callable[..., object]]] = {}
        self.printed: deque[str] = deque(maxlen=PRINTED_LINES_KEPT)
        self.subscriber_error: BaseException | None = None
        self.wake: Callable[[], None] = lambda: None
        self._listening = Guard(rules.namespace, self._print_at_once)
        self._unfinished_line = False
        self._remark = ""
        self._needs_restart: set[str] = set()
        self._round_of_edit = 0
        self._is_newest = True
        self._forgotten = rules.forgotten()
        self._versions = rules.versions()
        self._language = current_language()
        self.remember_world()
        for older in list(self._living):
            if older.rules.namespace is rules.namespace:
                older._is_newest = False
                older.rules.give_way_to(rules)
        self._living.add(self)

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
        if self._needs_restart and self._round_of_edit == self.run.stage.round_began:
            names = ", ".join(sorted(self._needs_restart))
            notices.append(
                translate("Used when a round starts: {names}. Press Restart to see it all.", names=names)
            )
        notices += [
            translate(
                "world.{name} cannot be copied, so rewind and late clicks cannot put it back.", name=name
            )
            for name in sorted(self.run.uncopyable)
        ]
        notices += self._saves.notices
        return [*notices, self._remark] if self._remark else notices

    def subscribe(self, event: str, subscriber: Callable[..., object]) -> None:
        """Running a cell again replaces the function that it subscribed, instead of adding a twin."""
        name = getattr(subscriber, "__qualname__", "")
        others = [
            other
            for other in self.subscribers.get(event, [])
            if other != subscriber
            and not (name.isidentifier() and getattr(other, "__qualname__", "") == name)
        ]
        self.subscribers[event] = [*others, subscriber]

    def settle(self, tick: int) -> None:
        """Let out all that happened up to `tick`, which the player has seen."""
        outputs = self.timeline.settle(tick)
        self._saves.keep({each.text: str(each.values[0]) for each in outputs if each.kind == "save"})
        for output in outputs:
            if output.kind == "print":
                self._print_at_once(output.text)
            elif output.kind == "remark":
                self._remark = output.text
            elif output.kind == "event":
                for subscriber in self.subscribers.get(output.text, []):
                    self._tell(subscriber, output.values)

    def load_saves(self) -> None:
        """A rewind takes back the game's own copy of a save, and another window may have saved too."""
        if (saved := self._saves.read()) != self.run.stage.saved:
            self.timeline.apply(Input("load", saved=saved))

    def restart(self) -> None:
        self._needs_restart.clear()
        self._remark = ""
        self.subscriber_error = None
        self.timeline.apply(Input("restart"))

    def leave_page(self) -> None:
        """Nothing shows the game any more, so it stays as it was last seen."""
        self.wake = lambda: None
        self.timeline.go_to(self.timeline.settled)
        self.timeline.forget_past()
        self.remember_world()

    def remember_world(self) -> None:
        self._world = self.run.fingerprints()

    def take_world_edits(self) -> bool:
        """Keep what has been set through `game.world` since `remember_world`. True if anything has."""
        edited = self._world != self.run.fingerprints()
        if edited:
            self.timeline.pin()
            self.remember_world()
        return edited

    def take_code_edits(self) -> bool:
        """Catch up with the notebook's functions and settings. True if the game should be shown afresh."""
        timeline = self.timeline
        look_at_files_again()
        self.rules.follow_edits()
        self._forgotten = self.rules.forgotten() if self._is_newest else []
        versions, language = self.rules.versions(), current_language()
        changed = set(changed_names(self._versions, versions))
        # A name that comes into use is not an edit, though the function that now uses it is.
        for_start = changed & self._versions.keys() & self.rules.names_used_by(["start"])
        if not (changed or self.error or language != self._language):
            return False
        self._versions, self._language, self._remark, self.subscriber_error = versions, language, "", None
        self.run.outputs[:] = [output for output in self.run.outputs if output.kind != "remark"]
        stage = self.run.stage
        if not timeline.started or (for_start and stage.tick == stage.round_began and not stage.input_count):
            timeline.begin()
        else:
            if for_start:
                self._needs_restart |= for_start
                self._round_of_edit = stage.round_began
            timeline.pin()
            timeline.error = attempt(self.rules.check)
        self.remember_world()
        return True

    def _print_at_once(self, text: str) -> None:
        if self._unfinished_line and self.printed:
            text = self.printed.pop() + text
        self.printed.extend(line[-LONGEST_PRINTED_LINE:] for line in text.splitlines())
        self._unfinished_line = bool(text) and not text.endswith("\n")

    def _tell(self, subscriber: Callable[..., object], values: tuple[object, ...]) -> None:
        self.remember_world()
        try:
            check_parameters(subscriber, ("value",) * len(values))
            # Dice of its own, so that listening to a game does not change it.
            with self._listening:
                self._listening.call(subscriber, *values)
        except BaseException as error:
            self.subscriber_error = error
        self.take_world_edits()
