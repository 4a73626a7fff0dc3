"""Things among walls. The properties are tried on seeded random cases, for boxes and for balls."""

import itertools
import math
import random

import pytest

from gamekit import Game, Thing, tiles
from gamekit.engine.things import use_edges

DT = 1 / 60
ROOM = "######\n#....#\n#....#\n#....#\n######"

both_shapes = pytest.mark.parametrize("is_round", [False, True], ids=["box", "ball"])


@pytest.fixture
def dice():
    use_edges(640, 440)
    return random.Random(12)


def fall(thing, walls, **options):
    thing.vy += 1200 * DT
    return thing.move(DT, walls, **options)


@both_shapes
@pytest.mark.parametrize("bounce", [False, True])
def test_nothing_leaves_a_room_of_thin_walls_or_enters_what_is_in_it(dice, is_round, bounce):
    sides = [Thing(x, 100, 0.5, 201) for x in (0, 200)] + [Thing(100, y, 201, 0.5) for y in (0, 200)]
    for _ in range(60):
        rocks = [
            Thing(*(dice.uniform(low, low + 90) for low in (70, 10, 1, 1)), round=dice.random() < 0.5)
            for _ in range(3)
        ]
        thing = Thing(12, 100, dice.uniform(0.5, 20), dice.uniform(0.5, 20), round=is_round)
        for tick in range(30):
            if tick % 5 == 0:
                thing.push(
                    10 ** dice.uniform(1, 5), dice.choice([dice.uniform(0, 360), 45 * dice.randrange(8)])
                )
            speed = math.hypot(thing.vx, thing.vy)
            thing.move(DT, sides + rocks, bounce=bounce)
            assert 0 < thing.x < 200 and 0 < thing.y < 200 and not thing.touches(sides + rocks)
            after = math.hypot(thing.vx, thing.vy)
            assert after == pytest.approx(speed) if bounce else after <= speed + 1e-6


@both_shapes
def test_walking_over_seams_loses_no_speed_and_no_footing(dice, is_round):
    for _ in range(60):
        size, speed = dice.choice([40, 32, 0.1 * 333, dice.uniform(9, 50)]), dice.choice([0, 120, -240, 77.7])
        floor = tiles("\n".join(["#" * 40] * 2), "#", size)
        dice.shuffle(floor)
        me = Thing(20 * size, -30, dice.choice([size, dice.uniform(5, 50)]), round=is_round)
        while not me.on_ground:
            fall(me, floor)
        me.vx, start = speed, me.x
        for tick in range(30):
            # Some pupils add gravity only in the air.
            fall(me, floor) if tick % 3 else me.move(DT, floor)
            assert me.on_ground and me.vx == speed and me.y == pytest.approx(-me.height / 2)
        assert me.x == pytest.approx(start + speed / 2)


@both_shapes
def test_sliding_along_a_wall_of_tiles_never_snags(dice, is_round):
    wall = tiles("#\n" * 30, "#")
    for _ in range(60):
        speed = dice.choice([600, -600, 240, dice.uniform(-900, 900)])
        me = Thing(dice.choice([60, 65, 70]), 600, round=is_round, vy=speed)
        for _ in range(20):
            me.vx = -abs(speed) - dice.choice([0, 300])
            me.move(DT, wall)
            assert not me.on_ground
        assert (me.x, me.y, me.vy) == pytest.approx((60, 600 + speed / 3, speed))


@both_shapes
def test_a_thing_pressed_into_a_corner_leaves_it_freely(dice, is_round):
    room = tiles(ROOM, "#")
    for _ in range(60):
        me = Thing(120, 100, dice.uniform(4, 60), round=is_round)
        way_x, way_y = dice.choice([-1, 1]), dice.choice([-1, 1])
        for _ in range(12):
            me.vx, me.vy = way_x * dice.uniform(500, 9000), way_y * dice.uniform(500, 9000)
            me.move(DT, room)
        corner = 120 + way_x * (80 - me.width / 2), 100 + way_y * (60 - me.width / 2)
        assert (me.x, me.y, me.vx, me.vy) == pytest.approx((*corner, 0, 0))
        me.vx, me.vy = -way_x * 600, way_y * 600
        me.move(DT, room)
        assert (me.x, me.y) == pytest.approx((corner[0] - way_x * 10, corner[1]))


@both_shapes
def test_a_ball_in_a_tiled_room_bounces_as_in_a_mirror(dice, is_round):
    def folded(place, low, length):
        return low + length - abs((place - low) % (2 * length) - length)

    room = tiles(ROOM, "#")
    for _ in range(40):
        vx, vy = (dice.choice([600, -1200, dice.uniform(-3000, 3000)]) for _ in "xy")
        ball = Thing(120, 100, 20, vx=vx, vy=vy, round=is_round)
        for _ in range(60):
            ball.move(DT, room, bounce=True)
        assert (ball.x, ball.y) == pytest.approx((folded(120 + vx, 50, 140), folded(100 + vy, 50, 100)))


@both_shapes
def test_a_thing_that_starts_in_walls_comes_out_nearby(dice, is_round):
    for _ in range(150):
        walls = tiles(["".join(dice.choices("##.", k=5)) for _ in range(5)], "#")
        me = Thing(
            dice.uniform(0, 200),
            dice.choice([100, dice.uniform(0, 200)]),
            dice.uniform(4, 60),
            round=is_round,
        )
        start, was_in = (me.x, me.y), me.touches(walls)
        assert bool(me.move(DT, walls)) == bool(was_in)
        assert math.dist(start, (me.x, me.y)) <= 100 + me.width
        # With its middle in the open and no room near, it is left squeezed in.
        assert not me.touches(walls) or ((me.x, me.y) == start and not Thing(*start, 0.01).touches(walls))


@both_shapes
def test_a_thing_sunk_in_the_floor_rises_straight_up(dice, is_round):
    floor = tiles("#####\n#####", "#")
    for _ in range(100):
        x = dice.uniform(60, 140)
        me = Thing(x, dice.uniform(-19, 18), round=is_round)
        fall(me, floor)
        assert (me.x, me.y, me.on_ground) == (pytest.approx(x), pytest.approx(-20), True)


@both_shapes
def test_a_bat_that_moves_onto_the_ball_sends_it_away_once(is_round):
    bat, ball = Thing(100, 400, 100, 20), Thing(100, 385, 16, vy=300, round=is_round)
    assert ball.move(DT, bat, bounce=True) is bat and (ball.y, ball.vy) == (377, -300)
    bat.y -= 10
    assert ball.move(DT, bat, bounce=True) is bat and ball.vy == -300
    assert ball.move(DT, bat, bounce=True) is None


@both_shapes
def test_a_ball_squeezed_against_the_edge_stays_on_the_screen(dice, is_round):
    bat, ball = Thing(90, 400, 100, 20), Thing(20, 400, 16, vx=-30, round=is_round)
    while bat.x > 0:
        bat.x -= 7
        ball.move(DT, bat, bounce=True, edges="bounce")
        assert ball.x >= 8 and not ball.touches(bat)


def test_balls_bounce_off_each_other_from_one_list(dice):
    balls = [Thing(dice.uniform(0, 640), dice.uniform(0, 440), 60, round=True) for _ in range(15)]
    for ball in balls:
        ball.push(400, dice.uniform(0, 360))
    for _ in range(60):
        for ball in balls:
            assert ball.move(DT, balls, bounce=True, edges="bounce") is not ball
            assert not ball.touches(balls) and math.hypot(ball.vx, ball.vy) == pytest.approx(400)


def test_a_ball_glances_off_a_ball_and_rests_between_two():
    ball = Thing(0, -20 * math.sqrt(2), vx=6000, round=True)
    ball.move(DT, Thing(100, 0, round=True), bounce=True)
    assert (ball.vx, ball.vy) == pytest.approx((0, -6000), abs=1e-6)
    ball, pegs = Thing(3, -80, round=True), [Thing(x, 0, round=True) for x in (-25, 25)]
    for _ in range(90):
        fall(ball, pegs)
    assert (ball.x, ball.y) == pytest.approx((0, -31.2), abs=0.2) and ball.on_ground


def test_move_gives_the_wall_that_matters():
    left, right = tiles("##", "#")
    assert Thing(41, 60, 20, vy=-1200).move(DT, [left, right]) is right
    post, me = Thing(70, -20, 20), Thing(39, -20, vx=120)
    assert fall(me, [left, right, post]) is post
    assert fall(me, [left, right, post]) in (left, right)


def test_on_ground_ends_with_a_jump_or_a_ledge_and_a_ceiling_is_no_ground():
    floor, me = Thing(0, 40), Thing(0, 0)
    fall(me, floor)
    assert me.on_ground
    me.vy = -500
    fall(me, [floor, Thing(0, -45)])
    assert (me.y, me.vy, me.on_ground) == (-5, 0, False)
    me = Thing(39, 0, vx=120)
    fall(me, floor)
    assert not me.on_ground


def test_edges_stop_bounce_and_wrap(dice):
    def after(edges, *walls, **options):
        thing = Thing(600, 400, vx=3000, vy=3000)
        assert thing.move(DT, walls, edges=edges, **options) is None
        return round(thing.x, 5), round(thing.y, 5), thing.vx, thing.vy, thing.on_ground

    assert after("stop") == after("stop", bounce=True) == (620, 420, 0, 0, True)
    assert after("bounce") == (590, 390, -3000, -3000, True)
    assert after("wrap") == after("wrap", Thing(300, 200)) == (10, 10, 3000, 3000, False)
    assert after(None) == (650, 450, 3000, 3000, False)


def test_edges_bring_back_what_is_outside_and_hold_what_is_too_big(dice):
    lost, huge = Thing(-500, 9000, vx=60), Thing(0, 100, 900, 40, vx=60, vy=60)
    lost.move(DT, edges="bounce")
    huge.move(DT, edges="stop")
    assert (lost.x, lost.y, lost.vx, huge.x, huge.y) == (21, 420, 60, 320, 101)


def test_a_thing_beyond_a_corner_of_the_screen_comes_back_to_a_free_place(dice):
    lost, rock = Thing(-9, -9, round=True), Thing(30, 30, round=True)
    lost.move(DT, rock, edges="stop")
    assert min(lost.x, lost.y) == 20 and not lost.touches(rock)


def test_a_move_back_in_time_stops_at_walls_too(dice):
    thing, wall = Thing(100, 100, vx=6000, vy=60), Thing(30, 100)
    assert thing.move(-DT, wall) is wall and (thing.x, thing.y, thing.vx, thing.vy) == (70, 99, 0, 60)


@pytest.mark.parametrize("edges", [None, "stop", "bounce", "wrap"])
@pytest.mark.parametrize("walls", [None, Thing(300, 100)])
def test_a_speed_that_keeps_growing_is_no_error(dice, edges, walls):
    thing = Thing(100, 100, vx=7, vy=1)
    for _ in range(200):
        thing.vx, thing.vy = thing.vx * 100, thing.vy * 100
        thing.move(DT, walls, bounce=True, edges=edges)
        assert edges is None or (0 <= thing.x <= 640 and 0 <= thing.y <= 440)


def test_wrapping_does_not_jump_a_wall_on_the_far_side(dice):
    bullet, wall = Thing(630, 100, 4, vx=6000), Thing(20, 100, 2, 99)
    assert bullet.move(DT, wall, edges="wrap") is wall and bullet.x == 17


def test_each_game_has_its_own_edges():
    def start(world):
        world.ball = Thing(50, 50, vx=900)

    def update(world, dt):
        world.ball.move(dt, edges="stop")

    plays = [
        Game(start, lambda world, screen: None, update=update, size=(side, 99)).headless()
        for side in (200, 300)
    ]
    for play in plays:
        play.wait(1)
    assert [play.world.ball.x for play in plays] == [180, 280]


CROSSROADS = "#########\n####.####\n####.####\n#.......#\n####.####\n####.####\n#########"
WAYS = [(1, 0), (-1, 0), (0, 1), (0, -1)]


def steer(thing, walls, vx, vy, ticks):
    for _ in range(ticks):
        thing.vx, thing.vy = vx, vy
        thing.move(DT, walls)
        assert not thing.touches(walls)


@both_shapes
@pytest.mark.parametrize("size", [40, 38, 30])
def test_a_thing_that_is_steered_at_a_side_passage_slips_in_as_it_passes(dice, is_round, size):
    maze = tiles(CROSSROADS, "#")
    for (x, y), turn in itertools.product(WAYS, [-1, 1] * 3):
        speed, away = dice.choice([120, 190, dice.uniform(100, 700)]), dice.choice([60, dice.uniform(45, 80)])
        me, to_x, to_y = Thing(180 - x * away, 140 - y * away, size, round=is_round), turn * y, turn * x
        steer(me, maze, speed * (x + to_x), speed * (y + to_y), round(60 * 170 / speed))
        assert (me.x - 180) * to_x + (me.y - 140) * to_y > 60


@both_shapes
def test_a_thing_slips_into_the_passage_that_its_middle_is_in_front_of_and_no_other(is_round):
    maze = tiles(CROSSROADS, "#")
    for off in (-19, -7.3, 0.01, 12):
        me = Thing(180 + off, 140, round=is_round)
        steer(me, maze, 0, 190, 60)
        assert (me.x, me.y) == pytest.approx((180, 220))
    me = Thing(201, 140, round=is_round)
    steer(me, maze, 0, 190, 9)
    assert (me.x, me.y) == (201, 140)


def test_a_turn_that_is_set_only_once_is_finished_at_no_more_than_its_speed():
    maze, me = tiles(CROSSROADS, "#"), Thing(170, 140, vy=120)
    for _ in range(25):
        before = me.x, me.y
        me.move(DT, maze)
        assert math.dist(before, (me.x, me.y)) <= 2 + 1e-6
    assert (me.x, me.y) == pytest.approx((180, 180))


def test_nothing_slips_off_a_ledge_or_into_a_gap_that_is_too_narrow():
    for floor, width in [("#..#", 40), ("#.#", 41), ("#", 40)]:
        me = Thing(55, -20, width, 40)
        for _ in range(30):
            fall(me, tiles(floor, "#"))
        assert (me.x, me.y, me.on_ground) == (55, -20, True)


@both_shapes
@pytest.mark.parametrize("size", [42, 60, 130])
def test_a_thing_that_outgrows_its_passage_stays_in_it_and_can_move_along(is_round, size):
    passage, me = tiles("########\n#......#\n########", "#"), Thing(100, 65, 30, round=is_round)
    me.width = me.height = size
    for _ in range(120):
        me.vx = 200
        fall(me, passage)
        assert 40 < me.y < 80 and 100 < me.x < 280
    assert me.x > 250 and me.on_ground


def test_a_thing_that_grows_is_not_pushed_through_a_thin_ceiling():
    me = Thing(0, 0, 100)
    me.move(DT, [Thing(0, -21, 900, 2), Thing(0, 220, 900, 400)])
    assert (me.x, me.y) == (0, 0)


@both_shapes
@pytest.mark.parametrize("size", [0, -1, -90])
def test_a_thing_that_has_shrunk_away_still_stops_at_seams_walls_and_edges(dice, is_round, size):
    room, me = tiles(ROOM, "#"), Thing(120, 100, round=is_round)
    me.width = me.height = size
    for _ in range(30):
        fall(me, room)
    assert (me.x, me.y, me.on_ground) == (120, pytest.approx(160), True)
    for _ in range(30):
        me.vx = 400
        fall(me, room)
    assert (me.x, me.y) == pytest.approx((200, 160))
    for _ in range(90):
        fall(me, [], edges="stop")
        assert me.y <= 440
