"""The falling ball in real JupyterLab, aimed at from what is on the canvas."""

import pytest
from playwright.sync_api import expect

from gamekit import palette
from tests.harness.browser import PHONE, TABLET
from tests.harness.contrast import faint_texts
from tests.harness.server import wait_until

LESSON = "01_falling_ball.ipynb"
BALL_COLORS = {palette.MINT, palette.SUN, palette.CORAL, palette.SKY, palette.VIOLET}
LARGEST_SPARK = 8
LOWEST_AIM = 230


def set_to(lab, name, value):
    lines = (line for source in lab.sources for line in source.splitlines())
    old = next(line for line in lines if line.startswith(f"{name} = "))
    lab.run_cell(old, replace=(old, f"{name} = {value}"))


def open_short_game(lab, variant):
    """Two points win, and long jumps make each one quick."""
    player = lab.open_game_of(LESSON)
    set_to(lab, "TARGET_SCORE", 2)
    set_to(lab, "JUMP", 400)
    player.play()
    player.click_text(variant)
    player.click_text("START GAME")
    player.wait_for_text("Score: 0 / 2")
    wait_until(lambda: "START GAME" not in player.texts)
    return player


def ball_on(picture):
    """It is drawn before any effect."""
    first = picture.circles[0]
    assert first.color in BALL_COLORS and first.radius > LARGEST_SPARK
    return first


def moving_picture(player):
    """A game pauses itself when a busy machine keeps it waiting."""
    if player.state in ("paused", "lost"):
        player.play()
    return player.picture


def play_to_the_end(player):
    def click_or_finish():
        picture = moving_picture(player)
        if any("You won" in each.text for each in picture.texts):
            return True
        ball = ball_on(picture)
        # Well clear of the buttons, which a click that arrives late might otherwise press.
        if -ball.radius / 2 < ball.y < LOWEST_AIM:
            player.click(min(max(ball.x, 5), 635), ball.y + ball.radius / 2 + 2)
        return False

    wait_until(click_or_finish, 180, lambda: f"the end of the game: {player.texts}")
    player.wait_for_text("You reached the target: 2 points.")


def press_in_dialog(player, label):
    """A dialog's buttons are grey, and deaf, for its first moment."""
    wait_until(
        lambda: moving_picture(player).rects[-1].color == palette.SKY,
        what=lambda: f"the dialog's buttons in a game that is {player.state}: {player.texts}",
    )
    player.click_text(label)


@pytest.mark.quick
def test_it_is_played_to_the_end_and_again_with_the_mouse(lab):
    player = open_short_game(lab, "SIMPLE")
    play_to_the_end(player)
    expect(player.voice).to_contain_text("You reached the target")
    assert faint_texts(player) == {}

    press_in_dialog(player, "START GAME")
    player.wait_for_text("Score: 0 / 2")
    set_to(lab, "START_SPEED", 250)
    player.play()
    player.wait_for_text("You missed it!")
    assert "Score: 0 / 2" in player.texts

    player.click_text("MENU")
    player.wait_for_text("Pick your ball")
    assert faint_texts(player) == {}
    assert not lab.cell_errors


@pytest.mark.parametrize(
    ("device", "variant"), [(PHONE, "MEDIUM"), (TABLET, "CRAZY")], ids=["phone", "tablet"]
)
def test_it_is_played_to_the_end_by_touch(lab_on, device, variant):
    lab = lab_on(device)
    player = open_short_game(lab, variant)
    # On a busy machine a tap can come long after the look that aimed it.
    set_to(lab, "DRIFT", 15)
    set_to(lab, "SWERVE", 30)
    set_to(lab, "START_SPEED", 20)
    player.play()
    play_to_the_end(player)
    press_in_dialog(player, "MENU")
    player.wait_for_text("Pick your ball")


def test_the_first_number_changes_the_menu_at_once_and_solves_a_challenge(lab):
    player = lab.open(LESSON)
    card = lab.show_cell("challenge(1)")
    expect(card).to_contain_text("Width in pixels: 120")
    before = ball_on(player.picture).radius
    lab.show_cell("RADIUS = 60").locator(".cm-line").first.get_by_text("60", exact=True).dblclick()
    for key in "9", "0", "Shift+Enter":
        lab.page.keyboard.press(key)
    wait_until(lambda: ball_on(player.picture).radius == 1.5 * before)
    expect(card).to_contain_text("Challenge 1 solved")
