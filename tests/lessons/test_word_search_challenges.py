"""The word search's challenges, answered in their own cells."""

import json
import runpy
import warnings

import pytest

from gamekit.wordsearch import loads
from tests.harness.lessons import LANGUAGES, Lesson, assert_answers, assert_solved_together, said

LESSON = "03_word_search"
ALL = set(range(1, 13))

pytestmark = pytest.mark.usefixtures("in_notebooks")

PRAISE = 'f"You found {word}!"'
READINGS = "[text, text[::-1]]"
STRIPES = "if y % 2 == 0:"
POINTS = "world.points += len(word)"
THIRD = "if world.mistakes >= 3:"
UFO = '"x": 1, "y": 2, "d": 3, "l": 3'
BUG = "if word > world.longest:"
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
    3: (said(3, "RT", "OO", "O T"), said(3, "'OT'")),
    4: (
        [("squares[0]", f"squares[{index}]") for index in ("1", "4", "-2", ":-1", "len(squares)")],
        [("squares[0]", "squares[len(squares) - 1]"), ("squares[0]", "squares.pop()")],
    ),
    5: (
        [(READINGS, answer) for answer in ("[text[::-1]]", "text", "[]")],
        [(READINGS, "[text, text[::1]]"), (READINGS, "[text[::1]]")],
    ),
    6: (
        [
            ('color = "floralwhite"', 'color = "lightblue"'),
            (STRIPES, "if x % 2 == 0:"),
            (STRIPES, "if y == 0 or 2 or 4:"),
            (STRIPES, "if y in (0, 2, 4):"),
            ('color = "lightblue"', 'color = "lightblu"'),
            ('color = "lightblue"', 'color = "FloralWhite"'),
            ('color = "lightblue"', 'color == "lightblue"'),
        ],
        [("return color", 'return ["pink", "white"][y % 2]'), ('"lightblue"', "(200, 255, 200)")],
    ),
    7: (
        said(
            7,
            'total = 0\nfor letter in "BANANA":\n    if letter in "AEIOU":\n        total += 1\n'
            "    print(total)",
            'for letter in "BANANA":\n    total = 0\n    if letter in "AEIOU":\n        total += 1\n'
            "print(total)",
        ),
        [],
    ),
    8: (
        [(POINTS, f"world.points {answer}") for answer in ("+= 1", "+= 5", "= len(word)", "+= word")],
        [(POINTS, "for square in squares: world.points = world.points + 1")],
    ),
    9: (
        [(THIRD, f"if world.mistakes {test}:") for test in ("> 3", ">= 2", "<= 3")]
        + [
            [
                (THIRD, "mine += 1\n    if mine >= 3:"),
                ("def wrong(world, text):", "mine = 0\ndef wrong(world, text):\n    global mine"),
            ]
        ],
        [("world.mistakes += 1", "if world.mistakes == 2: world.finish()\n    world.mistakes += 1")],
    ),
    10: (
        [
            (BUG, f"if {test}:")
            for test in ("word < world.longest", "len(word) > world.longest", "len(word) > 4", "True")
        ],
        [(BUG, "if len(world.longest) <= len(word):")],
    ),
    11: (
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
    12: (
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
    lesson = Lesson(LESSON, (UFO, numbers), solved={11}, language=language)
    verdict = lesson.verdict(11)
    assert not verdict.passed and named in verdict.saw
    assert not any(map(str.isdigit, verdict.expected + verdict.saw.replace(named, "")))
    with warnings.catch_warnings(record=True) as shown:
        warnings.simplefilter("always")
        runpy.run_path("challenges/v3/word_search.py", run_name="challenges.v3.again")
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
        runpy.run_path("challenges/v3/word_search.py", run_name="challenges.v3.again")
        loads(json.dumps(puzzle))
    assert len(shown) == 1 and word in str(shown[0].message)


def test_a_return_inside_the_if_is_named():
    verdict = Lesson(LESSON, ("    return color", "        return color"), solved={6}).verdict(6)
    assert "square_color" in verdict.expected and "For row 1 it returns nothing" in verdict.saw


def test_a_subscriber_with_empty_brackets_is_told_that_it_needs_a_name_there():
    verdict = Lesson(LESSON, ("def oops(letters)", "def oops()"), solved={12}).verdict(12)
    assert "I expected def oops(value): but found ()." in str(verdict)


@pytest.mark.parametrize(("language", "words"), [("en", ["RABBIT", "ZEBRA"]), ("pl", ["GRUSZKA", "KOT"])])
def test_the_words_that_the_lesson_names_show_the_bug_and_why_leads_to_it(language, words):
    lesson = Lesson(LESSON, ("SHOW_LONGEST = False", "SHOW_LONGEST = True"), language=language)
    play = lesson.game.headless(1)
    for cells in [play.world.missing[word].cells for word in words]:
        play.press(*lesson.middle(play.world, *cells[0]))
        play.release(*lesson.middle(play.world, *cells[-1]))
    assert any(f": {words[1]} " in text for text in play.texts)
    assert play.why("world.longest").conditions[-1] == ("word > world.longest", True)
