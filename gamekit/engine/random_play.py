"""A short game played at random, to shake out errors that only show once a game is running."""

import random

from gamekit.engine.headless import Headless
from gamekit.engine.rules import PROGRAM
from gamekit.engine.shapes import Circle

KEYS = ("left", "right", "up", "down", "space", "enter", "a")
ANSWERS = ("7", "0", "Żółw", "yes")
# A first program rightly takes it for granted that a number is typed where it asks for one.
NUMBERS = ("1", "2", "7", "50")


def play_at_random(play: Headless, moves: int = 200, seed: int = 0) -> None:
    """Make random moves, drawing after each. Whatever the game's code raises is raised."""
    chance = random.Random(seed)
    width, height = play.run.stage.width, play.run.stage.height
    for _ in range(moves):
        picture = play.run.picture()
        anywhere = chance.uniform(0, width), chance.uniform(0, height)
        circles = [(shape.x, shape.y) for shape in picture.shapes if isinstance(shape, Circle)]
        buttons = [button.center for button in picture.buttons]
        # Purely random presses would seldom get past a menu, or hit anything small.
        targets = chance.choices([[anywhere], circles, buttons], weights=[4, 5, 1])[0]
        play.press(*chance.choice(targets or [anywhere]), chance.choice(["left", "right"]))
        end = chance.uniform(-20, width + 20), chance.uniform(-20, height + 20)
        play.move(*end)
        play.run.picture()
        play.release(*end)
        if play.question is not None:
            play.answer(chance.choice(NUMBERS if PROGRAM in play.run.rules.functions else ANSWERS))
        play.key(chance.choice(KEYS), seconds=chance.uniform(0, 0.5))
