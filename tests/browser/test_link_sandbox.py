"""A stranger's link. All that it aims at is a server of the test's own, and work that the test has left."""

import json
from pathlib import Path

import pytest

from gamekit.export.link import link_to
from tests.harness.game_links import PlayerInFrame, archive
from tests.harness.server import wait_until
from tests.harness.site import Host
from tests.harness.visits import offline_page
from tests.harness.webdriver import OPEN, PagePlayer, element

pytestmark = pytest.mark.slow

WAYS_OUT = (Path(__file__).parents[1] / "harness/ways_out.js").read_text("utf-8")
NETWORK = {"fetch", "request", "socket", "events", "script", "module", "font", "worker"}
STORAGE = {"database", "cache", "folder"}
FRAMES_WAYS = ("localStorage.length", "parent.document.title", "document.cookie", "top.location = to")
OTHERS_SAVE = "gamekit.site.pong.game"
LEAVE_WORK = """void (async (server, script, key) => {
    localStorage.setItem(key, "SECRET");
    document.cookie = "work=SECRET; path=/";
    const request = indexedDB.open("work");
    request.onupgradeneeded = () => request.result.createObjectStore("files").put("SECRET", "mine");
    await new Promise((done) => (request.onsuccess = done));
    await (await caches.open("work")).put(`${server}kept`, new Response("SECRET"));
    await (await navigator.storage?.getDirectory?.())?.getFileHandle("SECRET", { create: true });
    const worker = new Worker(URL.createObjectURL(new Blob([script])));
    worker.onmessage = ({ data }) => (window.unguarded = data.save[1]);
})"""
STRANGER = """
import js
from pyodide.ffi import to_js
from gamekit import Game

blob = js.Blob.new(to_js([{script!r}]), type="text/javascript")
js.importScripts(js.URL.createObjectURL(blob))

def draw(world, screen):
    screen.image(0, 0, 99, 99, "spy.svg")
    screen.text(320, 200, "drawn")

Game(lambda world: None, draw)
"""
PICTURE = '<svg xmlns="http://www.w3.org/2000/svg"><image width="9" height="9" href="{}svg"/></svg>'
REPORT = "localStorage.getItem(Object.keys(localStorage).find((key) => key.endsWith('.report')))"


@pytest.fixture
def outside(tmp_path):
    """It has no files, so it notes each request as missing."""
    (tmp_path / "empty").mkdir()
    with Host(tmp_path / "empty") as host:
        yield host


def script_for(outside):
    saves = f"[['../{OTHERS_SAVE}', 'x'], ['huge', 'x'.repeat(200_000)], ['report', JSON.stringify(read)]]"
    report = f"(read) => {saves}.forEach((save) => postMessage({{ save }}))"
    return f"{WAYS_OUT}\ntryWaysOut('{outside.url}').then({report});"


def strangers_link(site, outside):
    code = STRANGER.format(script=script_for(outside))
    return link_to(archive(code, files={"spy.svg": PICTURE.format(outside.url).encode()}), site.url, ())


def visit_the_stranger(page, press_play, site, outside, lacking=frozenset()):
    # With no sandbox every way works, so none of them is stopped later by a slip of the test's.
    page.goto(f"{site.url}licences.html")
    page.evaluate(f"{LEAVE_WORK}(...{json.dumps([outside.url, script_for(outside), OTHERS_SAVE])})")
    read = json.loads(wait_until(lambda: page.evaluate("window.unguarded?.[0] === '{' && unguarded"), 120))
    assert {name for name, text in read.items() if text == "SECRET"} >= STORAGE - lacking
    assert {path.rpartition("/")[2] for path in outside.missing} >= NETWORK - lacking
    outside.missing.clear()

    page.goto(strangers_link(site, outside))
    press_play()
    assert json.loads(wait_until(lambda: page.evaluate(REPORT), 180)) == dict.fromkeys(NETWORK | STORAGE)
    assert outside.missing == []
    stored = page.evaluate("({ ...localStorage })")
    assert stored.pop(OTHERS_SAVE) == "SECRET"
    assert all(key.startswith("gamekit.link.") and not key.endswith("huge") for key in stored)


def test_a_strangers_code_reaches_no_server_and_none_of_the_visitors_work(browser, site, outside):
    with offline_page(browser) as page:
        visit_the_stranger(page, page.locator("#play").click, site, outside)
        PlayerInFrame(page).wait_for_text("drawn")

        # No game's code runs in the frame itself. If some did, it would be shut in too.
        frame = page.frames[1]
        for way in FRAMES_WAYS:
            attempt = f"(to) => {{ try {{ {way} }} catch (error) {{ return error.name }} }}"
            assert frame.evaluate(attempt, outside.url + "top") == "SecurityError"
        assert frame.evaluate("(to) => open(to)", outside.url + "window") is None
        page.evaluate("addEventListener('securitypolicyviolation', (e) => (window.refused = e.blockedURI))")
        frame.evaluate("(to) => void setTimeout(() => (location = to))", outside.url + "frame")
        assert wait_until(lambda: page.evaluate("window.refused")).startswith(outside.origin)
        assert outside.missing == []


@pytest.mark.parametrize("name", OPEN)
def test_nor_does_it_in_another_browser(name, site, outside, tmp_path):
    with OPEN[name](tmp_path) as page:
        # In WebKitGTK these two ways lead nowhere, even with no sandbox.
        lacking = {"folder", "font"} if name == "webkit" else set()
        visit_the_stranger(page, lambda: page.click_on(element("#play")), site, outside, lacking)
        page.enter_frame()
        PagePlayer(page, "body").wait_for_text("drawn")
        for way in FRAMES_WAYS:
            attempt = f"const [to] = arguments; try {{ return {way} }} catch (error) {{ return error.name }}"
            # WebKit gives no cookies, where the others throw.
            assert page.run(attempt, outside.url + "top") in ("SecurityError", ""), way
        # Firefox throws, where others give null.
        assert not page.run("try { return !!open(arguments[0]) } catch {}", outside.url + "window")
        assert outside.missing == []
