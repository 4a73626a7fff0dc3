"""The stream needs no Jupyter."""

from tests.harness import games
from tests.harness.bare import bare_game
from tests.harness.browser import new_page
from tests.harness.games import wait_for_motion


def test_a_plain_context_and_a_send_function_are_enough_to_play(browser):
    everywhere = games.SETTINGS.replace("RADIUS = 30", "RADIUS = 900")
    key = "def key(world, name):\n    world.misses += 7"
    game = games.GAME.replace("click=click", "click=click, key=key")
    with new_page(browser) as page, bare_game(page, everywhere, *games.BALL[1:5], key, game) as player:
        player.play()
        wait_for_motion(player)
        player.click(300, 200)
        page.keyboard.press("a")
        player.wait_for_text("1 hit 7 missed")
        page.keyboard.press("Escape")
        player.wait_for_state("paused")
