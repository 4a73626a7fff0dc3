"""The falling ball's challenges, with answers typed into the lesson's own cells."""

import pytest

from gamekit.engine.shapes import Circle
from tests.harness.lessons import LANGUAGES, Lesson, assert_answers, assert_solved_together

pytestmark = pytest.mark.usefixtures("in_notebooks")

LESSON = "01_falling_ball"
NUMBERS = range(1, 9)
LAST_CHEER = '"Brilliant!",'
CLOCK, LOW, LEFT_HALF, DICE = "world.seconds > 60", "world.y > 300", "mouse.x < world.x", "randint(1, 4) == 4"
LIVES = "lives = 3 - world.missed"
ADDING = "    world.score = world.score + points\n"
ONE_POINT = "    points = 1\n"

# Each challenge's wrong answers, then right ones other than the worked answer.
ANSWERS = {
    1: (
        [("RADIUS = 60", f"RADIUS = {value}") for value in (180, 100, 0, -90, '"90"')],
        [("RADIUS = 60", "RADIUS = 180 / 2")],
    ),
    2: (
        [("SPEED_UP = 20", f"SPEED_UP = {value}") for value in (10, 30, 60, 90)]
        + [("START_SPEED = 50", "START_SPEED = 60")],
        [("SPEED_UP = 20", "SPEED_UP = (90 - 30) / 3")],
    ),
    3: (
        [
            (LAST_CHEER, cheers)
            for cheers in (
                '"Brilliant!", "Wow!"',
                '"Brilliant!", "Wow!", "Wow!"',
                '"Brilliant!", "Wow!" "Yes!"',
                '"Brilliant!" "Wow!", "Yes!"',
                '"Brilliant!", "", " "',
            )
        ],
        [(LAST_CHEER, '"Żółw!", "{Yes}"'), (LAST_CHEER, '"Brilliant! Again!", "🎉"')],
    ),
    4: (
        [
            (CLOCK, "world.seconds < 60"),
            (CLOCK, "world.seconds == 60"),
            (CLOCK, "world.seconds > 30"),
            (CLOCK, "world.score > 60"),
            ('world.finish("Too slow!")', "win(world)"),
            ('world.finish("Too slow!")', 'world.say("Too slow!")'),
            [(f"if {CLOCK}", f"    if {CLOCK}"), ('world.finish("Too', '    world.finish("Too')],
            [(CLOCK, CLOCK), ("world.score >= TARGET_SCORE", "False")],
        ],
        [(CLOCK, "world.seconds >= 60"), (f"if {CLOCK}", f"elif {CLOCK}"), ("Too slow!", "Time!")],
    ),
    5: (
        [
            *((LOW, other) for other in ("world.y < 300", "world.y >= 300", "world.x > 300", "True")),
            ("points = 2", "points == 2"),
            ("points = 2", "world.score = world.score + 2"),
            (ADDING, f"{ADDING}    if {LOW}:\n        points = 2\n"),
        ],
        [("points = 2", "points += 1"), (ONE_POINT, f"    points = 2 if {LOW} else 1\n")],
    ),
    6: (
        [
            *((LEFT_HALF, other) for other in ("mouse.x > world.x", "mouse.x < 320", "mouse.y < world.y")),
            ("choice([-1, 1])  #", "1  #"),
            ("direction = -1", "direction = choice([-1, 1])"),
            ("direction = -1", "pass"),
        ],
        [(LEFT_HALF, "world.x >= mouse.x"), ("choice([-1, 1])  #", "-1 if mouse.x > world.x else 1  #")],
    ),
    7: (
        [
            *((DICE, f"randint(1, {sides}) == 1") for sides in (2, 3, 5, 6)),
            *((DICE, other) for other in ("randint(1, 4)", "randint(0, 4) == 4", "randint(1, 4) == 5")),
            ("length * 2", "length + 2"),
            ("length = length * 2", "length * 2"),
            (f"if {DICE}", 'world.jumps = getattr(world, "jumps", 0) + 1\n    if world.jumps % 4 == 0'),
        ],
        [
            *((DICE, f"randint(1, 4) == {lucky}") for lucky in (1, 2, 3)),
            *(
                (DICE, other)
                for other in ("randint(1, 100) <= 25", "uniform(0, 1) < 0.25", "randint(1, 8) > 6")
            ),
            (f"if {DICE}:\n        length = length * 2", "length *= choice([1, 1, 1, 2])"),
        ],
    ),
    8: (
        [
            *((LIVES, other) for other in ("lives = 3", "lives = 3 - 1", "lives = 4 - world.missed")),
            ('f"Lives left', '"Lives left'),
            ("{lives}", "{world.missed}"),
            ("lives == 0", "lives < 0"),
            ("lives == 0", "lives > 0"),
            ('world.finish("No lives left!")', "win(world)"),
            ('f"Lives left: {lives}"', '"2, then 1"'),
        ],
        [
            ("lives == 0", "world.missed >= 3"),
            ("Lives left: {lives}", "{3 - world.missed} of 3 to go"),
            ("Lives left: {lives}", "Missed {world.missed}, left {lives}"),
        ],
    ),
}


@pytest.mark.parametrize("number", NUMBERS)
def test_right_answers_pass_and_wrong_ones_fail(number):
    assert_answers(LESSON, number, *ANSWERS[number])


@pytest.mark.slow
@pytest.mark.parametrize("number", NUMBERS)
def test_a_challenge_solves_no_other_and_needs_no_other(number):
    assert Lesson(LESSON, solved={number}, language="pl").solved() == {number}
    others = {*NUMBERS} - {number}
    assert Lesson(LESSON, solved=others).solved() == others


@pytest.mark.parametrize("language", LANGUAGES)
def test_all_are_solved_together_in_any_order_of_running(language):
    assert_solved_together(LESSON, language)


@pytest.mark.parametrize(
    "settings",
    [
        {"RADIUS": 2, "JUMP": 0, "TARGET_SCORE": 0, "START_SPEED": 0, "SPEED_UP": -5},
        {"RADIUS": 900, "JUMP": 5000, "TARGET_SCORE": 1, "START_SPEED": 10**6, "COLORS": ["gold"]},
    ],
)
def test_odd_settings_unsolve_only_the_challenges_that_are_about_them(settings):
    lesson = Lesson(LESSON, solved="all")
    lesson.update(settings)
    assert lesson.solved() == {*NUMBERS} - {1, 2}
    assert {name: lesson[name] for name in settings} == settings


def test_a_decimal_comma_in_a_setting_is_told_to_use_a_dot():
    assert "Write 90.0, with a dot" in str(Lesson(LESSON, ("RADIUS = 60", "RADIUS = 90,0")).verdict(1))


def test_huge_balls_stay_under_the_title_of_the_menu():
    shapes = Lesson(LESSON, ("RADIUS = 60", "RADIUS = 180")).game.headless().shapes
    tops = [shape.y - shape.radius for shape in shapes if isinstance(shape, Circle)]
    assert len(tops) == 3 and min(tops) > 115


def test_a_polish_verdict_is_all_polish():
    verdict = Lesson(LESSON, language="pl").verdict(5)
    assert (verdict.expected, verdict.saw) == ("Punkty za tę piłkę: 2", "Punkty za tę piłkę: 1")
