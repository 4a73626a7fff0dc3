"""Challenges that check themselves by playing the pupil's game."""

import contextlib
import re
import sys
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from html import escape
from typing import Any, NamedTuple, Protocol

from gamekit.engine.errors import EndlessLoop, did_you_mean
from gamekit.engine.guard.isolation import Guard
from gamekit.engine.headless import Headless
from gamekit.engine.history.state import leaving_no_trace
from gamekit.engine.palette import MINT, SUN
from gamekit.engine.rules import check_parameters
from gamekit.host import host
from gamekit.language import translate
from gamekit.live.session import Session
from gamekit.live.settings import trying
from gamekit.notebook.cells import Names
from gamekit.notebook.definitions import definitions_of
from gamekit.teaching.cards import GREY, card, line, table
from gamekit.teaching.check_faults import CHECKS, blame
from gamekit.teaching.mistakes.gone import why_gone
from gamekit.teaching.tracing.headless import RecordedHeadless


class Playable(Protocol):
    """What a check needs of `gamekit.Game`."""

    session: Session

    def headless(self, seed: int | None = None) -> RecordedHeadless: ...


class Unmet(Exception):
    """Its arguments are what was expected and what was seen."""


class Trial:
    """What a check is given: copies of the pupil's game to play, and a way to say how that went."""

    def __init__(self, game: Playable, undo: contextlib.ExitStack) -> None:
        self._game = game
        self._rules = game.session.rules
        self._undo = undo
        self.deed = translate("I started your game.")
        self.names_read: set[str] = set()

    def play(self, seed: int = 1) -> RecordedHeadless:
        """A fresh copy of the game. The one on the page is left alone."""
        return self._game.headless(seed)

    def value(self, name: str) -> Any:
        """One of the notebook's names. The challenge is not met if there is none."""
        names = self._rules.namespace
        self.names_read.add(name)
        if name not in names:
            saw = translate("There is none yet. Did you run its cell?") + did_you_mean(name, names)
            gone = why_gone(name, names)
            raise Unmet(translate("Something called {name}.", name=name), gone.sentence if gone else saw)
        return self._rules.kept.get(name, names[name])

    def call(self, name: str, *values: object) -> Any:
        """Call one of the notebook's functions, with the same care for endless loops as a rule gets."""
        function = self.value(name)
        guard = Guard(self._rules.namespace, lambda _printed: None, self._rules.kept)
        with guard:
            return guard.call(function, *values)

    def tell_subscribers(self, play: Headless) -> str:
        """Hand a copy's events so far to the functions given to `game.on`. Returns what they print."""
        printed: list[str] = []
        guard = Guard(self._rules.namespace, printed.append, self._rules.kept)
        for event, *values in play.events:
            for subscriber in self._game.session.subscribers.subscribers(str(event)):
                check_parameters(subscriber, ("value",) * len(values))
                with guard:
                    guard.call(subscriber, *values)
        return "".join(printed)

    def set(self, **settings: object) -> None:
        """Change settings until the check ends."""
        for name, value in list(settings.items()):
            # A subscriber such as `mistakes.append` goes on holding the list that it came from.
            held = self.value(name)
            if type(held) is type(value) is list and any(
                getattr(each, "__self__", None) is held
                for each in self._game.session.subscribers.subscribers()
            ):
                held[:] = settings.pop(name)  # type: ignore[call-overload]
        self._undo.enter_context(trying(self._rules, settings))

    def did(self, deed: str) -> None:
        """Say what the check is about to do, as in "I clicked the ball twice."."""
        self.deed = deed

    def expect(self, holds: object, expected: str, saw: str) -> None:
        if not holds:
            raise Unmet(expected, saw)


Check = Callable[[Trial], object]


class Challenge(NamedTuple):
    title: str
    hints: tuple[str, ...]
    test: Check


@dataclass(repr=False)
class Verdict:
    """`error` is the kind of error that cut the check short, if one did. It may be the check's own."""

    number: int
    challenge: Challenge
    passed: bool
    did: str = ""
    expected: str = ""
    saw: str = ""
    error: type[BaseException] | None = None
    names_read: frozenset[str] = frozenset()
    is_checks_fault: bool = False
    note: str = ""
    label: str = ""

    def __repr__(self) -> str:
        return "\n".join([self.headline, *(f"{heading}: {text}" for heading, text in self._rows())])

    @property
    def headline(self) -> str:
        values = {"number": self.label or self.number, "title": self.challenge.title}
        if self.passed:
            return "✔ " + translate("Challenge {number} solved: {title}", **values)
        if self.is_checks_fault:
            return "○ " + translate("Challenge {number} cannot be checked: {title}", **values)
        return "○ " + translate("Challenge {number} is not solved yet: {title}", **values)

    def _rows(self) -> list[tuple[str, str]]:
        headings = translate("What I did"), translate("I expected"), translate("I saw")
        return [] if self.passed else list(zip(headings, (self.did, self.expected, self.saw), strict=True))

    def _repr_html_(self) -> str:
        return self.html()

    def html(self) -> str:
        if self.passed:
            return card("solved", MINT, self.headline, *map(line, self.note.splitlines()))
        if self.is_checks_fault:
            return card("waiting", GREY, self.headline, *map(line, self.saw.splitlines()))
        hints = ""
        for index, hint in reversed(list(enumerate(self.challenge.hints))):
            label = escape(translate("Another hint") if index else translate("Show a hint"))
            hints = (
                f'<details><summary style="cursor: pointer">{label}</summary>{line(hint)}{hints}</details>'
            )
        return card("unsolved", SUN, self.headline, table(self._rows()), hints)


class Challenges:
    """One lesson's challenges, numbered from 1 in the order in which they are added.

    `name` is that of the module which made them. Records of progress and marks know them by it.
    `group` stands before each number where they share a notebook with a lesson's: see `label_apart`.
    """

    def __init__(self) -> None:
        self.name: str = sys._getframe(1).f_globals.get("__name__", "")
        self.group = ""
        self._all: dict[int, Challenge] = {}

    def __len__(self) -> int:
        return len(self._all)

    def __getitem__(self, number: int) -> Challenge:
        if number not in self._all:
            raise ValueError(translate("The challenges are numbered from 1 to {n}.", n=len(self._all)))
        return self._all[number]

    def __iter__(self) -> Iterator[int]:
        return iter(self._all)

    def label(self, number: int) -> str:
        return f"{self.group} {number}".strip()

    def add(self, title: str, *hints: str) -> Callable[[Check], Check]:
        """A decorator for a check. Each hint should give away more than the one before.

        A check fails through `trial.expect`, or by returning False.
        """

        def register(test: Check) -> Check:
            self._all[len(self._all) + 1] = Challenge(title, hints, test)
            return test

        return register

    def show(self, number: int) -> Verdict | None:
        """Show a card that follows the `game` of the notebook that calls this, through every edit.

        With no page to show it on, this gives the verdict as it is now, or None while there is no game.
        """
        self[number]  # Refuses a number that no challenge has.
        names = sys._getframe(1).f_globals
        if host().show_card(self, number, names):
            return None
        game = game_in(names)
        return self.check(number, game) if game else None

    def check(self, number: int, game: Playable) -> Verdict:
        """Play `game` to see whether a challenge is solved. Nothing that the game does makes this raise."""
        verdict, rules = Verdict(number, self[number], passed=False), game.session.rules
        verdict.label = self.label(number)
        rules.follow_edits()
        with leaving_no_trace(rules, game.session.subscribers.subscribers()), contextlib.ExitStack() as undo:
            trial = Trial(game, undo)
            try:
                result = verdict.challenge.test(trial)
                expected = translate("What the challenge asks for.")
                trial.expect(result is None or result, expected, translate("Something else."))
                verdict.passed = True
            except Unmet as unmet:
                verdict.expected, verdict.saw = unmet.args
            except (Exception, EndlessLoop, SystemExit) as error:
                verdict.expected, verdict.error = translate("No error."), type(error)
                verdict.saw, verdict.is_checks_fault = blame(error, verdict.challenge.test, rules)
        verdict.did, verdict.names_read = "" if verdict.passed else trial.deed, frozenset(trial.names_read)
        return verdict


def label_apart(together: Iterable[Challenges]) -> list[Challenges]:
    """One notebook's challenges, the course's own first. All but the first are named after their file."""
    ordered = sorted(together, key=lambda each: not re.match(rf"{CHECKS}\.v\d+\.", each.name))
    for index, each in enumerate(ordered):
        file = "+" if each.name == "__main__" else each.name.rpartition(".")[2]
        each.group = file if index else ""
    return ordered


def game_in(names: Names) -> Playable | None:
    """The game that a notebook's challenges are about: the one that is called `game`.

    If several cells make one, it is that which uses most of the notebook's names, or else the latest.
    """
    named = [names.get("game"), *reversed(definitions_of(names).values_of("game"))]
    games: dict[int, Any] = {
        id(each): each for each in named if isinstance(getattr(each, "session", None), Session)
    }
    return max(games.values(), key=_names_used) if len(games) > 1 else next(iter(games.values()), None)


def _names_used(game: Playable) -> int:
    rules = game.session.rules
    return len(rules.names_used_by(rules.functions))
