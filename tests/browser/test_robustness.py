"""Reloads, lost connections, busy kernels and forgotten tabs."""

import pytest
from playwright.sync_api import expect

from tests.harness import games
from tests.harness.games import wait_for_motion
from tests.harness.lab import HAS_SCROLLED, NOTEBOOK
from tests.harness.server import wait_until

LIVE_WIDGETS = "len(__import__('ipywidgets').widgets.widget._instances)"


def wait_for_silence(lab, seconds):
    wait_until(lambda: lab.count_messages(lambda: lab.page.wait_for_timeout(seconds * 1000)) == 0)


def assert_silent(lab, during=lambda: None):
    """Once the last answers are in, nothing passes either way, and the kernel's clock stands."""
    wait_for_silence(lab, 0.4)
    before = lab.evaluate("game.world.time")
    wait_for_silence(lab, 0.2)
    assert lab.count_messages(lambda: (during(), lab.page.wait_for_timeout(700))) == 0
    assert lab.evaluate("game.world.time") == before


def hit_the_ball(lab, player):
    lab.run_cell("SPEED =", "SPEED = 20\nRADIUS = 300")
    player.play()
    player.click(300, 100)
    player.wait_for_text("1 hit")


def test_a_moving_game_waits_for_its_first_click_and_hovering_sends_nothing(lab):
    player = lab.write(*games.BALL)
    assert player.state == "ready"
    assert_silent(lab, lambda: [player.move(x, 200) for x in range(50, 550, 50)])
    assert lab.evaluate("game.world.time") == 0
    player.play()
    wait_for_motion(player)
    assert "0 hit 0 missed" in player.texts


@pytest.mark.core
def test_clicks_do_not_make_the_browser_fetch_its_tab_icon_again_and_again(lab, relay):
    player = lab.write(games.RECORDER)
    before = relay.icons_fetched
    for count in range(1, 11):
        player.click(9, 9)
        player.wait_for_text(f"{count} down {count} up")
    assert relay.icons_fetched - before <= 4


def test_reloading_mid_game_brings_the_game_back(lab):
    hit_the_ball(lab, lab.write(*games.BALL))
    lab.reload()
    player = lab.game_of("Game(")
    player.wait_for_text("1 hit")
    assert player.state == "paused"
    player.play()
    wait_for_motion(player)
    player.click(300, 100)
    player.wait_for_text("2 hit")


def test_reloading_a_still_screen_brings_it_back_with_its_images(lab):
    with_image = games.RECORDER.replace(
        "    kinds =", '    screen.image(0, 0, 90, 90, "art/alien.svg")\n    kinds ='
    )
    player = lab.write(with_image)
    player.click(10, 10)
    player.wait_for_text("1 down 1 up")
    lab.reload()
    player = lab.game_of("Game(")
    player.wait_for_text("1 down 1 up")
    assert len(player.picture.images) == 1
    player.overlay.scroll_into_view_if_needed()
    player.click(10, 10)
    player.wait_for_text("2 down 2 up")


def test_a_hidden_tab_pauses(lab):
    player = lab.write(*games.BALL)
    player.play()
    # Playwright keeps every page visible, so the browser's own report is stood in for.
    hide = """hidden => {
        Object.defineProperty(document, "hidden", {value: hidden, configurable: true});
        document.dispatchEvent(new Event("visibilitychange"));
    }"""
    lab.page.evaluate(hide, True)
    try:
        player.wait_for_state("paused")
        assert_silent(lab)
    finally:
        lab.page.evaluate(hide, False)
    player.play()
    wait_for_motion(player)


def test_scrolling_away_pauses(lab):
    player = lab.write(*games.BALL, *["pass"] * 40)
    player.play()
    lab.page.mouse.wheel(0, 5000)
    assert_silent(lab)
    lab.show_cell("Game(")
    player.wait_for_state("paused")
    player.play()
    wait_for_motion(player)


def test_jupyters_own_scroll_after_run_all_does_not_pause_a_new_game(lab):
    lab.write(*games.BALL, *["pass"] * 40, run=False)
    lab.command("notebook:run-all-cells")
    player = lab.game()
    # A click that comes before the game has called its reader misses it, and ends the call.
    lab.page.wait_for_function(f"({HAS_SCROLLED})({NOTEBOOK}.content)")
    expect(player.canvas).to_be_in_viewport(ratio=0.95)
    player.play()

    def place_after_scrolling(distance):
        player.root.evaluate("(game, y) => game.closest('.jp-WindowedPanel-outer').scrollBy(0, y)", distance)
        lab.wait_for_frames()
        return player.canvas.bounding_box()["y"]

    places = [place_after_scrolling(distance) for distance in (-1500, 1500, 1500)]
    assert max(places) - min(places) < 2
    assert player.state == "playing"
    expect(player.canvas).to_be_in_viewport(ratio=0.95)
    lab.look_elsewhere()


def test_a_closed_tab_leaves_the_kernel_idle_and_the_game_waiting(lab, new_lab, server):
    other = new_lab()
    hit_the_ball(other, other.write(*games.BALL))
    name = other.save()
    other.page.close()

    def is_idle():
        before = server.api("kernels")[0]["last_activity"]
        lab.page.wait_for_timeout(1500)
        return server.api("kernels")[0]["last_activity"] == before

    wait_until(is_idle)
    lab.open(name, run=False)
    player = lab.game_of("Game(")
    player.wait_for_text("1 hit")
    player.play()
    wait_for_motion(player)


@pytest.mark.core
def test_a_dropped_connection_pauses_and_one_click_resumes(lab, relay):
    player = lab.write(*games.BALL)
    hit_the_ball(lab, player)
    relay.cut()
    player.wait_for_state("lost")
    relay.mend()
    lab.wait_for_kernel()
    player.wait_for_state("paused")
    # JupyterLab may have noticed too, and covered the page with a dialog of its own.
    for button in lab.page.locator(".jp-Dialog-button").all():
        button.click()
    assert_silent(lab)
    player.play()
    wait_for_motion(player)
    assert "1 hit 0 missed" in player.texts


def test_a_game_whose_kernel_is_restarted_says_so_and_a_new_run_plays(lab):
    player = lab.write(*games.BALL)
    player.play()
    lab.page.evaluate("jupyterapp.shell.currentWidget.sessionContext.restartKernel()")
    player.wait_for_state("lost")
    expect(player.root.locator(".gamekit-status")).to_contain_text("run the cell again")
    player = lab.run_all()
    player.play()
    wait_for_motion(player)


def test_a_while_without_input_pauses(lab):
    helper = "gamekit.display.games._showings[0].view._surface.helper"
    player = lab.write(*games.BALL, "import gamekit")
    assert 120 <= lab.evaluate(f"{helper}.idle_seconds") <= 300
    lab.evaluate(f"setattr({helper}, 'idle_seconds', 2)")
    player.play()
    player.wait_for_state("paused")
    assert_silent(lab)
    player.play()


@pytest.mark.core
def test_a_blocking_cell_costs_no_game_time(lab):
    blocking = "import time\nbefore = game.world.time\ntime.sleep(0)\nafter = game.world.time"
    player = lab.write(*games.BALL, blocking)
    player.play()
    wait_for_motion(player)
    lab.run_cell("time.sleep", replace=("sleep(0)", "sleep(5)"))
    # The ball moves 5 pixels a tick. Catching up, or skipping ahead, would show in the kernel's clock.
    ahead = lab.evaluate("game.world.time - before")
    assert lab.evaluate("after - before") == 0
    assert ahead < 3
    player.wait_for_state("playing")
    wait_for_motion(player)


def test_only_the_game_being_played_runs(lab):
    small = games.GAME.replace("600, 400", "600, 120")
    lab.write(
        *games.BALL[:-1],
        f"{small}\ndisplay(game)\n{small.replace('game', 'other')}".replace("\ngame\n", "\n"),
    )
    first, second = lab.game(0), lab.game(1)
    first.play()
    wait_for_motion(first)
    second.play()
    first.wait_for_state("paused")
    wait_for_motion(second)
    stopped_at = lab.evaluate("game.world.time")
    wait_until(lambda: lab.evaluate("other.world.time") > 1.5)
    assert lab.evaluate("game.world.time") == stopped_at


@pytest.mark.core
def test_running_a_games_cell_again_frees_the_old_game(lab):
    player = lab.write(*games.BALL, "import gc, weakref\nold = weakref.ref(game.session)")
    player.play()
    before = lab.evaluate(LIVE_WIDGETS)
    for _ in range(3):
        lab.run_cell("Game(")
    player = lab.game_of("Game(")
    assert lab.evaluate(LIVE_WIDGETS) == before
    assert lab.evaluate("gc.collect() >= 0 and old() is None")
    player.play()
    wait_for_motion(player)


def test_a_clock_under_a_still_picture_sends_nothing_yet_keeps_time(lab):
    player = lab.write(games.WAITING.replace(">= 4", ">= 6"))
    player.play()
    wait_for_silence(lab, 1.5)
    assert player.texts == ["Wait for it"]
    player.click(10, 10)
    player.wait_for_text("Time is up")
    assert 1.5 <= lab.evaluate("game.world.clicked_at") < 6


def test_a_world_that_cannot_be_copied_plays_and_says_what_it_loses(lab):
    holding = games.START + "    world.log = open('log.txt', 'w')\n    world.label = ipywidgets.Label()"
    player = lab.write("import ipywidgets", games.SETTINGS, holding, *games.BALL[2:])
    expect(player.notices).to_contain_text(["world.label cannot be put back", "world.log is an open file"])
    hit_the_ball(lab, player)


def test_a_slow_rule_under_a_long_drag_builds_no_lasting_backlog(lab):
    slow = (
        "def crawl(world, mouse):\n    end = time.monotonic() + 0.25\n    while time.monotonic() < end: pass"
    )
    game = games.RECORDER.replace("game = ", 'rules["drag"] = crawl\ngame = ')
    player = lab.write("import time", slow, game)
    player.press(20, 20)
    for x in range(20, 620, 15):
        player.move(x, 20)
        lab.page.wait_for_timeout(35)
    player.release()
    player.wait_for_text("1 down 1 up")
    player.wait_for_state("playing")
    assert_silent(lab)
