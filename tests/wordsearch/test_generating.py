"""The guarantees of a made puzzle, held by the independent checker."""

import os
import random
import re
import subprocess
import sys
import unicodedata
from collections import Counter
from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from gamekit.wordsearch import DIFFICULTIES, SHAPES, Puzzle, PuzzleError, Word, generate, limits, loads
from gamekit.wordsearch.alphabets import ALPHABETS
from gamekit.wordsearch.making.generating import rearranged
from tests.wordsearch.checker import ROOT, RUDE, check, diagonal_share, packing_lists, with_notices

LISTS = packing_lists()
VOCABULARY = sorted({word for case in LISTS.values() for word in case["words"]})
ENGLISH = LISTS["usual-15-en"]["words"]
SEEDS = st.integers(0, 10**6)

pytestmark = pytest.mark.filterwarnings("ignore::gamekit.wordsearch.PuzzleNotice")


def texts(puzzle):
    return [word.text for word in puzzle.words]


def advised_size(words, **options):
    with pytest.raises(PuzzleError) as refusal:
        generate(words, **options)
    width, height = re.search(r"(\d+)×(\d+) would do", str(refusal.value)).groups()
    return str(refusal.value), {"width": int(width), "height": int(height)}


@pytest.mark.parametrize(
    ("rows", "fault"),
    [(("CAT", "XXX", "TAC"), "exactly one"), (("CAT", "XUX", "XXM"), "by chance"), (("CAX", "XXX"), "CAT")],
)
def test_the_checker_sees_a_second_copy_a_rude_word_and_a_missing_word(rows, fault):
    puzzle = Puzzle(("CAT", "XXX"), (Word(0, 0, 2, "CAT"),))
    check(puzzle)
    with pytest.raises(AssertionError, match=None if fault == "CAT" else fault):
        check(replace(puzzle, letters=rows))


@given(
    st.lists(st.sampled_from(VOCABULARY), min_size=1, max_size=25, unique=True),
    st.sampled_from(list(DIFFICULTIES)),
    st.sampled_from(SHAPES),
    st.sampled_from(["", "Well done!", "Brawo, świetnie"]),
    SEEDS,
)
def test_any_list_level_shape_and_message_gives_a_sound_puzzle(words, difficulty, shape, message, seed):
    puzzle = generate(words, difficulty=difficulty, shape=shape, message=message, seed=seed)
    check(puzzle)
    assert texts(puzzle) == words
    assert puzzle.message == message.upper()
    assert {word.direction for word in puzzle.words} <= set(DIFFICULTIES[difficulty])
    assert difficulty == "easy" or diagonal_share(puzzle) >= 0.3
    assert loads(puzzle.to_json()) == puzzle


@given(st.lists(st.text("ASTI", min_size=3, max_size=6), min_size=1, max_size=8, unique=True), SEEDS)
def test_words_of_few_letters_that_nest_mirror_and_nearly_swear_stay_sound(words, seed):
    puzzle = generate(words, seed=seed)
    check(puzzle)
    assert texts(puzzle) == words


@settings(max_examples=40)
@given(st.sets(st.integers(0, 7), min_size=1), st.integers(12, 20), st.integers(12, 20), SEEDS)
def test_any_rectangle_and_any_set_of_directions_are_kept_to(directions, width, height, seed):
    puzzle = generate(ENGLISH[:10], width=width, height=height, directions=directions, seed=seed)
    check(puzzle)
    assert (puzzle.width, puzzle.height) == (width, height)
    assert {word.direction for word in puzzle.words} <= directions
    assert directions <= {0, 2, 4, 6} or diagonal_share(puzzle) >= 0.3


@pytest.mark.parametrize("seed", range(5))
def test_directions_are_well_mixed(seed):
    counts = Counter(word.direction for word in generate(VOCABULARY[:40], seed=seed).words)
    assert all(2 <= counts[direction] <= 8 for direction in range(8))


@pytest.mark.parametrize("difficulty", DIFFICULTIES)
def test_an_automatic_size_suits_the_words(difficulty):
    puzzle = generate(ENGLISH, difficulty=difficulty, seed=1)
    assert puzzle.width == puzzle.height
    assert 0.4 <= sum(map(len, ENGLISH)) / puzzle.width**2 <= 0.61


def test_a_side_that_is_left_out_is_chosen():
    puzzle = generate(ENGLISH, width=9, seed=1)
    check(puzzle)
    assert puzzle.width == 9 < puzzle.height


def test_directions_go_by_name_too():
    puzzle = generate(ENGLISH, directions="Right, up-left", seed=1)
    assert {word.direction for word in puzzle.words} == {2, 5}


def test_a_drawn_shape_is_the_grid():
    drawing = ["#######", "###.###", "##...##", "#######"]
    puzzle = generate(["cat", "zebra"], shape=drawing, seed=1)
    check(puzzle)
    assert [re.sub(r"\w", "#", row).replace(" ", ".") for row in puzzle.letters] == drawing


def test_palindromes_nested_words_and_phrases_are_all_hidden():
    words = ["kajak", "kot", "kotek", "dzień dobry", "T-shirt", "it’s"]
    puzzle, notices = with_notices(generate, words, seed=1)
    check(puzzle)
    assert texts(puzzle) == ["KAJAK", "KOT", "KOTEK", "DZIEŃDOBRY", "TSHIRT", "ITS"]
    assert [word.label for word in puzzle.words] == [word.upper() for word in words]
    assert notices == []


def test_repeats_are_merged_with_a_notice_and_keep_both_clues():
    puzzle, [notice] = with_notices(generate, [("ice cream", "cold"), ("Ice-cream", "sweet")], seed=1)
    assert [(word.label, word.clue) for word in puzzle.words] == [("ICE CREAM", "cold; sweet")]
    assert "Ice-cream" in notice


def test_a_word_and_its_reverse_share_their_cells_with_a_notice():
    puzzle, [notice] = with_notices(generate, ["dog", "god"], seed=1)
    assert puzzle.words[0].cells == puzzle.words[1].cells[::-1]
    assert "DOG/GOD" in notice


def test_the_teachers_own_words_are_never_censored():
    puzzle = generate(["class", "Sussex", "shell", "suka"], message="hello", avoid=["class"], seed=1)
    check(puzzle)
    assert texts(puzzle) == ["CLASS", "SUSSEX", "SHELL", "SUKA"]


@pytest.mark.parametrize("seed", range(5))
def test_the_teacher_can_add_words_to_avoid(seed):
    puzzle = generate(ENGLISH, avoid="ea, no; tz", seed=seed)
    assert puzzle.avoid == ("EA", "NO", "TZ")
    check(puzzle)


@pytest.mark.parametrize(
    ("words", "hidden", "alphabet"),
    [
        ("żółw gęś", "ŻÓŁW GĘŚ", "AĄBCĆDEĘFGHIJKLŁMNŃOÓPRSŚTUWYZŹŻ"),
        ("Straße Tür", "STRAẞE TÜR", "ABCDEFGHIJKLMNOPQRSTUVWXYZÄÖÜẞ"),
        ("niño canción", "NIÑO CANCIÓN", "ABCDEFGHIJKLMNOPQRSTUVWXYZÑÁÉÍÓÚ"),
        ("ırmak iğne", "IRMAK İĞNE", "ABCÇDEFGĞHIİJKLMNOÖPRSŞTUÜVYZ"),
        ("ήλιος ταΐζω", "ΗΛΙΟΣ ΤΑΪΖΩ", "ΑΒΓΔΕΖΗΘΙΪΚΛΜΝΞΟΠΡΣΤΥΦΧΨΩ"),
        ("їжа́к пʼять", "ЇЖАК ПЯТЬ", "АБВГҐДЕЄЖЗИІЇЙКЛМНОПРСТУФХЦЧШЩЬЮЯ"),
    ],
    ids=["pl", "de", "es", "tr", "el", "uk"],
)
@pytest.mark.parametrize("form", ["NFC", "NFD"])
def test_each_alphabet_gets_its_capitals_and_its_own_filler(words, hidden, alphabet, form):
    puzzle = generate(unicodedata.normalize(form, words).split(), width=30, height=30, seed=1)
    check(puzzle)
    assert texts(puzzle) == hidden.split()
    assert set("".join(puzzle.letters)) == set(alphabet)


@pytest.mark.parametrize("seed", range(10))
def test_no_accented_letter_gives_its_word_away(seed):
    puzzle = generate(["żółw", "kot", "pies"], seed=seed)
    assert all("".join(puzzle.letters).count(letter) > 1 for letter in "ŻÓŁ")


def test_turkish_that_the_letters_do_not_prove_can_be_named():
    puzzle, [notice] = with_notices(generate, ["çiçek"], seed=1)
    assert texts(puzzle) == ["ÇIÇEK"]
    assert "Turkish" in notice
    assert texts(generate(["çiçek"], language="tr", seed=1)) == ["ÇİÇEK"]


def test_plain_words_are_taken_for_polish_when_the_messages_are(polish):
    puzzle, [notice] = with_notices(generate, ["kot", "pies", "góra"], width=30, height=30, seed=1)
    assert set("".join(puzzle.letters)) == set(ALPHABETS["pl"]) and "--alphabet" in notice
    assert loads(generate(["kot", "pies"]).to_json()).language == "pl"
    assert generate(["cat", "fox"]).language == generate(["cat"], language="en").language == "en"


@pytest.mark.parametrize("language", ALPHABETS)
def test_every_alphabet_has_its_rude_words_kept_out(language):
    # Each lacks only its last letter, and the filler is drawn from these same letters.
    starts = list(dict.fromkeys(word[:-1] for word in sorted(RUDE[language], key=len)[:12]))
    rows = tuple(row.ljust(12, ".") for start in starts for row in (start, ""))
    words = tuple(Word(0, 2 * number, 2, start) for number, start in enumerate(starts))
    for seed in range(10):
        check(Puzzle(rows, words, language=language).filled(seed), copies=False)


@pytest.mark.parametrize("difficulty", DIFFICULTIES)
@pytest.mark.parametrize("message", ["Hi", "Well done", "Reach for the stars"])
def test_a_message_cannot_be_read_before_the_words_are_found(difficulty, message):
    puzzle, notices = with_notices(generate, ENGLISH[:10], message=message, difficulty=difficulty, seed=1)
    assert notices == []
    for grid in rearranged(puzzle, 10, 0):
        check(grid)
        used = {cell for word in grid.words for cell in word.cells}
        marks = "".join(" #"[(x, y) not in used] for y in range(grid.height) for x in range(grid.width))
        message_part = re.match(f"(?: *#){{{len(message.replace(' ', ''))}}}", marks)[0]
        assert max(map(len, message_part.split())) <= (1 if message == "Hi" else 3)


def test_a_message_that_few_words_cannot_break_up_gets_a_notice():
    _, [notice] = with_notices(generate, ["cat"], message="You have done very well indeed", seed=1)
    assert "may be read before" in notice


def test_with_no_seed_others_are_tried_and_with_one_the_refusal_says_so():
    words, tight = ["otter", "zebra", "horse", "hippopotamus"], {"width": 6, "height": 6, "sample": 1}
    unlucky = next(n for n in range(99) if texts(generate(words, sample=1, seed=n)) == ["HIPPOPOTAMUS"])
    puzzle = generate(words, **tight, seed=unlucky, retry=True)
    assert puzzle == generate(words, **tight, seed=puzzle.seed)
    with pytest.raises(PuzzleError, match="Another seed may fit"):
        generate(words, **tight, seed=unlucky)
    unseeded = generate(ENGLISH)
    assert unseeded == generate(ENGLISH, seed=unseeded.seed)


def test_words_that_lie_inside_each_other_in_countless_ways_are_refused():
    with pytest.raises(PuzzleError, match="fewer or shorter words"):
        generate(["a" * length for length in range(2, 51)], seed=1)


def test_a_long_list_can_be_sampled():
    first, second = (texts(generate(VOCABULARY, sample=8, seed=seed)) for seed in (1, 2))
    assert len(first) == len(second) == 8
    assert set(first) != set(second)
    assert set(first + second) <= set(VOCABULARY)


def test_a_word_with_no_clue_in_clue_mode_is_named():
    puzzle, [notice] = with_notices(generate, {"cat": "pet", "dog": ""}, show_clues=True, seed=1)
    assert puzzle.show_clues
    assert "DOG" in notice


def test_a_grid_with_no_room_for_diagonals_says_so():
    _, [notice] = with_notices(generate, ["zebra", "horse"], width=12, height=3, seed=1)
    assert "diagonally" in notice


@pytest.mark.parametrize(
    ("words", "options", "named"),
    [
        (["hippopotamus", "cat"], {"width": 8, "height": 8}, "Too long for this 8×8 grid: HIPPOPOTAMUS."),
        (["elephant"], {"width": 12, "height": 5, "directions": "down"}, "ELEPHANT"),
        (["elephant"], {"width": 6, "height": 6, "shape": "heart"}, "ELEPHANT"),
        (VOCABULARY[:40], {"width": 10, "height": 10}, "No room was found in this 10×10 grid for: "),
        (["cat", "dog"], {"width": 4, "height": 4, "message": "very well done"}, "message"),
    ],
)
def test_what_cannot_fit_is_named_with_a_size_that_does(words, options, named):
    message, size = advised_size(words, seed=1, **options)
    assert named in message
    check(generate(words, seed=1, **options | size))


@pytest.mark.parametrize(
    ("words", "options", "message"),
    [
        ([], {}, "no words"),
        (["cat", "a"], {}, '"a" is too short'),
        (["R2D2"], {}, '"R2D2" has a digit'),
        (["猫咪"], {}, "Latin, Greek and Cyrillic"),
        (["שלום"], {}, "HEBREW"),
        (["cat", 7], {}, '"7" is not a word'),
        (None, {}, "not a word"),
        (["x" * (limits.SIDE + 1)], {}, "Too long for the largest grid, 50×50"),
        ([a + b + "x" for a in "abcdefghijklmnopqr" for b in "abcdefghijklmnopqr"], {}, "at most 300 words"),
        (["cat"], {"width": 51}, '"width" must be a whole number from 1 to 50'),
        (["cat"], {"height": 0}, '"height" must be'),
        (["cat"], {"width": 7.5}, '"width" must be'),
        (["cat"], {"sample": -1}, '"sample" must be'),
        (["cat"], {"difficulty": "evil"}, "easy, medium, hard"),
        (["cat"], {"directions": "sideways"}, '"sideways"'),
        (["cat"], {"directions": []}, "at least one direction"),
        (["cat"], {"shape": "moon"}, '"moon"'),
        (["cat"], {"shape": ["###", "###"], "width": 9}, "sets its own size"),
        (["cat"], {"message": "!!!"}, "no letters"),
    ],
)
def test_a_bad_request_is_refused_with_the_cause(words, options, message):
    with pytest.raises(PuzzleError, match=message):
        generate(words, **options)


def test_seeds_decide_the_puzzle_and_leave_pythons_own_generator_alone():
    state = random.getstate()
    assert generate(ENGLISH, seed=7) == generate(ENGLISH, seed="7") != generate(ENGLISH, seed=8)
    assert generate(ENGLISH) != generate(ENGLISH)
    assert random.getstate() == state


SAME_EVERYWHERE = """
import hashlib
from gamekit.wordsearch import generate
from gamekit.wordsearch.alphabets import ALPHABETS
from gamekit.wordsearch.making.generating import rearranged
from tests.wordsearch.checker import packing_lists

words = packing_lists()["dense105-12-pl"]["words"]
tight = generate(words, width=12, height=12, seed=5)
roomy = generate(words, sample=12, shape="star", message="Brawo", avoid={"ab", "ko", "ża"}, seed=5)
print(hashlib.sha256((tight.to_json() + roomy.to_json()).encode()).hexdigest()[:16])
"""


@pytest.mark.parametrize("hash_seed", ["1", "2"])
def test_a_seed_gives_the_same_puzzle_in_any_process_on_any_machine(hash_seed):
    # A change to this fingerprint changes the puzzles behind the seeds that teachers have noted down.
    environment = os.environ | {"PYTHONHASHSEED": hash_seed}
    printed = subprocess.check_output([sys.executable, "-c", SAME_EVERYWHERE], cwd=ROOT, env=environment)
    assert printed.decode().strip() == "28370fbc23752995"
