"""Where each of a lesson's challenges stands, as the notebook's code is now."""

import contextlib
import symtable
from collections.abc import Iterator
from typing import Literal, NamedTuple

from gamekit.engine.errors import EndlessLoop
from gamekit.engine.history.reach import Reach
from gamekit.language import translate
from gamekit.notebook.cells import Names, cells_of
from gamekit.teaching.cards import GREY, card, line
from gamekit.teaching.challenges import Challenges, Game, Verdict, game_in

State = Literal["solved", "unsolved", "waiting"]


class Standing(NamedTuple):
    """A challenge is "waiting" while it cannot be judged. `html` is its card.

    One with no `verdict` has a `reason`, unless it only waits for a game.
    """

    state: State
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
        game, endless = game_in(self.names), None
        for number in self.challenges:
            is_new = False
            if game is None:
                standing = self._waiting(number)
            elif endless:
                reason = translate(
                    "First mend the loop that never ends: see challenge {number}.", number=endless
                )
                standing = self._waiting(number, reason)
            else:
                verdict = self.challenges.check(number, game)
                endless = number if verdict.error is EndlessLoop else None
                standing = self._standing(verdict, game)
                is_new = standing.state == "solved" and number in self._unmet
                if is_new:
                    self._unmet.remove(number)
                elif standing.state == "unsolved" and not verdict.error:
                    self._unmet.add(number)
            self.standings[number] = standing
            yield number if is_new else None

    def _standing(self, verdict: Verdict, game: Game) -> Standing:
        if name := self._outdated_name(verdict, game):
            reason = translate("The cell with {name} has an error. Mend it, and run it again.", name=name)
            return self._waiting(verdict.number, reason)
        state: State = "solved" if verdict.passed else "waiting" if verdict.is_checks_fault else "unsolved"
        return Standing(state, verdict.headline, verdict.html(), verdict)

    def _outdated_name(self, verdict: Verdict, game: Game) -> str | None:
        """A name that the verdict rests on, and that Python has only from an earlier text of its cell."""
        failed = (cell for cell in cells_of(self.names).values() if cell.failed)
        outdated = [name for cell in failed for name in _names_defined_by(cell.earlier)]
        if not outdated:
            return None
        rules, subscribers = game.session.rules, game.session.subscribers.subscribers()
        reach = Reach(self.names, rules.kept)
        reach.explore([*subscribers, *map(self.names.get, verdict.names_read)])
        used = {"game", *verdict.names_read, *reach.names, *rules.names_used_by(rules.functions)}
        used |= {getattr(subscriber, "__name__", "") for subscriber in subscribers}
        return next((name for name in outdated if name in used), None)

    def _waiting(self, number: int, reason: str = "") -> Standing:
        title = self.challenges[number].title
        headline = translate("Challenge {number}: {title}", number=number, title=title)
        advice = reason or translate("I will check it when the game is there: choose Run > Run All Cells.")
        return Standing("waiting", headline, card("waiting", GREY, headline, line(advice)), reason=reason)


def _names_defined_by(source: str) -> list[str]:
    # A cell may hold `await`, which only a notebook allows there.
    with contextlib.suppress(SyntaxError):
        symbols = symtable.symtable(source, "<cell>", "exec").get_symbols()
        return [symbol.get_name() for symbol in symbols if symbol.is_assigned() or symbol.is_imported()]
    return []
