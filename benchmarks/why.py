"""What an answer costs after a minute of the platformer, as a multiple of a plain replay of that minute.

python -m benchmarks.why
"""

import contextlib
import time
from collections.abc import Callable

from benchmarks.rig import print_heading, print_machine, print_row
from gamekit import Game
from gamekit.display.inspector.answers import Answers
from gamekit.engine.headless import Headless
from gamekit.engine.inputs import Input
from gamekit.engine.run import Run
from gamekit.engine.stage import ticks
from gamekit.places import working_in
from gamekit.teaching.tracing.coverage import Coverage
from gamekit.teaching.tracing.history import PlayedHistory
from tests.harness.cells import NOTEBOOKS, load_game

SECONDS = 60
REPEATS = 3


def quickest(work: Callable[[], object]) -> float:
    seconds = []
    for _ in range(REPEATS):
        began = time.process_time()
        with contextlib.redirect_stdout(None):
            work()
        seconds.append(time.process_time() - began)
    return min(seconds)


def played_game() -> Game:
    """The fox jumps on the spot once a second."""
    game: Game = load_game("starters/platformer.ipynb").game
    timeline = game.session.timeline
    for second in range(SECONDS):
        timeline.apply(Input("key_down", key="space"))
        timeline.apply(Input("key_up", key="space"))
        timeline.go_to(ticks(second + 1))
    assert not game.session.run.stage.dialog
    return game


def unrecorded(game: Game) -> Headless:
    (run := Run(game.session.rules, game.size, 1)).begin()
    return Headless(run)


def in_the_panel(game: Game, expression: str) -> object:
    """The whole page, with the lines that did not run."""
    answers = Answers(PlayedHistory(game.session), {})
    with answers.history.visiting():
        answers.why(expression)
        return answers.page


def unrun_lines(game: Game) -> object:
    with PlayedHistory(game.session).visiting() as history:
        return Coverage(history).unrun()


def main() -> None:
    print_machine()
    with working_in(NOTEBOOKS):
        game = played_game()
        plain = quickest(game.replay)
        questions = {
            "A plain replay": game.replay,
            "Why? A number that has just changed": lambda: game.why("world.me.y"),
            "Why? A number that never changed": lambda: game.why("world.me.coins"),
            "Why? A list of things that never changed": lambda: game.why("world.ground"),
            "In the panel: a number that has just changed": lambda: in_the_panel(game, "world.me.y"),
            "In the panel: a number that never changed": lambda: in_the_panel(game, "world.me.coins"),
            "Why not? One line": lambda: game.why_not("me.coins += 1"),
            "Why not? All lines": lambda: unrun_lines(game),
        }
        print_heading("Question", "ms", "Times a replay")
        for name, ask in questions.items():
            seconds = quickest(ask)
            print_row([name, f"{1000 * seconds:.0f}", f"{seconds / plain:.2f}"])
        print_heading("A copy that nobody asks, against a bare run", "In a check", "From game.headless()")
        for name, waits in ("One wait of 20 s", 1), ("A wait for each tick", ticks(20)):

            def cost(make: Callable[[], Headless], waits: int = waits) -> float:
                return quickest(lambda: [play.wait(20 / waits) for play in [make()] for _ in range(waits)])

            bare, copies = (
                cost(lambda: unrecorded(game)),
                (lambda: game.headless(record=False), game.headless),
            )
            print_row([name, *(f"{cost(make) / bare:.2f}" for make in copies)])


if __name__ == "__main__":
    main()
