"""Replay, the simulated player, sliders' ranges and challenges."""

import pytest

from gamekit.engine.inputs import Input, Mouse
from gamekit.live.slider_ranges import choose_ranges
from gamekit.teaching import Challenges
from tests.harness import games
from tests.harness.cells import Cells


def aim(world):
    return world.x, world.y


@pytest.fixture
def ball():
    return Cells(*games.BALL)


def play_a_round(game):
    timeline = game.session.timeline
    for tick in (7, 30, 31):
        timeline.go_to(tick)
        timeline.apply(Input("press", Mouse(300, 150)))


def test_replay_under_the_same_rules_gives_the_same_round_even_after_a_restart():
    game = Cells(games.NOISY.replace(", seed=1", "")).game
    assert "Play a round first" in repr(game.replay())
    play_a_round(game)
    game.session.restart()
    replay = game.replay()
    assert replay.then.outcomes == replay.now.outcomes and replay.then.inputs == replay.now.inputs
    assert len(replay.now.inputs) == 3


def test_replay_follows_an_edit_and_leaves_the_game_alone(ball):
    play_a_round(ball.game)
    ball.run("RADIUS = 2")
    replay = ball.game.replay()
    assert (replay.then.values["hits"], replay.now.values["hits"], ball.game.world.hits) == ("2", "1", 2)


def test_the_simulated_player_has_a_persons_pace_and_aim(ball):
    clicks = ball.game.simulate(aim, lambda world: world.hits + world.misses, rounds=5, seconds=20).scores
    assert clicks == [pytest.approx(60, abs=3)] * 5
    ball.run("SPEED = 0")
    wide, narrow = ball.game.simulate(aim, "hits", rounds=10, seconds=20, RADIUS=[30, 4]).versions
    # A round Gaussian error falls within one standard deviation 39% of the time.
    assert narrow.average / wide.average == pytest.approx(0.39, abs=0.05)
    assert ball.RADIUS == 30


def test_a_slow_reaction_misses_a_ball_that_swerves(ball):
    ball.run("import math\ndef update(world, dt):\n    world.x = 300 + 80 * math.sin(6 * world.time)")
    quick, slow = (ball.game.simulate(aim, "hits", rounds=3, seconds=10, reaction=r) for r in (0.05, 0.3))
    assert min(quick.scores) > max(slow.scores)


@pytest.mark.parametrize(("edit", "answer"), [("2", "Harder"), ("300", "Easier"), ("5", "No clear change")])
def test_a_second_simulation_says_what_a_change_did(ball, edit, answer):
    ball.run("RADIUS = 5")
    ball.game.simulate(aim, "hits", rounds=5, seconds=10)
    ball.run(f"RADIUS = {edit}")
    assert repr(ball.game.simulate(aim, "hits", rounds=5, seconds=10)).startswith(answer)


@pytest.mark.parametrize(
    ("options", "said"),
    [
        ({"score": "hist"}, "Did you mean world.hits?"),
        ({"rounds": 10**9}, "rounds should be from 1 to 10000"),
        ({"SPED": 3}, "Did you mean SPEED?"),
        ({"SPEED": []}, "number of versions"),
        ({"aim": lambda world: 5}, "x, y or a button's label or None"),
    ],
)
def test_a_simulation_names_what_is_wrong_with_it(ball, options, said):
    assert said in repr(ball.game.simulate(**{"aim": aim, "score": "hits", "seconds": 1} | options))


def test_sliders_are_found_for_the_numbers_that_the_rules_use(ball):
    ball.run("UNUSED = 3")
    rules = ball.game.session.rules
    assert choose_ranges(rules, (), {}) == {"SPEED": (1, 900), "RADIUS": (1, 90)}
    assert choose_ranges(rules, (), {"SPEED": (0, 100)}) == {"SPEED": (0, 100)}
    with pytest.raises(NameError, match="Did you mean RADIUS"):
        choose_ranges(rules, ("RADUIS",), {})


def verdict_of(test, game):
    challenges = Challenges()
    challenges.add("<Title>", "<hint>")(test)
    return challenges.check(1, game)


def test_a_check_puts_settings_back_and_leaves_the_game_on_the_page_alone(ball):
    def test(trial):
        trial.set(SPEED=60)
        play = trial.play()
        play.wait(1)
        trial.expect(play.world.y > 100, "<far>", f"<{play.world.y:.0f}>")

    verdict = verdict_of(test, ball.game)
    assert (verdict.passed, verdict.saw, ball.SPEED, ball.game.world.y) == (False, "<60>", 300, 0)
    for text in ("Title", "hint", "far", "60"):
        assert f"&lt;{text}&gt;" in verdict._repr_html_()


def test_a_crash_in_the_pupils_code_is_a_verdict_not_a_traceback(ball):
    ball.run("def update(world, dt):\n    world.hist += 1")
    verdict = verdict_of(lambda trial: trial.play().wait(1), ball.game)
    assert not verdict.passed and "world.hist += 1" in verdict.saw


def test_a_check_can_hear_what_the_pupils_subscribers_say():
    cells = Cells(games.NOISY, "game.on('clicked', lambda count: print('heard', count))")

    def test(trial):
        play = trial.play()
        play.click(1, 1)
        trial.expect(False, "", trial.tell_subscribers(play))

    assert verdict_of(test, cells.game).saw == "heard 1\n"
