"""The race and the table, as a game. It only plays recorded moves again, so no robot runs here."""

import math

from gamekit.engine import palette
from gamekit.engine.drawing.screen import Screen
from gamekit.engine.shapes import Camera
from gamekit.engine.world import World
from gamekit.language import alphabetical, translate
from gamekit.league.rounds import LeagueRound, LeagueRules, Standing, as_points, ranked

LANES = 6
TURNS_A_SECOND, FASTER = 4, 8
# The last picture of a round stays for as long as this many turns take.
REST = 4
GAP, HEADING, BAR = 10, 36, 60
SMALLEST = 520, 400
ROWS, MOST_COLUMNS = 17, 3
MEDALS = {1: palette.SUN, 2: "#d5daf0", 3: "#f0a070"}


class Lane(Screen):
    """A robot's own screen, which becomes a part of a larger one."""

    def place_on(self, screen: Screen, x: float, y: float) -> None:
        screen._picture.look_from(Camera(-x, -y))
        screen._picture.marks += self._picture.shapes
        screen.camera()


class Race:
    """`world.clock` counts turns from the first round's start. The lanes are laid out to suit a `shape`."""

    def __init__(
        self, rules: LeagueRules, seeds: list[int], standings: list[Standing], shape: float, page: str
    ) -> None:
        self._rules, self._seeds, self._table, self._page = rules, seeds, ranked(standings), page
        self._racers = sorted(racers(standings), key=lambda each: alphabetical(each.name))
        longest = max(len(outcome.moves) for each in self._racers for outcome in each.outcomes)
        self._lap = longest + REST
        self._rounds: dict[int, tuple[int, LeagueRound]] = {}
        sizes = {columns: self._size_with(columns) for columns in (1, 2, 3)}
        self._columns = min(sizes, key=lambda each: max(sizes[each][0], sizes[each][1] * shape))
        self.size = sizes[self._columns]

    def start(self, world: World) -> None:
        world.page, world.clock, world.speed = self._page, 0, 1

    def update(self, world: World, dt: float) -> None:
        if world.page == "race":
            world.clock += dt * TURNS_A_SECOND * world.speed
            if world.clock >= self._lap * len(self._seeds):
                world.page, world.clock = "table", 0
                world.sound("win")

    def draw(self, world: World, screen: Screen) -> None:
        screen.fill(palette.INK)
        if world.page == "table":
            title, label, other = translate("The table"), translate("RACE"), "race"
            self._draw_table(screen)
        else:
            number, clock = divmod(world.clock, self._lap)
            title = translate("Round {n} of {all}", n=int(number) + 1, all=len(self._seeds))
            label, other = translate("TABLE"), "table"
            self._draw_lanes(screen, int(number), clock)
            pace = translate("FASTER") if world.speed == 1 else translate("SLOWER")
            screen.button(screen.width - 270, 8, 125, 40, pace, _change_speed, color=palette.PAPER)
        room = screen.width - 290
        screen.text(GAP + 4, 30, title, palette.PAPER, 26, align="left", width=room, announce=True)
        screen.button(screen.width - 135, 8, 125, 40, label, _open, other)

    def _size_with(self, columns: int) -> tuple[int, int]:
        (width, height), rows = self._rules.size, math.ceil(len(self._racers) / columns)
        whole = GAP + columns * (width + GAP), BAR + rows * (HEADING + height + GAP)
        return max(whole[0], SMALLEST[0]), max(whole[1], SMALLEST[1])

    def _draw_lanes(self, screen: Screen, number: int, clock: float) -> None:
        width, height = self._rules.size
        rounds = [self._round_at(lane, number, math.ceil(clock)) for lane in range(len(self._racers))]
        totals = [
            sum(outcome.score for outcome in racer.outcomes[:number]) + played.outcome.score
            for racer, played in zip(self._racers, rounds, strict=True)
        ]
        for lane, (racer, played, total) in enumerate(zip(self._racers, rounds, totals, strict=True)):
            row, column = divmod(lane, self._columns)
            x, y = GAP + column * (width + GAP), BAR + row * (HEADING + height + GAP)
            place = 1 + sum(other > total for other in totals)
            _draw_row(screen, (x, y, width, HEADING - 2), place, racer, total, total / (max(totals) or 1))
            played.world.progress = 1 if screen.reduced_motion else min(1, clock + 1 - len(played.made))
            self._rules.draw(played.world, own := Lane(width, height, screen.reduced_motion))
            own.place_on(screen, x, y + HEADING)
            if played.fault:
                screen.rect(x, y + HEADING, width, height, palette.INK, opacity=0.75)
                words = translate("This round is lost.")
                screen.text(x + width / 2, y + HEADING + height / 2, words, palette.CORAL, 26, width=width)

    def _round_at(self, lane: int, number: int, turn: int) -> LeagueRound:
        """Each lane keeps its round, since the next picture is nearly always of a later turn."""
        kept, played = self._rounds.get(lane, (None, None))
        if not played or kept != number or len(played.made) > turn:
            self._rounds[lane] = number, (played := LeagueRound(self._rules, self._seeds[number]))
        outcome, played.fault = self._racers[lane].outcomes[number], ""
        for move in outcome.moves[len(played.made) : turn]:
            played.play(move)
        played.fault = outcome.fault if turn > len(outcome.moves) else ""
        return played

    def _draw_table(self, screen: Screen) -> None:
        shown = self._table[: ROWS * MOST_COLUMNS]
        columns = math.ceil(len(shown) / ROWS)
        rows, best = math.ceil(len(shown) / columns), shown[0][1].score or 1
        width, height = (screen.width - GAP) / columns, min(64, (screen.height - BAR - GAP) / rows)
        for index, (place, each) in enumerate(shown):
            column, row = divmod(index, rows)
            box = GAP + column * width, BAR + row * height, width - GAP, height * 0.9
            note = translate("lost {n} of {all}", n=each.lost, all=len(self._seeds)) if each.lost else ""
            _draw_row(screen, box, place, each, each.score, each.score / best, note)


def racers(standings: list[Standing]) -> list[Standing]:
    """The best pupils. Rivals take the lanes that are left."""
    return sorted(standings, key=lambda each: (each.is_rival, -each.score))[:LANES]


def _draw_row(
    screen: Screen, box: tuple[float, float, float, float], place: int, standing: Standing, score: float,
    share: float, note: str = "",
) -> None:  # fmt: skip
    x, y, width, height = box
    middle, size = y + height / 2, min(28, height * 0.68)
    screen.rect(x, y, width, height, palette.NIGHT, corner=8)
    screen.rect(x, y, width * share, height, "#4b5283" if standing.is_rival else "#6b46e5", corner=8)
    screen.circle(x + height / 2 + 2, middle, height * 0.44, MEDALS.get(place, palette.INK))
    ink = palette.INK if place in MEDALS else palette.PAPER
    screen.text(x + height / 2 + 2, middle, place, ink, size, width=height * 0.7)
    note = note or translate("built-in rival") * standing.is_rival
    room = max(1, width * (0.55 if note else 0.82) - height - 12)
    screen.text(x + height + 12, middle, standing.name, palette.PAPER, size, align="left", width=room)
    screen.text(x + width * 0.82, middle, note, palette.PAPER, size * 0.7, align="right", width=width * 0.25)
    points = as_points(score)
    screen.text(x + width - 10, middle, points, palette.SUN, size, align="right", width=width * 0.15)


def _open(world: World, page: str) -> None:
    world.page = page


def _change_speed(world: World) -> None:
    world.speed = FASTER // world.speed
