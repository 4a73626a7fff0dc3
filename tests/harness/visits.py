"""A short go at each lesson's game, for finding out whether it plays somewhere new.

Everything here goes by what is on the screen, so it needs no way into the kernel or into JupyterLab.
"""

import contextlib
import json
import os
import re
import time
from pathlib import Path
from urllib.parse import urlsplit

from gamekit import set_language, translate
from tests.harness import browser as chromium
from tests.harness.cells import ROOT
from tests.harness.lab import HAS_SCROLLED
from tests.harness.player import player_for
from tests.harness.server import wait_until

BALL, ASTRONAUTS, WORDS = "01_falling_ball.ipynb", "02_astronauts_vs_aliens.ipynb", "03_word_search.ipynb"
NOTEBOOK = ".jp-NotebookPanel:not(.lm-mod-hidden)"
# A toolbar that is too narrow moves its last items to a popup, which is outside the notebook's panel.
INDICATOR = f":is({NOTEBOOK}, .jp-Toolbar-responsive-popup) .jp-Notebook-ExecutionIndicator"
IS_IDLE = f"""!!document.querySelector('{INDICATOR}[data-status="idle"]')
    && !document.getElementById("jupyterlab-splash")"""
PROMPTS = (
    f"[...document.querySelectorAll('{NOTEBOOK} .jp-InputPrompt')].map((each) => each.textContent).join()"
)
RUN_MENU = (
    "[...document.querySelectorAll('.lm-MenuBar-item')].find((e) => /^(Run|Uruchom)$/.test(e.textContent))"
)
RUN_ALL = """document.querySelector('.lm-Menu-item[data-command="runmenu:run-all"]')"""
CELLS = f"""document.querySelector('{NOTEBOOK} .gamekit-showing')
    ?.closest(".jp-NotebookPanel").gamekitPanel?.notebook.content"""
SECONDS_TO_BEGIN = 5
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
    """Returns the first game."""
    choose_run_all(page, lambda element: page.wait_for_function(element).click())
    return player_for(page.locator(f"{NOTEBOOK} .gamekit-showing").first)


def choose_run_all(page, click_on):
    """In any browser's page. `click_on` takes an expression that gives an element."""

    def began():
        wait_until(lambda: page.evaluate(IS_IDLE), 120)
        click_on(RUN_MENU)
        time.sleep(0.5)
        # A notebook that is still opening takes the focus, which shuts the menu.
        if not page.evaluate(f"!!{RUN_ALL}"):
            return False
        click_on(RUN_ALL)
        deadline = time.monotonic() + SECONDS_TO_BEGIN
        wait_until(lambda: has_begun() or time.monotonic() > deadline, 120)
        return has_begun()

    def has_begun():
        return re.search(r"[*\d]", page.evaluate(PROMPTS))

    # Jupyter shows "idle" before it has a kernel, and then ignores Run All. A pupil chooses it again.
    wait_until(began, 180)
    wait_until(lambda: "*" not in page.evaluate(PROMPTS), 180)
    # Seconds later Jupyter may scroll to the last cell. A click made in that very frame would miss the game.
    wait_until(lambda: page.evaluate(f"({HAS_SCROLLED})({CELLS})"), 120, lambda: "JupyterLab's scroll")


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
        if game.state == "paused":
            game.play()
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
    """Every word of the English lesson's puzzle, by right-drag."""
    game.play()
    game.wait_for_text("Found: 0")
    puzzle = json.loads((ROOT / "puzzles/animals.json").read_text("utf-8"))
    letters = [each for each in game.picture.texts if len(each.text) == 1]
    across, down = sorted({each.x for each in letters}), sorted({each.y for each in letters})
    for word in puzzle["words"]:
        x, y, (dx, dy), steps = word["x"], word["y"], STEPS[word["d"]], word["l"] - 1
        game.drag((across[x], down[y]), (across[x + dx * steps], down[y + dy * steps]), "right")
    game.wait_for_text("You found them all!")


GOES = {BALL: score_a_ball, ASTRONAUTS: catch_one, WORDS: solve_the_words}
