"""The files that go into a hand-in, and come out of it again."""

import asyncio
import base64
import codecs
import json
from pathlib import Path

import pytest

from gamekit.classroom.own_game import game_in, read_game
from gamekit.cli import main
from gamekit.export.hand_ins import KEY, VERSION, needed_files
from gamekit.export.process_state import restoring_process
from gamekit.export.source import with_its_files
from tests.harness.exports import files_in, notebook

FILES = {
    "mine/__init__.py": "",
    "mine/sizes.py": "from . import more\nLEVEL = open('level.map').read()",
    "mine/more.py": "",
    "mine/unused.py": "",
    "broken.py": "import tools\ndef (",
    "tools.py": "",
    "level.map": "###",
    "maps/a.txt": "",
}
SIZES = {"mine/__init__.py", "mine/sizes.py", "mine/more.py", "level.map"}
CELLS = [
    "from gamekit import Game\nfrom mine import sizes\nimport asyncio",
    "%%prun\ndef start(world):\n    world.level = sizes.LEVEL + END",
    "END = await asyncio.sleep(0.001, '!')\ndef draw(world, screen):\n    pass",
    "game = Game(start, draw)",
]


@pytest.fixture(autouse=True)
def in_folder(tmp_path, monkeypatch):
    for name, text in FILES.items():
        (tmp_path / "pupil" / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / "pupil" / name).write_text(text)
    monkeypatch.chdir(tmp_path / "pupil")


def hand_in(folder, files):
    content = json.loads(notebook(folder / "Ala.ipynb", "# Mine", *CELLS).read_bytes())
    embedded = {name: base64.b64encode(data).decode() for name, data in files.items()}
    content["metadata"][KEY] = {"version": VERSION, "files": embedded}
    (folder / "Ala.ipynb").write_bytes(codecs.BOM_UTF8 + json.dumps(content).encode())
    return folder / "Ala.ipynb"


@pytest.mark.parametrize(
    ("cell", "names"),
    [
        ("from mine import sizes", SIZES),
        ("from mine import (\n    sizes as s,\n)", SIZES),
        ("import mine.sizes", SIZES),
        ("import random; import tools", {"tools.py"}),
        ("if True: import numpy, tools", {"tools.py"}),
        ("%%time\nimport tools", {"tools.py"}),
        ("import random; import tools\ndef oops(", {"tools.py"}),
        ("import broken", {"broken.py", "tools.py"}),
        ("importlib.import_module('tools')", {"tools.py"}),
        ("Path('level.map').read_text()", {"level.map"}),
        ("os.listdir('maps')", {"maps/a.txt"}),
        ("glob.glob('maps/*.txt')", {"maps/a.txt"}),
        ("# import tools\nfrom .. import tools", set()),
    ],
)
def test_every_file_that_the_code_needs_goes(cell, names):
    files, left_out = needed_files([cell])
    assert (set(files), left_out) == (names, [])


def test_export_and_play_read_the_files_inside_a_hand_in(tmp_path):
    file = hand_in(tmp_path, needed_files(CELLS).files)
    (tmp_path / "level.map").write_text("another pupil's")
    assert main(["export", str(file)]) == 0
    carried = files_in(Path("Ala.html").read_bytes())
    assert (set(carried), carried["level.map"]) == (SIZES, b"###")

    async def play():
        with restoring_process(Path.cwd()), with_its_files(read_game(file)) as source:
            with restoring_process(source.file.parent):
                game = await game_in(str(file), str(source.file.parent))
            return game.world.level

    assert asyncio.run(play()) == "###!"


def test_a_hand_ins_file_is_written_nowhere_but_in_its_own_folder(tmp_path, capsys):
    assert main(["export", str(hand_in(tmp_path, {str(tmp_path / "outside.txt"): b""}))]) == 1
    assert "are damaged" in capsys.readouterr().err
    assert not (tmp_path / "outside.txt").exists()
