"""The number locks: their challenges, their game, and what their text claims."""

import pytest

from tests.harness.lessons import LANGUAGES, Lesson, assert_answers, assert_solved_together
from tests.harness.written import assert_bodies, assert_marked, on_card, written

LESSON = "09_number_locks"

pytestmark = pytest.mark.usefixtures("in_notebooks")

DIVISORS = "return [n for n in range(1, number + 1) if number % n == 0]"
PAIRED = "return list({d for n in range(1, number + 1) if number % n == 0 for d in (number // n, n)})[::-1]"
DIGITS = "total = 0\nwhile number > 0:\n    total += number % 10\n    number //= 10\nreturn total"
SUBTRACTING = "while a != b:\n    if a > b:\n        a -= b\n    else:\n        b -= a\nreturn a"
EUCLID = "while b:\n    a, b = b, a % b\nreturn a"
BITS = "bits = []\nwhile number:\n    bits.append(number % 2)\n    number //= 2\nreturn bits[::-1]"
FACTORS = """
found = []
for key in range(2, number + 1):
    while number % key == 0:
        found += [key]
        number //= key
return found"""
FIBONACCI = "row = [1, 1]\nwhile len(row) < count:\n    row.append(row[-1] + row[-2])\nreturn row[:count]"

# For each function: its challenge, wrong bodies, and right ones.
BODIES = {
    "divides": (
        2,
        ["return key % number == 0", "return number % key", "print(number % key == 0)"],
        ["if number % key:\n    return False\nreturn True", "return number // key * key == number"],
    ),
    "divisors": (
        4,
        [DIVISORS.replace(" + 1", ""), DIVISORS.replace("(1,", "(0,"), DIVISORS + " + [number]", "return 1"],
        [DIVISORS, PAIRED],
    ),
    "digit_sum": (
        6,
        [DIGITS.replace("//", "/"), DIGITS.replace("> 0", "> 10"), DIGITS.replace("return", "    return")],
        [DIGITS, "return sum(int(digit) for digit in str(number))"],
    ),
    "backwards": (7, ["return str(number)[::-1]"], ["return int(str(number)[::-1])"]),
    "is_perfect": (
        8,
        ["return sum(divisors(number)) == number", "return number in [6, 28]"],
        ["return sum(divisors(number)[:-1]) == number"],
    ),
    "primes_in": (
        10,
        [
            "return [key for key in keys if key % 2]",
            "for key in keys:\n    if not is_prime(key):\n        keys.remove(key)\nreturn keys",
        ],
        ["return list(filter(is_prime, keys))", "return [key for key in keys if len(divisors(key)) == 2]"],
    ),
    "gcd": (
        12,
        [
            EUCLID.replace("a, b = b, a % b", "a = b\n    b = a % b"),
            EUCLID.replace("return a", "return b"),
            "return math.gcd(a, b)",
            "for n in range(a, 0, -1):\n    if a % n == 0 and b % n == 0:\n        return n",
        ],
        [EUCLID, SUBTRACTING, "return gcd(b, a % b) if b else a"],
    ),
    "to_binary": (
        13,
        [BITS.replace("[::-1]", ""), "return [int(bit) for bit in bin(number)[2:]]"],
        [BITS, "return to_binary(number // 2) + [number % 2] if number else []"],
    ),
    "from_binary": (
        14,
        ["return sum(bit * 2**i for i, bit in enumerate(bits))"],
        ["return sum(bit * 2**i for i, bit in enumerate(bits[::-1]))"],
    ),
    "prime_factors": (15, [FACTORS.replace("while", "if")], [FACTORS]),
    "fibonacci": (16, [FIBONACCI.replace("[:count]", ""), FIBONACCI.replace("[1,", "[0,")], [FIBONACCI]),
    "euclid": (
        17,
        [EUCLID, "if b == 0:\n    return a\neuclid(b, a % b)", "return euclid(b, a % b)"],
        ["return euclid(b, a % b) if b else a"],
    ),
}


@pytest.mark.parametrize("function", BODIES)
def test_a_function_may_be_written_in_any_right_way(function):
    number, wrong, right = BODIES[function]
    assert_bodies(LESSON, number, function, wrong, right, solved={2, 4, 9} - {number})


@pytest.mark.parametrize(("language", "word"), [("en", "uses recursion"), ("pl", "jest rekurencja")])
def test_a_card_asks_for_recursion_in_the_pupils_language(language, word):
    lesson = Lesson(LESSON, language=language)
    lesson.run("from math import gcd\ndef euclid(a, b):\n    return gcd(a, b)", "euclid")
    assert word in lesson.verdict(17).expected


@pytest.mark.parametrize(
    ("number", "wrong"),
    [
        (1, "3.4 2 0"),
        (3, "keys = []\nfor key in range(1, 10):\n if key % 3 == 0:\n  keys.append(key)\n  print(keys)"),
        (5, "2 47 2"),
        (11, "2 1 3"),
    ],
)
def test_predictions_and_the_ordering(number, wrong):
    assert_answers(LESSON, number, [on_card(number, wrong)])


def test_the_prime_test_says_yes_to_nine_until_it_is_mended():
    assert Lesson(LESSON).is_prime(9)
    early = "else:\n            return True"
    wrong = [(early, "else:\n            return number != 9"), (early, "else:\n            break")]
    right = [(early, "else:\n            pass"), (early, "elif key * key > number:\n            return True")]
    assert_answers(LESSON, 9, wrong, right)


@pytest.mark.parametrize("language", LANGUAGES)
def test_the_answers_hold_together(language):
    assert_solved_together(LESSON, language)


def test_hand_ins_are_marked():
    assert_marked(LESSON, {1, 2, 3, 4, 9}, [written(LESSON, "gcd", "return 1"), on_card(5, "4")])


@pytest.mark.parametrize("size", ["SMALL", "BIG"])
def test_the_worked_answers_fit_every_riddle(size):
    lesson = Lesson(LESSON, solved="all")
    play = lesson.game.headless(seed=1)
    for _ in range(25):
        play.click_button(size)
        for lock, (numbers, keys, right) in enumerate(play.world.riddles):
            assert right and len({*keys}) == len(keys) <= 20 and {*right} <= {*keys}
            assert sorted(lesson.robot_keys(lock, numbers, keys)) == sorted(right)


def test_the_safe_is_opened_by_hand_and_only_by_the_right_keys():
    lesson = Lesson(LESSON)
    play = lesson.game.headless(seed=1)

    def words_after(*pressed):
        for key in pressed:
            x, y = lesson.key_corner(keys.index(key))
            play.click(x + 30, y + 20)
        play.click_button("OPEN")
        return play.world.words

    for lock in range(5):
        _, keys, right = play.world.riddles[lock]
        wrong = min({*keys} - {*right})
        assert words_after(*right[1:]) == "Keys missing:\n1"
        assert words_after(right[0], wrong) == f"{wrong}\ndoes not fit."
        words_after(wrong)
        assert sum(play.world.opened) == lock + 1
        play.wait(1.5)
    assert {"The safe", "is open!"} <= {*play.texts}


def test_one_press_sends_the_finished_robot_through_the_big_safe():
    play = Lesson(LESSON, solved="all").game.headless(seed=1)
    play.click_button("BIG")
    play.click_button("ROBOT")
    play.wait(22)
    assert all(play.world.opened)


@pytest.mark.parametrize(
    ("lock", "function", "body", "words"),
    [
        (1, "divisors", "pass", "I need your\ndivisors!"),
        (1, "divisors", "return [1]", "Keys missing"),
        (2, "digit_sum", "pass", "I need your\ndigit_sum!"),
        (3, "primes_in", "return keys", "1\ndoes not fit."),
        (4, "gcd", "return 3.5", "There is no\nkey 3.5."),
        (5, "to_binary", "return '101'", "I need your\nto_binary!"),
    ],
)
def test_the_owl_says_why_a_robot_failed(lock, function, body, words):
    play = Lesson(LESSON, written(LESSON, function, body)).game.headless(seed=1)
    play.click_button(str(lock))
    play.click_button("ROBOT")
    play.wait(8)
    assert words in play.world.words and not any(play.world.opened)
