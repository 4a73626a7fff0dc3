"""Live edits, sliders, rewind, replay, the simulated player and challenges, as a pupil uses them."""

import pytest
from playwright.sync_api import expect

from tests.harness import games
from tests.harness.games import ball_of, wait_for_motion
from tests.harness.server import wait_until


def test_running_a_cell_again_changes_the_game_in_play(lab):
    player = lab.write(*games.BALL)
    player.play()
    player.click(5, 395)
    player.wait_for_text("1 missed")
    lab.run_cell("SPEED =", replace=("RADIUS = 30", "RADIUS = 55"))
    wait_until(lambda: ball_of(player).radius == 55)
    lab.run_cell("def draw", replace=("missed", "wide"))
    player.wait_for_text("0 hit 1 wide")
    assert player.state == "playing"
    lab.run_cell("def start", replace=("300, 0", "120, 0"))
    expect(player.notices).to_contain_text("Press Restart")
    player.control("Restart").click()
    expect(player.root.locator(".gamekit-surface :focus")).to_have_count(1)
    wait_until(lambda: ball_of(player).x == 120)
    expect(player.notices).to_have_count(0)


def test_a_cell_can_set_the_world(lab):
    player = lab.write(*games.BALL, "game.world.hits = 41")
    player.wait_for_text("41 hit")
    player.play()
    lab.run_cell("hits = 41", "game.world.hits += 1")
    player.wait_for_text("42 hit")


@pytest.mark.core
def test_sliders_change_settings_and_show_them_as_code(lab):
    lab.write(*games.BALL, "game.sliders()")
    player = lab.game_of("sliders")
    player.play()
    wait_for_motion(player)
    panel = player.root.locator(".gamekit-sliders")
    panel.get_by_role("slider").nth(1).press("End")
    wait_until(lambda: ball_of(player).radius == 90)
    lab.run_cell("SPEED =")
    expect(panel.locator(".widget-readout")).to_have_text(["300", "30"])

    before = lab.sources
    panel.get_by_role("slider").nth(1).press("End")
    wait_until(lambda: lab.evaluate("RADIUS") == 90)
    panel.get_by_role("button", name="Keep").click()
    wait_until(lambda: lab.sources == [each.replace("RADIUS = 30", "RADIUS = 90") for each in before])
    panel.get_by_role("button", name="Keep").press("Control+z")
    wait_until(lambda: lab.sources == before)


def test_rewind_shows_the_past_steps_through_it_and_plays_on_from_there(lab):
    player = lab.write(*games.BALL)
    player.play()
    wait_for_motion(player)
    player.click(5, 395)
    player.wait_for_text("1 missed")
    player.control("Rewind").click()
    player.wait_for_state("paused")
    table = player.root.locator(".gamekit-world")
    expect(table.get_by_role("row", name="world.misses")).to_contain_text("1")
    wait_until(lambda: ball_of(player).y == pytest.approx(lab.evaluate("game.world.y")))

    player.root.get_by_role("slider").press("Home")
    expect(table).to_contain_text("after 0.00 seconds")
    for label in ("Step", "Step", "Step", "Step back"):
        player.control(label).click()
    expect(table).to_contain_text("after 0.03 seconds")
    wait_until(lambda: ball_of(player).y == 10)

    player.root.get_by_role("slider").press("Home")
    expect(table).to_contain_text("after 0.00 seconds")
    player.control("Play").click()
    wait_for_motion(player)
    expect(table).to_be_hidden()
    wait_until(lambda: lab.evaluate("game.world.time") > 2)
    assert "0 hit 0 missed" in player.texts


def test_rewind_undoes_a_double_click_that_came_before_the_first_frame(lab, relay):
    player = lab.write(*games.BALL)
    relay.round_trip = 0.3
    player.page.mouse.dblclick(*player.on_page(5, 395))
    player.wait_for_text("1 missed")
    player.control("Rewind").click()
    player.wait_for_state("paused")
    expect(player.control("Play")).to_be_visible()
    player.root.get_by_role("slider").press("Home")
    player.wait_for_text("0 missed")


def test_replay_shows_both_outcomes_side_by_side(lab):
    player = lab.write(*games.BALL, "game.replay()")
    player.play()
    player.click(5, 395)
    player.wait_for_text("1 missed")
    lab.run_cell("SPEED =", replace=("RADIUS = 30", "RADIUS = 900"))
    lab.run_cell("replay")
    card = lab.show_cell("replay").locator(".gamekit-replay")
    expect(card).to_contain_text("a different result")
    expect(card.get_by_role("row", name="world.hits").get_by_role("cell")).to_have_text(
        ["0", "1", "← changed"]
    )


def test_the_simulated_player_shows_progress_and_plots_the_answer(lab):
    aim = "def aim(world):\n    return world.x, world.y"
    lab.write(*games.BALL, aim, "game.simulate(aim, 'hits', rounds=5, seconds=10)")
    lab.run_cell("SPEED =", replace=("RADIUS = 30", "RADIUS = 3"))
    cell = lab.show_cell("simulate")
    lab.run_cell("simulate")
    expect(cell.locator(".gamekit-simulation")).to_contain_text("Harder")
    assert cell.locator(".gamekit-simulation svg circle").count() == 10

    lab.run_cell("simulate", replace=("rounds=5", "rounds=10_000"), wait=False)
    expect(cell.locator(".gamekit-progress")).to_be_visible()
    lab.command("notebook:interrupt-kernel")
    expect(cell.locator(".gamekit-progress")).to_have_count(0)


def test_a_challenge_says_what_it_saw_and_gives_hints_on_request(lab):
    challenge = """
        from gamekit.teaching import Challenges
        challenges = Challenges()

        @challenges.add("Slow down", "Look at SPEED.", "Try 100.")
        def slow(trial):
            play = trial.play()
            trial.did("I waited a second.")
            play.wait(1)
            trial.expect(play.world.y < 200, "Under 200 pixels.", f"{play.world.y:.0f} pixels.")
    """
    lab.write(*games.BALL, challenge, "challenges.check(1, game)", "reached = True")
    assert lab.evaluate("reached")
    cell = lab.show_cell("check(1")
    for part in ("not solved yet", "I waited a second.", "Under 200 pixels.", "300 pixels."):
        expect(cell).to_contain_text(part)
    expect(cell.get_by_text("Look at SPEED.")).to_be_hidden()
    cell.get_by_text("Show a hint").click()
    expect(cell.get_by_text("Look at SPEED.")).to_be_visible()
    expect(cell.get_by_text("Try 100.")).to_be_hidden()
    lab.run_cell("SPEED =", replace=("300", "100"))
    lab.run_cell("check(1")
    expect(cell).to_contain_text("Challenge 1 solved")


def test_one_setting_turns_a_game_in_play_polish(lab):
    player = lab.write(*games.BALL, "import gamekit")
    lab.run_cell("import gamekit", "import gamekit\ngamekit.set_language('pl')")
    expect(player.control("Od nowa")).to_be_visible()
    expect(player.root).to_contain_text("Kliknij, aby zagrać")
