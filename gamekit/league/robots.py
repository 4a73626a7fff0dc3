"""Asks a robot for its moves, in the same way in a notebook and in the sandbox."""

import json
import time
from collections.abc import Sequence

from gamekit.engine.guard.isolation import Guard
from gamekit.engine.guard.watchdog import PATIENCE_SECONDS
from gamekit.engine.rules import Rule, Rules, check_parameters, require_function
from gamekit.engine.values import brief
from gamekit.league.rounds import SECONDS_FOR_A_ROUND, LeagueRound, LeagueRules, RoundResult, too_slow
from gamekit.teaching.mistakes import explain

LETTERS_KEPT = 1000
LONGEST_MOVE = 1000


class Robot:
    """`printed` is the beginning of what it has printed."""

    def __init__(self, function: Rule) -> None:
        self._function, self._is_checked, self.printed = function, False, ""
        self._rules = Rules.of_no_game(getattr(function, "__globals__", {}))
        self.guard = Guard(self._rules.namespace, self._print)

    def reply(self, view: str) -> str:
        """For `LeagueRound.hear`."""
        values = json.loads(view)
        try:
            if not self._is_checked:
                require_function(self._function, "robot")
                check_parameters(self._function, tuple(values))
                self._is_checked = True
            with self.guard:
                move = self.guard.call(self._function, *values.values())
        except KeyboardInterrupt:
            raise
        except BaseException as error:
            return json.dumps(["fault", str(explain(error, self._rules))])
        try:
            reply = json.dumps(["move", move])
        except (TypeError, ValueError, RecursionError):
            reply = ""
        # What cannot be sent is no move, and its description will be refused in its place.
        return reply if 0 < len(reply) <= LONGEST_MOVE else json.dumps(["move", brief(move)])

    def _print(self, text: str) -> None:
        self.printed += text[: LETTERS_KEPT - len(self.printed)]


def play_here(robot: Robot, rules: LeagueRules, seeds: Sequence[int]) -> list[RoundResult]:
    """With no sandbox, so only for one's own robot. Nobody wants to wait for a stall twice."""
    outcomes: list[RoundResult] = []
    with robot.guard:
        for seed in seeds:
            played, began = LeagueRound(rules, seed), time.monotonic()
            while not played.is_over:
                played.hear(robot.reply(played.view))
                if time.monotonic() - began > SECONDS_FOR_A_ROUND:
                    played.fault = played.fault or too_slow()
            outcomes.append(played.outcome)
            if played.fault and time.monotonic() - began > PATIENCE_SECONDS:
                break
    return outcomes + [outcomes[-1]._replace(moves=[])] * (len(seeds) - len(outcomes))
