"""A moving wall carries what stands on it."""

import pytest

from gamekit import Thing, tiles
from tests.harness.link import Link

DT = 1 / 60
LIFT = """
from gamekit import Game, Thing

def start(world):
    world.me, world.lift = Thing(100, 60), Thing(100, 100, vx=60, vy=40)

def update(world, dt):
    world.me.vy += 1600 * dt
    world.me.move(dt, world.lift)
    world.lift.move(dt)

def draw(world, screen):
    screen.draw(world.me, world.lift)

game = Game(start, draw, update=update)
"""


def fall(me, walls, vx=0):
    me.vx, me.vy = vx, me.vy + 1600 * DT
    me.move(DT, walls)


def standing_on(walls, x=100, **own):
    me = Thing(x, walls[0].y - 40, **own)
    fall(me, walls)
    assert me.on_ground
    return me


@pytest.mark.parametrize("velocity", [(90, 0), (-300, 0), (0, 200), (0, -200), (70, -130), (-70, 130)])
@pytest.mark.parametrize("is_round", [False, True])
@pytest.mark.parametrize("x", [100, 80])
@pytest.mark.parametrize("by_hand", [False, True])
def test_a_rider_keeps_its_place_on_a_platform_of_tiles(velocity, is_round, x, by_hand):
    lift = tiles("#####", "#", vx=velocity[0], vy=velocity[1])
    me = standing_on(lift, x, round=is_round)
    for _ in range(120):
        for tile in lift:
            if by_hand:
                tile.x, tile.y = tile.x + velocity[0] * DT, tile.y + velocity[1] * DT
            else:
                tile.move(DT)
        fall(me, lift)
        assert me.on_ground and (me.x - lift[0].x, me.y - lift[0].y) == pytest.approx((x - 20, -40))
    assert (me.vx, me.vy) == (0, 0) and "_floor" not in repr(me)


def test_it_walks_on_the_platform_and_is_not_carried_in_the_air():
    lift = Thing(100, 300, 400, 40)
    me = standing_on([lift])
    lift.x += 5
    fall(me, lift, vx=60)
    assert me.x == pytest.approx(106)
    me.vy = -600
    fall(me, lift)
    lift.x += 5
    fall(me, lift)
    assert me.x == pytest.approx(106)


def test_it_is_not_carried_through_a_wall_or_a_ledge():
    lift, post, ledge = Thing(100, 300, 400, 40), Thing(150, 250, 2, 40), Thing(160, 300, 40)
    me = standing_on([lift])
    for step in (60, 0), (0, 30):
        lift.x, lift.y = lift.x + step[0], lift.y + step[1]
        fall(me, [lift, post, ledge])
        assert (me.x, me.y) == (129, 260)


@pytest.mark.parametrize("change", ["wraps round", "is removed", "loses its rider"])
def test_it_stays_behind_when_the_platform(change):
    walls = [lift := Thing(100, 300, 400, 40), Thing(0, 999)]
    me = standing_on(walls)
    lift.x += 150 if change == "wraps round" else 5
    me.y -= 100 * (change == "loses its rider")
    fall(me, walls[1:] if change == "is removed" else walls)
    assert me.x == 100


def test_a_wall_does_not_drag_what_is_beside_it_or_bounces_off_it():
    bat = Thing(100, 300, 100, 40)
    beside, ball = Thing(170, 300), Thing(100, 255, vy=600)
    for _ in range(3):
        beside.vx = -50
        beside.move(DT, bat)
        ball.move(DT, bat, bounce=True)
        bat.y += 1
    assert (beside.y, ball.y) == pytest.approx((300, 235))


def test_a_ride_is_the_same_after_a_rewind():
    with Link(LIFT) as link:
        link.wait(120)
        world = link.seen
        place = world.me.x, world.me.y
        assert place == pytest.approx((world.lift.x, world.lift.y - 40), abs=1.01) and world.me.x > 200
        assert link.rewind(0.4).me.x < 160
        link.play()
        link.wait(120 - link.tick)
        assert (link.seen.me.x, link.seen.me.y) == place
