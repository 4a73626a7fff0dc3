"""The rocket lesson in real JupyterLab: the keyboard, a finger, every step's game, and the bare cell."""

import pytest
from playwright.sync_api import expect

from tests.harness.browser import PHONE
from tests.harness.server import wait_until

LESSON = "05_your_own_game.ipynb"
SETTINGS = "ROCKET_SPEED = 420"
FINISHED_GAME = "game = Game("
BARE_CELL = "import asyncio"
ROCKET_TOP = 350


def rocket_x(player):
    """The rocket is the first small picture to be drawn."""
    rocket = next(each for each in player.picture.images if each.width == 60)
    assert rocket.y == ROCKET_TOP
    return rocket.x + 30


def hold_until(player, key, condition):
    player.page.keyboard.down(key)
    wait_until(condition, what=lambda: (key, rocket_x(player), player.texts))
    player.page.keyboard.up(key)


def open_under_a_clear_sky(lab):
    lab.open(LESSON)
    lab.run_cell(SETTINGS, replace=("THINGS_PER_SECOND = 3", "THINGS_PER_SECOND = 0"))


def fly_into_a_storm(lab, player):
    lab.run_cell(SETTINGS, replace=("THINGS_PER_SECOND = 0", "THINGS_PER_SECOND = 30"))
    player.wait_for_text("Crash!", seconds=60)
    assert "Lives: 0" in player.texts
    lab.run_cell(SETTINGS, replace=("THINGS_PER_SECOND = 30", "THINGS_PER_SECOND = 0"))
    wait_until(lambda: player.picture.rects[-1].color == "#ffc93c", what=lambda: "RESTART to light up")


def test_the_finished_game_is_played_to_its_end_by_keyboard_alone(lab):
    open_under_a_clear_sky(lab)
    player, keyboard, cells = lab.game_of(FINISHED_GAME), lab.page.keyboard, lab.sources
    player.glass.focus()
    keyboard.press("Enter")
    player.wait_for_state("playing")
    hold_until(player, "ArrowLeft", lambda: rocket_x(player) == 0)
    hold_until(player, "ArrowRight", lambda: rocket_x(player) > 200)
    keyboard.press("Space")
    player.wait_for_text("ZAP in")
    keyboard.type("bdd")  # To JupyterLab these mean "add a cell" and "delete this cell".
    fly_into_a_storm(lab, player)
    keyboard.press("Enter")
    player.wait_for_text("Lives: 3")
    assert lab.sources == cells

    keyboard.press("Escape")
    player.wait_for_state("paused")
    keyboard.press("b")
    wait_until(lambda: len(lab.sources) == len(cells) + 1)


@pytest.mark.slow
def test_the_finished_game_is_played_to_its_end_by_finger(lab_on):
    lab = lab_on(PHONE)
    open_under_a_clear_sky(lab)
    player = lab.game_of(FINISHED_GAME)
    player.play()
    player.drag((300, 300), (500, 300))
    wait_until(lambda: abs(rocket_x(player) - 500) < 4)
    player.click_text("ZAP")
    player.wait_for_text("ZAP in")
    fly_into_a_storm(lab, player)
    player.click_text("RESTART")
    player.wait_for_text("Lives: 3")


@pytest.mark.slow
def test_after_run_all_every_step_plays_and_the_first_can_be_run_again(lab):
    open_under_a_clear_sky(lab)
    first, *steps = [
        index
        for index, source in enumerate(lab.sources)
        if source.startswith("def start(") and "Game(" in source
    ]
    lab.run_cell(first, replace=("320, 380", "100, 380"))
    player = lab.game_of(first)
    wait_until(lambda: rocket_x(player) == 100)
    expect(player.notices).to_have_count(0)
    assert len(steps) == 5
    for step in steps:
        player = lab.game_of(step)
        player.play()
        hold_until(player, "ArrowRight", lambda player=player: rocket_x(player) > 400)
        expect(player.error).to_have_count(0)


@pytest.mark.slow
def test_the_bare_cell_rolls_once_when_clicked_and_disturbs_no_game(lab):
    open_under_a_clear_sky(lab)
    canvas = lab.show_cell(BARE_CELL).locator(".jp-OutputArea canvas")

    def ball_x():
        return canvas.evaluate(
            """canvas => {
                const row = canvas.getContext("2d").getImageData(0, 50, 400, 1).data;
                const lit = [...Array(400).keys()].filter((x) => row[4 * x] > 150);
                return lit.length ? Math.round((lit[0] + lit.at(-1) + 1) / 2) : null;
            }"""
        )

    def rolling():
        return lab.evaluate("sum(task.get_coro().__name__ == 'roll' for task in asyncio.all_tasks(loop))")

    wait_until(lambda: ball_x() == 30)
    assert rolling() == 0
    canvas.dblclick()
    wait_until(lambda: ball_x() > 30)
    assert rolling() <= 1
    lab.run_cell(BARE_CELL)
    wait_until(lambda: rolling() == 0)
    wait_until(lambda: ball_x() == 30)
    canvas.click()
    wait_until(lambda: ball_x() == 370 and rolling() == 0)

    player = lab.game_of(FINISHED_GAME)
    player.play()
    hold_until(player, "ArrowRight", lambda: rocket_x(player) > 400)
    assert not lab.cell_errors
