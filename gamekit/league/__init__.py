"""A game for robots. Pupils practise here, and classroom/league plays a class's robots in the sandbox."""

import json
from collections.abc import Callable, Iterable, Mapping

from gamekit.engine.errors import plain
from gamekit.engine.rules import Rule, check_parameters, require_function
from gamekit.engine.values import brief
from gamekit.engine.world import World
from gamekit.game import Game
from gamekit.language import translate
from gamekit.league.race import Race, racers
from gamekit.league.robots import Robot, play_here
from gamekit.league.rounds import LeagueRules, RoundResult, Standing

PANEL, PROJECTOR = 1.0, 16 / 9
MOST_FAULTS_SHOWN = 3


class League:
    """A game that is played in turns, by a function with the name given as `robot`.

    start(world)          sets a round up, with a world.score
    see(world)            gives the robot's arguments, as a dictionary
    moves(world)          lists what the robot may return
    move(world, choice)   plays one of those
    draw(world, screen)   paints one robot's lane in the race, which has this `size`

    `rivals` are robots to practise against, by their names.
    """

    def __init__(
        self, start: Rule, see: Callable[[World], dict[str, object]],
        moves: Callable[[World], Iterable[object]], move: Rule, draw: Rule, *, robot: str,
        rivals: Mapping[str, Rule] | None = None, rounds: int = 10, turns: int = 60,
        size: tuple[int, int] = (520, 110),
    ) -> None:  # fmt: skip
        self.rules = LeagueRules(start, see, moves, move, draw, size, turns)
        self.robot, self.rivals, self.rounds = robot, {**(rivals or {})}, rounds
        for role, *more in [["start"], ["see"], ["moves"], ["move", "choice"], ["draw", "screen"]]:
            require_function(getattr(self.rules, role), role)
            check_parameters(getattr(self.rules, role), ("world", *more))
        if not (isinstance(robot, str) and robot.isidentifier()):
            sentence = translate('robot should be a name in quotes, such as "my_robot", but it is {value}.')
            raise plain(TypeError, sentence.format(value=brief(robot)))
        ranges = [("rounds", rounds, 1, 50), ("turns", turns, 1, 500), *(("size", n, 50, 600) for n in size)]
        for name, value, least, most in ranges:
            if not (isinstance(value, int) and least <= value <= most):
                sentence = translate("{name} should be a whole number from {least} to {most}, not {value}.")
                raise plain(ValueError, sentence.format(name=name, least=least, most=most, value=value))

    def practice(self, robot: Rule) -> Game:
        """Play it and the rivals, always on the same rounds. The game that this gives shows the results."""
        seeds, own = list(range(self.rounds)), Robot(robot)
        standing = Standing(translate("Your robot"), False, play_here(own, self.rules, seeds))
        for text in filter(None, [own.printed.rstrip(), *standing.faults[:MOST_FAULTS_SHOWN]]):
            print(text, end="\n\n")
        return _game(Race(self.rules, seeds, [standing, *self.play_rivals(seeds)], PANEL, "table"))

    def play_rivals(self, seeds: list[int]) -> list[Standing]:
        return [
            Standing(str(name), True, play_here(Robot(function), self.rules, seeds))
            for name, function in self.rivals.items()
        ]

    def race(self, results: str) -> Game:
        """For the projector, from `written_results`."""
        seeds, rows = json.loads(results)
        standings = [Standing(name, is_rival, [RoundResult(*x) for x in own]) for name, is_rival, own in rows]
        return _game(Race(self.rules, seeds, standings, PROJECTOR, "race"))


def written_results(seeds: list[int], standings: list[Standing]) -> str:
    """Only the racers' moves are kept, and none of the pupils' code, which a fault may quote."""
    racing, rows = racers(standings), []
    for each in standings:
        outcomes = [
            (score, moves if each in racing else [], fault and "lost")
            for score, moves, fault in each.outcomes
        ]
        rows.append((each.name, each.is_rival, outcomes))
    return json.dumps([seeds, rows], separators=(",", ":"))


def _game(race: Race) -> Game:
    """Given the methods themselves, the engine would take all of the race's records for the game's state."""
    return Game(
        lambda world: race.start(world),
        lambda world, screen: race.draw(world, screen),
        update=lambda world, dt: race.update(world, dt),
        size=race.size,
    )
