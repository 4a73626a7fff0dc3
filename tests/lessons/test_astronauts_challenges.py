"""The challenges of Astronauts vs aliens, with answers typed into the lesson's own cells."""

import pytest

from tests.harness.lessons import LANGUAGES, Lesson, assert_answers, assert_solved_together, said

pytestmark = pytest.mark.usefixtures("in_notebooks")

LESSON = "02_astronauts_vs_aliens"
NUMBERS = range(1, 13)
LIST, GREEN = '[None, "astronaut", "alien"]', '    return "limegreen"'
FIRST, AIR = 'world.craters[0].who = "astronaut"', "world.time_used -= 0.5"
IS_ALIEN, EVERY = 'if crater.who == "alien":', "if world.every(2):"
PICK_AGAIN = "for crater in world.craters:\n            crater.who = choice(OCCUPANTS)"
EMPTY = "    crater.who = None  #"
BUG = "world.points += 5\n    world.points += 2"
CAUGHT = "            catch(world, crater)\n"

# Each challenge's wrong answers, then right ones other than the worked answer.
ANSWERS = {
    1: (
        [("ROUND_SECONDS = 30", f"ROUND_SECONDS = {value}") for value in (10, 5, 40, 0, '"20"', "20,0")],
        [("ROUND_SECONDS = 30", "ROUND_SECONDS = 2 * 10.0")],
    ),
    2: (
        [
            (LIST, other)
            for other in (
                '[None, "alien"]',
                '[None, "astronaut", "alien", "alien", "alien"]',
                '[None, "astronaut", "alien" "alien"]',
                '["None", "astronaut", "alien", "alien"]',
                '[None, "astronaut", "alien", "kosmita"]',
                '[None, "astronaut"] * 2 + ["alien"] * 5',
                '[None, "astronaut"] * 4 + ["alien"] * 9',
                "[]",
            )
        ],
        [(LIST, '["alien", None, "alien", "astronaut"] * 2'), (LIST, f'{LIST} + ["alien"]')],
    ),
    3: (
        [
            *(
                ("part_left > 3 / 4", f"part_left {other}")
                for other in ("< 3 / 4", "> 75", "> 0.7", "== 3 / 4")
            ),
            *(('"blue"', red) for red in ('"red"', '"Red"', '"#F00"', "(255, 0, 0)")),
            ('"blue"', '"niebieski"'),
            (GREEN, f'{GREEN}\n    if part_left > 3 / 4:\n        return "blue"'),
        ],
        [
            ("> 3 / 4", ">= 0.75"),
            ('"blue"', "(200, 0, 200)"),
            (GREEN, f'    if part_left < 3 / 4:\n    {GREEN}\n    return "pink"'),
        ],
    ),
    4: (said(4, "Ada", "1", "Zoe"), said(4, '"Max"')),
    5: (
        said(
            5,
            'crew = ["Ada"]\ncrew.append("Max")\nfor name in crew:\n    print(name)\n    print("Start!")',
            'crew = ["Ada"]\nfor name in crew:\n    print(name)\ncrew.append("Max")\nprint("Start!")',
        ),
        [],
    ),
    6: (
        [
            (FIRST, other)
            for other in (
                'world.craters[1].who = "astronaut"',
                'world.craters[0].who == "astronaut"',
                'world.craters[0] = "astronaut"',
                'crater.who = "astronaut"',
                'for crater in world.craters:\n        crater.who = "astronaut"',
            )
        ],
        [(FIRST, f"    {FIRST}"), (FIRST, 'first = world.craters[0]\n    first.who = "astronaut"')],
    ),
    7: (
        [
            *((AIR, f"world.time_used {other}") for other in ("+= 0.5", "-= 1", "= 0.5", "-= 0,5", "- 0.5")),
            (AIR, "ROUND_SECONDS += 0.5"),
            (AIR, "globals().update(ROUND_SECONDS=ROUND_SECONDS + 0.5)"),
            (EMPTY, f"    {AIR}\n{EMPTY}"),
        ],
        [(AIR, "world.time_used = max(0, world.time_used - 1 / 2)")],
    ),
    8: (
        [
            *((IS_ALIEN, other) for other in ("if crater.who:", 'if crater == "alien":', "if True:")),
            ("            total += 1\n    return total", "            total += 1\n        return total"),
            ("            total += 1\n    return total", "            total = 1\n    return total"),
            ("return total", "return world.aliens"),
        ],
        [("return total", 'return [crater.who for crater in world.craters].count("alien")')],
    ),
    9: (
        [
            (BUG, f"world.points += 5\n    {line}")
            for line in ("", "    world.points += 2", "world.points += 0")
        ],
        [
            (BUG, "world.points += 3\n    world.points += 2"),
            (BUG, "world.points += 5\n        return\n    world.points += 2"),
        ],
    ),
    10: (
        [
            *((EVERY, other) for other in ("if world.every(5):", "if True:", "if world.time_used == 2:")),
            (PICK_AGAIN, "respawn(world)"),
            (PICK_AGAIN, "world.craters[0].who = choice(OCCUPANTS)"),
            (PICK_AGAIN, "crater.who = choice(OCCUPANTS)"),
            (
                PICK_AGAIN,
                "who = choice(OCCUPANTS)\n        for each in world.craters:\n            each.who = who",
            ),
        ],
        [
            (EVERY, "if round(world.time * 60) % 120 == 119:"),
            (PICK_AGAIN, f"for each in world.craters:\n            each.who = choice({LIST})"),
        ],
    ),
    11: (
        [
            ("    pass", f"    return {answer}")
            for answer in (
                "len(world.craters)",
                "count_aliens(world)",
                "4",
                "world.astronauts + world.aliens",
            )
        ]
        + [("    pass", "    print(sum(1 for each in world.craters if each.who))")],
        [("    pass", "    return len([each for each in world.craters if each.who != None])")],
    ),
    12: (
        [
            (CAUGHT, f"{CAUGHT}            respawn(world)\n"),
            ("count_left(world) == 0", "count_aliens(world) == 0"),
            ("count_left(world) == 0", "count_left == 0"),
            ("count_left(world) == 0", "count_left(world) == 1"),
            ("== 0:\n                respawn(world)", "== 0:\n                start(world)"),
        ],
        [
            (
                CAUGHT,
                f"{CAUGHT}            if not any(c.who for c in world.craters):\n{' ' * 16}respawn(world)\n",
            )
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
        {"ZOOM": -1, "ROUND_SECONDS": 0, "CRATER_COUNT": 100, "CRATER_RADIUS": 5, "OCCUPANTS": []},
        {"ZOOM": 9, "ROUND_SECONDS": 10**6, "CRATER_COUNT": 28, "THEME": "garden", "OCCUPANTS": [None]},
    ],
)
def test_odd_settings_unsolve_only_the_challenges_that_are_about_them(settings):
    lesson = Lesson(LESSON, solved="all")
    lesson.update(settings)
    assert lesson.solved() == {*NUMBERS} - {1, 2}
    assert {name: lesson[name] for name in settings} == settings


@pytest.mark.parametrize(
    ("number", "edit", "cure"),
    [
        (7, (AIR, "world.time_used -= 0,5"), "Write 0.5, with a dot"),
        (8, (IS_ALIEN, "if crater.who == alien:"), 'Put it in quotes: "alien"'),
        (
            10,
            (PICK_AGAIN, "crater.who = choice(OCCUPANTS)"),
            "needs a loop here: for crater in world.craters:",
        ),
        (11, ("11:\n    total = 0\n", "11:\n"), "Give it a first value"),
        (6, (FIRST, 'world.craters[0] = "astronaut"'), "Only its .who changes"),
    ],
)
def test_a_slip_in_an_answer_is_told_its_cure(number, edit, cure):
    assert cure in str(Lesson(LESSON, edit, solved={number}).verdict(number))


def test_why_leads_to_the_bug():
    play = Lesson(LESSON, ("SHOW_POINTS = False", "SHOW_POINTS = True"), solved={6}).game.headless(1)
    play.click(play.world.craters[0].x, play.world.craters[0].y)
    assert "Points: 7" in play.texts
    assert play.why("world.points").line == "world.points += 2"


def robots_scores(solved, **settings):
    lesson = Lesson(LESSON, solved=solved)
    result = lesson.game.simulate(lesson.aim, lesson.total_caught, rounds=4, seconds=15, **settings)
    return [version.average for version in result.versions]


@pytest.mark.parametrize("solved", [set(), {*range(1, 10)}, {*range(1, 12)}, {11, 12}, {*NUMBERS}])
def test_more_craters_help_the_robot_until_they_come_by_themselves_as_the_lesson_says(solved):
    few, many = robots_scores(solved, CRATER_COUNT=[4, 12])
    assert many / few == pytest.approx(1, abs=0.08) if 12 in solved else many / few > 1.12


@pytest.mark.parametrize("solved", [(), "all"])
def test_small_craters_are_harder_only_for_a_shaky_robot_as_the_lesson_says(solved):
    big, small = robots_scores(solved, CRATER_RADIUS=[39, 15])
    assert small / big > 0.9
    big, small = robots_scores(solved, CRATER_RADIUS=[39, 15], error=12)
    assert small / big < 0.75
