"""Every row of a list is hidden as it was written, or is named in a notice that says how to overrule that."""

import contextlib
import csv
import io
import re
import warnings

import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from gamekit.wordsearch import PuzzleError, generate, read_list, read_words
from tests.wordsearch.checker import with_notices, workbook

pytestmark = pytest.mark.filterwarnings("ignore::gamekit.wordsearch.PuzzleNotice")

ORDINARY = ["otter", "Badger", "żółw", "ice cream", "T-shirt", "it’s", "STORK", "o rany", "o tak", "kot"]
AWKWARD = [
    *["I", "MP3 player", "7 days", "猫咪", "?ó?w", "x" * 60, "#N/A", "1410", "???"],
    *["Word", "Hasło", "polski", "Nazwa", "term", "Unit 3", "Animals:", "[Fruit]", "# verbs"],
    *["ra_bit", "apple%jabłko", "R&B", "E. coli", "B. subtilis", "knife [naɪf]", "run (v)", "why?", "a/b c"],
]
CLUES = ["", "it swims", "966", "3 + 4", "włoski", "Opis", "Long and wet"]
TYPED = ["{}", "{} - {}", "{}\t{}", "{};{}", "{} = {}", "{n}. {}", "• {} – {}", "{n}) {} - {}"]


def made(source, **options):
    """The hidden words, with no refusal but for an empty list, and all that was said."""
    words = ()
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always")
        try:
            words = generate(read_words(source, **options), seed=1).words
        except PuzzleError as error:
            assert "no words" in str(error)
    return words, [str(each.message) for each in caught]


def saved(rows, form):
    if form == "xlsx":
        return workbook(list=rows)
    if form == "csv":
        csv.writer(text := io.StringIO(), delimiter=";").writerows(rows)
        return text.getvalue().encode("utf-8-sig")
    lines = (form.format(word, clue, n=n).rstrip(" -–=") for n, (word, clue) in enumerate(rows, 1))
    return "\n".join(lines).encode()


@settings(max_examples=400)
@given(
    st.lists(
        st.tuples(st.sampled_from(ORDINARY) | st.sampled_from(AWKWARD), st.sampled_from(CLUES)),
        min_size=2,
        max_size=8,
        unique_by=lambda row: row[0],
    ),
    st.sampled_from([*TYPED, "csv", "xlsx"]),
)
def test_every_row_is_hidden_as_written_or_named(rows, form):
    source = saved(rows, form)
    assume(not read_list(source).doubt)
    hidden, notices = made(source)
    said = " ".join(notices).upper()
    for line, (word, _) in enumerate(rows, 1):
        as_written = (word.upper(), re.sub("[- ’]", "", word.upper())) in [(x.label, x.text) for x in hidden]
        if not as_written and f'LINE {line} "' not in said and word.upper()[:40] not in said:
            # Where a column is mostly digits, the words are taken from another, as the summary says.
            assert 0 not in read_list(source).pairs


@settings(max_examples=600)
@given(
    st.lists(
        st.sampled_from([*'\n\n\n\t,;:"-#*. ()_|', " - ", ", ", "cat", "dog", "Word", "Ż", "7"]), max_size=20
    )
)
def test_no_text_loses_a_word_in_silence(parts):
    text = "".join(parts).replace("cat", " cat ").encode()
    with contextlib.suppress(PuzzleError):
        listing, notices = with_notices(read_list, text)
        assert all(item.used or item.remark for item in listing.items)
        kept = "".join(item.text if item.remark else item.word + item.clue for item in listing.items)
        assert kept.count("cat") >= text.count(b"cat") or any("Columns not used" in each for each in notices)


@pytest.mark.parametrize(
    ("text", "words", "named"),
    [
        ("I\nyou\nthey\nMP3 player\nshe", "YOU THEY SHE", ['line 1 "I", line 4 "MP3 player"', "no digits"]),
        ("kot\n?ó?w\n\ufffdaba\npies", "KOT PIES", ['line 2 "?ó?w", line 3', "UTF-8"]),
        (f"cat - {'x' * 501}\ndog - barks\n{'y' * 51} - long", "DOG", ["too long: line 1", "line 3"]),
        (
            "polski;włoski\npies;cane\nkot;gatto",
            "PIES KOT",
            ['heading: line 1 "polski | włoski"', "--keep 1"],
        ),
        ("po polsku\tItaliano\npies\tcane", "PIES", ["--keep 1"]),
        ("english_word,polish_word\ncat,kot", "CAT", ["--keep 1"]),
        ("Słowo po polsku;Język włoski\nkot;gatto", "KOT", ["--keep 1"]),
        ("Kraj;Stolica\nPolska;Warszawa", "KRAJ POLSKA", ["--skip 1"]),
        ("A. cat\nB. dog\nC. hen\nD. fox", "CAT DOG HEN FOX", []),
        ("Nazwa;Opis\npies;szczeka\nkot;miauczy", "PIES KOT", ["--keep 1"]),
        ("mot;traduction\nchien;pies\nchat;kot", "CHIEN CHAT", ["--keep 1"]),
        ("Zwierzęta – klasa 5b\n1. pies\n2. kot\n3. koń", "PIES KOT KOŃ", ['line 1 "Zwierzęta | klasa 5b"']),
        ("Class;5b\n\nWord;Clue\ncat;pet\ndog;barks", "CAT DOG", ['line 1 "Class | 5b", line 3']),
        ("word,clue", "", ['heading: line 1 "word | clue"']),
        ("Thing,What it is\ncat,pet\ndog,barks", "THING CAT DOG", ["may be a heading: line 1", "--skip 1"]),
        ("front\nback\nside", "FRONT BACK SIDE", ["--skip 1"]),
        ("Hasło - chroni konto\nlogin - nazwa konta", "HASŁO LOGIN", ["Kept"]),
        (
            "Wisła - Najdłuższa rzeka\nlas - drzewa\ngóra - szczyt\nstaw - woda",
            "WISŁA LAS GÓRA STAW",
            ["Kept"],
        ),
        ("English - angielski\nGerman - niemiecki", "ENGLISH GERMAN", ["Kept"]),
        ("cat\nra_bit\nR&B\napple#jabłko", "CAT RABIT RB APPLEJABŁKO", ['"RA_BIT" → RABIT', "R&B", "APPLE#"]),
        (
            "kot - miauczy\nkrowa-daje mleko\npies -szczeka\nkoń - rży",
            "KOT KROWADAJEMLEKO PIES KOŃ",
            ["line 2"],
        ),
        (
            "knife [naɪf] - nóż\nfork /fɔːk/ - widelec",
            "KNIFE FORK",
            ['brackets: line 1 "knife [naɪf] | nóż"'],
        ),
        ("cat - kot\nknife [naɪf]\ndog - pies", "CAT KNIFE DOG", ["brackets: line 2"]),
        ("[Fruit]\napple\n[Pets]\ncat", "APPLE CAT", ['line 1 "[Fruit]", line 3 "[Pets]"']),
        ("E. coli\nS. aureus\nB. subtilis", "ECOLI SAUREUS BSUBTILIS", ['"E. COLI" → ECOLI']),
        ("A. thaliana\nB. subtilis\nC. elegans", "ATHALIANA BSUBTILIS CELEGANS", ["A. THALIANA"]),
        ("e. coli\ns. aureus", "ECOLI SAUREUS", ["E. COLI"]),
        ("o rany\no tak\no nie", "ORANY OTAK ONIE", []),
        ("cat\n3. Mai\n7 days\ndog\nfox", "CAT DOG FOX", ['line 2 "3. Mai", line 3 "7 days"']),
        ("Animals: cat, dog, fish", "CAT DOG FISH", ['"Animals:"', "--column"]),
        ("Animals: cat, dog, fish\nFruit: fig, plum", "CAT DOG FISH FIG PLUM", ['line 2 "Fruit:"']),
        ("Word;Clue;Word;Clue\ncat;pet;dog;barks\nhen;lays;;", "CAT DOG HEN", ["--keep 1"]),
        ("cat;pet;dog;barks\nhen;lays;cow;moos", "CAT HEN", ['C: "dog", "cow"', "--column"]),
        ('cat;"a pet\ndog;barks\nhen;lays"\ncow;moos', "CAT COW", ["Quotes join several lines"]),
        ('cat;"a pet\ndog;barks\ncow;moos', "CAT DOG COW", []),
        ("STÓŁ\nRÓŻA".encode("cp1250"), "STÓŁ RÓŻA", ["Windows-1250", "--encoding"]),
        ("cat\ndоg", "CAT DОG", ["mix alphabets"]),
        ("kot\n" + "żółw".encode().decode("cp1252"), "KOT", ["line 2"]),
    ],
    ids=lambda value: str(value)[:24],
)
def test_a_row_that_is_not_simply_a_word_is_read_rightly_or_named(text, words, named):
    hidden, notices = made(text)
    assert [word.text for word in hidden] == words.split()
    assert [each for each in named if each not in " ".join(notices)] == []
    assert named or not notices


def test_every_unusable_row_is_named_however_many_there_are():
    _, [notice] = made("".join(f"room {number}\n" for number in range(100)) + "cat")
    assert all(f'line {number + 1} "room {number}"' in notice for number in range(100))


def test_generate_refuses_unusable_words_and_names_them_all():
    with pytest.raises(PuzzleError, match=r'"I" is too short.*"MP3 player" has a digit.*"X{51}"'):
        generate(["I", "you", "x" * 51, "MP3 player", "she"], sample=2)


@pytest.mark.parametrize(
    ("text", "pairs"),
    [
        ("Chrzest - 966\nGrunwald - 1410", [("Chrzest", "966"), ("Grunwald", "1410")]),
        ("966 - Chrzest\n1410 - Grunwald", [("Chrzest", "966"), ("Grunwald", "1410")]),
        ("siedem - 3 + 4", [("siedem", "3 + 4")]),
        ("siedem - 3 + 4\njeden - 3 - 2", [("siedem", "3 + 4"), ("jeden", "3 - 2")]),
        ("one - 1\ntwo - 2\nthree - 3", [("one", "1"), ("two", "2"), ("three", "3")]),
        ("plus;+\nminus;−", [("plus", "+"), ("minus", "−")]),
        ("1;cat\n2;dog", [("cat", ""), ("dog", "")]),
        ("Word;Clue;Word;Clue\ncat;pet;dog;barks", [("cat", "pet"), ("dog", "barks")]),
    ],
)
def test_a_clue_needs_no_letters_and_goes_with_its_own_word(text, pairs):
    assert read_words(text) == pairs


@pytest.mark.parametrize(
    ("field", "text"),
    [
        ("<!--StartFragment-->squirrel<!--EndFragment-->", "squirrel"),
        ("<table><tr><td>red</td><td>squirrel</td></tr></table>", "red squirrel"),
        ("<style>p {color: red}</style><b>squir</b>rel&nbsp;", "squirrel"),
        ("<span title='a > b'>{{c1::squirrel::hint}}</span><![odd]>[sound:a.mp3]", "squirrel"),
    ],
)
@pytest.mark.parametrize("start", ["", "#separator:tab\n#html:true\n"])
def test_ankis_markup_is_parsed(field, text, start):
    assert with_notices(read_words, f"{start}{field}\t{field}\nfox\tlis") == (
        [(text, text), ("fox", "lis")],
        [],
    )


@pytest.mark.parametrize(
    ("text", "summary"),
    [
        ("cat", '1 word: "cat". Words: column A ("cat"). Clues: none.'),
        ("cat\ndog\ncat", '2 words, from "cat" to "dog". Words: column A ("cat"). Clues: none.'),
        ("cat, dog, hen", '3 words, from "cat" to "hen". Words: every cell. Clues: none.'),
        (
            "No;Word;Clue\n1;cat;pet\n2;R2D2;beeps\n3;dog;barks",
            '2 words, from "cat" to "dog". Words: column B ("Word"). Clues: column C ("Clue").',
        ),
    ],
)
def test_the_summary_has_the_count_the_ends_and_the_columns(text, summary):
    assert read_list(text).summary == summary


def test_rows_are_kept_and_skipped_by_line_or_by_word():
    text = "polski;włoski\npies;cane\nkot;gatto\nR2D2;robot"
    for keep, skip in (([1, 4], [2]), (["polski", "R2D2"], ["pies"])):
        words, [notice] = with_notices(read_words, text, keep=keep, skip=skip)
        assert words == [("polski", "włoski"), ("kot", "gatto")]
        assert "R2D2" in notice


def test_keeping_a_title_that_no_grid_can_hold_gives_the_real_cause():
    _, [notice] = with_notices(read_words, "Class 5b\n1. cat\n2. dog", keep=1)
    assert "no digits" in notice


def test_columns_go_by_letter_too_and_several_may_be_chosen():
    text = "cat;pet;dog;barks\nhen;lays;cow;moos"
    assert read_words(text, column="b", clue_column="A") == [("pet", "cat"), ("lays", "hen")]
    assert dict(read_words(text, column="A, C")) == {
        "cat": "pet",
        "dog": "barks",
        "hen": "lays",
        "cow": "moos",
    }
    assert [word for word, _ in read_words(text, column="all")] == re.split("[;\n]", text)
    assert read_words("cat, pet, kot\ndog, barks, pies", column=1) == [("cat", "pet"), ("dog", "barks")]
