"""The rocket game, the steps that lead to it, the template and the reference."""

import inspect
import re
from pathlib import Path

import nbformat
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import gamekit
from gamekit import Game, Mouse, Screen, World, palette
from gamekit.engine.rehearsal import rehearse
from gamekit.engine.rules import PARAMETERS
from gamekit.engine.shapes import Circle, Image
from tests.harness.cells import NOTEBOOKS, Cells, code_cells, load_game, working_in

LESSON = "05_your_own_game.ipynb"

pytestmark = pytest.mark.usefixtures("in_notebooks")


def tagged(tag):
    cells = nbformat.read(NOTEBOOKS / LESSON, 4).cells
    return [cell.source for cell in cells if tag in cell.metadata.get("tags", [])]


def empty_sky(**changes):
    return load_game(LESSON, THINGS_PER_SECOND=0, **changes).game.headless(1)


def drop(play, kind, aside=0, y=None):
    y = play.world.y if y is None else y
    play.world.things.append({"kind": kind, "x": play.world.x + aside, "y": y, "speed": 150})


def pictures(play):
    return [Path(shape.file.path).stem for shape in play.shapes if isinstance(shape, Image)]


def run_keeping_game(cells, source):
    """Run a cell whose last line makes or shows a game, and return that game as a page would keep it."""
    *body, last = source.splitlines()
    cells.run("\n".join([*body, f"shown = {last}"]))
    return cells.shown


def run_all():
    """The notebook's names, and each game's cell beside the game."""
    cells, games = Cells(), []
    for cell in code_cells(LESSON):
        if "Game(" in cell.source:
            games.append((cell.source, run_keeping_game(cells, cell.source)))
        elif "await " not in cell.source and ".sliders(" not in cell.source:
            cells.run(cell.source)
    return cells, games


def abilities(game):
    play, found = game.headless(1), set()
    x = play.world.x
    play.key("left", 0.2)
    found |= {"keys"} if play.world.x < x else set()
    play.click(600, 300)
    play.wait(3)
    found |= {"mouse"} if play.world.x == 600 else set()
    found |= {"things"} if {"star", "rock"} & set(pictures(play)) else set()
    found |= {"lives"} if any("Lives" in text for text in play.texts) else set()
    found |= {"zap"} if play.buttons else set()
    rehearse(play, moves=10)
    return found


ORDER = ["keys", "mouse", "things", "lives", "zap"]
STEPS_AND_TEMPLATE = [*(set(ORDER[:step]) for step in range(6)), {"mouse"}]


def test_the_first_game_is_five_lines():
    source, game = run_all()[1][0]
    assert len([line for line in source.splitlines() if line]) == 5
    assert pictures(game.headless()) == ["rocket"]


def test_after_run_all_each_step_still_plays_by_its_own_rules():
    assert [abilities(game) for _, game in run_all()[1]] == STEPS_AND_TEMPLATE


@pytest.mark.parametrize("index", range(7))
def test_running_one_games_cell_again_leaves_the_other_games_and_the_checks_alone(index):
    cells, games = run_all()
    source = games[index][0]
    games[index] = source, run_keeping_game(cells, source)
    assert [abilities(game) for _, game in games] == STEPS_AND_TEMPLATE
    cells["LIVES"] = 5
    assert cells.check(1, cells.game).passed


def test_the_template_needs_no_other_cell():
    play = run_keeping_game(Cells(), *tagged("template")).headless()
    play.click(100, 50)
    play.key("space")
    assert [shape[:2] for shape in play.shapes if isinstance(shape, Circle)] == [(100, 50)]
    assert play.message == "space"


def test_the_tagged_cells_alone_make_the_finished_game():
    assert abilities(Cells(*tagged("rules"), *tagged("game")).game) == set(ORDER)


@pytest.mark.parametrize("speed", [420, 100])
def test_the_rocket_moves_while_an_arrow_is_held_and_stops_at_the_edges(speed):
    play = empty_sky(ROCKET_SPEED=speed)
    play.key("left", 0.5)
    play.wait(1)
    assert play.world.x == pytest.approx(320 - speed / 2)
    play.key("left", 4)
    assert play.world.x == 0
    play.key("right", 8)
    assert play.world.x == 640


def test_the_rocket_follows_a_drag_no_faster_than_by_keyboard_and_stays_on_the_screen():
    play = empty_sky()
    play.press(20, 300)
    play.wait(0.5)
    assert play.world.x == pytest.approx(320 - 420 / 2)
    play.move(900, 300)
    play.wait(3)
    assert play.world.x == 640


def test_a_key_takes_over_from_the_mouse():
    play = empty_sky()
    play.click(600, 300)
    play.key("left", 0.25)
    stopped_at = play.world.x
    play.wait(1)
    assert play.world.x == stopped_at == pytest.approx(320 - 420 / 4)


def test_things_come_from_above_at_the_set_rate_and_are_thrown_away_below():
    play = load_game(LESSON, LIVES=999, SECONDS_TO_DOUBLE=10**9).game.headless(1)
    seen = {}
    for _ in range(60 * 30):
        play.wait(1 / 30)
        for thing in play.world.things:
            assert id(thing) in seen or thing["y"] < -20
            assert thing["y"] <= 470
            seen[id(thing)] = thing
    assert len(seen) == pytest.approx(3 * 60, rel=0.2)
    assert {thing["kind"] for thing in seen.values()} == {"star", "rock"}


def test_things_fall_twice_as_fast_after_the_set_time():
    play = empty_sky()
    play.wait(39.5)
    drop(play, "star", y=0)
    play.wait(1)
    assert play.world.things[0]["y"] == pytest.approx(2 * 150, rel=0.01)


def test_a_star_counts_once_and_a_near_miss_does_not():
    play = empty_sky()
    for aside in (40, -40, 46, -46):
        drop(play, "star", aside)
    play.wait(0.3)
    assert play.run.picture().spoken == ["Stars: 2", "Lives: 3"]


@pytest.mark.parametrize("lives", [1, 3])
def test_each_rock_costs_a_life_and_the_last_ends_the_round(lives):
    play = empty_sky(LIVES=lives)
    drop(play, "star")
    for left in reversed(range(lives)):
        assert not play.ending
        drop(play, "rock")
        play.wait(0.1)
        assert f"Lives: {left}" in play.texts
    assert play.ending == "Crash!\nYou caught 1 star."
    play.wait(2)
    play.click_button("RESTART")
    assert play.run.picture().spoken == ["Stars: 0", f"Lives: {lives}"]


def test_nothing_counts_after_the_last_life_even_in_the_same_tick():
    play = empty_sky(LIVES=1)
    for kind in ("rock", "rock", "star"):
        drop(play, kind)
    play.wait(0.1)
    assert (play.world.lives, play.world.score) == (0, 0)


@pytest.mark.parametrize("by_key", [True, False])
def test_a_zap_turns_rocks_into_stars_and_then_has_to_charge(by_key):
    play = empty_sky()

    def kind_after_zap():
        play.world.things.clear()
        drop(play, "rock", aside=200, y=100)
        play.key("space") if by_key else play.click(*play.buttons[0].center)
        return play.world.things[0]["kind"]

    assert kind_after_zap() == "star"
    play.wait(9.5)
    assert kind_after_zap() == "rock"
    assert (play.message, play.buttons[0].label) == ("Still charging", "ZAP in 1")
    play.wait(0.6)
    assert play.buttons[0].label == "ZAP (space)"
    assert kind_after_zap() == "star"
    assert play.world.x == 320


@pytest.mark.usefixtures("polish")
@pytest.mark.parametrize(("stars", "words"), [(1, "1 gwiazdkę"), (3, "3 gwiazdki"), (12, "12 gwiazdek")])
def test_it_speaks_polish(monkeypatch, stars, words):
    monkeypatch.setenv("GAMEKIT_LANGUAGE", "pl")
    play = empty_sky(LIVES=1)
    for kind in ["star"] * stars + ["rock"]:
        drop(play, kind)
    play.wait(0.1)
    assert play.ending == f"Kraksa!\nMasz {words}."


@settings(max_examples=8)
@given(st.integers(0, 9999))
def test_no_input_breaks_a_rule_and_the_same_input_gives_the_same_game(seed):
    with working_in(NOTEBOOKS):
        game = load_game(LESSON, THINGS_PER_SECOND=12).game
        play, twin = game.headless(seed), game.headless(seed)
        for stretch in range(8):
            for each in (play, twin):
                rehearse(each, moves=4, seed=seed + stretch)
            assert 0 <= play.world.x <= 640 and 0 <= play.world.lives <= 3
            assert bool(play.ending) == (play.world.lives == 0)
            assert play.shapes == twin.shapes


def public_names(thing):
    return [name for name in dir(thing) if not name.startswith("_") and not hasattr(tuple, name)]


def test_the_reference_names_everything_that_is_public():
    (reference,) = tagged("reference")
    game = load_game(LESSON).game
    things = {"screen": Screen(640, 440), "world": World, "mouse": Mouse, "game": game}
    wanted = [f"{owner}.{name}" for owner, thing in things.items() for name in public_names(thing)]
    wanted += [f"{role}({', '.join(parameters)})" for role, parameters in PARAMETERS.items()]
    wanted += [*inspect.signature(Game).parameters, *public_names(palette)]
    wanted += [name for name in gamekit.__all__ if name.islower()]
    assert [name for name in wanted if not re.search(rf"\b{re.escape(name)}(?!\w)", reference)] == []


def test_the_reference_gives_real_names_with_their_parameters_in_order():
    (reference,) = tagged("reference")
    things = {"screen": Screen, "world": World, "mouse": Mouse, "game": Game}
    calls = re.findall(r"`(screen|world|mouse|game)\.(\w+)\((.*?)\)`(.*)", reference)
    assert len(calls) > 15
    for owner, name, listed, rest_of_row in calls:
        _, *parameters = inspect.signature(getattr(things[owner], name)).parameters.values()
        listed = re.findall(r"\w+", listed)
        assert listed == [each.name for each in parameters[: len(listed)]]
        if owner in ("screen", "world"):
            extras = [each.name for each in parameters if each.kind is each.KEYWORD_ONLY]
            assert re.findall(r"`(\w+)`", rest_of_row) == extras
