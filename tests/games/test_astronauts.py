"""The rules of Astronauts vs aliens, played on the notebook's own cells."""

import copy
import itertools
import math
import re
import warnings
from collections import Counter
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import ImageColor

from gamekit import Game, palette
from gamekit.engine.shapes import Circle, Image, Rect, Text
from gamekit.places import working_in
from tests.harness.cells import NOTEBOOKS, load_game
from tests.harness.lessons import Lesson

LESSON = "02_astronauts_vs_aliens.ipynb"
MARGIN = 20
ROUNDING = 1e-6

pytestmark = pytest.mark.usefixtures("in_notebooks")


def new_round(seed=1, **changes):
    return load_game(LESSON, **changes).game.headless(seed)


def resized(cells, size):
    return Game(cells.start, cells.draw, update=cells.update, click=cells.click, size=size).headless(1)


def images(play, *names):
    return [s for s in play.shapes if isinstance(s, Image) and Path(s.file.path).stem in names]


def board(play):
    (found,) = images(play, "moon", "meadow")
    return found


def bar(play):
    (found,) = [s for s in play.shapes if isinstance(s, Rect) and s.y < MARGIN and s.x and not s.outline]
    return found


def craters(play):
    return [shape for shape in play.shapes if isinstance(shape, Circle) and shape.outline == "black"]


def characters(play, *names):
    """The middle of each of these pictures that is on the board."""
    bottom = board(play).y + board(play).height
    found = images(play, *(names or ("astronaut", "alien")))
    return [(each.x + each.width / 2, each.y + each.height / 2) for each in found if each.y < bottom]


def counters(play):
    return [text for text in play.run.picture().spoken if re.fullmatch(r"\w+: \d+", text)]


def state(play):
    return vars(play.world) | {"craters": [dict(vars(crater)) for crater in play.world.craters]}


def caught(play):
    return play.world.astronauts + play.world.aliens


def assert_well_placed(play, count):
    area, circles = board(play), craters(play)
    assert len(circles) == count
    for circle in circles:
        reach = circle.radius + circle.thickness / 2 - ROUNDING
        assert area.x + reach <= circle.x <= area.x + area.width - reach
        assert area.y + reach <= circle.y <= area.y + area.height - reach
    for one, other in itertools.combinations(circles, 2):
        assert math.dist(one[:2], other[:2]) >= one.radius + other.radius + one.thickness - ROUNDING


def room_for(cells):
    cells["CRATER_COUNT"] = 10**9
    with pytest.raises(ValueError, match="CRATER_COUNT is too big") as refusal:
        cells.game.headless(1)
    return int(re.search(r"I can fit (\d+)", str(refusal.value))[1])


@pytest.mark.parametrize("size", [(640, 440), (400, 700), (900, 500)])
def test_the_screen_is_bar_board_counters_and_button_and_the_board_takes_what_is_left(size):
    cells = load_game(LESSON)
    usual, play = cells.game.headless(1), resized(cells, size)
    area, (button,) = board(play), play.buttons
    labels = [shape for shape in play.shapes if isinstance(shape, Text) and ":" in shape.text]
    assert button.label == "RESPAWN" and len(labels) == 2
    assert bar(play).y + bar(play).height < area.y
    assert all(area.y + area.height < label.y - 12 < label.y + 12 < button.y for label in labels)
    assert size[1] - MARGIN < button.y + button.height < size[1]
    assert (area.x, area.width) == (bar(play).x, bar(play).width) == (MARGIN, size[0] - 2 * MARGIN)
    assert area.height - board(usual).height == size[1] - 440
    assert_well_placed(play, 9)


@pytest.mark.parametrize(("changes", "seconds"), [({}, 30), ({"ROUND_SECONDS": 7.5}, 7.5)])
def test_the_bar_shrinks_in_proportion_and_is_gone_when_the_round_ends(changes, seconds):
    play = new_round(**changes)
    for tenth in range(10):
        assert bar(play).width == pytest.approx(600 * (1 - tenth / 10))
        assert not play.ending
        play.wait(seconds / 10)
    play.wait(1 / 60)
    assert play.ending and bar(play).width == 0


def test_the_bar_moves_on_every_tick_and_shows_the_seconds_left():
    play, widths = new_round(), []
    assert "30" in play.texts
    for _ in range(70):
        play.wait(1 / 60)
        widths.append(bar(play).width)
    assert [a - b for a, b in itertools.pairwise(widths)] == pytest.approx([600 / 1800] * 69)
    assert "29" in play.texts


@pytest.mark.parametrize("seconds", [30, 8])
@pytest.mark.parametrize(
    ("left", "color"),
    [(1, "limegreen"), (0.51, "limegreen"), (0.49, "orange"), (0.26, "orange"), (0.24, "red"), (0.01, "red")],
)
def test_the_bar_is_green_then_orange_then_red(seconds, left, color):
    play = new_round(ROUND_SECONDS=seconds)
    play.wait(seconds * (1 - left))
    assert bar(play).color == color


def test_exactly_a_half_is_green_and_exactly_a_quarter_is_orange():
    bar_color = load_game(LESSON).bar_color
    assert (bar_color(1 / 2), bar_color(1 / 4)) == ("limegreen", "orange")


def test_craters_are_grey_with_a_black_outline():
    circles = craters(new_round())
    assert len(circles) == 9
    for circle in circles:
        red, green, blue = ImageColor.getrgb(circle.color)
        assert 60 < red == green == blue < 220


@pytest.mark.parametrize("radius", [15, 25, 35, 39, 40, 47.5, 60, 70, 85])
def test_the_count_that_a_refusal_names_fits_and_one_more_is_refused(radius):
    cells = load_game(LESSON, CRATER_RADIUS=radius)
    cells["CRATER_COUNT"] = most = room_for(cells)
    for seed in range(2):
        assert_well_placed(cells.game.headless(seed), most)
    cells["CRATER_COUNT"] = most + 1
    with pytest.raises(ValueError, match=f"I can fit {most}\\."):
        cells.game.headless(1)


@pytest.mark.parametrize(("radius", "most"), [(39, 28), (40, 24), (70, 8), (140, 2), (141, 0)])
def test_the_room_is_that_of_a_tight_packing_not_of_a_square_grid(radius, most):
    assert room_for(load_game(LESSON, CRATER_RADIUS=radius)) == most


@pytest.mark.parametrize("count", range(4, 29))
def test_every_count_that_fits_gets_places_that_do_not_line_up_or_repeat(count):
    play = new_round(count, CRATER_COUNT=count)
    first = {circle[:2] for circle in craters(play)}
    play.click_button("RESPAWN")
    assert_well_placed(play, count)
    second = {circle[:2] for circle in craters(play)}
    # A board that is nearly full can only be a honeycomb, with some play in it.
    loose = 0.8 * count if count <= 16 else count / 2
    assert len({x for x, _ in second}) >= loose
    assert len(second - first) >= loose


def test_craters_turn_up_all_over_the_board():
    game = load_game(LESSON).game
    places = [crater for seed in range(100) for crater in game.headless(seed).world.craters]
    parts = Counter(((each.x - MARGIN) // 150, (each.y - 44) // 140) for each in places)
    assert len(parts) == 8 and min(parts.values()) > 0.7 * len(places) / 8


@pytest.mark.parametrize("changes", [{"CRATER_COUNT": 3}, {"CRATER_RADIUS": 0}, {"CRATER_RADIUS": -40}])
def test_too_few_craters_and_craters_too_small_to_tap_are_refused(changes):
    with pytest.raises(ValueError, match="CRATER_COUNT must be 4 or more, and CRATER_RADIUS 15 or more"):
        new_round(**changes)


def test_a_refused_respawn_keeps_the_board():
    cells = load_game(LESSON)
    play = cells.game.headless(1)
    before = craters(play)
    cells["CRATER_COUNT"] = 100
    with pytest.raises(ValueError, match="I can fit 28"):
        play.click_button("RESPAWN")
    assert craters(play) == before


def test_a_new_radius_waits_for_new_places_so_that_craters_never_overlap():
    cells = load_game(LESSON)
    play = cells.game.headless(1)
    cells["CRATER_RADIUS"] = 60
    assert_well_placed(play, 9)
    play.click_button("RESPAWN")
    assert_well_placed(play, 9)
    assert {circle.radius + circle.thickness / 2 for circle in craters(play)} == {60}


def test_each_crater_is_empty_an_astronaut_or_an_alien_a_third_of_the_time_on_its_own():
    game = load_game(LESSON, CRATER_COUNT=4).game
    boards = [[each.who for each in game.headless(seed).world.craters] for seed in range(450)]
    singles = Counter(who for each in boards for who in each)
    pairs = Counter(pair for each in boards for pair in itertools.pairwise(each))
    assert singles.keys() == {None, "astronaut", "alien"}
    assert [n / singles.total() for n in singles.values()] == pytest.approx([1 / 3] * 3, abs=0.035)
    assert [n / pairs.total() for n in pairs.values()] == pytest.approx([1 / 9] * 9, abs=0.03)


@pytest.mark.parametrize("who", ["astronaut", "alien"])
def test_a_character_is_a_picture_in_its_crater(who):
    play = new_round(CRATER_COUNT=20)
    expected = [pytest.approx((each.x, each.y)) for each in play.world.craters if each.who == who]
    assert expected and characters(play, who) == expected


@pytest.mark.parametrize(
    ("who", "shown"),
    [("astronaut", ["Astronauts: 1", "Aliens: 0"]), ("alien", ["Astronauts: 0", "Aliens: 1"])],
)
def test_a_tap_removes_a_character_and_counts_it_once(who, shown):
    play = new_round(CRATER_COUNT=20)
    assert counters(play) == ["Astronauts: 0", "Aliens: 0"]
    target, *others = characters(play, who)
    play.click(*target)
    assert "+1" in play.texts
    play.click(*target)
    assert counters(play) == shown
    assert characters(play, who) == others


def test_a_crater_can_be_hit_up_to_its_edge_and_no_further():
    play = new_round(CRATER_COUNT=4, OCCUPANTS=["alien"])
    x, y = characters(play)[0]
    play.click(x, y - 39.5)
    assert counters(play)[1] == "Aliens: 0"
    play.click(x, y - 38.5)
    assert counters(play)[1] == "Aliens: 1"


def test_a_tap_on_an_empty_crater_only_ripples():
    play = new_round(CRATER_COUNT=20)
    empty = next(crater for crater in play.world.craters if not crater.who)
    before = state(play)
    play.click(empty.x, empty.y)
    assert state(play) == before
    assert [effect.kind for effect in play.run.stage.effects] == ["ripple"]


def test_respawn_changes_places_and_contents_and_leaves_the_counters_and_the_clock():
    play = new_round(CRATER_COUNT=12)
    play.wait(10)
    play.click(*characters(play)[0])
    before = counters(play), bar(play)
    old = [copy.copy(crater) for crater in play.world.craters]
    play.click_button("RESPAWN")
    new = play.world.craters
    assert (counters(play), bar(play)) == before
    assert not {(each.x, each.y) for each in old} & {(each.x, each.y) for each in new}
    assert [each.who for each in old] != [each.who for each in new]
    assert not play.ending and not play.message
    play.click(*characters(play)[0])
    assert caught(play) == 2


def test_characters_pop_up_unless_the_player_wants_less_motion():
    play = new_round()
    first, calm = play.shapes, play.run.picture(reduced_motion=True).shapes
    play.wait(0.5)
    sizes = [[s.width for s in shapes if isinstance(s, Image)] for shapes in (first, calm, play.shapes)]
    assert sizes[0] != sizes[1] == sizes[2]


def finished_round():
    play = new_round(CRATER_COUNT=20, ROUND_SECONDS=3)
    for place in [*characters(play, "astronaut")[:2], characters(play, "alien")[0]]:
        play.click(*place)
    play.wait(3.05)
    return play


def test_the_dialog_gives_both_counts_has_one_button_and_blocks_the_screen():
    play = finished_round()
    play.wait(2)
    before = state(play)
    assert [button.label for button in play.buttons] == ["RESTART"]
    outside = [place for place in characters(play) if not play.buttons[0].covers(*place)]
    for place in [*outside, (5, 5), (320, 425)]:
        play.click(*place)
    play.wait(5)
    assert play.ending == "Time is up!\nAstronauts: 2\nAliens: 1"
    assert state(play) == before


def test_fast_tapping_does_not_dismiss_the_dialog():
    play = finished_round()
    for _ in range(15):
        play.click_button("RESTART")
        play.wait(0.2)
    assert play.ending


def test_restart_is_a_fresh_launch_whose_clock_runs_at_once():
    play = finished_round()
    play.wait(2)
    play.click_button("RESTART")
    launch = new_round(play.run.stage.seed, CRATER_COUNT=20, ROUND_SECONDS=3)
    assert play.shapes == launch.shapes and state(play) == state(launch)
    assert counters(play) == ["Astronauts: 0", "Aliens: 0"]
    play.wait(1)
    assert bar(play).width == pytest.approx(400)


def test_the_gentler_theme_changes_the_pictures_names_and_colours_of_a_running_game():
    cells = load_game(LESSON, CRATER_COUNT=20, ROUND_SECONDS=1)
    play = cells.game.headless(1)
    astronauts, aliens, grey = (
        characters(play, "astronaut"),
        characters(play, "alien"),
        craters(play)[0].color,
    )
    cells["THEME"] = "garden"
    assert (characters(play, "bunny"), characters(play, "hedgehog")) == (astronauts, aliens)
    assert not images(play, "astronaut", "alien", "moon", "space") and craters(play)[0].color != grey
    play.click(*astronauts[0])
    play.wait(1.1)
    assert play.ending == "Time is up!\nBunnies: 1\nHedgehogs: 0"


def test_a_name_of_the_pupils_own_is_shown_as_it_is():
    cells = load_game(LESSON)
    cells.THEMES["moon"]["alien"]["name"] = "{Cats}"
    assert "{Cats}: 0" in cells.game.headless(1).texts


def test_a_new_round_length_applies_at_once():
    cells = load_game(LESSON)
    play = cells.game.headless(1)
    play.wait(10)
    cells["ROUND_SECONDS"] = 20
    assert bar(play).width == pytest.approx(300)
    cells["ROUND_SECONDS"] = 5
    assert bar(play).width == 0
    play.wait(1 / 60)
    assert play.ending


def test_text_is_large_and_light_on_dark():
    texts = [shape for shape in new_round().shapes if isinstance(shape, Text)]
    assert min(text.size for text in texts) >= 18
    assert {(text.color, text.outline) for text in texts if text.y < 44} == {(palette.PAPER, palette.INK)}


def test_zoom_shows_at_once_and_moves_nobody():
    cells = load_game(LESSON)
    play = cells.game.headless(1)
    places, width = characters(play), images(play, "astronaut", "alien")[0].width
    cells["ZOOM"] = 2
    assert images(play, "astronaut", "alien")[0].width == 2 * width
    assert characters(play) == [pytest.approx(place) for place in places]


def test_a_misspelt_occupant_is_named():
    with pytest.raises(ValueError, match="but not 'aliens'"):
        characters(new_round(OCCUPANTS=["aliens"]))


def test_the_radar_shows_once_the_pupil_has_written_it():
    for solved, shown in ((), []), ({8}, ["Radar: 9"]):
        lesson = Lesson(LESSON, solved=solved)
        lesson["OCCUPANTS"] = ["alien"]
        assert [text for text in lesson.game.headless(1).texts if "Radar" in text] == shown


def test_it_speaks_polish():
    play = load_game(f"pl/{LESSON}", ROUND_SECONDS=1).game.headless(1)
    assert [button.label for button in play.buttons] == ["LOSUJ"]
    play.wait(1.1)
    assert play.ending == "Koniec czasu!\nAstronauci: 0\nKosmici: 0"


moves = st.lists(
    st.one_of(
        st.tuples(st.just("click"), st.floats(-20, 660), st.floats(-20, 460)),
        st.tuples(st.just("crater"), st.integers(0, 3)),
        st.tuples(st.just("button")),
        st.tuples(st.just("wait"), st.floats(0, 2.5)),
    ),
    min_size=10,
    max_size=30,
)


def make(play, move):
    match move:
        case "click", x, y:
            play.click(x, y)
        case "crater", index:
            play.click(*craters(play)[index][:2])
        case ("button",):
            play.click(*play.buttons[0].center)
        case "wait", seconds:
            play.wait(seconds)


@settings(max_examples=12)
@given(st.integers(0, 999), st.integers(4, 17), st.floats(15, 50), moves)
def test_no_input_breaks_a_rule_and_the_same_input_gives_the_same_game(seed, count, radius, moves):
    with working_in(NOTEBOOKS), warnings.catch_warnings():
        warnings.simplefilter("error")
        game = load_game(LESSON, ROUND_SECONDS=3, CRATER_COUNT=count, CRATER_RADIUS=radius).game
        play, twin = game.headless(seed), game.headless(seed)
        for move in moves:
            circles, total = craters(play), len(characters(play)) + caught(play)
            make(play, move)
            make(twin, move)
            assert_well_placed(play, count)
            assert 0 <= bar(play).width <= 600
            if craters(play) == circles:
                assert len(characters(play)) + caught(play) == total
        assert play.shapes == twin.shapes
        assert [output for output in play.run.outputs if output.kind not in ("event", "sound")] == []


def test_each_kind_of_catch_and_the_end_have_a_sound():
    play = new_round()
    for crater, who in zip(play.world.craters, ["astronaut", None, "alien"], strict=False):
        crater.who = who
        play.click(crater.x, crater.y)
    play.wait(32)
    assert play.sounds == ["coin", "laser", "win"]
