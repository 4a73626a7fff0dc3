"""The secret messages: their challenges, their game, and what their text claims."""

import re

import pytest

from gamekit import TextGame
from tests.harness.lessons import LANGUAGES, Lesson, assert_answers, assert_solved_together
from tests.harness.written import assert_bodies, assert_marked, on_card, written

LESSON = "10_secret_messages"

pytestmark = pytest.mark.usefixtures("in_notebooks")

ENCRYPT = 'return "".join(shift(letter, key) for letter in text.upper())'
COUNT = """
counts = {}
for letter in text:
    if letter.isalpha():
        counts[letter] = counts.get(letter, 0) + 1
return counts"""
CRACK = "return (ord(max(ALPHABET, key=secret.count)) - ord(usual)) % 26"
CODEBOOK = 'return " ".join(codebook.get(word, word) for word in text.split(" "))'
REPLACING = "for word in codebook:\n    text = text.replace(word, codebook[word])\nreturn text"
PATTERN = """
for i in range(len(text) - len(pattern) + 1):
    j = 0
    while j < len(pattern) and text[i + j] == pattern[j]:
        j += 1
    if j == len(pattern):
        return i
return -1"""
WORD = """
for x in range(len(rows[0])):
    if word in column(rows, x):
        return x, column(rows, x).find(word), 0, 1
for y, row in enumerate(rows):
    if row.find(word) >= 0:
        return row.find(word), y, 1, 0
return []"""
KNOWN = "for key in range(26):\n    if word in encrypt(secret, 26 - key):\n        return key\nreturn -1"
SPELLS = """
path = [(x + i * dx, y + i * dy) for i in range(len(word))]
return word == "".join(rows[b][a] for a, b in path if 0 <= a < len(rows[0]) and 0 <= b < len(rows))"""
ANYWHERE = """
for dx, dy in [(1, 0), (0, 1), (-1, 0), (0, -1), (1, 1), (1, -1), (-1, 1), (-1, -1)]:
    for n in range(len(rows) * len(rows[0])):
        y, x = divmod(n, len(rows[0]))
        if spells(rows, word, x, y, dx, dy):
            return [x, y, dx, dy]
return []"""

# For each function: its challenge, wrong bodies, and right ones.
BODIES = {
    "encrypt": (
        3,
        [ENCRYPT.replace(".upper()", ""), ENCRYPT.replace("key", "3"), "return shift(text[0], key)"],
        [ENCRYPT, 'return encrypt(text[:-1], key) + shift(text[-1].upper(), key) if text else ""'],
    ),
    "count_letters": (
        5,
        [COUNT.replace(".isalpha()", ""), COUNT.replace("0) + 1", "1)"), "return len(text)"],
        [COUNT, "return {letter: text.count(letter) for letter in ALPHABET}"],
    ),
    "crack": (
        6,
        [CRACK.replace(" % 26", ""), CRACK.replace("usual", '"E"'), CRACK.replace("ALPHABET", "secret")],
        [CRACK, "return max(range(26), key=lambda key: secret.count(shift(usual, key)))"],
    ),
    "decrypt": (
        7,
        ["return encrypt(secret, key)", "return encrypt(secret, 25 - key)"],
        ["return encrypt(secret, -key)"],
    ),
    "use_codebook": (8, [REPLACING, CODEBOOK.replace(".get(word, word)", "[word]")], [CODEBOOK]),
    "find_pattern": (
        11,
        [
            PATTERN.replace(" + 1)", ")"),
            PATTERN.replace("\nreturn", "\n    return"),
            "return text.find(pattern)",
        ],
        [PATTERN, "return len(text.split(pattern)[0]) if pattern in text else -1"],
    ),
    "column": (
        12,
        ["return rows[x]", "return [row[x] for row in rows]"],
        ['return "".join(list(zip(*rows))[x])', 'return "".join(rows)[x :: len(rows[0])]'],
    ),
    "find_word": (
        13,
        [WORD.replace("rows[0]", "rows"), WORD.replace(">= 0", "> 0"), WORD.replace("0, 1", "1, 0")],
        [WORD],
    ),
    "crack_with_word": (14, [KNOWN.replace("26 - ", ""), KNOWN.replace("(26)", "(25)")], [KNOWN]),
    "spells": (
        15,
        [SPELLS.replace("0 <= a", "a"), SPELLS.replace("0 <= b", "b"), SPELLS.replace("[b][a]", "[a][b]")],
        [SPELLS],
    ),
    "find_anywhere": (
        16,
        [ANYWHERE.replace(" (1, -1),", ""), ANYWHERE.replace("(1, 0)", "(1, 0), (0, 0)")],
        [ANYWHERE],
    ),
}


@pytest.mark.parametrize("function", BODIES)
def test_a_function_may_be_written_in_any_right_way(function):
    number, wrong, right = BODIES[function]
    assert_bodies(LESSON, number, function, wrong, right, solved={2, 3, 5, 11, 12, 15} - {number})


EARLY_RETURN = """
def count_pattern(text, pattern):
    count = 0
    for i in range(len(text)):
        if text[i:i + len(pattern)] == pattern:
            count = count + 1
        return count"""


@pytest.mark.parametrize(
    ("number", "wrong"), [(1, "C 3 F"), (4, "2 1 False"), (9, "SPY PYS YS"), (10, EARLY_RETURN)]
)
def test_predictions_and_the_ordering(number, wrong):
    assert_answers(LESSON, number, [on_card(number, wrong)])


def test_the_shift_fails_at_z_until_it_is_mended():
    lesson = Lesson(LESSON)
    assert lesson.shift("A", 3) == "D"
    with pytest.raises(IndexError):
        lesson.shift("Z", 3)
    total, letter = "find(letter) + key", "ALPHABET[place]"
    wrong = [(total, f"{total} % 26"), (letter, "ALPHABET[place % 25]")]
    right = [(letter, "(ALPHABET * 2)[place]"), (total, f"{total}\n        if place > 25: place -= 26")]
    assert_answers(LESSON, 2, wrong, right)


@pytest.mark.parametrize("language", LANGUAGES)
def test_the_answers_hold_together(language):
    assert_solved_together(LESSON, language)


def test_hand_ins_are_marked():
    assert_marked(LESSON, {1, 2, 3, 5, 11}, [written(LESSON, "crack", "return 3"), on_card(4, "2")])


def test_a_secret_is_written_for_a_friend():
    talk = TextGame(Lesson(LESSON, solved={2, 3}).write_secret).headless()
    talk.answer("Zoo, ok?")
    talk.answer(3)
    assert "CRR, RN?" in talk.printed


@pytest.mark.parametrize("language", LANGUAGES)
def test_counting_cracks_every_easy_message_and_only_a_known_word_the_hard_ones(language):
    lesson = Lesson(LESSON, solved="all", language=language)
    usual = lesson.COMMON_LETTERS[0]
    for text in lesson.MESSAGES + lesson.HARD_MESSAGES:
        assert re.fullmatch("[A-Z ]+", text) and lesson.fill(text, 21).count("\n") == 1
        counts = sorted(lesson.count_letters(text).values())
        assert counts[-1] > counts[-2], "A tie would make the robot's luck depend on how it is written."
        secret = lesson.turned(text, 23)
        assert (lesson.crack(secret, usual) == 23) == (text in lesson.MESSAGES)
        assert lesson.crack_with_word(secret, "AGENT") == 23 or text in lesson.MESSAGES


def test_the_wheel_is_turned_by_buttons_and_by_dragging():
    play = Lesson(LESSON).game.headless(seed=1)
    play.press(156, 62)
    play.move(156, 262)
    play.release(156, 262)
    assert play.world.goal % 26 == 13
    while play.world.goal % 26 != play.world.key:
        play.click_button("READ")
        assert not play.world.won
        play.click_button("-1")
    play.click_button("READ")
    assert play.world.won and play.message == f"Cracked! The key is {play.world.key}."


def test_words_are_found_by_dragging_and_by_clicking_either_end():
    lesson = Lesson(LESSON, solved="all")
    play = lesson.game.headless(seed=1)
    play.click_button("WORDS")
    play.click(*lesson.middle_of((0, 0)))
    play.click(*lesson.middle_of((1, 2)))
    assert play.message == "That is not on the list."
    for number, word in enumerate(play.world.words):
        x, y, dx, dy = lesson.find_word(play.world.rows, word)
        first, last = (lesson.middle_of((x + i * dx, y + i * dy)) for i in (0, len(word) - 1))
        if number % 2:
            play.click(*last)
            play.click(*first)
        else:
            play.press(*first)
            play.release(*last)
        assert word in play.world.found
    assert play.world.won


CORE = {2, 3, 5, 6, 11, 12, 13}


@pytest.mark.parametrize(
    ("solved", "edits", "buttons", "message"),
    [
        ((), [], ["ROBOT"], "I need your function crack!"),
        ((), [], ["COUNT"], "I need your function count_letters!"),
        ((), [], ["WORDS", "ROBOT"], "I need your function find_word!"),
        ((), [("find_word", "return [9, -9, 1, 0]")], ["WORDS", "ROBOT"], "The robot cannot find"),
        (CORE, [], ["COUNT", "ROBOT"], "Cracked!"),
        (CORE, [], ["HARD", "ROBOT"], "That makes no sense yet."),
        (CORE, [], ["WORDS", "ROBOT"], "All five are found!"),
        (CORE, [], ["WORDS", "HARD", "ROBOT"], "The robot cannot find"),
        ("all", [], ["HARD", "ROBOT"], "Cracked!"),
        ("all", [], ["WORDS", "HARD", "ROBOT"], "All five are found!"),
    ],
)
def test_the_game_says_how_a_robot_did(solved, edits, buttons, message):
    play = Lesson(LESSON, *(written(LESSON, *edit) for edit in edits), solved=solved).game.headless(seed=1)
    for button in buttons:
        play.click_button(button)
    while play.world.robot:
        play.wait(1)
    assert play.message.startswith(message)


def test_a_plain_function_is_not_sent_to_the_world_for_a_name_that_it_forgot():
    forgetful = written(LESSON, "count_letters", COUNT.replace("counts = {}", ""))
    said = str(Lesson(LESSON, forgetful).verdict(5))
    assert "does not know the name counts" in said and "world." not in said
