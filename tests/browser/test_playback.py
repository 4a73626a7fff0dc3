"""The page's frame queue on its own, fed with batches by hand."""

import pytest

from gamekit.stream.page import BROWSER

SCRIPT = "\n".join((BROWSER / name).read_text("utf-8") for name in ("frames.js", "playback.js"))
# The page holds frames to tick 9. A click at tick 2 is answered at once, with frames from tick 6 on.
EARLY_ANSWER = """
const playback = new Playback();
const frames = (from, world) => [...Array(10).keys()].slice(from).map((tick) => ({ tick, spoken: world }));
const batch = { frontier: 9, settled: 0, target: 9, then: "more" };
const old = frames(0, "old").map((frame) => ({ ...frame, announced: frame.tick < endsAt ? -1 : endsAt }));
playback.accept({ ...batch, serial: 1, whole: true, jump: true }, old);
playback.advance(2000 / 60);
const answered = playback.stamp("input").serial;
const answer = frames(6, "new").map((frame) => ({ ...frame, announced: -1 }));
playback.accept({ ...batch, serial: 2, answered, rolledBack: true }, answer);
return [3, 4, 5, 6].map(() => {
  playback.advance(1000 / 60);
  return `${playback.shown.spoken} ${playback.shown.tick}`;
});
"""


@pytest.mark.parametrize(
    ("ends_at", "shown"),
    [(99, ["old 3", "old 4", "old 5", "new 6"]), (4, ["old 3", "old 3", "old 3", "new 6"])],
    ids=["plays on", "holds back an ending that the click prevented"],
)
def test_old_frames_fill_the_gap_before_an_early_answer(browser, ends_at, shown):
    with browser.new_page() as page:
        assert page.evaluate(f"endsAt => {{ {SCRIPT}\n{EARLY_ANSWER} }}", ends_at) == shown


FRAMES_ASKED_FOR = """
const playback = Object.assign(new Playback(), { hasCheapMessages });
return ["more", "input"].map((kind) => playback.stamp(kind).ahead);
"""


@pytest.mark.parametrize(("is_cheap", "fewer"), [(False, 0), (True, 16)])
def test_a_click_asks_for_fewer_frames_where_messages_are_cheap(browser, is_cheap, fewer):
    with browser.new_page() as page:
        usual, after_click = page.evaluate(
            f"hasCheapMessages => {{ {SCRIPT}\n{FRAMES_ASKED_FOR} }}", is_cheap
        )
    assert usual - after_click == fewer
