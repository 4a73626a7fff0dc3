"""Pictures drawn in letters, and looks that are animations."""

import re
from xml.etree import ElementTree

import pytest

from gamekit import Thing, pixels
from tests.engine.test_things import drawn
from tests.harness.cells import Cells
from tests.stream.test_stream import Page

BLINKER = """
from gamekit import Game, Thing, pixels

ON, OFF = pixels("y"), pixels("k")

def start(world):
    world.lamps = [Thing(50, 50, look=[ON, OFF]), Thing(90, 50, look=[ON, OFF], fps=2)]

def click(world, mouse):
    world.lamps.clear()

def draw(world, screen):
    screen.draw(world.lamps)

game = Game(start, draw, click=click)
"""


def squares(picture):
    """The colour at each place that is not clear."""
    return {
        (int(x) + step, int(y)): path.get("fill")
        for path in ElementTree.fromstring(picture.data)
        for x, y, length in re.findall(r"M(\d+) (\d+)h(\d+)", path.get("d"))
        for step in range(int(length))
    }


def test_each_letter_is_a_square_and_a_dot_is_clear():
    picture = pixels("xx.\n w\nR", colors={"x": (1, 2, 3), "r": "maroon"})
    own = "rgb(1, 2, 3)"
    assert squares(picture) == {(0, 0): own, (1, 0): own, (1, 1): "#ffffff", (0, 2): "maroon"}
    assert b'viewBox="0 0 3 3"' in picture.data
    assert drawn(Thing(9, 9, look=picture))[0].file == drawn(0, 0, 9, 9, picture, method="image")[0].file


@pytest.mark.parametrize("text", ["\n    r.\n    .g\n    ", "r.  \r\n.g\r\n\r\n", ["r.", ".g"], "\tR.\n\t.G"])
def test_it_is_the_same_however_it_is_typed(text):
    assert pixels(text) == pixels("r.\n.g") != pixels("g.\n.r")


def test_a_colour_cannot_break_out_of_its_attribute():
    color = 'rgb(1 /*"/><script>*/ 2 3)'
    assert squares(pixels("x", {"x": color})) == {(0, 0): color}


@pytest.mark.parametrize(
    ("values", "said"),
    [
        (["rr\nrq"], "letter q in row 2"),
        ([7], "rows of letters"),
        (["r", "red"], "single letters"),
        (["r", {"red": "red"}], "single letters"),
        (["r", {"r": "rde"}], "not a colour"),
        (["r" * 129], "at most 128"),
    ],
)
def test_a_mistake_is_named(values, said):
    with pytest.raises((TypeError, ValueError), match=said):
        pixels(*values)


def test_a_list_of_looks_takes_turns_at_each_things_own_rate():
    cells = Cells(BLINKER)
    play, seen = cells.game.headless(), []
    for _ in range(60):
        seen.append([shape.file == cells.ON for shape in play.shapes])
        play.wait(1 / 60)
    assert seen == [[tick * 8 // 60 % 2 == 0, tick < 30] for tick in range(60)]


def test_a_list_of_numbers_is_still_a_colour_and_every_frame_is_checked():
    assert drawn(Thing(9, 9, look=[1, 2, 3]))[0].color == "rgb(1, 2, 3)"
    assert drawn(Thing(9, 9, look=[(1, 2, 3), "⭐"]))[0].color == "rgb(1, 2, 3)"
    for look, said in (["red", "bleu"], "bleu"), ([], "A look is"), ([["red"]], "A look is"):
        with pytest.raises((TypeError, ValueError), match=said):
            Thing(9, 9, look=look)


def test_a_game_with_no_update_has_frames_only_while_it_shows_an_animation():
    page = Page(BLINKER)
    page.play(ahead=20)
    assert page.session.timeline.tick == 20
    page.press(10)
    assert page.batches[-1]["then"] == "rest"
