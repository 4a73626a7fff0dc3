"""Mouse, finger, wheel and keyboard, and how a game sits on the page."""

import math

import pytest
from playwright.sync_api import expect

from tests.harness import games
from tests.harness.browser import PHONE
from tests.harness.server import wait_until

ONE_POP_AT_A_TIME = """
def update(world, dt):
    if round(world.time * 60) % 42 == 1:
        world.pop(300, 200, "lime")
"""


def near(x, y, within=1.5):
    return pytest.approx(x, abs=within), pytest.approx(y, abs=within)


def test_a_pop_is_painted_as_a_ring_of_eight_sparks(lab):
    player = lab.write(games.SETTINGS, games.START, ONE_POP_AT_A_TIME, *games.BALL[3:])
    player.play()
    sparks = wait_until(lambda: [each for each in player.picture.circles if each.color == "#00ff00"])
    assert len({(spark.x, spark.y) for spark in sparks}) == 8
    assert all(13 < math.dist((spark.x, spark.y), (300, 200)) < 73 for spark in sparks)


def test_both_buttons_press_drag_and_release_with_no_menu(lab):
    player = lab.write(games.RECORDER)
    player.drag((100, 100), (200, 150), "right")
    player.click(500, 300)
    player.wait_for_text("2 down 2 up")
    seen = lab.evaluate("game.world.seen")
    assert seen[0] == ("click", "right", *near(100, 100))
    assert seen[-4:] == [
        ("drag", "right", *near(200, 150)),
        ("drop", "right", *near(200, 150)),
        ("click", "left", *near(500, 300)),
        ("drop", "left", *near(500, 300)),
    ]
    assert lab.page.locator(".lm-Menu").count() == 0


def test_a_release_outside_the_canvas_ends_the_drag(lab):
    player = lab.write(games.RECORDER)
    player.drag((100, 100), (700, -40), "right")
    player.wait_for_text("1 down 1 up")
    assert lab.evaluate("game.world.seen[-1]") == ("drop", "right", *near(700, -40))
    assert lab.page.locator(".lm-Menu").count() == 0


def test_the_wheel_and_shift_enter_still_belong_to_the_notebook(lab):
    player = lab.write(games.RECORDER, *["pass"] * 20)
    player.overlay.scroll_into_view_if_needed()
    player.click(100, 100)
    player.wait_for_text("1 down")
    top = player.on_page(0, 0)[1]
    lab.page.mouse.wheel(0, 60)
    wait_until(lambda: player.on_page(0, 0)[1] < top - 30)
    cells_run = lab.evaluate("len(In)")
    lab.page.keyboard.press("Shift+Enter")
    wait_until(lambda: lab.evaluate("len(In)") == cells_run + 1)
    lab.game_of("Game(").wait_for_text("0 down")


def test_a_game_has_the_keyboard_only_between_a_click_on_it_and_escape_or_a_click_elsewhere(lab):
    player = lab.write(games.RECORDER)
    keyboard = lab.page.keyboard
    player.move(50, 50)
    keyboard.press("q")
    player.click(50, 50)
    keyboard.down("ArrowLeft")
    for letter in "bdd":  # To JupyterLab these mean "add a cell" and "delete this cell".
        keyboard.press(letter)
    keyboard.up("ArrowLeft")
    player.wait_for_text("4 keys")
    assert lab.evaluate("game.world.seen[2:4]") == [("key", "left", ["left"]), ("key", "b", ["b", "left"])]
    cells = len(lab.sources)
    assert "Game(" in lab.sources[0]

    keyboard.press("Escape")
    keyboard.press("b")
    wait_until(lambda: len(lab.sources) == cells + 1)

    player.overlay.scroll_into_view_if_needed()
    player.click(50, 50)
    keyboard.down("x")
    player.wait_for_text("5 keys")
    lab.show_cell(1).locator(".cm-content").click()
    keyboard.up("x")
    keyboard.type("hello")
    assert lab.sources[1] == "hello"
    assert lab.evaluate("(sorted(game.world.keys), game.world.seen[-1][1])") == ([], "x")


@pytest.mark.core
def test_the_first_game_and_its_buttons_fit_a_small_laptop_after_run_all(lab):
    later = "import time\ntime.sleep(1.5)", "Game(start, paint)"
    player = lab.write(*["pass"] * 10, games.RECORDER, *["pass"] * 20, *later)
    lab.game(1)
    lab.page.wait_for_timeout(500)  # A second call to the reader would come twice in this while.
    expect(player.canvas).to_be_in_viewport(ratio=0.99)
    expect(player.control("Restart")).to_be_in_viewport(ratio=0.99)
    assert player.canvas.bounding_box()["width"] == 640


def test_on_a_phone_the_canvas_is_sharp_and_a_finger_lands_where_it_aims(new_lab):
    lab = new_lab(**PHONE)
    player = lab.write(games.RECORDER)
    player.overlay.scroll_into_view_if_needed()
    box = player.canvas.bounding_box()
    assert box["x"] >= 0 and box["x"] + box["width"] <= 390
    assert box["width"] / box["height"] == pytest.approx(640 / 440, rel=0.01)
    assert player.canvas.evaluate("canvas => canvas.width") == pytest.approx(3 * box["width"], abs=2)
    player.click(-12, 200)  # JupyterLab has a bar there that folds the output away.
    player.drag((600, 400), (40, 60))
    wait_until(lambda: lab.evaluate("[each[0] for each in game.world.seen[-2:]]") == ["drag", "drop"])
    seen = lab.evaluate("game.world.seen")
    press = [each for each in seen if each[0] == "click"][-1]
    assert (press, seen[-1]) == (("click", "left", *near(600, 400, 3)), ("drop", "left", *near(40, 60, 3)))


def test_a_dialog_is_read_out_and_works_from_the_keyboard(lab):
    player = lab.write(games.WAITING.replace(">= 4", ">= 0.2 and world.clicked_at"))
    player.overlay.focus()
    lab.page.keyboard.press("Enter")
    player.wait_for_state("playing")
    wait_until(lambda: lab.evaluate("game.world.time") > 0.3)
    player.click(10, 10)
    expect(player.voice).to_contain_text("Time is up")
    expect(player.voice).to_have_attribute("aria-live", "polite")
    restart = player.root.get_by_role("alertdialog", name="Time is up").get_by_role("button", name="RESTART")
    expect(restart).to_be_focused()
    wait_until(lambda: not lab.evaluate("game.session.run.moving"))
    player.wait_for_dialog("Time is up")
    lab.page.keyboard.press("Enter")
    player.wait_for_text("Wait for it")
    expect(player.voice).to_be_empty()


def test_reduced_motion_reaches_the_game(lab):
    player = lab.write(games.RECORDER.replace('keys")', 'keys {screen.reduced_motion}")'))
    player.wait_for_text("False")
    lab.page.emulate_media(reduced_motion="reduce")
    try:
        player.wait_for_text("True")
    finally:
        lab.page.emulate_media(reduced_motion="no-preference")
