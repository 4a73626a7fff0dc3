"""Checks for plain code, predictions, orderings and bugs, in notebooks that have no game."""

# ruff: noqa: E501

import pytest

from course.build import answers
from gamekit.engine.rules import Rules
from gamekit.host import hosted
from gamekit.teaching import Challenges
from gamekit.teaching.mistakes.game_code import GameCode
from gamekit.teaching.mistakes.plain_programs import silent_mistakes
from gamekit.teaching.scoreboard import Scoreboard
from tests.harness import exercises
from tests.harness.cells import Cells
from tests.harness.exercises import COUNTDOWN, GUESS, SORT

GAME = """from gamekit import Game
def start(world): world.lives = {}
def draw(world, screen): pass
{} = Game(start, draw)"""
COUNTING = """def guess(secret):
    n, typed = 0, None
    while typed != secret:
        n += 1
        print("Try", n)
        typed = int(input())"""


def notebook(*cells):
    return Cells(exercises.CHECKS, *(cell for cell in cells if cell != exercises.IMPORTS))


def verdict(number, *cells):
    names = notebook(*cells)
    return names.challenges.check(number, names)


def judged(check, *cells):
    challenges = Challenges()
    challenges.add("A title")(check)
    return challenges.check(1, Cells(*cells))


def states(names):
    board = Scoreboard(names.challenges, names)
    list(board.judge())
    return [each.state for each in board.standings.values()]


@pytest.mark.parametrize(
    ("cells", "state"),
    [(exercises.RIGHT, "solved"), (exercises.WRONG, "unsolved"), (exercises.EMPTY, "unsolved")],
)
def test_the_manuals_lesson_is_judged_with_no_game(cells, state):
    assert states(notebook(*cells)) == [state] * 5


def test_only_the_card_that_plays_waits_for_a_game():
    names = notebook(exercises.GAME_EXAMPLE, *exercises.RIGHT)
    assert states(names) == ["solved"] * 5 + ["waiting"]
    for lives, saw in [(2, "2 lives."), (3, "")]:
        names.run(GAME.format(lives, "game"), "game")
        assert names.challenges.check(6, names).saw == saw


def test_a_check_can_choose_among_games():
    cells = GAME.format(1, "one"), GAME.format(2, "two")
    assert judged(
        lambda trial: [trial.play(game=name).world.lives for name in ("one", "two")] == [1, 2], *cells
    ).passed


@pytest.mark.parametrize(
    ("number", "code", "said"),
    [
        (1, "def guess(secret):\n    input()\n    print(1)", "It ended after 1 question."),
        (1, "def guess(secret):\n    while True:\n        try: int(input('Go? '))\n        except: pass", "It asked again: 'Go? '"),
        (1, COUNTING + "\n    print('Total', n + 1)", "tries at the end: 1."),
        (1, COUNTING, "tries at the end: 1."),
        (1, "def guess():\n    pass", "A function guess with 1 parameter."),
        (1, "def guess(secret):\n    g = input()\n    print(g < secret)", "g came from input, so it is text"),
        (1, "def guess(secret):\n    print(input() + 1)", "input() came from input"),
        (1, "def guess(secret):\n    int('')", "int was given empty text"),
        (1, "def guess(secret):\n    int('2,5')", "A fraction needs float"),
        (1, "def guess(secret):\n    g = 0\n    while g != secret:\n        print('No, that is not it')", "changes g, secret"),
        (2, "def bubble_sort(a):\n    print(a)", "It printed '[]', but returned nothing."),
        (2, "def show(a):\n    print(a)\ndef bubble_sort(a):\n    return show(a) + []", "print only shows a value"),
        (2, SORT.replace("range(end)", "range(end + 1)"), "a[i + 1] asks for index 2, but the last index of a is 1"),
        (2, SORT.replace("- 1, 0, -1", "- 1, 1, -1"), "I called bubble_sort([2, 1])."),
        (2, "tidy = sorted\ndef helper(a): return tidy(a)\ndef bubble_sort(a): return helper(a)", "Yours uses sorted."),
        (2, "def bubble_sort(a):\n    a.sort()\n    return a", "do the sorting yourself"),
        (3, "challenge(3, '024')", "It showed: 0\n2\n4\nYou predicted: 024"),
        (4, "challenge(4, 'print(3, 2, 1, \"Go!\")')", "not one of the lines"),
        (3, "challenge(3, '0, 2, 4')", "You predicted: 0, 2, 4\nThe values are right, but"),
        (4, "challenge(4, 'n = 3')", "This line is missing"),
        (4, f"challenge(4, {COUNTDOWN.replace('    ', '')!r})", "Line 2 ends with a colon"),
        (4, f"n = 3\nchallenge(4, {COUNTDOWN[6:] + chr(10) + 'n = 3'!r})", "NameError"),
        (5, exercises.LARGEST, "step_through(largest, [-4, -2])"),
    ],
)  # fmt: skip
def test_a_wrong_answer_is_told_why(number, code, said):
    found = verdict(number, code)
    assert not found.passed and said in "\n".join([repr(found), *found.hints])


@pytest.mark.parametrize(
    ("number", "code"),
    [
        (1, "import sys, time\n" + GUESS.replace("Your guess", "Zgadnij") + "\n    time.sleep(9)\n    sys.exit()"),
        (1, COUNTING + "\n    print(n, 'tries to find', secret)"),
        (2, SORT.replace("return a", "sorted = a  # Not sort.\n    return sorted")),
        (3, "print = range = None\nchallenge(3, \"  '0'\\n 2  „4” \")"),
        (3, "challenge(3, '0 2 4')\nchallenge(3)"),
        (4, f"challenge(4, {COUNTDOWN.replace('    ', chr(9)).replace('n - 1', 'n-1')!r})"),
    ],
)  # fmt: skip
def test_a_right_answer_of_another_shape_passes(number, code):
    assert (found := verdict(number, code)).passed, found


@pytest.mark.parametrize(
    ("body", "passed"), [("a.sort()", True), ("return sorted(a)", True), ("pass", False), ("return a", False)]
)
def test_the_manual_accepts_a_sort_that_returns_or_works_in_place(body, passed):
    assert judged(notebook().sorts_either_way, f"def bubble_sort(a): {body}").passed == passed


def test_nothing_is_shown_before_a_prediction_and_one_goes_with_its_text():
    names = notebook()
    names.run("challenge(3, '0 2 4')", "card")
    names.run("challenge(3)", "card")
    found = names.challenges.check(3, names)
    assert not found.passed and "4" not in repr(found)


def test_the_code_can_be_stepped_through_only_after_a_prediction():
    names, shown = notebook(), []
    with hosted(show_card=lambda *_: True, show_steps=shown.append):
        names.run("challenge(3)\nchallenge(3, 5)")
    [call] = shown
    assert (call.printed, call.steps[-2].values) == ("0\n2\n4\n", {"n": 2})


@pytest.mark.parametrize(("answer", "is_told"), [("true ŻAK", True), ("false Żak", False)])
def test_a_prediction_that_is_wrong_only_in_its_capitals_is_told_so(answer, is_told):
    names = Cells(exercises.HEAD, "challenges.predict('?', 'print(1 < 2, \"Żak\")')")
    names.run(f"challenge(1, {answer!r})")
    found = names.challenges.check(1, names)
    assert not found.passed and ("Only the capital letters differ" in found.saw) == is_told


def test_a_prediction_in_other_words_is_told_pythons_own():
    names = Cells(exercises.HEAD, "challenges.predict('?', 'print(1 < 2)')", "challenge(1, 'prawda')")
    assert "yes as True" in names.challenges.check(1, names).saw


def test_a_value_can_be_predicted_with_the_notebooks_names():
    names = Cells(exercises.HEAD, "challenges.predict('?', 'a = [SIZE // 2]\\na + [\"x\"]')", "SIZE = 7")
    names.run("challenge(1, '[3,x]')")
    assert names.challenges.check(1, names).passed


def test_ordered_lines_stand_in_for_a_games_rule_and_leave_no_trace():
    order = (
        "challenges.order('?', 'world.lives = 3\\ndef start(world):')(lambda t: t.play().world.lives == 3)"
    )
    names = Cells(
        exercises.HEAD, order, GAME.format(1, "game"), "challenge(1, 'def start(world):\\n world.lives = 3')"
    )
    assert names.challenges.check(1, names).passed
    assert names.game.headless().world.lives == 1


def test_a_bugs_card_gives_no_advice():
    found = verdict(5, "def largest(numbers):\n    return numbers[len(numbers)]")
    assert found.saw == "IndexError: list index out of range"


def test_a_cell_is_run_with_typed_answers_and_leaves_its_names_alone():
    def check(trial):
        run = trial.run("# ages", answers=[12])
        return (run.names["age"], run.numbers, run.questions) == (12, [13], ["Age? "])

    challenges, names = Challenges(), Cells()
    challenges.add("Ages")(check)
    with pytest.raises(OSError, match="stdin"):
        names.run("# Ages\nage = int(input('Age? '))\nprint('Soon', age + 1)")
    assert challenges.check(1, names).passed and "age" not in names


def test_a_function_can_answer_each_question():
    robot = """def robot():
    low, high = 1, 100
    while (reply := input(f"{(middle := (low + high) // 2)}?")) != "yes":
        low, high = (middle + 1, high) if reply == "more" else (low, middle - 1)"""

    def answer(said):
        return "yes" if said == "81?" else "more" if int(said[:-1]) < 81 else "less"

    assert judged(
        lambda trial: trial.run("robot", answers=answer).replies == ["75?", "88?", "81?", ""], robot
    ).passed
    assert (
        "It asked again" in judged(lambda trial: trial.run("robot", answers=lambda said: "more"), robot).saw
    )


def test_steps_are_counted():
    code = "def f(n):\n    for i in range(n):\n        print(i)"
    assert judged(lambda trial: trial.steps("f", 9) - trial.steps("f", 4) == 10, code).passed


def test_comparisons_are_counted_and_a_list_can_be_judged_in_place():
    assert judged(lambda trial: trial.comparisons("bubble_sort", "edcba") == 10, SORT).passed
    assert judged(lambda trial: trial.comparisons("f", range(9), 3) == 4, "def f(a, x): return x in a").passed
    for code, passes in [("def f(a): a.sort()", True), ("def f(a): return sorted(a)", False)]:
        assert judged(lambda trial: trial.cases("f", sorted, [[2, 1]], in_place=True), code).passed is passes


@pytest.mark.parametrize(
    ("code", "word", "uses"),
    [
        ("def f(n): n %= 2", "%", True),
        ("def f(n): return f'{n % 2}'", "%", True),
        ("def f(n): return 'while'", "while", False),
        ("def g(n): return f(n)\ndef f(n): return g(n)", "recursion", True),
        ("def g(n): return n\ndef f(n): return g(g(n))", "recursion", False),
        ("def max(a): return a\ndef f(n): return max(n)", "max", False),
    ],
)
def test_a_construct_is_found_only_where_it_is_used(code, word, uses):
    assert judged(lambda trial: trial.require("f", word), code).passed is uses


@pytest.mark.parametrize(
    ("body", "said"),
    [
        ("g = input()\nif g == 7: pass", "g came from input"),
        ("g = 0\nwhile g != 7: g = input()", "g came from input"),
        ("g = input()\ng = int(g)\nif g == 7: pass", ""),
        ("g = input()\nif g == '7': pass", ""),
        ("n = 3\nwhile n > 0: print(n)", "changes n"),
        ("n = 3\nwhile n > 0: n -= 1", ""),
        ("n = []\nwhile len(n) < 3: n.append(1)", ""),
        ("n = 3\nwhile n > 0: shrink()", ""),
        ("n = 3\nwhile n > 0: break", ""),
    ],
)
def test_a_mistake_that_raises_nothing_is_noticed(body, said):
    source = "def f():\n    " + body.replace("\n", "\n    ")
    found = " ".join(silent_mistakes(source, GameCode(Rules.of_no_game(Cells(source)))))
    assert said in found and bool(found) == bool(said)


def test_the_course_gives_pupils_a_card_without_its_answer():
    card = 'challenge(\n    4,\n    """\nn = 3\n""",\n)'
    assert answers.numbers_in(card) == {4}
    assert [answers.choose(card, solved) for solved in ([], [4])] == ["challenge(4)", card]
