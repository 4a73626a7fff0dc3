"""Each challenge's check refuses plausible mistakes, and accepts answers unlike the worked one."""

import re
from functools import partial

import pytest

from tests.harness.cells import code_cells
from tests.harness.lessons import (
    answers,
    assert_answers_work_together,
    assert_challenge,
    changed_answer,
    load_lesson,
    verdict_after,
)

LESSON = "05_your_own_game.ipynb"
answer_with = partial(changed_answer, LESSON)

pytestmark = pytest.mark.usefixtures("in_notebooks")


def test_a_kinder_game_ends_at_the_fifth_rock():
    right = ["def start_score(world): world.score, world.lives = 0, LIVES + 2"]
    assert_challenge(LESSON, 1, wrong=["LIVES = 4", "LIVES = 6", "lives = 5"], right=right)


def test_a_and_d_steer_beside_the_arrows():
    wrong = [
        answer_with(2, '"a" in world.keys', '"a"'),
        answer_with(2, '"a"', '"A"'),
        answer_with(2, '"left" in world.keys or ', ""),
    ]
    right = ['def direction(w): return bool({"d", "right"} & w.keys) - bool({"a", "left"} & w.keys)']
    assert_challenge(LESSON, 2, wrong, right)


def test_round_the_back_wraps_at_both_edges():
    wrong = [answer_with(3, "world.x = 0", "world.x = world.width"), "def keep_on_screen(world): pass"]
    right = [
        "def keep_on_screen(world): world.x %= world.width",
        "def keep_on_screen(world): world.x = (world.x + SIZE / 2) % (world.width + SIZE) - SIZE / 2",
    ]
    assert_challenge(LESSON, 3, wrong, right)


def test_up_and_down_goes_the_right_way_and_stops_at_the_edges():
    wrong = [
        answer_with(4, "world.y -=", "world.y +="),
        answer_with(4, " and world.y > SIZE / 2", ""),
        answer_with(4, "world.height", "world.width"),
    ]
    clamped = """
def steer(world, dt):
    world.x += direction(world) * ROCKET_SPEED * dt
    world.y += (("down" in world.keys) - ("up" in world.keys)) * 200 * dt
    world.y = max(0, min(world.height, world.y))
    keep_on_screen(world)
"""
    assert_challenge(LESSON, 4, wrong, right=[clamped])


def test_hearts_are_rare_and_give_one_life():
    wrong = [
        answer_with(5, " * 10", ""),
        answer_with(5, ' + ["heart"]', ""),
        answer_with(5, "world.lives += 1", "world.score += 1"),
    ]
    right = [
        answer_with(5, "* 10", "* 2"),
        answer_with(5, "* 10", "* 100"),
        answer_with(5, "world.lives += 1", "world.lives = min(LIVES, world.lives + 1)"),
    ]
    assert_challenge(LESSON, 5, wrong, right)


def test_rocks_hunt_from_either_side_and_stars_do_not():
    wrong = [
        answer_with(6, 'thing["kind"] == "rock"', "True"),
        answer_with(6, "< world.x", "> world.x"),
        answer_with(6, "< world.x", "< 320"),
    ]
    right = [answer_with(6, "DRIFT_SPEED * dt", 'abs(world.x - thing["x"]) * 0.3 * dt')]
    assert_challenge(LESSON, 6, wrong, right)


def test_the_shield_lasts_two_seconds_after_each_lost_life():
    wrong = [
        answer_with(7, "world.time + SHIELD_SECONDS", "SHIELD_SECONDS"),
        answer_with(7, "        return", "        world.safe_until = world.time + 2\n        return"),
        answer_with(7, "SHIELD_SECONDS = 2", "SHIELD_SECONDS = 1"),
    ]
    last_hit = """
old_hit_rock = hit_rock
def hit_rock(world):
    if world.time - getattr(world, "last_hit", -9) >= 2:
        world.last_hit = world.time
        old_hit_rock(world)
"""
    assert_challenge(LESSON, 7, wrong, right=[last_hit])


def test_the_answers_work_together():
    assert_answers_work_together(LESSON)


def test_the_answers_pass_whatever_the_settings():
    cells = load_lesson(LESSON)
    cells.run("ROCKET_SPEED, FALL_SPEED, THINGS_PER_SECOND, SIZE, SECONDS_TO_DOUBLE = 5, 900, 50, 200, 1")
    for number, source in answers(LESSON).items():
        cells.run(source)
        verdict = cells.check(number, cells.game)
        assert verdict.passed, verdict


@pytest.mark.parametrize("number", range(1, 8))
def test_a_starting_point_runs_once_switched_on_and_is_not_yet_the_answer(number):
    source = next(cell.source for cell in code_cells(LESSON) if f"check({number}, game)" in cell.source)
    verdict = verdict_after(LESSON, number, re.sub(r"(?m)^# ?", "", source))
    assert not verdict.passed and "Error" not in verdict.saw
