"""Sorting the giraffes: the challenges, the game, and what the text claims."""

import pytest

from gamekit.engine.shapes import Picture
from tests.harness.lessons import LANGUAGES, Lesson, assert_answers, assert_solved_together
from tests.harness.written import assert_bodies, assert_marked, on_card, written

LESSON = "08_giraffe_sort"

pytestmark = pytest.mark.usefixtures("in_notebooks")

SHORTEST = """
best = first
i = first
while i < len(row):
    if row[i] <= row[best]:
        best = i
    i += 1
return best"""
SELECTION = """
for end in range(len(row) - 1, 0, -1):
    best = row.index(max(row[: end + 1]))
    row[best], row[end] = row[end], row[best]"""
BUBBLE = """
for end in range(len(row) - 1, 0, -1):
    for i in range(end):
        if row[i] > row[i + 1]:
            row[i], row[i + 1] = row[i + 1], row[i]"""
LEFTWARDS = """
for done in range(len(row)):
    for i in range(len(row) - 1, done, -1):
        if row[i] < row[i - 1]:
            swap(row, i, i - 1)"""
SHIFTING = """
for i in range(1, len(row)):
    held = row[i]
    while i > 0 and row[i - 1] > held:
        row[i] = row[i - 1]
        i -= 1
    row[i] = held"""
POPPING = """
for i in range(len(row)):
    held, place = row.pop(i), i
    while place and row[place - 1] > held:
        place -= 1
    row.insert(place, held)"""
NEVER_STOPS = LEFTWARDS.replace("len(row) - 1, done, -1", "done, 0, -1")
SMART = """
for walk in range(len(row)):
    swaps = 0
    for i in range(1, len(row) - walk):
        if row[i - 1] > row[i]:
            swap(row, i - 1, i)
            swaps += 1
    if swaps == 0:
        return"""
IN_ORDER = (
    "ok = True\nfor i in range(1, len(row)):\n    if row[i - 1] > row[i]:\n        ok = False\nreturn ok"
)
SPREAD = """
most = 0
for a in row:
    for b in row:
        if a - b > most:
            most = a - b
return most"""
TURN = "for i in range(len(row) // 2):\n    swap(row, i, len(row) - 1 - i)"
FIND = """
low, high = 0, len(row)
while high - low > 1:
    middle = (low + high) // 2
    if row[middle] > height:
        high = middle
    else:
        low = middle
return low if row[low] == height else -1"""

# For each function: its challenge, wrong bodies, and right ones.
BODIES = {
    "shortest": (
        5,
        [
            SHORTEST.replace("return best", "return row[best]"),
            SHORTEST.replace("= first", "= 0"),
            SHORTEST.replace("len(row)", "len(row) - 1"),
            "return row.index(min(row[first:]))",
        ],
        [SHORTEST],
    ),
    "selection_sort": (
        6,
        ["row.sort()", BUBBLE, "for i in range(len(row)):\n    swap(row, i, shortest(row, 0))"],
        [SELECTION, "for i in range(len(row) - 1):\n    swap(row, shortest(row, i), i)"],
    ),
    "is_sorted": (
        7,
        [IN_ORDER.replace(">", ">="), IN_ORDER.replace("1, len", "len"), "return row == sorted(row)"],
        [IN_ORDER, "return all(a <= b for a, b in zip(row, row[1:]))"],
    ),
    "spread": (
        8,
        [
            "return row[-1] - row[0]",
            "return max(row) - min(row)",
            "selection_sort(row)\nreturn row[-1] - row[0]",
        ],
        [SPREAD],
    ),
    "bubble_sort": (
        10,
        [
            SELECTION,
            SHIFTING,
            NEVER_STOPS,
            BUBBLE.replace("(end)", "(end + 1)"),
            BUBBLE.replace("0, -1", "0, -9"),
        ],
        [BUBBLE, LEFTWARDS, SMART],
    ),
    "insertion_sort": (
        11,
        [BUBBLE, SELECTION, NEVER_STOPS, SHIFTING.replace("i > 0", "i > 1"), SHIFTING.replace("while", "if")],
        [SHIFTING, POPPING],
    ),
    "turn_round": (13, [TURN.replace(" // 2", ""), "row.reverse()", "row = row[::-1]"], [TURN]),
    "smart_bubble_sort": (14, [BUBBLE, SHIFTING, SMART.replace("==", ">=")], [SMART]),
    "find": (
        15,
        ["return row.index(height) if height in row else -1", FIND.replace("else -1", "else low")],
        [FIND],
    ),
}


@pytest.mark.parametrize("function", BODIES)
def test_a_function_may_be_written_in_any_right_way(function):
    number, wrong, right = BODIES[function]
    assert_bodies(LESSON, number, function, wrong, right, solved={2, 5, 6} - {number})


EARLY_RETURN = """
def tallest(row):
 best = row[0]
 for height in row:
  if height > best:
   best = height
  return best"""


@pytest.mark.parametrize(
    ("number", "wrong"),
    [(1, "50 4 60"), (3, EARLY_RETURN), (4, "2 20 3 60 4 30"), (9, "10 20 11 21 12 22"), (12, "25")],
)
def test_predictions_and_the_ordering(number, wrong):
    assert_answers(LESSON, number, [on_card(number, wrong)])


def test_the_swap_may_be_mended_in_any_right_way():
    bug = "row[a] = row[b]\n    row[b] = row[a]"
    wrong = [(bug, "a, b = b, a"), (bug, "row[a] = row[b]\n    spare = row[a]\n    row[b] = spare")]
    assert_answers(LESSON, 2, wrong, [(bug, "row[a], row[b] = row[b], row[a]")])


@pytest.mark.parametrize("language", LANGUAGES)
def test_the_answers_hold_together(language):
    assert_solved_together(LESSON, language)


def test_hand_ins_are_marked():
    assert_marked(LESSON, {1, 2, 3, 5, 6}, [written(LESSON, "bubble_sort", SELECTION), on_card(4, "2 3")])


def test_the_row_is_sorted_by_hand_in_the_fewest_swaps():
    play = Lesson(LESSON).game.headless(seed=1)
    for place, height in enumerate(sorted(play.world.row)):
        for index in (play.world.row.index(height), place):
            play.click(54 + 76 * index, 300)
    swaps = play.world.swaps
    assert swaps and f"Smile! Swaps: {swaps}. Fewest possible: {swaps}" in play.texts


@pytest.mark.parametrize(
    ("body", "words"),
    [
        (BUBBLE, "Comparisons: 28 "),
        (POPPING, "Sorted!"),
        ("row.sort()", "Sorted!"),
        ("pass", "Write this robot first!"),
        ("swap(row, 0, 1)", "Not sorted."),
        ("row[0] = None", "Not sorted."),
        ("while row[0] > 0:\n    pass", "Not sorted."),
    ],
)
def test_the_game_says_how_a_robot_did(body, words):
    play = Lesson(LESSON, written(LESSON, "bubble_sort", body)).game.headless(seed=1)
    play.click_button("BUBBLE")
    play.wait(1)
    play.world.clock = 2000
    assert any(words in text for text in play.texts)


@pytest.mark.parametrize("bubble", [BUBBLE, "smart_bubble_sort(row)"])
def test_the_race_goes_as_the_text_says(bubble):
    lesson = Lesson(LESSON, written(LESSON, "bubble_sort", bubble), solved={2, 5, 6, 11, 14})
    play = lesson.game.headless(seed=1)
    play.click_button("RACE")
    for kind in ["MIXED", "NEARLY SORTED", "BACKWARDS"] * 4:
        play.click_button(kind)
        selection, bubbles, insertion = films = play.world.films
        assert all(map(lesson.has_sorted, films))
        assert selection[-1][2] == 66 and selection[-1][3] <= bubbles[-1][3] == insertion[-1][3]
        assert kind != "NEARLY SORTED" or len(insertion) < min(len(selection), len(bubbles))
    counts = [lesson.film_of(lesson.selection_sort, [*range(n)])[-1][2] for n in (5, 10, 20)]
    assert counts == [10, 45, 190]


def test_each_step_of_a_robot_has_its_giraffes_drawn():
    lesson = Lesson(LESSON, solved="all")
    call = lesson.step_through(lesson.selection_sort, [30, 40, 10, 20], draw=lesson.draw_step)
    assert {type(call.picture(step)) for step in range(len(call.shown))} == {Picture}
