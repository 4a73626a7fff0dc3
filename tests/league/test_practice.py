"""A league in a notebook: its rules, the rivals, what a pupil is told, and the race."""

import json
import textwrap

import pytest

from gamekit.engine.guard import watchdog
from gamekit.league import League, robots, written_results
from gamekit.league.robots import Robot, play_here
from gamekit.league.rounds import LeagueRound, RoundResult, Standing, ranked
from gamekit.teaching.mistakes import notices
from tests.harness.cells import Cells
from tests.harness.league import DICE_CELLS, HANDED_OUT, LEAGUE, STRATEGIES
from tests.harness.lessons import Lesson

pytestmark = pytest.mark.usefixtures("in_notebooks")


def table_of(play):
    """Each name's score, from the picture."""
    texts = play.texts
    return {name: int(score) for name, score in zip(texts[1:-2:4], texts[3:-2:4], strict=True)}


def dice(robot=DICE_CELLS[1], rules=""):
    return Cells(DICE_CELLS[0].replace("\nleague =", f"\n{rules}\nleague ="), robot)


def test_the_rivals_rise_in_strength_and_the_last_idea_beats_them_all():
    lesson = Lesson(LEAGUE, (HANDED_OUT, textwrap.indent(STRATEGIES[-1], "    ")))
    scores = table_of(lesson.game.headless())
    assert (
        1.1 * scores["Snail"] < scores["Fox"] < scores["Owl"] / 1.1 and scores["Owl"] < scores["Your robot"]
    )


@pytest.mark.parametrize(
    ("language", "names"),
    [("en", ["Owl", "Fox", "Snail", "Your robot"]), ("pl", ["Sowa", "Lis", "Ślimak", "Twój robot"])],
)
def test_the_robot_as_handed_out_plays_and_comes_last(language, names):
    scores = table_of(Lesson(LEAGUE, language=language).game.headless())
    assert [*scores] == names and scores[names[-1]] > 0


def test_the_first_idea_catches_the_snail_and_the_race_ends_at_the_table():
    lesson = Lesson(LEAGUE, (HANDED_OUT, f"    {STRATEGIES[1]}"))
    scores = table_of(play := lesson.game.headless())
    assert scores["Your robot"] == scores["Snail"]
    play.click_button("RACE")
    play.wait(1)
    assert "Round 1 of 10" in play.texts and play.texts.count("built-in rival") == 3
    play.click_button("FASTER")
    play.wait(19.8)
    assert "Round 10 of 10" in play.texts and {*map(str, scores.values())} <= {*play.texts}
    play.wait(1)
    assert table_of(play) == scores


def test_the_race_gives_the_pupil_no_notice_and_its_records_are_no_part_of_the_history():
    game = dice().game
    (run := game.session.run).world.page = "race"
    run.picture()
    assert notices(game.session) == [] and run.rules.reach_of(run.rules.functions).instances == []


def test_a_hop_is_at_most_ten_and_a_dig_tells_of_every_chest():
    played = LeagueRound(
        Lesson(LEAGUE, ("game = league.practice(gold_robot)\ngame.beside()", "")).league.rules, 1
    )
    played.world.places, played.world.coins = [60, 61, 5, 60, 100], [3, 1, 1, 4, 1]
    played.play(100)
    view = json.loads(played.view)
    assert [*view] == ["here", "lows", "highs", "coins"] and (view["here"], played.world.score) == (60, 7)
    assert (view["lows"], view["highs"]) == ([1, 61, 1, 1, 61], [100, 100, 59, 100, 100])


@pytest.mark.parametrize(
    ("body", "words"),
    [
        ("return 1 / pot", ["In dice_robot, line 2", "return 1 / pot", "divides by zero"]),
        ("return 'rol'", ["'rol', which is not one of the moves: 'roll', 'bank'"]),
        ("return {'roll'}", ["{'roll'}", "not one of the moves"]),
        ("return 10 ** 9999", ["not one of the moves"]),
        ("print('pot is', pot)", ["pot is 0", "returned nothing"]),
        ("raise SystemExit", ["SystemExit"]),
        ("while True: pot += 1", ["while True", "never end"]),
    ],
)
def test_a_pupil_is_told_why_rounds_were_lost(body, words, capsys, monkeypatch):
    monkeypatch.setattr(robots, "PATIENCE_SECONDS", 0.5)
    if "while" in body:
        monkeypatch.setattr(watchdog, "PATIENCE_SECONDS", 0.5)
    cells = Cells(DICE_CELLS[0].replace('rivals={"Timid": timid}, ', ""))
    cells.run(f"def dice_robot(pot, turns_left):\n    {body}\ngame = league.practice(dice_robot)")
    told = capsys.readouterr().out
    assert all(each in told for each in ["Lost rounds: 1, 2, 3, 4, 5, 6, 7, 8, 9, 10", *words]), told
    play = cells.game.headless()
    assert table_of(play) == {"Your robot": 0}
    play.click_button("RACE")
    play.wait(0.5)
    assert "This round is lost." in play.texts


def test_a_robot_with_the_wrong_parameters_is_told_the_right_ones(capsys):
    dice("def dice_robot(pot):\n    return 'roll'\nleague.practice(dice_robot)")
    assert "def dice_robot(pot, turns_left):" in capsys.readouterr().out


def test_a_robots_own_chance_does_not_move_the_dice():
    rules = dice("").league.rules
    source = "import random\ndef robot(pot, turns_left):\n    {}\n    return 'bank' if pot > 9 else 'roll'"
    plain, meddling = (Cells(source.format(line)) for line in ("pass", "random.seed(1)"))
    assert play_here(Robot(plain.robot), rules, [5]) == play_here(Robot(meddling.robot), rules, [5])


def test_the_rules_get_their_own_value_and_may_end_a_round_early():
    own = "def moves(world): return [(1, 2)]\n"
    own += "def move(world, to): world.to, world.score = to, -5; world.finish('')"
    played = LeagueRound(dice("", own).league.rules, 1)
    played.hear('["move", [1.0, 2]]')
    assert repr(played.world.to) == "(1, 2)" and played.is_over and played.outcome == (0, [[1, 2]], "")


@pytest.mark.parametrize(
    "reply", ["", "{", "[" * 100_000, '["move"]', '["score", 9]', '["fault", ""]'], ids=len
)
def test_a_reply_that_is_no_move_loses_the_round(reply):
    played = LeagueRound(dice("").league.rules, 1)
    played.world.score = 5
    played.hear(reply)
    assert played.is_over and played.outcome.score == 0 and "not a move" in played.fault


def test_equal_scores_share_a_place_and_the_race_has_the_best_pupils_and_no_code():
    standings = [Standing(f"Pupil {n}", False, [RoundResult(n // 2, ["roll"])]) for n in range(2, 40)]
    standings += [
        Standing("Last", False, [RoundResult(0, [], "secret line")]),
        Standing("Owl", True, [RoundResult(99, [])]),
    ]
    assert [place for place, _ in ranked(standings)][:5] == [1, 2, 2, 4, 4]
    results = written_results([1], standings)
    assert "secret" not in results
    play = dice("").league.race(results).headless()
    assert [text for text in play.texts if text[:3] in ("Pup", "Owl")] == [
        f"Pupil {n}" for n in range(34, 40)
    ]
    play.click_button("TABLE")
    assert len(table_of(play)) == 40 and "lost 1 of 1" in play.texts


@pytest.mark.parametrize(
    ("options", "words"),
    [({"robot": print}, "name in quotes"), ({"turns": 501}, "1 to 500"), ({"size": (900, 90)}, "50 to 600")],
)
def test_a_league_that_cannot_be_played_is_refused(options, words):
    with pytest.raises((TypeError, ValueError), match=words):
        League(*dice("").league.rules[:5], **{"robot": "mine"} | options)
