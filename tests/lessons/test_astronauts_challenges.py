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

LESSON = "02_astronauts_vs_aliens.ipynb"
answer_with = partial(changed_answer, LESSON)

pytestmark = pytest.mark.usefixtures("in_notebooks")


def test_invasion_needs_half_aliens_and_equal_quarters():
    wrong = [
        'OCCUPANTS = ["astronaut", "alien"]',
        'OCCUPANTS = [None, "astronaut", "alien", "alien", "alien"]',
    ]
    assert_challenge(LESSON, 1, wrong, right=['OCCUPANTS = ["alien", None, "alien", "astronaut"] * 3'])


def test_head_count_needs_the_whole_list_and_the_given_kind():
    wrong = [answer_with(2, "    return", "        return"), answer_with(2, "== who", '== "alien"')]
    right = ['def count(craters, who): return [crater["who"] for crater in craters].count(who)']
    assert_challenge(LESSON, 2, wrong, right)


def test_no_hands_respawns_after_the_last_character_and_no_sooner():
    wrong = [
        answer_with(3, "if board_is_empty(world)", "if True"),
        answer_with(3, '        if crater["who"]:', '        if crater["who"] == "alien":'),
        answer_with(3, "respawn(world)", "start(world)"),
    ]
    in_update = """
old_update = update
def update(world, dt):
    old_update(world, dt)
    if not any(crater["who"] for crater in world.craters):
        respawn(world)
"""
    assert_challenge(LESSON, 3, wrong, right=[in_update])


def test_plenty_of_time_takes_any_new_colour_for_the_first_quarter():
    wrong = [answer_with(4, "> 3 / 4", "< 1"), answer_with(4, "deepskyblue", "red")]
    assert_challenge(LESSON, 4, wrong, right=[answer_with(4, "> 3 / 4:", ">= 0.75:").replace("deepsky", "")])


def test_extra_oxygen_lengthens_the_round_for_astronauts_alone():
    wrong = [answer_with(5, "-= 0.5", "+= 0.5"), answer_with(5, 'who == "astronaut"', "who")]
    right = [answer_with(5, "-= 0.5", "= max(0, world.time_used - 1 / 2)")]
    assert_challenge(LESSON, 5, wrong, right)


def test_restless_changes_every_occupant_every_two_seconds_in_place():
    choose = 'crater["who"] = choice(OCCUPANTS)'
    wrong = [
        answer_with(6, "        world.waited = 0\n", ""),
        answer_with(6, "world.waited >= 2", "world.waited == 2"),
        answer_with(6, choose, "respawn(world)"),
        answer_with(6, choose, f"pass\n        {choose}"),
    ]
    without_new_state = """
old_update = update
def update(world, dt):
    if world.time // 2 != max(0, world.time - dt) // 2:
        for crater in world.craters:
            crater["who"] = choice(OCCUPANTS)
    old_update(world, dt)
"""
    assert_challenge(LESSON, 6, wrong, right=[without_new_state])


def test_radar_finds_the_nearest_occupied_crater():
    wrong = [
        answer_with(7, 'crater["who"] and ', ""),
        answer_with(7, "distance < best_distance", "distance > best_distance"),
        answer_with(7, 'dist((x, y), (crater["x"], crater["y"]))', 'abs(x - crater["x"])'),
    ]
    with_min = """
def nearest(craters, x, y):
    return min((c for c in craters if c["who"]), key=lambda c: (c["x"]-x)**2 + (c["y"]-y)**2, default=None)
"""
    assert_challenge(LESSON, 7, wrong, right=[with_min])


def test_the_answers_work_together():
    assert_answers_work_together(LESSON)


def test_the_answers_pass_whatever_the_settings():
    cells = load_lesson(LESSON)
    cells.run("ROUND_SECONDS, CRATER_COUNT, CRATER_RADIUS, THEME = 1, 4, 80, GARDEN")
    for number, source in answers(LESSON).items():
        cells.run(source.replace(f"check({number}, game)", f"verdict = check({number}, game)"))
        assert cells.verdict.passed, cells.verdict
    assert (cells.ROUND_SECONDS, cells.CRATER_COUNT) == (1, 4)


@pytest.mark.parametrize("number", [1, 3, 4, 5, 6])
def test_a_starting_point_runs_once_switched_on_and_is_not_yet_the_answer(number):
    source = next(cell.source for cell in code_cells(LESSON) if f"check({number}, game)" in cell.source)
    verdict = verdict_after(LESSON, number, re.sub(r"(?m)^# ?", "", source))
    assert not verdict.passed and "Error" not in verdict.saw
