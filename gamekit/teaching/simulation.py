"""Many rounds by a simulated player, to answer "did my change make it harder?"."""

import itertools
import math
import operator
import statistics
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any, NamedTuple

from gamekit.engine.errors import plain
from gamekit.engine.headless import Headless
from gamekit.engine.history.state import leaving_no_trace
from gamekit.engine.palette import VIOLET
from gamekit.engine.rules import Rules
from gamekit.engine.values import brief, number
from gamekit.engine.world import World
from gamekit.language import translate
from gamekit.live.settings import settings_of, trying
from gamekit.teaching.cards import card, line
from gamekit.teaching.chart import dot_plot
from gamekit.teaching.player import SimulatedPlayer

MOST_ROUNDS = 10_000
MOST_VERSIONS = 8
LONGEST_ROUND_SECONDS = 3600
# A gap of this many standard errors is seldom luck.
CLEAR_DIFFERENCE = 2

Score = str | Callable[[World], float]


class Version(NamedTuple):
    """How the rounds went under one set of rules. `settings` holds each one's value in short."""

    settings: dict[str, str]
    scores: list[float]

    @property
    def average(self) -> float:
        return statistics.fmean(self.scores)


@dataclass(repr=False)
class Simulation:
    versions: list[Version]

    @property
    def scores(self) -> list[float]:
        """One for each round of the latest version."""
        return self.versions[-1].scores

    def __repr__(self) -> str:
        rows = zip(self._labels(), self.versions, strict=True)
        return "\n".join([self._answer(), *(f"{label}: {version.average:.4g}" for label, version in rows)])

    def _repr_html_(self) -> str:
        rows = [(label, version.scores) for label, version in zip(self._labels(), self.versions, strict=True)]
        key = translate("Each dot is one round's score. The bar marks the average.")
        return card("simulation", VIOLET, self._answer(), dot_plot(rows), line(key))

    def _labels(self) -> list[str]:
        first, *others = (version.settings for version in self.versions)
        differing = [name for name in first if any(other.get(name) != first[name] for other in others)]
        if not differing:
            return [translate("Before"), translate("Now")][-len(self.versions) :]
        return [
            ", ".join(f"{name} = {version.settings.get(name)}" for name in differing)
            for version in self.versions
        ]

    def _answer(self) -> str:
        before, after = self.versions[0], self.versions[-1]
        values = {"before": f"{before.average:.3g}", "after": f"{after.average:.3g}"}
        if len(self.versions) == 1:
            return translate("The average score is {after}. Change something, and run this again.", **values)
        standard_error = math.sqrt(
            sum(statistics.pvariance(v.scores) / max(1, len(v.scores) - 1) for v in (before, after))
        )
        if abs(after.average - before.average) <= CLEAR_DIFFERENCE * standard_error:
            return translate("No clear change: the average score went from {before} to {after}.", **values)
        if after.average < before.average:
            return translate("Harder: the average score fell from {before} to {after}.", **values)
        return translate("Easier: the average score rose from {before} to {after}.", **values)


def simulate(
    rules: Rules, new_game: Callable[[int], Headless], player: SimulatedPlayer, score: Score, rounds: int,
    seconds: float, choices: Mapping[str, Any], on_progress: Callable[[float], None],
) -> Simulation:  # fmt: skip
    """`choices` gives values to try for some settings. A single version is shown beside the last run."""
    lists = [list(each) if isinstance(each, list | range) else [each] for each in choices.values()]
    _require("rounds", rounds, 1, MOST_ROUNDS)
    _require("seconds", seconds, 1, LONGEST_ROUND_SECONDS)
    _require("clicks_per_second", player.clicks_per_second, 0.01, 30)
    _require("reaction", player.reaction, 0, 10)
    _require("error", player.error, 0, 1000)
    _require(translate("The number of versions to try"), math.prod(map(len, lists)), 1, MOST_VERSIONS)
    plans = [dict(zip(choices, values, strict=True)) for values in itertools.product(*lists)]
    versions: list[Version] = []
    for plan in plans:
        with trying(rules, plan), leaving_no_trace(rules, [player.aim, score]) as put_back:
            version = Version({name: brief(value) for name, value in (settings_of(rules) | plan).items()}, [])
            # Every version gets the same seeds, so that the change is all that differs.
            for seed in range(int(rounds)):
                put_back()
                play = new_game(seed)
                player.play_round(play, seconds, seed)
                version.scores.append(_score(play, score))
                on_progress((len(versions) + (seed + 1) / rounds) / len(plans))
        versions.append(version)
    if len(versions) > 1:
        return Simulation(versions)
    # Kept with the notebook's names, so that it outlives a re-run of the game's cell.
    earlier = rules.namespace.setdefault("_gamekit_simulations", {})
    question = tuple(getattr(each, "__name__", each) for each in (player.aim, score))
    result = Simulation([*earlier.get(question, []), *versions])
    earlier[question] = versions
    return result


def _score(play: Headless, score: Score) -> float:
    read = operator.attrgetter(score) if isinstance(score, str) else score
    with play.run.guard:
        return number(play.run.guard.call(read, play.world), "score")


def _require(name: str, value: object, least: float, most: float) -> None:
    if not least <= number(value, name) <= most:
        sentence = translate(
            "{name} should be from {least} to {most}, but it is {value}.",
            name=name,
            least=least,
            most=most,
            value=brief(value),
        )
        raise plain(ValueError, sentence)
