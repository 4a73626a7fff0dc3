import html
import re

import numpy
import pytest

from gamekit.display.inspector.answers import Answers
from gamekit.engine.inputs import Input, Mouse
from gamekit.notebook.cells import cells_of
from gamekit.teaching.tracing.history import PlayedHistory
from tests.harness import games
from tests.harness.cells import Cells, load_game


class Reader:
    """Presses an inspector's buttons, and reads its page."""

    def __init__(self, game):
        self.answers = Answers(PlayedHistory(game.session), {})
        self.do(self.answers.values)

    def do(self, action, *values):
        with self.answers.history.visiting():
            action(*values)
            self.page = self.answers.page
        return " ".join(html.unescape(re.sub(r"<[^>]*>", "", self.page.body)).split())

    def press(self, key):
        return self.do(self.answers.links[key])

    @property
    def rows(self):
        found = re.findall(r'data-ask="why (.*?)"[^>]*>([^<]*)<', self.page.body, re.DOTALL)
        return {html.unescape(path): html.unescape(text) for path, text in found}


def played(*sources, clicks=(), seconds=2):
    game = Cells(*sources).game
    for place in clicks:
        game.session.timeline.apply(Input("press", Mouse(*place)))
    game.session.timeline.go_to(60 * seconds)
    return game


def test_the_table_puts_changes_first_keeps_text_as_text_and_opens_lists():
    game = played(*games.BALL)
    game.world.speed = numpy.float64(2 / 3)
    game.world.things = [{"x": index / 3, "name": "<b>"} for index in range(60)]
    reader = Reader(game)
    assert list(reader.rows)[:3] == ["world.y", "world.speed", "world.things"]
    assert (reader.rows["world.speed"], reader.rows["world.things"]) == ("0.67", "60 items")
    reader.press("open world.things")
    assert reader.rows["world.things[1]"] == "{'name': '<b>', 'x': 0.33}" and "<b>" not in reader.page.body
    assert "world.things[59]" not in reader.rows
    reader.press("more world.things")
    reader.press("open world.things[59]")
    assert "outside the game" in reader.press('why world.things[59]["name"]')


def test_an_answer_names_the_other_lines_that_changed_the_value_lately():
    game = played(
        "from gamekit import Game",
        "def start(world):\n    world.score = 0\n    world.after(1, wipe)",
        "def update(world, dt):\n    if world.every(0.4):\n        world.score += 10",
        "def wipe(world):\n    world.score = 0",
        "def draw(world, screen):\n    pass",
        "game = Game(start, draw, update=update)",
    )
    reader = Reader(game)
    said = reader.press("why world.score")
    assert "Before that:20 → 0 wipe, line 2" in said and "update, line" not in said
    assert "went from 20 to 0" in reader.press("change 0")


def test_the_table_has_all_of_lesson_twos_craters(in_notebooks):
    rows = Reader(load_game("02_astronauts_vs_aliens.ipynb").game).rows
    assert all(rows[f"world.craters[{index}]"].startswith("x=") for index in range(9))


def test_an_answer_leads_to_earlier_changes_and_through_its_lines():
    click = games.CLICK + "        world.misses += 1"
    reader = Reader(played(*games.BALL[:3], click, *games.BALL[4:], clicks=[(5, 395)]))
    said = reader.press("why world.misses")
    assert "went from 1 to 2" in said and "a click at (5, 395)" in said and "2 changes at once" in said
    assert "< RADIUS:False" in said and "RADIUS = 30" in said
    assert "went from 0 to 1" in reader.press("earlier")
    assert "world.misses0" in reader.press("steps")
    assert "world.misses1" in reader.do(reader.answers.step_to, 2)
    reader.press("back")
    assert "first value: 0" in reader.press("earlier")
    assert "No earlier change" in reader.press("earlier")


def test_a_value_that_never_changed_leads_to_the_test_that_kept_it_so():
    reader = Reader(played(*games.BALL, clicks=[(5, 395)]))
    said = reader.press("why world.hits")
    assert said.index("not changed since") < said.index("< RADIUS was never true") < said.index("def start")
    assert "world.hits += 1did not run" in reader.press("unrun 0")


def test_a_click_on_the_picture_names_the_thing_under_a_camera():
    reader = Reader(played(games.SCROLLER))
    said = reader.do(reader.answers.what_is, 0.5, 300 / 440)
    assert "This is world.me." in said and "screen.draw(world.walls, world.me)" in said
    assert "world.me.move(dt, world.walls)" in reader.press("why world.me.x")


def test_the_ending_leads_to_the_line_that_ended_the_round():
    reader = Reader(played(games.WAITING, seconds=5))
    assert 'ended with "Time is up"' in reader.do(reader.answers.what_is, 0.5, 0.5)


@pytest.mark.usefixtures("polish")
def test_answers_come_in_polish():
    reader = Reader(played(*games.BALL))
    assert "zmieniła się z" in reader.press("why world.y")


@pytest.mark.parametrize("given", ["main", "lambda: main()"])
def test_a_text_games_table_has_its_local_names(given):
    program = "def main():\n    total = 0\n    while True:\n        total += int(input())"
    game = Cells(program, f"from gamekit import TextGame\ngame = TextGame({given})").game
    for answer in "34":
        game.session.timeline.apply(Input("answer", text=answer))
        game.session.timeline.advance()
    reader = Reader(game)
    assert reader.rows == {"total": "7"}
    assert "seconds" not in reader.page.body
    assert "In this round, total went from 3 to 7" in reader.press("why total")
    assert not reader.page.still.label


BUGS = """
from gamekit import Game, Thing
def start(world):
    world.mode, world.lives, world.level = "pause", 3, 1
    world.basket = Thing(100, 300, vx=10)
    world.home = world.basket
    world.after(1, lose)
def lose(world):
    world.lives = 0
def update(world, dt):
    if world.mode == "paused":
        return
    elif world.level > 5: return
    if world.level == 2:
        print("no guard")
    for thing in [None, world.basket]:
        if thing:
            pass
        else:
            continue
        steer(thing, dt)
    if world.level == 3:
        return
def steer(thing, dt):
    thing.move(dt)
def label(screen, x, number):
    screen.text(x, 220, number)
def draw(world, screen):
    label(screen, 320, world.level)
    label(screen, 160, world.home.x)
game = Game(start, draw, update=update)
"""


def marked(reader):
    [row] = re.findall(r'gamekit-marked.*?line-text">(.*?)</div>', reader.page.body)
    return re.sub(r"<[^>]*>", "", row).strip()


def test_an_answer_shows_the_guards_that_let_its_line_through():
    reader = Reader(game := played(BUGS))
    said = reader.do(reader.answers.why, "world.basket.x")
    assert 'if world.mode == "paused":Falseworld.mode = "pause"12 return' in said
    assert "> 5: returnFalseworld.level = 1" in said and "if thing:True" in said and "continue" in said
    assert "== 2" not in said and "== 3" not in said
    assert game.why("world.basket.x").conditions == []


MODES = """
from gamekit import Game
def start(world):
    world.mode, world.x = "play", 0
def unused(world):
    pass
def click(world, mouse):
    world.mode = "pause"
def update(world, dt):
    if world.x > 1000:
        world.x = 0
    if TEST:
        return
    world.x += 1
game = Game(start, lambda world, screen: None, update=update, click=click)
"""


@pytest.mark.parametrize(
    ("test", "doubt"),
    [
        ('world.mode == "paused"', 'was "pause", never "paused". No line sets it to "paused".'),
        ('world.mode in {"stop", "over"}', 'No line sets it to "stop".'),
        ('world.mode != "running"', 'never "running". No line sets it to "running".'),
        ("world.mode == 1", "Text is never equal to a number."),
    ],
)
def test_why_about_a_value_begins_with_a_test_of_it_that_cannot_be_met(test, doubt):
    reader = Reader(played(MODES.replace("TEST", test), clicks=[(1, 1)]))
    said = reader.press("why world.mode")
    assert said.index(doubt) < said.index("def click") and "1000" not in said
    assert "did not run" in reader.press("unrun 0")
    reader.do(reader.answers.values)
    said = reader.press("why not")
    assert said.index(doubt) < said.index("Nothing calls unused") < said.index("1000")


def test_a_test_that_may_yet_be_met_follows_the_line_and_a_long_search_leaves_it_for_a_press():
    rules = MODES.replace("TEST", "world.mode == 'play'")
    said = Reader(played(rules, clicks=[(1, 1)])).press("why world.x")
    assert said.index("def update") < said.index("world.x > 1000 was never true")
    reader = Reader(played(rules, clicks=[(1, 1)], seconds=25))
    assert "never true" not in reader.press("why world.mode")
    assert reader.press("why not").startswith("world.mode == 'play' was never true")


def test_two_names_for_one_thing_lead_to_the_line_that_made_them_so():
    reader = Reader(played(BUGS))
    line = "The line world.home = world.basket in start made them so."
    assert line in reader.do(reader.answers.what_is, 0.25, 0.5)
    assert line in reader.do(reader.answers.why, "world.home.x")
    reader.press("aliases")
    assert marked(reader) == "world.home = world.basket"


def test_a_timer_leads_to_the_line_that_set_it():
    reader = Reader(played(BUGS))
    assert "The timer was set at 0.00 s by world.after(1, lose)." in reader.press("why world.lives")
    reader.press("timer")
    assert marked(reader) == "world.after(1, lose)"


def test_the_call_that_gave_a_helper_its_value_is_marked():
    reader = Reader(played(BUGS))
    assert "screen.text(x, 220, number)" in reader.do(reader.answers.what_is, 0.5, 0.5)
    assert marked(reader) == "label(screen, 320, world.level)"


def test_only_a_function_that_a_cell_has_replaced_is_said_to_be_edited():
    cells = Cells(*games.BALL)
    cells.game.session.timeline.go_to(5)
    known = cells_of(cells.game.session.rules.namespace)
    update = next(key for key, cell in known.items() if "def update(" in cell.source)
    source = known.pop(update).source  # As if it had run before gamekit was imported.
    assert "edited since" not in Reader(cells.game).press("why world.y")
    cells.run(source + "\n    pass")
    assert "edited since" in Reader(cells.game).press("why world.y")
