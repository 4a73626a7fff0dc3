import pytest
from playwright.sync_api import expect

from tests.harness import games
from tests.harness.asking import ask_why
from tests.harness.visits import keep_picture

pytestmark = pytest.mark.slow


def test_a_pupil_asks_why_why_not_and_what_and_steps_through_a_sort(lab):
    ask_why(lab, lambda name: keep_picture(lab.page, name))


def test_a_game_with_no_clock_can_be_asked_too(lab):
    player = lab.write(games.RECORDER)
    expect(player.root.locator(".jupyter-button:visible")).to_have_text(["Restart", "Why?", "Share"])
    player.click(5, 5)
    player.wait_for_text("1 down 1 up")
    player.control("Why?").click()
    player.root.get_by_role("button", name="2 items").click()
    expect(player.root.locator(".gamekit-lead")).to_contain_text("len(world.seen) went from 1 to 2")
    keep_picture(lab.page, "why-in-a-cell")
    player.control("Why?").click()
    expect(player.canvas).to_have_count(1)
    player.click(5, 5)
    player.wait_for_text("2 down")
    player.control("Restart").click()
    player.wait_for_text("0 down")
