"""What the cells say is what the game does."""

import dataclasses

import pytest

from gamekit.engine.inputs import Input, Mouse
from tests.harness import games
from tests.harness.cells import Cells
from tests.harness.link import Link

PRESS = Input("press", Mouse(1, 1))
STARTED_AGAIN = "The round started again, because your change needs a new start."


def session_of(*sources):
    cells = Cells(*sources)
    return cells, cells.game.session


def test_an_edit_leaves_the_past_as_it_was_played():
    cells, session = session_of(*games.BALL)
    session.timeline.go_to(20)
    cells.run("SPEED = 60")
    assert session.take_code_edits()
    session.timeline.go_to(30)
    assert cells.game.world.y == pytest.approx(110)
    session.timeline.look_at(10)
    assert cells.game.world.y == pytest.approx(50)


def test_running_a_cell_unchanged_is_no_edit():
    cells, session = session_of(*games.BALL)
    for source in games.BALL[:-1]:
        cells.run("\n\n" + source)
    assert not session.take_code_edits()


def test_an_equal_frozen_setting_is_no_edit():
    cells, session = session_of(*games.BALL)
    Size = dataclasses.make_dataclass("Size", ["value"], frozen=True)
    cells["RADIUS"] = kept_alive = Size(3)
    assert session.take_code_edits()
    cells["RADIUS"] = dataclasses.replace(kept_alive)
    assert not session.take_code_edits()


def test_a_setting_used_by_start_asks_for_a_restart_only_once_play_has_begun():
    cells, session = session_of(
        "X = 300", games.SETTINGS, games.START.replace("= 300", "= X"), *games.BALL[2:]
    )
    cells.run("X = 100")
    session.take_code_edits()
    assert (cells.game.world.x, session.notices()) == (100, [])
    session.timeline.go_to(5)
    cells.run("X = 200")
    session.take_code_edits()
    assert session.notices() == ["Used when a round starts: X. Press Restart to see it all."]
    session.restart()
    assert (cells.game.world.x, session.notices()) == (200, [])


def test_games_made_by_one_function_share_every_edit():
    cells, _ = session_of(*games.BALL[:-1], "def make():\n    return Game(start, draw)\ngame = make()")
    cells.run("def draw(world, screen):\n    screen.text(0, 0, 'edited')\nsecond = make()")
    assert cells.game.headless().texts == cells.second.headless().texts == ["edited"]


def test_subscribing_again_from_the_same_cell_adds_no_twin():
    cells, session = session_of(games.NOISY)
    for _ in range(2):
        cells.run("def hear(count):\n    print('heard', count)\ngame.on('clicked', hear)")
    session.timeline.apply(PRESS)
    session.settle(0)
    assert [line for line in session.printed if "heard" in line] == ["heard 1"]


def test_a_rule_counts_as_forgotten_only_if_no_game_was_given_it():
    cells, session = session_of(*games.BALL[:-1], "game = Game(start, draw, update=update)")
    assert session.notices() == ["You wrote click, but did not pass it. Add click=click to Game(...)."]
    cells.run("other = Game(start, draw, click=click)\ngame = Game(start, draw)")
    assert cells.game.session.notices() == []


def saying(text):
    return f"def draw(world, screen):\n    screen.text(0, 0, {text!r})\n"


def test_a_function_defined_beside_a_call_of_game_belongs_to_that_game():
    cells = Cells(*games.BALL)
    cells.run(saying("two") + "second = Game(start, draw)")
    assert (cells.game.headless().texts, cells.second.headless().texts) == (["0 hit 0 missed"], ["two"])
    cells.run(saying("both"))
    assert cells.game.headless().texts == cells.second.headless().texts == ["both"]


def test_that_holds_for_a_helper_too():
    cells = Cells(games.START, "def draw(world, screen):\n    screen.text(0, 0, word())")
    cells.run("def word(): return 'one'\ngame = Game(start, draw)")
    cells.run("def word(): return 'two'\nsecond = Game(start, draw)")
    assert (cells.game.headless().texts, cells.second.headless().texts) == (["one"], ["two"])
    assert cells.word() == "two"


def test_an_edit_stays_when_a_later_game_is_given_it_or_has_its_own():
    cells = Cells(*games.BALL, saying("edited"), "second = Game(start, draw)")
    cells.run(saying("third") + "third = Game(start, draw)")
    assert cells.game.headless().texts == cells.second.headless().texts == ["edited"]


def test_a_cell_that_failed_before_its_game_leaves_no_rule_behind_once_mended():
    cells = Cells(*games.BALL)
    with pytest.raises(NameError):
        cells.run(saying("two") + "Gmae(start, draw)", "step")
    cells.run(saying("two") + "Game(start, draw)", "step")
    assert cells.game.headless().texts == ["0 hit 0 missed"]


def test_two_games_in_one_script_keep_their_own_rules():
    cells = Cells(f"{games.START}{saying('one')}a = Game(start, draw)\n{saying('two')}b = Game(start, draw)")
    assert (cells.a.headless().texts, cells.b.headless().texts) == (["one"], ["two"])


def test_only_the_subscriptions_that_a_cell_now_makes_hold():
    with Link(games.NOISY, "heard = []") as link:
        for source, heard in [
            ("game.on('clicked', heard.append)", [1]),
            ("game.on('clicked', lambda n: heard.append(-n))", [1, -2]),
            ("game.on('other', heard.append)", [1, -2]),
            ("def hear(n): heard.append('old')\ngame.on('clicked', hear)", [1, -2, "old"]),
            ("pass", [1, -2, "old"]),
        ]:
            link.edit("listener", source)
            link.click()
            assert link.cells.heard == heard


def test_a_subscriber_follows_an_edit_of_its_function():
    with Link(games.NOISY, "def hear(n): print('old')", "game.on('clicked', hear)") as link:
        link.edit(1, "def hear(n): print('new')")
        link.click()
        assert link.session.printed[-1] == "new"


PAINTED = """
from gamekit import Game
def start(world):
    world.color, world.y = COLORS[0], 0
def update(world, dt):
    world.y += 1
    if world.y == 50:
        world.color = COLORS[1]
def draw(world, screen):
    screen.circle(5, world.y, 5, world.color)
"""
PLAY = "game = Game(start, draw, update=update)"


def test_a_bad_value_that_is_in_the_world_goes_when_its_setting_is_mended():
    with Link("COLORS = ['gold', 'hotpnik']", PAINTED, PLAY) as link:
        link.wait(60)
        assert "hotpnik" in str(link.session.error)
        link.edit(0, "COLORS = ['gold', 'hotpinkk']")
        assert "hotpinkk" in str(link.session.error)
        link.edit(0, "COLORS = ['gold', 'hotpink']")
        assert (link.session.error, link.session.notices()) == (None, [STARTED_AGAIN])
        link.wait(60)
        assert (link.seen.color, link.seen.y) == ("hotpink", 60)


@pytest.mark.parametrize("start_first", [True, False])
@pytest.mark.parametrize("rule", ["update", "click", "draw"])
def test_an_edit_that_needs_a_new_attribute_starts_the_round_again(rule, start_first):
    cell = {"update": 2, "click": 3, "draw": 4}[rule]
    edits = [(1, games.START + "    world.lives = 3"), (cell, games.BALL[cell] + "    world.lives")]
    with Link(*games.BALL) as link:
        link.wait(30)
        for edit in edits if start_first else reversed(edits):
            link.edit(*edit)
        link.wait(60)
        link.click()
        assert (link.session.error, link.session.notices()) == (None, [STARTED_AGAIN])
        assert link.seen.lives == 3


def test_a_true_fault_in_an_edit_is_shown_and_the_round_goes_on_once_it_is_mended():
    with Link(*games.BALL) as link:
        link.click()
        link.wait(30)
        link.edit(2, games.UPDATE + "    world.lievs")
        link.wait(60)
        assert isinstance(link.session.error, AttributeError)
        link.edit(2, games.UPDATE)
        assert (link.session.error, link.session.notices(), link.seen.misses) == (None, [], 1)


DEALT = """
from gamekit import Game
def deal(world):
    world.cards = COUNT
def start(world):
    deal(world)
def update(world, dt):
    pass
def draw(world, screen):
    screen.button(0, 0, 50, 50, "DEAL", deal)
"""


def test_the_advice_to_restart_goes_once_the_edit_is_applied_or_undone():
    with Link("COUNT = 1", DEALT, PLAY) as link:
        link.wait(10)
        for count, notices in [(2, 1), (1, 0), (3, 1)]:
            link.edit(0, f"COUNT = {count}")
            link.click(300, 300)
            assert len(link.session.notices()) == notices
        link.click(20, 20)
        assert (link.seen.cards, link.session.notices()) == (3, [])


MOVER = """
class Mover:
    def move(self):
        self.x += SPEED
"""
ENEMY = """
class Enemy(Mover):
    def __init__(self):
        self.x = 0
"""
ENEMIES = """
from gamekit import Game
def start(world):
    world.things = [Enemy()]
def update(world, dt):
    for thing in world.things:
        if isinstance(thing, Enemy):
            thing.move()
            thing.x += S["speed"]
def draw(world, screen):
    pass
"""


@pytest.mark.parametrize(
    ("cell", "source", "step"),
    [
        (2, ENEMY, 1),
        (2, ENEMY + "    def move(self):\n        self.x += 5", 5),
        (1, MOVER.replace("SPEED", "7"), 7),
        ("new", "SPEED = 3", 3),
        ("new", "S['speed'] = 3", 4),
    ],
    ids=["unchanged class", "method", "base class", "setting of a base class", "item of a dict"],
)
def test_an_edit_reaches_live_objects_and_leaves_their_past_alone(cell, source, step):
    with Link("SPEED, S = 1, {'speed': 0}", MOVER, ENEMY, ENEMIES, PLAY) as link:
        link.wait(100)
        link.play(False)
        link.edit(cell, source)
        link.play()
        link.wait(100)
        assert link.seen.things[0].x == 100 + 100 * step
        assert link.rewind(0.25).things[0].x == 50
        assert link.rewind(0.75).things[0].x == 100 + 50 * step
        link.rewind(0.25)
        link.play()
        link.wait(10)
        assert link.seen.things[0].x == 50 + 10 * step


def test_cells_see_their_own_settings_while_the_past_is_on_show():
    with Link(*games.BALL) as link:
        link.wait(60)
        link.edit(0, "SPEED = 7\nRADIUS = 9")
        link.wait(100)
        link.rewind(0.1)
        assert (link.cells.SPEED, link.session.timeline.picture(False).shapes[0].radius) == (7, 30)
        assert link.cells.RADIUS == 9


@pytest.mark.parametrize(
    "definitions",
    [
        "import enum\nclass Turn(enum.Enum):\n    X, O = 1, 2\nX, O = Turn.X, Turn.O",
        "class Player: pass\nX, O = Player(), Player()",
        "X, O = object(), object()",
        "def X(): pass\ndef O(): pass",
    ],
)
def test_what_the_world_holds_still_equals_a_definition_that_was_run_again(definitions):
    rules = """
from gamekit import Game
def start(world):
    world.turn, world.turns = (X,), ""
def click(world, mouse):
    world.turns += "X" if world.turn[0] == X else "O"
    world.turn = (O if world.turn[0] == X else X,)
game = Game(start, lambda world, screen: None, click=click)
"""
    with Link(definitions, rules) as link:
        for _ in range(2):
            link.click()
            link.click()
            link.edit(0, definitions)
        assert link.seen.turns == "XOXO"


def test_a_setting_changed_by_a_widget_of_the_pupils_own_is_not_undone_by_a_click():
    with Link(*games.BALL) as link:
        link.wait(30)
        link.cells["SPEED"] = 1
        link.click()
        assert link.cells.SPEED == 1


def test_starting_again_for_an_edit_does_not_run_start_on_top_of_itself():
    start = games.START + "    enemies.append(COUNT)"
    with Link("enemies = []", "COUNT = 1", games.SETTINGS, start, *games.BALL[2:]) as link:
        link.play(False)
        link.edit(1, "COUNT = 2")
        assert link.cells.enemies == [2]


REPLAYED = """
from gamekit import Game
class Bag:
    pass
def start(world):
    world.bag, world.items = Bag(), [0] * 12
    world.bag.world = world
def click(world, mouse):
    global clicks
    clicks += 1
    world.bag.size, world.clicks = SIZE, clicks
    world.items[8] += STEP
game = Game(start, lambda world, screen: None, click=click)
"""


@pytest.mark.parametrize(
    ("edit", "said"),
    [
        ("", "the same result"),
        ("STEP = 2", "world.items[8] | 2 | 4 | ←"),
        ("SIZE = 2", "Bag(world=…, size=1) | Bag(world=…, size=2) | ←"),
        ("game.world.items[0] = 5", "world.items was set by hand"),
    ],
)
def test_a_replay_compares_values(edit, said):
    with Link("SIZE, STEP, clicks = 1, 1, 0", REPLAYED) as link:
        link.click()
        link.click()
        link.edit("new", edit)
        assert said in repr(link.cells.game.replay())
        assert (link.cells.clicks, link.seen.items[8]) == (2, 2)
