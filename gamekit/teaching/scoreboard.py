"""Where each of a lesson's challenges stands, as the notebook's code is now."""

import ast
from collections.abc import Iterator
from dataclasses import replace
from typing import Literal, NamedTuple

from gamekit.engine.errors import EndlessLoop
from gamekit.engine.history.reach import Reach
from gamekit.language import translate
from gamekit.notebook.cells import Names, cells_of
from gamekit.notebook.definitions import defined_by, definitions_of, statements_in
from gamekit.teaching.cards import GREY, card, line
from gamekit.teaching.challenges import Challenges, Verdict, game_and_rules, game_in
from gamekit.teaching.mistakes import explain, silent_mistakes_of
from gamekit.teaching.mistakes.removed_names import why_gone
from gamekit.teaching.own_game import check_own_game

Status = Literal["solved", "unsolved", "waiting"]


class ChallengeState(NamedTuple):
    """A challenge is "waiting" while it cannot be judged. `html` is its card.

    One with no `verdict` has a `reason`, unless it only waits for a game.
    """

    state: Status
    headline: str
    html: str
    verdict: Verdict | None = None
    reason: str = ""


class Scoreboard:
    def __init__(self, challenges: Challenges, names: Names) -> None:
        self.challenges, self.names = challenges, names
        self.standings = {number: self._waiting(number) for number in challenges}
        self._unmet: set[int] = set()

    def judge(self) -> Iterator[int | None]:
        """Bring `standings` up to date, one check at each step.

        Each step gives its challenge's number if that has just been solved. One that an error had only
        hidden for a while does not count.
        """
        game, fault = game_in(self.names), ""
        if game and (error := game.session.stopped_by):
            fault = str(explain(error, game.session.rules))
        for number in self.challenges:
            is_new = False
            verdict = check_own_game(self.challenges, number, self.names, may_play=not fault)
            if verdict and verdict.error is EndlessLoop and verdict.has_played:
                fault, verdict = verdict.saw, None  # Each later check would take as long to meet it.
            if not verdict or (fault and self._is_about_the_game(verdict)):
                standing = self._waiting(number, fault and f"{translate('First mend this:')}\n{fault}")
            else:
                standing = self._standing(verdict)
                is_new = standing.state == "solved" and number in self._unmet
                if is_new:
                    self._unmet.remove(number)
                elif standing.state == "unsolved" and not verdict.error:
                    self._unmet.add(number)
            self.standings[number] = standing
            yield number if is_new else None

    def _standing(self, verdict: Verdict) -> ChallengeState:
        if outdated := self._outdated_names():
            used = self._names_behind(verdict)
            if reason := next((reason for name, reason in outdated.items() if name in used), ""):
                return self._waiting(verdict.number, reason)
        state: Status = "solved" if verdict.passed else "waiting" if verdict.is_checks_fault else "unsolved"
        # A pupil reads the card, and may never see the same notice under the game.
        if state == "unsolved" and verdict.has_played and not verdict.error and (game := game_in(self.names)):
            verdict = replace(verdict, saw="\n".join([verdict.saw, *silent_mistakes_of(game.session)]))
        return ChallengeState(state, verdict.headline, verdict.html(), verdict)

    def _outdated_names(self) -> dict[str, str]:
        """Those whose values Python has only from text that is no longer there, each with what to do."""
        gone, outdated = definitions_of(self.names).gone, {}
        for cell in cells_of(self.names).values():
            for name in defined_by(cell.earlier) if cell.failed else ():
                outdated[name] = translate(
                    "The cell with {name} has an error. Mend it, and run it again.", name=name
                )
            for each in statements_in(cell.source):
                lost = [] if isinstance(each.node, ast.FunctionDef) else sorted(each.uses & gone.keys())
                if lost and (found := why_gone(lost[0], self.names)):
                    outdated |= dict.fromkeys([*lost, *each.binds], found.sentence)
        return outdated

    def _is_about_the_game(self, verdict: Verdict) -> bool:
        rules = game_and_rules(self.names)[1]
        return verdict.has_played or bool(verdict.names_read & rules.names_used_by(rules.functions))

    def _names_behind(self, verdict: Verdict) -> set[str]:
        game, rules = game_and_rules(self.names)
        game = game if self._is_about_the_game(verdict) else None
        subscribers = game.session.subscribers.subscribers() if game else []
        reach = Reach(self.names, rules.kept)
        reach.explore([*subscribers, *map(self.names.get, verdict.names_read)])
        used = {*verdict.names_read, *reach.names}
        used |= {"game", *rules.names_used_by(rules.functions)} if game else set()
        return used | {getattr(subscriber, "__name__", "") for subscriber in subscribers}

    def _waiting(self, number: int, reason: str = "") -> ChallengeState:
        title = self.challenges[number].title
        headline = translate("Challenge {number}: {title}", number=self.challenges.label(number), title=title)
        advice = reason or translate("I will check it when the game is there: press Start, at the top.")
        return ChallengeState(
            "waiting", headline, card("waiting", GREY, headline, line(advice)), reason=reason
        )
