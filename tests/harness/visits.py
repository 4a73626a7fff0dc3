"""A short go at each lesson's game, for finding out whether it plays somewhere new.

Everything here goes by what is on the screen, so it needs no way into the kernel or into JupyterLab.
"""

import contextlib
import json
import os
from pathlib import Path
from urllib.parse import urlsplit

from gamekit import set_language, translate
from tests.harness import browser as chromium
from tests.harness.cells import ROOT
from tests.harness.player import Player
from tests.harness.server import wait_until

BALL, ASTRONAUTS, WORDS = "01_falling_ball.ipynb", "02_astronauts_vs_aliens.ipynb", "03_word_search.ipynb"
KERNEL_IS_READY = '.jp-NotebookPanel:not(.lm-mod-hidden) .jp-Notebook-ExecutionIndicator[data-status="idle"]'
STEPS = [(0, 1), (1, 1), (1, 0), (1, -1), (0, -1), (-1, -1), (-1, 0), (-1, 1)]


@contextlib.contextmanager
def offline_page(browser, **device):
    """A page that must never ask anything of another computer."""
    page, asked = chromium.new_page(browser, **device), []
    page.context.on("request", lambda request: asked.append(request.url))
    page.on("dialog", lambda dialog: dialog.accept())
    with contextlib.closing(page.context):
        yield page
    assert [url for url in asked if url.startswith("http") and urlsplit(url).hostname != "127.0.0.1"] == []


def keep_picture(page, name):
    """Set GAMEKIT_SCREENSHOTS to a folder, to look at what the tests saw."""
    if folder := os.environ.get("GAMEKIT_SCREENSHOTS"):
        page.screenshot(path=Path(folder) / f"{name}.png")


def wait_for_start_page(page):
    page.locator(".jp-NotebookPanel img[src*='preview-ball']").first.wait_for()
    page.wait_for_function("document.querySelector(`img[src*='preview-ball']`).naturalWidth > 0")
    assert page.locator(".lm-TabBar-tab.lm-mod-current", has_text="00_start_here.ipynb").count() == 1


def follow_link_to(page, lesson):
    """From the start page. Returns the lesson's game."""
    page.locator(f".jp-NotebookPanel a[href*='{lesson}']").first.click()
    page.locator(".lm-TabBar-tab.lm-mod-current", has_text=lesson).wait_for()
    return run_all(page)


def run_all(page):
    """Choose Run > Run All Cells, and return the first game."""
    page.locator("#jupyterlab-splash").wait_for(state="detached")
    page.locator(KERNEL_IS_READY).wait_for(state="attached")
    page.locator(".lm-MenuBar-item", has_text="Run").click()
    page.locator('.lm-Menu-item[data-command="runmenu:run-all"]').click()
    game = Player(page.locator(".gamekit").first)
    wait_until(lambda: not page.get_by_text("[*]:").count(), 120)
    return game


def in_polish(message):
    set_language("pl")
    try:
        assert translate(message) != message
        return translate(message)
    finally:
        set_language(None)


def score_a_ball(game):
    game.play()
    game.click_text("SIMPLE")
    game.click_text("START GAME")
    game.wait_for_text("Score: 0")

    def hit():
        picture = game.picture
        ball = max(picture.circles, key=lambda circle: circle.radius, default=None)
        # Low on the ball, since it falls on while the mouse travels.
        if ball and 0 < ball.y + ball.radius / 2 < 370:
            game.click(min(max(ball.x, 5), 635), ball.y + ball.radius / 2)
        return any(each.text.startswith("Score:") and "Score: 0" not in each.text for each in picture.texts)

    wait_until(hit, 120, lambda: f"a point in {game.texts}")


def caught(game):
    counters = [text.split(": ") for text in game.texts if text.startswith(("Astronauts: ", "Aliens: "))]
    return sum(int(count) for _, count in counters[:2])


def catch_one(game):
    """Tap one character, and see it counted."""
    game.play()

    def occupied():
        picture = game.picture
        middles = [(image.x + image.width / 2, image.y + image.height / 2) for image in picture.images]
        for crater in picture.circles:
            if crater.radius > 30 and any(abs(x - crater.x) + abs(y - crater.y) < 1 for x, y in middles):
                return crater
        game.click_text("RESPAWN")
        board = [(circle.x, circle.y) for circle in picture.circles[:4]]
        wait_until(lambda: [(circle.x, circle.y) for circle in game.picture.circles[:4]] != board)

    before, crater = caught(game), wait_until(occupied)
    game.click(crater.x, crater.y)
    wait_until(lambda: caught(game) == before + 1, what=lambda: f"{before + 1} caught in {game.texts}")


def solve_the_words(game):
    """Every word of the sample, by right-drag."""
    game.play()
    game.wait_for_text("Found: 0")
    puzzle = json.loads((ROOT / "puzzles/sample.json").read_text("utf-8"))
    letters = [each for each in game.picture.texts if len(each.text) == 1]
    across, down = sorted({each.x for each in letters}), sorted({each.y for each in letters})
    for word in puzzle["words"]:
        x, y, (dx, dy), steps = word["x"], word["y"], STEPS[word["d"]], word["l"] - 1
        game.drag((across[x], down[y]), (across[x + dx * steps], down[y + dy * steps]), "right")
    game.wait_for_text("You found them all!")


GOES = {BALL: score_a_ball, ASTRONAUTS: catch_one, WORDS: solve_the_words}
