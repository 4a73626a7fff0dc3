"""The falling ball's rules, played through the notebook's own cells."""

from itertools import pairwise

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from gamekit.engine.shapes import Circle, Image
from tests.harness.cells import load_game
from tests.harness.lessons import Lesson

pytestmark = pytest.mark.usefixtures("in_notebooks")

LESSON = "01_falling_ball.ipynb"
NAMES = {"zero": "SIMPLE", "one": "MEDIUM", "two": "CRAZY"}
TICK = 1 / 60
LEFT, RIGHT = -1, 1
OTHER_SETTINGS = {"TARGET_SCORE": 3, "START_SPEED": 20, "SPEED_UP": 1, "RADIUS": 25, "JUMP": 40}
OTHER_SETTINGS |= {"DRIFT": 300, "SWERVE": 500, "PULSE": 0.8, "GROUND": 360, "COLORS": ["gold", "lime"]}

every_variant = pytest.mark.parametrize("name", NAMES.values())


@pytest.fixture(params=[{}, OTHER_SETTINGS], ids=["usual", "other"])
def cells(request):
    return load_game(LESSON, **request.param)


def begin(cells, name="SIMPLE", seed=1):
    play = cells.game.headless(seed)
    choose(play, name)
    return play


def choose(play, name):
    play.click_button(name)
    play.click_button("START GAME")


def labels(play):
    return [button.label for button in play.buttons]


def radius_of(play):
    return play.run.rules.namespace["ball_radius"](play.world)


def hit(play):
    """Click the ball in the middle of the screen, and say how far it moved."""
    play.world.x, play.world.y = 320, 150
    play.click(320, 150)
    return play.world.x - 320


def knock_out(play, side=RIGHT):
    world, before = play.world, play.world.score
    for _ in range(40):
        world.x, world.y = (1 if side == LEFT else world.width - 1), 150
        play.click(world.x, world.y)
        if world.score != before:
            return
    pytest.fail("The ball never left.")


def fall(play):
    """Leave the ball alone until it is missed. Returns its x, y and radius on each tick."""
    world, missed, path = play.world, play.world.missed, []
    with play.run.guard:
        while world.missed == missed:
            path.append((world.x, world.y, radius_of(play)))
            assert len(path) < 5000
            play.wait(TICK)
    return path


def measure_speed(play):
    before = play.world.y
    play.wait(0.1)
    return (play.world.y - before) / 0.1


def win(cells, play):
    for _ in range(cells.TARGET_SCORE):
        assert play.ending is None
        knock_out(play)
        play.wait(TICK)


def test_the_menu_offers_three_variants_with_none_locked(cells):
    assert labels(cells.game.headless()) == list(NAMES.values())
    assert {begin(cells, name).world.variant: name for name in NAMES.values()} == NAMES


@every_variant
def test_nothing_carries_over_from_another_variant(cells, name):
    play = begin(cells, "MEDIUM" if name == "SIMPLE" else "SIMPLE")
    knock_out(play)
    fall(play)
    play.click_button("MENU")
    choose(play, name)
    assert (play.world.score, play.world.missed, play.world.seconds) == (0, 0, 0)
    assert measure_speed(play) == pytest.approx(measure_speed(begin(cells, name)))


@pytest.mark.parametrize("moment", ["ready", "playing", "won"])
def test_the_menu_is_always_one_click_away(cells, moment):
    play = cells.game.headless(1)
    play.click_button("CRAZY")
    if moment != "ready":
        play.click_button("START GAME")
    if moment == "won":
        win(cells, play)
    play.wait(1.5)
    play.click_button("MENU")
    assert labels(play) == list(NAMES.values())


def test_nothing_falls_before_start_game(cells):
    play = cells.game.headless(1)
    play.click_button("SIMPLE")
    before = play.shapes[:5]
    play.wait(20)
    assert play.shapes[:5] == before
    assert (play.world.missed, play.message) == (0, None)
    assert "START GAME" in labels(play)


@every_variant
def test_start_game_puts_a_slow_ball_at_the_top_edge(cells, name):
    play = begin(cells, name)
    world = play.world
    drawn = [shape[:4] for shape in play.shapes if isinstance(shape, Circle)]
    assert (world.x, 0, radius_of(play), world.color) in drawn
    assert len(fall(play)) * TICK > 4


def test_the_first_colour_is_random(cells):
    assert {begin(cells, seed=seed).world.color for seed in range(30)} == set(cells.COLORS)


@every_variant
def test_a_click_moves_the_ball_left_or_right_at_random(cells, name):
    play = begin(cells, name)
    moves = [hit(play) for _ in range(100)]
    assert all(moves)
    assert 35 <= sum(move < 0 for move in moves) <= 65
    assert play.world.y == 150


@every_variant
@pytest.mark.parametrize("way", [(1, 0), (-1, 0), (0, 1), (0, -1), (0.6, 0.8)])
def test_the_ball_is_hit_up_to_its_drawn_edge_and_no_further(cells, name, way):
    play = begin(cells, name)
    play.wait(0.3)
    world = play.world
    world.x, world.y = 320, 150
    before = dict(vars(world))
    play.click(320 + way[0] * (radius_of(play) + 1), 150 + way[1] * (radius_of(play) + 1))
    assert vars(world) == before
    play.click(320 + way[0] * (radius_of(play) - 1), 150 + way[1] * (radius_of(play) - 1))
    assert world.x != 320


@every_variant
@pytest.mark.parametrize("side", [LEFT, RIGHT])
def test_a_ball_off_either_side_scores_and_brings_a_faster_one(cells, name, side):
    play = begin(cells, name)
    for score in 1, 2:
        color, speed = play.world.color, measure_speed(play)
        knock_out(play, side)
        assert f"Score: {score} / {cells.TARGET_SCORE}" in play.run.picture().spoken
        assert play.message in cells.PRAISE
        assert play.world.y + radius_of(play) <= 0
        assert play.world.color != color
        assert measure_speed(play) > speed + 0.5


@every_variant
def test_a_missed_ball_scores_nothing_and_brings_one_as_fast(cells, name):
    play = begin(cells, name)
    knock_out(play)
    color, speed = play.world.color, measure_speed(play)
    _, y, radius = fall(play)[-1]
    assert y - radius == pytest.approx(cells.GROUND, abs=6)
    assert (play.world.score, play.message) == (1, "You missed it!")
    assert play.world.y + radius_of(play) <= 0
    assert play.world.color != color
    assert measure_speed(play) == pytest.approx(speed)


def test_a_colour_never_comes_twice_running(cells):
    play = begin(cells)
    for _ in range(50):
        color, play.world.y = play.world.color, 1000
        play.wait(TICK)
        assert play.world.color != color


def test_a_single_colour_still_plays():
    play = begin(load_game(LESSON, COLORS=["gold"]))
    knock_out(play)
    assert play.world.color == "gold"


@every_variant
def test_the_target_score_ends_the_game_and_start_game_begins_afresh(cells, name):
    play = begin(cells, name)
    first_speed = measure_speed(play)
    win(cells, play)
    assert f"You reached the target: {cells.TARGET_SCORE} points." in play.ending
    frozen = dict(vars(play.world))
    play.wait(10)
    assert vars(play.world) == frozen
    play.click_button("START GAME")
    assert (NAMES[play.world.variant], play.world.score, play.world.y, play.ending) == (name, 0, 0, None)
    assert measure_speed(play) == pytest.approx(first_speed)


def test_the_winning_time_leaves_out_the_menus():
    cells = load_game(LESSON, TARGET_SCORE=1)
    play = cells.game.headless(1)
    play.wait(5)
    choose(play, "SIMPLE")
    play.wait(3)
    win(cells, play)
    assert play.ending == "You won in 3 s!\nYou reached the target: 1 point."


def test_simple_is_big_and_falls_straight(cells):
    play = begin(cells)
    assert {(x, radius) for x, _, radius in fall(play)} == {(begin(cells).world.x, cells.RADIUS)}
    assert {abs(hit(play)) for _ in range(10)} == {cells.JUMP}


def test_medium_is_smaller_and_faster_and_drifts(cells):
    play, simple = begin(cells, "MEDIUM"), begin(cells)
    x = play.world.x
    assert measure_speed(play) > measure_speed(simple)
    assert abs(play.world.x - x) == pytest.approx(cells.DRIFT * 0.1)
    (radius,) = {radius for _, _, radius in fall(play)}
    assert radius < radius_of(simple)
    assert len({round(abs(hit(play)), 6) for _ in range(10)}) == 1


def test_crazy_swerves_and_pulses_and_jumps_unevenly(cells):
    play = begin(cells, "CRAZY")
    xs, _, radii = zip(*fall(play), strict=True)
    steps = [after - before for before, after in pairwise(xs)]
    assert sum(before * after < 0 for before, after in zip(steps, steps[2:], strict=False)) >= 4
    assert max(radii) > 1.5 * min(radii) > 0
    lengths = [abs(hit(play)) for _ in range(30)]
    assert max(lengths) > 2 * min(lengths)


@pytest.mark.parametrize("name", ["MEDIUM", "CRAZY"])
@pytest.mark.parametrize("x", [0, 5, 320, 635, 640])
@pytest.mark.parametrize("heading", [LEFT, RIGHT])
def test_only_a_click_takes_a_ball_off_the_side(cells, name, x, heading):
    play = begin(cells, name)
    play.world.x, play.world.heading = x, heading
    xs = [x for x, _, _ in fall(play)]
    assert 0 <= min(xs) < max(xs) <= 640
    assert play.world.score == 0


def test_settings_change_a_game_that_is_under_way():
    cells = load_game(LESSON)
    play = begin(cells)
    cells.update(START_SPEED=200, RADIUS=33, JUMP=21)
    assert measure_speed(play) == pytest.approx(200)
    assert (radius_of(play), abs(hit(play))) == (33, 21)
    knock_out(play)
    cells.update(TARGET_SCORE=1)
    play.wait(TICK)
    assert play.ending


def test_the_trail_respects_reduced_motion(cells):
    play = begin(cells)
    hit(play)
    kinds = {
        calm: {type(shape).__name__ for shape in play.run.picture(calm).shapes} for calm in (True, False)
    }
    assert kinds[False] - kinds[True] == {"Line", "Sparks"}


@pytest.mark.parametrize("moment", ["menu", "ready", "playing", "won"])
def test_a_new_radius_shows_on_every_page_even_while_the_game_is_paused(moment):
    cells = load_game(LESSON)
    play = cells.game.headless(1) if moment in ("menu", "ready") else begin(cells)
    if moment == "ready":
        play.click_button("SIMPLE")
    if moment == "won":
        win(cells, play)
    before = next(shape for shape in play.shapes if isinstance(shape, Circle))
    cells["RADIUS"] = 90
    after = next(shape for shape in play.shapes if isinstance(shape, Circle))
    assert after.radius == 1.5 * before.radius
    assert 0 <= after.y < cells.GROUND


def test_it_plays_in_polish():
    cells = load_game(f"pl/{LESSON}")
    play = cells.game.headless(1)
    assert labels(play) == ["PROSTA", "ŚREDNIA", "SZALONA"]
    play.click_button("SZALONA")
    play.click_button("ZACZNIJ GRĘ")
    win(cells, play)
    assert "Cel osiągnięty: 5 punktów." in play.ending


def test_a_fourth_variant_needs_only_a_setting():
    cells = load_game(LESSON)
    cells.VARIANTS["three"] = {"name": "TINY", "size": 0.25, "speed": 2, "jump": 2}
    assert all(0 < button.x < 640 - button.width for button in cells.game.headless().buttons)
    play = begin(cells, "TINY")
    assert (radius_of(play), abs(hit(play))) == (cells.RADIUS / 4, 2 * cells.JUMP)


def test_the_worked_idea_gives_one_point_for_each_star():
    play = Lesson(LESSON).star_game.headless(1)
    choose(play, "SIMPLE")
    world = play.world
    for score in 1, 2:
        world.x, world.y = world.star_x, world.star_y
        play.wait(0.5)
        assert world.score == score
        centres = [(s.x + s.width / 2, s.y + s.height / 2) for s in play.shapes if isinstance(s, Image)]
        assert (world.star_x, world.star_y) in centres


moves = st.lists(
    st.tuples(
        st.sampled_from(["ball"] * 6 + ["anywhere", "button"]),
        st.floats(-20, 660),
        st.floats(-20, 460),
        st.sampled_from([0, TICK, 0.2, 0.2, 2]),
    ),
    min_size=20,
    max_size=60,
)
random_games = given(name=st.sampled_from(list(NAMES.values())), seed=st.integers(0, 1000), moves=moves)
quickly = settings(max_examples=20, suppress_health_check=[HealthCheck.function_scoped_fixture])


def make_move(play, target, x, y, seconds):
    if target == "button":
        x, y = play.buttons[int(x) % len(play.buttons)].center
    elif target == "ball" and play.world.page == "playing":
        x, y = play.world.x, play.world.y
    play.click(x, y)
    play.wait(seconds)


@quickly
@random_games
def test_random_input_breaks_no_rule(cells, name, seed, moves):
    play = begin(cells, name, seed)
    world = play.world
    for move in moves:
        score = world.score
        make_move(play, *move)
        assert world.score in (0, score, score + 1)
        assert 0 <= world.score <= cells.TARGET_SCORE
        if world.page == "playing":
            assert 0 <= world.x <= world.width
            assert radius_of(play) > 0 and world.y - radius_of(play) <= cells.GROUND
        play.wait(TICK)
        assert (play.ending is not None) == (world.score == cells.TARGET_SCORE)
        assert "MENU" in labels(play) or world.page == "menu"


@quickly
@random_games
def test_the_same_seed_and_input_give_the_same_game(name, seed, moves):
    cells = load_game(LESSON)
    first, second = begin(cells, name, seed), begin(cells, name, seed)
    for move in moves:
        make_move(first, *move)
        make_move(second, *move)
    assert vars(first.world) == vars(second.world)
    assert first.shapes == second.shapes


def test_a_hit_a_point_a_miss_and_the_win_each_have_a_sound():
    play = begin(load_game(LESSON, TARGET_SCORE=1))
    hit(play)
    fall(play)
    assert play.sounds == ["pop", "wrong"]
    knock_out(play)
    play.wait(TICK)
    assert play.sounds[-3:] == ["pop", "coin", "win"]
