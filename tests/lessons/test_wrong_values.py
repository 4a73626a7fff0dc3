"""A wrong value is shown on the pupil's own line, and not in the folded code that it reaches."""

import pytest

from gamekit.engine.guard import watchdog
from gamekit.teaching.mistakes import explain
from gamekit.teaching.scoreboard import Scoreboard
from tests.harness.lessons import Lesson, said

pytestmark = pytest.mark.usefixtures("in_notebooks")
BALL, ALIENS, WORDS = "01_falling_ball", "02_astronauts_vs_aliens", "03_word_search"
ROCKET, TREASURE, GIRAFFES = "05_your_own_game", "07_treasure_hunt", "08_giraffe_sort"


def judged(lesson):
    board = Scoreboard(lesson.challenges, lesson)
    list(board.judge())
    return board.standings


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ('THEME = "moon"', 'THEME = "Garden"'),
        ("OCCUPANTS = [None, ", 'OCCUPANTS = ["alein", "alein", "alein", "alein", '),
        ("CRATER_COUNT = 9", "CRATER_COUNT = 100"),
        ("CRATER_RADIUS = 39", "CRATER_RADIUS = 5"),
    ],
)
def test_a_stopped_game_has_no_marks_and_its_cards_say_what_the_panel_says(old, new):
    lesson = Lesson(ALIENS, (old, new), solved="all")
    session = lesson.game.session
    session.wake = lambda: None  # As if a page showed it.
    session.timeline.picture(reduced_motion=False)
    mistake = explain(session.error, session.rules)
    assert mistake.line.startswith(new)
    # A prediction and an ordering need no game.
    needing_it = [each for number, each in judged(lesson).items() if not lesson.challenges[number].exercise]
    assert {(each.state, each.reason) for each in needing_it} == {("waiting", f"First mend this:\n{mistake}")}


@pytest.mark.parametrize(
    ("old", "new"), [("JUMP = 130", 'JUMP = "130"'), ("direction = choice([-1, 1])", 'direction = "right"')]
)
def test_text_for_a_number_is_shown_where_it_was_typed(old, new):
    lesson = Lesson(BALL, (old, new))
    play = lesson.game.headless(1)
    play.click_button("SIMPLE")
    play.click_button("START GAME")
    with pytest.raises(TypeError) as caught:
        play.click(play.world.x, 1)
    mistake = explain(caught.value, lesson.game.session.rules)
    assert mistake.line.startswith(new) and "is text, not a number." in mistake.sentence
    assert "int(" not in mistake.sentence


@pytest.mark.parametrize(
    ("name", "number", "old", "new", "advice"),
    [
        (BALL, 11, "direction = 1", "direction = right", "the name right. A number is needed here."),
        (WORDS, 6, '"lightblue"', '"light blue"', "Did you mean lightblue?"),
        (WORDS, 6, '"lightblue"', "y % 2", "A colour is a name in quotes"),
        (WORDS, 8, "+= len(word)", "+= word", "To count its letters, write len(word)."),
        (WORDS, 10, "len(world.longest):", "world.longest:", "write len(world.longest)."),
        (WORDS, 8, "+= len(word)", "+= {len(word)}", "Here, write len(word)."),
        (ROCKET, 8, "shot = Thing(x, y", "Thing(x, y", "shot = Thing(...)"),
        (ROCKET, 9, "world.shots.remove(shot)", "remove(shot)", "world.shots.remove(shot)"),
        (WORDS, 10, "len(word) > len", "word > len", "write len(word)."),
    ],
)
def test_a_card_gives_advice_that_leads_to_the_answer(name, number, old, new, advice):
    saw = Lesson(name, (old, new), solved={number}).verdict(number).saw
    assert advice in saw and ".py" not in saw


@pytest.mark.parametrize(
    ("name", "number", "old", "new", "advice"),
    [
        (BALL, 10, "length = length * 2", "length * 2", "Did you mean length *= 2?"),
        (ALIENS, 12, "count_left(world) == 0", "count_left == 0", "Did you mean count_left(world)?"),
        (ROCKET, 4, "world.me.vy =", "vy =", "Did you mean world.me.vy?"),
    ],
)
def test_a_card_names_a_slip_that_raises_no_error(name, number, old, new, advice):
    assert advice in judged(Lesson(name, (old, new), solved={number}))[number].html


@pytest.mark.parametrize(
    ("name", "number", "old", "new", "advice"),
    [
        (WORDS, 5, "return [text]", "return text", "readings returns a list"),
        (WORDS, 12, 'game.on("wrong", oops)', "", '"correct", "wrong" and "all found"'),
        (TREASURE, 3, 'int(input("How many', 'input(int("How many', "the answer that input returns"),
        (GIRAFFES, 6, "i in range(len(row)):\n        best", "i in row:\n        best", "In selection_sort"),
        (GIRAFFES, 8, "largest - smallest", "tallest(row) - smallest", "lines that you put in order"),
    ],
)
def test_a_card_names_the_cause_among_right_answers(name, number, old, new, advice):
    assert advice in repr(Lesson(name, (old, new), solved="all").verdict(number))


@pytest.mark.parametrize(
    ("language", "low", "high"),
    [("en", "Too low!", "Too high!"), ("pl", "Za mało!", "Za dużo!"), ("pl", "Więcej!", "Mniej!")],
)
def test_a_guessing_games_own_hints_must_point_the_right_way(language, low, high):
    for sign, is_right in ("<", True), (">", False):
        edit = "print(hint(guess, secret))", f"print({low!r} if guess {sign} secret else {high!r})"
        assert Lesson(TREASURE, edit, solved={6}, language=language).verdict(6).passed == is_right


def test_a_line_that_is_ordered_too_late_is_named():
    lines = "shot = Thing(320, 380, 10, 30)\nshot.vy = -250\nshots.append(shot)\nshots = []\n"
    [answer] = said(7, lines + "shots[0].move(1)\nprint(round(shot.y))")
    assert Lesson(ROCKET, answer).verdict(7).saw == (
        "In line 3:\nshots.append(shot)\nNameError: Python does not know the name shots. "
        "Line 4 makes it, but too late. Lines run from top to bottom."
    )


def test_a_check_says_that_its_words_are_not_those_on_the_pupils_board():
    lesson = Lesson(WORDS)
    assert all("my own puzzle" in lesson.verdict(number).did for number in (2, 4, 5, 8, 10))


def test_a_catch_shows_no_plus_one_beside_points_that_grow_by_more():
    play = Lesson(ALIENS, ("SHOW_POINTS = False", "SHOW_POINTS = True"), solved={6, 9}).game.headless(1)
    play.click(play.world.craters[0].x, play.world.craters[0].y)
    assert "Points: 5" in play.texts and "+1" not in play.texts


def test_an_endless_loop_is_shown_at_its_while_on_the_card_of_its_own_step(monkeypatch):
    monkeypatch.setattr(watchdog, "PATIENCE_SECONDS", 0.2)
    loop = "\n    while world.seconds < 60:\n        ball_radius(world)"
    reason = judged(Lesson(BALL, ("        win(world)", "        win(world)" + loop)))[6].reason
    assert "In check_end, line 4 of its cell:\nwhile world.seconds < 60:" in reason
