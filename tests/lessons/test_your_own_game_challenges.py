"""The rocket lesson's challenges, answered in their own cells."""

from textwrap import indent

import pytest

from tests.harness.lessons import LANGUAGES, Lesson, assert_answers, assert_solved_together, said

LESSON = "05_your_own_game"
ALL = set(range(1, 12))

pytestmark = pytest.mark.usefixtures("in_notebooks")

SOUND = '        world.sound("coin")'
FLY = 'world.me.vy = MY_SPEED * world.axis("up", "down")'
ROCK_TIME = "if world.every(1):\n        x = randint(20, 620)"
ROCKS = f"""    {ROCK_TIME}
        rock = Thing(x, -30, 44, look="art/rock.svg")
        rock.vy = FALL_SPEED
        world.rocks.append(rock)"""
CRASH = "if world.lives <= 0:"
SHOT = "world.shots.append(shot)"
BUG = "        world.next_life = 5"
TEMPO = "tempo = 1 + world.time / 30"

# For each challenge: wrong answers, then right ones.
ANSWERS = {
    1: (
        [("Thing(320, 380", "Thing(100, 380"), ("art/rocket.svg", "art/duch.svg")],
        [("art/rocket.svg", "art/ghost.svg"), ('60, look="art/rocket.svg"', '200, look="🐸"')],
    ),
    2: (
        [(SOUND, SOUND[4:]), (SOUND, "        world.sound(coin)"), ("world.score += 1", SOUND.strip())],
        [("world.score += 1", 'world.sound("C4")\n        world.score += 5')],
    ),
    3: (said(3, "100", "150", "0"), []),
    4: (
        [
            ('"left", "right")', '"up", "down")'),
            (FLY, FLY.replace("vy", "vx")),
            (FLY, FLY.replace('"up", "down"', '"down", "up"')),
            (FLY, FLY.replace('"up", "down"', '"left", "right"')),
            (FLY, 'if "up" in world.keys: world.me.vy = -99\n    if "down" in world.keys: world.me.vy = 99'),
        ],
        [
            (FLY, 'world.me.y += 3 * world.axis("up", "down")'),
            ('edges="stop")', f'edges="wrap")\n    {FLY}'),
        ],
    ),
    5: (
        [
            ("world.rocks.append(rock)", "world.stars.append(rock)"),
            ("rock.vy = FALL_SPEED", "star.vy = FALL_SPEED"),
            ("art/rock.svg", "art/star.svg"),
            ("rock = Thing(x, -30", "rock = Thing(99, -30"),
            ("rock = Thing(x, -30", "rock = Thing(x, 300"),
            ("if world.every(1):", "if True:"),
            ("if world.every(1):", "if world.every(2):"),
            (f"    {ROCK_TIME}", ""),
            (ROCKS, indent(ROCKS, "    ")),
            ("if world.every(1):", "elif world.every(1):"),
            [("world.rocks.append(rock)", "world.rocks.append(rock) "), ("world.stars.append(star)", "")],
        ],
        [
            ("if world.every(1):", "if world.every(0.5):"),
            ('"art/rock.svg"', '"gray"'),
        ],
    ),
    6: (
        [
            (CRASH, "if rock:"),
            [
                (CRASH, "hits += bool(rock)\n    if hits >= LIVES:"),
                ("def hit_rocks(world):", "hits = 0\ndef hit_rocks(world):\n    global hits"),
            ],
            (CRASH, "if world.lives < 0:"),
            (CRASH, "if world.lives <= 1:"),
            (CRASH, "if LIVES <= 0:"),
            (CRASH, "if world.lives >= 0:"),
        ],
        [('world.sound("hit")', "if world.lives == 0:\n            world.finish()")],
    ),
    7: (
        said(
            7,
            "shots = []\nshot = Thing(320, 380, 10, 30)\nshots.append(shot)\n"
            "shots[0].move(1)\nshot.vy = -250\nprint(round(shot.y))",
        ),
        said(
            7,
            "shot = Thing(320, 380, 10, 30)\nshots = []\nshots.append(shot)\n"
            "shot.vy = -250\nshots[0].move(1)\nprint(round(shot.y))",
        ),
    ),
    8: (
        [
            (SHOT, ""),
            ("shot.vy = -500", "shot.vy = 500"),
            ("shot.vy = -500", ""),
            ("shot.vy = -500", "shot.vy = -1"),
            ("x, y = world.me.x, world.me.y", "x, y = 320, 380"),
            ("x, y = world.me.x, world.me.y", "x, y = world.me.x, -30"),
            [(SHOT, SHOT + " "), ('if name == "space":', "if name:")],
        ],
        [('world.sound("laser")', "world.shots += [Thing(world.me.x, world.me.y - 40, 8, vy=-900)]")],
    ),
    9: (
        [
            ("world.shots.remove(shot)", ""),
            ("world.ripple(rock.x, rock.y)", "world.shots.remove(shot)"),
            ("world.ripple(rock.x, rock.y)", "world.rocks, world.shots = [], []"),
            ("    world.shots.remove(shot)\n            world.sound", "world.shots.remove(shot)\n        id"),
        ],
        [("world.ripple(rock.x, rock.y)", "world.shots.remove(shot); world.rocks.remove(rock)")],
    ),
    10: (
        [(BUG, f"        world.next_life {change}") for change in ("= 10", "+= 1", "*= 2", "= 999")],
        [
            (BUG, "        world.next_life = world.score + 5"),
            (BUG, "        world.next_life = world.next_life + 5"),
        ],
    ),
    11: (
        [
            ("tempo = 1\n", "tempo = 2\n"),
            (TEMPO, "tempo = world.time"),
            (TEMPO, "tempo = 2 + world.time / 30"),
            (TEMPO, "tempo = 1 - world.time / 90"),
            (TEMPO, "tempo = world.time / 30"),
            (TEMPO, "tempo = 1 + world.time"),
            ("tempo = 1\n", "tempo = 1\n    tempo += 0.1\n"),
        ],
        [
            (TEMPO, "tempo = 1 + int(world.time) / 100"),
            (TEMPO, "tempo = 1.1 ** world.time"),
            (TEMPO, "tempo = 1 + world.time // 10"),
            (TEMPO, "tempo = 1 + world.time // 30"),
            (TEMPO, "tempo = min(1.1, 1 + world.time / 20)"),
            ("star.vy = FALL_SPEED", "star.vy = FALL_SPEED + 5 * world.time"),
        ],
    ),
}


@pytest.mark.parametrize("number", ANSWERS)
def test_a_challenge_takes_right_answers_and_no_wrong_ones(number):
    assert_answers(LESSON, number, *ANSWERS[number])


@pytest.mark.parametrize("language", LANGUAGES)
def test_all_are_solved_together(language):
    assert_solved_together(LESSON, language)


@pytest.mark.slow
@pytest.mark.parametrize("number", ALL)
def test_each_answer_solves_its_own_challenge_and_no_other(number):
    assert Lesson(LESSON, solved={number}).solved() == {number}
    assert Lesson(LESSON, solved=ALL - {number}).solved() == ALL - {number}


@pytest.mark.parametrize("solved", [set(), ALL])
def test_odd_settings_change_no_verdict(solved):
    lesson = Lesson(LESSON, ("Thing(320, 380, 60", "Thing(0, 0, 400"), solved=solved)
    lesson.update(STAR_EVERY=0, FALL_SPEED=-5, MY_SPEED=0, LIVES=0)
    assert lesson.solved() == solved


def test_a_missing_speed_is_called_slow():
    verdict = Lesson(LESSON, (FLY, FLY.replace("MY_SPEED * ", "")), solved={4}).verdict(4)
    assert verdict.saw == "You move very slowly."


def test_why_leads_to_the_bug():
    edits = ("EXTRA_LIVES = False", "EXTRA_LIVES = True"), ("STAR_EVERY = 0.7", "STAR_EVERY = 0")
    play = Lesson(LESSON, *edits).game.headless(1)
    play.wait(5)
    assert play.world.lives > 50
    assert play.why("world.lives").function == "extra_life"
