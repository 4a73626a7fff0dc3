"""The lessons in Jupyter Notebook 7."""

import json
from urllib.parse import urlsplit

import pytest

from gamekit.classroom.lessons import copy_missing
from gamekit.export.hand_ins import KEY
from tests.harness.classes import hand_in
from tests.harness.commands import Running
from tests.harness.installs import school_environment
from tests.harness.relay import Relay
from tests.harness.server import free_port
from tests.harness.visits import GOES, keep_picture, offline_page, run_all

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def notebook7(browser, tmp_path_factory):
    home = tmp_path_factory.mktemp("notebook7")
    copy_missing(home)
    program = school_environment(tmp_path_factory).program("jupyter-notebook")
    options = ["--no-browser", "--allow-root", "--ip=127.0.0.1", f"--port={free_port()}"]
    with Running(home, program, *options) as running:
        yield running


@pytest.fixture(scope="module")
def link(notebook7):
    with Relay(urlsplit(notebook7.origin).port) as started:
        yield started


@pytest.fixture(scope="module")
def page(browser):
    with offline_page(browser) as opened:
        yield opened


@pytest.mark.parametrize("lesson", GOES)
def test_a_lesson_plays_in_notebook_7(notebook7, link, page, lesson):
    page.goto(f"http://127.0.0.1:{link.port}/notebooks/notebooks/{lesson}?token={notebook7.token}")
    game = run_all(page)
    icons_before = link.icons_fetched
    GOES[lesson](game)
    assert link.icons_fetched - icons_before <= 4
    keep_picture(page, f"notebook7-{lesson}")
    assert page.locator("body[data-notebook='notebooks']").count() == 1
    assert page.locator(".lm-Menu, .gamekit-error").count() == 0


def test_work_is_handed_in_from_notebook_7_on_a_narrow_screen(notebook7, browser, tmp_path):
    with offline_page(browser) as page:
        page.set_viewport_size({"width": 760, "height": 900})
        page.goto(f"{notebook7.origin}/notebooks/notebooks/pl/01_falling_ball.ipynb?token={notebook7.token}")
        run_all(page)
        # With no room for a panel, the game is also shown in the cell of its sliders.
        game = page.locator(".gamekit-showing").first
        game.get_by_role("button", name="Oddaj").scroll_into_view_if_needed()
        keep_picture(page, "notebook7-hand-in-button")
        file = hand_in(page, tmp_path, "Józek Żak", label="Oddaj", within=game)
        keep_picture(page, "notebook7-hand-in")
    about = json.loads(file.read_bytes())["metadata"][KEY]
    assert (file.name, about["pupil"]) == ("Józek Żak - 01_falling_ball.ipynb", "Józek Żak")
    assert any(name.startswith("art/") for name in about["files"])
