"""A league's rules, one round under them, and the standings. All that comes from a robot is its reply."""

import json
from collections.abc import Callable, Iterable
from typing import Any, NamedTuple

from gamekit.engine.rules import Rule, Rules
from gamekit.engine.run import Run
from gamekit.engine.things import use_edges
from gamekit.engine.values import brief, number
from gamekit.engine.world import World
from gamekit.language import translate

SECONDS_FOR_A_ROUND = 10


class LeagueRules(NamedTuple):
    """`League` says what each is."""

    start: Rule
    see: Callable[[World], dict[str, object]]
    moves: Callable[[World], Iterable[object]]
    move: Rule
    draw: Rule
    size: tuple[int, int]
    turns: int


class RoundResult(NamedTuple):
    """Of one round. With a `fault`, which says why, the round was lost."""

    score: float
    moves: list[Any]
    fault: str = ""


class Standing(NamedTuple):
    """A robot's rounds. A rival is one of the league's own robots."""

    name: str
    is_rival: bool
    outcomes: list[RoundResult]

    @property
    def score(self) -> float:
        return sum(outcome.score for outcome in self.outcomes)

    @property
    def lost(self) -> int:
        return sum(bool(outcome.fault) for outcome in self.outcomes)

    @property
    def faults(self) -> list[str]:
        """Each reason once, under the rounds that it cost."""
        rounds: dict[str, list[str]] = {}
        for count, outcome in enumerate(self.outcomes, 1):
            rounds.setdefault(outcome.fault, []).append(str(count))
        heading = translate("Lost rounds: {rounds}")
        return [f"{heading.format(rounds=', '.join(lost))}\n{why}" for why, lost in rounds.items() if why]


class LeagueRound:
    """`view` is what the robot may know, as JSON. An error in the rules is raised."""

    def __init__(self, rules: LeagueRules, seed: int) -> None:
        self._rules, self._run = rules, Run(Rules(start=rules.start, draw=rules.draw), rules.size, seed)
        self.world, self.view, self.fault = self._run.world, "", ""
        self.made: list[Any] = []
        self._allowed: list[object] = []
        self._run.begin()
        with self._run.guard:
            self._run.guard.call(self._look)

    @property
    def is_over(self) -> bool:
        return bool(self.fault or self._run.stage.dialog) or len(self.made) == self._rules.turns

    @property
    def outcome(self) -> RoundResult:
        # No score is below 0, so losing a round is never a gain.
        score = 0 if self.fault else max(0, number(self.world.score, "world.score"))
        return RoundResult(score, self.made, self.fault)

    def hear(self, reply: str) -> None:
        match parsed(reply):
            case ["move", move]:
                self.play(move)
            case ["fault", str(why)] if why:
                self.fault = why
            case _:
                self.fault = unreadable()

    def play(self, move: object) -> None:
        """The rules get their own value from `moves`, never the robot's."""
        # In JSON a tuple has become a list.
        allowed = json.loads(json.dumps(self._allowed))
        if move not in allowed:
            sentence = translate("The robot returned {value}, which is not one of the moves: {moves}")
            self.fault = sentence.format(value=brief(move), moves=_in_short(self._allowed))
            if move is None:
                self.fault = translate("The robot returned nothing. Does every path end in return?")
            return
        self.made.append(allowed[index := allowed.index(move)])
        use_edges(*self._rules.size)
        with self._run.guard:
            self._run.guard.call(self._rules.move, self.world, self._allowed[index])
            self._run.guard.call(self._look)

    def _look(self) -> None:
        self.world.turn = len(self.made)
        if not self.is_over:
            self.view = json.dumps({**self._rules.see(self.world)})
            self._allowed = list(self._rules.moves(self.world))


def parsed(reply: str) -> object:
    try:
        return json.loads(reply)
    except (ValueError, RecursionError):
        return None


def ranked(standings: Iterable[Standing]) -> list[tuple[int, Standing]]:
    """The best first, each with its place. Equal scores share one."""
    best_first = sorted(standings, key=lambda each: -each.score)
    return [(1 + sum(other.score > each.score for other in best_first), each) for each in best_first]


def as_points(score: float) -> str:
    return f"{score:.2f}".rstrip("0").rstrip(".")


def too_slow() -> str:
    return translate("The robot took more than {n} seconds, so it was stopped.", n=SECONDS_FOR_A_ROUND)


def unreadable() -> str:
    return translate("The robot made Python crash, or sent something that is not a move.")


def _in_short(moves: list[object]) -> str:
    shown = [*map(brief, moves[:3]), "…", brief(moves[-1])] if moves[6:] else map(brief, moves)
    return ", ".join(shown)
