"""Reading a class's records, and what the grid makes of them."""

import asyncio
import json
import os
import shutil
import time

import pytest
from hypothesis import given
from hypothesis import strategies as st

from gamekit.classroom import progress
from gamekit.classroom.grid.overview import ALL_LESSONS, GridChoice, Overview, PupilLabels
from gamekit.classroom.grid.state import GridState
from gamekit.classroom.progress import ClassFolder
from gamekit.classroom.syllabus import read_syllabus
from gamekit.errors import UserError
from gamekit.lessons.originals import ORIGINALS
from gamekit.teaching.record import RECORD, ChallengeEntry
from tests.harness.records import BALL, solved, trying, write_record

NOW, MINUTE, WEEK = 1_800_000_000, 60, 7 * 86400
WORDS = "challenges.v3.word_search"
SYLLABUS = read_syllabus()
posix = pytest.mark.skipif(os.name == "nt", reason="Windows has no such files")


def ago(minutes):
    return NOW - minutes * MINUTE


def grid(folder, choice=(), names=None, now=NOW, syllabus=SYLLABUS):
    pupils = list((folder if isinstance(folder, ClassFolder) else ClassFolder(folder)).read(now))
    data = Overview(syllabus, pupils, names or PupilLabels(False), now).data(GridChoice(*choice))
    # As the kernel sends it.
    json.dumps(data, ensure_ascii=False, allow_nan=False).encode()
    return data


def rows(data):
    return {
        row["name"]: row["note"] or " ".join(cell[1] for cell in row["cells"][:4]) for row in data["rows"]
    }


def stuck(data):
    return [(each["name"], each["text"]) for each in data["stuck"]]


@pytest.fixture
def homes(tmp_path):
    for name, entries in {
        "ala": {1: solved(ago(30)), 2: trying(3, ago(20), ago(10), "Ala's <b>own</b> words")},
        "olek": {1: solved(ago(30)), 2: trying(9, ago(3), ago(1))},
        "moved_on": {1: trying(8, ago(44), ago(30)), 3: solved(ago(2))},
        "Łucja": {1: trying(4, NOW - WEEK - 900, NOW - WEEK)},
        "pc10": {1: trying(1, NOW - WEEK, NOW - WEEK)},
        "pc9": {1: ChallengeEntry(False, ago(20), 3, ago(21), ago(9))},
    }.items():
        write_record(tmp_path / name / "gamekit-lessons/notebooks", entries, NOW)
    (tmp_path / "zosia").mkdir()
    (tmp_path / "register.txt").touch()
    return tmp_path


def test_the_grid_tells_who_is_stuck_now_from_who_was(homes):
    data = grid(homes)
    assert list(rows(data).items()) == [
        ("ala", "✓ 3! · ·"),
        ("Łucja", "4 · · ·"),
        ("moved_on", "8 · ✓ ·"),
        ("olek", "✓ 9 · ·"),
        ("pc9", "(✓) · · ·"),
        ("pc10", "1 · · ·"),
        ("zosia", "not started"),
    ]
    assert stuck(data) == [("ala", "20 min at 2"), ("olek", "3 min at 2")]
    assert [row["name"] for row in data["rows"] if row["longest"]] == ["ala"]
    assert [column["text"] for column in data["columns"] if column["hardest"]] == ["2"]
    evening = grid(homes, now=NOW + 6 * 3600)
    assert (stuck(evening), evening["hardest"][1]) == ([], "At it now: 0. Tried, and not solved: 3.")


def test_a_click_on_a_name_or_a_square_gives_its_verdict(homes):
    names = PupilLabels(False)
    ala = grid(homes, names=names)["rows"][0]["id"]
    latest = grid(homes, ("", ala), names)["detail"]
    assert latest["lines"] == ["At it for 20 min.", "Tries: 3. The last was 10 min ago."]
    assert latest["verdict"][-1] == ("I saw", "Ala's <b>own</b> words")
    assert grid(homes, ("", ala, f"{BALL} 1"), names)["detail"]["lines"][0] == "Solved."


def test_hidden_names_are_nowhere_in_what_the_page_gets_and_their_order_is_new(homes):
    orders = set()
    for _ in range(10):
        names = PupilLabels(True)
        data = grid(homes, names=names)
        assert grid(homes, names=names) == data
        orders.add(tuple(rows(data).values()))
        sent = str(grid(homes, data["stuck"][0]["choice"].values(), names))
        assert "At it for 20 min." in sent
        assert [name for name in ("Ala", "'ala", "olek", "Łucja", "zosia") if name in sent] == []
    assert len(orders) > 5


def test_it_opens_at_todays_lesson(homes):
    write_record(homes / "zosia/notebooks", {(WORDS, 2): trying(1, NOW + WEEK, NOW + WEEK)}, NOW + WEEK)
    assert grid(homes, now=NOW + WEEK)["lesson"] == "03_word_search"
    assert len(grid(homes, (ALL_LESSONS,))["columns"]) == sum(len(each.tasks) for each in SYLLABUS)


def test_each_edition_that_a_pupil_holds_has_a_tab_and_counts_among_the_stuck(tmp_path):
    now, older = time.time(), BALL.replace("v3", "v2")
    write_record(tmp_path / "ala", {1: solved(now)}, now)
    write_record(tmp_path / "olek", {(older, 2): trying(4, now - 610, now)}, now)
    state = GridState(ClassFolder(tmp_path), ORIGINALS, False, None, lambda: None)
    asyncio.run(state.read())
    data = state.shown()
    assert rows(data) == {"ala": "✓ · · ·", "olek": "other edition"}
    assert stuck(data) == [("olek", "10 min at 2")]
    assert [tab["id"] for tab in data["tabs"] if "(edition 2)" in tab["title"]] == ["01_falling_ball 2"]
    state.receive({"do": "choose", "choice": data["stuck"][0]["choice"]})
    data = state.shown()
    assert rows(data) == {"ala": "other edition", "olek": "· 4! · ·"} and len(data["columns"]) == 8


def test_a_folder_that_goes_away_leaves_what_was_read_under_a_notice(tmp_path):
    write_record(tmp_path / "7a/ala", {1: solved(now := time.time())}, now)
    state = GridState(ClassFolder(tmp_path / "7a"), ORIGINALS, False, None, lambda: None)
    asyncio.run(state.read())
    shutil.rmtree(tmp_path / "7a")
    asyncio.run(state.read())
    assert rows(state.shown()) == {"ala": "✓ · · ·"} and "There is no folder" in state.shown()["notice"]


def test_a_teachers_own_challenge_has_a_column(homes, tmp_path_factory):
    own = tmp_path_factory.mktemp("teacher") / "notebooks"
    shutil.copytree(ORIGINALS / "notebooks/challenges", own / "challenges")
    shutil.copy(own / "challenges/template.py", own / "challenges/bonus.py")
    lesson = (ORIGINALS / "notebooks/01_falling_ball.ipynb").read_text("utf-8")
    lesson = lesson.replace('"challenge(8)"', '"from challenges.bonus import challenge as bonus"')
    (own / "01_falling_ball.ipynb").write_text(lesson, "utf-8")
    write_record(homes / "zosia", {("challenges.bonus", 2): trying(2, ago(40), ago(1))}, NOW)
    assert stuck(grid(homes, syllabus=read_syllabus(own.parent)))[0] == ("zosia", "40 min at bonus 2")
    assert stuck(grid(homes))[0][0] == "ala"


@pytest.mark.parametrize("wrong_by", [3600, 400 * 86400, -3600, -400 * 86400])
def test_a_wrong_clock_is_put_right_by_the_time_of_the_next_try(tmp_path, wrong_by):
    folder = ClassFolder(tmp_path)
    for tries, minutes in [(1, 10), (2, 4)]:
        entry = trying(tries, ago(10) + wrong_by, ago(minutes) + wrong_by)
        write_record(tmp_path / "ala", {1: entry}, entry.last_try, saved=ago(minutes))
        grid(folder, now=ago(minutes))
    assert stuck(grid(folder)) == [("ala", "10 min at 1")]


def test_last_weeks_record_that_was_copied_today_is_still_last_weeks(tmp_path):
    write_record(tmp_path / "ala", {1: trying(2, NOW - WEEK - 600, NOW - WEEK)}, NOW - WEEK, saved=NOW)
    assert stuck(grid(tmp_path)) == []


def test_records_are_found_deep_down_and_two_copies_are_one_row(tmp_path):
    write_record(tmp_path / "ala/Documents/IT/games/notebooks", {1: solved(ago(9)), 2: solved(ago(8))}, NOW)
    write_record(tmp_path / "ala/copy/notebooks", {1: trying(2, ago(5), ago(4)), 3: solved(ago(1))}, NOW)
    write_record(tmp_path / "deep" / "/".join("abcdefgh"), {1: solved(NOW)}, NOW)
    assert rows(grid(tmp_path)) == {"ala": "✓ ✓ ✓ ·", "deep": "not started"}


def test_the_teacher_and_other_classes_are_left_out(homes):
    assert "olek" not in rows(grid(ClassFolder(homes, own_lessons=homes.resolve() / "olek/gamekit-lessons")))
    assert rows(grid(ClassFolder(homes, ["olek", "olke"]))) == {"olek": "✓ 9 · ·", "olke": "no such folder"}


def test_a_folder_that_is_missing_or_far_too_full_is_refused(homes, monkeypatch):
    with pytest.raises(UserError, match="no folder called"):
        grid(homes / "nowhere")
    monkeypatch.setattr(progress, "MOST_PUPILS", 3)
    with pytest.raises(UserError, match="more than 3 folders"):
        grid(homes)


def forged(**entry):
    return json.dumps({"version": 1, "written": NOW, "challenges": {BALL: {"1": {"tries": 1} | entry}}})


BAD_RECORDS = {
    "empty": "",
    "list": "[]",
    "nested": "[" * 200_000,
    "huge": forged(saw="x" * 600_000),
    "digits": forged().replace(": 1}", ": " + "9" * 9000 + "}"),
    "nan": forged(since=float("nan")),
    "infinite": forged(last_try=10**400),
    "negative": forged(tries=-1),
    "markup": forged(tries="<b>1</b>"),
    "version": '{"version": "1"}',
}


@pytest.mark.parametrize("kind", BAD_RECORDS)
def test_a_damaged_record_costs_only_its_row(homes, kind):
    before = rows(grid(homes))
    (homes / "zosia" / RECORD).write_text(BAD_RECORDS[kind])
    assert rows(grid(homes)) == before | {"zosia": "damaged record"}


def test_a_newer_record_says_so_and_forged_times_stay_possible(homes):
    (homes / "zosia" / RECORD).write_text('{"version": 2, "anything": []}')
    assert rows(grid(homes))["zosia"] == "newer record"
    (homes / "zosia" / RECORD).write_text(forged(since=1, last_try=9e10, saw="\ud800\u202e" + "x" * 9000))
    os.utime(homes / "zosia" / RECORD, (NOW, NOW))
    names = PupilLabels(False)
    last = grid(homes, names=names)["stuck"][-1]
    assert (last["name"], last["text"]) == ("zosia", "<1 min at 1")
    assert grid(homes, last["choice"].values(), names)["detail"]["verdict"][0][1] == "  " + "x" * 397 + "…"


@posix
def test_links_pipes_and_odd_names_neither_lend_a_record_nor_block(homes):
    alas = homes / "ala/gamekit-lessons"
    makers = {
        "pipe": lambda home: os.mkfifo(home / RECORD),
        "folder": lambda home: (home / RECORD).mkdir(),
        "file_link": lambda home: (home / RECORD).symlink_to(alas / "notebooks" / RECORD),
        "folder_link": lambda home: (home / "gamekit-lessons").symlink_to(alas),
        "circle": lambda home: (home / "notebooks").symlink_to(home),
    }
    for name, make in makers.items():
        (homes / name).mkdir()
        make(homes / name)
    folder = ClassFolder(homes)
    found = rows(grid(folder))
    assert [found[name] for name in makers] == ["damaged record"] * 3 + ["not started"] * 2
    shutil.rmtree(homes / "olek/gamekit-lessons")
    (homes / "olek/gamekit-lessons").symlink_to(alas)
    assert rows(grid(folder))["olek"] == "not started"


VALUES = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(max_size=3),
    lambda inner: st.lists(inner, max_size=2) | st.dictionaries(st.text(max_size=1), inner, max_size=2),
    max_leaves=3,
)


@given(st.dictionaries(st.sampled_from([*vars(ChallengeEntry())]), VALUES, max_size=2))
def test_no_value_in_any_field_breaks_the_grid(tmp_path_factory, entry):
    home = tmp_path_factory.getbasetemp() / "any-value/ala"
    home.mkdir(parents=True, exist_ok=True)
    (home / RECORD).write_text(forged(**entry))
    names = PupilLabels(False)
    [row] = grid(home.parent, names=names)["rows"]
    assert grid(home.parent, ("", row["id"]), names)["detail"]["name"] == "ala"
