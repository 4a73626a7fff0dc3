"""What arrives, and whose it is. Nothing is run here."""

import io
import json
import os
import re
import zipfile

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from gamekit.classroom.lessons import copy_missing
from gamekit.classroom.marking import feedback, finding
from gamekit.classroom.marking.course import Course, teachers_copy
from gamekit.classroom.marking.problems import Unmarkable
from gamekit.classroom.marking.reading import carried_files, read_notebook
from gamekit.classroom.marking.rows import Mark, conclude, sort_out
from gamekit.export import hand_ins
from gamekit.lessons.originals import ORIGINALS
from tests.harness.cells import ROOT
from tests.harness.classes import BALL, as_bytes, handed_in, notebook_of, write_files

FILE = f"{BALL}.ipynb"
WORK = notebook_of(BALL, {1})


@pytest.fixture(scope="module")
def course():
    return Course(ORIGINALS)


@pytest.fixture
def arrive(course, tmp_path):
    """Gives each row as its pupil and the kinds of its problems. The result is kept in `arrive.sorted`."""

    def sort(files=(), top="", course=course, given=()):
        write_files(tmp_path / "in", dict(files))
        (scratch := tmp_path / "scratch").mkdir(exist_ok=True)
        sources = [(name, tmp_path / "in" / top / name) for name in given or [""]]
        sort.sorted = sort_out(finding.Finder(scratch).find(sources), course, None)
        return sorted((row.pupil, *(each.kind for each in row.problems)) for row in sort.sorted.rows)

    return sort


def zipped(files, encoding=None):
    """With an `encoding`, the names are written as old programs write them, with no sign of it."""
    packed = io.BytesIO()
    fillers = {
        name: chr(ord("A") + n) * len(name.encode(encoding)) for n, name in enumerate(files) if encoding
    }
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(
                fillers.get(name, name), content if isinstance(content, bytes) else as_bytes(content)
            )
    content = packed.getvalue()
    for name, filler in fillers.items():
        content = content.replace(filler.encode(), name.encode(encoding))
    return content


@pytest.mark.parametrize(
    "place",
    [
        "{}/01_falling_ball.ipynb",
        "{}/Kopia 01_falling_ball (2).ipynb",
        "{}/homework.ipynb.txt",
        "{}/homework",
        "{}_4711_assignsubmission_file_/01_falling_ball.ipynb",
        "7a-Zadanie-12/{}_4711_assignsubmission_file/gra.ipynb",
        "{}_4711_assignsubmission_file_01_falling_ball.ipynb",
        "Classroom/Lesson 1/{} - 01_falling_ball.ipynb",
        "Copy of 01 Falling Ball - {} (1).ipynb",
        "{}_LATE_123_456_01_falling_ball-1.ipynb",
        "Submitted files/{}/Lesson 1/Version 2/01_falling_ball.ipynb",
        "submitted/{}/ps1/01_falling_ball.ipynb",
    ],
)
def test_a_pupil_is_named_as_platforms_name_them(arrive, place):
    assert arrive({place.format(name): WORK for name in ("Ala Nowak", "Józek Żak")}) == [
        ("Ala Nowak",),
        ("Józek Żak",),
    ]


def test_one_pupils_folder_is_named_after_it_but_nameless_files_are_not_one_pupil(arrive):
    assert arrive({f"one/Ala/{FILE}": WORK}, "one") == [("Ala",)]
    loose = {f"loose/{FILE}": WORK, f"loose/Kopia {BALL} (2).ipynb": WORK}
    assert arrive(loose, "loose") == [(BALL,), (f"Kopia {BALL} (2)",)]


def test_a_number_from_the_register_is_part_of_a_name(arrive):
    files = ["uczen_1.ipynb", "uczen_2.ipynb", f"12 - {FILE}", f"{BALL}_13.ipynb", f"Ala {BALL} copy 2.ipynb"]
    assert arrive(dict.fromkeys(files, WORK)) == [("12",), ("13",), ("Ala",), ("uczen 1",), ("uczen 2",)]


def test_a_folder_with_several_pupils_files_is_no_pupil(arrive):
    files = [f"7a/Ala - {FILE}", f"7a/Ola - {FILE}", f"Iga/{BALL} old.ipynb", f"Iga/{BALL} final.ipynb"]
    assert arrive(dict.fromkeys(files, WORK)) == [("Ala",), ("Iga", "earlier"), ("Iga", "latest"), ("Ola",)]


def test_two_hand_ins_get_a_row_each_and_the_latest_is_named(arrive):
    early, late = (
        handed_in(WORK, name, f"2026-03-0{day}T10:00:00Z") for name, day in (("ala", 1), ("Ala", 2))
    )
    assert arrive({"z.ipynb": early, "a.ipynb": late}) == [("Ala", "earlier"), ("Ala", "latest")]
    assert arrive.sorted.rows[0].problems[0].detail == "a.ipynb"


def test_two_pupils_who_type_one_name_are_told_apart_by_their_folders(arrive):
    files = {f"{login}/{FILE}": handed_in(WORK, "Ala") for login in ("anowak", "akot")}
    assert arrive(files) == [("Ala (akot)",), ("Ala (anowak)",)]


def signed(name, day=1):
    return handed_in(WORK, name, f"2026-03-0{day}T10:00:00Z")


def moodle(name, number, file=FILE):
    return f"{name}_{number}_assignsubmission_file/{file}"


WHO_IS_WHO = {
    "namesakes in Moodle": (
        {moodle("Jakub Nowak", 3): signed("Jakub Nowak"), moodle("Jakub Nowak", 4): WORK},
        [("Jakub Nowak (3)",), ("Jakub Nowak (4)",)],
    ),
    "anonymous in Moodle": (
        {moodle("Participant", 31): WORK, moodle("Participant", 32): WORK},
        [("Participant 31",), ("Participant 32",)],
    ),
    "a nickname in Moodle": ({moodle("Jakub Nowak", 3): signed("Kuba")}, [("Jakub Nowak (Kuba)",)]),
    "two spellings in Moodle": (
        {moodle("Ala Nowak", 3, "a.ipynb"): signed("Ala"), moodle("Ala Nowak", 3): signed("Ala Nowak", 2)},
        [("Ala Nowak", "earlier"), ("Ala Nowak", "latest")],
    ),
    "one typed name in Canvas": (
        {f"{who}_9001_Kuba - {FILE}": signed("Kuba") for who in ("nowakjakub_101", "kotjakub_LATE_102")},
        [("Kuba (kotjakub)",), ("Kuba (nowakjakub)",)],
    ),
    "namesakes in Canvas": (
        {f"nowakjakub_{number}_9001_{FILE}": WORK for number in (101, 102)},
        [("nowakjakub (101)",), ("nowakjakub (102)",)],
    ),
    "one typed name in Classroom": (
        {f"Kuba - {BALL} - Jakub {name}.ipynb": signed("Kuba") for name in ("Kot", "Nowak")},
        [("Kuba Jakub Kot",), ("Kuba Jakub Nowak",)],
    ),
    "two spellings in a folder": (
        {"anowak/a.ipynb": signed("Ala"), "anowak/b.ipynb": signed("Ala Nowak", 2), f"okot/{FILE}": WORK},
        [("Ala Nowak", "earlier"), ("Ala Nowak", "latest"), ("okot",)],
    ),
    "a classmate's name in Moodle": (
        {moodle("Ala Nowak", 3): signed("Ola Nowak"), moodle("Ola Nowak", 4): signed("Ola Nowak")},
        [("Ala Nowak", "classmate"), ("Ola Nowak",)],
    ),
    "a classmate's name in a folder": (
        {f"{login}/{FILE}": signed("Ola Kot") for login in ("anowak", "okot")},
        [("Ola Kot",), ("anowak", "classmate")],
    ),
    "a classmate's file, renamed": (
        {f"{name} - {FILE}": signed("Ola Kot") for name in ("Ala Nowak", "Ola Kot")},
        [("Ala Nowak", "classmate"), ("Ola Kot",)],
    ),
    "signed files in any folder": (
        {f"box/{n}.ipynb": signed(name) for n, name in enumerate(["Ela", "Iga"])} | {f"Ala/{FILE}": WORK},
        [("Ala",), ("Ela",), ("Iga",)],
    ),
    "unsigned files in any folder": (
        dict.fromkeys(["box/ela.ipynb", "box/iga.ipynb", f"Ala/{FILE}"], WORK),
        [("Ala",), ("ela", "shared folder"), ("iga", "shared folder")],
    ),
    "two classes": (
        dict.fromkeys([f"7a/Ala/{FILE}", f"7a/Ola/{FILE}", f"Iga/{FILE}"], WORK),
        [("Ala", "shared folder"), ("Iga",), ("Ola", "shared folder")],
    ),
    "a folder and a loose file": (
        {f"Ala/{FILE}": WORK, f"Ala - {FILE}": WORK},
        [("Ala", "namesake"), ("Ala (2)", "namesake")],
    ),
    "a date is no id": (
        {f"{name}/game_20260301_101500_a.ipynb": WORK for name in ("Ala", "Ola")},
        [("Ala",), ("Ola",)],
    ),
    "two zips of one name": (
        dict.fromkeys(["work.zip", "work (1).zip"], zipped({FILE: WORK})),
        [("work",), ("work (1)",)],
    ),
}


@pytest.mark.parametrize("case", WHO_IS_WHO)
def test_a_pupil_is_who_the_platform_or_the_folder_says(arrive, case):
    files, rows = WHO_IS_WHO[case]
    assert arrive(files) == rows
    assert len(feedback.pages(arrive.sorted.rows)) == len({row[0] for row in rows})


def test_a_drop_folder_is_no_pupil_though_the_grid_lists_it_as_one(arrive):
    files = {f"box/{name} - {FILE}": signed(name) for name in ("Ela", "Iga", "Ola")}
    rows = arrive(files | {f"anowak/{FILE}": signed("Ala")}, given=["anowak", "box"])
    assert rows == [("Ela",), ("Iga",), ("Ola",), ("anowak",)]


def test_nobody_is_left_out(arrive, tmp_path):
    (tmp_path / "in/Ela/Lesson 1").mkdir(parents=True)
    files = {f"Ala/{FILE}": WORK, "Ala/pyvenv.cfg": b"", f"Ala/lib/{FILE}": WORK, "Ala/Music/.keep": b""}
    files |= {f"Ola-feedback/{FILE}": WORK, "Iga.zip": zipped({}), "Jan/pyvenv.cfg": b""}
    files |= {"Ula/.DS_Store": b"", "more.zip": zipped({moodle("Zofia Kot", 7, ""): b""})}
    assert arrive(files) == [
        ("Ala",),
        ("Ela", "empty"),
        ("Iga", "empty"),
        ("Jan", "stray"),
        ("Ola-feedback",),
        ("Ula", "empty"),
        ("Zofia Kot", "empty"),
    ]
    assert arrive.sorted.strays == ["Ala/pyvenv.cfg"]


@pytest.mark.parametrize(("solved", "problems"), [(True, []), (False, ["untouched"])])
def test_code_like_the_teachers_is_not_started_only_if_it_solves_nothing(arrive, tmp_path, solved, problems):
    for folder in ("teacher", "in/ala"):
        copy_missing(tmp_path / folder)
        write_files(tmp_path / folder, {f"notebooks/{FILE}": WORK})
    assert arrive(course=Course(tmp_path / "teacher")) == [("ala",)]
    [row] = arrive.sorted.rows
    row.marks = {"1": Mark(solved)}
    assert conclude([row]) == [row] and [each.kind for each in row.problems] == problems
    assert row.file == f"ala/notebooks/{FILE}"


def test_a_zip_unpacks_under_names_that_windows_accepts(arrive, tmp_path):
    names = ["Ala", "Ala.", "aux", "C:", "O?a", "O*a"]
    rows = arrive({"class.zip": zipped({f"Lesson 1 /{name}/{FILE}": WORK for name in names})}, "class.zip")
    assert rows == [(name,) for name in sorted(names)]
    [lesson] = (tmp_path / "scratch").glob("*/*")
    assert lesson.name == "Lesson 1"
    assert sorted(os.listdir(lesson)) == ["Ala", "Ala (2)", "C_", "O_a", "O_a (2)", "aux_"]


def test_pupils_are_in_alphabetical_order(arrive):
    names = ["2", "10", "ala", "Lucyna", "Łucja", "Olek", "Szymon", "Ścibor", "Zofia", "Źdźbło", "Żaneta"]
    arrive({f"{name}/{FILE}": WORK for name in names})
    assert [row.pupil for row in arrive.sorted.rows] == names


def test_feedback_opens_with_the_latest_hand_in(arrive):
    arrive({"b.ipynb": signed("Ala", 1), "a.ipynb": signed("Ala", 3), "c.ipynb": signed("Ala", 2)})
    page = feedback.pages(arrive.sorted.rows)["Ala.html"].decode()
    assert re.findall(r"<small>(.*?)</small>", page) == ["a.ipynb", "c.ipynb", "b.ipynb"]
    assert page.startswith(feedback.SIGNATURE)


def test_of_a_whole_folder_only_the_work_counts(arrive, tmp_path):
    for login in ("ala", "idle"):
        copy_missing(tmp_path / "in" / login / "Documents/lessons")
    own = "ala/Documents/lessons/notebooks"
    work = {f"{own}/pl/{FILE}": notebook_of(BALL, {1}, "pl"), f"{own}/.ipynb_checkpoints/{FILE}": WORK}
    assert arrive(work | {f"{own}/Untitled.ipynb": {"cells": []}}) == [("ala",), ("idle", "untouched")]
    assert [row.file for row in arrive.sorted.rows] == [
        f"{own}/pl/{FILE}",
        f"idle/Documents/lessons/notebooks/{FILE}",
    ]
    assert arrive.sorted.strays == [f"{own}/Untitled.ipynb"]


def test_stray_files_are_named(arrive):
    files = {f"Ala/{FILE}": WORK, "Ala/cat.png": b"", "Ola/essay.docx": b"", "Ola/Thumbs.db": b""}
    assert arrive(files) == [("Ala",), ("Ola", "stray")]
    assert (arrive.sorted.strays, arrive.sorted.rows[1].problems[0].detail) == (["Ala/cat.png"], "essay.docx")


def test_loose_files_get_a_row_only_if_they_may_be_meant_as_work(arrive):
    others = ["Ola.docx", f"Iga - {BALL}.py", "cat.png", "old.csv", "old-feedback/Ala.html"]
    rows = arrive({f"Ala - {FILE}": WORK} | dict.fromkeys(others, b""))
    assert rows == [("Ala",), ("Iga", "stray"), ("Ola", "stray")]
    assert arrive.sorted.strays == ["cat.png", "old.csv"]


def test_the_lesson_is_known_by_what_is_in_the_file(arrive):
    no_import = notebook_of("03_word_search", edits=[("from challenges.v3.word_search import challenge", "")])
    arrive({f"Ala/{FILE}": notebook_of("05_your_own_game", {1}), f"Ola/{FILE}": no_import})
    assert {row.pupil: row.lesson.name for row in arrive.sorted.rows} == {
        "Ala": "05_your_own_game",
        "Ola": "03_word_search",
    }


@pytest.mark.parametrize(
    ("content", "kind"),
    [
        (b"", "damaged"),
        (b"[" * 100_000, "damaged"),
        (b"<html>Please log in</html>", "damaged"),
        (b'{"cells": [{"cell_type": "code", "source": 7}]}', "damaged"),
        (b'{"cells": [{"cell_type": "Code", "source": ""}]}', "damaged"),
        (handed_in(WORK, "Ala", version=hand_ins.VERSION + 1), "newer"),
        (notebook_of(BALL, range(1, 13)), "answers"),
        (notebook_of(BALL), "untouched"),
        (
            {"cells": [{"cell_type": "code", "source": "from challenges.bonus import challenge"}]},
            "not taught",
        ),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_file_that_is_not_what_it_should_be_gets_a_row(arrive, content, kind):
    assert arrive({f"Ala/{FILE}": content}) == [("Ala", kind)]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_notebook_that_notepad_has_saved_reads_the_same(tmp_path, encoding):
    text = as_bytes(notebook_of(BALL, {1}, "pl")).decode()
    write_files(tmp_path, {"a": text.encode(), "b": text.replace("\n", "\r\n").encode(encoding)})
    assert read_notebook(tmp_path / "a").cells == read_notebook(tmp_path / "b").cells


JSON = st.recursive(st.none() | st.floats() | st.text(max_size=3), lambda inner: st.lists(inner, max_size=2))
FIELDS = st.dictionaries(
    st.sampled_from(["version", "pupil", "time", "left_out", "edition", "language"]), JSON
)


@settings(max_examples=40)
@given(FIELDS | JSON, FIELDS | JSON)
def test_any_metadata_is_read_or_refused(tmp_path_factory, hand_in, stamp):
    file = tmp_path_factory.getbasetemp() / "any.ipynb"
    file.write_text(json.dumps({"cells": [], "metadata": {hand_ins.KEY: hand_in, "gamekit": stamp}}))
    try:
        assert read_notebook(file).pupil.isprintable()
    except Unmarkable as error:
        assert error.problem.kind in ("damaged", "newer")


@pytest.mark.parametrize("encoding", [None, "utf-8", "cp852", "cp1250"])
def test_a_zip_keeps_polish_names(arrive, encoding):
    files = {f"Łukasz Żółć/{FILE}": WORK, f"Staś Bąk\\{FILE}": WORK, f"__MACOSX/Ala/._{FILE}": b"?"}
    assert arrive({"class.zip": zipped(files, encoding)}, "class.zip") == [("Staś Bąk",), ("Łukasz Żółć",)]


def test_zips_inside_zips_are_opened_down_to_a_limit(arrive):
    own = zipped({f"notebooks/{FILE}": WORK})
    files = {"Ala.zip": own, "Ola/work.zip": zipped({"a.zip": zipped({"b.zip": own})}), "Ela.zip": own[:99]}
    assert arrive({"class.zip": zipped(files)}, "class.zip") == [
        ("Ala",),
        ("Ela", "damaged zip"),
        ("Ola", "crowded"),
    ]


def test_a_zip_cannot_climb_out_or_fill_the_disk(arrive, tmp_path, monkeypatch):
    monkeypatch.setattr(finding, "LARGEST_FILE_MB", 1)
    monkeypatch.setattr(finding, "LARGEST_INNER_ZIP_MB", 2)
    bomb = zipped({f"{n}.ipynb": bytes(900_000) for n in range(3)})
    files = {
        f"Ala/../../../{FILE}": WORK,
        f"/Ola/{FILE}": WORK,
        f"Ela/{FILE}": bytes(1_000_001),
        "Iga.zip": bomb,
    }
    rows = arrive({"class.zip": zipped(files)}, "class.zip")
    assert rows == [("Ala", "climbs"), ("Ela", "large"), ("Iga", "large"), ("Ola",)]
    assert [file.parent.name for file in tmp_path.rglob("*.ipynb")] == ["Ola"]


@pytest.mark.skipif(os.name == "nt", reason="Windows has no named pipes among its files")
def test_links_and_pipes_are_not_opened(arrive, tmp_path):
    write_files(tmp_path / "in", {f"Ala/{FILE}": WORK, "Ola/.keep": b"", "Ela/.keep": b""})
    (tmp_path / "in/Ola" / FILE).symlink_to(tmp_path / "in/Ala" / FILE)
    (tmp_path / "in/Ala/loop").symlink_to(tmp_path / "in")
    os.mkfifo(tmp_path / "in/Ela" / FILE)
    assert arrive() == [("Ala",), ("Ela", "special"), ("Ola", "special")]
    assert arrive.sorted.strays == ["Ala/loop"]


def test_the_checks_are_never_those_of_a_folder_that_is_being_marked(tmp_path, monkeypatch):
    copy = tmp_path / "homes/ala"
    copy_missing(copy)
    monkeypatch.chdir(copy / "notebooks")
    assert teachers_copy([copy / "hand-ins"]) == teachers_copy([tmp_path / "class.zip"]) == copy
    for marked in (
        tmp_path / "homes",
        copy,
        copy / "notebooks",
        copy / "notebooks" / FILE,
        copy / "notebooks/pl",
    ):
        assert teachers_copy([marked]) == ORIGINALS


def test_hand_ins_inside_the_teachers_copy_are_not_taken_for_its_lessons(tmp_path, course):
    copy_missing(tmp_path)
    own = notebook_of(BALL, {1}, at_end=["import challenges.template"])
    write_files(tmp_path / "notebooks", {f"7a/{FILE}": own, f"7a/Ola - {FILE}": own, f"7b/{FILE}": b"{"})
    teachers = Course(tmp_path)
    assert [(each.name, each.tasks) for each in teachers.lessons] == [
        (each.name, each.tasks) for each in course.lessons
    ]
    assert not teachers.is_the_teachers(read_notebook(tmp_path / "notebooks/7a" / FILE), teachers.named("1"))


def test_a_lesson_with_checks_of_its_own_may_lie_in_any_folder(tmp_path):
    copy_missing(tmp_path)
    own = {"cells": [{"cell_type": "code", "source": "import challenges.template"}]}
    write_files(tmp_path, {"notebooks/club/secret.ipynb": own})
    assert [task.label for task in Course(tmp_path).named("secret").tasks] == ["1", "2"]


def test_a_hand_in_takes_the_files_that_its_code_names_and_no_others(tmp_path, monkeypatch):
    own = {
        "helper.py": b"import deeper",
        "deeper.py": b"LOOK = 'cat.png'",
        "cat.png": b"cat",
        "diary.txt": b"",
    }
    own |= {"dog.png": b"dog", "huge.png": bytes(1_000_001), "challenges/own.py": b"", "../../far.png": b""}
    write_files(tmp_path / "lessons/notebooks", own)
    monkeypatch.chdir(tmp_path / "lessons/notebooks")
    monkeypatch.setattr(hand_ins, "LARGEST_FILES_MB", 1)
    cells = [
        "import math, helper\nimport challenges.own",
        "%time a = ('dog.png'",
        "b = 'huge.png', '../../far.png'",
    ]
    files, left_out = hand_ins.needed_files(cells)
    assert files == {name: own[name] for name in ("helper.py", "deeper.py", "cat.png", "dog.png")}
    assert left_out == ["../../far.png", "huge.png"]


def test_the_manuals_example_of_a_hand_in_can_be_read(tmp_path):
    page = (ROOT / "docs/dev/marking.md").read_text("utf-8")
    metadata = json.loads(page.split("```json")[1].split("```")[0])
    write_files(tmp_path, {FILE: WORK | {"metadata": metadata}})
    assert read_notebook(tmp_path / FILE).pupil == "Ala Nowak"
    assert carried_files(tmp_path / FILE) == {"art/cat.png": b"cat"}
