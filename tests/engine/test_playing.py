"""Ticks, seeds, input, buttons, messages and dialogs, with no browser."""

import random
import subprocess
import sys

import pytest
from hypothesis import given
from hypothesis import strategies as st

from gamekit import Game
from gamekit.engine.inputs import Input, Mouse
from gamekit.engine.shapes import Circle
from gamekit.host import hosted
from tests.harness import games
from tests.harness.cells import Cells
from tests.harness.random_play import play_every_game_at_random

DICE = """
from random import random
from gamekit import Game

def start(world):
    world.rolls = [random()]

def update(world, dt):
    world.rolls.append(random())

def draw(world, screen):
    screen.circle(100 * random(), 5, 5)
"""


def nothing(world, other=None):
    pass


def rolls(game, draws=0):
    play = game.headless()
    for _ in range(5):
        play.wait(0.05)
        for _ in range(draws):
            assert play.shapes
    return play.world.rolls


def test_time_passes_in_sixtieths_of_a_second():
    play = Cells(*games.BALL).game.headless()
    play.wait(0.5)
    assert (play.world.time, play.world.y) == (0.5, pytest.approx(150))
    assert play.shapes[0] == Circle(300, pytest.approx(150), 30, "tomato", None, 0, 1)


def test_a_seed_fixes_plain_random_however_often_the_game_is_drawn():
    cells = Cells(DICE)
    seeded, other, unseeded = (
        Game(cells.start, cells.draw, update=cells["update"], seed=s) for s in (7, 8, None)
    )
    assert rolls(seeded) == rolls(seeded, draws=3) != rolls(other)
    assert rolls(unseeded) != rolls(unseeded)


def test_a_game_leaves_the_notebooks_own_random_numbers_alone():
    cells = Cells(DICE)
    before = random.getstate()
    rolls(Game(cells.start, cells.draw, update=cells["update"]), draws=1)
    assert random.getstate() == before


@pytest.mark.parametrize("seed", [3, None])
def test_a_restart_repeats_the_board_only_when_a_seed_was_given(seed):
    cells = Cells(DICE)
    play = Game(cells.start, cells.draw, seed=seed).headless()
    first = play.world.rolls
    play.run.apply(Input("restart"))
    assert (play.world.rolls == first) == (seed is not None)


@given(st.lists(st.tuples(st.sampled_from(["press", "move", "release", "let_go"]), st.booleans())))
def test_any_input_reaches_the_rules_as_press_moves_release_of_one_button(acts):
    play = Cells(games.RECORDER).game.headless()
    for kind, right in [*acts, ("let_go", False)]:
        play.run.apply(Input(kind, Mouse(1, 2, "right" if right else "left")))
    held = None
    for kind, button, *_ in play.world.seen:
        assert held == (None if kind == "click" else button)
        held = None if kind == "drop" else button
    assert held is None
    assert [each[0] for each in play.world.seen].count("click") == [kind for kind, _ in acts].count("press")


def test_keys_are_held_until_they_are_let_go():
    def update(world, dt):
        world.held = getattr(world, "held", 0) + ("left" in world.keys)

    play = Game(nothing, nothing, update=update).headless()
    play.key("left", seconds=0.5)
    play.wait(1)
    assert play.world.held == 30


def test_a_button_takes_its_press_and_passes_its_values():
    def choose(world, level):
        world.level = level

    def draw(world, screen):
        screen.button(0, 0, 100, 50, "UNDER", choose, 1)
        screen.button(0, 0, 100, 50, "OVER", choose, 2)

    play = Game(nothing, draw, click=lambda world, mouse: choose(world, "clicked")).headless()
    play.click(50, 25)
    assert play.world.level == 2
    play.click(50, 200)
    assert play.world.level == "clicked"


def test_a_message_passes_while_play_goes_on():
    cells = Cells(*games.BALL)
    play = cells.game.headless()
    play.world.say("Well done", seconds=1)
    play.wait(0.9)
    assert "Well done" in play.texts and play.world.y > 250
    play.wait(0.2)
    assert play.message is None


@pytest.fixture
def finished():
    play = Cells(*games.BALL).game.headless()
    play.world.hits = 4
    play.world.finish("Over", "4 hits")
    play.world.finish("Over again")
    return play


def test_a_dialog_blocks_the_game_and_is_reported_once(finished):
    finished.wait(2)
    finished.click(300, 5)
    assert (finished.world.y, finished.world.hits, finished.world.misses) == (0, 4, 0)
    assert (finished.ending, finished.events) == ("Over\n4 hits", [("finish", "Over")])
    assert [button.label for button in finished.buttons] == ["RESTART"]
    finished.click_button("RESTART")
    assert (finished.ending, finished.world.hits, finished.world.time) == (None, 0, 0)


def test_fast_tapping_does_not_dismiss_a_dialog_as_it_opens(finished):
    for _ in range(15):
        finished.click_button("RESTART")
        finished.wait(0.2)
    assert finished.ending
    finished.wait(0.6)
    finished.click_button("RESTART")
    assert not finished.ending


def test_effects_stand_still_for_a_player_who_wants_less_motion():
    play = Game(nothing, nothing).headless()
    play.world.pop(50, 50, text="+1")
    play.world.say("Hello")

    def places(reduced):
        return [shape[:2] for shape in play.run.picture(reduced_motion=reduced).shapes]

    before = places(True), places(False)
    play.wait(0.1)
    assert places(True) == before[0]
    assert places(False) != before[1]


@pytest.mark.parametrize(
    ("options", "named"),
    [
        ({"size": (0, 100)}, "size"),
        ({"size": 600}, "600"),
        ({"size": (9e9, 99)}, "2000"),
        ({"seed": "a"}, "seed"),
    ],
)
def test_a_bad_size_or_seed_is_refused_by_name(options, named):
    with pytest.raises((ValueError, TypeError), match=named):
        Game(nothing, nothing, **options)


@pytest.mark.parametrize("faulty", ["update", "draw", "click"])
def test_under_a_notebook_checker_a_crash_in_any_rule_raises_from_the_games_cell(faulty):
    rules = {"draw": nothing, faulty: lambda world, other: 1 / (world.time < 2)}
    with hosted(), pytest.raises(ZeroDivisionError):
        play_every_game_at_random()
        Game(nothing, **rules)


def test_a_game_played_from_code_imports_nothing_of_jupyter():
    code = "import sys, gamekit, gamekit.wordsearch; print(*sys.modules)"
    modules = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert "gamekit.engine.run" in modules
    assert not [name for name in modules if name.lower().startswith(("ipy", "jupyter", "gamekit.display"))]
