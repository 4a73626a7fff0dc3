"""Challenges that check themselves, by playing the pupil's game or running their code."""

import contextlib
import re
import sys
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from typing import Any, NamedTuple

from gamekit.engine.errors import EndlessLoop
from gamekit.engine.history.state import leaving_no_trace
from gamekit.engine.palette import MINT, SUN
from gamekit.host import host
from gamekit.language import translate
from gamekit.live.following import LiveRules
from gamekit.live.session import Session
from gamekit.notebook.cells import Names
from gamekit.notebook.definitions import definitions_of
from gamekit.teaching.cards import GREY, card, line, table, tag
from gamekit.teaching.check_faults import CHECKS, describe_error
from gamekit.teaching.exercises import Ordering, Prediction, answer_to, keep_answer
from gamekit.teaching.tracing.headless import NotRecorded
from gamekit.teaching.trial import Missing, NoGame, Playable, Trial, Unmet

Check = Callable[[Trial], object]


class Challenge(NamedTuple):
    """The pupil answers an `exercise` in its card's cell. A bug to mend has a `why`, which may be empty."""

    title: str
    hints: tuple[str, ...]
    test: Check
    exercise: Prediction | Ordering | None = None
    why: str | None = None


@dataclass(repr=False)
class Verdict:
    """`error` is the kind of error that cut the check short, if one did. It may be the check's own.

    One that `waits` needs the notebook's game, and could not have it.
    """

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
    has_played: bool = False
    waits: bool = False
    is_missing: bool = False
    last_call: str = ""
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
        if isinstance(self.challenge.exercise, Prediction) and self.did and not self.error:
            headings = headings[0], translate("It showed"), translate("You predicted")
        return [row for row in zip(headings, (self.did, self.expected, self.saw), strict=True) if row[1]]

    @property
    def hints(self) -> tuple[str, ...]:
        """Those of a bug end with a way to look for it."""
        if why := self.challenge.why:
            hint = translate(
                "Play until it goes wrong. Press + in the bar at the top, to make a new cell. "
                "Run this in it, and read which line did it:"
            )
            return *self.challenge.hints, f"{hint}\ngame.why({why!r})"
        if why is not None and self.last_call:
            hint = translate(
                "Press + in the bar at the top, to make a new cell. "
                "Run this in it. Which is the first step that surprises you?"
            )
            return (
                *self.challenge.hints,
                f"{hint}\nfrom gamekit import step_through\nstep_through({self.last_call})",
            )
        return self.challenge.hints

    def html(self) -> str:
        if self.passed:
            return card("solved", MINT, self.headline, *map(line, self.note.splitlines()))
        if self.is_checks_fault:
            return card("waiting", GREY, self.headline, *map(line, self.saw.splitlines()))
        hints = None
        for index, hint in reversed(list(enumerate(self.hints))):
            label = translate("Another hint") if index else translate("Show a hint")
            hints = tag("details", tag("summary", label, style="cursor: pointer"), line(hint), hints)
        return card(
            "unsolved", SUN, self.headline, table(self._rows()) if self.did else line(self.saw), hints
        )

    _repr_html_ = html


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
        return self._adding(title, hints)

    def mend(self, title: str, *hints: str, why: str = "") -> Callable[[Check], Check]:
        """Like `add`, for a planted bug. The card gives no advice on an error, and a last hint of its own.

        In a game, `why` is the value that goes wrong, such as "world.score".
        """
        return self._adding(title, hints or (translate("Which lines could have done what I saw?"),), why=why)

    def order(self, title: str, lines: str, *hints: str) -> Callable[[Check], Check]:
        """Like `add`, for lines to put in order. The check runs them, or calls their function."""
        return self._adding(title, hints, exercise=Ordering(lines))

    def predict(self, title: str, code: str, *hints: str) -> None:
        """The pupil says what `code` prints, or what the value of its last line is."""
        self._adding(title, hints, exercise=Prediction(code))(lambda trial: None)

    def _adding(self, title: str, hints: tuple[str, ...], **kind: Any) -> Callable[[Check], Check]:
        def register(test: Check) -> Check:
            self._all[len(self._all) + 1] = Challenge(title, hints, test, **kind)
            return test

        return register

    def show(self, number: int, answer: object = "") -> Verdict | None:
        """Show a card that follows the notebook that calls this, through every edit.

        `answer` is a prediction, or lines in order. With no page to show it on, this gives the verdict as it
        is now, or None while it waits for a game.
        """
        names = sys._getframe(1).f_globals
        if exercise := self[number].exercise:
            keep_answer(names, (self.name, number), answer)
        if host().show_card(self, number, names):
            if isinstance(exercise, Prediction) and str(answer).strip() and (steps := exercise.steps(names)):
                host().show_steps(steps)
            return None
        verdict = self.check(number, names)
        return None if verdict.waits else verdict

    def check(self, number: int, work: Playable | Names, may_play: bool = True) -> Verdict:
        """Whether a game, or a notebook's names, solve a challenge. No pupil's code makes this raise."""
        # Few checks ask why, so only one that turns out to do so pays for a record.
        try:
            return self._check(number, work, may_play, record=False)
        except NotRecorded:
            return self._check(number, work, may_play, record=True)

    def _check(self, number: int, work: Playable | Names, may_play: bool, record: bool) -> Verdict:
        game, rules = game_and_rules(work)
        verdict = Verdict(number, challenge := self[number], passed=False)
        verdict.label = self.label(number)
        subscribers = game.session.subscribers.subscribers() if game else []
        rules.follow_edits()
        with leaving_no_trace(rules, subscribers), contextlib.ExitStack() as undo:
            trial = Trial(rules, game if may_play else None, undo, record)
            try:
                if challenge.exercise:
                    challenge.exercise.judge(trial, answer_to(rules.namespace, (self.name, number)))
                result = challenge.test(trial)
                expected = translate("What the challenge asks for.")
                trial.expect(result is None or result, expected, translate("Something else."))
                verdict.passed = True
            except NoGame:
                verdict.waits = True
            except Unmet as unmet:
                verdict.expected, verdict.saw = map(str, unmet.args)
                verdict.is_missing = isinstance(unmet, Missing)
            except (Exception, EndlessLoop, SystemExit) as error:
                if isinstance(error, NotRecorded) and not record:
                    raise
                verdict.expected, verdict.error = translate("No error."), type(error)
                # Advice would give a planted error away. A bug that has a value to ask about raises none.
                only_symptom = challenge.why == ""
                verdict.saw, verdict.is_checks_fault = describe_error(
                    error, challenge.test, rules, only_symptom
                )
        verdict.did, verdict.names_read = "" if verdict.passed else trial.action, frozenset(trial.names_read)
        verdict.has_played, verdict.last_call = trial.has_played, trial.last_call
        return verdict


def label_apart(together: Iterable[Challenges]) -> list[Challenges]:
    """One notebook's challenges, the course's own first. All but the first are named after their file."""
    ordered = sorted(together, key=lambda each: not re.match(rf"{CHECKS}\.v\d+\.", each.name))
    for index, each in enumerate(ordered):
        file = "+" if each.name == "__main__" else each.name.rpartition(".")[2]
        each.group = file if index else ""
    return ordered


def game_and_rules(work: Playable | Names) -> tuple[Playable | None, LiveRules]:
    """With no game, the rules only hold the notebook's names."""
    if not isinstance(work, dict):
        return work, work.session.rules
    game = game_in(work)
    return game, game.session.rules if game else LiveRules.of_no_game(work)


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
