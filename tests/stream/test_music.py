"""Music is part of a game's state, so each frame says what is playing."""

import io
import wave

import pytest

from gamekit.engine.sounds import load_music, load_sound
from gamekit.engine.synth import SAMPLES_PER_SECOND, pitch
from tests.harness.cells import Cells
from tests.stream.test_sounds_and_saves import pause
from tests.stream.test_stream import Page

BAND = """
from gamekit import Game

def start(world):
    world.tune, world.volume = "C4 E4", 0.5

def update(world, dt):
    world.music(world.tune, world.volume)

def click(world, mouse):
    if mouse.x == 1:
        world.volume = 7
    elif mouse.x == 2:
        world.tune = "G4"
    elif mouse.x == 3:
        world.tune = None
    else:
        world.finish()

def draw(world, screen):
    screen.text(9, 9, world.time)

game = Game(start, draw, update=update, click=click)
"""


def changes(page):
    frames, page.frames = page.frames, []
    return [frame["music"] and frame["music"][1:] for frame in frames if "music" in frame]


def test_a_tune_is_sent_once_goes_on_when_asked_for_again_and_follows_rewind():
    page = Page(BAND)
    page.play()
    page.press(10, x=1)
    assert changes(page) == [[0.5, 1], [1, 1]] and len(page.images) == 1
    page.press(20, x=2)
    page.press(30, x=3)
    assert changes(page) == [[1, 21], None] and len(page.images) == 2
    pause(page, 40)
    page.session.timeline.step(-35)
    page.play(ahead=3)
    assert changes(page) == [[0.5, 1]] and page.images[2] == page.images[0]


def test_it_ends_with_the_round_and_draw_may_not_start_it():
    play = Cells(BAND).game.headless()
    play.wait(1)
    assert play.music == "C4 E4"
    play.click(9, 9)
    assert play.music is None
    with pytest.raises(RuntimeError, match="draw only paints"):
        print(
            Cells(BAND.replace("screen.text(9, 9, world.time)", "world.music(None)")).game.headless().shapes
        )


@pytest.mark.parametrize("tune", ["A4 - . c5", "A4-.C5", "\n a4, -, | . C5\n", ["A4", "-", ".", "C5"]])
def test_notes_are_held_and_rested_however_they_are_typed(tune):
    sound = load_music(tune, 2)
    assert [(tone.seconds, tone.first) for tone in sound.tones] == [(1, 440), (0.5, 0), (0.5, pitch("C5"))]
    with wave.open(io.BytesIO(sound.data)) as file:
        assert file.getnframes() == 2 * SAMPLES_PER_SECOND
        note, rest = file.readframes(SAMPLES_PER_SECOND), file.readframes(SAMPLES_PER_SECOND // 2)
    assert any(note) and not any(rest)


def test_a_file_may_have_spaces_in_its_name(tmp_path):
    (file := tmp_path / "C4 my song.wav").write_bytes(load_sound("pop").data)
    assert load_music(str(file), 4).data == load_music(file, 4).data == file.read_bytes()


@pytest.mark.parametrize(
    ("tune", "speed", "said"),
    [
        ("C4 E G4", 4, "'E' is not a note"),
        ("", 4, "'' is not a note"),
        ("song.mp3", 4, "no sound file called song.mp3"),
        ("C4", 120, "from 1 to 16"),
        ("C4 " * 241, 4, "60 seconds"),
        (7, 4, "in quotes"),
    ],
)
def test_a_mistake_is_named(tune, speed, said):
    with pytest.raises((ValueError, TypeError, OSError), match=said):
        load_music(tune, speed)
