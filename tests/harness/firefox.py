"""The system's own Firefox, through WebDriver BiDi. Playwright can drive only a build of its own."""

import base64
import itertools
import json
import re
import shutil
import subprocess
from pathlib import Path
from types import SimpleNamespace

from websockets.sync.client import connect

from tests.harness.player import Player
from tests.harness.server import SECONDS_TO_START, stop_process_tree, wait_until

NAMES = (
    "firefox-esr",
    "firefox",
    "/Applications/Firefox.app/Contents/MacOS/firefox",
    "C:/Program Files/Mozilla Firefox/firefox.exe",
)
BUTTONS = {"left": 0, "right": 2}
# No name resolves, so that neither Firefox nor a page reaches the internet.
PREFERENCES = {"network.dns.disabled": True, "network.proxy.type": 0}


def find_firefox():
    return next(filter(None, map(shutil.which, NAMES)), None)


class Firefox:
    """One headless window of a laptop's size, with the drawing spy in it."""

    def __init__(self, profile):
        lines = (
            f"user_pref({json.dumps(name)}, {json.dumps(value)});" for name, value in PREFERENCES.items()
        )
        (profile / "user.js").write_text("\n".join(lines))
        self._log = profile / "firefox.log"
        self._numbers = itertools.count(1)
        options = ["--headless", "--no-remote", "--remote-debugging-port=0", "--profile", str(profile)]
        with self._log.open("w") as log:
            self._process = subprocess.Popen([find_firefox(), *options], stdout=log, stderr=log)

    def __enter__(self):
        try:
            found = wait_until(
                lambda: re.search(r"(ws://\S+)\n", self._log.read_text()),
                SECONDS_TO_START,
                self._log.read_text,
            )
            self._socket = connect(f"{found[1]}/session", max_size=None, proxy=None, ping_interval=None)
            self._ask("session.new", capabilities={"alwaysMatch": {"unhandledPromptBehavior": "accept"}})
            self._tab = self._ask("browsingContext.getTree")["contexts"][0]["context"]
            self._ask(
                "browsingContext.setViewport", context=self._tab, viewport={"width": 1366, "height": 650}
            )
            spy = Path(__file__).with_name("spy.js").read_text("utf-8")
            self._ask("script.addPreloadScript", functionDeclaration=f"() => {{ {spy} }}")
        except BaseException:
            self.__exit__()
            raise
        return self

    def __exit__(self, *error):
        stop_process_tree(self._process.pid)
        self._process.wait()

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
    """The first game on Firefox's page."""

    GLASS = "document.querySelector('.gamekit-glass')"
    CANVAS = "document.querySelector('.gamekit canvas')"

    def __init__(self, firefox):
        self.page = firefox
        self._size = firefox.wait_for(f"{self.CANVAS}?.drawn?.size")
        self.wait_for_state("ready", "playing", "paused")

    @property
    def state(self):
        return self.page.evaluate(f"{self.GLASS}.dataset.state")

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
        return self.page.evaluate("document.querySelector('.gamekit-side').innerText")
