"""Astronauts vs aliens in real JupyterLab, played from what is on the canvas."""

import pytest
from playwright.sync_api import expect

from tests.harness.browser import PHONE
from tests.harness.contrast import faint_texts
from tests.harness.server import wait_until

LESSON = "02_astronauts_vs_aliens.ipynb"
SETTINGS = "ZOOM = "
BOARD_BOTTOM = 324
CRATER_GREY = "#a9a9a9"


def craters(player):
    circles = player.picture.circles
    return [(each.x, each.y) for each in circles if each.color == CRATER_GREY and each.radius > 30]


def characters(player):
    small = [each for each in player.picture.images if each.width < 100 and each.y < BOARD_BOTTOM]
    return [(each.x + each.width / 2, each.y + each.height / 2) for each in small]


def counters(player):
    return [text for text in player.texts if ":" in text][:2]


def caught(player):
    return sum(int(text.split(":")[1]) for text in counters(player))


def respawn(player):
    before = craters(player)
    player.click_text("RESPAWN")
    wait_until(lambda: craters(player) != before)


def catch_one(player):
    while not characters(player):
        respawn(player)
    before = caught(player)
    player.click(*characters(player)[0])
    wait_until(lambda: caught(player) == before + 1, what=lambda: player.texts)


def play_a_round_and_restart(lab):
    player = lab.open_game_of(LESSON)
    expect(player.overlay).to_be_in_viewport(ratio=0.9)
    assert player.state == "ready" and counters(player) == ["Astronauts: 0", "Aliens: 0"]
    # However slow the machine, the round ends only once the catching is done.
    lab.run_cell(SETTINGS, replace=("ROUND_SECONDS = 30", "ROUND_SECONDS = 600"))
    player.play()
    for _ in range(2):
        catch_one(player)
        catch_one(player)
        respawn(player)
    scores = counters(player)
    assert caught(player) == 4
    assert faint_texts(player) == {}

    seconds = round(lab.evaluate("game.world.time_used")) + 2
    lab.run_cell(SETTINGS, replace=("ROUND_SECONDS = 600", f"ROUND_SECONDS = {seconds}"))
    player.play()
    player.wait_for_text("Time is up!")
    assert player.texts[-3:] == [*scores, "RESTART"]
    expect(player.voice).to_contain_text(scores[0])
    expect(player.root.get_by_role("alertdialog").get_by_role("button")).to_have_text(["RESTART"])

    lab.run_cell(SETTINGS, replace=(f"ROUND_SECONDS = {seconds}", "ROUND_SECONDS = 600"))
    wait_until(lambda: player.picture.rects[-1].color == "#ffc93c", what=lambda: "RESTART to light up")
    player.click_text("RESTART")
    wait_until(lambda: "Time is up!" not in player.texts and caught(player) == 0)
    wait_until(lambda: any(text.isdigit() and int(text) < 600 for text in player.texts))
    assert not lab.page_errors


@pytest.mark.quick
def test_a_round_by_mouse(lab):
    play_a_round_and_restart(lab)


def test_a_round_by_touch(lab_on):
    play_a_round_and_restart(lab_on(PHONE))


def test_too_many_craters_are_refused_beside_the_game_and_the_count_it_names_plays(lab):
    player = lab.open(LESSON)
    lab.run_cell(SETTINGS, replace=("CRATER_COUNT = 9", "CRATER_COUNT = 100"))
    expect(player.error).to_contain_text("I can fit 28")
    lab.run_cell(SETTINGS, replace=("CRATER_COUNT = 100", "CRATER_COUNT = 28"))
    wait_until(lambda: len(craters(player)) == 28)
    expect(player.error).to_have_count(0)
    player.play()
    catch_one(player)
