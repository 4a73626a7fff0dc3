"""Each of the falling ball's checks refuses plausible wrong answers and accepts different right ones."""

import pytest

from tests.harness.cells import code_cells
from tests.harness.lessons import (
    answers,
    assert_answers_work_together,
    assert_challenge,
    changed,
    verdict_after,
)

pytestmark = pytest.mark.usefixtures("in_notebooks")

LESSON = "01_falling_ball.ipynb"
NUMBERS = range(1, 8)


def awake(number):
    """A challenge's starting point, with its # signs taken away."""
    source = next(cell.source for cell in code_cells(LESSON) if f"check({number}, game)" in cell.source)
    return "\n".join(line[2:] for line in source.splitlines() if line.startswith("# "))


def answer(number):
    return changed(answers(LESSON)[number], f"check({number}, game)", "")


def test_beach_ball():
    assert_challenge(
        LESSON,
        1,
        wrong=[awake(1), "RADIUS = 180", "radius = 90", 'RADIUS = "90"'],
        right=["RADIUS = 180 / 2", 'VARIANTS["zero"]["size"] = 1.5'],
    )


def test_own_cheers():
    assert_challenge(
        LESSON,
        2,
        wrong=[
            awake(2),
            'PRAISE = "Wow"',
            'PRAISE = ["Wow" "Yes"]',
            'PRAISE = ["Wow", "Wow"]',
            "PRAISE = []",
        ],
        right=['PRAISE = PRAISE + ["Żółw!", "{wow}"]', 'PRAISE = "Yes", "Wow"'],
    )


def test_last_second_save():
    mistakes = "world.y < 300", "world.y >= 300", "world.x > 300", "y > 300"
    assert_challenge(
        LESSON,
        3,
        wrong=[awake(3), *(changed(awake(3), "...", question) for question in mistakes)],
        right=["def ball_points(world): return 1 if world.y <= 300 else 2"],
    )


def test_skill_not_luck():
    mistakes = "mouse.x > world.x", "mouse.x < 320", "mouse.y < world.y"
    assert_challenge(
        LESSON,
        4,
        wrong=[
            awake(4),
            *(changed(answer(4), "mouse.x < world.x", question) for question in mistakes),
            changed(answer(4), " and mouse.distance_to(world.x, world.y) < world.radius", ""),
        ],
        right=[changed(awake(4), "choice([-1, 1])", "-1 if mouse.x > world.x else 1")],
    )


def test_lucky_jump():
    def lucky_when(question):
        return changed(answer(5), "randint(1, 4) == 1", question)

    every_fourth = "from itertools import count\nturns = count()\n" + lucky_when("next(turns) % 4 == 0")
    assert_challenge(
        LESSON,
        5,
        wrong=[
            awake(5),
            lucky_when("randint(1, 4)"),
            lucky_when("randint(1, 3) == 1"),
            lucky_when("randint(0, 4) == 1"),
            every_fourth,
            changed(answer(5), "* 2", "+ 2"),
        ],
        right=[
            changed(awake(5), "...", "length *= choice([1, 1, 1, 2])"),
            lucky_when("uniform(0, 1) < 0.25"),
        ],
    )


def test_three_lives():
    assert_challenge(
        LESSON,
        6,
        wrong=[
            awake(6),
            changed(answer(6), "lives > 0", "lives >= 0"),
            changed(answer(6), 'f"You', '"You'),
            changed(answer(6), "{lives}", "{world.missed}"),
            changed(answer(6), "new_ball(world)", ""),
        ],
        right=[
            changed(awake(6), '"You missed it!"', "3 - world.missed")
            + "\n    if world.missed == 3:\n        world.finish()"
        ],
    )


def test_shrinking_ball():
    mistakes = "radius = radius - 10 * world.score", "radius = max(20, 60 - 10 * world.score)", "radius -= 10"
    assert_challenge(
        LESSON,
        7,
        wrong=[awake(7), *(changed(awake(7), "...", line) for line in mistakes)],
        right=["def ball_radius(world): return max(RADIUS - world.score * 10, 20)"],
    )


def test_the_worked_answers_hold_together():
    assert_answers_work_together(LESSON)


@pytest.mark.parametrize("number", NUMBERS)
def test_a_check_does_not_mind_the_pupils_settings_or_language(number, polish):
    silly = "TARGET_SCORE = 1; START_SPEED = 300; SPEED_UP = 200; RADIUS = 10; JUMP = 320; COLORS = ['red']"
    assert not verdict_after(LESSON, number, silly, "set_language('pl')").passed
    verdict = verdict_after(LESSON, number, silly, "set_language('pl')", answer(number))
    assert verdict.passed, verdict


def test_an_unsolved_challenge_says_what_it_did_and_expected_and_saw():
    verdict = verdict_after(LESSON, 1, "RADIUS = 180")
    assert verdict.did == "I started SIMPLE, and measured the ball."
    assert (verdict.expected, verdict.saw) == ("A ball 180 pixels wide.", "A ball 360 pixels wide.")
