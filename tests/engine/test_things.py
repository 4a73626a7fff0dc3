"""Things: how they are made, touch, are pushed and are drawn."""

import decimal
import math
from pathlib import Path

import numpy
import pytest

from gamekit import Mouse, Screen, Thing, tiles
from gamekit.engine.shapes import Circle, Ellipse, Image, Picture, Polygon, Rect, Text
from tests.harness.cells import NOTEBOOKS

STAR = str(NOTEBOOKS / "art/star.svg")


def drawn(*values, method="draw", **options):
    picture = Picture()
    getattr(Screen(640, 440, onto=picture), method)(*values, **options)
    return picture.shapes


def places(things):
    return [(thing.x, thing.y) for thing in things]


def test_a_thing_is_plain_data_equal_only_to_itself():
    one, twin = Thing(1, 2, 30, lives=3), Thing(1, 2, 30, lives=3)
    assert (one.height, one.lives, one.on_ground) == (30, 3, False)
    assert one != twin and [one, twin].index(twin) == 1 and len({one, twin}) == 2


def test_a_thing_reads_well_even_in_a_ring():
    one = Thing(1 / 3, 20.0, look="red", vx=-5, round=True, lives=3)
    one.friend = Thing(7, 8, friend=one)
    assert repr(one) == (
        "Thing(x=0.33, y=20, width=40, look='red', vx=-5, round=True, lives=3, friend=Thing(7, 8, …))"
    )


def test_touches_gives_the_first_overlapped_and_never_itself():
    me, beside, first, second = Thing(0, 0), Thing(40, 0), Thing(39, 39), Thing(0, 0)
    assert me.touches([me, beside, first, second]) is first
    assert me.touches(beside) is me.touches(me) is me.touches([]) is None
    assert me.touches([[beside], (second,)]) is me.touches(each for each in [second]) is second


def test_round_things_do_not_touch_at_their_corners():
    ball = Thing(0, 0, round=True)
    assert not ball.touches(Thing(29, 29, round=True)) and ball.touches(Thing(28, 28, round=True))
    assert not Thing(35, 35).touches(ball) and Thing(34, 34).touches(ball)
    assert not ball.touches(Mouse(15, 15)) and ball.touches(Mouse(14, 14)) == Mouse(14, 14)
    assert Thing(0, 0).touches(Mouse(20, 20)) and not Thing(0, 0).touches(Mouse(21, 0))


@pytest.mark.parametrize(("angle", "speed"), [(0, (1, -10)), (90, (11, 0)), (180, (1, 10)), (-90, (-9, 0))])
def test_push_goes_clockwise_from_straight_up(angle, speed):
    own, given = Thing(0, 0, vx=1, angle=angle), Thing(0, 0, vx=1, angle=45)
    own.push(10)
    given.push(10, angle)
    assert (own.vx, own.vy) == (given.vx, given.vy) == speed


@pytest.mark.parametrize(
    "level",
    [
        ".#\n#",
        "\n.#\n#\n",
        "\n  \n    .#\n    #\n\n    ",
        "\r\n\t.#\r\n    #.\r\n",
        " #\n#",
        [".#", "#"],
        "❤️#\n#",
    ],
)
def test_a_map_gives_the_same_tiles_however_it_is_typed(level):
    assert places(tiles(level, "#")) == [(60, 20), (20, 60)]


def test_tiles_keep_empty_rows_and_pass_on_options():
    coins = tiles("o\n\no", "o", 10, "gold", round=True, worth=5)
    assert places(coins) == [(5, 5), (5, 25)]
    assert {(each.width, each.look, each.round, each.worth) for each in coins} == {(10, "gold", True, 5)}


@pytest.mark.parametrize(
    ("mistake", "said"),
    [
        (lambda: Thing("5", 0), "x should be an ordinary number, but it is '5'"),
        (lambda: Thing(0, 0, 40, "red"), "height should be an ordinary number"),
        (lambda: Thing(0, 0, -1), "width cannot be below 0"),
        (lambda: Thing(0, 0, look="gren"), "Did you mean green.*or an emoji"),
        (lambda: Thing(0, 0, look="żółty"), "not a colour"),
        (lambda: Thing(0, 0, look=None), "A look is"),
        (lambda: Thing(0, 0, look=STAR[:-1]), "no image file.*Did you mean"),
        (lambda: Thing(99, 99).move(1, edges="bonce"), "edges should be.*Did you mean bounce"),
        (lambda: Thing(99, 99).move(1, edges=True), "edges should be"),
        (lambda: Thing(0, 0).move([Thing(1, 1)]), "dt should be an ordinary number"),
        (lambda: Thing(0, 0).move(1, "walls"), "a Thing or a list of things, but it is 'walls'"),
        (lambda: Thing(0, 0).touches([(1, 2)]), "a Thing or a list of things"),
        (lambda: Thing(0, 0).touches(None), "but it is None"),
        (lambda: Thing(0, 0).push("fast"), "speed should be"),
        (lambda: drawn({"x": 1}), "a Thing or a list of things"),
        (lambda: drawn([(0, 0), (1, 1)], method="polygon"), "3 or more points"),
        (lambda: drawn([0, 0, 1, 1, 2, 0], method="polygon"), "3 or more points"),
        (lambda: drawn([Thing(1, 1)] * 20_001), "20000 shapes"),
        (lambda: drawn(0, 0, 9, 9, STAR, crop=(0, 0, 16, 16), method="image"), "crop is True or False"),
        (lambda: tiles(5, "#"), "A map is text"),
        (lambda: tiles("#", "##"), "one letter"),
        (lambda: tiles("#", "#", 0), "size should be above 0"),
        (lambda: tiles("#", "#", "red"), "size should be an ordinary number"),
        (lambda: tiles("#" * 100_001, "#"), "100000 tiles"),
    ],
)
def test_a_mistake_is_named(mistake, said):
    with pytest.raises((TypeError, ValueError, FileNotFoundError), match=said):
        mistake()


USES = {
    "move": ("x y vx vy", lambda thing: thing.move(0.1)),
    "wrap": ("x y vx vy", lambda thing: thing.move(0.1, edges="wrap")),
    "walls": ("x y vx vy width height", lambda thing: thing.move(0.1, [Thing(130, 100)], edges="stop")),
    "wall": ("x y width height", lambda thing: Thing(59, 100, vx=99).move(0.1, [thing])),
    "touches": ("x y width height", lambda thing: thing.touches([Thing(100, 100)])),
    "push": ("vx vy angle", lambda thing: thing.push(1)),
    "draw": ("x y width height angle", drawn),
}


@pytest.mark.parametrize("use", USES)
def test_a_value_spoilt_later_is_named_and_an_unusual_number_is_taken(use):
    names, action = USES[use]
    for name in names.split():
        for bad in ("5", None, math.nan, [1]):
            thing = Thing(100, 100)
            setattr(thing, name, bad)
            with pytest.raises((TypeError, ValueError), match=f"^{name} should be an ordinary number"):
                action(thing)
        for kind in (decimal.Decimal, numpy.float32, numpy.int64):
            usual, unusual = Thing(100, 100), Thing(100, 100)
            setattr(unusual, name, kind(getattr(usual, name)))
            assert bool(action(usual)) == bool(action(unusual))
            assert (unusual.x, unusual.y) == pytest.approx((usual.x, usual.y))


def test_each_kind_of_look_is_drawn_turned_and_flipped():
    looks = ["red", [1, 2, 3], STAR, Path(STAR), "🚀"]
    box, mixed, image, by_path, emoji = drawn(
        [Thing(100, 50, 60, 20, each, angle=30, flip=True) for each in looks]
    )
    assert box == Rect(70, 40, 60, 20, "red", angle=30) and mixed.color == "rgb(1, 2, 3)"
    assert image == by_path == Image(70, 40, 60, 20, image.file, angle=30, flip=True)
    assert emoji == Text(100, 50, "🚀", emoji.color, 17, angle=30, flip=True)
    assert drawn(Thing(9, 9, 10, round=True)) == [Circle(9, 9, 5, "white")]
    assert drawn(Thing(9, 9, 30, 10, round=True))[0].corner == 5


@pytest.mark.parametrize("emoji", ["🇵🇱", "❤️", "👩🏽‍🚀", "1️⃣", "ℹ️", "★", "🏴󠁧󠁢󠁳󠁣󠁴󠁿"])
def test_an_emoji_may_be_a_sequence(emoji):
    assert [shape.text for shape in drawn(Thing(9, 9, look=emoji))] == [emoji]


def test_things_are_drawn_in_order_and_only_if_in_sight():
    red, blue = (Thing(x, 9, look=look) for x, look in ((1, "red"), (2, "blue")))
    plank, shrunk = Thing(-90, 9, 10, 200, angle=90), Thing(9, 9, 0)
    shapes = drawn(red, [blue, [red, shrunk]], Thing(900, 9), Thing(9, -99), plank)
    assert [shape.color for shape in shapes] == ["red", "blue", "red", "white"]


def test_the_other_shapes():
    assert drawn(1, 2, 3, 4, "red", method="ellipse") == [Ellipse(1, 2, 3, 4, "red", None, 0)]
    assert drawn(1, 2, 0, 4, method="ellipse") == []
    corners = ((0, 0), (5, 0), (0, 5))
    assert drawn(numpy.array(corners), "red", outline="blue", method="polygon") == [
        Polygon(corners, "red", "blue")
    ]
    assert drawn(0, 0, 9, 9, STAR, flip=True, method="image")[0].flip


@pytest.mark.parametrize(("x", "y", "angle"), [(0, -5, 0), (5, 0, 90), (0, 5, 180), (-4, -3, 306.8699)])
def test_a_push_at_the_angle_to_a_target_goes_to_it(x, y, angle):
    for target in [Thing(10 + x, 20 + y)], [Mouse(10 + x, 20 + y)], [10 + x, 20 + y]:
        me = Thing(10, 20)
        assert (me.distance_to(*target), me.angle_to(*target)) == pytest.approx((5, angle))
        me.push(5, me.angle_to(*target))
        assert (me.vx, me.vy) == pytest.approx((x, y))


def test_there_is_no_distance_to_a_list_and_none_to_itself():
    me = Thing(10, 20)
    assert (me.distance_to(me), me.angle_to(me)) == (0, 0)
    with pytest.raises(TypeError, match="one thing, a mouse, or x and y"):
        me.distance_to([me])
