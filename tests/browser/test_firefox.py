"""The lessons in Firefox, served by `gamekit lab`."""

import pytest

from tests.harness.commands import GAMEKIT, Running
from tests.harness.firefox import FirefoxPlayer, find_firefox, open_firefox
from tests.harness.installs import need
from tests.harness.server import free_port
from tests.harness.visits import GOES, choose_run_all, keep_picture

pytestmark = pytest.mark.slow

# Which pixels are painted, on a grid of 8 by 8. The spy tells only what Firefox was asked to paint.
COLOURS = """(() => {
    const canvas = document.querySelector(".gamekit-panel canvas"), context = canvas.getContext("2d");
    const at = (n) => [canvas.width * (n % 8 + 0.5) / 8, canvas.height * ((n >> 3) + 0.5) / 8];
    return Array.from({length: 64}, (_, n) => context.getImageData(...at(n), 1, 1).data.join());
})()"""


@pytest.fixture(scope="module")
def firefox(tmp_path_factory):
    need(find_firefox(), "No Firefox found. Install it (on Debian: apt-get install firefox-esr).")
    with open_firefox(tmp_path_factory.mktemp("firefox")) as started:
        yield started


@pytest.fixture(scope="module")
def lab(firefox, tmp_path_factory):
    with Running(
        tmp_path_factory.mktemp("lab"), *GAMEKIT, "lab", "--no-browser", f"--port={free_port()}"
    ) as lab:
        yield lab


@pytest.mark.parametrize("lesson", GOES)
def test_a_lesson_plays_in_firefox(firefox, lab, lesson):
    firefox.goto(f"{lab.origin}/lab/workspaces/{lesson[:2]}/tree/notebooks/{lesson}?token={lab.token}")
    choose_run_all(firefox, firefox.click_on)
    game = FirefoxPlayer(firefox)
    GOES[lesson](game)
    keep_picture(firefox, f"firefox-{lesson}")
    assert len(set(firefox.evaluate(COLOURS))) > 10
    assert firefox.evaluate("document.querySelectorAll('.lm-Menu, .gamekit-error').length") == 0
