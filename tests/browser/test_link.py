"""A game's link, from Share to the page that opens it."""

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
from tests.harness.server import wait_until
from tests.harness.site import SUB_PATH, SiteLab
from tests.harness.visits import BALL, in_polish, keep_picture, offline_page, score_a_ball

pytestmark = pytest.mark.slow

MARKUP = "<img src=x onerror=alert(1)> Żółw"
CELLS = [
    "from gamekit import Game, set_language\nfrom helper import STEP\nset_language('pl')",
    "open('ran.txt', 'w').close()",
    "def start(world):\n    world.best = world.load('best', 0)",
    "def click(world, mouse):\n    world.best += STEP\n    world.save('best', world.best)",
    "def draw(world, screen):  # </pre><img src=x>\n    screen.image(0, 0, 99, 99, 'art/star.svg')\n"
    "    screen.image(99, 0, 99, 99, 'me.png')\n    screen.text(320, 200, f'best {world.best}')",
    "game = Game(start, draw, click=click)",
]
STORED = """async (site) => {
    const result = (request) => new Promise((done) => (request.onsuccess = () => done(request.result)));
    const database = await result(indexedDB.open(`JupyterLite Storage - ${site}`));
    return result(database.transaction("files").objectStore("files").getAll());
}"""


def test_the_falling_ball_plays_from_a_link_on_a_phone(browser, site):
    ball = SubprocessJob(partial(_pack, read_source(NOTEBOOKS / BALL))).wait(60)
    link = link_to(ball, site.url, {*map(digest, shipped_files().values())})
    with offline_page(browser, **PHONE) as page:
        page.goto(link)
        expect(page.locator("h1")).to_have_text(ball.title)
        keep_picture(page, "link-offer")
        assert [path for path, _ in site.take_sizes()] == ["play/"]
        page.get_by_role("button", name="Play").tap()
        score_a_ball(PlayerInFrame(page))
        keep_picture(page, "link-phone")
        assert page.evaluate("document.documentElement.scrollWidth") == PHONE["viewport"]["width"]
    assert site.missing == []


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

        for name in ("sitecustomize.py", "../../../../../mine.txt", "/mine.txt", "page.HTML"):
            page.goto("about:blank")
            page.goto(link_to(archive(files={name: b""}), site.url, ()))
            page.get_by_role("button", name="Open as a notebook").click()
            expect(page.locator("#problem")).to_contain_text(f"because of its file {name}")
        page.goto(f"{site.url}play/?game=<b>")
        expect(page.locator("#problem")).to_have_text("This site has no game called <b>.")
    with offline_page(browser, locale="pl-PL") as page:
        page.goto(f"{site.url}play/#{whole[:40]}")
        expect(page.locator("#problem")).to_contain_text("uszkodzony")


class LabFromLink(SiteLab):
    def visit(self, link):
        self.page.goto(link)
        expect(self.page.locator("h1")).to_have_text(MARKUP)
        self.page.get_by_text(in_polish("Read the code")).click()
        expect(self.page.locator("#code")).to_contain_text("# </pre><img src=x>")
        assert self.page.locator("img").count() == 0
        keep_picture(self.page, "link-polish")
        open_as_notebook(self.page)
        self._wait_for_notebook("shared/mine/mine.ipynb")
        self.wait_for_kernel()

    def listed(self, folder):
        return {each["name"] for each in self.contents("get", folder, {"content": True})["content"]}


def open_as_notebook(page):
    page.get_by_role("button", name=in_polish("Open as a notebook")).click()
    page.wait_for_url("**/lab/**")


def test_a_link_opens_as_a_notebook_which_is_changed_and_shared_on(browser, site, tmp_path):
    picture, star = io.BytesIO(), shipped_files()["art/star.svg"]
    Image.new("RGB", (9, 9), "green").save(picture, "PNG")
    files, modules = {"art/star.svg": star, "me.png": picture.getvalue()}, {"helper.py": "STEP = 1"}
    game = archive(*CELLS, title=MARKUP, name="game", language="pl", files=files, modules=modules)
    with offline_page(browser) as page:
        lab = LabFromLink(page, site.url, link_to(game, site.url, {digest(star)}))
        expect(page.locator(".lm-MenuBar")).to_contain_text("Uruchom")
        keep_picture(page, "link-notebook")
        assert lab.listed("notebooks/shared/mine") == {"mine.ipynb", "me.png", "art"}
        assert {BALL, "shared"} <= lab.listed("notebooks")

        share = lab.run_all().control(in_polish("Share"))
        assert "ran.txt" in lab.listed("notebooks/shared/mine")
        lab.run_cell("def click", replace=("+= STEP", "+= 7 * STEP"))
        with page.expect_download(timeout=180_000) as download:
            share.click()
        link = page.locator(".gamekit-link input").input_value()
        keep_picture(page, "link-share-site")
        assert scanned(Image.open(io.BytesIO(page.screenshot()))) == [link]
        assert link.startswith(f"{site.url}play/#1-") and star not in content_of(link)
        download.value.save_as(tmp_path / "mine.html")
        assert set(files_in((tmp_path / "mine.html").read_bytes())) == {*files, *modules}
        assert lab.page_errors == []
        lab.save()

        for best in (0, 7):
            page.goto("about:blank")
            page.goto(link)
            page.locator("#play").click()
            player = PlayerInFrame(page)
            player.wait_for_text(f"best {best}")
            assert len(player.picture.images) == 2
            player.click(300, 300)
            wait_until(lambda: "gamekit.link." in page.evaluate("Object.keys(localStorage).join()"))

        before = page.evaluate(STORED, SUB_PATH)
        page.route("**/lab/**", lambda route: route.fulfill(body="JupyterLite is slow to start."))
        open_as_notebook(page)
        after = page.evaluate(STORED, SUB_PATH)
        assert [entry for entry in after if "shared/mine-2" not in entry["path"]] == before
        assert page.url.endswith("mine-2%2Fmine.ipynb")

        player = opened(page, (tmp_path / "mine.html").as_uri())
        player.click(300, 300)
        player.wait_for_text("best 7")
