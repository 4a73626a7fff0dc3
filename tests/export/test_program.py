"""Which of a notebook's code goes with its game."""

import pytest

from gamekit.errors import UserError
from gamekit.notebook.program import Choice, pick_program
from tests.harness.cells import Cells

KIT = "from gamekit import Game"
DRAW = "def draw(world, screen):\n    pass"
GAME = "game = Game(start, draw)"
START = "def start(world):\n    world.value = VALUE"


def picked(*cells, **choice):
    return pick_program(cells, Choice(**choice), lambda module: {"randint"} if module == "random" else set())


def value_of(*cells, **choice):
    program = picked(*cells, **choice)
    assert "SECRET" not in "".join(program.cells).upper()
    return Cells(*program.cells)[program.name].world.value


@pytest.mark.parametrize(
    ("cells", "value"),
    [
        (["VALUE = 'secret'", "VALUE = 2"], 2),
        (["VALUE = 1", "VALUE += 2", "VALUE = VALUE * 2"], 6),
        (["VALUE = 1; secret = 2", "print(VALUE, 'secret')", "VALUE  # secret"], 1),
        (["# secret\n\n# Kept.\nVALUE = 1\n# secret"], 1),
        (["VALUE = []", "for n in range(2):\n    VALUE.append(n)"], [0, 1]),
        (["VALUE = {}\nVALUE['a'] = 1\nsecret = VALUE.get('a')"], {"a": 1}),
        (["VALUE = [[0]]", "for row in VALUE:\n    row.append(1)"], [[0, 1]]),
        (["VALUE = []", "def add(n):\n    VALUE.append(n)", "add(1)\nadd(2)"], [1, 2]),
        (["VALUE = []", "def fill(items):\n    items.append(1)", "fill(VALUE)"], [1]),
        (["def setup():\n    global VALUE\n    VALUE = 5", "setup()"], 5),
        (
            ["class Bag(list):\n    def put(self):\n        self.append(1)", "VALUE = Bag()", "VALUE.put()"],
            [1],
        ),
        (["VALUE = [1]", "def secret(items):\n    return len(items)", "secret(VALUE)"], [1]),
        (["VALUE = twice()", "def twice():\n    return BASE * 2", "BASE = 4"], 8),
        (["BASE = 1", "VALUE = BASE", "BASE = 'secret'"], 1),
        (["import math, secret_library", "VALUE = math.floor(2.5)"], 2),
        (["from secret import *\nfrom random import *", "VALUE = randint(3, 3)"], 3),
        (["import random\nrandom.seed(1)", "VALUE = random.randint(1, 99)"], 18),
        (["!ls secret\n%matplotlib inline\nVALUE = 1", "secret?", "my secret diary (", "input('secret')"], 1),
        (["%%time\nVALUE = 1"], 1),
        (["world = 'secret'", "VALUE = 1\r\nsecret = 2\r\n"], 1),
        (["from challenges.v2.secret import challenge\nVALUE = 1", "challenge(1)"], 1),
    ],
)
def test_only_what_the_game_depends_on_goes(cells, value):
    assert value_of(KIT, *cells, START, DRAW, GAME) == value
    # A pupil may have run the cells in any order.
    assert value_of(GAME, DRAW, START, *cells, KIT) == value


def test_what_a_cell_does_with_the_running_game_stays_behind_but_for_subscribers():
    after = [
        "game.world.secret = 1",
        "VALUE = game.secret",
        "def cheer():\n    pass",
        "game.on('win', cheer)",
    ]
    cells = [KIT, "VALUE = 1", START, DRAW, GAME + "\ngame.beside()", *after]
    assert value_of(*cells) == 1
    assert picked(*cells).cells[-2:] == [GAME, after[-1]]


def test_of_several_games_the_last_goes_unless_another_is_chosen():
    second = "def start(world):\n    world.value = 2\n"
    second += "def make():\n    return Game(start, draw)\nother = make()"
    cells = [KIT, "VALUE = 1", DRAW, f"{START}\n{GAME}", second]
    assert (value_of(*cells), value_of(*cells, name="game"), value_of(*cells, cell=3)) == (2, 1, 1)
    assert "game, other" in picked(*cells).notes[0]
    with pytest.raises(UserError, match=r"no game called pong\. Choose from: game, other"):
        picked(*cells, name="pong")


def test_a_missing_piece_is_named():
    assert picked(KIT, START, DRAW, GAME).notes == ["The game uses VALUE, but no cell defines it."]
    with pytest.raises(UserError, match=r"cannot read:\nVALUE = \(1\nSyntaxError"):
        picked(KIT, "VALUE = (1", START, DRAW, GAME)
    with pytest.raises(UserError, match="no game here"):
        picked(KIT, START, DRAW)
