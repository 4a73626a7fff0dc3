"""Installs the project as its users do: into an empty environment, with no checkout in sight."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from tests.harness.cells import ROOT
from tests.harness.server import wait_until

PUBLISHED = (
    "gamekit",
    "notebooks",
    "puzzles",
    "binder",
    "pyproject.toml",
    "README.md",
    "LICENSE",
    ".gitignore",
)
UV = (sys.executable, "-m", "uv", "--quiet", "--no-python-downloads")
SECONDS_TO_INSTALL = 900
IS_WINE = "GAMEKIT_TEST_WINE" in os.environ


def need(is_there, how_to_get_it):
    """A newcomer's run skips what it cannot try. CI must try everything."""
    if not is_there:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(how_to_get_it)


def need_deno():
    if IS_WINE:
        pytest.skip("Deno cannot start under Wine 8.")


def run(*command, **options):
    """Returns what the command printed. It must succeed."""
    done = subprocess.run(
        [str(word) for word in command],
        capture_output=True,
        encoding="utf-8",
        errors="replace",
        timeout=SECONDS_TO_INSTALL,
        **options,
    )
    assert done.returncode == 0, f"{command}\n{done.stdout}\n{done.stderr}"
    return done.stdout


def copy_project(folder):
    """The working tree as it is now, so that what is not committed yet is tested too."""
    folder.mkdir(parents=True)
    for name in PUBLISHED:
        if (ROOT / name).is_dir():
            shutil.copytree(ROOT / name, folder / name, ignore=shutil.ignore_patterns("__pycache__"))
        else:
            shutil.copy(ROOT / name, folder)
    return folder


def commit_all(folder):
    """Make `folder` a git repository with the branch main, and return its URL."""
    git = ("git", "-C", folder, "-c", "user.name=test", "-c", "user.email=test@example.invalid")
    run(*git, "init", "--initial-branch=main")
    run(*git, "add", ".")
    run(*git, "-c", "commit.gpgsign=false", "commit", "--no-verify", "--message=Everything")
    return folder.as_uri()


def build(project, folder):
    """Returns the wheel. It is made from the sdist, so whatever it has, that has too."""
    run(*UV, "build", "--python", sys.executable, "--out-dir", folder, project)
    return next(folder.glob("*.whl"))


class Environment:
    def __init__(self, folder):
        self.folder = Path(folder)
        self.programs = self.folder / ("Scripts" if os.name == "nt" else "bin")

    def create(self, *requirements):
        run(*UV, "venv", "--python", sys.executable, self.folder)
        run(*UV, "pip", "install", "--python", self.program("python"), *requirements)
        return self

    def program(self, name):
        return shutil.which(name, path=self.programs)


def made_once(tmp_path_factory, name, make):
    """A folder that all workers share. The first to ask calls `make(folder)`, and the others wait."""
    shared = tmp_path_factory.getbasetemp()
    folder = (shared.parent if os.environ.get("PYTEST_XDIST_WORKER") else shared) / name
    outcome = folder / "outcome"
    try:
        folder.mkdir()
    except FileExistsError:
        said = wait_until(lambda: outcome.exists() and outcome.read_text("utf-8"), SECONDS_TO_INSTALL)
        assert said == "made", said
        return folder
    try:
        make(folder)
    except BaseException as error:
        outcome.write_text(repr(error), "utf-8")
        raise
    outcome.write_text("made", "utf-8")
    return folder


def school_environment(tmp_path_factory):
    """A built wheel, with a hub's packages and Notebook 7."""

    def install(folder):
        wheel = build(copy_project(folder / "project"), folder / "dist")
        shutil.rmtree(folder / "project")
        hub = ["-r", ROOT / "deploy/requirements.txt"] if sys.platform == "linux" else []
        Environment(folder / "environment").create(wheel, "notebook>=7,<8", *hub)

    return Environment(made_once(tmp_path_factory, "school", install) / "environment")
