"""Fixtures for every test, and the arrangement that lets nbval see a game crash."""

import gc
import os

import forked_kernels
import pytest
from hypothesis import settings

import gamekit
from tests.harness.cells import NOTEBOOKS, RANDOM_PLAY, STARTUP

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.register_profile("quick", settings.get_profile("seeded"), max_examples=25)
settings.load_profile("seeded")

# Without cached bytecode, each of the many servers and kernels would compile Jupyter afresh.
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
os.environ["PYTHONPATH"] = os.pathsep.join(filter(None, [str(STARTUP), os.environ.get("PYTHONPATH")]))
forked_kernels.install()


def pytest_collection_finish():
    # Games make much garbage, and each full collection would go through every test and module again.
    gc.collect()
    gc.freeze()


def pytest_collection_modifyitems(items):
    """Browser tests go first, so that the workers end on short files and finish together."""
    items.sort(key=lambda item: item.path.parent.name != "browser")
    for item in items:
        if _is_slow(item):
            item.add_marker("slow")


def _is_slow(item):
    if item.path.suffix == ".ipynb":
        # Each costs a kernel, and other tests play the starters, solutions and translations without one.
        return item.path.parent != NOTEBOOKS
    return "server" in getattr(item, "fixturenames", ()) and not item.get_closest_marker("quick")


def pytest_runtest_setup(item):
    # nbval's kernels inherit this, and then play each game at random as it is made.
    if item.path.suffix == ".ipynb":
        os.environ.update(RANDOM_PLAY)


def pytest_runtest_teardown(item):
    if item.path.suffix == ".ipynb":
        os.environ.pop("PYTHONSTARTUP", None)
    # A notebook's import cell chooses the language.
    gamekit.set_language("en")


@pytest.fixture
def in_notebooks(monkeypatch):
    """Work in the notebooks' folder, where their cells find art/ and ../puzzles."""
    monkeypatch.chdir(NOTEBOOKS)


@pytest.fixture
def polish():
    gamekit.set_language("pl")
    yield
    gamekit.set_language(None)
