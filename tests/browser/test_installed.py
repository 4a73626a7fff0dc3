"""A laptop: the package is installed from a wheel or a git URL, and there is no checkout."""

import json
import shutil
import stat
from pathlib import Path

import pytest

from tests.harness.commands import Running, variables_for
from tests.harness.installs import Environment, commit_all, copy_project, run, school_environment
from tests.harness.server import free_port, wait_until
from tests.harness.visits import (
    ASTRONAUTS,
    WORDS,
    follow_link_to,
    in_polish,
    keep_picture,
    offline_page,
    solve_the_words,
    wait_for_start_page,
)

pytestmark = pytest.mark.slow


def remove_repository(folder):
    # Git's own files are read-only, which on Windows stops them being removed.
    for file in folder.rglob("*"):
        file.chmod(file.stat().st_mode | stat.S_IWRITE)
    shutil.rmtree(folder)


def test_from_a_git_url_the_start_page_leads_to_a_game_that_is_saved_unasked(browser, tmp_path):
    project, home = copy_project(tmp_path / "project"), tmp_path / "Zażółć gęślą"
    environment = Environment(tmp_path / "mój python").create(f"git+{commit_all(project)}")
    remove_repository(project)
    home.mkdir()
    command = [environment.program("gamekit"), "lab", "--no-browser", f"--port={free_port()}"]
    with Running(home, *command) as server, offline_page(browser) as page:
        page.goto(server.address)
        wait_for_start_page(page)
        keep_picture(page, "installed-start")
        solve_the_words(follow_link_to(page, WORDS))
        assert page.locator(".Toastify__toast").count() == 0
        settings = "/lab/api/settings/@jupyterlab/docmanager-extension:plugin"
        schema = page.request.get(f"{server.origin}{settings}?token={server.token}").json()["schema"]
        assert schema["properties"]["autosaveInterval"]["default"] == 10
        notebook = home / "gamekit-lessons/notebooks" / WORDS
        wait_until(lambda: b"widget-view" in notebook.read_bytes(), 60)
        assert "No problem found" in run(environment.program("gamekit"), "doctor", env=server.variables)


def test_from_a_wheel_a_game_plays_in_polish_though_the_user_has_another_kernel(
    browser, tmp_path, tmp_path_factory
):
    environment = school_environment(tmp_path_factory)
    stale = Path(variables_for(tmp_path)["JUPYTER_DATA_DIR"]) / "kernels/python3/kernel.json"
    stale.parent.mkdir(parents=True)
    stale.write_text(json.dumps({"argv": ["removed-long-ago"], "display_name": "Old", "language": "python"}))
    command = [
        environment.program("gamekit"),
        "lab",
        "Łódź 7b/moje lekcje",
        "--language",
        "pl",
        "--no-browser",
    ]
    with (
        Running(tmp_path, *command, f"--port={free_port()}", JUPYTER_PREFER_ENV_PATH="0") as server,
        offline_page(browser) as page,
    ):
        page.goto(server.address)
        wait_for_start_page(page)
        game = follow_link_to(page, ASTRONAUTS)
        game.play()
        game.wait_for_text(in_polish("RESPAWN"))
        keep_picture(page, "installed-polish")
        assert [kernel.cmdline()[0].startswith(str(environment.folder)) for kernel in server.kernels] == [
            True
        ] * 2
    assert (tmp_path / "Łódź 7b/moje lekcje/puzzles/sample.json").is_file()
