"""The word search's rules, played through the lesson's own cells."""

import math
import shutil
from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from gamekit import palette
from gamekit.engine.shapes import Circle, Image, Line, Rect, Text
from gamekit.places import working_in
from gamekit.wordsearch import DIRECTIONS, Puzzle, PuzzleError, PuzzleNotice, Word, generate, load, loads
from tests.harness.cells import NOTEBOOKS, ROOT, Cells, code_cells
from tests.maker.solver import Sight

LESSON = "03_word_search.ipynb"
PASTED = ROOT / "tests/wordsearch/data/puzzle-as-pasted.json"
SHIPPED = sorted((ROOT / "puzzles").glob("*.json"))
# CAT is spelt twice: where it is declared, and along the bottom row.
PETS = Puzzle(
    ("CATXQ", "QZXQD", "XQZXO", "ZCATG"),
    (Word(0, 0, 2, "CAT", clue="It purrs"), Word(4, 1, 0, "DOG", label="DO-G")),
)
COMPASS = Puzzle(("ABCDEFG", "HIJKLMN", "OPQRSTU", "VWXYZĄĆ", "ĘŁŃÓŚŹŻ", "ABCDEFG", "HIJKLMN"), PETS.words)
MANY = [a + b + c for a in ("BR", "KL", "ST", "PL", "GR") for b in "AEIOU" for c in ("MBA", "NDO")]

pytestmark = pytest.mark.usefixtures("in_notebooks")


def load_game(lesson, **chosen):
    cells = Cells(*(cell.source for cell in code_cells(lesson) if "rules" in cell.tags))
    assert chosen.keys() <= cells.keys()
    cells.update(chosen)
    cells["game"] = cells.word_search()
    return cells


class Table:
    """A headless game, with positions read from its picture."""

    def __init__(self, puzzle=PETS, seed=1, game=None, **chosen):
        self.cells = None if game else load_game(LESSON, PUZZLE=puzzle, **chosen)
        self.play = (game or self.cells.game).headless(seed)
        self.sight = Sight(self.drawn(Text))

    def drawn(self, kind):
        return [shape for shape in self.play.shapes if isinstance(shape, kind)]

    def drag(self, first, last, button="right"):
        self.play.press(*self.sight.point(*first), button)
        self.play.move(*self.sight.point(*last))
        self.play.release(*self.sight.point(*last))

    def find(self, word, button="right"):
        self.drag(*self.sight.end_cells(word), button)

    def click(self, *cell):
        self.play.click(*self.sight.point(*cell))

    def keys(self, *names):
        for name in names:
            self.play.key(name)

    @property
    def events(self):
        return [event for event in self.play.events if event[0] != "finish"]

    @property
    def images(self):
        return {shape.file.path for shape in self.drawn(Image)}

    @property
    def lit(self):
        """The two ends of the selection's highlight."""
        return [(line[:2], line[2:4]) for line in self.drawn(Line) if line.color == palette.SUN]

    @property
    def listed(self):
        return [text for text in self.drawn(Text) if text.x > 440 and 70 < text.y < 385]

    @property
    def crossed_off(self):
        strokes = [line.y1 for line in self.drawn(Line) if line.x1 > 430]
        return [text.text for text in self.listed if text.y in strokes]


@pytest.mark.parametrize("file", SHIPPED, ids=lambda file: file.stem)
def test_every_shipped_puzzle_is_solved_with_one_event_for_each_word(file):
    puzzle = load(file)
    table = Table(puzzle)
    for word in puzzle.words:
        assert not table.play.ending
        table.drag(word.cells[0], word.cells[-1])
    assert table.events == [*(("correct", word.text) for word in puzzle.words), ("all found",)]
    assert table.play.ending == f"You found them all!\n{puzzle.message}".strip()


def test_the_pasted_puzzle_plays_as_it_is_with_a_notice_of_each_repair():
    with pytest.warns(PuzzleNotice) as notices:
        table = Table(load(PASTED))
    assert len(notices) == 3
    assert max(table.sight.grid) == (9, 8)
    table.drag((0, 8), (6, 8))
    assert table.events == [("correct", "GRUSZKA")]


def test_one_setting_names_the_file_and_a_faulty_one_leaves_the_game_as_it_was(tmp_path):
    cells = load_game(LESSON)
    source = next(cell.source for cell in code_cells(LESSON) if "PUZZLE = " in cell.source)
    cells.run(source.replace("animals.json", "sample.json"))
    assert "GRUSZKA" in cells.game.headless().texts
    faulty = tmp_path / "faulty.json"
    faulty.write_text(PETS.to_json().replace('"DOG"', '"FOX"'))
    with pytest.raises(PuzzleError, match="FOX"):
        cells.run(source.replace("../puzzles/animals.json", faulty.as_posix()))
    assert "GRUSZKA" in cells.game.headless().texts


def test_dots_become_letters_that_follow_the_seed():
    puzzle = load(ROOT / "puzzles/sample.json")
    first, again, other = (Table(puzzle, seed).sight.grid for seed in (1, 1, 2))
    assert len(first) == 90
    assert first == again != other
    assert all(puzzle.letters[y][x] in (".", letter) for (x, y), letter in first.items())


@pytest.mark.parametrize("direction", range(8))
@pytest.mark.parametrize("button", ["right", "left"])
def test_a_word_is_found_in_each_direction_with_either_button(direction, button):
    dx, dy = [(0, 1), (1, 1), (1, 0), (1, -1), (0, -1), (-1, -1), (-1, 0), (-1, 1)][direction]
    text = "".join(COMPASS.letters[3 + step * dy][3 + step * dx] for step in range(3))
    table = Table(loads(replace(COMPASS, words=(Word(3, 3, direction, text),)).to_json()))
    table.drag((3, 3), (3 + 2 * dx, 3 + 2 * dy), button)
    assert table.events == [("correct", text), ("all found",)]


@pytest.mark.parametrize("turn", [-20, 0, 20])
def test_the_selection_lights_up_snapped_to_the_nearest_direction(turn):
    table = Table(COMPASS)
    centre = table.sight.point(3, 3)
    table.play.press(*centre, "right")
    for dx, dy in DIRECTIONS:
        end = table.sight.point(3 + 2 * dx, 3 + 2 * dy)
        angle, reach = math.atan2(dy, dx) + math.radians(turn), math.dist(centre, end)
        table.play.move(centre[0] + reach * math.cos(angle), centre[1] + reach * math.sin(angle))
        assert table.lit == [(centre, end)]
    assert table.events == []


def test_a_drag_past_the_edge_stops_at_the_last_cell():
    table = Table()
    x, y = table.sight.point(4, 1)
    table.play.press(x, y)
    table.play.release(x, y + 900)
    assert table.events == [("correct", "DOG")]


def test_a_press_beside_the_grid_or_a_drag_back_to_its_start_selects_nothing():
    table = Table()
    table.play.press(3, 3)
    table.play.release(*table.sight.point(2, 0))
    table.play.press(*table.sight.point(0, 0))
    table.play.move(*table.sight.point(2, 0))
    table.play.release(*table.sight.point(0, 0))
    assert (table.events, table.lit, table.play.message) == ([], [], None)


def test_each_event_has_a_graphic_alert_of_its_own():
    table = Table()
    table.drag((0, 1), (2, 1))
    assert table.play.message == "Not on the list"
    assert {"art/alert.svg", "art/cross.svg"} <= table.images
    table.find("DOG")
    assert table.play.message == "You found DO-G!"
    assert {"art/alert.svg", "art/tick.svg"} <= table.images
    table.find("CAT")
    assert {"art/alert.svg", "art/trophy.svg"} <= table.images
    table.drag((0, 1), (2, 1))
    assert table.events == [("wrong", "QZX"), ("correct", "DOG"), ("correct", "CAT"), ("all found",)]


@pytest.mark.parametrize("last", [(1, 0), (3, 0)])
def test_too_few_or_too_many_letters_are_wrong(last):
    table = Table()
    table.drag((0, 0), last)
    assert table.events == [("wrong", "CATX"[: last[0] + 1])]


def test_a_word_counts_from_either_end_and_stays_marked_where_it_was_found():
    table = Table()
    table.drag((3, 3), (1, 3))
    table.play.wait(5)
    assert table.events == [("correct", "CAT")]
    assert [line[:4] for line in table.drawn(Line) if line.x1 < 430] == [
        (*table.sight.point(3, 3), *table.sight.point(1, 3))
    ]
    assert table.crossed_off == ["CAT"]
    assert "Found: 1 of 2" in table.play.run.picture().spoken


def test_a_found_word_is_neither_a_second_find_nor_a_mistake():
    table = Table()
    for ends in [((0, 0), (2, 0)), ((0, 0), (2, 0)), ((2, 0), (0, 0)), ((1, 3), (3, 3))]:
        table.drag(*ends)
    assert table.events == [("correct", "CAT")]
    assert table.play.message == "You have that one already"


def test_palindromes_reversed_pairs_and_words_inside_words_can_all_be_found():
    words = ["KAJAK", "GOD", "DOG", "KOTEK", "KOT"]
    with pytest.warns(PuzzleNotice, match="backwards"):
        table = Table(generate(words, seed=1))
    for word in words:
        table.find(word)
    assert table.events == [*(("correct", word) for word in words), ("all found",)]


def test_a_word_of_one_letter_is_found_by_two_clicks_on_it():
    table = Table(Puzzle(("AB",), (Word(0, 0, 2, "A", label="A!"),)))
    table.click(0, 0)
    table.click(0, 0)
    assert table.events == [("correct", "A"), ("all found",)]


def test_the_backgrounds_are_files_that_a_setting_replaces(tmp_path):
    board, alert = (
        str(shutil.copy(f"art/{name}", tmp_path / f"mój {name}")) for name in ("sky.svg", "space.svg")
    )
    table = Table(BOARD_IMAGE=board, ALERT_IMAGE=alert, ALERT_SECONDS=4)
    table.find("CAT")
    table.play.wait(3)
    assert table.images == {board, alert, "art/tick.svg"}
    assert {each.file.path for each in table.drawn(Image) if each.crop} == {board, alert}
    table.find("DOG")
    assert table.images == {board, alert, "art/trophy.svg"}


def test_two_games_share_no_state_even_on_one_puzzle():
    cells = load_game(LESSON)
    first, second = Table(game=cells.word_search(PETS)), Table(game=cells.word_search(PETS))
    cells["PUZZLE"] = COMPASS
    first.find("CAT")
    first.click(4, 1)
    second.click(4, 3)
    assert (first.events, second.events, second.crossed_off) == ([("correct", "CAT")], [], [])
    first.click(4, 3)
    first.play.wait(2)
    first.play.click_button("RESTART")
    assert first.play.world.puzzle == PETS


def test_restart_begins_with_nothing_found_and_every_hint():
    table = Table()
    fresh = table.play.shapes
    table.keys("h")
    table.find("CAT")
    table.find("DOG")
    table.play.wait(2)
    table.play.click_button("RESTART")
    assert table.play.shapes == fresh


def test_two_clicks_select_a_word():
    table = Table()
    table.click(0, 0)
    assert table.lit == [(table.sight.point(0, 0),) * 2]
    table.click(2, 0)
    assert (table.events, table.lit) == ([("correct", "CAT")], [])


@pytest.mark.parametrize(
    "let_go", [lambda t: t.click(1, 1), lambda t: t.play.click(3, 3), lambda t: t.keys("backspace")]
)
def test_a_first_click_can_be_taken_back(let_go):
    table = Table()
    table.click(1, 1)
    let_go(table)
    assert (table.events, table.lit) == ([], [])


def test_a_drag_replaces_a_stray_first_click():
    table = Table()
    table.click(1, 1)
    table.find("DOG")
    assert table.events == [("correct", "DOG")]


@pytest.mark.parametrize("name", ["sample", "serce"])
def test_the_keyboard_alone_solves_a_puzzle(name):
    puzzle = load(ROOT / f"puzzles/{name}.json")
    table = Table(puzzle)
    table.keys(*table.sight.keys(word.text for word in puzzle.words))
    assert table.events == [*(("correct", word.text) for word in puzzle.words), ("all found",)]


def test_the_cursor_wraps_round_and_a_screen_reader_hears_the_selection():
    table = Table()
    table.keys("left", "up", "enter", "up")
    assert "GO   (4, 2)" in table.play.run.picture().spoken


def test_a_shaped_grid_has_nothing_to_see_or_select_outside_its_shape():
    table = Table(Puzzle(("AB CD", "EFGHI"), (Word(0, 1, 2, "EFG"),)))
    assert len(table.sight.grid) == len([rect for rect in table.drawn(Rect) if rect.x < 430]) == 9
    table.click(2, 0)
    table.keys("right", "right", "space")
    assert table.lit == []
    table.drag((0, 0), (4, 0))
    assert table.events == [("wrong", "AB")]


def test_clue_mode_lists_clues_and_falls_back_on_the_word():
    table = Table(replace(PETS, show_clues=True))
    assert [text.text for text in table.listed] == ["It purrs", "DO-G"]
    table.find("CAT")
    assert table.play.message == "You found CAT!"
    table.play.wait(2)
    assert table.crossed_off == ["It purrs"]


def ring_after_a_hint(table, left):
    table.play.click(3, 3)
    table.play.click_button(f"HINT ({left})")
    table.play.wait(0.8)
    return next((circle[:2] for circle in table.drawn(Circle)), table.play.message)


@pytest.mark.parametrize("hints", [0, 1, 7])
def test_each_hint_rings_the_start_of_another_missing_word_until_there_are_none_left(hints):
    puzzle = load(ROOT / "puzzles/animals.json")
    table = Table(puzzle, HINTS=hints)
    table.find(puzzle.words[0].text)
    rings = {ring_after_a_hint(table, left) for left in range(hints, 0, -1)}
    assert len(rings) == hints
    assert rings <= {table.sight.point(word.x, word.y) for word in puzzle.words[1:]}
    assert ring_after_a_hint(table, 0) == "No hints left"


def test_a_hint_that_shows_nothing_new_is_free():
    table = Table(Puzzle(("CAT", "OXX", "WXX"), (Word(0, 0, 2, "CAT"), Word(0, 0, 0, "COW"))))
    assert {ring_after_a_hint(table, left) for left in (3, 2, 2, 2)} == {table.sight.point(0, 0)}


def test_only_a_player_who_uses_the_keyboard_is_told_about_it():
    table = Table()

    def is_told():
        return any("Space" in text or "arrow" in text for text in table.play.texts)

    assert not is_told()
    table.play.click_button("HINT (3)")
    assert not is_told()
    table.keys("right")
    assert is_told()


@pytest.mark.parametrize("lines", [5, 15])
def test_a_long_list_is_shown_page_by_page_and_a_word_on_any_page_counts(lines):
    table = Table(generate(MANY, width=20, height=20, seed=1), LINES_PER_PAGE=lines)
    pages, seen = math.ceil(len(MANY) / lines), []
    for page in range(1, pages + 1):
        assert min(text.size for text in table.listed) >= 15
        seen += [text.text for text in table.listed]
        table.play.click_button(f"{page}/{pages} ›") if page % 2 else table.keys("m")
    assert seen == MANY
    table.find(MANY[-1])
    assert table.events == [("correct", MANY[-1])]


@pytest.mark.parametrize("length", [8, 25, 62])
def test_a_long_clue_is_shown_whole(length):
    clue = (["mountain", "of", "ice", "that", "creeps", "downhill"] * 11)[:length]
    words = (replace(PETS.words[0], clue=" ".join(clue)), PETS.words[1])
    table = Table(replace(PETS, words=words, show_clues=True))
    assert " ".join(text.text for text in table.listed).split()[:length] == clue


@pytest.mark.parametrize(("width", "height"), [(3, 1), (20, 4), (4, 20), (20, 20), (50, 50)])
def test_any_grid_fits_beside_the_list_and_can_be_played(width, height):
    rows = ["X" * width] * (height - 1) + ["CAT".rjust(width, "X")]
    table = Table(Puzzle(tuple(rows), (Word(width - 3, height - 1, 2, "CAT"),)))
    paper = [rect for rect in table.drawn(Rect) if rect.x < 430]
    assert len(paper) == width * height
    assert all(0 < r.x < r.x + r.width < 435 and 0 < r.y < r.y + r.height < 412 for r in paper)
    table.find("CAT")
    assert table.play.ending


def test_each_language_begins_with_a_puzzle_of_its_own():
    assert {"Animals", "RABBIT"} <= set(load_game(LESSON).game.headless().texts)
    table = Table(game=load_game(f"pl/{LESSON}").game)
    table.find("JABŁKO")
    assert {"Wykreślanka", "Znalezione: 1 z 10", "Brawo: JABŁKO!"} <= set(table.play.texts)


def test_the_first_change_shows_in_the_round_that_is_being_played():
    table = Table()
    table.find("CAT")
    before = table.drawn(Text)[0].size
    table.cells["LETTER_SIZE"] = 90
    assert table.drawn(Text)[0].size > 1.6 * before


points = st.tuples(st.integers(-40, 680), st.integers(-40, 480))
moves = st.one_of(
    st.tuples(st.sampled_from(["press", "move", "release", "click"]), points),
    st.tuples(st.just("key"), st.sampled_from(["left", "down", "space", "h", "m", "backspace", "ż"])),
    st.tuples(st.just("find"), st.sampled_from(["CAT", "TAC", "DOG"])),
)


@settings(max_examples=60)
@given(st.lists(moves, max_size=30), st.integers(0, 99))
def test_any_input_keeps_the_rules_and_repeats_with_the_seed(script, seed):
    puzzle = Puzzle((" CAT.", "....D", ". ..O", "....G"), (Word(1, 0, 2, "CAT"), PETS.words[1]))
    with working_in(NOTEBOOKS):
        game = load_game(LESSON, PUZZLE=puzzle).game
        first, second = Table(game=game, seed=seed), Table(game=game, seed=seed)
        for table in (first, second):
            for kind, value in script:
                if kind in ("find", "key"):
                    table.find(value) if kind == "find" else table.keys(value)
                else:
                    getattr(table.play, kind)(*value)
        assert (first.events, first.play.shapes) == (second.events, second.play.shapes)
    world = first.play.world
    assert [event[1] for event in first.events if event[0] == "correct"] == list(world.found)
    assert sorted([*world.found, *world.missing]) == ["CAT", "DOG"]
    assert (
        first.events.count(("all found",)) == (first.events[-1:] == [("all found",)]) == (not world.missing)
    )
    for word, cells in world.found.items():
        assert "".join(first.sight.grid[cell] for cell in cells) in (word, word[::-1])


def test_a_wrong_word_a_right_one_and_the_last_each_have_a_sound():
    table = Table()
    table.drag((0, 1), (2, 1))
    table.find("DOG")
    table.drag((0, 0), (2, 0))
    assert table.play.sounds == ["wrong", "correct", "correct", "win"]
