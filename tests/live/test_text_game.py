"""A function that uses print and input, played as a game."""

import random

import pytest

from gamekit.engine.inputs import Input
from gamekit.teaching.mistakes import explain
from tests.harness.cells import Cells

PROGRAM = """def main():
    secret = random.randint(1, 100)
    while (guess := int(input("Guess? "))) != secret:
        TRIED.append(guess)
        print("More." if guess < secret else "Less.")
    print("Tries:", len(TRIED) + 1)"""
SECRET = random.Random(1).randint(1, 100)


@pytest.fixture
def names():
    names = Cells("import random\nfrom gamekit import TextGame\nTRIED = []")
    names.run(PROGRAM, "main")
    names.run("game = TextGame(main, seed=1)")
    return names


def type_in(session, *answers):
    for answer in answers:
        session.timeline.apply(Input("answer", text=str(answer)))
        session.timeline.go_to(session.timeline.tick + 1)
    session.remember_world()


def edit(names, old, new):
    names.run(PROGRAM.replace(old, new), "main")
    assert names.game.session.take_code_edits()


def test_it_plays_as_it_would_in_plain_python(names, monkeypatch, capsys):
    play, typed = names.game.headless(), [0, 101, SECRET]
    for answer in typed:
        assert (play.question, play.finished) == ("Guess? ", False)
        play.answer(answer)
    assert (play.question, play.finished) == (None, True)
    monkeypatch.setattr("builtins.input", lambda _prompt: typed.pop(0))
    random.seed(1)
    names.main()
    assert play.printed == capsys.readouterr().out == "More.\nLess.\nTries: 3\n"
    play.click_button("Play again")
    assert (play.printed, play.question) == ("", "Guess? ")


def test_an_edit_gets_the_same_answers_and_rewind_takes_one_back(names):
    session = names.game.session
    type_in(session, 0, 101)
    edit(names, "More.", "Higher.")
    assert names.game.world.printed == "Higher.\nLess.\n"
    session.timeline.step(-2)
    assert session.run.world.printed == "Higher.\n"


def test_an_answer_that_stopped_it_is_tried_again_once_it_is_mended(names):
    session = names.game.session
    type_in(session, 0, "")
    said = str(explain(session.error, session.rules))
    assert "int was given empty text" in said and "type a number" in said
    edit(names, '"Guess? ")', '"Guess? ") or 101')
    assert (session.error, names.game.world.printed) == (None, "More.\nLess.\n")


def test_an_old_answer_that_does_not_fit_a_new_question_is_dropped(names):
    type_in(names.game.session, 0)
    edit(names, "    secret =", "    1 / int(input('Age? '))\n    secret =")
    assert (names.game.session.error, names.game.world.answers) == (None, ())


def test_a_bare_except_does_not_keep_it_from_waiting():
    program = "def main():\n    while True:\n        try: return int(input())\n        except: print('No.')"
    play = Cells("from gamekit import TextGame", program, "game = TextGame(main)").game.headless()
    play.answer("x")
    assert (play.printed, play.question) == ("No.\n", "")


def test_a_long_conversation_scrolls():
    play = Cells(
        "from gamekit import TextGame\ngame = TextGame(lambda: [*map(print, range(15))])"
    ).game.headless()
    assert "0" not in play.texts and "14" in play.texts
    play.click_button("↑")
    assert "0" in play.texts and "14" not in play.texts


def test_it_says_why_as_if_it_had_run_once(names):
    play = names.game.headless()
    for answer in (0, 1, 101):
        play.answer(answer)
    assert play.why_not("TRIED.append(guess)").runs == 3
    assert play.why_not('print("Tries:", len(TRIED) + 1)').runs == 0
    change = play.why("guess")
    assert (change.function, change.before, change.after) == ("main", 1, 101)
