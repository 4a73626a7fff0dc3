import random

import pytest

from gamekit.engine.inputs import Input, Mouse
from gamekit.teaching.challenges import Challenges
from gamekit.teaching.tracing.changes import why_printed, why_timer
from gamekit.teaching.tracing.coverage import Coverage
from gamekit.teaching.tracing.history import PlayedHistory, after
from gamekit.teaching.tracing.picking import pick
from gamekit.teaching.tracing.steps import steps_around
from gamekit.teaching.tracing.values import unmarked
from tests.harness import games
from tests.harness.cells import Cells, load_game
from tests.harness.link import Link

RULES = """
from gamekit import Game, Thing

def start(world):
    world.score, world.lives, world.mode, world.lit = 0, 3, "play", False
    world.me = Thing(100, 100, vx=60)
    world.coins = [Thing(40 * n + 20, 300, 30, look="gold") for n in range(9)]

def update(world, dt):
    if world.mode == "paused":
        return
    me = world.me
    me.move(dt)
    if me.x < 0:
        hurt(world)

def hurt(world):
    world.lives -= 1

def heal(world):
    world.lives += 1

def light(world):
    world.lit = True

def key(world, name):
    world.mode = "pause"
    world.after(1, light)

def draw(world, screen):
    screen.fill("black")
    screen.draw(world.coins, world.me)
    screen.text(500, 30, world.score)
"""
CLICK = """
def click(world, mouse):
    if mouse.distance_to(0, 0) < 50:
        print("hit")
        world.score += 10
        print("hit")
    elif coin := next((each for each in world.coins if each.touches(mouse)), None):
        world.coins.remove(coin)
"""
GAME = "game = Game(start, draw, update=update, click=click, key=key)"


@pytest.fixture
def play():
    return Cells(RULES, CLICK, GAME).game.headless()


def test_a_change_has_its_line_its_tests_and_its_click(play):
    assert play.why("world.score") is None
    play.wait(1)
    play.click(3, 4)
    play.wait(6)
    change = play.why("world.score")
    assert (change.time, change.function, change.line) == (1, "click", "world.score += 10")
    assert change.conditions == [("mouse.distance_to(0, 0) < 50", True)]
    [seen] = change.levels[0].seen.values()
    assert seen[0][:2] == ("mouse.distance_to(0, 0)", "5.0")
    assert "from 0 to 10" in repr(change) and "a click at (3, 4)" in repr(change)


def test_a_change_inside_move_or_a_long_list_is_put_down_to_the_pupils_line(play):
    play.click(60, 300)
    play.wait(0.5)
    assert play.why("world.me.x").line == "me.move(dt)"
    change = play.why("world.coins")
    assert (change.line, len(change.before), len(change.after)) == ("world.coins.remove(coin)", 9, 8)
    assert [outcome for _, outcome in change.conditions] == [False, True]


def test_what_a_check_sets_by_hand_is_part_of_the_answer(play):
    me = play.world.me
    play.wait(1)
    me.x = -1.5
    assert (play.why("world.me.x").line, play.why("world.me.x").after) == ("", -1.5)
    play.wait(1)
    change = play.why("world.lives")
    assert (change.function, change.before, change.after) == ("hurt", 3, 2)
    assert change.conditions == [("me.x < 0", True)]


@pytest.mark.parametrize(("asks", "runs"), [(False, 1), (True, 2)])
def test_only_a_check_that_asks_is_run_again_with_a_record(asks, runs):
    challenges, scores = Challenges(), []

    @challenges.add("Score")
    def check(trial):
        play = trial.play()
        play.click(3, 4)
        scores.append(play.world.score)
        return not asks or play.why("world.score").line == "world.score += 10"

    assert challenges.check(1, Cells(RULES, CLICK, GAME).game).passed and scores == [10] * runs


def test_a_local_name_can_be_asked_about():
    rules = RULES.replace(
        "    world.mode = ", "    n = 0\n    for _ in name:\n        n += 2\n    world.mode = "
    )
    play = Cells(rules, CLICK, GAME).game.headless()
    play.key("up", 0.1)
    change = play.why("n")
    assert (change.line, change.before, change.after) == ("n += 2", 2, 4)


def test_why_not_names_the_test_with_its_values_or_the_function(play):
    play.wait(0.1)
    play.key("p", 0.1)
    reason = play.why_not("return")
    assert (reason.runs, reason.blocked_by) == (0, 'world.mode == "paused"')
    assert 'world.mode was "play" or "pause", never "paused".' in repr(reason)
    assert play.why_not("world.lives-=1").blocked_by == "me.x < 0"
    assert "me.x was between 101.0 and 112.0" in repr(play.why_not("hurt(world)"))
    assert play.why_not("world.lives += 1").blocked_by == "heal"
    assert play.why_not("world.score += 10").blocked_by == "click"
    assert play.why_not("me.move(dt)").runs == 12
    assert play.why_not('screen.fill("black")').runs == 15


def test_why_not_names_an_early_return():
    play = Cells(RULES.replace('== "paused"', '!= "paused"'), CLICK, GAME).game.headless()
    play.wait(0.1)
    reason = play.why_not("me.move(dt)")
    assert reason.blocked_by == 'world.mode != "paused"'
    assert "always true" in repr(reason) and "return always came first" in repr(reason)


@pytest.mark.parametrize(
    ("question", "subject", "said"),
    [
        ("why", "world.scroe", "Did you mean world.score?"),
        ("why", "score", "Did you mean world.score?"),
        ("why", 20, "in quotes"),
        ("why", "world.score +=", "in quotes"),
        ("why_not", "world.lives -= 2", "Did you mean world.lives -= 1?"),
        ("why_not", print, "in quotes"),
    ],
)
def test_a_bad_question_is_told_what_is_wrong(play, question, subject, said):
    with pytest.raises(Exception) as raised:
        getattr(play, question)(subject)
    assert said in str(raised.value)


def test_looking_at_a_tests_values_runs_none_of_the_pupils_code():
    rules = """
from collections import defaultdict
from gamekit import Game
def start(world):
    world.seen, world.n, world.pile = defaultdict(int), 0, [1, 2, 3]
def click(world, mouse):
    if 1 in world.seen and world.seen[1] or world.pile.pop():
        world.n = len(world.seen), len(world.pile)
game = Game(start, lambda world, screen: None, click=click)
"""
    play = Cells(rules).game.headless()
    play.click(1, 1)
    assert play.why("world.n").after == play.world.n == (0, 2)


def test_asking_changes_nothing():
    def outcome(asks):
        with Link(games.NOISY, "heard = []\ngame.on('clicked', heard.append)") as link:
            for _ in range(3):
                link.wait(40)
                link.click()
                outside = random.getstate()
                if asks:
                    assert link.cells.game.why("world.clicks").function == "click"
                    assert link.cells.game.why_not('print("total", world.total)').runs
                assert random.getstate() == outside
            return vars(link.seen), list(link.session.printed), link.cells.heard, link.session.timeline.tick

    assert outcome(asks=True) == outcome(asks=False)


def test_after_an_edit_the_answer_quotes_the_code_that_was_played():
    with Link(RULES, CLICK, GAME) as link:
        link.wait(10)
        link.click()
        link.wait(10)
        link.edit(1, CLICK.replace("+= 10", "+= 1"))
        game = link.cells.game
        assert game.why("world.score").line == "world.score += 10"
        link.wait(60)
        link.click()
        change = game.why("world.score")
        assert (change.line, change.before, change.after) == ("world.score += 1", 10, 11)
        game.world.score = 50
        assert "outside the game" in repr(game.why("world.score"))


def test_objects_keep_their_new_class_when_the_past_had_another():
    kind = "class Ball:\n    def hit(self):\n        self.n += 1"
    rules = """
from gamekit import Game
def start(world):
    world.ball = Ball()
    world.ball.n = 0
game = Game(start, lambda world, screen: None, click=lambda world, mouse: world.ball.hit())
"""
    with Link(kind, rules) as link:
        link.click()
        link.edit(0, kind.replace("1", "100"))
        assert link.cells.game.why("world.ball.n").line == "self.n += 1"
        link.click()
        link.click()
        change = link.cells.game.why("world.ball.n")
        assert (change.line, change.before, change.after) == ("self.n += 100", 101, 201)


def test_a_change_before_what_is_remembered_is_said_to_be(capsys):
    session = (game := Cells(RULES, CLICK, GAME).game).session
    session.timeline.apply(Input("press", Mouse(1, 1)))
    session.timeline.go_to(62 * 60)
    game.why("world.score")
    assert "not changed in the last 60 seconds" in capsys.readouterr().out
    assert "last 60 seconds" in repr(game.why_not("world.score += 10"))


def test_a_new_round_counts_afresh():
    session = (game := Cells(RULES, CLICK, GAME).game).session
    session.timeline.apply(Input("press", Mouse(1, 1)))
    session.timeline.go_to(5)
    session.restart()
    session.timeline.go_to(8)
    assert game.why("world.score") is None
    assert (game.why_not("world.score += 10").runs, game.why_not("me.move(dt)").runs) == (0, 3)


def test_a_timer_a_printed_line_and_a_shape_lead_to_their_lines():
    with Link(RULES, CLICK, GAME) as link:
        link.wait(6)
        link.tell("key_down", key="p")
        link.click()
        link.wait(90)
        link.play(False)
        history, change = PlayedHistory(link.session), link.cells.game.why("world.lit")
        with history.visiting():
            setter = why_timer(history, change, *change.timer)
            assert (setter.line, unmarked(setter.began_by)) == (
                "world.after(1, light)",
                'It began with the key "p".',
            )
            assert pick(history, after(change.moment), 100, 300).paths == ["world.coins[2]"]
            assert pick(history, after(change.moment), 500, 30).paths == ["world.score"]
            lines = [why_printed(history, link.session.printed[0], twins) for twins in (1, 0)]
            assert [each.levels[0].statement.lineno for each in lines] == [4, 6]
            steps, printed = steps_around(history, lines[0].moment)
            assert [repr(step.values["world.score"]) for step in steps] == ["0", "0", "0", "10", "10"]
            assert printed == "hit\nhit\n"
            first, second, *_ = Coverage(history).unrun()
            assert (first[0].blocked_by, second[0].blocked_by) == ('world.mode == "paused"', "heal")


def test_a_lessons_game_is_explained_through_its_helpers(in_notebooks):
    play = load_game("01_falling_ball.ipynb").game.headless(1)
    play.click_button("SIMPLE")
    play.click_button("START GAME")
    while not play.world.score:
        play.wait(0.1)
        play.click(min(max(play.world.x, 0), 640), max(play.world.y, 0))
    change = play.why("world.score")
    assert [level.function.name for level in change.levels] == ["click", "jump", "score_ball"]
    assert change.conditions[0] == ("is_on_ball(world, mouse)", True)
