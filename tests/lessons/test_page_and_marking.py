"""After any edits, deletions and moves, the marks on the page are those that marking gives for its cells."""

import asyncio
import contextlib
import random

import pytest

from gamekit.classroom.worker.cells import MarkingRun
from gamekit.host import hosted
from gamekit.notebook.cells import delete_cells
from gamekit.notebook.definitions import defined_by
from gamekit.notebook.reading import Cell
from gamekit.teaching.own_game import check_own_game
from gamekit.teaching.scoreboard import Scoreboard
from tests.harness.cells import Cells
from tests.harness.lessons import built_cells

LAST_CELLS = [
    "for RADIUS in (10, 20):\n    pass",
    "RADIUS = 90",
    "def start(world):\n    pass\ndef draw(world, screen):\n    pass\ngame = Game(start, draw)",
]


@pytest.fixture(autouse=True)
def nothing_is_shown(in_notebooks):
    with hosted(show_game=lambda *_: True):
        yield


def cells_of_the_game(solved=()):
    built = built_cells("01_falling_ball", solved=frozenset(solved))
    return {each.id: each.source for each in built if {"rules", "game"} & {*each.metadata.get("tags", ())}}


class Page:
    """Each change is run as it is made, and Run All is never chosen again."""

    def __init__(self, seed):
        self.dice, self.names, self.log = random.Random(seed), Cells(), []
        self.handed_out, self.answers = cells_of_the_game(), cells_of_the_game(range(1, 13))
        self.steps = [cell for cell in self.answers if self.answers[cell] != self.handed_out[cell]]
        self.sources, self.order = {}, []
        for cell, source in self.answers.items():
            self.run(cell, source)
        self.challenges = self.names.challenge.__self__

    def run(self, cell, source):
        self.sources[cell] = source
        self.order += [] if cell in self.order else [cell]
        with contextlib.suppress(NameError):
            self.names.run(source, cell)

    def change(self):
        dice = self.dice
        kind = dice.choice(["edit", "edit", "misspell", "delete", "move", "copy", "add"])
        cell, new = dice.choice(self.steps), f"own {len(self.log)}"
        self.log.append((kind, cell))
        if kind == "edit":
            self.run(cell, dice.choice([self.handed_out, self.answers])[cell])
        elif kind == "misspell":
            name = dice.choice(defined_by(self.answers[cell]))
            self.run(cell, self.answers[cell].replace(name, name + "x", 1))
        elif kind == "delete":
            delete_cells(self.names, [cell := dice.choice([cell, self.order[-1]])])
            self.order = [each for each in self.order if each != cell]
        elif kind == "move":
            moved = self.order.pop(dice.randrange(len(self.order)))
            self.order.insert(dice.randrange(len(self.order) + 1), moved)
        else:
            self.run(new, self.handed_out[cell] if kind == "copy" else dice.choice(LAST_CELLS))

    def marks(self):
        board = Scoreboard(self.challenges, self.names)
        list(board.judge())
        return {number for number, each in board.standings.items() if each.state == "solved"}

    def marked(self):
        """Its marks, and whether marking had to mend anything."""
        names = Cells()
        cells = [Cell(cell, self.sources[cell]) for cell in self.order]
        lesson = [Cell(*each) for each in self.handed_out.items()]
        problems = asyncio.run(MarkingRun(names, lambda step: None).run(cells, lesson, ()))
        verdicts = [check_own_game(self.challenges, number, names) for number in self.challenges]
        return {each.number for each in verdicts if each.passed}, problems


@pytest.mark.parametrize("seed", range(20))
def test_the_page_shows_the_marks_that_marking_gives(seed):
    page = Page(seed)
    for _ in range(4):
        page.change()
    marks, problems = page.marked()
    # Marking takes what is missing from the lesson and names it, where the page asks the pupil to mend it.
    assert page.marks() <= marks if problems else page.marks() == marks, page.log
