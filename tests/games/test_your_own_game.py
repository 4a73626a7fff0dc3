"""The rocket game, as it begins and as it is finished, and the lesson's list of names."""

import inspect
import re
from pathlib import Path

import pytest

import gamekit
from gamekit import Screen, Thing, World
from gamekit.engine.random_play import play_at_random
from gamekit.engine.rules import PARAMETERS
from gamekit.engine.shapes import Image
from tests.harness.lessons import LANGUAGES, Lesson, built_cells

LESSON = "05_your_own_game"

pytestmark = pytest.mark.usefixtures("in_notebooks")


def new_round(solved="all", seed=1, language="en", **settings):
    lesson = Lesson(LESSON, solved=solved, language=language)
    lesson.update(settings)
    return lesson.game.headless(seed)


def meet(play, things):
    things.append(Thing(play.world.me.x, play.world.me.y))
    play.wait(0.05)


def test_it_begins_as_a_rocket_that_catches_stars():
    play = new_round(solved=())
    play.wait(2)
    pictures = {Path(shape.file.path).stem for shape in play.shapes if isinstance(shape, Image)}
    assert pictures == {"space", "rocket", "star", "heart"}
    assert (len(play.world.stars), play.world.rocks) == (2, [])
    meet(play, play.world.stars)
    assert {"Stars: 1", "Lives: 3"} <= set(play.run.picture().spoken)


def test_the_first_change_makes_it_rain_in_the_round_that_is_being_played():
    lesson = Lesson(LESSON)
    play = lesson.game.headless(1)
    lesson.edit("STAR_EVERY = 0.7", "STAR_EVERY = 0")
    play.wait(0.5)
    assert len(play.world.stars) == 30


@pytest.mark.parametrize(("key", "place"), [("left", (30, 380)), ("right", (610, 380)), ("up", (320, 30))])
def test_the_player_stops_at_the_edge(key, place):
    play = new_round()
    play.key(key, 1.5)
    assert (play.world.me.x, play.world.me.y) == pytest.approx(place, abs=0.1)


def test_the_touch_pad_has_every_key_that_the_finished_game_uses():
    assert set(Lesson(LESSON).game.pad) == {"left", "right", "up", "down", "space"}


@pytest.mark.parametrize(("language", "words"), [("en", "Crash! Stars: 1"), ("pl", "Kraksa! Gwiazdki: 1")])
def test_the_finished_game_has_sounds_a_laser_and_an_end(language, words):
    play = new_round(language=language, LIVES=2)
    meet(play, play.world.stars)
    play.world.rocks.append(Thing(320, 250))
    play.key("space", 0.3)
    assert play.world.rocks == play.world.shots == []
    for _ in range(2):
        assert not play.ending
        meet(play, play.world.rocks)
    assert f"{play.ending} {play.run.picture().spoken[0]}" == words
    assert play.sounds == ["coin", "laser", "boom", "hit", "hit"]


def test_things_that_leave_the_screen_are_forgotten():
    play = new_round(LIVES=99)
    play.key("space", 15)
    assert play.world.shots == []
    assert len(play.world.stars + play.world.rocks) < 10


@pytest.mark.parametrize("seed", range(3))
def test_no_input_breaks_a_rule_and_the_same_input_gives_the_same_game(seed):
    play, twin = (new_round(seed=seed, STAR_EVERY=0.1) for _ in range(2))
    for stretch in range(6):
        for each in (play, twin):
            play_at_random(each, moves=4, seed=seed + stretch)
        assert bool(play.ending) == (play.world.lives == 0)
        assert play.shapes == twin.shapes


@pytest.mark.parametrize("language", LANGUAGES)
def test_the_list_of_names_is_whole_and_gives_parameters_in_order(language):
    (reference,) = (cell.source for cell in built_cells(LESSON, language) if cell.id == "reference")
    owners = {"screen": Screen, "world": World, "thing": Thing}
    public = [f"{owner}.{name}" for owner, kind in owners.items() for name in dir(kind) if name[0] != "_"]
    public += [f"{role}({', '.join(parameters)})" for role, parameters in PARAMETERS.items()]
    assert [name for name in public if not re.search(rf"`{re.escape(name)}(?!\w)", reference)] == []
    calls = re.findall(r"`(?:(screen|world|thing)\.(\w+)|(Thing|tiles))\((.*?)\)`", reference)
    assert len(calls) > 20
    for owner, method, function, listed in calls:
        called = getattr(owners[owner], method) if owner else getattr(gamekit, function)
        parameters = [name for name in inspect.signature(called).parameters if name != "self"]
        assert parameters[: listed.count(",") + 1] == listed.split(", ")
