"""A game gives the result that the same inputs would give in a plain loop, or a notice says why not."""

import random
import textwrap
import time
from types import SimpleNamespace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from gamekit.engine.history import snapshots, timeline
from gamekit.teaching import Challenges
from tests.harness.cells import Cells
from tests.harness.link import Link

SEED = 7
IMPORTS = """
import array, collections, dataclasses, functools, itertools, random, time
from time import perf_counter
import numpy
"""
# Each way of keeping a count has: its cell, what `start` does, how `n` is added, and how it is read.
WAYS = {
    "attribute": ("", "world.v = 0", "world.v += n", "world.v"),
    "global": ("g = 0", "", "global g; g += n", "g"),
    "global list": ("items = []", "", "items.append(n); del items[:-5]", "items[:]"),
    "class attribute": ("class Tally:\n    total = 0", "", "Tally.total += n", "Tally.total"),
    "object that knows its world": (
        "class Hero:\n    def __init__(self, world):\n        self.world = world",
        "world.hero, world.score = Hero(world), 0",
        "world.hero.world.score += n",
        "world.score",
    ),
    "objects made in a cell": (
        "class Player:\n    def __init__(self, mark):\n        self.mark = mark\n"
        "X, O = Player('X'), Player('O')",
        "world.turn, world.marks = X, ''",
        "world.marks = world.marks[-7:] + world.turn.mark; world.turn = O if world.turn == X else X",
        "world.marks",
    ),
    "lambda": (
        "",
        "enemy = world.enemy = {'cold': 0}; world.thaw = lambda n: enemy.update(cold=enemy['cold'] + n)",
        "world.thaw(n)",
        "world.enemy['cold']",
    ),
    "closure": (
        "def counter():\n    total = 0\n    def add(n):\n        nonlocal total\n        total += n\n"
        "        return total\n    return add\nadd = counter()",
        "",
        "add(n)",
        "add(0)",
    ),
    "default argument": (
        "def note(n, notes=[0]):\n    notes[0] += n\n    return notes[0]",
        "",
        "note(n)",
        "note(0)",
    ),
    "function attribute": ("def mark(): pass\nmark.n = 0", "", "mark.n += n", "mark.n"),
    "slots": (
        "@dataclasses.dataclass(slots=True)\nclass Slim:\n    n: int",
        "world.slim = Slim(0)",
        "world.slim.n += n",
        "world.slim.n",
    ),
    "maze": (
        "class Room: pass",
        "rooms = [Room() for _ in range(400)]; world.room = rooms[0]\n"
        "for a, b in zip(rooms, rooms[1:] + rooms[:1]): a.next, b.back, a.dust = b, a, 0",
        "world.room.dust += n; world.room = world.room.next if n % 3 else world.room.back",
        "world.room.dust, world.room.back.dust",
    ),
    "objects as keys": (
        "class Key: pass\nKEYS = [Key(), Key()]",
        "world.bag = collections.Counter()",
        "world.bag[KEYS[n % 2]] += n",
        "[world.bag[key] for key in KEYS]",
    ),
    "ordered dict": (
        "",
        "world.order = collections.OrderedDict.fromkeys(range(4))",
        "world.order.move_to_end(n % 4)",
        "list(world.order)",
    ),
    "deque": ("trail = collections.deque(maxlen=4)", "", "trail.appendleft(n)", "list(trail)"),
    "set": ("", "world.cells = set()", "world.cells ^= {n}", "sorted(world.cells)"),
    "set that stays": (
        "",
        "world.ways = set(range(0, 900, 7)); world.ways -= set(range(700)); world.way = 0",
        "world.way += random.choice(list(world.ways))",
        "world.way",
    ),
    "iterator": (
        "class Seat:\n    n = 0\nSEATS = [Seat(), Seat(), Seat()]",
        "world.seats = iter(SEATS * 300)",
        "next(world.seats).n += n",
        "[seat.n for seat in SEATS]",
    ),
    "own dice": (
        "dice = random.Random(1)",
        "world.roll = 0",
        "world.roll += dice.randint(0, n)",
        "world.roll",
    ),
    "array": ("grid = numpy.zeros((3, 3))\nrow = grid[:, 1]", "", "row[n % 3] += n", "grid.tolist()"),
    "numpy's dice": (
        "numpy.random.seed(1)",
        "world.luck = 0",
        "world.luck += numpy.random.randint(9)",
        "world.luck",
    ),
    "bytes": ("pixels = bytearray(2)", "", "pixels.append(n); del pixels[0]", "bytes(pixels)"),
    "clock": (
        "",
        "world.since, world.gaps = time.time(), []",
        "world.gaps = [*world.gaps[-3:], round(time.time() - world.since, 3)]; world.since = time.time()",
        "world.gaps",
    ),
    "imported clock": (
        "",
        "world.began, world.age = perf_counter(), 0",
        "world.age = round(perf_counter() - world.began, 3)",
        "world.age",
    ),
}
# These cannot be set back. Each has the words that its notice must have.
NOTICED = {
    "generator": (
        (
            "",
            "world.ids = (n for n in itertools.count()); world.id = 0",
            "world.id = next(world.ids)",
            "world.id",
        ),
        "world.ids cannot be put back",
    ),
    "global generator": (
        (
            "waves = (n for n in itertools.count())",
            "world.wave = 0",
            "world.wave = next(waves)",
            "world.wave",
        ),
        "waves cannot be put back",
    ),
    "changing set": (
        (
            "",
            "world.free = set(range(0, 99999, 97)); world.taken = 0",
            "world.taken = random.choice(list(world.free)); world.free.remove(world.taken)",
            "world.taken",
        ),
        "Write sorted(world.free)",
    ),
}
EVERY_WAY = WAYS | {name: way for name, (way, _) in NOTICED.items()}


def rules_for(uses):
    """`uses` has, for each way, the rules that add to it."""
    ways = [EVERY_WAY[name] for name in uses]

    def function(head, lines):
        return f"def {head}:\n{textwrap.indent(chr(10).join([*lines, 'pass']), '    ')}"

    def adding(rule):
        return [
            f"add_{index}(world, random.randint(1, 9))"
            for index, name in enumerate(uses)
            if rule in uses[name]
        ]

    return "\n".join(
        [
            IMPORTS,
            *(way[0] for way in ways),
            *(function(f"add_{index}(world, n)", [way[2]]) for index, way in enumerate(ways)),
            function("start(world)", [way[1] for way in ways]),
            function("update(world, dt)", adding("update")),
            function("click(world, mouse)", ["world.pop(1, 1)", *adding("click")]),
            function("draw(world, screen)", ["screen.text(1, 1, (random.random(), world.time))"]),
            function("result(world)", [f"return [{', '.join(f'({way[3]})' for way in ways)}]"]),
        ]
    )


GAME = f"from gamekit import Game\ngame = Game(start, draw, update=update, click=click, seed={SEED})"


def in_a_plain_loop(rules, gaps):
    """This uses nothing of the kit."""
    names, world, tick = {}, SimpleNamespace(pop=lambda x, y: None), 0
    exec(rules, names)
    names["perf_counter"] = lambda: tick / 60
    names["time"] = SimpleNamespace(time=names["perf_counter"])
    random.seed(SEED)
    names["start"](world)
    for gap in gaps:
        for _ in range(gap):
            tick += 1
            names["update"](world, 1 / 60)
        names["click"](world, None)
    return names["result"](world)


def assert_right_or_noticed(uses, gaps, ahead):
    rules = rules_for(uses)
    expected = in_a_plain_loop(rules, gaps)
    with Link(rules, GAME, ahead=ahead) as link:
        for gap in gaps:
            link.wait(gap)
            link.click()
        notices, result = link.session.notices(), link.cells.result(link.seen)
        assert link.session.error is None
        if not uses.keys() & NOTICED.keys():
            assert (result, notices) == (expected, [])
            assert "the same result" in repr(link.cells.game.replay())
            assert link.cells.result(link.seen) == expected
        for name in uses.keys() & NOTICED.keys():
            assert NOTICED[name][1] in " ".join(notices)


@pytest.mark.parametrize("way", EVERY_WAY)
def test_each_way_of_keeping_a_count(way):
    assert_right_or_noticed({way: ("update", "click")}, [12, 24, 0, 36, 60], ahead=50)


@pytest.mark.slow
@settings(max_examples=80)
@given(
    st.dictionaries(
        st.sampled_from(sorted(EVERY_WAY)),
        st.sampled_from([("update",), ("click",), ("update", "click")]),
        min_size=1,
        max_size=5,
    ),
    st.lists(st.integers(0, 70), min_size=1, max_size=8),
    st.integers(10, 90),
)
def test_generated_games(uses, gaps, ahead):
    assert_right_or_noticed(uses, gaps, ahead)


def game_with(cell="", start="pass", update="pass", click="pass", draw="pass"):
    rules = {
        "start(world)": start,
        "update(world, dt)": update,
        "click(world, mouse)": click,
        "draw(world, screen)": draw,
    }
    return Link(
        cell, *(f"def {head}:\n{textwrap.indent(body, '    ')}" for head, body in rules.items()), GAME
    )


def test_a_global_survives_restart_and_no_tool_touches_it():
    with game_with(
        "best, log = 0, []", "world.score = 0", click="global best\nbest += 1\nlog.append(1)"
    ) as link:
        link.click()
        link.tell("restart")
        link.wait(10)
        link.click()
        game, challenges = link.cells.game, Challenges()
        challenges.add("Click")(lambda trial: trial.play().click(1, 1))
        game.replay()
        assert game.simulate(lambda world: (1, 1), rounds=2, seconds=2).scores == [0, 0]
        assert challenges.check(1, game).passed
        assert (link.cells.best, link.cells.log) == (2, [1, 1])


@pytest.mark.parametrize("deletion", ["del world.asleep", "delattr(world, 'asleep')", "vars(world).clear()"])
def test_an_attribute_that_gives_way_to_another_with_the_same_value_comes_back(deletion):
    update = f"if world.time == 20 / 60:\n    {deletion}\n    world.awake = True"
    with game_with(start="world.asleep = True", update=update) as link:
        link.wait(10)
        link.click()
        assert vars(link.seen) == {"asleep": True}


def test_the_clock_of_a_game_with_no_update_is_the_real_one(monkeypatch):
    rules = (
        "import time\nfrom gamekit import Game\ndef note(world, mouse=None):\n    world.at = time.time()\n"
    )
    with Link(rules + "game = Game(note, lambda world, screen: None, click=note)") as link:
        began = link.seen.at
        assert began == pytest.approx(time.time(), abs=60)
        link.play()
        monkeypatch.setattr(timeline, "time", SimpleNamespace(**vars(time) | {"time": lambda: began + 1000}))
        link.click()
        assert link.seen.at == pytest.approx(began + 1000, abs=0.01)


def test_a_subscriber_finds_the_world_as_it_was_at_its_event():
    update = "world.n += 1\nif world.n % 20 == 0:\n    world.report('lap')"
    with game_with("laps = []", "world.n = 0", update) as link:
        link.edit("listener", "game.on('lap', lambda: laps.append(game.world.n))")
        link.wait(100)
        assert link.cells.laps == [20, 40, 60, 80, 100]
        link.edit("listener", "game.on('lap', lambda: setattr(game.world, 'n', 1000 + game.world.n))")
        link.wait(50)
        assert link.seen.n == 2150


@pytest.mark.parametrize(
    "line", ["world.items.append(1)", "world.items[0] += 1", "grow(world.items)", "Box(world).grow()"]
)
def test_a_draw_that_changes_the_world_only_now_and_then_is_an_error(line):
    cell = """
def grow(items):
    items += [1]
class Box:
    def __init__(self, world):
        self.items = world.items
    def grow(self):
        self.items.pop()
"""
    with game_with(
        cell, "world.items = list(range(3000))", draw=f"if world.time == 17 / 60:\n    {line}"
    ) as link:
        link.wait(30)
        assert "draw may only look at world.items" in str(link.session.error)
        assert link.session.error.place.function in ("draw", "grow")


@pytest.mark.parametrize(
    ("rules", "notice"),
    [
        ({"cell": "frame = 0", "draw": "global frame\nframe += 1"}, "draw changes frame"),
        ({"cell": "from datetime import datetime", "click": "datetime.now()"}, "In click, line 2"),
        (
            {"cell": "import time", "start": "end = time.time() + 0.06\nwhile time.time() < end: pass"},
            "keeps watching the clock",
        ),
        ({"cell": "import queue\njobs = queue.Queue()", "update": "jobs.put(1)"}, "jobs cannot be put back"),
        ({"cell": "n = 0", "update": "globals()['n'] += 1"}, "through globals()"),
        ({"cell": "import secrets", "update": "secrets.randbelow(5)"}, "Use the random module"),
        ({"update": "if world.time > 99:\n    open('log.txt', 'a')"}, "may run twice"),
        (
            {"cell": "import threading", "start": "world.lock = threading.Lock()"},
            "world.lock cannot be put back",
        ),
    ],
)
def test_what_cannot_be_made_right_is_named(rules, notice):
    with game_with(**rules) as link:
        link.wait(5)
        assert notice in " ".join(link.session.notices())
        assert link.session.error is None


def test_a_widget_that_a_rule_writes_to_stays_itself():
    with game_with(
        "import ipywidgets\nlabel = ipywidgets.Label()", update="label.value = str(world.time)"
    ) as link:
        label = link.cells.label
        link.wait(30)
        link.click()
        assert link.cells.label is label and label.value
        assert link.session.notices() == []


@pytest.mark.parametrize(
    ("rules", "name"),
    [
        ({"start": "world.a, world.items = [1], [1]", "update": "world.items += world.items"}, "world.items"),
        ({"start": "world.box = {'a': [1]}", "update": "world.box['a'] = world.box['a'] * 2"}, "world.box"),
        ({"cell": "text = 'a'", "update": "global text\ntext += text"}, "text"),
        ({"start": "world.big = [0] * 60_000"}, "world.big"),
    ],
)
def test_what_grows_without_end_is_stopped_by_name(rules, name, monkeypatch):
    monkeypatch.setattr(snapshots, "MOST_VALUES", 50_000)
    monkeypatch.setattr(timeline, "SLOW_TICK_SECONDS", 0)
    monkeypatch.setattr(timeline, "WEIGHT_OF_EARLIER_TICKS", 1)
    with game_with(**rules) as link:
        link.wait(40)
        assert f"{name} has grown too large" in str(link.session.error)
        assert link.session.timeline.tick < 30
        link.edit(0, "text = 'a'")
        link.edit(1, "def start(world):\n    pass")
        link.edit(2, "def update(world, dt):\n    world.fine = True")
        link.tell("restart")
        link.wait(5)
        assert link.seen.fine


def test_history_shares_what_does_not_change_and_gets_shorter_for_what_does(monkeypatch):
    monkeypatch.setattr(timeline, "MOST_BYTES_OF_HISTORY", 400_000)
    start = "world.still, world.moving = [[n] for n in range(9000)], [0] * 20_000"
    for update, is_whole in [("world.n = world.time", True), ("world.moving[0] += 1", False)]:
        cells = Cells(
            f"def start(world):\n    {start}\ndef update(world, dt):\n    {update}\ndraw = click = min", GAME
        )
        history = cells.game.session.timeline
        for tick in range(0, 1201, 30):
            history.go_to(tick)
            history.settle(tick)
        assert (history.earliest == 0) == is_whole
        history.look_at(1190)
        assert cells.game.world.moving[0] == (0 if is_whole else 1190)


def test_a_long_word_list_that_is_only_looked_at_is_not_watched(monkeypatch):
    monkeypatch.setattr(snapshots, "MOST_VALUES", 25_000)
    with game_with("WORDS = {str(n) for n in range(30_000)}", click="world.known = '5' in WORDS") as link:
        link.click()
        assert link.seen.known


def test_a_rule_may_copy_the_world_to_try_a_move():
    click = "trial = copy.deepcopy(world)\ntrial.n[0] += 1\n"
    click += "world.n[0] = 10 * pickle.loads(pickle.dumps(trial)).n[0]"
    with game_with("import copy, pickle", "world.n = [0]", click=click) as link:
        link.click()
        link.click()
        assert link.seen.n == [110]


def test_a_pupils_own_module_is_put_back_too(tmp_path, monkeypatch):
    (tmp_path / "tally_of_mine.py").write_text("ticks = 0\ndef count():\n    global ticks\n    ticks += 1")
    monkeypatch.chdir(tmp_path)
    monkeypatch.syspath_prepend(tmp_path)
    with game_with("import tally_of_mine", update="tally_of_mine.count()") as link:
        link.wait(20)
        link.click()
        assert (link.seen.time, link.cells.tally_of_mine.ticks, link.session.notices()) == (20 / 60, 20, [])
        link.edit(2, "def update(world, dt):\n    import tally_of_mine")
        assert "Import it outside the function" in link.session.notices()[0]
