"""Word lists, as teachers type, paste and export them."""

import contextlib
import csv
import datetime
import io
import zipfile

import pytest
from hypothesis import given
from hypothesis import strategies as st

from gamekit.wordsearch import PuzzleError, generate, limits, read_words
from tests.wordsearch.checker import DATA, check, with_notices, workbook

PAIRS = [("żółw", "slow"), ("ice cream", "cold and sweet"), ("T-shirt", "you wear it")]
WORDS = [(word, "") for word, _ in PAIRS]

pytestmark = pytest.mark.filterwarnings("ignore::gamekit.wordsearch.PuzzleNotice")


def written(line, between="\n"):
    return between.join(line.format(word, clue, n=n) for n, (word, clue) in enumerate(PAIRS, 1))


@pytest.mark.parametrize(
    ("name", "words"),
    [
        ("excel-polish.csv", {"ŁÓŻKO": "bed", "KRZESŁO": "chair; seat", "PÓŁKA": "shelf"}),
        ("german-pairs.csv", {"CHLEB": "das Brot", "ULICA": "die Straße", "DRZWI": "die Tür"}),
        ("anki.txt", {"LANTERN": "latarnia", "PEBBLE": "kamyk"}),
        ("pasted.txt", dict.fromkeys(["KAJAK", "KOT", "KOTEK", "DZIEŃDOBRY", "TSHIRT"], "")),
        ("own-separator.txt", {"HARVEST": "gathering the crops", "GLACIER": "a slow river of ice"}),
    ],
)
def test_a_sample_file_gives_its_words_and_clues(name, words):
    puzzle = generate(DATA / name, seed=1)
    assert {word.text: word.clue for word in puzzle.words} == words
    check(puzzle)


def test_a_repeated_row_is_merged_with_a_notice():
    _, notices = with_notices(generate, DATA / "german-pairs.csv", seed=1)
    assert notices == ['Listed more than once, and kept once: "chleb".']


def test_choosing_the_second_column_makes_the_first_the_clues():
    puzzle = generate(read_words(DATA / "german-pairs.csv", column=2), seed=1)
    expected = {"DASBROT": "chleb", "DIESTRAẞE": "ulica", "DIETÜR": "drzwi"}
    assert {word.text: word.clue for word in puzzle.words} == expected


@pytest.mark.parametrize(
    "mark",
    ["\t", ",", ";", "|", " - ", " – ", "—", "- ", ": ", " = ", " -> ", "   -  ", "\xa0–\xa0", "   ", "##"],
)
def test_the_separator_is_worked_out(mark):
    assert with_notices(read_words, written("{}" + mark + "{}")) == (PAIRS, [])


@pytest.mark.parametrize(
    "text",
    [
        written("{n};{};{}", "\r\n"),
        written('"{}","{}",#N/A,', "\n,,,\n"),
        written("{n}. **{}** - {}"),
        written("- `{}`: {}"),
        written("{},{}", ";"),
        written("{}\t{}", "\n\n"),
        written("<b>{}</b>&nbsp;,{}"),
        written("<div>{}</div>\t{}[sound:a.mp3]"),
        "sep=;\n" + written("{};{}"),
        "Word,Clue\n" + written("{},{}"),
        "#separator:semicolon\n#columns:Thing;What it is\n" + written("{};{}"),
        "Things;\n" + written("{};{}"),
        "Week 3 spellings\n\nNo;Word;Added;Clue\n" + written("{n};{};2024-03-0{n};{}"),
        "Clue,Word\n" + written("{1},{0}"),
        "| Word | Clue |\n|---|---|\n" + written("| {} | {} |"),
        "```csv\n" + written("{},{}") + "\n```",
        "#Separator:Tab\n#deck column:1\n" + written("Default;{};{}"),
    ],
    ids=lambda text: text[:24],
)
def test_a_table_in_any_dress_gives_the_same_pairs(text):
    assert read_words(text) == PAIRS


@pytest.mark.parametrize(
    "text",
    [
        *(
            written(bullet + "{}")
            for bullet in ["", "{n}. ", "{n}) ", "{n}\t", "{n} ", "• ", "- ", "* ", "- [ ] "]
        ),
        written("{}", ", "),
        written("{}", "; "),
        written("{},", "\n"),
        written("**{}**"),
        "żółw\n\nice cream\nT-shirt",
        "żółw\n\tice cream\nT-shirt",
        "żółw\n#REF!\nice cream\n#N/D\nT-shirt\n12",
        "Things\n\n" + written("{}"),
        "Things\n" + written("{n}. {}"),
        "Unit 1\nżółw\nUnit 2\nice cream\nT-shirt",
    ],
    ids=lambda text: text[:24],
)
def test_a_plain_list_in_any_dress_gives_the_same_words(text):
    assert read_words(text) == WORDS


@pytest.mark.parametrize(
    "words",
    [
        ["side", "front", "back"],
        ["holiday", "term", "school"],
        ["None", "null", "nan", "TRUE"],
        ["E. coli", "virus", "yeast"],
        ["war", "pre- and post-war", "peace"],
    ],
)
def test_words_that_look_like_headers_leftovers_or_numbering_are_kept(words):
    assert with_notices(read_words, "\n".join(words)) == ([(word, "") for word in words], [])


def test_a_first_word_that_lacks_its_clue_is_no_title():
    assert read_words("cat,\n" + written("{},{}")) == [("cat", ""), *PAIRS]


def test_whatever_is_left_out_is_named():
    words, notices = with_notices(read_words, "Lesson 3\ncat,pet,kot\n,a lost clue,\ndog,barks,pies")
    assert words == [("cat", "pet"), ("dog", "barks")]
    assert all(text in " ".join(notices) for text in ["Lesson 3", "a lost clue", "kot", "pies"])


def test_options_overrule_every_guess():
    text = "word,kot,cat\nbook,pies,dog"
    assert read_words(text, header=False, clue_column=0) == [("word", ""), ("book", "")]
    assert read_words(text, header=True, column="KOT", clue_column=3) == [("pies", "dog")]
    assert read_words("cat%pet, furry\ndog%barks", separator="%") == [("cat", "pet, furry"), ("dog", "barks")]
    assert read_words("їжак".encode("koi8-u"), encoding="koi8-u") == [("їжак", "")]


def test_markup_in_a_spreadsheets_clue_stays_text():
    assert read_words("bold,<b>x</b> &amp; y\nplain,a < b")[0] == ("bold", "<b>x</b> &amp; y")


@pytest.mark.parametrize(
    ("words", "encoding"),
    [
        *(
            ("żółw łąka śnieg", page)
            for page in ["utf-8-sig", "utf-16", "utf-16-be", "cp1250", "latin2", "cp852"]
        ),
        ("STÓŁ RÓŻA ŁĄKA", "cp1250"),
        ("STÓŁ RÓŻA GĘŚ", "utf-8"),
        ("Straße Tür Bär", "cp1252"),
        ("Straße Tür Bär", "mac-roman"),
        ("niño año canción", "cp1252"),
        ("ışık çiçek dağ", "cp1254"),
        ("θάλασσα ήλιος", "cp1253"),
        ("niño casa", "cp1252"),
        ("koń kot", "cp1250"),
        ("żaba kot", "cp1250"),
        ("kuş kedi", "cp1254"),
        ("ılık su", "cp1254"),
        ("élève cœur forêt", "cp1252"),
        ("it’s o’clock", "cp1252"),
        ("łóżko Tür Straße", "cp1250"),
        ("їжак сонце м'яч", "cp1251"),
    ],
)
def test_the_encoding_is_worked_out(words, encoding):
    data = words.replace(" ", "\r\n").encode(encoding)
    assert [word for word, _ in read_words(data)] == words.split()


@pytest.mark.parametrize(
    ("words", "encoding"),
    [
        ("fenêtre tête", "Windows-1252"),
        ("ręka noga", "Windows-1250"),
        ("ΗΛΙΟΣ ΝΕΡΟ", "Windows-1253"),
        ("koń kot", "CP852"),
        ("igła mydło", "CP852"),
    ],
)
def test_letters_that_two_code_pages_could_mean_are_shown_both_ways(words, encoding):
    data = words.replace(" ", "\n").encode(encoding)
    with pytest.raises(PuzzleError, match=f'{encoding}: "{words.split()[0]}.*--encoding'):
        read_words(data)
    assert [word for word, _ in read_words(data, encoding=encoding)] == words.split()


@pytest.mark.parametrize(
    "text",
    [
        "unidad,ingles,espanol\n1,window,ventana\n1,door,puerta",
        "tema,cosa,otra\n1,window,ventana\n2,door,puerta",
        "ingles;espanol\nwindow;ventana\ndoor;puerta",
        "window#ventana\ndoor#puerta",
        "window -- ventana -- okno\ndoor -- puerta -- drzwi",
    ],
)
def test_neither_a_heading_nor_a_separator_is_hidden(text):
    assert read_words(text) == [("window", "ventana"), ("door", "puerta")]


THREE = [("dog", "it barks"), ("cat", "a small, soft pet"), ("door", "a way in")]


@pytest.mark.parametrize(
    ("text", "cause", "answer"),
    [
        (
            "pets -- dog -- it barks\npets -- cat -- a small, soft pet\nhome -- door -- a way in",
            r'"pets" is in several rows.*B \("dog"\)',
            {"column": "B"},
        ),
        *(
            (title + gap.join(map("\n".join, THREE)), '"it barks" is under "dog"', {"separator": "newline"})
            for title in ("", "Week three\n\n")
            for gap in ("\n", "\n\n")
        ),
        *(("\n".join(map(sign.join, THREE)), "Most lines have", {"separator": sign}) for sign in "*/%_-"),
    ],
)
def test_a_list_that_reads_two_ways_stops_until_the_teacher_says_which(text, cause, answer):
    with pytest.raises(PuzzleError, match=cause):
        read_words(text)
    assert read_words(text, **answer) == THREE
    assert read_words(text, column="A")[0][0].startswith(("dog", "pets"))


def test_words_over_clues_must_go_in_twos():
    with pytest.raises(PuzzleError, match="Lines 1 to 5 do not go in twos"):
        read_words("dog\nbarks\ncat\nhen\nlays", separator="newline")


def test_a_guessed_encoding_is_named_with_the_remedy():
    _, [notice] = with_notices(read_words, "łąka\nśnieg".encode("cp1250"))
    assert "Windows-1250" in notice and "--encoding" in notice


def test_a_workbook_reads_like_a_table():
    rows = [["Lekcja 3"], [], ["Lp.", "Wyraz", "Znaczenie"], *([n, *pair] for n, pair in enumerate(PAIRS))]
    assert read_words(workbook(list=[*rows, [4, "#N/A"]])) == PAIRS


def test_the_first_sheet_of_words_is_read_unless_another_is_chosen():
    data = workbook(Instructions=[["Learn these"]], Empty=[], Monday=PAIRS, Tuesday=[["cat"]])
    words, [notice] = with_notices(read_words, data)
    assert words == PAIRS
    assert "Tuesday" in notice
    assert read_words(data, sheet="tuesday") == read_words(data, sheet=4) == [("cat", "")]
    with pytest.raises(PuzzleError, match=r'no sheet called "Friday".*"Monday"'):
        read_words(data, sheet="Friday")


def edited(data, old, new):
    with zipfile.ZipFile(io.BytesIO(data)) as book, zipfile.ZipFile(output := io.BytesIO(), "w") as copy:
        assert any(old in book.read(name) for name in book.namelist())
        for name in book.namelist():
            copy.writestr(name, book.read(name).replace(old, new))
    return output.getvalue()


def test_a_logical_value_and_a_formula_with_no_saved_result_are_named():
    words, [notice] = with_notices(read_words, workbook(list=[["cat"], ["=UPPER(A1)"], [True], ["false"]]))
    assert words == [("cat", ""), ("false", "")]
    assert 'line 2 "#FORMULA!", line 3 "#TRUE!"' in notice


def test_escapes_and_dates_in_a_workbook_read_as_excel_shows_them():
    rows = [["cat_x000D_", "a_x000D_\npet"], ["Grunwald", datetime.date(1910, 7, 15)]]
    assert read_words(workbook(list=rows)) == [("cat", "a pet"), ("Grunwald", "1910-07-15")]


def test_strict_open_xml_is_named_as_the_cause():
    usual, strict = b"schemas.openxmlformats.org/spreadsheetml/2006", b"purl.oclc.org/ooxml/spreadsheetml"
    with pytest.raises(PuzzleError, match=r"Strict Open XML.*ordinary \.xlsx"):
        read_words(edited(workbook(list=PAIRS), usual, strict))


def test_neither_a_wide_sheet_beside_the_list_nor_formatting_makes_it_too_large():
    data = workbook(list=PAIRS, marks=[["x"] * 200])
    assert read_words(data) == read_words(data, sheet="list") == PAIRS
    assert read_words(edited(workbook(list=PAIRS), b"</row>", b'<c r="XFD1" s="0"/></row>')) == PAIRS
    with pytest.raises(PuzzleError, match="100 columns"):
        read_words(data, sheet="marks")


@pytest.mark.parametrize(
    ("source", "options", "message"),
    [
        ("", {}, "no words"),
        ("1\n2\n#N/A", {}, "no words"),
        ("No,Word,Clue\n1,,pet\n2,,barks", {}, "no words"),
        ("cat,pet\ndog,barks", {"column": 3}, r'no column "3". Choose from: A \("cat"\), B \("pet"\)'),
        ("cat,pet\ndog,barks", {"separator": "%"}, 'separator "%" is not in the list'),
        (b"cat", {"encoding": "morse"}, 'no encoding called "morse"'),
        (b"\xbf", {"encoding": "utf-8"}, "not valid utf-8"),
        ("lost.csv", {}, 'no file called "lost.csv"'),
        ('{"letters": []}', {}, "JSON"),
        (b"%PDF-1.4", {}, "not a text file"),
        (b"\xd0\xcf\x11\xe0 old Excel", {}, r"Save it as \.xlsx"),
        (b"PK\x03\x04 cut short", {}, r"Save it as \.xlsx"),
    ],
)
def test_a_list_that_cannot_be_read_is_refused_with_the_cause(source, options, message):
    with pytest.raises(PuzzleError, match=message):
        read_words(source, **options)


def test_a_list_past_a_limit_is_refused():
    with zipfile.ZipFile(packed := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("sheet.xml", bytes(limits.UNPACKED_WORKBOOK_BYTES + 1))
    too_wide = ("cat," * (limits.LIST_COLUMNS + 1) + "\n") * 2
    for source in [
        "cat\n" * (limits.LIST_ROWS + 1),
        too_wide,
        "cat," * 400_000,
        "\n" * 1_000_000 + "cat",
        bytes(limits.FILE_BYTES + 1),
        packed.getvalue(),
    ]:
        with pytest.raises(PuzzleError, match="too large"):
            read_words(source)


@given(
    st.lists(
        st.tuples(st.text("abżółć", min_size=2, max_size=8), st.text('xy ,;"', max_size=12)),
        min_size=1,
        max_size=6,
    ),
    st.sampled_from(",;\t"),
    st.sampled_from(["utf-8", "utf-8-sig", "utf-16"]),
)
def test_whatever_a_spreadsheet_saves_is_read_back(pairs, separator, encoding):
    pairs = [(word, " ".join(f"it {clue} is".split())) for word, clue in pairs]
    csv.writer(saved := io.StringIO(), delimiter=separator).writerows([("Word", "Clue"), *pairs])
    assert read_words(saved.getvalue().encode(encoding), name="list.csv") == pairs


@given(
    st.lists(
        st.sampled_from([*'\n\n\t,;:"-#*. ', "cat", "Word", "1", "Ż", "#separator:", "sep="]), max_size=25
    )
)
def test_any_text_gives_words_or_a_refusal(parts):
    with contextlib.suppress(PuzzleError):
        assert all(any(map(str.isalpha, word)) for word, _ in read_words("".join(parts)))
