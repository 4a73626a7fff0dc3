"""The system's own Firefox, through WebDriver BiDi. Playwright can drive only a build of its own."""

import base64
import contextlib
import itertools
import json
import re
import shutil
import subprocess
from pathlib import Path
from types import SimpleNamespace

from websockets.sync.client import connect

from tests.harness.browser import LAPTOP
from tests.harness.player import Player
from tests.harness.server import SECONDS_TO_START, stop_process_tree, wait_until

NAMES = (
    "firefox-esr",
    "firefox",
    "/Applications/Firefox.app/Contents/MacOS/firefox",
    "C:/Program Files/Mozilla Firefox/firefox.exe",
)
BUTTONS = {"left": 0, "right": 2}
PREFERENCES = {
    # No name resolves, so neither Firefox nor a page reaches the internet.
    "network.dns.disabled": True,
    "network.proxy.type": 0,
    # A headless window never gets the focus otherwise.
    "focusmanager.testmode": True,
}


def find_firefox():
    return next(filter(None, map(shutil.which, NAMES)), None)


@contextlib.contextmanager
def open_firefox(profile):
    lines = (f"user_pref({json.dumps(name)}, {json.dumps(value)});" for name, value in PREFERENCES.items())
    (profile / "user.js").write_text("\n".join(lines))
    log = profile / "firefox.log"
    options = ["--headless", "--no-remote", "--remote-debugging-port=0", "--profile", str(profile)]
    with log.open("w") as stream:
        process = subprocess.Popen([find_firefox(), *options], stdout=stream, stderr=stream)
    try:
        found = wait_until(
            lambda: re.search(r"(ws://\S+)\n", log.read_text()), SECONDS_TO_START, log.read_text
        )
        with connect(f"{found[1]}/session", max_size=None, proxy=None, ping_interval=None) as socket:
            yield Firefox(socket)
    finally:
        stop_process_tree(process.pid)
        process.wait()


class Firefox:
    """One headless window of a laptop's size, with the drawing spy in it."""

    def __init__(self, socket):
        self._socket, self._numbers = socket, itertools.count(1)
        self._ask("session.new", capabilities={"alwaysMatch": {"unhandledPromptBehavior": "accept"}})
        self._tab = self._ask("browsingContext.create", type="tab")["context"]
        self._ask("browsingContext.setViewport", context=self._tab, **LAPTOP)
        spy = Path(__file__).with_name("spy.js").read_text("utf-8")
        self._ask("script.addPreloadScript", functionDeclaration=f"() => {{ {spy} }}")

    def goto(self, address):
        self._ask("browsingContext.navigate", context=self._tab, url=address, wait="complete")

    def evaluate(self, expression):
        answer = self._ask(
            "script.evaluate",
            expression=f"JSON.stringify(({expression}) ?? null)",
            target={"context": self._tab},
            awaitPromise=False,
        )
        assert answer["type"] == "success", answer
        return json.loads(answer["result"]["value"])

    def wait_for(self, expression):
        return wait_until(lambda: self.evaluate(expression), 120, lambda: expression)

    def click_on(self, element):
        """`element` is an expression that gives one, sooner or later."""
        box = self.wait_for(f"{element}?.getBoundingClientRect()")
        self.click(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)

    def click(self, x, y, button="left"):
        self.mouse(move(x, y), press(button), release(button))

    def mouse(self, *actions):
        source = {"type": "pointer", "id": "mouse", "actions": actions}
        self._ask("input.performActions", context=self._tab, actions=[source])

    def screenshot(self, path):
        path.write_bytes(
            base64.b64decode(self._ask("browsingContext.captureScreenshot", context=self._tab)["data"])
        )

    def _ask(self, method, **parameters):
        number = next(self._numbers)
        self._socket.send(json.dumps({"id": number, "method": method, "params": parameters}))
        while (answer := json.loads(self._socket.recv(timeout=120))).get("id") != number:
            pass
        assert answer["type"] == "success", answer
        return answer["result"]


def move(x, y):
    return {"type": "pointerMove", "x": round(x), "y": round(y)}


def press(button):
    return {"type": "pointerDown", "button": BUTTONS[button]}


def release(button):
    return {"type": "pointerUp", "button": BUTTONS[button]}


class FirefoxPlayer(Player):
    """The game in the panel on Firefox's page."""

    OVERLAY = "document.querySelector('.gamekit-panel .gamekit-input-overlay')"
    CANVAS = "document.querySelector('.gamekit-panel canvas')"

    def __init__(self, firefox):
        self.page = firefox
        self._size = firefox.wait_for(f"{self.CANVAS}?.drawn?.size")
        self.wait_for_state("ready", "playing", "paused")

    @property
    def state(self):
        return self.page.evaluate(f"{self.OVERLAY}.dataset.state")

    @property
    def picture(self):
        drawn = self.page.evaluate(f"{self.CANVAS}.drawn")
        kinds = ("circles", "texts", "rects", "images")
        return SimpleNamespace(**{kind: [SimpleNamespace(**each) for each in drawn[kind]] for kind in kinds})

    def play(self):
        if self.state != "playing":
            self.click(20, 20)
        self.wait_for_state("playing")

    def on_page(self, x, y):
        box = self.page.evaluate(f"{self.CANVAS}.getBoundingClientRect()")
        return box["x"] + x * box["width"] / self._size[0], box["y"] + y * box["height"] / self._size[1]

    def click(self, x, y, button="left"):
        self.page.click(*self.on_page(x, y), button)

    def drag(self, start, end, button="left"):
        self.page.mouse(
            move(*self.on_page(*start)), press(button), move(*self.on_page(*end)), release(button)
        )

    def _side(self):
        return self.page.evaluate("document.querySelector('.gamekit-panel .gamekit-side').innerText")
