"""A teacher's own challenges, and mistakes in them."""

import importlib
import math

import pytest

from gamekit.notebook.running import run_cell
from gamekit.teaching import Challenges
from gamekit.teaching.check_faults import broken_checks
from gamekit.teaching.scoreboard import Scoreboard

GAME = """
from gamekit import Game
def start(world):
    world.score = 0
    START
def key(world, name):
    KEY
game = Game(start, lambda world, screen: None, key=key)
"""


def names_after(start="pass", key="pass"):
    names = {}
    run_cell(GAME.replace("START", start).replace("KEY", key), names)
    return names


def judged(check, **edits):
    challenges, names = Challenges(), names_after(**edits)
    challenges.add("Mine", "A hint")(check)
    board = Scoreboard(challenges, names)
    list(board.judge())
    return challenges.check(1, names["game"]), board.standings[1]


@pytest.mark.parametrize(
    ("edits", "solved"),
    [
        ({}, []),
        ({"start": "world.say('Hello!')", "key": "world.score += 10"}, [1]),
        ({"start": "world.say('Bye')", "key": "world.score += 10 * (name == 'c')"}, [2]),
    ],
)
def test_the_template_tells_right_from_wrong(edits, solved):
    challenges = importlib.import_module("challenges.template").challenges
    assert challenges.name == "challenges.template"
    assert [n for n in challenges if challenges.check(n, names_after(**edits)["game"]).passed] == solved


@pytest.mark.parametrize(
    "check",
    [
        lambda trial: trail.play(),  # noqa: F821
        lambda trial: trial.paly(),
        lambda trial: trial.play().wiat(1),
        lambda trial: trial.expect(True),
        lambda trial: trial.play().click(1),
        lambda trial: math.sqr(4),
    ],
)
def test_a_typo_in_a_check_is_not_the_pupils_error(check):
    verdict, standing = judged(check)
    assert verdict.is_checks_fault and not verdict.passed
    assert standing.state == "waiting"
    assert "not in your code" in standing.html and "A hint" not in standing.html
    assert f"test_own_challenges.py, line {check.__code__.co_firstlineno}:" in verdict.saw


@pytest.mark.parametrize(
    "check", [lambda trial: trial.play().world.scroe, lambda trial: len(trial.value("key"))]
)
def test_an_error_that_either_could_have_caused_blames_neither(check):
    verdict, standing = judged(check)
    assert standing.state == "unsolved"
    assert "If your code is right, show this to your teacher" in verdict.saw
    assert "lambda trial" in verdict.saw


def test_an_error_in_the_game_is_still_the_pupils():
    verdict, _ = judged(lambda trial: trial.play().key("c"), key="world.score += pionts")
    assert not verdict.is_checks_fault
    assert "world.score += pionts" in verdict.saw and "teacher" not in verdict.saw


@pytest.mark.parametrize("mistake", ["if True", "chalenges.add"])
def test_checks_that_cannot_be_imported_are_named(tmp_path, monkeypatch, mistake):
    (tmp_path / "challenges").mkdir()
    (tmp_path / "challenges/broken.py").write_text(f"\n{mistake}\n")
    monkeypatch.syspath_prepend(tmp_path)
    with pytest.raises(Exception) as caught:
        importlib.import_module("challenges.broken")
    assert "not in your code" in broken_checks(caught.value)
    assert "broken.py, line 2:" in broken_checks(caught.value)


def test_a_wrong_challenge_number_is_no_mistake_in_the_checks():
    with pytest.raises(ValueError) as caught:
        importlib.import_module("challenges.template").challenge(9)
    assert broken_checks(caught.value) is None
