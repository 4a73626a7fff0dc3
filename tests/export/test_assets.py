"""Which files and modules go with a game."""

import pytest

from gamekit.export.assets import named_files
from gamekit.export.modules import missing_library, own_modules
from gamekit.export.source import read_source, with_its_files
from gamekit.notebook.reading import read_notebook
from tests.harness.cells import NOTEBOOKS
from tests.harness.exports import pack_here
from tests.harness.releases import unpack_release

FILES = ("pics/fox.png", "pics/owl.png", "pics/me.png", "pics/run1.png", "pics/run2.png", "diary.txt")
GAMES = [
    file
    for file in sorted(NOTEBOOKS.rglob("*.ipynb"))
    if not file.name.startswith(("00", "04", "06", "11"))
    and not {"solutions", ".ipynb_checkpoints"} & {*file.parts}
]


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "pics").mkdir()
    for name in FILES:
        (tmp_path / name).touch()
    return tmp_path


@pytest.mark.parametrize(
    "look",
    [
        'f"pics/{name}.png"',
        '"pics/" + name + ".png"',
        '"pics/%s.png" % name',
        '"pics/{}.png".format(name)',
        'os.path.join("pics", name + ".png")',
        'Path("pics") / f"{name.lower()}.png"',
        'FOLDER + name + ".png"',
    ],
)
def test_a_name_that_is_put_together_takes_only_the_codes_own_words(folder, look):
    code = f'FOLDER = "pics/"\ntitle = "diary.txt"\nfor name in ["fox", "Owl"]:\n    show({look})'
    assert named_files([code]) == {"pics/fox.png", "pics/owl.png"}


def test_a_hole_takes_numbers_and_the_words_of_a_data_file(folder):
    (folder / "cast.txt").write_text("fox\n")
    assert named_files(['show(f"pics/run{n}.png")']) == {"pics/run1.png", "pics/run2.png"}
    assert named_files(["show(f\"pics/{open('cast.txt').read()}.png\")"]) == {"cast.txt", "pics/fox.png"}


def test_only_a_whole_name_counts_as_missing(folder):
    assert named_files(['NAMES = ["fox.png", "ufo.png"]\nshow("pics/" + n)']) == {"pics/fox.png", "ufo.png"}


def test_own_modules_are_followed_and_a_library_is_named(folder):
    (folder / "tools").mkdir()
    (folder / "helper.py").write_text("import math\nfrom tools import maps")
    (folder / "tools/maps.py").write_text("from . import sizes")
    (folder / "tools/__init__.py").touch()
    (folder / "tools/sizes.py").touch()
    (folder / "tools/diary.py").touch()
    found = own_modules(["import helper"])
    assert list(found) == ["helper.py", "tools/__init__.py", "tools/maps.py", "tools/sizes.py"]
    for library in ("numpy", "turtle", "sqlite3", "urllib.request", "gamekit.maker"):
        (folder / "tools/sizes.py").write_text(f"def later():\n    import {library}")
        assert missing_library(["import helper"]) == library


@pytest.mark.parametrize("file", GAMES, ids=lambda file: file.relative_to(NOTEBOOKS).as_posix())
def test_every_notebook_of_the_course_gives_a_whole_game_and_no_checks_or_extras(file):
    archive = pack_here(read_source(file), moves=1)
    assert (archive.modules, archive.notes) == ({}, [])
    # These cells call a pupil's function, which might change the game.
    tries = ("step_through(", "draw_step(", "most_digs(")
    cells = read_notebook(file).code_cells
    allowed = [c.source for c in cells if {"rules", "game"} & {*c.tags} or any(t in c.source for t in tries)]
    assert {*"\n".join(archive.cells).splitlines()} <= {"", *"\n".join(allowed).splitlines()}


@pytest.mark.slow
@pytest.mark.parametrize(("version", "folder"), [("0.1.0", "notebooks"), ("0.2.0", "lessons/notebooks")])
def test_every_released_lesson_and_hand_in_gives_its_tagged_game(tmp_path, version, folder):
    release = unpack_release(version, tmp_path / "old")
    lessons = [*release.glob(f"{folder}/0[1235]*.ipynb"), *release.glob("hand-ins/*.ipynb")]
    assert len(lessons) >= 4
    for file in lessons:
        with with_its_files(read_source(file)) as source:
            archive = pack_here(source, moves=1)
        assert (archive.name, archive.notes) == ("game", []), file
