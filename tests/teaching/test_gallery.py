"""Every picture and sound, by a name that a game can use."""

import pytest
from PIL import Image

from gamekit import pictures, sounds
from gamekit.engine.drawing.images import load_image
from gamekit.engine.sounds import load_sound
from tests.harness.cells import NOTEBOOKS


def test_every_picture_is_shown_by_its_name_even_from_a_folder_under_the_lessons(monkeypatch):
    monkeypatch.chdir(NOTEBOOKS / "solutions")
    gallery = pictures()
    assert {load_image(name).path for name in gallery.names} >= {"art/star.svg", "art/preview-ball.png"}
    assert gallery._repr_html_().count("<img") == len(list((NOTEBOOKS / "art").glob("*.*")))


def test_a_pupils_own_files_are_shown_and_a_damaged_one_is_named(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    with pytest.raises(FileNotFoundError, match="no pictures in the folder art"):
        pictures()
    Image.new("RGB", (900, 900)).save("me & you.JPG")
    (tmp_path / "bark.WAV").write_bytes(load_sound("hit").data)
    (tmp_path / "broken.mp3").write_text("<b>")
    assert "&quot;me &amp; you.JPG&quot;" in pictures(".")._repr_html_()
    gallery = sounds()
    assert {"pop", "C4", "bark.WAV"} < set(gallery.names)
    assert gallery._repr_html_().count("<audio") == len(gallery.names) - 1
    assert "broken.mp3 cannot be read" in gallery._repr_html_()
