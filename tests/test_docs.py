"""The manual keeps up with the code."""

import re
from pathlib import Path

import pytest

from gamekit import Game, Screen, World
from gamekit.classroom.lessons import USUAL_FOLDER
from gamekit.engine.headless import Headless
from gamekit.lessons.originals import course_files
from gamekit.lessons.selection import Selection
from gamekit.teaching.record import read_record
from tests.harness.cells import ROOT, Cells

API = (ROOT / "docs/pupil/api.md").read_text("utf-8")
MANUAL = sorted((ROOT / "docs").rglob("*.md"))
PAGES = [
    ROOT / "README.md",
    ROOT / "CHANGELOG.md",
    ROOT / "deploy/README.md",
    ROOT / "course/README.md",
    *MANUAL,
]
SOURCES = [
    file.as_posix()
    for folder in ("gamekit", "course", "tests", "benchmarks")
    for file in (ROOT / folder).rglob("*")
    if file.suffix in (".py", ".js")
]


def prose(page):
    return re.sub(r"```.*?```", "", page.read_text("utf-8"), flags=re.DOTALL)


def links(page):
    return re.findall(r'(?:\]\(|src=")(?!http)([^)#"]*)#?([^)"]*)', prose(page))


def anchors(page):
    headings = re.findall(r"^#+ (.*)", prose(page), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("kind", [Game, Screen, World, Headless])
def test_the_api_page_has_every_public_name(kind):
    assert [name for name in vars(kind) if name[0] != "_" and not re.search(rf"[`.]{name}\b", API)] == []


def test_the_example_of_stepping_through_a_sort_draws_each_step():
    example = re.search(r"```python\n(.*?)```", (ROOT / "docs/pupil/why.md").read_text("utf-8"), re.DOTALL)[1]
    call = Cells(example.replace("\nstep_through(", "\ncall = step_through(")).call
    assert call.result == [1, 2, 3, 4, 5]
    assert {len(call.picture(index).shapes) for index in range(len(call.shown))} == {5}


def test_the_api_pages_game_plays():
    example = re.search(r"```python\n(.*?)```", API, re.DOTALL)[1]
    play = Cells(example.replace("\nGame(", "\ngame = Game(")).game.headless()
    play.click(300, 200)
    play.wait(5)
    assert play.ending == "You caught 1 bubbles!"


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.relative_to(ROOT).as_posix())
def test_every_link_leads_somewhere(page):
    for file, anchor in links(page):
        target = page.parent / file if file else page
        assert target.exists() and (not anchor or anchor in anchors(target)), f"{file}#{anchor}"


def test_the_index_has_every_page():
    index = ROOT / "docs/README.md"
    assert {*MANUAL} - {index.parent / file for file, _ in links(index)} == {index}


@pytest.mark.parametrize("page", sorted((ROOT / "docs/dev").glob("*.md")), ids=lambda page: page.name)
def test_the_files_that_a_developer_is_sent_to_exist(page):
    named = re.findall(r"`([\w/]+\.(?:py|js))`", prose(page))
    assert [name for name in named if not any(source.endswith(f"/{name}") for source in SOURCES)] == []


def test_the_pages_that_the_code_names_exist():
    texts = (Path(source).read_text("utf-8") for source in SOURCES)
    named = {page for text in texts for page in re.findall(r"docs/[\w/-]+\.md", text)}
    assert named and [page for page in named if not (ROOT / page).exists()] == []


def test_the_example_of_a_record_can_be_read(tmp_path):
    page = (ROOT / "docs/dev/lesson-folders.md").read_text("utf-8")
    (tmp_path / "record").write_text(re.search(r"```json\n(.*?)```", page, re.DOTALL)[1], "utf-8")
    assert read_record(tmp_path / "record").entry(("challenges.v3.falling_ball", 1)).tries == 2


@pytest.mark.parametrize(
    ("page", "before"),
    [
        ("docs/teacher/site.md", r"lab/index\.html\?path="),
        ("docs/teacher/classroom.md", r"\?urlpath=lab/tree/"),
        ("deploy/README.md", f"/hub/user-redirect/lab/tree/{USUAL_FOLDER}/"),
    ],
)
def test_each_route_has_a_link_for_each_of_a_pupils_lessons(page, before):
    given = course_files(Selection(solutions=False), "en")
    lessons = {name for name in given if re.fullmatch(r"notebooks/\d[^/]+\.ipynb", name)}
    assert len(lessons) >= 8
    assert lessons <= {*re.findall(rf"{before}(\S+\.ipynb)", (ROOT / page).read_text("utf-8"))}
