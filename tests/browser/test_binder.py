"""Binder without Docker: repo2docker writes its Dockerfile, and the project's steps in it are run here."""

import importlib.util
import os
import re
import sys
from pathlib import Path

import pytest

from tests.harness.cells import ROOT
from tests.harness.commands import Running, variables_for
from tests.harness.exports import files_in
from tests.harness.installs import Environment, copy_project, need, run
from tests.harness.server import free_port
from tests.harness.visits import (
    BALL,
    follow_link_to,
    keep_picture,
    offline_page,
    score_a_ball,
    wait_for_start_page,
)

pytestmark = pytest.mark.slow

PYTHON = (ROOT / "binder/runtime.txt").read_text().strip().removeprefix("python-")
IN_THE_BASE_IMAGE = "pip|ipykernel|ipywidgets|jupyter_server|jupyterlab|jupyterlab_widgets|notebook"


@pytest.fixture(scope="module")
def repository(tmp_path_factory):
    need(sys.platform == "linux", "Binder's steps run only on Linux.")
    return copy_project(tmp_path_factory.mktemp("binder") / "jovyan")


@pytest.fixture(scope="module")
def dockerfile(repository):
    dry_run = ["--no-build", "--no-run", "--user-id=1000", "--user-name=jovyan"]
    return run(sys.executable, "-m", "repo2docker", *dry_run, repository)


def project_steps(dockerfile):
    return re.findall(r"^RUN (.*binder/.*)$", dockerfile, re.MULTILINE)


def base_packages():
    """The Jupyter that Binder's image has before the project's steps, which they must upgrade."""
    conda = Path(importlib.util.find_spec("repo2docker").origin).parent / "buildpacks/conda"
    listed = (conda / f"environment.py-{PYTHON}-linux-64.lock").read_text()
    return [
        f"{name}=={version}" for name, version in re.findall(rf"/({IN_THE_BASE_IMAGE})-([\d.]+)-", listed)
    ]


def test_repo2docker_takes_the_python_the_requirements_and_the_last_step(dockerfile):
    assert f"environment-2epy-2d{PYTHON.replace('.', '-2e')}-2d" in dockerfile
    steps = project_steps(dockerfile)
    assert 'pip install --no-cache-dir -r "binder/requirements.txt"' in steps[0]
    assert steps[-1] == "./binder/postBuild"


def test_after_those_steps_the_start_page_opens_and_a_game_plays(browser, repository, dockerfile):
    running = "{}.{}".format(*sys.version_info)
    need(running == PYTHON, f"Binder's versions are pinned for Python {PYTHON}. Run the tests with that.")
    environment = Environment(repository.parent / "notebook").create(*base_packages())
    image = {
        "KERNEL_PYTHON_PREFIX": str(environment.folder),
        "PATH": f"{environment.programs}:{os.environ['PATH']}",
        "PIP_COMPILE": "0",  # Only to save time.
    }
    for step in project_steps(dockerfile):
        run("sh", "-c", step, cwd=repository, env=variables_for(repository, **image))
    pins = re.findall(r"^\S+==\S+$", (repository / "binder/requirements.txt").read_text(), re.MULTILINE)
    assert set(pins) <= set(run(environment.program("pip"), "freeze").replace("_", "-").split())

    # BinderHub serves under a path of its own, and names no file.
    options = ["--no-browser", "--allow-root", "--ip=127.0.0.1", f"--port={free_port()}"]
    options += ["--ServerApp.base_url=/user/pupil/", "--ServerApp.default_url=/lab/"]
    with (
        Running(repository, environment.program("jupyter-lab"), *options, **image) as server,
        offline_page(browser) as page,
    ):
        page.goto(server.address)
        wait_for_start_page(page)
        keep_picture(page, "binder-start")
        score_a_ball(game := follow_link_to(page, BALL))
        keep_picture(page, "binder-ball")
        assert page.locator(".Toastify__toast").count() == 0
        with page.expect_download(timeout=180_000) as download:
            game.control("Share").click()
        assert "art/sky.svg" in files_in(download.value.path().read_bytes())
