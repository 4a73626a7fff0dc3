"""The kernels that run notebooks in these tests are forks, and must still be like any other."""

import pytest
from nbclient import NotebookClient
from nbclient.exceptions import CellExecutionError
from nbformat.v4 import new_code_cell, new_notebook

from tests.harness import games
from tests.harness.cells import RANDOM_PLAY
from tests.harness.server import private_environment


def printed(folder, *sources, **variables):
    notebook = new_notebook(cells=[*map(new_code_cell, sources)])
    NotebookClient(notebook, timeout=60).execute(cwd=folder, env=private_environment(folder) | variables)
    return notebook.cells[-1].outputs[0].text.split()


def test_each_has_its_own_folder_variables_and_dice_and_nothing_of_the_kit(tmp_path):
    tell = """import os, random, sys
print(os.path.basename(os.getcwd()), os.environ["WHOSE"], {"gamekit", "ipywidgets"} & {*sys.modules})
print(random.random())"""
    throws = set()
    for name in ("ala", "olek"):
        (tmp_path / name).mkdir()
        *said, throw = printed(tmp_path / name, tell, WHOSE=name)
        assert said == [name, name, "set()"]
        throws.add(throw)
    assert len(throws) == 2


def test_as_nbval_starts_one_a_crash_in_a_rule_fails_the_games_cell(tmp_path):
    crashing = [source.replace("world.misses += 1", "1 / 0") for source in games.BALL]
    with pytest.raises(CellExecutionError, match="ZeroDivisionError"):
        printed(tmp_path, *crashing, **RANDOM_PLAY)
