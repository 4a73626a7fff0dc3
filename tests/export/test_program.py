"""Which of a notebook's code goes with its game. Each export is played with only its own files."""

import asyncio
from pathlib import Path

import pytest

from gamekit.errors import UserError
from gamekit.export import time_limit
from gamekit.export.process_state import restoring_process
from gamekit.export.source import Source
from gamekit.notebook.program import Choice, run_program
from gamekit.notebook.running import main_names
from tests.harness.exports import pack_here

KIT = "from gamekit import Game"
START = "def start(world):\n    world.value = VALUE"
DRAW = "def draw(world, screen):\n    pass"
GAME = "game = Game(start, draw)"
FILES = {
    "deck.py": "class Deck(list):\n    put = list.append\nDECK = Deck()\ndef fill(into):\n    into.append(1)",
    "plugin.py": "import deck\ndeck.DECK.put(7)",
    "charts.py": "import numpy  # secret",
    "table.txt": "head\nrow",
    "diary.txt": "secret",
}


@pytest.fixture(autouse=True)
def in_folder(tmp_path, monkeypatch):
    (tmp_path / "own").mkdir()
    monkeypatch.chdir(tmp_path / "own")
    for name, text in FILES.items():
        Path(name).write_text(text)


def packed(*cells, page_order=None, **choice):
    return pack_here(
        Source(Path("mine.ipynb").absolute(), "", [*cells], Choice(**choice), page_order), moves=2
    )


def value_in(archive):
    async def play():
        with restoring_process(folder):
            return (await run_program(archive.cells, archive.name, main_names())).headless().world.value

    assert b"SECRET" not in archive.written().upper()
    (folder := Path("../elsewhere").resolve()).mkdir(exist_ok=True)
    for name, content in (archive.files | {n: text.encode() for n, text in archive.modules.items()}).items():
        (folder / name).write_bytes(content)
    return asyncio.run(play())


def value_of(*cells, **choice):
    return value_in(packed(*cells, **choice))


CHANGES = [
    (["VALUE = 1", "VALUE += 2", "VALUE = VALUE * 2"], 6),
    (["VALUE = []", "for n in range(2):\n    VALUE.append(n)"], [0, 1]),
    (["VALUE = [[0]]", "for row in VALUE:\n    row.append(1)"], [[0, 1]]),
    (["VALUE = [{'width': 40}]", "boss = VALUE[-1]", "boss['width'] = 100"], [{"width": 100}]),
    (["from gamekit import Thing\nALL = [Thing(0, 0)]", "boss = ALL[-1]\nboss.x = 9", "VALUE = ALL[0].x"], 9),
    (["VALUE = []", "alias = VALUE", "alias += [1]"], [1]),
    (["VALUE = [1, 2]", "alias = VALUE", "del alias[0]"], [2]),
    (["VALUE = []", "add = VALUE.append", "add(1)"], [1]),
    (["VALUE = []", "box = {'in': VALUE}", "box['in'].append(1)"], [1]),
    (["VALUE = []", "class E:\n    def __init__(self, n):\n        VALUE.append(n)", "E(1); E(2)"], [1, 2]),
    (["VALUE = []", "def level(f):\n    VALUE.append(f())", "@level\ndef one():\n    return 1"], [1]),
    (["VALUE = []", "def kind(c):\n    VALUE.append(c.n)", "@kind\nclass One:\n    n = 1"], [1]),
    (["class A: pass", "class B(A): pass", "VALUE = len(A.__subclasses__())"], 1),
    (["VALUE = [1, 2]", "def unused(n=VALUE.pop()):\n    pass"], [1]),
    (["VALUE = [1, 2]", "class Unused:\n    n = VALUE.pop()"], [1]),
    (["VALUE = [1, 2]", "print(VALUE.pop())"], [1]),
    (["VALUE = [1, 2]", "unused = VALUE.pop()"], [1]),
    (["VALUE = []", "[VALUE.append(n) for n in range(2)]"], [0, 1]),
    (["VALUE = []", "add = lambda n: VALUE.append(n) or 0", "sorted([2, 1], key=add)"], [2, 1]),
    (["VALUE = []", "def print(n):\n    VALUE.append(n)", "print(1)"], [1]),
    (
        [
            "VALUE = []",
            "class Q:\n    def __lshift__(self, n):\n        VALUE.append(n)",
            "q = Q()",
            "q << 1",
        ],
        [1],
    ),
    (["import collections as c\nD = c.defaultdict(int)", "D['a']", "VALUE = len(D)"], 1),
    (["numbers = iter([1, 2])", "next(numbers)", "VALUE = next(numbers)"], 2),
    (["numbers = (n for n in [1, 2])", "print(list(numbers))", "VALUE = list(numbers)"], []),
    (["def setup():\n    global VALUE\n    VALUE = 5", "setup()"], 5),
    (["print(VALUE := 3)"], 3),
    (["VALUE = 1\nspare = 2", "del spare"], 1),
    (["VALUE = 1", "if VALUE > 5:\n    VALUE = 2"], 1),
    (["VALUE = 1", "VALUE: int"], 1),
    (["for VALUE in range(3):\n    pass"], 2),
    (["try:\n    VALUE = 1 / 0\nexcept ZeroDivisionError:\n    VALUE = 4"], 4),
    (["globals()['VALUE'] = 3"], 3),
    (["BASE = 2", "exec('VALUE = BASE')"], 2),
    (["BASE = 1", "def get():\n    return BASE", "VALUE = get()", "BASE = 2"], 1),
    (["from deck import fill\nVALUE = []", "fill(into=VALUE)"], [1]),
    (["from deck import DECK", "DECK.put(1)", "VALUE = list(DECK)"], [1]),
    (["from deck import *", "import plugin", "VALUE = list(DECK)"], [7]),
    (["import importlib\nname = 'de' + 'ck'", "VALUE = list(importlib.import_module(name).DECK)"], []),
    (["f = open('table.txt')", "f.readline()", "VALUE = f.read()\nf.close()"], "row"),
    (["import random\nrandom.seed(1)", "random.random()", "VALUE = random.randint(1, 99)"], 98),
    (["import os\nos.environ['LEVEL'] = 'b'", "VALUE = os.environ['LEVEL']"], "b"),
    (["from __future__ import annotations", "def f(n: Later):\n    return n", "VALUE = f(1)"], 1),
    (["import asyncio", "VALUE = await asyncio.sleep(0.001, 8)"], 8),
    *(([f"%%{magic}\nVALUE = 1"], 1) for magic in ("time", "prun -q", "capture out")),
    (["VALUE = twice()", "def twice():\n    return BASE * 2", "BASE = 4"], 8),
]
STAYS_BEHIND = [
    ["VALUE = 'secret'", "VALUE = 1"],
    ["VALUE = 1; secret = 2", "print(VALUE, 'secret')", "VALUE  # secret", "display(VALUE, 'secret')"],
    ["# secret\n\n# Kept.\nVALUE = 1\n# secret"],
    ["VALUE = 1", "secret = [1, 2]", "for n in secret:\n    print(n, len(secret), sorted(secret))"],
    ["VALUE = 1", "def secret():\n    import numpy", "class Secret:\n    n = 1"],
    ["import math\nVALUE = 1", "print(math.sqrt(VALUE), 'secret'.upper())"],
    ["BASE = 1", "VALUE = BASE", "BASE = 'secret'"],
    ["import math, secrets", "VALUE = math.floor(1.5)"],
    ["from secrets import *\nfrom random import *", "VALUE = randint(1, 1)"],
    ["!ls secret\n%matplotlib inline\nVALUE = 1", "secret?", "my secret diary (", "input('secret')"],
    ["VALUE = 1", "print(secret)\nVALUE = 2", "import secret_library\nVALUE = 3", "exit('secret')"],
    ["VALUE = 1\nprint(secret)\nVALUE = 2"],
    ["secret = input()\nprint(secret)\nVALUE = 1"],
    ["with open('diary.txt', 'w') as f:\n    f.write('secret')\nVALUE = 1"],
    ["VALUE = 1", "print(open('diary.txt').read())", "with open('diary.txt') as f:\n    print(f.read())"],
    ["VALUE = 1", "import numpy as secret\nsecret.mean([VALUE])", "import charts"],
    ["world = 'secret'", "VALUE = 1\r\nsecret = 2\r\n"],
    ["from challenges.v3.secret import challenge\nVALUE = 1", "challenge(1)"],
    ["from gamekit import pictures as secret\nVALUE = 1", "secret()"],
]


@pytest.mark.parametrize(("cells", "value"), CHANGES + [(cells, 1) for cells in STAYS_BEHIND])
def test_the_export_has_the_notebooks_values_and_no_needless_code(cells, value):
    assert value_of(KIT, *cells, START, DRAW, GAME) == value
    # A pupil may have run the cells in any order.
    assert value_of(GAME, DRAW, START, *cells, KIT) == value
    assert Path("diary.txt").read_text() == "secret"


@pytest.mark.parametrize(
    "endless",
    [
        "while True:\n    print('secret')",
        "while VALUE < 9:\n    try:\n        secret = 1\n    except:\n        pass",
        "def secret():\n    while True:\n        pass\nsecret()",
        "import time\ntime.sleep(999)  # secret",
        "import time\nwhile True:\n    try:\n        time.sleep(999)  # secret\n    except:\n        pass",
        "while True:\n    await asyncio.sleep(0)  # secret",
        "await asyncio.sleep(999, 'secret')",
        "async def secret():\n    await asyncio.sleep(0.01)\n    while 1:\n        pass\nawait secret()",
        "play = game.headless()\nwhile play:\n    play.wait(5)  # secret",
    ],
)
def test_a_cell_that_never_ends_stays_behind_and_is_named(endless, monkeypatch):
    monkeypatch.setattr(time_limit, "SECONDS_FOR_A_STATEMENT", 0.5)
    cells = [KIT, "import asyncio\nVALUE = 1", START, DRAW, GAME, endless, "VALUE = 2"]
    archive = packed(*cells, page_order=[cells[1], cells[0], *cells[2:]])
    assert value_in(archive) == 2
    [note] = archive.notes
    _, line, error = note.splitlines()
    assert line in endless
    assert error.startswith("TimeoutError: This was still running after 0.5 seconds")


def test_what_a_cell_does_with_the_running_game_stays_behind_but_for_subscribers():
    after = [
        "game.world.secret = 1",
        "print(game, 'secret')",
        "def cheer():\n    pass",
        "game.on('win', cheer)",
    ]
    archive = packed(KIT, "VALUE = 1", START, DRAW, GAME + "\ngame.beside()", *after, "game.replay()")
    assert archive.cells[-3:] == [GAME, *after[-2:]]


@pytest.mark.parametrize("above", [[], ["VALUE = 1"]])
def test_cells_below_the_game_count_from_its_first_round(above):
    async def first_round():
        with restoring_process(Path.cwd()):
            session = (await run_program(cells, "game", main_names())).session
            return session.error, session.run.world.value

    cells = packed(KIT, START, DRAW, *above, GAME, "VALUE = 2", "game.on('win', print)").cells
    assert asyncio.run(first_round()) == (None, 2)


def test_of_several_games_the_last_goes_unless_another_is_chosen():
    second = "def start(world):\n    world.value = 2\nother = Game(start, draw)"
    cells = [KIT, "VALUE = 1", DRAW, f"{START}\n{GAME}", second]
    assert (value_of(*cells), value_of(*cells, name="game"), value_of(*cells, cell=3)) == (2, 1, 1)
    assert "other" not in "".join(packed(*cells, name="game").cells)
    assert "game, other" in packed(*cells).notes[0]
    with pytest.raises(UserError, match=r"no game called pong\. Choose from: game, other"):
        packed(*cells, name="pong")


def test_another_game_goes_too_if_its_start_changed_what_this_one_uses():
    start = "def start(world):\n    ALL.append(1)\n    world.value = len(ALL)"
    assert value_of(KIT, "ALL = []", start, DRAW, GAME, GAME) == 3


@pytest.mark.parametrize(
    ("cells", "message"),
    [
        (["VALUE = (1"], r"code that fails:\nVALUE = \(1\nSyntaxError"),
        (["BASE = 1 / 0", "VALUE = BASE"], r"code that fails:\nBASE = 1 / 0\nZeroDivisionError"),
        (["VALUE = 1", "VALUE = int(input())"], r"code that fails:\nVALUE = int\(input\(\)\)"),
        (["import numpy", "VALUE = int(numpy.ones(1)[0])"], "uses numpy, which cannot go"),
        (
            ["import numpy\nVALUE = []", "VALUE.append(numpy.e)"],
            r"(?s)VALUE differs.*VALUE.append\(numpy.e\)",
        ),
        (["VALUE = []", "for n in (1, 0):\n    VALUE.append(1 / n)"], r"(?s)VALUE differs.*for n in"),
        (["VALUE = 1", GAME, "game = Game(start, draw, size=SIZE)"], "code that fails:\ngame = Game"),
    ],
)
def test_a_game_that_would_differ_is_refused_with_the_cause(cells, message):
    with pytest.raises(UserError, match=message):
        packed(KIT, START, DRAW, *cells, *([] if GAME in cells else [GAME]))


def test_a_difference_that_the_first_moves_do_not_show_is_refused_too():
    start = "def start(world):\n    world.after(600, lambda world: print(BOSS.size))"
    boss = "class Boss:\n    size = 1\nBOSS = Boss()\nBOSS.me = BOSS"
    with pytest.raises(UserError, match="BOSS differs"):
        packed(KIT, start, DRAW, boss, "import numpy\nBOSS.size = numpy.e", GAME)


def test_what_is_left_to_chance_or_the_clock_is_no_difference():
    chance = "import os, time\nVALUE = [os.urandom(9), time.time()]"
    assert len(value_of(KIT, chance, START, DRAW, GAME)) == 2


def test_a_missing_piece_and_a_cell_that_fails_are_named():
    click = "def click(world, mouse):\n    mouse.x < -99 and JUMP"
    notes = packed(KIT, "VALUE = 1", "1 / 0", START, DRAW, click, "Game(start, draw, click=click)").notes
    assert notes[0] == "The game uses JUMP, but no cell defines it."
    assert notes[1].startswith("This code fails, so it stayed behind:\n1 / 0\nZeroDivisionError")
    with pytest.raises(UserError, match="no game here"):
        packed(KIT, START, DRAW)


def test_the_pages_order_is_used_only_where_it_gives_the_same_game():
    page = [KIT, "VALUE = 1", START, DRAW, GAME]
    assert packed(KIT, DRAW, START, GAME, "VALUE = 1", page_order=page).cells == page
    page = [KIT, "VALUE = 1", "VALUE = 2", START, DRAW, GAME]
    assert value_of(KIT, "VALUE = 2", START, DRAW, GAME, "VALUE = 1", page_order=page) == 1
