"""An exported game, opened from the disk with no network."""

import json
import wave

import pytest
from PIL import Image
from playwright.sync_api import expect

from gamekit.export.html_file import export
from gamekit.export.source import read_source
from tests.harness.browser import PHONE, new_page
from tests.harness.cells import NOTEBOOKS
from tests.harness.exports import bundle_of, notebook, opened
from tests.harness.game_links import content_of
from tests.harness.ipad import AS_AN_IPAD, check_sound_and_full_screen
from tests.harness.visits import keep_picture, solve_the_words

pytestmark = pytest.mark.slow

MESSY = [
    "game = Game(start, draw, update=update, click=click, key=key, pad=['left', 'space'])",
    "from gamekit import *\nfrom helper import twice\nset_language('pl')",
    "this is not Python (",
    "%%prun\nimport asyncio",
    "ONE = await asyncio.sleep(0.01, 1)",
    "def start(world):\n    world.score, world.look = 0, 'photo'\n    world.best = world.load('best', 0)",
    "def update(world, dt):\n    pass",
    "def click(world, mouse):\n    world.score += twice(ONE)\n    world.sound('beep.wav')\n"
    "    world.save('best', world.score)",
    "def key(world, name):\n    while name == 'space':\n        pass\n    world.score += 10",
    "def draw(world, screen):\n    screen.image(0, 0, 99, 99, f'{world.look}.jpg')\n"
    "    screen.text(320, 200, f'{world.score} of {world.best}', 'red')\n"
    "    world.score == 10 and world.scor",
]
ADD_HEADING = """() => void document.querySelector(".jp-NotebookPanel").gamekitPanel.notebook
    .model.sharedModel.addCell({ cell_type: "markdown", source: "# Never saved" })"""
COUNT_SOUNDS = """window.sounds = 0;
const start = AudioBufferSourceNode.prototype.start;
AudioBufferSourceNode.prototype.start = function (...values) { sounds++; start.apply(this, values) }"""


def exported(source, folder):
    (folder / "game.html").write_bytes(export(read_source(source)).html)
    return (folder / "game.html").as_uri()


def test_a_messy_polish_notebook_plays_on_a_phone(browser, tmp_path):
    Image.new("RGB", (9, 9), "green").save(tmp_path / "photo.jpg")
    with wave.open(str(tmp_path / "beep.wav"), "w") as sound:
        sound.setparams((1, 2, 8000, 0, "NONE", ""))
        sound.writeframes(bytes(1600))
    (tmp_path / "helper.py").write_text("def twice(n):\n    return 2 * n")
    address = exported(notebook(tmp_path / "mine.ipynb", "# <img src=x> Żółw", *MESSY), tmp_path)
    with new_page(browser, **PHONE) as page:
        asked = []
        page.on("request", lambda request: asked.append(request.url))
        page.add_init_script(COUNT_SOUNDS)
        page.add_init_script(AS_AN_IPAD)
        game = opened(page, address)
        assert page.title() == page.locator("h1").inner_text() == "<img src=x> Żółw"
        game.play()
        game.click(300, 300)
        page.locator(".gamekit-pad [data-key=left]").tap()
        game.wait_for_text("12 of 0")
        assert len(game.picture.images) == 1
        page.wait_for_function("() => sounds > 0 && localStorage.length > 0")
        page.get_by_role("button", name="Pauza").tap()
        game.wait_for_state("paused")
        page.locator("#restart").tap()
        game.wait_for_text("0 of 2")
        check_sound_and_full_screen(game)
        game = opened(page, address)
        game.wait_for_text("0 of 2")
        game.play()
        page.locator(".gamekit-pad [data-key=left]").tap()
        expect(game.error).to_contain_text("Czy chodziło o world.score?")
        page.locator("#restart").tap()
        expect(game.error).to_be_empty()
        game.play()
        page.locator(".gamekit-pad [data-key=space]").tap()
        expect(game.error).to_contain_text("nigdy się nie skończy")
        keep_picture(page, "export-phone")
        page.get_by_role("button", name="Zobacz kod").tap()
        expect(page.locator("#code")).to_contain_text("return 2 * n")
        keep_picture(page, "export-code")
        assert [url for url in asked if url != address and not url.startswith("blob:")] == []


def test_the_word_search_plays_with_its_puzzle_and_shows_the_licences(browser, tmp_path):
    with new_page(browser) as page:
        solve_the_words(opened(page, exported(NOTEBOOKS / "03_word_search.ipynb", tmp_path)))
        keep_picture(page, "export-words")
        page.get_by_role("button", name="Licences").click()
        for terms in (
            "Mozilla Public License",
            "Python Software Foundation",
            "MIT",
            "Redistribution and use",
        ):
            expect(page.locator("#licences")).to_contain_text(terms)

        # Pyodide runs in this worker only because the policy keeps it from finding out what kind it is.
        html = (tmp_path / "game.html").read_bytes()
        (tmp_path / "loose.html").write_bytes(html.replace(b"script-src ", b"script-src data: ", 1))
        page.goto((tmp_path / "loose.html").as_uri())
        expect(page.locator("#error")).to_contain_text("Classic web workers", timeout=120_000)


def test_share_downloads_the_game_as_its_cells_were_last_run(lab):
    game_cell = "game = Game(start, draw, update=update)\ngame.beside()"
    rules = [
        "from gamekit import Game, Thing, set_language\nset_language('pl')\nprint('SECRET')",
        "%%prun -q\nLOOK = 'missing.png'",
        "def start(world):\n    world.me = Thing(math.pi * 50, 90)\ndef update(world, dt):\n    pass",
        "def draw(world, screen):\n    screen.draw(world.me)\n    world.me.x < 0 and print(LOOK)",
    ]
    lab.write("import math, os\nos.environ['GAMEKIT_SITE'] = 'https://school.example'", *rules, game_cell)
    game = lab.game()
    share = game.control("Udostępnij")
    share.click()
    expect(game.notices).to_contain_text("missing.png", timeout=120_000)
    lab.run_cell(2, "%%prun -q\nLOOK = 'EDITED'")
    lab.page.evaluate(ADD_HEADING)
    with lab.page.expect_download(timeout=120_000) as download:
        share.click()
    expect(game.notices).to_contain_text(download.value.suggested_filename)
    keep_picture(lab.page, "export-share")
    link = lab.page.locator(".gamekit-link input").input_value()
    assert link.startswith("https://school.example/play/#1-")
    for inside in (bundle_of(download.value.path().read_bytes()), content_of(link)):
        assert b"EDITED" in inside and b"SECRET" not in inside and b"missing.png" not in inside
    shared = json.loads(content_of(link).partition(b"\n")[0])
    assert shared["title"] == "Never saved"
    assert shared["cells"][-1].startswith("game = Game(")
    lab.page.locator(".gamekit-link").get_by_text("Zamknij").click()
    assert share.bounding_box()["y"] == game.control("Od nowa").bounding_box()["y"]
