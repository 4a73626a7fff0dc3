"""The treasure hunt: its challenges, its game, and what its text claims."""

import pytest

from gamekit import TextGame
from tests.harness.lessons import LANGUAGES, Lesson, assert_answers, assert_solved_together, built_cells
from tests.harness.written import assert_bodies, assert_marked, on_card, written

LESSON = "07_treasure_hunt"

pytestmark = pytest.mark.usefixtures("in_notebooks")

ASK = "int(input())"
GAME = f"""
tries = 0
while True:
    guess = {ASK}
    tries += 1
    if guess == secret:
        break
    print(guess, "is too low" if guess < secret else "is too high")
print("Found", secret, "in", tries)"""
HALVING = """
low, high = 1, 100
while True:
    middle = (low + high) // 2
    answer = dig(middle)
    if answer == "found":
        return middle
    if answer == "higher":
        low = middle + 1
    else:
        high = middle - 1"""
HARD = f"""
for _ in range(7):
    guess = {ASK}
    if guess == secret:
        print("Yes, it was", secret)
        return
    print(hint(guess, secret))
print("It was", secret)"""
WARMTH = 'far = abs(guess - secret)\nreturn "cold" if far > 10 else "warm" if far > 3 else "hot"'
ASK_SQUARE = f"n = 0\nwhile not (n >= 1 and n <= 100):\n    n = {ASK}\nreturn n"
LINEAR = 'n = 0\nanswer = ""\nwhile answer != "found":\n    n = n + 1\n    answer = dig(n)'

# For each function: its challenge, wrong bodies, and right ones.
BODIES = {
    "greet": (
        2,
        ['print("Hi, Ola")', 'name = input()\nprint("Hi, {name}")', 'input()\nprint("Hi, Ola")'],
        ['print("Hi " + input("Who? "))', 'print("Name?")\nn = input()\nprint("HELLO", n.upper())'],
    ),
    "hint": (
        4,
        [
            'if guess > secret:\n    return "higher"\nreturn "lower" if guess < secret else "found"',
            'return "higher" if secret >= guess else "lower"',
            'print("found" if guess == secret else "higher" if guess < secret else "lower")',
        ],
        ['if guess == secret:\n    return "found"\nif guess < secret:\n    return "higher"\nreturn "lower"'],
    ),
    "guessing_game": (
        6,
        [
            GAME.replace(ASK, "input()"),
            GAME.replace("tries = 0", "tries = 1"),
            GAME.replace("too high", "too low"),
            GAME.replace('guess, "is too low" if guess < secret else "is too high"', "hint(secret, guess)"),
            f"guess = {ASK}\nwhile guess != secret:\n    print(hint(guess, secret))",
        ],
        [GAME, GAME.replace("break", "return print(tries)"), GAME.replace(ASK, 'int(input(f"{tries}: "))')],
    ),
    "warmth": (7, [WARMTH.replace("abs", ""), WARMTH.replace("> 3", ">= 3")], [WARMTH]),
    "ask_square": (
        9,
        [
            ASK_SQUARE.replace("and", "or"),
            ASK_SQUARE.replace("<=", "<"),
            ASK_SQUARE.replace("while", "if"),
            ASK_SQUARE.replace("return n", "print(n)"),
        ],
        [ASK_SQUARE, f"while True:\n    n = {ASK}\n    if 0 < n < 101:\n        return n"],
    ),
    "linear_robot": (
        10,
        [
            LINEAR.replace("n = 0", "n = 1"),
            LINEAR.replace("n + 1", "1"),
            LINEAR.replace('"found"', '"Found"'),
            "for n in range(1, 101):\n    dig(n)",
        ],
        [LINEAR, 'for n in range(1, 101):\n    if dig(n) != "higher":\n        return n'],
    ),
    "halving_robot": (
        12,
        [LINEAR, HALVING.replace("//", "/"), HALVING.replace(" + 1", ""), HALVING.replace("higher", "lower")],
        [
            HALVING,
            HALVING.replace("(low + high)", "(low + high + 1)"),
            HALVING.replace("1, 100", "0, 101").replace(" + 1", "").replace(" - 1", ""),
        ],
    ),
    "hard_game": (
        13,
        [GAME, HARD.replace("(7)", "(6)"), HARD.replace('"It was", secret', '"No!"')],
        [HARD],
    ),
    "most_digs": (
        14,
        ["return squares // 2", "n = 0\nwhile squares > 1:\n    squares //= 2\n    n += 1\nreturn n"],
        ["n = 0\nwhile 2**n <= squares:\n    n += 1\nreturn n"],
    ),
}


@pytest.mark.parametrize("function", BODIES)
def test_a_function_may_be_written_in_any_right_way(function):
    number, wrong, right = BODIES[function]
    assert_bodies(LESSON, number, function, wrong, right, solved={4} - {number})


@pytest.mark.parametrize(
    ("number", "wrong", "right"),
    [
        (1, "5 5", '5\n"23"'),
        (5, 'n = 3\nwhile n > 0:\n  n = n - 1\n  print(n)\nprint("Start!")', None),
        (8, "True True True", "False\nTrue\nTrue"),
        (11, "50.5 75.5", "50\n75"),
    ],
)
def test_predictions_and_the_ordering(number, wrong, right):
    assert_answers(LESSON, number, [on_card(number, wrong)], [on_card(number, right)] if right else [])


def test_the_bug_may_be_mended_on_either_line():
    line = "coins - 10"
    assert_answers(LESSON, 3, [(line, 'coins + "-10"'), (line, "15")], [(line, "float(coins) - 10")])


def test_a_wrong_total_is_not_saved_by_other_numbers_that_are_printed():
    line = "left = coins - 10"
    counts = 'for n in range(int(coins)):\n        print("Try", n)\n    left = int(coins) + 10'
    chats = 'left = int(coins) - 10\n    print("Day 1: you found", coins)'
    assert_answers(LESSON, 3, [(line, counts)], [(line, chats)])


@pytest.mark.parametrize("language", LANGUAGES)
def test_the_answers_hold_together(language):
    assert_solved_together(LESSON, language)


def test_hand_ins_are_marked():
    assert_marked(LESSON, {1, 2, 3, 4, 5}, [written(LESSON, "linear_robot", "dig(0)"), on_card(8, "True")])


def test_the_traceback_in_the_text_is_the_real_one():
    with pytest.raises(TypeError) as caught:
        TextGame(Lesson(LESSON).share_gold).headless().answer(25)
    assert any(f"TypeError: {caught.value}" in cell.source for cell in built_cells(LESSON))


def test_halving_by_hand_wins_and_seven_misses_lose():
    lesson = Lesson(LESSON)
    play = lesson.game.headless(seed=1)
    while not play.world.over:
        play.click(*lesson.middle_of((play.world.low + play.world.high) // 2))
    assert "Gold!" in play.world.words and play.world.digs[-1] == play.world.treasure

    play.click_button("NEW GAME")
    play.world.treasure = 100
    for square in [1, 1, *range(2, 10)]:
        play.click(*lesson.middle_of(square))
    assert (play.world.digs, play.world.words) == ([*range(1, 8)], "Too late!\nIt was at 100.")


@pytest.mark.parametrize(
    ("body", "words"),
    [
        (HALVING, "Gold!"),
        ("pass", "robot first"),
        ("dig(50.5)", "square 50.5"),
        ("dig(1)", "found nothing"),
        ("while True:\n    dig(1)", "found nothing"),
    ],
)
def test_the_parrot_says_how_a_robot_did(body, words):
    play = Lesson(LESSON, written(LESSON, "halving_robot", body)).game.headless(seed=1)
    play.click_button("ROBOT 2")
    play.wait(10)
    assert any(words in text for text in play.texts)


def test_the_chart_shows_what_the_text_says():
    lesson = Lesson(LESSON, solved="all")
    play = lesson.game.headless(seed=1)
    play.click_button("CHART")
    linear, halving = play.world.counts
    assert {"Robot 1 found 100 of 100. Most digs: 100", "Robot 2 found 100 of 100. Most digs: 7"} <= {
        *play.texts
    }
    assert 1 <= max(square for square in linear if linear[square] < halving[square]) < 7
    assert lesson.digs_of(lesson.halving_robot, 68) == [50, 75, 62, 68]


def test_the_polish_lessons_hints_are_polish_and_english_ones_still_count():
    lesson = Lesson(LESSON, solved={4}, language="pl")
    assert [lesson.hint(guess, 5) for guess in (1, 9, 5)] == ["więcej", "mniej", "trafione"]
    assert lesson.verdict(4).passed
    lesson.run(
        'def hint(guess, secret): return ["found", "higher", "lower"][(guess < secret) - (guess > secret)]'
    )
    assert lesson.verdict(4).passed
