"""Colours, file names, numbers and images that are nearly right, or far too large."""

import io

import pytest
from PIL import Image, ImageFile

from gamekit.engine.drawing import images
from gamekit.engine.inputs import Input, Mouse
from gamekit.engine.values import brief, css_color, rounded, words
from gamekit.engine.world import describe
from tests.harness.cells import Cells


@pytest.mark.parametrize(
    ("written", "sent"),
    [
        ("hsl(120, 100, 50)", "rgba(0, 255, 0, 1.0)"),
        ("HSLA(240, 100, 50, 0.5)", "rgba(0, 0, 255, 0.5)"),
        ("hsl(0 100 50)", "rgba(255, 0, 0, 1.0)"),
        ("hwb(120, 0%, 0%)", "rgba(0, 255, 0, 1.0)"),
        ("rgb(none, 255, 0)", "rgba(0, 255, 0, 1.0)"),
        ("rgba(1, 2, 3, 0.5)", "rgba(1, 2, 3, 0.5)"),
    ],
)
def test_a_colour_that_browsers_would_reject_is_rewritten(written, sent):
    assert css_color(written) == sent


@pytest.mark.parametrize(
    ("colour", "offered"),
    [
        ((255, 0, 0, 128), "rgba(255, 0, 0, 0.5)"),
        ([0, 10, 20, 0.25], "rgba(0, 10, 20, 0.25)"),
        ("ff8800", "#ff8800"),
        ("(255, 0, 0)", "rgb(255, 0, 0)"),
        ("czerwony", "red"),
        ("color()", "red"),
        ("color-mix(in srgb, hsl(1, 2, 3), red)", "red"),
    ],
)
def test_a_bad_colour_is_offered_one_that_works(colour, offered):
    with pytest.raises((TypeError, ValueError)) as caught:
        css_color(colour)
    assert f'"{offered}"' in str(caught.value)
    assert css_color(offered) == offered


@pytest.mark.parametrize(
    ("written", "meant"),
    [
        ("ufo", "ufo.png"),
        ("ufo.jpg", "ufo.png"),
        ("art/ufo.png", "ufo.png"),
        ("moon.png", "art/moon.png"),
        ("moon.svg", "art/moon.svg"),
        ("Moon", "art/moon."),
        ("art\\mooon.png", "art/moon.png"),
        ("art\tv.png", "art/tv.png"),
        ("cat.png", "my/pets/cat.png.png"),
        ("C:/Users/Ola/Desktop/ufo.png", "ufo.png"),
        ("dragon.png", None),
        ("notes", None),
        ("https://example.org/ufo.png", None),
        ("", None),
        pytest.param("x" * 5000 + "\0", None, id="no name at all"),
    ],
)
def test_a_file_that_is_nearly_named_is_offered(tmp_path, monkeypatch, written, meant):
    monkeypatch.chdir(tmp_path)
    for name in ("ufo.png", "art/moon.png", "art/moon.svg", "my/pets/cat.png.png", "art/tv.png", "notes.txt"):
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).touch()
    with pytest.raises(FileNotFoundError) as caught:
        images.load_image(written)
    assert (f"Did you mean {meant}" if meant else "Put the file in the same folder") in str(caught.value)


@pytest.mark.parametrize(
    ("name", "size", "options", "limit"),
    [
        ("wide.png", (8900, 8900), {}, 25),
        ("wider.png", (10_000, 10_000), {}, 25),
        ("widest.png", (14_000, 14_000), {}, 80),
        ("web.jpg", (5100, 5000), {"progressive": True}, 25),
    ],
)
@pytest.mark.filterwarnings("error")
def test_too_many_pixels_are_refused_before_any_is_decoded(tmp_path, monkeypatch, name, size, options, limit):
    Image.new("1", size).save(tmp_path / name, **options)
    monkeypatch.delattr(ImageFile.ImageFile, "load")
    with pytest.raises(ValueError, match=f"{name} has more than {limit} million pixels"):
        images.load_image(tmp_path / name)


def test_a_phones_50_megapixel_photo_is_taken(tmp_path):
    Image.new("L", (8160, 6120)).save(tmp_path / "photo.jpg")
    assert Image.open(io.BytesIO(images.load_image(tmp_path / "photo.jpg").data)).size == (1600, 1200)


@pytest.mark.parametrize("show", [brief, rounded, words])
def test_a_number_of_any_length_can_be_shown(show):
    assert [show(each) for each in (10**5000, -25 * 10**4999, {"gold": [2**100_000]})] == [
        "1e+5000",
        "-2.5e+5000",
        "{'gold': [9.99e+30102]}",
    ]


def test_a_game_with_a_huge_number_draws_rewinds_and_restarts():
    game = Cells("""
from gamekit import Game
def start(world): world.gold = 1
def click(world, mouse):
    world.gold *= 10**5000
    world.say(world.gold)
def draw(world, screen): screen.text(world.gold, 9, world.gold)
game = Game(start, draw, click=click)
""").game
    copy = game.headless()
    copy.click(1, 1)
    assert "1e+5000" in copy.texts
    assert describe(copy.world) == {"gold": "1e+5000"}
    game.session.timeline.apply(Input("press", Mouse(1, 1)))
    game.session.restart()
    assert (game.session.error, game.world.gold) == (None, 1)
    assert "5000" in repr(game.replay()) + game.replay()._repr_html_()
