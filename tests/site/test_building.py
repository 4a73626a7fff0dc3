"""What goes on a site, and where it may be put. tests/browser/test_site.py builds and uses a whole one."""

import json
import shutil

import pytest

from gamekit import files
from gamekit.classroom.teacher_page.building import teacher_pages
from gamekit.cli import main
from gamekit.errors import UserError
from gamekit.site import building, front_page, lite
from gamekit.site.building import build_site
from gamekit.site.contents import read_course
from gamekit.site.placing import RECORD, place
from gamekit.site.serving import server_for
from tests.harness.cells import ROOT

BALL = "notebooks/01_falling_ball.ipynb"


def held(folder):
    found = (file for file in folder.rglob("*") if file.is_file() and file.name != RECORD)
    return {file.relative_to(folder).as_posix(): file.read_bytes() for file in found}


@pytest.fixture
def lessons(tmp_path):
    for part in ("notebooks", "puzzles"):
        shutil.copytree(ROOT / part, tmp_path / "lessons" / part)
    return tmp_path / "lessons"


def test_a_new_build_replaces_and_removes_only_its_own_files(tmp_path):
    place({"index.html": b"1", "same.js": b"=", "old/a.js": b"a", "notes.txt": b"n"}, tmp_path)
    (tmp_path / "CNAME").write_bytes(b"mine")
    (tmp_path / "notes.txt").write_bytes(b"edited")
    written = (tmp_path / "same.js").stat().st_mtime_ns
    place({"index.html": b"2", "same.js": b"="}, tmp_path)
    assert held(tmp_path) == {"index.html": b"2", "same.js": b"=", "CNAME": b"mine", "notes.txt": b"edited"}
    assert (tmp_path / "same.js").stat().st_mtime_ns == written and not (tmp_path / "old").exists()


@pytest.mark.parametrize("name", ["index.html", "new.html"])
def test_a_file_that_someone_wrote_stops_the_build_before_any_change(tmp_path, name):
    place({"a.js": b"1", "index.html": b"1"}, tmp_path)
    (tmp_path / name).write_bytes(b"mine")
    before = held(tmp_path)
    with pytest.raises(UserError, match=f"{name} was changed by hand"):
        place({"a.js": b"2", "index.html": b"2", "new.html": b"2"}, tmp_path)
    assert held(tmp_path) == before


def test_a_build_that_was_cut_short_is_finished_by_the_next(tmp_path, monkeypatch):
    place({"a": b"1", "b": b"1"}, tmp_path)
    replace = files.replace

    def fill_the_disk(file, content):
        if file.name == "b":
            raise files.WriteError("No space left")
        replace(file, content)

    with monkeypatch.context() as patch, pytest.raises(UserError, match="No space left"):
        patch.setattr(files, "replace", fill_the_disk)
        place({"a": b"2", "b": b"2"}, tmp_path)
    place({"a": b"3", "b": b"3"}, tmp_path)
    assert held(tmp_path) == {"a": b"3", "b": b"3"}


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("homework.docx", "", "neither an empty folder nor an earlier site"),
        (RECORD, "{", "neither an empty folder nor an earlier site"),
        (RECORD, '{"version": 2}', "A newer gamekit"),
    ],
)
def test_any_other_folder_is_refused(tmp_path, name, content, message):
    (tmp_path / name).write_text(content)
    with pytest.raises(UserError, match=message):
        build_site(tmp_path, ROOT, teacher_pages)
    assert [file.read_text() for file in tmp_path.iterdir()] == [content]


def test_a_folder_with_only_what_macos_leaves_is_empty(tmp_path):
    for name in (".DS_Store", "._.DS_Store"):
        (tmp_path / name).touch()
    place({"index.html": b"1"}, tmp_path)
    assert (tmp_path / "index.html").read_bytes() == b"1"


def test_a_site_cannot_go_among_its_own_lessons(lessons):
    with pytest.raises(UserError, match="among the original lessons"):
        build_site(lessons / "notebooks/site", lessons, teacher_pages)


@pytest.mark.parametrize(("language", "other"), [("en", "pl"), ("PL", "en")])
@pytest.mark.parametrize("solutions", [True, False])
def test_both_languages_go_and_never_the_teachers_notebook(language, other, solutions):
    course = read_course(ROOT, language, solutions)
    assert json.loads(course.files[BALL])["metadata"]["gamekit"]["language"] == language.lower()
    assert f"notebooks/{other}/01_falling_ball.ipynb" in course.files and course.added == []
    notebooks = b"".join(content for name, content in course.files.items() if name.endswith(".ipynb"))
    assert any("solutions/" in name for name in course.files) == (b"solutions/" in notebooks) == solutions
    assert not any("06_" in name for name in course.files) and b"06_your_class.ipynb)" not in notebooks


def test_a_teachers_copy_goes_without_outputs_or_hidden_files_and_what_they_added_is_named(lessons):
    notebook = json.loads((lessons / BALL).read_bytes())
    cell = next(cell for cell in notebook["cells"] if cell["cell_type"] == "code")
    cell["outputs"] = [{"output_type": "stream", "name": "stdout", "text": "PRIVATE"}]
    (lessons / BALL).write_text(json.dumps(notebook))
    (lessons / "notebooks/.gamekit-progress.json").write_text("PRIVATE")
    (lessons / "notebooks/marks.csv").write_text("Ola,5")
    course = read_course(lessons, None, True)
    assert not any(b"PRIVATE" in content for content in course.files.values())
    assert course.added == ["notebooks/marks.csv"]


@pytest.mark.parametrize(("options", "has_answers"), [("", 0), ("--no-solutions", 0), ("--solutions", 1)])
def test_the_worked_answers_are_published_only_when_asked_for(tmp_path, monkeypatch, options, has_answers):
    def only_the_answers(lessons, *_):
        return {file.name: b"" for file in lessons.glob("notebooks/solutions/01_*")}

    monkeypatch.setattr(building, "_site", only_the_answers)
    main(["site", str(tmp_path), *options.split()])
    assert len(held(tmp_path)) == has_answers


def test_bad_lessons_and_languages_are_named(lessons, tmp_path):
    with pytest.raises(UserError, match="--language can be: en, pl"):
        read_course(lessons, "polish", True)
    with pytest.raises(UserError, match="is not a copy of the lessons"):
        read_course(tmp_path / "nowhere", None, True)
    (lessons / "notebooks/mine.ipynb").write_text("{")
    with pytest.raises(UserError, match=r"mine\.ipynb cannot be read"):
        read_course(lessons, None, True)


def test_a_title_on_the_front_page_is_text():
    card = front_page.Card("07_a&b #1.ipynb", "<script>alert(1)</script>")
    page = front_page.page(front_page.Shelf([card], [], [card]), {"en": "index.html"}).decode()
    assert "<script>alert" not in page and "?path=notebooks/07_a%26b%20%231.ipynb" in page


def test_without_jupyterlite_the_message_gives_the_command(monkeypatch):
    monkeypatch.setattr(lite, "jupyter_path", lambda _name: [])
    with pytest.raises(UserError, match=r'-m pip install "\.\[web\]"'):
        lite.extension_folder(lite.KERNEL)


def test_a_port_that_is_taken_is_named(tmp_path):
    with server_for(tmp_path, 0) as first, pytest.raises(UserError, match="another with --port"):
        server_for(tmp_path, first.server_port)
