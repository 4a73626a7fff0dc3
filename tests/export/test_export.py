"""`gamekit export`, as it is typed."""

import pytest
from PIL import Image

from gamekit.cli import main
from tests.harness.exports import bundle_of, files_in, notebook, part_of, script
from tests.harness.installs import IS_WINE


@pytest.fixture(autouse=True)
def in_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def test_the_file_has_the_game_and_its_files_and_nothing_else(tmp_path, capsys):
    (tmp_path / "faces").mkdir()
    camera = Image.Exif()
    camera[0x010F] = "SECRET"
    for name in ("photo.jpg", "SECRET.jpg", "faces/a.png", "faces/b.png"):
        Image.new("RGB", (9, 9)).save(name, exif=camera)
    (tmp_path / "level.map").write_text("###")
    (tmp_path / "diary.txt").write_text("SECRET")
    (tmp_path / "helper.py").write_text("LEVEL = open('level.map').read()")
    cells = [
        "import numpy, glob\nfrom gamekit import *\nfrom helper import LEVEL",
        "print(open('diary.txt').read(), 'SECRET.jpg')",
        "def start(world):\n    world.level, world.faces = LEVEL, glob.glob('faces/*.png')",
        "def draw(world, screen):\n    screen.image(0, 0, 9, 9, 'photo.jpg')  # </pre></script>",
        "Game(start, draw)",
    ]
    (tmp_path / "faces/._a.png").write_bytes(b"what macOS leaves")
    notebook(tmp_path / "mine.ipynb", "# <b>$title</b>\nSECRET", *cells)
    assert main(["export", "mine.ipynb"]) == 0
    html = (tmp_path / "mine.html").read_bytes()
    assert set(files_in(html)) == {"photo.jpg", "faces/a.png", "faces/b.png", "level.map", "helper.py"}
    assert b"SECRET" not in html + bundle_of(html)
    # Compiling takes Deno.
    ending = b".py" if IS_WINE else b".pyc"
    assert b"gamekit/game" + ending in bundle_of(html)
    assert b"asyncio/tasks" + ending in part_of(html, "library")
    assert b"<title>&lt;b&gt;$title&lt;/b&gt;</title>" in html
    assert b"# </pre></script>" in bundle_of(html) and b"# </pre>" not in html
    assert "level.map, photo.jpg" in capsys.readouterr().out


@pytest.mark.parametrize(
    ("start", "message"),
    [
        ("import numpy", "uses numpy, which cannot go"),
        ("world.later = 'ufo.png'", "no image file called ufo.png"),
        *((rf"world.look = 'art\{name}.svg'", "write / as in") for name in ("ufo", "Ufo", "xmas", "Nemo")),
        ("world.score = scor", "world.score = scor\nNameError"),
        ("open('best.txt', 'w').write('0')", "changes best.txt"),
    ],
)
def test_what_cannot_go_is_refused_by_name(tmp_path, capsys, start, message):
    (tmp_path / "best.txt").write_text("99")
    assert main(["export", str(script(tmp_path, start))]) == 1
    assert message in capsys.readouterr().err
    assert sorted(file.name for file in tmp_path.iterdir()) == ["best.txt", "mine.py"]
    assert (tmp_path / "best.txt").read_text() == "99"


def test_nothing_is_overwritten_unasked(tmp_path, capsys):
    game, page = str(script(tmp_path)), tmp_path / "mine.html"
    page.write_text("mine")
    assert (main(["export", game]), main(["export", game, "-o", game, "--force"])) == (1, 1)
    assert "--force" in capsys.readouterr().err
    assert page.read_text() == "mine"
    assert main(["export", game, "--force", "--title", "Żółw"]) == 0
    assert "<h1>Żółw</h1>" in page.read_text("utf-8")


@pytest.mark.parametrize("content", [b"", b"[]", b'{"nbformat": 4, "cells": [1]}', b"\xff\xfe"])
def test_a_damaged_notebook_is_named(tmp_path, capsys, content):
    (tmp_path / "mine.ipynb").write_bytes(content)
    assert main(["export", "mine.ipynb"]) == 1
    assert "mine.ipynb cannot be read as a notebook" in capsys.readouterr().err


def test_a_text_game_goes_with_no_warning(tmp_path, capsys):
    program = "def main():\n    while int(input('Guess? ')) != 99:\n        print('No.')"
    notebook(tmp_path / "mine.ipynb", "# Guess", "from gamekit import TextGame", program, "TextGame(main)")
    assert main(["export", "mine.ipynb"]) == 0
    assert b"Guess? " in bundle_of((tmp_path / "mine.html").read_bytes())
    assert "error" not in "".join(capsys.readouterr())
