"""Puzzle files, as people save, paste and break them."""

import contextlib
import json
import unicodedata

import pytest
from hypothesis import given
from hypothesis import strategies as st

from gamekit.wordsearch import PuzzleError, generate, limits, load, loads
from gamekit.wordsearch.remarks import remarks
from tests.wordsearch.checker import DATA, ROOT, check, with_notices

SAMPLE = (ROOT / "puzzles/sample.json").read_text("utf-8")
SHIPPED = sorted((ROOT / "puzzles").glob("*.json"))
CAT = {"x": 0, "y": 0, "d": 2, "l": 3, "t": "CAT"}


def small(letters=("CAT", "XYZ", "QQQ"), fields=(), **word):
    return json.dumps({"letters": letters, "words": [CAT | word], **dict(fields)}, ensure_ascii=False)


def test_the_pasted_puzzle_becomes_the_corrected_sample_with_a_notice_of_each_repair():
    puzzle, notices = with_notices(load, DATA / "puzzle-as-pasted.json")
    assert (puzzle.width, puzzle.height) == (10, 9)
    assert puzzle.to_json() == SAMPLE
    assert notices == [
        "Curly or single quotes were read as straight double quotes.",
        "Each … was read as three dots.",
        "GRUSZKA is not at x=0, y=0, d=2. It was moved to x=0, y=8, d=2, where the grid spells it.",
    ]


@pytest.mark.parametrize("path", SHIPPED, ids=lambda path: path.name)
def test_a_shipped_puzzle_loads_silently_and_keeps_every_guarantee(path):
    puzzle, notices = with_notices(load, path)
    assert notices == remarks(puzzle) == []
    assert puzzle.to_json() == path.read_text("utf-8")
    check(puzzle.filled(1))


def test_the_shipped_puzzles_use_both_languages_and_all_eight_directions():
    puzzles = [load(path) for path in SHIPPED]
    assert {puzzle.language for puzzle in puzzles} >= {"en", "pl"}
    assert {word.direction for puzzle in puzzles for word in puzzle.words} == set(range(8))


@pytest.mark.parametrize("ending", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"])
def test_any_unicode_encoding_and_line_end_loads_silently(encoding, ending):
    assert with_notices(loads, SAMPLE.replace("\n", ending).encode(encoding)) == (loads(SAMPLE), [])


def test_windows_1250_loads_with_a_notice():
    puzzle, [notice] = with_notices(loads, SAMPLE.encode("cp1250"))
    assert puzzle == loads(SAMPLE)
    assert "Windows-1250" in notice


@pytest.mark.parametrize(
    ("words", "page"),
    [
        *(("żółw łąka śnieg", page) for page in ["cp1250", "latin2", "cp852"]),
        ("Käse Tür Straße", "cp1252"),
        ("Käse Tür Straße", "mac-roman"),
        ("niño canción árbol", "cp1252"),
        ("ışık çiçek dağ", "cp1254"),
        ("élève forêt garçon", "cp1252"),
        ("θάλασσα ήλιος", "cp1253"),
        ("їжак сонце", "cp1251"),
    ],
)
@pytest.mark.filterwarnings("ignore")
def test_a_puzzle_in_its_alphabets_old_code_page_loads(words, page):
    for puzzle in (generate(words.split(), seed=seed) for seed in range(5)):
        assert loads(puzzle.to_json().replace("ẞ", "ß").encode(page)) == puzzle


def test_the_pasted_puzzle_loads_in_windows_1250_too():
    pasted = (DATA / "puzzle-as-pasted.json").read_text("utf-8").encode("cp1250")
    assert (
        with_notices(loads, pasted)[0] == with_notices(loads, pasted, encoding="cp1250")[0] == loads(SAMPLE)
    )


def test_a_label_that_is_not_the_word_gets_a_notice():
    puzzle, [notice] = with_notices(loads, small(label="HORSE"))
    assert puzzle.words[0].label == "HORSE" and '"HORSE"' in notice and "CAT" in notice
    assert with_notices(loads, small(label="c-a t!"))[1] == []


def test_windows_1250_capitals_that_are_valid_utf_8_too_are_read_as_polish():
    puzzle, _ = with_notices(loads, small(["STÓŁ", "RÓŻA"], t="STÓŁ", l=4).encode("cp1250"))
    assert puzzle.letters == ("STÓŁ", "RÓŻA")


@pytest.mark.parametrize(
    ("text", "repair"),
    [
        (SAMPLE.replace('"', "”"), "quotes"),
        (SAMPLE.replace('"', "'"), "quotes"),
        (SAMPLE.replace('"letters"', "„letters”"), "quotes"),
        (SAMPLE.replace(" ", "\u00a0"), "spaces"),
        (SAMPLE.replace(": ", ":\u202f\u200b"), "spaces"),
        (SAMPLE.replace("...", "…"), "three dots"),
        (SAMPLE.replace('"}', '",}').replace("\n  ]", ",\n  ]"), "comma"),
        (SAMPLE.lower(), "capitals"),
        (unicodedata.normalize("NFD", SAMPLE), "accents"),
        (SAMPLE.replace('"l": 4', '"l": "4"'), "Numbers"),
        (SAMPLE.replace('"GRUSZKA..."', '"GRUSZKA... "'), "Stray spaces"),
        (f"```json\n{SAMPLE}```", "```"),
        ("// Monday's class\n" + SAMPLE.replace('KA..."', 'KA..." // the "last" row'), "Comments"),
    ],
    ids=lambda value: value if len(value) < 20 else "",
)
def test_a_repair_gives_the_clean_puzzle_and_one_notice(text, repair):
    puzzle, [notice] = with_notices(loads, text)
    assert puzzle == loads(SAMPLE)
    assert repair in notice


def test_repairs_leave_the_inside_of_a_clue_alone():
    clue = "It says “miaow”… see a//b, ] or ,}"
    puzzle, _ = with_notices(loads, small(clue=clue)[:-1] + ",}")
    assert puzzle.words[0].clue == clue


def test_a_misplaced_palindrome_is_moved_to_its_one_place():
    puzzle, [notice] = with_notices(loads, small(["XYZ", "EYE"], t="EYE"))
    assert set(puzzle.words[0].cells) == {(0, 1), (1, 1), (2, 1)}
    assert "EYE" in notice


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (small(["CAT", "XY", "QQQ"]), 'Row 2, "XY", has length 2, but other rows have length 3'),
        (small(["CAT", "X1Z"]), 'Row 2, "X1Z", has "1"'),
        (small(["CAT", 7]), "Row 2 .* must be text"),
        (small(["CAT", "猫猫猫"]), "Latin, Greek or Cyrillic"),
        (small(t="DOG"), "DOG is not at x=0, y=0, d=2, or anywhere else"),
        (small(t="DOG", x=2), "DOG runs off the grid"),
        (small(["CA.", "..."]), "CAT is not at"),
        (small(["XYZ", "CAT", "CAT"]), "CAT .* several other places"),
        (small(["ATC", "XYZ"], x=-1), "CAT runs off the grid"),
        (small(d=8), "CAT has direction 8"),
        (small(d=-1), "CAT has direction -1"),
        (small(l=4), 'CAT has length 3, but its "l" says 4'),
        (small(x=None), 'CAT has no "x"'),
        (small(x=0.5), '"x" of CAT must be a whole number'),
        (small(x=True), '"x" of CAT must be a whole number'),
        (small(x=float("nan")), '"x" of CAT must be a whole number'),
        (small(t=""), "Word 1 must be an object"),
        (small(fields={"show_clues": "no"}), "true or false"),
        (small(fields={"language": "Klingon"}), "not a language code"),
        (small(fields={"words": []}), 'needs "words"'),
        (small()[:-1] + ', "letters": []}', '"letters" is given twice'),
        (SAMPLE.replace('"JAJO"},', '"JAJO"}'), "broken at line 16"),
        (SAMPLE[:200], "broken at line 14"),
        ("[]", "JSON object"),
        (small(clue="\ufffdaba"), "Line 1 lost a letter"),
        (" \n", "empty"),
        (b"\x89PNG\r\n\x1a\n\x00\x00", "not a text file"),
    ],
    ids=lambda value: str(value)[-30:],
)
def test_a_fault_is_named_with_its_word_or_line(text, message):
    with pytest.raises(PuzzleError, match=message):
        loads(text)


def test_a_refusal_is_a_value_error_that_a_notebook_shows_without_a_traceback(folder):
    with pytest.raises(ValueError) as refusal:
        load("lost.json")
    assert refusal.value._render_traceback_() == ['PuzzleError: There is no file called "lost.json".']
    with pytest.raises(PuzzleError, match="cannot be read"):
        load(folder)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (" " * (limits.FILE_BYTES + 1), "limit is 2 MB"),
        ("[" * 100_000, "nested too deeply"),
        (small(["CAT"] * (limits.FILE_SIDE + 1)), "100×100"),
        (small(["CAT".ljust(limits.FILE_SIDE + 1, ".")]), "100×100"),
        (small(fields={"words": [CAT] * (limits.FILE_WORDS + 1)}), "1000 words"),
        (small(clue="x" * (limits.TEXT_LENGTH + 1)), "500 characters"),
        (small().replace('"x": 0', '"x": ' + "9" * 100_000), "whole number"),
    ],
    ids=["bytes", "nesting", "rows", "columns", "words", "clue", "digits"],
)
def test_input_past_a_limit_is_refused(text, message):
    with pytest.raises(PuzzleError, match=message):
        loads(text)


def test_the_largest_grid_loads_and_fills():
    rows = ["CAT".ljust(limits.FILE_SIDE, "."), *["." * limits.FILE_SIDE] * (limits.FILE_SIDE - 1)]
    check(loads(small(rows)).filled(1))


@pytest.mark.parametrize("seed", range(20))
def test_dots_get_polish_filler_that_spells_nothing_extra(seed):
    puzzle = loads(SAMPLE)
    filled = puzzle.filled(seed)
    check(filled)
    before, after = "".join(puzzle.letters), "".join(filled.letters)
    filler = {new for old, new in zip(before, after, strict=True) if old == "."}
    assert {"Ł", "Ń"} <= filler <= set("AĄBCĆDEĘFGHIJKLŁMNŃOÓPRSŚTUWYZŹŻ")
    assert filled == puzzle.filled(seed) != puzzle.filled(seed + 1)


@pytest.mark.parametrize("seed", range(20))
def test_dots_never_complete_a_rude_word_a_copy_or_a_word_to_avoid(seed):
    rows = ["CAT.", "CA..", "TI..", "DUP.", "CO.."]
    check(loads(small(rows, {"avoid": ["coa", "cot"]})).filled(seed))


def test_every_optional_field_survives_saving():
    words = {"ice cream": 'Cold, "sweet" <b>', "kedi": "\\"}
    options = {"title": "T & Ż", "message": "Well done!", "avoid": ["zzz"], "language": "tr"}
    puzzle = generate(words, seed=1, shape="heart", show_clues=True, **options)
    assert with_notices(loads, puzzle.to_json()) == (puzzle, [])


def test_a_plain_puzzle_is_saved_with_only_the_required_fields():
    fields = json.loads(generate(["cat", "żółw"], seed=1).to_json())
    assert list(fields) == ["letters", "words"]
    assert [list(word) for word in fields["words"]] == [list("xydlt")] * 2


@pytest.mark.filterwarnings("ignore")
@given(
    st.integers(0, len(SAMPLE)), st.integers(0, 8), st.text("\"“”'{}[],:\\/ \n\t.…-09aŻ\u0301", max_size=4)
)
def test_any_slip_of_the_hand_gives_a_refusal_or_a_puzzle_that_spells_its_words(start, length, typed):
    with contextlib.suppress(PuzzleError):
        puzzle = loads(SAMPLE[:start] + typed + SAMPLE[start + length :])
        for word in puzzle.words:
            assert "".join(puzzle.letters[y][x] for x, y in word.cells) == word.text
