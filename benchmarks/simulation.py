"""How many times faster than real time the simulated player plays each shipped game.

python -m benchmarks.simulation
"""

import contextlib
import time

from benchmarks.rig import print_heading, print_machine, print_row
from gamekit import World
from gamekit.places import working_in
from tests.harness.cells import NOTEBOOKS, code_cells, load_game

ROUNDS = 20
# This lesson has no robot of its own.
ROBOTS = {
    "03_word_search.ipynb": """
def aim(world):
    word = next(iter(world.missing.values()))
    (dx, dy), steps = DIRECTIONS[word.direction], len(word.text) - 1
    return middle(world, word.x, word.y), middle(world, word.x + dx * steps, word.y + dy * steps)
""",
}


def times_real_time(lesson: str) -> float:
    with contextlib.redirect_stdout(None):
        cells, played = load_game(lesson), []
    cells.run(ROBOTS.get(lesson) or next(c.source for c in code_cells(lesson) if "def aim(" in c.source))

    def note_time(world: World) -> float:
        played.append(world.time)
        return world.time

    began = time.perf_counter()
    cells.game.simulate(cells.aim, note_time, rounds=ROUNDS)
    assert len(played) == ROUNDS
    return sum(played) / (time.perf_counter() - began)


def main() -> None:
    print_machine()
    print_heading("Lesson", "Times real time")
    with working_in(NOTEBOOKS):
        for lesson in ("01_falling_ball.ipynb", "02_astronauts_vs_aliens.ipynb", *ROBOTS):
            print_row([lesson, f"{times_real_time(lesson):.0f}"])


if __name__ == "__main__":
    main()
