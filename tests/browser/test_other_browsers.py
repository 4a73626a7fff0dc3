"""WebKit and Firefox. test_link_sandbox.py tries a link's sandbox in both."""

import json

import pytest
from openpyxl import load_workbook

from gamekit.export.html_file import export
from gamekit.export.source import read_source
from gamekit.teaching.record import RECORD
from tests.harness.cells import NOTEBOOKS
from tests.harness.classes import as_bytes, handed_in, notebook_of, write_files
from tests.harness.commands import GAMEKIT, Running
from tests.harness.installs import run
from tests.harness.lab import KERNEL
from tests.harness.my_work import files_of, zip_of
from tests.harness.projects import hand_in_of, project_of
from tests.harness.server import free_port
from tests.harness.visits import (
    ASTRONAUTS,
    BALL,
    GOES,
    WORDS,
    choose_run_all,
    keep_picture,
    score_a_ball,
    solve_the_words,
)
from tests.harness.webdriver import DELETE, ENTER, ESCAPE, HOME, OPEN, RIGHT, SHIFT, PagePlayer, element

pytestmark = pytest.mark.slow

NOTE_ERRORS = "window.errors = []; addEventListener('error', ({ message }) => errors.push(message))"
MY_WORK, NEWS = element(".gamekit-my-work"), ".gamekit-dialog fieldset:enabled .gamekit-news"


def browsers(*in_ci):
    """A test runs in both. `.ci/run` has time only for those that are named."""
    cases = [pytest.param(name, marks=() if name in in_ci else pytest.mark.extended) for name in OPEN]
    return pytest.mark.parametrize("page", cases, indirect=True)


@pytest.fixture
def page(request, tmp_path_factory):
    with OPEN[request.param](tmp_path_factory.mktemp(request.param)) as opened:
        yield opened


def start_on_the_site(page, site, lesson):
    page.goto(f"{site.url}lab/?path=notebooks/{lesson}")
    page.run(NOTE_ERRORS)
    return run_all(page)


def run_all(page):
    choose_run_all(page, page.click_on)
    game = PagePlayer(page)
    page.find(element(".gamekit-mark:is([data-state=unsolved], [data-state=solved])"))
    return game


def solve_the_first_challenge(page):
    page.click_until(element(".cm-line", "RADIUS = 60"), "!!document.activeElement.closest('.cm-editor')")
    page.keys(HOME + RIGHT * len("RADIUS = ") + DELETE + "9")
    page.keys(ENTER, holding=SHIFT)
    page.find("document.querySelector('.gamekit-mark[data-state=solved]')")


def save_work(page, folder):
    page.click_on(MY_WORK)
    return page.download(element(".gamekit-dialog button", "Save my work"), folder)


def printed_by(page, code):
    script = f"""const request = {KERNEL}.requestExecute({{ code: arguments[0] }}), texts = [];
        request.onIOPub = ({{ content }}) => texts.push(content.text ?? content.evalue);
        return request.done.then(() => texts.join(""))"""
    return page.run(script, code)


def marks_of(page, site, hand_in):
    """Its row's pupil, and how many challenges it has solved."""
    page.goto(f"{site.url}teacher/")
    page.choose_file("#hand-ins input", hand_in)
    workbook = page.download(element("#hand-ins button", "Download the marks"), hand_in.parent)
    keep_picture(page, f"{page.name}-marks")
    [_, row] = load_workbook(workbook).worksheets[0].values
    return row[0], row[2]


@browsers("webkit", "firefox")
def test_a_pupil_plays_asks_why_solves_a_challenge_and_saves_on_the_site(page, site, tmp_path):
    game = start_on_the_site(page, site, BALL)
    score_a_ball(game)
    page.keys(ESCAPE)
    assert len(game.colors) > 10
    page.click_on(element(".gamekit-panel .jupyter-button", "Rewind"))
    value = element(".gamekit-inspector tr", "world.score") + "?.querySelector('button')"
    page.click_until(value, element(".gamekit-marked", "world.score = world.score + points"))
    solve_the_first_challenge(page)
    keep_picture(page, f"{page.name}-site")

    assert b"RADIUS = 90" in files_of(save_work(page, tmp_path))[f"notebooks/{BALL}"]
    page.find(element(NEWS, "is in your downloads"))
    (tmp_path / "home.zip").write_bytes(zip_of({"notebooks/żółw.py": "SIZE = 7"}))
    page.choose_file(".gamekit-dialog input[type=file]", tmp_path / "home.zip")
    page.find(element(NEWS, "Opened: żółw.py"))
    # Python fetches a library with a blocking request, which the service worker must answer without its help.
    assert printed_by(page, "import segno; print(segno.__name__)") == "segno\n"
    assert printed_by(page, "import comm; comm.get_comm_manager().get_comm('of a closed widget')") == ""
    # WebKit runs Pyodide's finalizers while Python waits for a file, unless they are put off.
    assert [each for each in page.evaluate("errors") if "GIL" in each] == []


@browsers("webkit", "firefox")
def test_an_exported_file_plays_from_the_disk(page, tmp_path):
    (tmp_path / "game.html").write_bytes(export(read_source(NOTEBOOKS / BALL)).html)
    assert (tmp_path / "game.html").stat().st_size <= 7_000_000
    page.goto((tmp_path / "game.html").as_uri())
    game = PagePlayer(page, "body")
    score_a_ball(game)
    assert len(game.colors) > 10
    keep_picture(page, f"{page.name}-export")


@browsers("webkit")
def test_the_teachers_page_marks_a_hand_in(page, site, tmp_path):
    (tmp_path / BALL).write_bytes(as_bytes(handed_in(notebook_of(solved=[1, 2]), "Ola Żak")))
    assert marks_of(page, site, tmp_path / BALL) == ("Ola Żak", 2)


@browsers()
def test_work_is_handed_in_opened_by_someone_else_and_run_with_no_network(page, site, tmp_path):
    start_on_the_site(page, site, BALL)
    solve_the_first_challenge(page)
    page.click_on(element(".gamekit-hand-in button"))
    page.click_on(element(".gamekit-hand-in-dialog input"))
    page.keys("Ola Żak")
    hand_in = page.download(element(".gamekit-hand-in-dialog button", "Download"), tmp_path)
    page.keys(ESCAPE)
    saved = save_work(page, tmp_path)
    assert json.loads(files_of(saved)[f"notebooks/{RECORD}"])["challenges"]
    page.keys(ESCAPE)

    page.click_on(element(".gamekit-top button", "Not me"))
    page.click_on(element(".gamekit-dialog input"))
    page.keys("Jan" + ENTER)
    page.find(element(".cm-line", "RADIUS = 60"))
    # A driver would dismiss the question of whose work this is.
    page.run("window.confirm = () => true")
    page.click_on(MY_WORK)
    page.choose_file(".gamekit-dialog input[type=file]", saved)
    page.find(element(NEWS, f"Opened: {BALL}"))

    site.is_down = True
    page.goto(f"{site.url}lab/?path=notebooks/{BALL}")
    page.click_on(element(".gamekit-dialog button", "Jan"))
    page.find(element(".cm-line", "RADIUS = 90"))
    score_a_ball(run_all(page))
    site.is_down = False
    assert marks_of(page, site, hand_in) == ("Ola Żak", 1)


@browsers()
def test_share_on_the_site_gives_a_file_and_a_link_that_play(page, site, tmp_path):
    solve_the_words(start_on_the_site(page, site, WORDS))
    file = page.download(element(".gamekit-panel .jupyter-button", "Share"), tmp_path)
    page.goto(page.wait_for(element(".gamekit-link input") + "?.value"))
    page.click_on(element("#play"))
    page.enter_frame()
    solve_the_words(PagePlayer(page, "body"))
    keep_picture(page, f"{page.name}-link")
    page.goto(file.as_uri())
    solve_the_words(PagePlayer(page, "body"))


@browsers()
def test_an_arcade_plays_from_the_disk(page, tmp_path):
    write_files(tmp_path / "7a", hand_in_of(project_of(more=["A = 1"]), "Kasia Kot"))
    run(*GAMEKIT, "arcade", "7a", cwd=tmp_path)
    page.goto((tmp_path / "arcade.html").as_uri())
    page.click_on(element(".game-card button"))
    page.enter_frame()
    game = PagePlayer(page, "body")
    game.play()
    assert game.picture.images
    keep_picture(page, f"{page.name}-arcade")


@pytest.fixture(scope="module")
def lab(tmp_path_factory):
    command = (*GAMEKIT, "lab", "--no-browser", f"--port={free_port()}")
    with Running(tmp_path_factory.mktemp("lab"), *command) as started:
        yield started


@pytest.mark.parametrize(
    ("page", "lesson"),
    [
        pytest.param(name, lesson, marks=() if (name, lesson) == ("firefox", WORDS) else pytest.mark.extended)
        for name in OPEN
        for lesson in (BALL, ASTRONAUTS, WORDS)
    ],
    indirect=["page"],
)
def test_a_lesson_plays_in_jupyterlab(page, lab, lesson):
    workspace = f"{lab.origin}/lab/workspaces/{page.name}-{lesson[:2]}"
    page.goto(f"{workspace}/tree/notebooks/{lesson}?token={lab.token}")
    game = run_all(page)
    GOES[lesson](game)
    keep_picture(page, f"{page.name}-{lesson}")
    assert len(game.colors) > 10
    assert page.evaluate("document.querySelectorAll('.lm-Menu, .gamekit-error').length") == 0
