"""gamekit puzzle make, print and check."""

import io
import itertools
import json
import re
import shutil
import subprocess
import sys
from collections import namedtuple

import pytest
from pypdf import PdfReader

from gamekit import set_language
from gamekit.cli import main
from gamekit.wordsearch import generate, load
from tests.wordsearch.checker import DATA, ROOT, check, with_notices

Outcome = namedtuple("Outcome", "status out err")


@pytest.fixture
def run(folder, capsys):
    (folder / "words.txt").write_text("cat - pet\nżółw - slow\nice cream - cold\n", "utf-8")
    shutil.copy(DATA / "puzzle-as-pasted.json", "pasted.json")

    def run(line, *more):
        return Outcome(main(["puzzle", *line.split(), *map(str, more)]), *capsys.readouterr())

    yield run
    set_language(None)


def test_a_spreadsheet_becomes_a_puzzle_and_a_worksheet(run):
    made = run("make --size 9x7 --seed 3 -o out.json", DATA / "excel-polish.csv")
    assert made.status == 0
    assert "9×7, 3 words: ŁÓŻKO, KRZESŁO, PÓŁKA" in made.out
    assert made.err.startswith("Note: The file was read as Windows-1250.")
    assert load("out.json") == with_notices(generate, DATA / "excel-polish.csv", width=9, height=7, seed=3)[0]
    assert run("check out.json") == (0, "The puzzle can be played. 9×7, 3 words: ŁÓŻKO, KRZESŁO, PÓŁKA\n", "")
    assert run("print out.json --pupils 3 --paper letter -o out.pdf").status == 0
    assert [page.mediabox.width for page in PdfReader("out.pdf").pages] == [612] * 6


def test_make_says_what_it_read_and_its_remedies_work(run, folder):
    (folder / "list.txt").write_text("polski;włoski\nI;io\npies;cane\nMP3;mp3\nkot;gatto", "utf-8")
    made = run("make list.txt --sample 2 -o out.json")
    assert made.out.startswith('2 words, from "pies" to "kot". Words: column A ("polski"). Clues: column B')
    assert all(text in made.err for text in ["--keep 1", 'line 2 "I | io", line 4 "MP3 | mp3"', "--clues"])
    made = run("make list.txt --keep 1 --skip 3,kot --clues -o out.json --force")
    assert [word.text for word in load("out.json").words] == ["POLSKI"]
    assert "--keep" not in made.err and "--clues" not in made.err


def test_make_shows_the_words_and_clues_that_it_took_even_if_they_are_too_many(run, folder):
    words = map("".join, itertools.product("abcdefg", repeat=3))
    (folder / "long.txt").write_text("\n".join(f"{word};not {word}" for word in words))
    made = run("make long.txt -o out.json")
    assert '   2  "aab"  "not aab"\n' in made.out and "323 more rows" in made.out
    assert made.status == 1 and "--sample" in made.err


def test_print_says_when_it_leaves_clues_off_and_can_show_them(run):
    run("make words.txt -o out.json")
    assert 'clues are left off the sheet: CAT "pet"' in run("print out.json -o words.pdf").err
    assert run("print out.json --clues -o clues.pdf").err == ""
    assert "pet (3)" in PdfReader("clues.pdf").pages[0].extract_text()


def test_the_seed_that_is_shown_makes_the_puzzle_again(run):
    seed = re.search(r"Seed: (\d+)", run("make words.txt -o first.json").out)[1]
    run("make words.txt -o second.json --seed", seed)
    assert load("first.json") == load("second.json")


def test_options_reach_the_puzzle(run):
    options = "--shape heart --directions down --clues --message hi --title Pets --avoid ab,cd --sample 2"
    assert run(f"make words.txt {options} --column 2 --alphabet de --seed 1 -o out.json").status == 0
    puzzle = load("out.json")
    check(puzzle)
    assert (puzzle.title, puzzle.message, puzzle.avoid, puzzle.language) == ("Pets", "HI", ("AB", "CD"), "de")
    assert puzzle.show_clues and puzzle.letters[-1][0] == " "
    assert [word.direction for word in puzzle.words] == [0, 0]
    assert {word.text for word in puzzle.words} < {"PET", "SLOW", "COLD"}


def test_a_list_comes_from_standard_input_and_a_shape_from_a_file(run, folder, monkeypatch):
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(b"cat/////pet\ndog/////barks")))
    (folder / "arch.txt").write_text("#####\n#####\n## ##\n")
    assert run("make - --separator ///// --shape arch.txt --seed 1 -o out.json").status == 0
    puzzle = load("out.json")
    assert [word.clue for word in puzzle.words] == ["pet", "barks"]
    assert (puzzle.width, puzzle.height, puzzle.letters[2][2]) == (5, 3, " ")


def test_check_names_each_repair_and_can_save_the_repaired_copy(run, folder):
    checked = run("check pasted.json -o clean.json")
    assert checked.status == 0
    assert checked.err.count("Note: ") == 3 and "GRUSZKA" in checked.err
    assert (folder / "clean.json").read_text("utf-8") == (ROOT / "puzzles/sample.json").read_text("utf-8")


def test_check_points_out_copies_rude_words_and_a_missing_message(run, folder):
    words = [{"x": 0, "y": 0, "d": 2, "l": 3, "t": "CAT"}]
    fields = {"letters": ["CATX", "DUPA", "XTAC"], "words": words, "message": "hi"}
    (folder / "own.json").write_text(json.dumps(fields))
    notes = run("check own.json").err
    assert all(text in notes for text in ["more than one place: CAT", "unwanted words: DUPA", 'message "hi"'])


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("make lost.txt -o out.json", 'no file called "lost.txt"'),
        ("make words.txt --size big -o out.json", "like 12x10"),
        ("make words.txt --size 5x5 -o out.json", "ICE CREAM. A size of 8×8 would do."),
        ("make words.txt --keep 9 -o out.json", 'no row "9"'),
        ("check pasted.json --encoding morse", "no encoding"),
        ("make words.txt -o out.pdf", "gamekit puzzle print"),
        ("make words.txt -o nowhere/out.json", "Cannot write"),
        ("make words.txt -o words.txt --force", "is the file being read"),
        ("make words.txt -o pasted.json", "add --force"),
        ("make lost.txt -o pasted.json --force", "no file called"),
        ("make pasted.json -o out.json", "not a word list"),
        ("make words.txt --language xx -o out.json", "no catalogue"),
        ("print words.txt -o out.pdf", "broken at line 1"),
        ("print pasted.json --pupils many -o out.pdf", "whole number"),
        ("check words.txt", "broken at line 1"),
    ],
)
def test_a_refusal_names_its_cause_and_touches_no_file(run, folder, line, message):
    before = {path: path.read_bytes() for path in folder.iterdir()}
    outcome = run(line)
    assert outcome.status == 1
    assert message in outcome.err
    assert {path: path.read_bytes() for path in folder.iterdir()} == before


def test_force_replaces_a_file_keeps_it_private_and_leaves_no_draft(run, folder):
    (folder / "pasted.json").chmod(0o600)
    mode = (folder / "pasted.json").stat().st_mode
    assert run("make words.txt -o pasted.json --force").status == 0
    assert len(load("pasted.json").words) == 3
    assert (folder / "pasted.json").stat().st_mode == mode
    assert sorted(path.name for path in folder.iterdir()) == ["pasted.json", "words.txt"]


def test_messages_and_the_worksheet_can_be_in_polish(run):
    printed = run("print pasted.json --language pl --no-key -o out.pdf")
    assert "Uwaga: Słowa GRUSZKA nie ma w miejscu" in printed.err
    assert printed.out == "Zapisano out.pdf\n"
    [page] = PdfReader("out.pdf").pages
    assert "Imię i nazwisko" in page.extract_text()


def test_a_console_that_lacks_the_letters_does_not_stop_the_work(run, monkeypatch):
    monkeypatch.setattr(sys, "stdout", io.TextIOWrapper(io.BytesIO(), "ascii"))
    assert run("make words.txt -o out.json").status == 0
    assert load("out.json").words[1].text == "ŻÓŁW"


def test_playing_loads_no_pdf_or_spreadsheet_library():
    code = "import sys, gamekit.wordsearch as w; w.load('puzzles/sample.json'); print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True, cwd=ROOT).split()
    assert not {"reportlab", "pymupdf_fonts", "openpyxl"} & set(loaded)
