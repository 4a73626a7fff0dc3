"""The kernel's side of the conversation, against a page that is only a list of batches."""

import itertools
import json
import zlib
from types import SimpleNamespace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from gamekit.engine.inputs import Input, Mouse
from gamekit.stream.stream import Stamp, Stream
from tests.harness import games
from tests.harness.cells import Cells


class Page:
    """Time passes only when `now` is changed."""

    def __init__(self, *sources):
        self.now, self.share_of_a_core = 0, 1
        self.cells = Cells("def spend(seconds): pass", *sources)
        self.cells["spend"] = self.spend
        self.session = self.cells.game.session
        self.stream = Stream(
            self.session, self._receive, lambda: self.now, lambda: self.now * self.share_of_a_core
        )
        self.batches, self.frames, self.images = [], [], []
        self._serials = itertools.count(1)

    def spend(self, seconds):
        self.now += seconds

    def play(self, ahead=30, name="page", images=()):
        self.stream.sync(self._stamp(0, ahead, name), True, list(images), False)
        return self.work()

    def more(self, tick, ahead=30):
        self.stream.more(self._stamp(tick, ahead))
        return self.work()

    def press(self, tick, x=1, y=1, ahead=30, name="page"):
        self.stream.input(self._stamp(tick, ahead, name), Input("press", Mouse(x, y)))
        return self.work()

    def work(self):
        while (delay := self.stream.work()) == 0:
            pass
        return delay

    def _stamp(self, tick, ahead, name="page"):
        return Stamp(name, next(self._serials), tick, 0, ahead)

    def _receive(self, batch, buffers):
        self.batches.append(batch)
        self.frames += json.loads(buffers[0] if batch["noServer"] else zlib.decompress(buffers[0]))["frames"]
        self.images += buffers[2:]


@given(st.lists(st.tuples(st.integers(0, 20), st.booleans(), st.integers(20, 90)), max_size=12))
def test_however_far_the_kernel_runs_ahead_the_game_is_the_one_played_with_no_delay(moves):
    page = Page(games.NOISY)
    direct, heard, tick = page.cells.game.headless(), [], 0
    page.cells.game.on("clicked", heard.append)
    page.play()
    for gap, clicks, ahead in moves:
        tick += gap
        direct.wait(gap / 60)
        (page.press if clicks else page.more)(tick, ahead=ahead)
        if clicks:
            direct.press(1, 1)
        assert list(page.session.printed) == direct.printed.splitlines()
        assert heard == [count for _, count in direct.events]
    page.session.timeline.go_to(tick)
    assert vars(page.cells.game.world) == vars(direct.world)


def test_nothing_is_sent_that_was_not_asked_for():
    page = Page(*games.BALL)
    assert page.play(ahead=30) is None
    page.spend(60)
    assert page.work() is None
    assert [frame["tick"] for frame in page.frames] == list(range(31))


def test_taps_just_after_an_edit_get_frames_for_the_time_on_show():
    page = Page(*games.BALL)
    page.play(ahead=40)
    page.session.timeline.pin()
    page.frames.clear()
    # The page has been stuck on tick 5, and its clock says 50.
    page.stream.input(Stamp("page", 99, tick=5, skip=45, ahead=75), Input("press", Mouse(1, 1)))
    page.work()
    assert [frame["tick"] for frame in page.frames] == list(range(50, 81))


def test_with_no_server_a_click_is_answered_at_once_and_no_frame_is_left_out(monkeypatch):
    monkeypatch.setattr("gamekit.stream.stream.host", lambda: SimpleNamespace(is_in_browser=True))
    page = Page(*games.BALL[:4], games.DRAW + "    spend(0.003)", games.GAME)
    page.play(ahead=40)
    page.frames.clear()
    page.batches.clear()
    page.press(10, ahead=40)
    assert [batch["frontier"] for batch in page.batches][:2] == [10, 11] and len(page.batches) < 9
    assert [frame["tick"] for frame in page.frames] == list(range(10, 51))


def test_with_no_server_the_first_answer_has_a_frame_though_it_takes_a_while_to_reach(monkeypatch):
    monkeypatch.setattr("gamekit.stream.stream.host", lambda: SimpleNamespace(is_in_browser=True))
    page = Page(*games.BALL[:4], games.DRAW, "def update(world, dt):\n    spend(0.002)", games.GAME)
    page.play()
    page.frames.clear()
    page.stream.input(Stamp("page", 99, tick=5, skip=4, ahead=20), Input("press", Mouse(1, 1)))
    page.stream.work()
    assert [frame["tick"] for frame in page.frames] == [9]


def test_a_heavy_draw_costs_frames_but_no_game_time():
    page = Page(*games.BALL[:4], games.DRAW + "    spend(0.05)", games.GAME)
    page.play(ahead=120)
    assert page.batches[-1]["frontier"] == 120
    assert 10 < len(page.frames) < 40
    assert page.now < 2


def ticks_drawn_after_clicking(share_of_a_core, gap):
    """Counted from the last click, whose stamp asks for 70 ticks."""
    page = Page(*games.BALL[:4], games.DRAW + "    spend(0.001)", games.GAME)
    page.share_of_a_core = share_of_a_core
    page.play(ahead=70)
    for click in range(1, 6):
        page.frames.clear()
        page.press(click * gap, ahead=70)
    return page, [frame["tick"] - 5 * gap for frame in page.frames]


@pytest.mark.parametrize(("share_of_a_core", "gap"), [(1, 20), (0.2, 65)])
def test_an_idle_server_or_an_unhurried_player_gets_every_frame(share_of_a_core, gap):
    assert ticks_drawn_after_clicking(share_of_a_core, gap)[1] == list(range(71))


def test_a_crowded_server_draws_little_of_what_the_next_click_is_likely_to_undo():
    page, drawn = ticks_drawn_after_clicking(share_of_a_core=0.2, gap=20)
    assert drawn == [*range(27), 37, 48, 59, 70]
    page.frames.clear()
    page.more(124, ahead=70)
    assert [frame["tick"] for frame in page.frames] == list(range(171, 195))


def test_a_frame_holds_only_the_shapes_that_changed():
    still = "    for n in range(500):\n        screen.rect(n, n, 5, 5)"
    page = Page(*games.BALL[:4], games.DRAW + still, games.GAME)
    page.play()
    assert len(page.frames[0]["shapes"]) == 502
    assert page.frames[1]["shapes"][1:] == [[1, 502]]


@pytest.mark.usefixtures("in_notebooks")
def test_an_image_is_sent_once_and_again_only_to_a_page_that_lacks_it():
    page = Page(
        *games.BALL[:4], games.DRAW + "    screen.image(0, world.y, 9, 9, 'art/alien.svg')", games.GAME
    )
    page.play()
    page.play(images=[page.batches[0]["images"][0]["key"]])
    assert len(page.images) == 1
    page.play(name="reloaded")
    assert len(page.images) == 2


def test_a_clock_under_a_still_picture_runs_in_silence_until_something_shows():
    page = Page(games.WAITING)
    delay = page.play(ahead=40)
    while len(page.batches) == 1:
        page.spend(delay)
        delay = page.work()
    assert page.now == pytest.approx(4 - 40 / 60, abs=0.3)
    assert [frame["tick"] for frame in page.frames if frame.get("dialog")] == [240]


def test_a_vanished_page_does_not_keep_a_still_game_running():
    page = Page(games.WAITING.replace(">= 4", ">= 9999"))
    delay = page.play(ahead=40)
    while delay:
        page.spend(delay)
        delay = page.work()
    assert page.now < 240


def test_input_from_a_page_that_has_given_way_is_ignored():
    page = Page(*games.BALL)
    page.play()
    page.play(name="newer")
    page.press(0)
    assert page.cells.game.world.misses == 0


def test_scrolling_sends_the_camera_and_seldom_the_tiles():
    page = Page(games.SCROLLER)
    page.play(ahead=120)
    tiles_sent = [
        sum(part["more"] // 2 for part in frame["shapes"] if isinstance(part, dict)) - 1
        for frame in page.frames
    ]
    assert len(tiles_sent) == 121 and 16 * 3 <= tiles_sent[0] <= max(tiles_sent) <= 20 * 3
    assert tiles_sent.count(0) > 110


@pytest.mark.parametrize("skip", [0, 1, 9])
@pytest.mark.parametrize("picture", ["1", "world.time"])
def test_a_draw_that_fails_after_a_click_is_reported_though_no_frame_comes_to_be_confirmed(skip, picture):
    page = Page(
        "from gamekit import Game",
        "def start(world): world.size = 1",
        "def update(world, dt): pass",
        "def click(world, mouse): world.size = 0",
        f"def draw(world, screen): screen.circle({picture}, 1, 1 / world.size)",
        "game = Game(start, draw, update=update, click=click)",
    )
    page.play(ahead=25)
    page.stream.input(Stamp("page", 99, tick=5, skip=skip, ahead=30), Input("press", Mouse(1, 1)))
    page.work()
    assert isinstance(page.session.error, ZeroDivisionError)
