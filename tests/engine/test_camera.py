"""The camera moves what is drawn, and the mouse with it."""

import pytest

from gamekit.engine.drawing.sprite_batch import add_outlines
from gamekit.engine.shapes import Circle, Line, Polygon, Rect, Sparks, Text
from gamekit.teaching.player import SimulatedPlayer
from tests.harness.cells import Cells

SCROLLING = """
from gamekit import Game, Thing, tiles

def start(world):
    world.me, world.seen = Thing(1320, 220, vx=600, look="red"), []
    world.floor = tiles("#" * 2000, "#")

def update(world, dt):
    world.me.move(dt)

def note(world, mouse):
    world.seen.append(mouse[:2])

def ring(world):
    world.seen.append("rung")

def draw(world, screen):
    screen.camera(x=world.me.x / 2)
    screen.circle(660, 99, 5)
    screen.camera(x=world.me.x)
    screen.fill("blue")
    screen.draw(world.floor, world.me)
    screen.line(1000, 1, 1010, 2)
    screen.polygon([(1000, 0), (1010, 0), (1000, 9)])
    screen.button(1100, 300, 80, 40, "BELL", ring)
    screen.camera()
    screen.text(50, 20, "score")

game = Game(start, draw, update=update, click=note, drag=note, drop=note)
"""
FOLLOWING = """
def update(world, dt):
    world.me.move(dt)
    world.aim = world.mouse.x
"""


def of_kind(play, kind):
    return [shape for shape in play.shapes if type(shape) is kind]


@pytest.fixture
def play():
    return Cells(SCROLLING).game.headless()


def test_shapes_are_where_the_player_sees_them(play):
    rects = of_kind(play, Rect)
    assert rects[0][:5] == (0, 0, 640, 440, "blue") and Rect(300, 200, 40, 40, "red") in rects
    assert 16 <= sum(rect.color == "white" for rect in rects) <= 20
    assert of_kind(play, Circle)[0][:2] == (320, 99) and of_kind(play, Line)[0][:4] == (0, 1, 10, 2)
    assert of_kind(play, Polygon)[0].points == ((0, 0), (10, 0), (0, 9))
    assert of_kind(play, Text)[-1][:3] == (50, 20, "score")


def test_the_mouse_is_in_the_scrolled_world_though_the_score_is_not(play):
    play.press(10, 50)
    play.wait(0.5)
    play.move(20, 50)
    play.wait(0.5)
    play.release(20, 60)
    assert play.world.seen == [(1010, 50), (1320, 50), (1620, 60)]


def test_a_button_and_effects_scroll_and_a_message_does_not(play):
    play.click_button("BELL")
    play.world.pop(1200, 70)
    play.world.say("hello")
    play.wait(0.1)
    assert play.world.seen == ["rung"] and play.buttons[0][:2] == (40, 300)
    assert of_kind(play, Sparks)[0][:2] == (140, 70) and of_kind(play, Circle)[-1][:2] == (80, 320)
    assert of_kind(play, Text)[-1].x == 320


@pytest.mark.parametrize("drawn_every", [1, 7, 999])
def test_a_still_pointer_moves_with_the_world_whichever_frames_are_drawn(drawn_every):
    play = Cells(SCROLLING, FOLLOWING).game.headless()
    play.point(100, 50)
    assert play.world.mouse[:2] == (1100, 50)
    for tick in range(1, 30):
        play.wait(1 / 60)
        assert (play.world.aim, play.world.mouse.x) == (1090 + 10 * tick, 1100 + 10 * tick)
        assert tick % drawn_every or play.shapes


def test_the_pointer_scrolls_from_the_edit_that_first_reads_it_and_rewinds():
    cells = Cells(SCROLLING)
    session = cells.game.session
    session.timeline.go_to(10)
    cells.run(FOLLOWING)
    session.take_code_edits()
    session.timeline.go_to(80)
    assert cells.game.world.aim == cells.game.world.me.x - 10
    session.timeline.look_at(50)
    assert cells.game.world.aim == cells.game.world.me.x - 10 == 1810


def test_a_simulated_player_aims_in_the_scrolled_world(play):
    SimulatedPlayer(lambda world: (world.me.x, 200), 2, 0.2, 0).play_round(play, 0.4, seed=0)
    assert play.world.seen[0] == pytest.approx((play.world.me.x, 200))


def test_plain_shapes_out_of_the_cameras_sight_are_left_out():
    scenery = """
def draw(world, screen):
    screen.camera(5320, 220)
    for x in range(0, 9000, 100):
        screen.rect(x, 0, -10, 10)
        screen.circle(x, 0, 70)
"""
    play = Cells(SCROLLING, scenery).game.headless()
    assert [rect.x for rect in of_kind(play, Rect)] == list(range(0, 700, 100))
    assert [circle.x for circle in of_kind(play, Circle)] == list(range(0, 800, 100))


def test_outlines_are_the_shapes_that_collide_and_leave_the_rest_in_place(play):
    play.world.floor.clear()
    vars(play.world.me).update(look="🚀", angle=30, round=True)
    picture = play.run.picture()
    before = picture.shapes
    add_outlines(picture, 640, 440)
    added = [shape for shape in picture.shapes if shape not in before]
    assert {(*rect[:4], rect.corner, rect.angle) for rect in added} == {(300, 200, 40, 40, 20, 0)}
    assert [shape for shape in picture.shapes if shape not in added] == before
