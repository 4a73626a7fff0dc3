"""`python -m tests.starters.previews [NAME ...]` photographs the starters in play, for the start page.

A language gets a picture of its own only where the words on it differ. Build the course afterwards.
"""

import io
import sys

from PIL import Image
from playwright.sync_api import sync_playwright

from tests.harness.bare import bare_game
from tests.harness.browser import launch, new_page
from tests.harness.cells import NOTEBOOKS
from tests.starters.players import PLAYERS, sources

SIZE = 384, 264
# When each is photographed.
SECONDS = {
    "snake": 14,
    "breakout": 9,
    "flappy": 8.6,
    "invaders": 2.2,
    "asteroids": 2.5,
    "memory": 9,
    "pong": 4,
    "quiz": 0.1,
    "clicker": 13,
    "platformer": 2.6,
    "maze": 2,
    "gems": 12,
}
FREEZE = """
from tests.harness.cells import Cells
from tests.starters.players import EXPERT, play_round

moment = play_round({name!r}, Cells(*{sources!r}), 1, seconds={seconds}, **EXPERT)

game = Game(lambda world: None, lambda world, screen: draw(moment.world, screen), size=game.size)
"""


def photograph(browser, name, folder):
    cells = sources(name, folder)
    freeze = FREEZE.format(name=name, sources=cells, seconds=SECONDS[name])
    with new_page(browser) as page, bare_game(page, *cells, freeze) as player:
        page.wait_for_function("document.querySelector('canvas').drawn.images.length")
        page.wait_for_timeout(700)  # For the other images to arrive.
        shot = Image.open(io.BytesIO(player.canvas.screenshot()))
        words = player.texts
        page.goto("about:blank")  # Hangs up properly, or the host complains.
        return shot.convert("RGB"), words


def main(names):
    languages = sorted(f"{folder.parent.name}/" for folder in NOTEBOOKS.glob("*/starters"))
    with sync_playwright() as playwright, launch(playwright) as browser:
        for name in names:
            english = None
            for folder in ("", *languages):
                picture, words = photograph(browser, name, folder)
                file = NOTEBOOKS / folder / "art/previews" / f"{name}.jpg"
                file.unlink(missing_ok=True)
                if words != english:
                    file.parent.mkdir(parents=True, exist_ok=True)
                    picture.resize(SIZE, Image.LANCZOS).save(file, quality=78, optimize=True)
                english = english or words


if __name__ == "__main__":
    main(sys.argv[1:] or PLAYERS)
