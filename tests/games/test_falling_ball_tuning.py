"""Holds each variant's difficulty. For the full figures: python -m tests.games.test_falling_ball_tuning"""

import pytest

from gamekit.places import working_in
from tests.harness.cells import NOTEBOOKS, code_cells, load_game

LESSON = "01_falling_ball.ipynb"
WANTED_SHARES = {"zero": 0.85, "one": 0.60, "two": 0.35}


def play_whole_games(variant, rounds):
    """The lesson's robot plays from seeds 0, 1, 2... Returns the games won, balls scored and balls missed."""
    with working_in(NOTEBOOKS):
        cells = load_game(LESSON)
        cells.run(next(cell.source for cell in code_cells(LESSON) if "def aim(" in cell.source))
        cells["ROBOT_PLAYS"] = variant
        outcomes = []

        def record(world):
            outcomes.append((world.score == cells.TARGET_SCORE, world.score, world.missed))
            return world.score

        cells.game.simulate(cells.aim, record, rounds=rounds, seconds=900, clicks_per_second=3, error=4)
    return [sum(column) for column in zip(*outcomes, strict=True)]


@pytest.mark.slow
@pytest.mark.parametrize("variant", WANTED_SHARES)
def test_a_simulated_player_always_wins_and_scores_the_intended_share_of_balls(variant):
    won, scored, missed = play_whole_games(variant, rounds=100)
    assert won == 100
    assert scored / (scored + missed) == pytest.approx(WANTED_SHARES[variant], abs=0.04)


if __name__ == "__main__":
    for variant in WANTED_SHARES:
        won, scored, missed = play_whole_games(variant, rounds=400)
        balls = scored + missed
        print(f"{variant}: won {won} of 400 games, scored {scored} of {balls} balls ({scored / balls:.1%})")
