"""A game's link, from Share to the page that opens it."""

import base64
import hashlib
import io
import json
from functools import partial

import pytest
from PIL import Image
from playwright.sync_api import expect

from gamekit.export.game_archive import digest
from gamekit.export.html_file import _pack
from gamekit.export.link import LONGEST_FRAGMENT, link_to, shipped_files
from gamekit.export.source import read_source
from gamekit.export.subprocess_job import SubprocessJob
from tests.harness.browser import PHONE
from tests.harness.cells import NOTEBOOKS
from tests.harness.exports import files_in, opened
from tests.harness.game_links import PlayerInFrame, archive, content_of, fragment_of, scanned
from tests.harness.ipad import AS_AN_IPAD, check_sound_and_full_screen
from tests.harness.server import wait_until
from tests.harness.site import SiteLab
from tests.harness.visits import BALL, in_polish, keep_picture, offline_page, score_a_ball

pytestmark = pytest.mark.slow

START = "00_start_here.ipynb"
MARKUP = "<img src=x onerror=alert(1)> Żółw"
CELLS = [
    "from gamekit import Game, set_language\nfrom helper import STEP\nset_language('pl')",
    "def start(world):\n    world.best = world.load('best', 0)",
    "def click(world, mouse):\n    world.best += STEP\n    world.save('best', world.best)",
    "def draw(world, screen):  # </pre><img src=x>\n    screen.image(0, 0, 99, 99, 'art/star.svg')\n"
    "    screen.image(99, 0, 99, 99, 'me.png')\n    screen.text(320, 200, f'best {world.best}')",
    "def key(world, name):\n    world.jump = name == 'w' or world.axis('left', 'right')",
    "game = Game(start, draw, click=click, key=key)",
]
HELPER = 'STEP = 1\nWORDS = """ż\\n""" + ""'


def test_the_falling_ball_plays_from_a_link_on_a_phone(browser, site):
    ball = SubprocessJob(partial(_pack, read_source(NOTEBOOKS / BALL))).wait(60)
    link = link_to(ball, site.url, {*map(digest, shipped_files().values())})
    with offline_page(browser, **PHONE) as page:
        page.add_init_script(AS_AN_IPAD)
        page.goto(link)
        expect(page.locator("h1")).to_have_text(ball.title)
        keep_picture(page, "link-offer")
        assert [path for path, _ in site.take_sizes()] == ["play/"]
        page.get_by_role("button", name="Play").tap()
        check_sound_and_full_screen(game := PlayerInFrame(page))
        score_a_ball(game)
        keep_picture(page, "link-phone")
        assert page.evaluate("document.documentElement.scrollWidth") == PHONE["viewport"]["width"]
    assert site.missing == []


def test_a_link_finds_the_sites_puzzle_whichever_line_ends_it_was_made_with(browser, site):
    name, puzzle = next(each for each in shipped_files().items() if each[0].endswith(".json"))
    on_windows = puzzle.replace(b"\n", b"\r\n")
    cells = ["from gamekit import Game", f"size = len(open({name!r}, 'rb').read())"]
    cells += ["Game(lambda world: None, lambda world, screen: screen.text(99, 99, f'{size} bytes'))"]
    written = archive(*cells, files={name: on_windows}).written(left_out={digest(puzzle)})
    # As an older gamekit named it.
    older = written.replace(digest(puzzle).encode(), hashlib.sha256(on_windows).hexdigest()[:8].encode())
    assert older != written
    with offline_page(browser) as page:
        page.goto(f"{site.url}play/#{fragment_of(older)}")
        page.get_by_role("button", name="Play").click()
        PlayerInFrame(page).wait_for_text(f"{len(puzzle)} bytes")


def test_a_bad_link_is_explained_and_a_mangled_one_still_opens(browser, site):
    content = archive("pass", title="Whole", files={"a.txt": b"abc"}).written()
    whole, head = fragment_of(content), json.loads(archive().written())
    misshapen = [{"cells": [1]}, {"size": [9, 1e9]}, {"name": "a; b"}, {"modules": {"../a.py": ""}}]
    bad = {
        "no game in this link": [""],
        "damaged or cut off": [
            *(whole[:cut] for cut in (2, 40, -1)),
            whole[:30] + "AB"[whole[30] == "A"] + whole[31:],
            *("section-2", "%E0%A4", fragment_of(b"[]\n"), fragment_of(content[:-1])),
            *(fragment_of(json.dumps(head | each).encode() + b"\n") for each in misshapen),
        ],
        "newer gamekit": [fragment_of(content, version=2), "17-any_thing"],
        "too large": ["1-" + "A" * LONGEST_FRAGMENT, "1-" + "A" * 1_000_000, fragment_of(bytes(30_000_000))],
    }
    with offline_page(browser) as page:
        for number, (message, fragment) in enumerate((m, each) for m, all in bad.items() for each in all):
            page.goto(f"{site.url}play/?visit={number}#{fragment}")
            expect(page.locator("#problem")).to_contain_text(message)
            assert page.get_by_role("button").count() == 0
        keep_picture(page, "link-refused")
        for number, fragment in enumerate([whole.lower(), f"{whole}).", f"{whole[:50]}%0D%0A{whole[50:]}"]):
            page.goto(f"{site.url}play/?mangled={number}#{fragment}")
            expect(page.locator("h1")).to_have_text("Whole")

        for name in ("sitecustomize.py", "../../mine.txt", "/mine.txt", "page.HTML", "a/.bashrc"):
            page.goto("about:blank")
            page.goto(link_to(archive(files={name: b""}), site.url, ()))
            page.get_by_role("button", name="Download as a notebook").click()
            expect(page.locator("#problem")).to_contain_text(f"because of its file {name}")
        page.goto(f"{site.url}play/?game=<b>")
        expect(page.locator("#problem")).to_have_text("This site has no game called <b>.")
    with offline_page(browser, locale="pl-PL") as page:
        page.goto(f"{site.url}play/#{whole[:40]}")
        expect(page.locator("#problem")).to_contain_text("uszkodzony")


def test_a_link_is_changed_in_the_sandbox_then_downloaded_and_shared_on(browser, site, tmp_path):
    picture, star = io.BytesIO(), shipped_files()["art/star.svg"]
    Image.new("RGB", (9, 9), "green").save(picture, "PNG")
    files, modules = {"art/star.svg": star, "me.png": picture.getvalue()}, {"helper.py": HELPER}
    game = archive(*CELLS, title=MARKUP, name="game", language="pl", files=files, modules=modules)
    with offline_page(browser) as page:
        page.goto(link_to(game, site.url, {digest(star)}))
        expect(page.locator("h1")).to_have_text(MARKUP)
        expect(page.get_by_role("link", name="Więcej gier")).to_have_attribute("href", f"{site.url}pl.html")
        page.get_by_text(in_polish("Read the code")).click()
        expect(page.locator("#code")).to_contain_text("# </pre><img src=x>")
        assert page.locator("img").count() == 0
        keep_picture(page, "link-polish")

        page.get_by_role("button", name=in_polish("Change it")).click()
        page.get_by_label("Komórka 4").fill(CELLS[3].replace("star.svg", "face-happy.svg"))
        cell = page.get_by_label("Komórka 3")
        cell.fill("def click(world, mouse)")
        cell.press("Shift+Enter")
        error = page.frame_locator("iframe").locator("#error")
        expect(error).to_contain_text("def click(world, mouse)\nSyntaxError", timeout=180_000)
        mistaken = page.url
        cell.fill("def click(world, mouse):")
        cell.press("Enter")
        cell.press_sequentially("world.best += 7 * STEP\nworld.save('best', world.best)")
        cell.press("Shift+Enter")
        expect(page.get_by_label("Nowy link:")).not_to_have_value(mistaken)
        PlayerInFrame(page).click(300, 300)
        wait_until(lambda: "gamekit.link." in page.evaluate("Object.keys(localStorage).join()"))
        expect(page.locator("#how")).to_have_text("Klawisze: ← → W")
        keep_picture(page, "link-change")
        assert page.get_by_label("Nowy link:").input_value() == page.url
        assert star not in content_of(page.url) and content_of(page.url).endswith(files["me.png"])

        page.reload()
        page.locator("#play").click()
        PlayerInFrame(page).wait_for_text("best 7")
        assert len(PlayerInFrame(page).picture.images) == 2
        page.get_by_role("button", name=in_polish("Change it")).click()
        with page.expect_download() as download:
            page.get_by_role("button", name=in_polish("Download as a notebook")).click()
        download.value.save_as(notebook := tmp_path / download.value.suggested_filename)
        assert page.evaluate("indexedDB.databases()") == []

        lab = SiteLab(page, site.url, f"pl/{START}")
        page.locator(".lm-MenuBar-item", has_text="Plik").click()
        expect(page.locator(".lm-Menu-itemLabel").get_by_text("Pobierz", exact=True)).to_be_visible()
        page.keyboard.press("Escape")
        lab.upload(notebook)
        share = lab.open(f"pl/{notebook.name}").control(in_polish("Share"))
        keep_picture(page, "link-notebook")
        helper = lab.contents("get", "notebooks/pl/helper.py", {"content": True, "format": "base64"})
        assert base64.b64decode(helper["content"]).decode() == HELPER
        with page.expect_download(timeout=180_000) as download:
            share.click()
        link = page.locator(".gamekit-link input").input_value()
        keep_picture(page, "link-share-site")
        assert scanned(Image.open(io.BytesIO(page.screenshot()))) == [link]
        assert link.startswith(f"{site.url}play/#1-") and star not in content_of(link)
        download.value.save_as(tmp_path / "mine.html")
        assert set(files_in((tmp_path / "mine.html").read_bytes())) == {
            "art/face-happy.svg",
            "me.png",
            *modules,
        }
        assert lab.page_errors == []

        player = opened(page, (tmp_path / "mine.html").as_uri())
        player.click(300, 300)
        player.wait_for_text("best 7")


def test_a_sites_own_game_says_which_keys_to_use_and_links_to_its_notebook(browser, site):
    with offline_page(browser, **PHONE) as page:
        page.goto(f"{site.url}play/?game=pl/starters/pong")
        PlayerInFrame(page)
        expect(page.locator("#how b")).to_have_text(["W", "S", "↑", "↓"])
        address = f"{site.url}lab/index.html?path=notebooks%2Fpl%2Fstarters%2Fpong.ipynb"
        expect(page.get_by_role("link", name=in_polish("Change it"))).to_have_attribute("href", address)
        keep_picture(page, "play-own-game")
