"""Where challenges stand as cells are edited, broken and mended."""

import contextlib
import itertools

import pytest

from gamekit.engine.guard import watchdog
from gamekit.teaching import Challenges
from gamekit.teaching.scoreboard import Scoreboard
from tests.harness.cells import Cells

CELLS = {
    "size": "SIZE = 90",
    "start": "def start(world):\n    world.size = SIZE",
    "step": "STEP = 2",
    "double": "def double(n):\n    return n * STEP",
    "scratch": "x = 1",
    "game": "from gamekit import Game\ngame = Game(start, lambda world, screen: None)",
}


class Page:
    def __init__(self):
        self.cells, self.challenges = Cells(), Challenges()
        self.add(lambda trial: trial.play().world.size == 90)
        self.add(lambda trial: trial.call("double", 4) == 8)
        self.add(lambda trial: trial.expect(trial.play().world.size > 50, "More.", "Less."))
        self.board = Scoreboard(self.challenges, self.cells)

    def add(self, check):
        self.challenges.add("A title", "A hint")(check)

    def run(self, **sources):
        """Returns the challenges that this has newly solved."""
        for cell, source in sources.items():
            with contextlib.suppress(SyntaxError, NameError):
                self.cells.run(source, cell)
        return [number for number in self.board.judge() if number]

    @property
    def states(self):
        return " ".join(each.state for each in self.board.standings.values())


@pytest.fixture
def page():
    page = Page()
    assert (page.run(**CELLS), page.states) == ([], "solved solved solved")
    return page


def test_without_a_game_the_challenges_that_play_one_wait():
    page = Page()
    page.run(game="game = 5")
    assert page.states == "waiting unsolved waiting"


def test_a_check_that_returns_false_is_not_solved_and_an_edit_solves_it_once(page):
    assert (page.run(size="SIZE = 60"), page.states) == ([], "unsolved solved solved")
    assert page.run(size="SIZE = 90") == [1]
    assert page.run(size="SIZE = 90") == []


@pytest.mark.parametrize("fault", [" +", "\nno_such_name"])
@pytest.mark.parametrize(
    ("cell", "name", "states"),
    [
        ("size", "SIZE", "waiting solved waiting"),
        ("start", "start", "waiting solved waiting"),
        ("game", "game", "waiting solved waiting"),
        ("double", "double", "solved waiting solved"),
        ("step", "STEP", "solved waiting solved"),
        ("scratch", None, "solved solved solved"),
    ],
)
def test_a_cell_that_failed_leaves_no_verdict_from_its_older_code(page, fault, cell, name, states):
    for _ in range(2):
        page.run(**{cell: CELLS[cell] + fault})
        assert page.states == states
    assert name is None or any(
        f"The cell with {name} has" in each.html for each in page.board.standings.values()
    )
    assert (page.run(**{cell: CELLS[cell]}), page.states) == ([], "solved solved solved")


def test_mending_a_crash_is_not_solving_again(page):
    page.run(start="def start(world):\n    1 / 0")
    assert page.states == "unsolved solved unsolved"
    assert page.run(start=CELLS["start"]) == []


def test_an_endless_loop_is_waited_for_once(page, monkeypatch):
    monkeypatch.setattr(watchdog, "PATIENCE_SECONDS", 0.05)
    starts = itertools.count()
    page.cells["began"] = lambda: next(starts)
    page.run(start="def start(world):\n    began()\n    while True:\n        pass")
    before = next(starts)
    page.run()
    assert (page.states, next(starts) - before) == ("waiting solved waiting", 2)
    assert all("In start, line" in page.board.standings[number].html for number in (1, 3))


def test_with_no_page_a_card_is_the_verdict_now(page):
    page.cells["challenge"] = page.challenges.show
    page.cells.run("verdict = challenge(2)")
    assert page.cells.verdict.passed
    with pytest.raises(ValueError, match="numbered from 1 to 3"):
        page.cells.run("challenge(4)")
