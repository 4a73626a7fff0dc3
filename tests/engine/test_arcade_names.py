"""Timers, steering, questions, sounds and saved values, played from code."""

import array
import io
import itertools
import math
import wave

import pytest
from hypothesis import given
from hypothesis import strategies as st

from gamekit import Game
from gamekit.engine.inputs import Input, Mouse
from gamekit.engine.sounds import load_sound
from gamekit.engine.synth import EFFECTS, SAMPLES_PER_SECOND
from gamekit.teaching.replay import replay_last_round
from tests.harness.cells import Cells


def nothing(world, *values):
    pass


def note(world, *values):
    world.seen.append((round(world.time * 60), *values))


def playing(start=nothing, draw=nothing, **rules):
    def begin(world):
        world.seen = []
        start(world)

    return Game(begin, draw, **rules).headless()


def test_an_axis_follows_two_keys_and_holding_a_held_key_is_no_new_press():
    play = playing(key=note)
    axes = []
    for act, name in [(play.hold, "a"), (play.hold, "d"), (play.hold, "d"), (play.let_go, "a")]:
        act(name)
        axes.append(play.world.axis("a", "d"))
    assert axes == [-1, 0, 0, 1]
    assert play.world.seen == [(0, "a"), (0, "d")]


@pytest.mark.parametrize(("name", "hint"), [("Left", "left"), ("rigth", "right"), ("A", "a"), (" ", "space")])
def test_a_key_that_no_keyboard_gives_is_refused(name, hint):
    with pytest.raises(ValueError, match=f'Did you mean "{hint}"'):
        playing().world.axis(name, "right")
    with pytest.raises(ValueError, match=f'Did you mean "{hint}"'):
        Game(nothing, nothing, pad=[name])


def test_the_pointer_begins_in_the_middle_and_stays_put_between_rounds():
    play = playing(drag=note)
    assert play.world.mouse[:2] == (320, 220)
    play.point(5, 6)
    assert play.world.seen == []
    play.run.apply(Input("restart"))
    assert play.world.mouse[:2] == (5, 6)


@pytest.mark.parametrize(("seconds", "count"), [(1, 10), (0.1, 100), (0.125, 80), (0.04, 250), (0, 600)])
def test_every_keeps_its_rate(seconds, count):
    play = playing(update=lambda world, dt: world.every(seconds) and note(world))
    play.wait(10)
    assert len(play.world.seen) == count
    assert play.world.seen[-1] == (600,)


def test_timers_fire_once_in_order_even_with_no_update_and_a_new_round_cancels_them():
    def click(world, mouse):
        for seconds, label in [(1, "late"), (0.5, "first"), (0.5, "second"), (0, "next")]:
            world.after(seconds, note, label)

    play = playing(click=click)
    play.click(1, 1)
    assert play.run.moving
    play.wait(2)
    assert play.world.seen == [(1, "next"), (30, "first"), (30, "second"), (60, "late")]
    assert not play.run.moving
    play.click(1, 1)
    play.run.apply(Input("restart"))
    play.wait(2)
    assert play.world.seen == []


def test_an_ending_cancels_timers_and_an_earlier_question():
    def start(world):
        world.after(1, lambda world: world.finish())
        world.after(1, note)
        world.ask("Name?", note)

    play = playing(start)
    play.wait(3)
    assert (play.world.seen, play.question) == ([], None)


@pytest.mark.parametrize("order", [1, -1])
def test_a_question_that_comes_with_the_ending_is_answered_over_it(order):
    def sign(world, text):
        world.name = text
        world.save("name", text)
        world.say(f"Well done, {text}")

    def click(world, mouse):
        for call in [lambda: world.ask("Name?", sign), lambda: world.finish("Over")][::order]:
            call()

    play = playing(click=click)
    play.click(1, 1)
    play.wait(2)
    assert (play.ending, play.question) == ("Over", "Name?")
    play.answer("Ola")
    assert (play.ending, play.question, play.texts[-1]) == ("Over", None, "Well done, Ola")
    replay = replay_last_round(play.run)
    assert replay.now.values == replay.then.values
    play.click_button("RESTART")
    assert (play.ending, play.world.load("name")) == (None, "Ola")


def test_thousands_of_names_can_be_saved_and_a_replaced_value_gives_its_room_back():
    play = playing(lambda world: [world.save(f"n{n}", n) for n in range(9000)])
    for letter in "abc":
        play.world.save("text", letter * 20_000)
    with pytest.raises(ValueError, match="too much"):
        play.world.save("more", "x" * 20_000)
    assert (play.world.load("n8999"), play.world.load("more")) == (8999, None)


def test_a_flood_of_print_keeps_its_latest_lines_and_every_event():
    def update(world, dt):
        for n in range(200):
            world.report("lap")
            print(n)

    play = playing(update=update)
    play.wait(1)
    lines = play.printed.split()
    assert len(play.events) == 12_000 > len(lines)
    assert lines[-2400:] == [str(n) for n in range(200)] * 12


def test_a_function_that_is_waiting_is_the_edited_one():
    cells = Cells(
        "def ring(world, text='bell'): world.heard.append('old ' + text)",
        "def start(world):\n world.heard = []\n world.after(1, ring)\n world.ask('Who?', ring)",
        "from gamekit import Game\ngame = Game(start, lambda world, screen: None)",
    )
    play = cells.game.headless()
    cells.run("def ring(world, text='bell'): world.heard.append('new ' + text)")
    play.answer("Żaneta")
    play.wait(1)
    assert play.world.heard == ["new Żaneta", "new bell"]
    with pytest.raises(ValueError, match="not asking"):
        play.answer("again")


@pytest.mark.parametrize(
    ("mistake", "said"),
    [
        (lambda world: world.after(1, None), "function's name"),
        (lambda world: world.ask("Name?", lambda world: 0), r"\(world, text\)"),
        (lambda world: world.sound("jmup"), "Did you mean jump"),
        (lambda world: world.sound("trumpet"), "pop, jump"),
        (lambda world: world.sound("missing.wav"), "no sound file"),
        (lambda world: world.sound(__file__), "cannot be read as a WAV"),
        (lambda world: world.sound(440), "name in quotes"),
        (lambda world: world.save(5, "best"), "name in quotes first"),
        (lambda world: world.save("me", [world]), "can be saved"),
        (lambda world: world.save("best", math.nan), "can be saved"),
        (lambda world: world.save("all", "x" * 200_000), "too much"),
        (lambda world: world.seen.append(world.seen) or world.save("loop", world.seen), "too much"),
    ],
)
def test_a_mistake_is_named_where_it_is_made(mistake, said):
    with pytest.raises((TypeError, ValueError, FileNotFoundError), match=said):
        playing(mistake)


def test_draw_may_load_but_makes_no_sound():
    assert playing(draw=lambda world, screen: screen.text(9, 9, world.load("best", 3))).texts == ["3"]
    with pytest.raises(RuntimeError, match="draw only paints"):
        playing(draw=lambda world, screen: world.sound("pop")).run.picture()


@pytest.mark.parametrize("name", ["axis", "mouse", "every", "after", "sound", "ask", "save", "load"])
def test_a_game_may_keep_its_own_value_under_a_new_name(name):
    play = playing(
        lambda world: setattr(world, name, "mine"),
        lambda world, screen: screen.text(9, 9, getattr(world, name)),
    )
    play.click(3, 3)
    assert (play.texts, play.run.steered_by) == (["mine"], set())


SIMPLE = st.none() | st.booleans() | st.integers() | st.floats(-1e300, 1e300) | st.text()
PLAIN = st.recursive(
    SIMPLE | st.sets(SIMPLE),
    lambda inner: st.lists(inner) | st.tuples(inner) | st.dictionaries(SIMPLE, inner),
)


@given(PLAIN)
def test_a_saved_value_comes_back_the_same_in_the_next_round(value):
    play = playing()
    play.world.save("it", value)
    play.run.apply(Input("restart"))
    assert play.world.load("it", "missing") == value


def test_a_replay_sees_what_the_round_saw():
    def start(world):
        world.best, world.began_at = world.load("best", 0), world.mouse.x
        world.ask("Name?", note)

    def update(world, dt):
        world.seen.append((world.axis("left", "right"), world.mouse.x))

    play = playing(start, update=update, click=lambda world, mouse: world.save("best", world.best + 1))
    play.click(7, 7)
    play.run.apply(Input("restart"))
    play.run.apply(Input("key_down", key="left", lag=2))
    play.run.apply(Input("press", Mouse(9, 9), lag=1))
    play.answer("Ola")
    play.wait(4 / 60)
    assert play.world.seen == [(0, "Ola"), (0, 7), (0, 8), (-1, 9), (-1, 9)]
    replay = replay_last_round(play.run)
    assert (play.world.best, play.world.load("best")) == (1, 2)
    assert replay.now.values == replay.then.values


def test_key_sees_the_keys_at_once_and_update_sees_even_the_shortest_tap():
    play = playing(
        update=lambda world, dt: world.keys and note(world, *world.keys),
        key=lambda world, name: note(world, *world.keys),
    )
    play.run.apply(Input("key_down", key="a", lag=9))
    play.run.apply(Input("key_up", key="a", lag=5))
    play.wait(1)
    assert play.world.seen == [(0, "a"), (10, "a")]


def samples_of(name):
    with wave.open(io.BytesIO(load_sound(name).data)) as file:
        return [each / 32768 for each in array.array("h", file.readframes(file.getnframes()))]


@pytest.mark.parametrize("name", [*EFFECTS, "C2", "C8"])
def test_a_built_in_sound_is_audible_and_neither_clips_nor_clicks(name):
    samples = samples_of(name)
    assert 0.03 < len(samples) / SAMPLES_PER_SECOND < 1
    assert math.sqrt(sum(each**2 for each in samples) / len(samples)) > 0.1
    assert max(map(abs, samples)) <= 0.4
    assert max(abs(samples[0]), abs(samples[-1])) < 0.01


@pytest.mark.parametrize(
    ("name", "hertz"), [("A4", 440), ("c4", 262), ("F#5", 740), ("Bb3", 233), ("H4", 494)]
)
def test_a_note_has_its_pitch(name, hertz):
    samples = samples_of(name)
    rises = sum(before < 0 <= after for before, after in itertools.pairwise(samples))
    assert rises * SAMPLES_PER_SECOND / len(samples) == pytest.approx(hertz, abs=4)


def test_sounds_are_listed_and_a_file_is_read_again_when_it_changes(tmp_path):
    file = tmp_path / "mine.wav"
    file.write_bytes(load_sound("pop").data)
    play = playing(lambda world: world.sound("C4"), click=lambda world, mouse: world.sound(file))
    play.click(1, 1)
    assert play.sounds == ["C4", str(file)]
    file.write_bytes(load_sound("win").data)
    assert load_sound(file).data == load_sound("win").data
