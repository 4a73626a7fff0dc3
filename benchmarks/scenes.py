"""What the benchmarks play: the shipped games' own cells, and crowds of moving shapes."""

import re
from pathlib import Path

from gamekit.notebook.reading import read_notebook
from tests.harness import games
from tests.harness.cells import NOTEBOOKS, ROOT

CROWD = """
from random import uniform
from gamekit import Game

def start(world):
    world.dots = []
    for _ in range({count}):
        world.dots.append([uniform(0, 640), uniform(0, 440), uniform(-99, 99), uniform(-99, 99)])

def update(world, dt):
    for dot in world.dots:
        dot[0], dot[1] = (dot[0] + dot[2] * dt) % 640, (dot[1] + dot[3] * dt) % 440

def click(world, mouse):
    pass

def draw(world, screen):
    for x, y, *_ in world.dots:
        screen.circle(x, y, 4, "tomato")
"""

# The same for every scene: a number on the canvas that goes up as a click takes effect.
COUNTING = """
def counting_start(world):
    start(world)
    world.presses = 0
    {opening}

def counting_click(world, mouse):
    world.presses += 1
    click(world, mouse)

def counting_draw(world, screen):
    draw(world, screen)
    screen.text(600, 60, f"#{{world.presses}}")
"""
SHOW = {
    "gamekit": "game = Game(counting_start, counting_draw, update=update, click=counting_click)\ngame",
    "plain": f"import sys\nsys.path.append({str(ROOT)!r})\nfrom benchmarks.plain_loop import plain_loop\n"
    "plain_loop(counting_start, counting_draw, update, counting_click)",
}
LOOPS = tuple(SHOW)

STARTERS = ("platformer", "invaders")
# A click is the space bar, the player goes to and fro, and an ending starts again at once.
# A star keeps the picture changing while the player stands at a wall.
PLAYING_ITSELF = """
from functools import partial

starter_start, starter_draw = start, draw

def start(world):
    world.axis, world.finish = partial(to_and_fro, world), partial(start_again, world)
    starter_start(world)

def to_and_fro(world, less, more):
    return 1 if world.time % 8 < 5 else -1

def start_again(world, *texts):
    starter_start(world)

def click(world, mouse):
    key(world, "space")

def draw(world, screen):
    starter_draw(world, screen)
    screen.camera()
    screen.image(world.time * 60 % 600, 0, 20, 20, "art/star.svg")
"""

# Its picture is still between moves, so a dot goes round on it. That makes every tick draw the whole grid.
NEVER_STILL = """
puzzle_start, puzzle_draw = start, draw

def start(world):
    puzzle_start(world, PUZZLE)

def update(world, dt):
    pass

def draw(world, screen):
    puzzle_draw(world, screen)
    screen.image(world.time * 60 % 600, 0, 20, 20, "art/star.svg")
"""


def _rules_of(notebook: Path) -> str:
    cells = read_notebook(notebook).code_cells
    rules = "\n\n".join(cell.source for cell in cells if "rules" in cell.tags)
    # Today's checks may not import under another commit's package, and no scene needs them.
    return re.sub(r"(?m)^from challenges\..*$", "", rules)


def lesson_scenes(notebooks: Path) -> dict[str, tuple[str, str]]:
    return {
        "falling ball": (
            _rules_of(notebooks / "01_falling_ball.ipynb") + "\nTARGET_SCORE, SPEED_UP = 10**6, 0",
            "start_game(world, 'one')",
        ),
        "astronauts": (
            _rules_of(notebooks / "02_astronauts_vs_aliens.ipynb")
            + "\nround_update = update\ndef update(world, dt):"
            + "\n    world.time_used %= ROUND_SECONDS - 1\n    round_update(world, dt)",
            "",
        ),
        "word search": (_rules_of(notebooks / "03_word_search.ipynb") + NEVER_STILL, ""),
    }


# Each has its rules, and what follows `start`. No round ends while it is being measured.
SCENES = {
    **lesson_scenes(NOTEBOOKS),
    **{name: (_rules_of(NOTEBOOKS / f"starters/{name}.ipynb") + PLAYING_ITSELF, "") for name in STARTERS},
    "200 shapes": (CROWD.format(count=200), ""),
    "2,000 shapes": (CROWD.format(count=2000), ""),
    "one ball": ("\n".join(games.BALL[:-1]), ""),
}


def cells_of(scene: str, loop: str) -> list[str]:
    """The last cell shows the game. `loop` may also be a folder that holds another version of the package."""
    rules, opening = SCENES[scene]
    if loop not in SHOW:
        rules, loop = f"import sys\nsys.path.insert(0, {loop!r})\n{rules}", "gamekit"
    return [rules, COUNTING.format(opening=opening), SHOW[loop]]
