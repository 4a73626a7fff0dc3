"""The word search's challenges, answered in their own cells."""

import json
import runpy
import warnings

import pytest

from gamekit.wordsearch import loads
from tests.harness.lessons import LANGUAGES, Lesson, assert_answers, assert_solved_together

LESSON = "03_word_search"
ALL = set(range(1, 10))

pytestmark = pytest.mark.usefixtures("in_notebooks")

PRAISE = 'f"You found {word}!"'
READINGS = "[text, text[::-1]]"
STRIPES = "if y % 2 == 0:"
POINTS = "world.points += len(word)"
THIRD = "if world.mistakes >= 3:"
UFO = '"x": 1, "y": 2, "d": 3, "l": 3'
SUBSCRIBE = 'game.on("wrong", oops)'

# For each challenge: wrong answers, then right ones.
ANSWERS = {
    1: (
        [("art/alert.svg", "art/sky.svg"), ("art/board.svg", "art/kosmos.svg")],
        [("art/board.svg", "art/preview-ball.png")],
    ),
    2: (
        [
            (PRAISE, 'f"You found {word}! len(word)"'),
            (PRAISE, 'f"You found {word}! 5 letters"'),
            (PRAISE, 'f"You found {len(word)}!"'),
            (PRAISE, "word + len(word)"),
            (PRAISE, PRAISE + ", len(word)"),
            (PRAISE, PRAISE + " + len(word)"),
        ],
        [(PRAISE, 'str(len(word)) + "x " + word.lower()')],
    ),
    3: (
        [("squares[0]", f"squares[{index}]") for index in ("1", "4", "-2", ":-1", "len(squares)")],
        [("squares[0]", "squares[len(squares) - 1]"), ("squares[0]", "squares.pop()")],
    ),
    4: (
        [(READINGS, answer) for answer in ("[text[::-1]]", "text", "[]")],
        [(READINGS, "[text, text]"), (READINGS, "[text[::1]]")],
    ),
    5: (
        [
            ('color = "floralwhite"', 'color = "lightblue"'),
            (STRIPES, "if x % 2 == 0:"),
            (STRIPES, "if y == 0 or 2 or 4:"),
            (STRIPES, "if y in (0, 2, 4):"),
            ('color = "lightblue"', 'color = "lightblu"'),
            ('color = "lightblue"', 'color == "lightblue"'),
        ],
        [("return color", 'return ["pink", "white"][y % 2]'), ('"lightblue"', "(200, 255, 200)")],
    ),
    6: (
        [(POINTS, f"world.points {answer}") for answer in ("+= 1", "+= 5", "= len(word)", "+= word")],
        [(POINTS, "for square in squares: world.points = world.points + 1")],
    ),
    7: (
        [(THIRD, f"if world.mistakes {test}:") for test in ("> 3", ">= 2", "<= 3")],
        [("world.mistakes += 1", "if world.mistakes == 2: world.finish()\n    world.mistakes += 1")],
    ),
    8: (
        [
            (UFO, '"x": 2, "y": 3, "d": 3, "l": 3'),
            (UFO, '"x": 1, "y": 2, "d": 1, "l": 3'),
            (UFO, '"x": 1, "y": 2, "d": 3, "l": 5'),
            ('"t": "ROBOT"},', '"t": "ROBOT"}'),
            ('"t": "ROBOT"', '"t": "UFO"'),
        ],
        [
            ('"words": [', '"words": [{"t": "UFO", "l": 3, "d": 3, "y": 2, "x": 1},'),
            ('"t": "UFO"}', '"t": "UFO"},'),
            ('"t": "UFO"', '"t": "ufo"'),
        ],
    ),
    9: (
        [
            (SUBSCRIBE, ""),
            (SUBSCRIBE, 'game.on("correct", oops)'),
            ("print(letters)", 'print("letters")'),
            ("def oops(letters)", "def oops()"),
            ("world.mistakes += 1", "print(text)"),
        ],
        [
            ('game.on("all found", hooray)', 'game.on("wrong", lambda text: print("No:", text))'),
            ("print(letters)", "for a in letters: print(a)"),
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
    lesson = Lesson(LESSON, solved=solved)
    lesson.update(LETTER_SIZE=-99, HINTS=0, ALERT_SECONDS=0, LINES_PER_PAGE=0, PUZZLE=loads(lesson.MY_FILE))
    assert lesson.solved() == solved


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize(
    ("numbers", "named"),
    [('"x": 2, "y": 3, "d": 3, "l": 3', "x=2, y=3"), ('"x": 1, "y": 2, "d": 1, "l": 3', "d=1")],
)
def test_a_misplaced_word_is_not_given_its_right_numbers(numbers, named, language):
    lesson = Lesson(LESSON, (UFO, numbers), solved={8}, language=language)
    verdict = lesson.verdict(8)
    assert not verdict.passed and named in verdict.saw
    assert not any(map(str.isdigit, verdict.expected + verdict.saw.replace(named, "")))
    with warnings.catch_warnings(record=True) as shown:
        warnings.simplefilter("always")
        runpy.run_path("challenges/v3/word_search.py")
        loads(lesson.MY_FILE)
    assert shown == []


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize(
    ("word", "rows"), [("UFO", ["QQQ", "UFO"]), ("CAT", ["QQQT", "QQAQ", "QCQQ"])], ids=["UFO", "its place"]
)
def test_any_other_puzzle_still_gets_its_notice_of_a_moved_word(word, rows, language):
    Lesson(LESSON, language=language)
    puzzle = {"letters": rows, "words": [{"x": 0, "y": 0, "d": 2, "l": 3, "t": word}]}
    with warnings.catch_warnings(record=True) as shown:
        warnings.simplefilter("always")
        runpy.run_path("challenges/v3/word_search.py")
        loads(json.dumps(puzzle))
    assert len(shown) == 1 and word in str(shown[0].message)


def test_a_return_inside_the_if_is_named():
    verdict = Lesson(LESSON, ("    return color", "        return color"), solved={5}).verdict(5)
    assert "square_color" in verdict.expected and "For row 1 it returns nothing" in verdict.saw


def test_a_subscriber_with_empty_brackets_is_told_that_it_needs_a_name_there():
    verdict = Lesson(LESSON, ("def oops(letters)", "def oops()"), solved={9}).verdict(9)
    assert "I expected def oops(value): but found ()." in str(verdict)
