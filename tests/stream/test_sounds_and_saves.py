"""What leaves a game that runs ahead of its player: sounds go with their frames, and saves wait."""

import json

import pytest

from gamekit.host import set_host
from gamekit.live.saves import FOLDER, NotebookFolder
from gamekit.stream.stream import Stamp
from gamekit.teaching.replay import replay_last_round
from tests.harness.cells import Cells
from tests.stream.test_stream import Page

COUNTER = """
from gamekit import Game

def start(world):
    world.best = world.load("best", 0)
    world.sound("beep")

def update(world, dt):
    if world.every(1 / 3):
        world.best += 1
        world.save("best", world.best)
        world.sound("coin")

def click(world, mouse):
    world.sound("pop")

def draw(world, screen):
    screen.text(9, 9, world.time)
"""
GAME = "game = Game(start, draw, update=update, click=click)"


@pytest.fixture
def file(tmp_path):
    set_host(store=NotebookFolder(tmp_path / "mine.ipynb"))
    yield tmp_path / FOLDER / "mine.game.json"
    set_host(store=None)


def best():
    """As a new kernel finds it."""
    return Cells(COUNTER, GAME).game.world.best


def pause(page, tick):
    page.stream.sync(Stamp("page", 900 + tick, tick, 0, 30), False, [], False)
    page.work()


def cues(page):
    return [cue for batch in page.batches for cue in batch.get("cues", [])]


def test_the_sound_of_start_waits_for_play_and_rewind_is_silent():
    page = Page(COUNTER, GAME)
    pause(page, 0)
    assert cues(page) == []
    page.play(ahead=50)
    assert cues(page) == [(0, "beep"), (20, "coin"), (40, "coin")]
    assert [data[:4] for data in page.images] == [b"RIFF", b"RIFF"]
    pause(page, 25)
    page.batches.clear()
    for count in (-10, 10, 30):
        page.session.timeline.step(count)
        page.stream.redraw(jump=True)
        page.work()
    page.play(ahead=10, images=["coin"])
    assert (cues(page), len(page.images)) == ([(60, "coin")], 2)


def test_a_sound_under_a_still_picture_is_sent():
    page = Page(
        COUNTER.replace("world.time", "1").replace("1 / 3", "3").replace("world.save", "str.format"), GAME
    )
    delay = page.play(ahead=40)
    while page.now < 4:
        page.spend(delay)
        delay = page.work()
    assert cues(page) == [(0, "beep"), (180, "coin")]


def test_outside_a_kernel_nothing_is_stored():
    page = Page(COUNTER, GAME)
    page.play()
    page.more(20)
    assert (page.cells.game.world.load("best") >= 1, best()) == (True, 0)


def test_only_what_was_seen_is_saved(file):
    page = Page(COUNTER, GAME)
    page.play(ahead=90)
    page.cells.game.headless().wait(5)
    page.more(19, ahead=90)
    assert not file.parent.exists()
    page.more(20, ahead=90)
    assert best() == 1
    page.spend(25 / 60)
    page.stream.restart()
    assert (best(), page.cells.game.world.best) == (2, 2)
    assert json.loads(file.read_text()) == {"version": 1, "values": {"best": "2"}}
    assert page.cells.game.headless().world.best == 0


def test_a_rewind_loses_no_save_and_a_replay_sees_what_the_round_saw(file):
    page = Page(COUNTER, GAME)
    page.play(ahead=90)
    pause(page, 70)
    page.session.timeline.step(-40)
    page.play()
    page.press(30, ahead=0)
    assert (page.cells.game.world.load("best"), page.cells.game.world.best) == (3, 1)
    replay = replay_last_round(page.session.run)
    assert replay.now.values == replay.then.values


def test_a_game_is_known_by_its_notebook_and_its_name(file):
    page = Page(COUNTER, GAME)
    page.play()
    page.more(20)
    cells = Cells(COUNTER, "def make(): return Game(start, draw)", "game = make()\nother = make()")
    cells.run("def begin(world): start(world)\nboth = [Game(start, draw), Game(begin, draw)]")
    assert [game.world.best for game in (cells.game, cells.other, *cells.both)] == [1, 0, 1, 0]
    set_host(store=NotebookFolder(file.parents[1] / "yours.ipynb"))
    assert best() == 0


@pytest.mark.parametrize(
    "content",
    [b"", b"\xff{", b"[]", b'{"version": 1}', b"[" * 99_999]
    + [b'{"version": 1, "values": {"best": %s}}' % value for value in (b"5", b'"exit()"', b'"1j"')],
    ids=range(8),
)
def test_a_damaged_store_gives_a_notice_and_is_put_aside(file, content):
    file.parent.mkdir()
    file.write_bytes(content)
    page = Page(COUNTER, GAME)
    page.play()
    page.more(20)
    assert "damaged" in page.session.notices()[0]
    assert best() == 1
    assert b"".join(each.read_bytes() for each in file.parent.glob("*damaged*")) == content


@pytest.mark.parametrize("obstacle", ["a file for a folder", "a newer version"])
def test_a_store_that_cannot_be_written_gives_a_notice_and_the_game_keeps_its_saves(file, obstacle):
    if obstacle == "a newer version":
        file.parent.mkdir()
    blocked = file if file.parent.exists() else file.parent
    blocked.write_text('{"version": 2}')
    page = Page(COUNTER, GAME)
    page.play()
    page.more(20)
    page.stream.restart()
    assert (page.cells.game.world.best, page.session.error) == (1, None)
    assert "only until this game is closed" in page.session.notices()[0]
    assert blocked.read_text() == '{"version": 2}'
