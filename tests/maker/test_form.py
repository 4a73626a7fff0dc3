"""The puzzle maker's form, filled in from code."""

import asyncio
import contextlib
import io
import json
import warnings
from html import unescape
from pathlib import Path

import pytest
from ipywidgets import HTML
from ipywidgets.widgets.widget import _instances as live_widgets
from pypdf import PdfReader

from gamekit import cli
from gamekit.language import current_language
from gamekit.maker import form as form_module
from gamekit.maker.form import Form
from gamekit.maker.lesson import game_for
from gamekit.maker.listing import MOST_ROWS, Listing
from gamekit.maker.making import Choices, ListSource, Upload, file_name, read_source
from gamekit.maker.transfer import Transfer
from gamekit.wordsearch import generate, limits, loads
from tests.harness.cells import NOTEBOOKS, ROOT

LESSON = Path("03_word_search.ipynb")
DATA = ROOT / "tests/wordsearch/data"
WORDS = "comet - has a tail\norbit - a path\nblack hole - very heavy\nplanet - Mars is one"

pytestmark = pytest.mark.usefixtures("in_notebooks")


def parts(widget):
    yield widget
    for child in getattr(widget, "children", ()):
        yield from parts(child)


class Teacher:
    """Uses a form by its labels, letting it catch up after each act."""

    def __init__(self, loop, *arguments):
        self.loop, self.downloads = loop, []
        self.form = self.do(lambda: Form(*arguments))
        self.transfer = next(part for part in parts(self.form.widget) if isinstance(part, Transfer))
        self.listing = next(part for part in parts(self.form.widget) if isinstance(part, Listing))
        self.transfer.send = lambda message, buffers: self.downloads.append((message["name"], *buffers))

    def do(self, act):
        async def act_and_wait():
            result = act()
            for _ in range(5):
                await asyncio.sleep(0)
            return result

        return self.loop.run_until_complete(act_and_wait())

    def control(self, label):
        return next(p for p in parts(self.form.widget) if getattr(p, "description", "").startswith(label))

    def fill(self, label, value):
        self.do(lambda: setattr(self.control(label), "value", value))

    def press(self, label):
        self.do(self.control(label).click)

    def upload(self, name, data):
        self.do(lambda: self.transfer._handle_custom_msg({"name": name}, [memoryview(data)]))

    def tick(self, word, used):
        key = next(row["key"] for row in self.listing.rows if row["word"] == word)
        self.do(lambda: self.listing._handle_custom_msg({"key": key, "used": used}, []))

    @property
    def hidden(self):
        return [word.text for word in self.puzzle.words]

    def download(self, label):
        self.press(label)
        return self.downloads.pop()[1]

    @property
    def puzzle(self):
        return loads(self.download("Puzzle (JSON)"))

    @property
    def html(self):
        return "".join(part.value for part in parts(self.form.widget) if isinstance(part, HTML))

    @property
    def games(self):
        return [part for part in parts(self.form.widget) if "gamekit" in part._dom_classes]


@pytest.fixture
def new_teacher(monkeypatch):
    monkeypatch.setattr(form_module, "PAUSE_IN_TYPING_SECONDS", 0)
    monkeypatch.setattr(Form, "last_choices", None)
    teachers = []

    def make(lesson=LESSON, choices=None):
        teachers.append(Teacher(loop, lesson, choices))
        return teachers[-1]

    with contextlib.closing(asyncio.new_event_loop()) as loop:
        yield make
        for each in teachers:
            each.do(each.form.close)


@pytest.fixture
def teacher(new_teacher):
    teacher = new_teacher()
    teacher.fill("Your words", WORDS)
    return teacher


def test_an_empty_form_invites_words_and_offers_no_download(new_teacher):
    teacher = new_teacher()
    assert "the puzzle appears here" in teacher.html
    assert "maker-refusal" not in teacher.html
    assert teacher.control("Worksheet").disabled


@pytest.mark.parametrize(
    ("filled", "options"),
    [
        ({}, []),
        ({"Size": "14x10", "Level": "easy"}, ["--size", "14x10", "--difficulty", "easy"]),
        ({"Shape": "heart", "Hidden message": "Well done"}, ["--shape", "heart", "--message", "Well done"]),
        ({"Title": "Space", "Show clues": True}, ["--title", "Space", "--clues"]),
        ({"How many": " 2 ", "Column of words": "2"}, ["--sample", "2", "--column", "2"]),
        ({"Level": "own", "↖": True, "↓": False}, ["--directions", "right,up-left"]),
        ({"Language": "tr", "Words to keep": "ab, cd"}, ["--alphabet", "tr", "--avoid", "ab, cd"]),
        ({"Header": True, "Column of clues": "0"}, ["--header", "--clue-column", "0"]),
    ],
)
def test_the_form_and_the_command_make_the_same_file(teacher, tmp_path, filled, options):
    for label, value in {"Seed": "7", **filled}.items():
        teacher.fill(label, value)
    words, made = tmp_path / "words.txt", tmp_path / "made.json"
    words.write_text(WORDS)
    assert cli.main(["puzzle", "make", str(words), "--seed", "7", *options, "-o", str(made)]) == 0
    assert teacher.download("Puzzle (JSON)") == made.read_bytes()


def test_an_upload_is_read_with_notices_and_the_typed_words_are_kept(teacher):
    teacher.upload("słówka.csv", (DATA / "excel-polish.csv").read_bytes())
    assert [word.text for word in teacher.puzzle.words] == ["ŁÓŻKO", "KRZESŁO", "PÓŁKA"]
    assert "Words from słówka.csv" in teacher.html
    assert teacher.html.count("read as Windows-1250") == 1
    teacher.press("Type the words instead")
    assert teacher.puzzle.words[0].text == "COMET"
    assert "Windows-1250" not in teacher.html


@pytest.mark.parametrize(
    ("label", "value", "cause"),
    [
        ("Size", "5x5", "BLACK HOLE"),
        ("Size", "big", '"big" is not a size'),
        ("How many", "0", "whole number from 1"),
        ("Separator", "@", 'The separator "@"'),
        ("Your words", "R2D2\nC3PO", "no words"),
    ],
)
def test_a_refusal_names_its_cause_and_takes_the_old_puzzle_away(teacher, label, value, cause):
    before = teacher.control(label).value
    teacher.fill(label, value)
    assert cause in unescape(teacher.html.partition("maker-refusal")[2])
    assert "<svg" not in teacher.html
    teacher.press("Worksheet")
    assert teacher.downloads == []
    teacher.fill(label, before)
    assert "<svg" in teacher.html
    assert "maker-refusal" not in teacher.html


@pytest.mark.parametrize(
    ("data", "cause"),
    [(b"", "no words"), (b"%PDF-1.4", "not a text file"), (b"a" * (limits.FILE_BYTES + 1), "too large")],
    ids=["empty", "pdf", "huge"],
)
def test_an_unusable_upload_is_refused(teacher, data, cause):
    teacher.upload("list.txt", data)
    assert cause in teacher.html.partition("maker-refusal")[2]


def test_the_list_is_shown_as_it_was_read_and_a_tick_mends_a_guess(teacher):
    teacher.fill("Your words", "polski;włoski\npies;cane\nMP3;mp3\nkot;gatto")
    assert [
        (row["line"], row["word"], row["used"], row["usable"], row["remark"]) for row in teacher.listing.rows
    ] == [
        (1, "polski", False, True, "heading"),
        (2, "pies", True, True, ""),
        (3, "MP3 | mp3", False, False, "cannot be hidden"),
        (4, "kot", True, True, ""),
    ]
    shown = unescape(teacher.html)
    assert '2 words, from "pies" to "kot". Words: column A' in shown and 'line 3 "MP3 | mp3"' in shown
    assert "clues are left off" in shown and "--" not in shown
    teacher.tick("polski", True)
    teacher.tick("pies", False)
    teacher.fill("Your words", "dom;casa\n" + teacher.control("Your words").value)
    assert teacher.hidden == ["DOM", "POLSKI", "KOT"]


def test_a_list_that_reads_two_ways_is_shown_and_a_column_settles_it(teacher):
    teacher.fill("Your words", "pets -- dog -- pies\npets -- cat -- kot\nhome -- door -- drzwi")
    assert "may name a group" in teacher.html and "--column" not in teacher.html
    assert teacher.control("Worksheet").disabled and len(teacher.listing.rows) == 3
    teacher.fill("Column of words", dict(teacher.control("Column of words").options)['B ("dog")'])
    assert teacher.hidden == ["DOG", "CAT", "DOOR"]


def test_a_list_with_no_word_left_still_has_its_ticks(teacher):
    teacher.fill("Your words", "word,clue")
    assert "no words" in teacher.html.partition("maker-refusal")[2]
    teacher.tick("word", True)
    assert teacher.hidden == ["WORD"]


def test_a_very_long_list_shows_its_start_and_every_remark(teacher):
    teacher.fill("Your words", "cat\n" * (MOST_ROWS + 5) + "R2D2")
    assert (teacher.listing.rows[-1]["word"], teacher.listing.more) == ("R2D2", "…and 5 more rows")


@pytest.mark.parametrize("uploaded", [True, False])
def test_columns_are_offered_by_letter_and_a_choice_ends_with_its_list(teacher, uploaded):
    offered = dict(teacher.control("Column of words").options)
    assert list(offered) == ["automatic", 'A ("comet")', 'B ("has a tail")', "every cell"]
    teacher.fill("Column of words", offered['B ("has a tail")'])
    teacher.fill("Your words", "sun - a star\n" + WORDS)
    assert teacher.hidden[0] == "ASTAR"
    teacher.tick("a star", False)
    if uploaded:
        teacher.upload("other.txt", b"sun - a star\nmoon - pale")
    else:
        teacher.fill("Your words", "sun  - a star\nmoon - pale")
    assert teacher.hidden == ["SUN", "MOON"]


def test_a_drawn_seed_that_does_not_fit_is_swapped_but_a_typed_one_is_not(new_teacher):
    words = ["otter", "zebra", "horse", "hippopotamus"]
    unlucky = next(str(n) for n in range(99) if generate(words, sample=1, seed=n).width > 11)
    teacher = new_teacher(LESSON, Choices(ListSource("\n".join(words)), sample="1", size="6", seed=unlucky))
    assert teacher.puzzle == generate(words, sample=1, width=6, height=6, seed=teacher.control("Seed").value)
    teacher.fill("Seed", unlucky)
    assert "Another seed may fit" in teacher.html


def test_a_click_straight_after_an_edit_gets_the_edited_puzzle(teacher, monkeypatch):
    monkeypatch.setattr(form_module, "PAUSE_IN_TYPING_SECONDS", 60)
    teacher.fill("Title", "Late edit")
    assert teacher.puzzle.title == "Late edit"


def test_another_grid_keeps_the_words(teacher):
    teacher.fill("Seed", "first")
    before = teacher.puzzle
    teacher.press("Another grid")
    assert teacher.puzzle.letters != before.letters
    assert [word.label for word in teacher.puzzle.words] == [word.label for word in before.words]


def test_the_preview_gives_nothing_away_until_asked(teacher):
    teacher.fill("Show clues", True)
    teacher.fill("Hidden message", "Good work")
    secrets = ("COMET", "GOOD WORK", "<path")
    assert "has a tail" in teacher.html
    assert not any(secret in teacher.html for secret in secrets)
    teacher.fill("Show the answers", True)
    assert all(secret in teacher.html for secret in secrets)


def test_a_teachers_text_stays_text(teacher):
    markup = "<u>it</u>"
    teacher.upload(f"{markup}.csv", f"word;clue\n{markup};{markup}\n{markup};x\nsun;".encode())
    for label, value in {"Title": markup, "Hidden m": markup, "Show clues": True, "Show the": True}.items():
        teacher.fill(label, value)
    assert teacher.html.lower().count("&lt;u&gt;") >= 4
    shown = teacher.html
    teacher.fill("Size", markup)
    assert "&lt;u&gt;it&lt;/u&gt;&quot; is not a size" in teacher.html
    assert "<u>" not in (shown + teacher.html).lower()


def test_typed_words_are_never_taken_for_a_files_name(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("mine.txt").write_text("private")
    assert read_source(ListSource("mine.txt")).entries() == [("mine.txt", "")]


def test_the_worksheet_follows_paper_copies_and_key(teacher):
    teacher.fill("Paper", "Letter")
    teacher.fill("Different copies", 3)
    pages = PdfReader(io.BytesIO(teacher.download("Worksheet"))).pages
    assert (len(pages), pages[0].mediabox.width) == (6, 612)
    assert len({page.extract_text() for page in pages[:3]}) == 3
    teacher.fill("With the key", False)
    assert len(PdfReader(io.BytesIO(teacher.download("Worksheet"))).pages) == 3


def test_a_refused_worksheet_leaves_the_puzzle_to_be_used(teacher):
    teacher.fill("Title", "宇宙")
    teacher.press("Worksheet")
    assert "cannot be printed" in teacher.html
    assert teacher.puzzle.title == "宇宙"


def test_a_grid_too_large_for_a_screen_gets_a_notice(teacher):
    teacher.fill("Size", "30x12")
    assert "It is better printed" in teacher.html


@pytest.mark.parametrize(
    ("title", "name"),
    [("", "word-search.pdf"), ("../Żółw: 3/4?", "żółw-3-4.pdf"), ("a" * 99, "a" * 40 + ".pdf")],
)
def test_a_download_is_named_after_the_title(title, name):
    assert file_name(generate(["sun"], title=title), ".pdf") == name


def test_one_game_is_on_show_until_the_puzzle_changes(teacher):
    teacher.press("Play it")
    teacher.press("Play it")
    assert len(teacher.games) == 1
    teacher.fill("Shape", "circle")
    assert teacher.games == []


def edited_lesson(tmp_path, old, new):
    text = (NOTEBOOKS / LESSON).read_text("utf-8")
    assert old in text
    (tmp_path / LESSON).write_text(text.replace(old, new), "utf-8")
    return tmp_path / LESSON


def test_the_game_has_the_lessons_rules_and_leaves_the_forms_language(tmp_path, polish):
    puzzle = generate(["sun", "moon"], seed=1)
    play = game_for(puzzle, edited_lesson(tmp_path, "HINTS = 3", "HINTS = 8")).headless()
    assert (play.world.puzzle, current_language()) == (puzzle, "pl")
    assert "HINT (8)" in play.texts
    assert "PODPOWIEDŹ (3)" in game_for(puzzle, NOTEBOOKS / "pl" / LESSON).headless().texts


def test_the_game_needs_none_of_the_lessons_checks(tmp_path):
    lesson = edited_lesson(tmp_path, "challenges.v3.word_search", "challenges.v9.word_search")
    with warnings.catch_warnings():
        warnings.simplefilter("error")
        assert "SUN" in game_for(generate(["sun"], seed=1), lesson).headless().texts


def test_an_endless_loop_in_the_lesson_does_not_hold_the_game_up(tmp_path, monkeypatch):
    monkeypatch.setattr("gamekit.export.time_limit.SECONDS_FOR_A_STATEMENT", 0.5)
    lesson = edited_lesson(tmp_path, "HINTS = 3", "HINTS = 8")
    written = json.loads(lesson.read_bytes())
    written["cells"].append({"cell_type": "code", "source": "while HINTS:\n    pass"})
    lesson.write_text(json.dumps(written))
    assert "HINT (8)" in game_for(generate(["sun"], seed=1), lesson).headless().texts


def test_the_lessons_own_puzzle_need_not_be_there(new_teacher, tmp_path):
    teacher = new_teacher(edited_lesson(tmp_path, "animals.json", "gone.json"), Choices(ListSource("sun")))
    teacher.press("Play it")
    assert len(teacher.games) == 1
    assert "maker-notice" not in teacher.html and "maker-refusal" not in teacher.html


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [("HINTS = 3", "HINTS = = 3", "SyntaxError"), ("board.svg", "gone.svg", "gone.svg")],
)
def test_a_broken_lesson_is_named_and_the_original_is_played(new_teacher, tmp_path, old, new, cause):
    teacher = new_teacher(edited_lesson(tmp_path, old, new), Choices(ListSource(WORDS)))
    teacher.press("Play it")
    assert all(text in teacher.html for text in ["original rules", f"{LESSON} does not run", cause])
    assert len(teacher.games) == 1


def test_a_missing_lesson_is_named_and_with_no_original_is_a_refusal(new_teacher, tmp_path, monkeypatch):
    teacher = new_teacher(Path("gone.ipynb"), Choices(ListSource(WORDS)))
    teacher.press("Play it")
    assert "gone.ipynb is missing" in teacher.html and len(teacher.games) == 1
    monkeypatch.setattr("gamekit.maker.lesson.ORIGINALS", tmp_path)
    teacher.press("Play it")
    assert "gone.ipynb is missing" in teacher.html.partition("maker-refusal")[2]


def test_closing_frees_every_widget_and_keeps_what_was_filled_in(new_teacher):
    before = set(live_widgets)
    teacher = new_teacher(LESSON, Choices(ListSource(WORDS, Upload("a.txt", b"sun;hot\nmoon;pale"))))
    teacher.fill("Column of words", "2")
    teacher.tick("hot", False)
    printing = {"Different copies": 28, "Paper": "Letter", "With the key": False, "Show the answers": True}
    for label, value in {"Title": "Keep me", **printing}.items():
        teacher.fill(label, value)
    teacher.press("Play it")
    puzzle = teacher.puzzle
    teacher.do(teacher.form.close)
    assert set(live_widgets) == before
    again = new_teacher(LESSON, Form.last_choices)
    assert (again.puzzle, again.control("Your words").value) == (puzzle, WORDS)
    assert {label: again.control(label).value for label in printing} == printing


def test_the_form_speaks_polish(new_teacher, polish):
    teacher = new_teacher()
    teacher.fill("Twoje słowa", WORDS)
    assert "4 słowa" in teacher.html
    teacher.fill("Twoje słowa", "kot\npies")
    teacher.fill("Rozmiar", "20")
    assert not set("QVX") & set("".join(loads(teacher.download("Plik (JSON)")).letters))
