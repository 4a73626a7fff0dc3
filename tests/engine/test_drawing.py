"""Values and image files on their way to the canvas."""

import decimal
import fractions
import io

import numpy
import pytest
from PIL import Image

from gamekit import Game, Screen, palette
from gamekit.engine.drawing import images
from gamekit.engine.drawing.overlays import UNARMED_BUTTON
from gamekit.engine.shapes import Picture
from tests.harness.contrast import contrast


def drawn(method, *values, **options):
    picture = Picture()
    getattr(Screen(100, 100, onto=picture), method)(*values, **options)
    return picture.shapes


@pytest.mark.parametrize(
    "five", [5, numpy.int64(5), numpy.float32(5), fractions.Fraction(5), decimal.Decimal(5), numpy.array(5)]
)
def test_any_kind_of_number_becomes_a_plain_float(five):
    (circle,) = drawn("circle", five, five, five)
    assert [(type(each), each) for each in circle[:3]] == [(float, 5)] * 3


@pytest.mark.parametrize("bad", [float("nan"), float("inf"), -numpy.inf, "5", None, [1, 2], 1j])
@pytest.mark.parametrize(("method", "names"), [("circle", "x y radius"), ("rect", "x y width height")])
def test_what_is_no_number_is_named(method, names, bad):
    for name in names.split():
        with pytest.raises((TypeError, ValueError), match=f"^{name} should be an ordinary number"):
            drawn(method, **dict.fromkeys(names.split(), 1) | {name: bad})


def test_a_shape_that_was_drawn_before_follows_values_that_have_changed_inside():
    class Moving:
        x = 1

        def __float__(self):
            return float(self.x)

    place, color = Moving(), [0, 0, 0]
    for step in (1, 2):
        place.x = color[0] = step
        assert drawn("rect", place, 0, 5, 5)[0].x == step
        assert drawn("text", 0, 0, color)[0].text == f"[{step}, 0, 0]"
        assert drawn("text", 0, 0, "a", color)[0].color == f"rgb({step}, 0, 0)"
    assert [drawn("text", 0, 0, one)[0].text for one in (1, 1.0, True)] == ["1", "1.0", "True"]


def test_a_huge_number_is_drawn_far_away():
    assert drawn("circle", 10**400, -1e300, 1)[0][:2] == (1e6, -1e6)


@pytest.mark.parametrize(
    "colour",
    [
        "beige",
        "RebeccaPurple",
        "#abc",
        "#11223344",
        "rgb(1 2 3 / 50%)",
        "hsl(9, 50%, 50%)",
        "oklch(0.7 0.1 20)",
    ],
)
def test_any_css_colour_is_taken(colour):
    assert drawn("fill", colour)[0].color == colour


@pytest.mark.parametrize(
    ("colour", "said"),
    [
        ("gren", "Did you mean green"),
        ("light blue", "lightblue"),
        ("#12", "'#12'"),
        ("", "''"),
        (7, "in quotes"),
    ],
)
def test_a_bad_colour_is_named(colour, said):
    with pytest.raises((TypeError, ValueError), match=said):
        drawn("fill", colour)


def test_too_many_shapes_are_refused():
    screen = Screen(100, 100)
    with pytest.raises(ValueError, match="20000 shapes"):
        for _ in range(20_001):
            screen.circle(1.0, 1.0, 1.0)


@pytest.mark.parametrize("behind", [palette.PAPER, palette.SUN, palette.SKY, palette.CORAL, UNARMED_BUTTON])
def test_the_kits_text_meets_wcag_aa(behind):
    assert contrast(palette.INK, behind) >= 4.5
    assert contrast(palette.NIGHT, palette.PAPER) >= 4.5


def test_a_photo_is_turned_upright_and_made_small(tmp_path):
    exif = Image.Exif()
    exif[0x0112] = 6
    Image.new("RGB", (4000, 2000)).save(tmp_path / "zdjęcie 1.JPG", exif=exif)
    loaded = images.load_image(tmp_path / "zdjęcie 1.JPG")
    assert (loaded.media_type, Image.open(io.BytesIO(loaded.data)).size) == ("image/jpeg", (800, 1600))


def test_a_replaced_image_is_read_again(tmp_path):
    file = tmp_path / "board.png"
    Image.new("RGB", (4, 4), "red").save(file)
    first = images.load_image(file)
    Image.new("RGB", (40, 40), "blue").save(file)
    images.look_at_files_again()
    assert images.load_image(file).key != first.key


@pytest.mark.parametrize(
    ("name", "content", "said"),
    [
        ("empty.png", b"", "something else"),
        ("page.jpg", b"<html>", "something else"),
        ("cut.svg", b"<svg", "cannot be read"),
        ("bare.svg", b"<svg/>", "xmlns"),
        ("huge.svg", b" " * 2_000_001, "larger than 2 MB"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_broken_image_is_named(tmp_path, name, content, said):
    (tmp_path / name).write_bytes(content)
    with pytest.raises(ValueError, match=f"{name}.*{said}"):
        images.load_image(tmp_path / name)


@pytest.mark.usefixtures("in_notebooks")
@pytest.mark.parametrize("show", ["say", "finish"])
@pytest.mark.parametrize("file", ["art/alert.svg", "art/space.svg", "art/star.svg", "art/preview-words.png"])
def test_a_background_is_cropped_unless_it_is_a_ribbon_and_its_text_has_a_halo(show, file):
    game = Game(lambda world: getattr(world, show)("Hello", background=file), lambda world, screen: None)
    shapes = game.headless().shapes
    assert [each.crop for each in shapes if hasattr(each, "crop")] == [file != "art/alert.svg"]
    (text,) = (each for each in shapes if getattr(each, "text", "") == "Hello")
    assert (text.color, text.outline) == (palette.INK, palette.PAPER)
