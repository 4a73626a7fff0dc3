"""Worksheets, read back from the PDF."""

import io
import re
from itertools import pairwise

import pytest
from pypdf import PdfReader
from reportlab.pdfbase.pdfmetrics import stringWidth

from gamekit.wordsearch import PuzzleError, generate, load, worksheet
from gamekit.wordsearch.making.generating import rearranged
from gamekit.wordsearch.sheets.fonts import REGULAR
from tests.wordsearch.checker import ROOT, check, packing_lists, places, with_notices

PETS = {"cat": "It purrs", "guinea pig": "It squeaks", "parrot": "It talks"}
MANY = sorted({word for case in packing_lists().values() for word in case["words"]})

pytestmark = pytest.mark.filterwarnings("ignore::gamekit.wordsearch.PuzzleNotice")


def pages(puzzle, **options):
    return PdfReader(io.BytesIO(worksheet(puzzle, **options))).pages


def pieces(page):
    """Each piece of text, with where it starts on the page."""
    found = []

    def note(text, matrix, own, *_):
        if text.strip():
            found.append((text.strip(), matrix[4] + own[4], matrix[5] + own[5]))

    page.extract_text(visitor_text=note)
    return found


def words_on(page):
    return " ".join(page.extract_text().split())


def grid_on(page, puzzle):
    """The rows of a sheet's grid, whose letters are drawn one by one in reading order."""
    cells = puzzle.width * puzzle.height
    letters = re.search(rf"[↓↘→↗↑↖←↙](\w{{{cells}}})", "".join(page.extract_text().split()))[1]
    return tuple(letters[start : start + puzzle.width] for start in range(0, cells, puzzle.width))


def test_a_sheet_has_a_title_name_line_grid_and_words_and_the_key_has_its_own_page():
    puzzle = generate(PETS, title="Our pets", seed=1)
    sheet, key = pages(puzzle)
    assert all(text in words_on(sheet) for text in ["Our pets", "Name:", "Find 3 words", "GUINEA PIG"])
    assert grid_on(sheet, puzzle) == puzzle.letters
    assert "Answer key" in words_on(key)
    assert "Answer key" not in words_on(sheet)
    assert len(pages(puzzle, key=False)) == 1


def test_the_key_sets_exactly_the_answers_letters_in_bold():
    puzzle = generate(PETS, seed=1)
    bold = []

    def note(text, _matrix, _own, font, _size):
        if font and "Bold" in font["/BaseFont"]:
            bold.extend(text.split())

    pages(puzzle)[1].extract_text(visitor_text=note)
    cells = sorted({(y, x) for word in puzzle.words for x, y in word.cells})
    assert "".join(bold) == "Wordsearch" + "".join(puzzle.letters[y][x] for y, x in cells)


def test_a_clue_sheet_gives_away_neither_words_nor_message():
    sheet, key = map(words_on, pages(generate(PETS, show_clues=True, message="Well done", seed=1)))
    assert "2. It squeaks (6,3)" in sheet
    assert "GUINEA PIG" not in sheet and "WELL DONE" not in sheet
    assert "2. GUINEA PIG" in key and "WELL DONE" in key


@pytest.mark.parametrize(("paper", "size"), [("A4", (595, 842)), ("letter", (612, 792))])
def test_the_paper_is_a4_or_letter(paper, size):
    box = pages(generate(PETS, seed=1), paper=paper)[0].mediabox
    assert (round(box.width), round(box.height)) == size


@pytest.mark.parametrize(
    "words",
    [
        "żółć gęślą jaźń",
        "Straße Bär Öl Tür",
        "niño canción así",
        "ırmak iğne şişe",
        "ήλιος ταΐζω",
        "їжак ґанок є́нот",
    ],
    ids=["pl", "de", "es", "tr", "el", "uk"],
)
def test_each_alphabet_prints_in_an_embedded_font(words):
    puzzle = generate(words.split(), width=16, height=16, title=words.split()[0], seed=1)
    sheet, key = pages(puzzle)
    assert grid_on(sheet, puzzle) == puzzle.letters
    for page in (sheet, key):
        assert all(text in words_on(page) for text in [puzzle.title, *(word.label for word in puzzle.words)])
        fonts = page["/Resources"]["/Font"].values()
        assert fonts and all("/FontFile2" in font.get_object()["/FontDescriptor"] for font in fonts)


@pytest.mark.parametrize(("count", "task"), [(1, "1 słowo"), (2, "2 słowa"), (5, "5 słów"), (22, "22 słowa")])
def test_the_worksheet_speaks_polish(polish, count, task):
    sheet, key = map(words_on, pages(generate(MANY[:count], seed=1)))
    assert all(text in sheet for text in ["Wykreślanka", "Imię i nazwisko:", f"Znajdź na planszy {task}."])
    assert "Rozwiązanie" in key


def test_a_teachers_markup_prints_as_text():
    title, clue = "<b>Tom & Jerry</i>", '<img src="x.png"/> &amp; (a\\b)'
    sheet = words_on(pages(generate({"cat": clue}, title=title, show_clues=True, seed=1))[0])
    assert title in sheet and clue in sheet


def test_each_pupil_gets_a_different_grid_and_the_keys_come_last():
    puzzle = generate(PETS, seed=1)
    printed = pages(puzzle, pupils=4)
    grids = [grid_on(page, puzzle) for page in printed[:4]]
    assert grids[0] == puzzle.letters
    assert len(set(grids)) == 4
    assert all(all(places(grid, ["CAT", "GUINEAPIG", "PARROT"]).values()) for grid in grids)
    assert [re.search(r"Answer key · Sheet (\d)", words_on(page))[1] for page in printed[4:]] == list("1234")


@pytest.mark.parametrize("name", ["sample", "serce", "space", "animals"])
def test_every_pupils_grid_keeps_the_guarantees_the_shape_and_the_level(name):
    puzzle = load(ROOT / f"puzzles/{name}.json")
    grids = rearranged(puzzle, 30, seed=0)
    assert len({grid.words for grid in grids}) == 30
    assert all(4 * len(set(one.words) & set(other.words)) <= len(one.words) for one, other in pairwise(grids))
    for grid in grids:
        check(grid)
        assert [re.sub(r"\S", ".", row) for row in grid.letters] == [
            re.sub(r"\S", ".", row) for row in puzzle.letters
        ]
        assert {word.direction for word in grid.words} <= {word.direction for word in puzzle.words}


@pytest.mark.filterwarnings("ignore")
def test_a_word_listed_backwards_too_does_not_turn_an_easy_sheets_other_words_round():
    puzzle = generate(["horse", "zebra", "dog", "god"], difficulty="easy", seed=1)
    assert {word.direction for grid in rearranged(puzzle, 10, 0) for word in grid.words[:3]} <= {0, 2}


def test_even_two_words_give_a_whole_class_different_grids():
    grids = rearranged(generate(["otter", "barn owl"], seed=7), 30, seed=0)
    assert len({grid.letters for grid in grids}) == 30


def test_dots_are_filled_and_a_lost_key_can_be_printed_again():
    puzzle = load(ROOT / "puzzles/sample.json")
    assert grid_on(pages(puzzle)[0], puzzle) == puzzle.filled(0).letters
    assert worksheet(puzzle, pupils=2) == worksheet(puzzle, pupils=2) != worksheet(puzzle, pupils=2, seed=1)


@pytest.mark.filterwarnings("ignore")
def test_a_long_list_of_long_clues_runs_on_to_more_pages_and_loses_nothing():
    clues = {word: f"clue{number} " + "and so on " * (number % 40) for number, word in enumerate(MANY[:45])}
    printed = pages(generate(clues, title="A long title " * 30, show_clues=True, seed=1), key=False)
    text = " ".join(map(words_on, printed))
    assert all(f"{number + 1}. clue{number} " in text for number in range(45))
    for page in printed:
        assert all(30 < x < page.mediabox.width - 30 and y > 30 for _, x, y in pieces(page))


def test_a_long_clue_stops_well_short_of_the_next_column():
    clues = dict.fromkeys(MANY[:6], "a b c d e f g h i j k l " * 3)
    found = pieces(pages(generate(clues, show_clues=True, seed=1))[0])
    next_column = next(x for text, x, _ in found if text == "4.")
    ends = [x + stringWidth(text, REGULAR, 12) for text, x, _ in found if " d " in text and x < next_column]
    assert 12 < next_column - max(ends) < 40


def test_a_symbol_that_the_font_lacks_is_left_out_with_a_notice():
    printed, [notice] = with_notices(pages, generate(list(PETS), title="Pets 🦜", seed=1))
    assert words_on(printed[0]).startswith("Pets Name:")
    assert "🦜" in notice


@pytest.mark.parametrize(
    ("puzzle", "options", "message"),
    [
        (generate(PETS, seed=1), {"paper": "A3"}, "A4, Letter"),
        (generate(PETS, seed=1), {"pupils": 0}, "from 1 to 100"),
        (generate(PETS, title="宠物", seed=1), {}, '"宠物" cannot be printed'),
        (generate(["cat"], width=3, height=1, directions="right", seed=1), {"pupils": 2}, "too tight"),
        ("pets.json", {}, "not a puzzle"),
    ],
)
def test_a_worksheet_that_cannot_be_made_is_refused_with_the_cause(puzzle, options, message):
    with pytest.raises(PuzzleError, match=message):
        worksheet(puzzle, **options)
