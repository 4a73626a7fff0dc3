"""Tight and large grids. The search is bounded by steps, so these outcomes do not depend on the machine."""

import random

import pytest

from gamekit.wordsearch import PuzzleError, generate, limits
from tests.wordsearch.checker import check, diagonal_share, packing_lists

LISTS = packing_lists()
SURE = [name for name in LISTS if not name.startswith(("dense120-10", "dense120-12"))]

pytestmark = pytest.mark.filterwarnings("ignore::gamekit.wordsearch.PuzzleNotice")


def assert_packs(words, side, seed):
    puzzle = generate(words, width=side, height=side, seed=seed)
    check(puzzle)
    assert [word.text for word in puzzle.words] == words
    assert diagonal_share(puzzle) >= 0.3


def word_families(count):
    """Made-up words with the endings of real ones, so that many begin alike or lie inside others."""
    chance, words = random.Random(1), {}
    while len(words) < count:
        stem = "".join(chance.choice(letters) for letters in ["BCDFGLMNPRST", "AEIOU"] * 3)[
            : chance.randint(5, 6)
        ]
        words |= dict.fromkeys(stem + ending for ending in chance.sample(["", "", "S", "ED", "ING", "ER"], 2))
    return list(words)[:count]


@pytest.mark.parametrize("name", SURE)
def test_the_benchmarks_lists_are_packed_with_every_guarantee(name):
    assert_packs(LISTS[name]["words"], LISTS[name]["width"], seed=0)


@pytest.mark.parametrize("name", ["dense120-12-en", "dense120-12-pl"])
def test_a_fifth_more_letters_than_cells_can_fit_a_small_grid(name):
    assert_packs(LISTS[name]["words"], 12, seed=0)


@pytest.mark.parametrize("seed", range(5))
def test_other_words_than_the_benchmarks_pack_as_tightly(seed):
    words = random.Random(seed).sample(word_families(200), 60)
    while sum(map(len, words)) > 1.05 * 14 * 14:
        words.pop()
    assert_packs(words, 14, seed)


def test_the_most_words_fit_the_largest_grid():
    assert_packs(word_families(limits.WORDS), limits.SIDE, seed=1)


def test_a_request_that_no_size_can_meet_ends_with_advice():
    words = [word * 4 for word in word_families(limits.WORDS)]
    with pytest.raises(PuzzleError, match=r"No room was found .* Use fewer or shorter words"):
        generate(words, seed=1)
