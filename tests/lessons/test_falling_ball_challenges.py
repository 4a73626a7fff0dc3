"""The falling ball's challenges, with answers typed into the lesson's own cells."""

import pytest

from gamekit.engine.shapes import Circle
from tests.harness.lessons import LANGUAGES, Lesson, assert_answers, assert_solved_together, said

pytestmark = pytest.mark.usefixtures("in_notebooks")

LESSON = "01_falling_ball"
NUMBERS = range(1, 13)
LAST_CHEER = '"Brilliant!",'
CLOCK, LOW, LEFT_HALF, DICE = "world.seconds > 60", "world.y > 300", "mouse.x < world.x", "randint(1, 4) == 4"
LIVES = "lives = 3 - world.missed"
ADDING = "    world.score = world.score + points\n"
BUG = "def count_miss(world):\n    world.best = 0"
ONE_POINT = "    points = 1\n"

# Each challenge's wrong answers, then right ones other than the worked answer.
ANSWERS = {
    1: (
        [("RADIUS = 60", f"RADIUS = {value}") for value in (180, 100, 0, -90, '"90"')],
        [("RADIUS = 60", "RADIUS = 180 / 2")],
    ),
    2: (said(2, "180", "speed", "53"), said(2, " 80 ")),
    3: (
        [("SPEED_UP = 20", f"SPEED_UP = {value}") for value in (10, 30, 60, 90)]
        + [("START_SPEED = 50", "START_SPEED = 60")],
        [("SPEED_UP = 20", "SPEED_UP = (90 - 30) / 3")],
    ),
    4: (
        [
            (LAST_CHEER, cheers)
            for cheers in (
                '"Brilliant!", "Wow!"',
                '"Brilliant!", "Wow!", "Wow!"',
                '"Brilliant!", "Wow!" "Yes!"',
                '"Brilliant!" "Wow!", "Yes!"',
                '"Brilliant!", "", " "',
                '"Brilliant!", "wow"  # mine\n    "yes", "cool"',
            )
        ],
        [(LAST_CHEER, '"Żółw!", "{Yes}"'), (LAST_CHEER, '"Brilliant! Again!", "🎉"')],
    ),
    5: (
        said(
            5,
            'score = 3\nif score >= 5:\n    print("You win!")\n    print("Play on!")',
            'score = 3\nif score >= 5:\n    print("Play on!")\nprint("You win!")',
            'if score >= 5:\n    print("You win!")\nscore = 3\nprint("Play on!")',
        ),
        said(5, 'print("Play on!")\nscore = 3\nif score >= 5:\n  print("You win!")'),
    ),
    6: (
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
    7: (
        [
            *((LOW, other) for other in ("world.y < 300", "world.y >= 300", "world.x > 300", "True")),
            ("points = 2", "points == 2"),
            ("points = 2", "world.score = world.score + 2"),
            (ADDING, f"{ADDING}    if {LOW}:\n        points = 2\n"),
        ],
        [("points = 2", "points += 1"), (ONE_POINT, f"    points = 2 if {LOW} else 1\n")],
    ),
    8: (said(8, "0", "4", "2"), []),
    9: (
        [
            (BUG, f"def count_miss(world):\n    {line}")
            for line in ("pass", "world.streak = world.best = 0", "world.streak -= 1")
        ]
        + [("SHOW_STREAK = False", "SHOW_STREAK = True")],
        [(BUG, "def count_miss(world):\n    if world.streak > 0:\n        world.streak = 0")],
    ),
    10: (
        [
            *((DICE, f"randint(1, {sides}) == 1") for sides in (2, 3, 5, 6)),
            *((DICE, other) for other in ("randint(1, 4)", "randint(0, 4) == 4", "randint(1, 4) == 5")),
            ("length * 2", "length + 2"),
            ("length * 2", "JUMP * 2"),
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
    11: (
        [
            *((LEFT_HALF, other) for other in ("mouse.x > world.x", "mouse.x < 320", "mouse.y < world.y")),
            ("choice([-1, 1])  #", "1  #"),
            ("direction = -1", "direction = choice([-1, 1])"),
            ("direction = -1", "pass"),
        ],
        [(LEFT_HALF, "world.x >= mouse.x"), ("choice([-1, 1])  #", "-1 if mouse.x > world.x else 1  #")],
    ),
    12: (
        [
            *((LIVES, other) for other in ("lives = 3", "lives = 3 - 1", "lives = 4 - world.missed")),
            ('f"Lives left', '"Lives left'),
            [(LIVES, "lives -= 1"), ("def miss(world):", "lives = 3\ndef miss(world):\n    global lives")],
            ("{lives}", "{world.missed}"),
            ("lives == 0", "lives < 0"),
            ("lives == 0", "lives > 0"),
            ('world.finish("No lives left!")', "win(world)"),
            ('f"Lives left: {lives}"', '"2, then 1"'),
        ],
        [
            ("lives == 0", "world.missed >= 3"),
            [
                (LIVES, "world.lives -= 1; lives = world.lives"),
                ("world.missed = 0", "world.missed = 0; world.lives = 3"),
            ],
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
    assert lesson.solved() == {*NUMBERS} - {1, 3}
    assert {name: lesson[name] for name in settings} == settings


def test_a_decimal_comma_in_a_setting_is_told_to_use_a_dot():
    assert "Write 90.0, with a dot" in str(Lesson(LESSON, ("RADIUS = 60", "RADIUS = 90,0")).verdict(1))


def test_huge_balls_stay_under_the_title_of_the_menu():
    shapes = Lesson(LESSON, ("RADIUS = 60", "RADIUS = 180")).game.headless().shapes
    tops = [shape.y - shape.radius for shape in shapes if isinstance(shape, Circle)]
    assert len(tops) == 3 and min(tops) > 115


def test_a_polish_verdict_is_all_polish():
    verdict = Lesson(LESSON, language="pl").verdict(7)
    assert (verdict.expected, verdict.saw) == ("Punkty za tę piłkę: 2", "Punkty za tę piłkę: 1")


def test_why_leads_to_the_bug():
    play = Lesson(
        LESSON, ("SHOW_STREAK = False", "SHOW_STREAK = True"), ("JUMP = 130", "JUMP = 500")
    ).game.headless(1)
    play.click_button("SIMPLE")
    play.click_button("START GAME")
    play.click(play.world.x, 1)
    assert "In a row: 1   Best: 1" in play.texts
    play.wait(10)
    assert "In a row: 1   Best: 0" in play.texts
    assert play.why("world.best").line == "world.best = 0"


@pytest.mark.parametrize("solved", [(), "all"])
def test_the_jump_matters_much_more_to_the_robot_than_the_size_as_the_lesson_says(solved):
    lesson = Lesson(LESSON, solved=solved)

    def loss(**settings):
        usual, less = lesson.game.simulate(lesson.aim, lesson.percent_scored, rounds=6, **settings).versions
        assert len({*usual.scores, *less.scores}) > 2
        return usual.average - less.average

    assert loss(JUMP=[130, 80]) > max(15, 2 * abs(loss(RADIUS=[60, 30])))
