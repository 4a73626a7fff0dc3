"""Edits as a pupil makes them: wrong first, then mended, in any order."""

import zipfile

import pytest
from playwright.sync_api import expect

from tests.harness import games
from tests.harness.cells import ROOT
from tests.harness.games import ball_of, wait_for_motion
from tests.harness.server import wait_until
from tests.harness.visits import keep_picture

STARTED_AGAIN = "The round started again"
BESIDE = games.GAME + ".beside()"


def test_a_mended_value_and_a_new_attribute_start_the_round_again(lab):
    start = games.START + "    world.color = COLORS[0]"
    click = games.CLICK + "    world.color = COLORS[1]"
    draw = games.DRAW.replace('"tomato"', "world.color")
    colors = 'COLORS = ["gold", "hotpnik"]'
    player = lab.write(colors, games.SETTINGS, start, games.UPDATE, click, draw, BESIDE)
    player.play()
    wait_for_motion(player)
    player.click(5, 395)
    expect(player.error).to_contain_text(colors)
    keep_picture(lab.page, "edits-bad-value")
    lab.run_cell("COLORS =", replace=("hotpnik", "hotpink"))
    expect(player.notices).to_contain_text(STARTED_AGAIN)
    expect(player.error).to_have_count(0)
    player.play()
    wait_for_motion(player)
    player.click(5, 395)
    wait_until(lambda: ball_of(player).color == "#ff69b4")

    lab.run_cell("def start", start + "\n    world.lives = 3")
    expect(player.notices).to_contain_text("Press Restart")
    lab.run_cell("def draw", draw + "    screen.text(300, 20, f'{world.lives} lives')")
    player.wait_for_text("3 lives")
    expect(player.notices).to_contain_text(STARTED_AGAIN)
    expect(player.error).to_have_count(0)
    wait_for_motion(player)
    keep_picture(lab.page, "edits-started-again")


def test_classes_globals_and_replay_follow_the_cells(lab):
    ball = "class Ball:\n    def fall(self, dt):\n        self.y = (self.y + S['speed'] * dt) % 400"
    rules = """
        from gamekit import Game
        clicks = 0
        def start(world):
            world.ball, world.items = Ball(), [0] * 12
            world.ball.y, world.ball.world = 0, world
        def update(world, dt):
            if isinstance(world.ball, Ball):
                world.ball.fall(dt)
        def click(world, mouse):
            global clicks
            clicks += 1
            world.ball.world.items[8] += STEP
        def draw(world, screen):
            screen.circle(300, world.ball.y, 20, "tomato")
            screen.text(90, 20, f"{clicks} clicks, {world.items[8]}")
    """
    game = "game = Game(start, draw, update=update, click=click)\ngame.beside()"
    player = lab.write("S, STEP = {'speed': 60}, 1", ball, rules, game, "game.replay()", "pass")
    player.play()
    for count in (1, 2, 3):
        player.click(5, 395)
        player.wait_for_text(f"{count} clicks, {count}")
    lab.run_cell("class Ball")
    wait_until(lambda: lab.evaluate("isinstance(game.world.ball, Ball)"))
    wait_for_motion(player)

    replay = lab.show_cell("replay")
    for edit, said in [
        ("pass", "the same result"),
        ("STEP = 2", "world.items[8]"),
        ("STEP = 1; game.world.items[0] = 9", "world.items was set by hand"),
    ]:
        lab.run_cell(5, edit)
        lab.run_cell("replay")
        expect(replay).to_contain_text(said)
    keep_picture(lab.page, "edits-replay")

    lab.run_cell(5, "S['speed'] = 0")
    player.control("Rewind").click()
    player.wait_for_state("paused")
    player.root.get_by_role("slider").press("Home")
    player.wait_for_text("0 clicks, 0")
    player.control("Step").click()
    wait_until(lambda: ball_of(player).y == pytest.approx(1, abs=0.05))
    assert lab.evaluate("S") == {"speed": 0}


@pytest.mark.slow
def test_answers_in_a_released_lesson_hold_as_their_cells_now_stand(lab, server):
    with zipfile.ZipFile(ROOT / "tests/released/0.1.0.zip") as release:
        for name in ("01_falling_ball.ipynb", "03_word_search.ipynb"):
            (server.files / f"notebooks/released_{name}").write_bytes(release.read(f"notebooks/{name}"))
        release.extractall(server.files, [name for name in release.namelist() if "/challenges/" in name])
    steering = """
        def click(world, mouse):
            if world.page == "playing" and mouse.distance_to(world.x, world.y) < world.radius:
                jump(world, 1 if mouse.x < world.x else -1)
        check(4, game)
    """
    lab.open("released_01_falling_ball.ipynb")
    lab.run_cell("check(4", steering)
    for again in (lambda: lab.run_cell("star_game ="), lambda: lab.command("notebook:run-all-cells")):
        again()
        assert lab.evaluate("check(4, game).passed and check(4, star_game).passed")
    lab.close_notebooks()

    lab.open("released_03_word_search.ipynb")
    remember = "mistakes = []\ndef remember(letters):\n    mistakes.append(letters)\n{}\ncheck(4, game)"
    for line, verdict in [
        ('game.on("correct", remember)', "is not solved"),
        ('game.on("wrong", remember)', "4 solved"),
        ("", "is not solved"),
        ('game.on("wrong", mistakes.append)', "4 solved"),
    ]:
        lab.run_cell("check(4", remember.format(line))
        expect(lab.show_cell("check(4")).to_contain_text(verdict)
