"""`gamekit play`: the three games alone."""

import nbformat
import pytest

from gamekit.classroom.lessons import copy_missing
from tests.harness.commands import GAMEKIT, Running, fetch
from tests.harness.exports import script
from tests.harness.player import Player
from tests.harness.server import free_port, wait_until
from tests.harness.visits import ASTRONAUTS, BALL, GOES, WORDS, in_polish, keep_picture, offline_page

pytestmark = pytest.mark.slow

PROJECTOR = {"viewport": {"width": 1280, "height": 720}}


def play(home, *arguments):
    return Running(home, *GAMEKIT, "play", "--no-browser", f"--port={free_port()}", *arguments)


@pytest.fixture(scope="module")
def arcade(tmp_path_factory):
    with play(tmp_path_factory.mktemp("play")) as running:
        yield running


@pytest.fixture(scope="module")
def page(browser, arcade):
    with offline_page(browser, **PROJECTOR) as opened:
        yield opened


def test_the_menu_shows_the_three_games_with_their_pictures(arcade, page):
    page.goto(arcade.address)
    keep_picture(page, "play-menu")
    assert page.locator("a strong").all_inner_texts() == [
        "Falling ball",
        "Astronauts vs aliens",
        "Word search",
    ]
    assert page.evaluate("[...document.images].map((image) => image.naturalWidth > 0)") == [True] * 3


@pytest.mark.parametrize("lesson", GOES)
def test_a_game_fills_the_screen_plays_and_ends_its_kernel_on_leaving(arcade, page, lesson):
    page.goto(arcade.address)
    page.locator(f"a[href$='{lesson}']").click()
    game = Player(page.locator(".gamekit"))
    GOES[lesson](game)
    keep_picture(page, f"play-{lesson}")
    assert game.canvas.bounding_box()["height"] > 0.7 * 720
    restart = game.control("Restart").bounding_box()
    assert restart["y"] + restart["height"] <= 720
    assert "def draw" not in page.content()
    assert len(arcade.kernels) == 1
    assert "eavesdropping" not in arcade.log
    page.get_by_role("link", name="All games").click()
    page.get_by_role("heading", name="Choose a game").wait_for()
    wait_until(lambda: not arcade.kernels)


def test_the_rewind_table_is_light_on_the_dark_page(arcade, page):
    page.goto(arcade.address)
    page.locator(f"a[href$='{BALL}']").click()
    Player(page.locator(".gamekit")).control("Rewind").click()
    for part in ("caption", "th", "td"):
        text = page.locator(f".gamekit-world {part}").first
        color = text.evaluate("text => getComputedStyle(text).color.match(/\\d+/g).slice(0, 3).map(Number)")
        assert min(color) > 200
    text.scroll_into_view_if_needed()
    keep_picture(page, "play-rewind")


def test_only_this_computer_can_connect_and_only_with_the_token(arcade):
    assert arcade.listens_on == {"127.0.0.1"}
    for path in ("/", f"/voila/render/{BALL}"):
        assert "/login" in fetch(arcade.origin + path)[1]


@pytest.mark.parametrize(
    "path",
    [f"render/solutions/{BALL}", f"files/{BALL}", "files/challenges/template.py", "render/no.ipynb"],
)
def test_nothing_but_the_games_is_served(arcade, path):
    assert fetch(f"{arcade.origin}/voila/{path}", arcade.token)[0] in (403, 404)


def test_a_teachers_own_folder_is_played_in_polish(browser, tmp_path, polish):
    folder = tmp_path / "klasa 7ż"
    copy_missing(folder)
    changes = {WORDS: ("sample.json", "animals.json"), ASTRONAUTS: ('= "moon"', "= MARS")}
    for lesson, change in changes.items():
        notebook = nbformat.read(folder / "notebooks" / lesson, 4)
        for cell in notebook.cells:
            cell.source = cell.source.replace(*change)
        nbformat.write(notebook, folder / "notebooks" / lesson)
    with play(tmp_path, folder, "--language", "pl") as arcade, offline_page(browser) as page:
        page.goto(arcade.address)
        keep_picture(page, "play-menu-pl")
        page.get_by_role("link", name=in_polish("Word search")).click()
        game = Player(page.locator(".gamekit"))
        game.wait_for_text("Animals")
        game.control(in_polish("Restart")).wait_for()
        page.get_by_role("link", name=in_polish("All games")).click()
        page.locator(f"a[href$='{ASTRONAUTS}']").click()
        page.get_by_text("name 'MARS' is not defined").wait_for()
        assert "Traceback" not in page.inner_text("body")
        keep_picture(page, "play-mistake")


def test_any_file_is_played_and_a_wrong_address_or_a_lost_server_is_told_in_its_language(browser, tmp_path):
    (tmp_path / "moja gra").mkdir()
    (tmp_path / "moja gra/helper.py").write_text("WORD = 'Hej'")
    file = script(tmp_path / "moja gra", draw="screen.text(99, 99, WORD)")
    code = file.read_text().replace("(start, draw)", "(start, draw, click=lambda world, mouse: None)")
    file.write_text(f"from gamekit import set_language\nfrom helper import *\nset_language('pl')\n{code}")
    with offline_page(browser) as page:
        with play(tmp_path, file) as arcade:
            page.goto(arcade.address, wait_until="commit")
            for wrong in ("/nothing", "/voila/render/helper.py", "/voila/render/no.ipynb"):
                assert page.goto(arcade.origin + wrong).status == 404
                assert page.locator("h1").inner_text() == in_polish("There is no game at this address")
            keep_picture(page, "play-404")
            page.get_by_role("link", name=in_polish("Go to the game")).click()
            game = Player(page.locator(".gamekit"))
            game.wait_for_text("Hej")
            assert game.root.locator(".gamekit-share").count() == 0
        game.click(99, 99)
        page.get_by_text(
            in_polish("The game has lost its server. Once that is back, reload the page.")
        ).wait_for()
        keep_picture(page, "play-lost")
