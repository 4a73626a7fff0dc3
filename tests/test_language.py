"""The catalogues: complete, consistent, and open to a teacher's own language."""

import ast
import functools

import pytest
from babel.messages import pofile

import gamekit
from gamekit import translate
from gamekit.language import SHIPPED_CATALOGUES, placeholders
from tests.harness.cells import ROOT

LANGUAGES = sorted(folder.name for folder in SHIPPED_CATALOGUES.iterdir() if folder.is_dir())
# Pupils' copies of the lessons of version 0.1 look their texts up in these.
FOR_RELEASED_LESSONS = ("astronauts", "falling_ball", "word_search", "your_own_game")
GERMAN = """msgid ""
msgstr "Plural-Forms: nplurals=2; plural=(n != 1);\\n"

msgid "Click to play"
msgstr "Zum Spielen klicken – los geht’s"
"""


@functools.cache
def all_code():
    sources = [file.read_text("utf-8") for file in (ROOT / "gamekit").rglob("*.py")]
    return [node for source in sources for node in ast.walk(ast.parse(source))]


def messages_in_code():
    calls = [n for n in all_code() if isinstance(n, ast.Call) and getattr(n.func, "id", "") == "translate"]
    return {call.args[0].value for call in calls if isinstance(call.args[0], ast.Constant)}


def points(n):
    sentence = translate("You reached the target: {n} point.", "You reached the target: {n} points.", n=n)
    return sentence.split(": ")[1].rstrip(".")


def forms(value):
    return [value] if isinstance(value, str) else list(value)


def entries(language, but=()):
    for file in sorted((SHIPPED_CATALOGUES / language).glob("*.po")):
        if file.stem in but:
            continue
        with file.open("rb") as opened:
            yield from (message for message in pofile.read_po(opened) if message.id)


@pytest.fixture
def own_catalogue(tmp_path, monkeypatch):
    def write(language, text):
        (tmp_path / "locale" / language).mkdir(parents=True)
        (tmp_path / "locale" / language / "mine.po").write_text(text, "utf-8")

    monkeypatch.chdir(tmp_path)
    yield write
    monkeypatch.undo()
    gamekit.set_language(None)


@pytest.mark.parametrize("language", LANGUAGES)
def test_no_message_is_missing(language):
    translated = {forms(entry.id)[0] for entry in entries(language) if all(forms(entry.string))}
    assert len(messages_in_code()) > 100
    assert sorted(messages_in_code() - translated) == []


@pytest.mark.parametrize("language", LANGUAGES)
def test_no_translation_is_left_over(language):
    literals = {node.value for node in all_code() if isinstance(node, ast.Constant)}
    kits = entries(language, but=FOR_RELEASED_LESSONS)
    assert [entry.id for entry in kits if forms(entry.id)[0] not in literals] == []


@pytest.mark.parametrize("language", LANGUAGES)
def test_translations_keep_their_values_and_agree_with_each_other(language):
    seen = {}
    for entry in entries(language):
        english, translated = forms(entry.id), forms(entry.string)
        assert placeholders(translated[-1]) == placeholders(english[-1]), entry.id
        assert seen.setdefault(english[0], translated) == translated


def test_polish_has_three_plural_forms(polish):
    assert [points(n) for n in (0, 1, 2, 5, 12, 22, 112)] == [
        "0 punktów",
        "1 punkt",
        "2 punkty",
        "5 punktów",
        "12 punktów",
        "22 punkty",
        "112 punktów",
    ]


def test_english_is_the_default():
    assert [points(1), points(2)] == ["1 point", "2 points"]


def test_the_environment_chooses_the_language(own_catalogue, monkeypatch):
    monkeypatch.setenv("GAMEKIT_LANGUAGE", "pl")
    gamekit.set_language(None)
    assert translate("Game over") == "Koniec gry"


def test_a_teacher_adds_a_language_with_one_file(own_catalogue):
    own_catalogue("de", GERMAN)
    gamekit.set_language("de")
    assert translate("Click to play") == "Zum Spielen klicken – los geht’s"
    assert translate("Game over") == "Game over"


@pytest.mark.parametrize("first_form", ["", "Cel: {n} punkt."])
def test_a_blank_plural_in_a_teachers_catalogue_leaves_the_shipped_one(own_catalogue, first_form):
    own_catalogue(
        "pl",
        'msgid ""\nmsgstr "Language: pl\\n"\n\n'
        'msgid "You reached the target: {n} point."\nmsgid_plural "You reached the target: {n} points."\n'
        f'msgstr[0] "{first_form}"\nmsgstr[1] ""\nmsgstr[2] ""\n',
    )
    gamekit.set_language("pl")
    assert [points(n) for n in (1, 2, 5)] == ["1 punkt", "2 punkty", "5 punktów"]


def test_a_translation_with_an_unknown_value_is_refused_by_line(own_catalogue):
    own_catalogue("de", GERMAN.replace("los geht’s", "{spieler}"))
    with pytest.raises(ValueError, match=r"mine\.po.*line 4 uses \{spieler\}"):
        gamekit.set_language("de")


def test_an_unknown_language_is_refused_with_the_known_ones():
    with pytest.raises(ValueError, match="Choose one of: en, pl"):
        gamekit.set_language("xx")
