"""Packing a game in another process, as a server does, and in this one, as the site must."""

import asyncio
import os
import random
import sys

import pytest

import gamekit
from gamekit.errors import UserError
from gamekit.export.html_file import pack_in_subprocess
from gamekit.export.source import read_source
from gamekit.language import current_language
from tests.harness.cells import NOTEBOOKS
from tests.harness.exports import pack_here, script

BOTH_WAYS = pytest.mark.parametrize(
    "pack", [pack_here, lambda source: asyncio.run(pack_in_subprocess(source))]
)


@BOTH_WAYS
def test_a_file_that_a_library_reads_goes_only_if_it_is_the_games(tmp_path, pack):
    (tmp_path / "game").mkdir()
    for name in ("system.ini", "game/near.ini", "game/full.ini"):
        (tmp_path / name).write_text("")
    names = f"[{str(tmp_path / 'system.ini')!r}, 'near.ini', os.path.abspath('full.ini')]"
    file = script(tmp_path / "game", f"import configparser, os; configparser.ConfigParser().read({names})")
    assert set(pack(read_source(file)).files) == {"near.ini", "full.ini"}


def test_a_polish_lesson_takes_nothing_of_the_system():
    files = asyncio.run(pack_in_subprocess(read_source(NOTEBOOKS / "pl/01_falling_ball.ipynb"))).files
    assert {name.partition("/")[0] for name in files} == {"art"}


def test_packing_here_leaves_the_process_as_it_was(tmp_path):
    def state():
        process = os.getcwd(), [*sys.path], dict(os.environ), random.getstate(), open, input
        return *process, current_language(), gamekit.Game, sys.modules["__main__"], "helper" in sys.modules

    (tmp_path / "helper.py").write_text("import gamekit, random\ngamekit.set_language('pl')\nrandom.seed(1)")
    before = state()
    assert pack_here(read_source(script(tmp_path, "import helper"))).language == "pl"
    assert state() == before


@pytest.mark.parametrize("start", ["open('best.txt', 'w')", "import os; os.remove('best.txt')"])
def test_packing_here_changes_no_file(tmp_path, start):
    (tmp_path / "best.txt").write_text("99")
    with pytest.raises(UserError, match=r"changes best\.txt"):
        pack_here(read_source(script(tmp_path, start)))
    assert (tmp_path / "best.txt").read_text() == "99"
