"""The rocket lesson in real JupyterLab: the keyboard, a finger, and the cell that uses no kit."""

import pytest

from tests.harness.browser import PHONE
from tests.harness.server import wait_until

LESSON = "05_your_own_game.ipynb"
GAME = "game = Game("
BARE_CELL = "import asyncio"
CRASH = 'world.sound("hit")\n    if world.lives <= 0:\n        world.finish("Crash!")'
ROCK = "def add_things(world):\n    world.rocks.append(Thing(world.me.x, world.me.y))"


def rocket_x(player):
    return next(each for each in player.picture.images if each.width == 60).x + 30


def hold_until(player, key, condition):
    player.page.keyboard.down(key)
    wait_until(condition, what=lambda: (key, rocket_x(player), player.texts))
    player.page.keyboard.up(key)


@pytest.mark.quick
def test_the_game_is_steered_and_grows_an_ending_while_it_is_played(lab):
    lab.open(LESSON)
    player, keyboard, cells = lab.game_of(GAME), lab.page.keyboard, lab.sources
    player.overlay.focus()
    keyboard.press("Enter")
    player.wait_for_state("playing")
    hold_until(player, "ArrowLeft", lambda: rocket_x(player) < 31)
    hold_until(player, "ArrowRight", lambda: rocket_x(player) > 200)
    keyboard.type("bdd")  # To JupyterLab these mean "add a cell" and "delete this cell".
    assert lab.sources == cells

    lab.run_cell("def hit_rocks", replace=('world.sound("hit")', CRASH))
    lab.run_cell("def add_things", ROCK)
    player.wait_for_text("Crash!")
    assert "Lives: 0" in player.texts

    keyboard.press("Escape")
    player.wait_for_state("paused")
    keyboard.press("b")
    wait_until(lambda: len(lab.sources) == len(cells) + 1)


def test_a_finger_steers_with_the_pad(lab_on):
    lab = lab_on(PHONE)
    lab.open_game_of(LESSON)
    player = lab.game_of(GAME)
    player.play()
    right = player.root.locator('.gamekit-pad [data-key="right"]')
    wait_until(lambda: right.tap() or rocket_x(player) > 320)


def test_the_bare_cell_rolls_once_when_clicked_and_disturbs_no_game(lab):
    lab.open(LESSON)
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

    player = lab.game_of(GAME)
    player.play()
    hold_until(player, "ArrowRight", lambda: rocket_x(player) > 400)
    assert not lab.cell_errors
