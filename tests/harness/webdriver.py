"""The system's own Firefox and WebKit, through WebDriver. Playwright can drive only builds of its own.

Both take the same commands: WebKit's driver over HTTP, and Firefox itself over its Marionette port.
"""

import base64
import contextlib
import http.client
import json
import os
import shutil
import socket
import subprocess
import time
from pathlib import Path
from types import SimpleNamespace

from PIL import ImageGrab

from tests.harness.browser import LAPTOP
from tests.harness.installs import need
from tests.harness.player import Player
from tests.harness.server import SECONDS_TO_START, free_port, stop_process_tree, wait_until

FIREFOX_NAMES = (
    "firefox-esr",
    "firefox",
    "/Applications/Firefox.app/Contents/MacOS/firefox",
    "C:/Program Files/Mozilla Firefox/firefox.exe",
)
FIREFOX_PREFERENCES = {
    # No name resolves, so neither Firefox nor a page reaches the internet.
    "network.dns.disabled": True,
    "network.proxy.type": 0,
    # A headless window never gets the focus otherwise.
    "focusmanager.testmode": True,
    "marionette.port": 0,
}
# Marionette's name for each command, and its path over HTTP.
PATHS = {
    "Navigate": "url",
    "ExecuteScript": "execute/sync",
    "PerformActions": "actions",
    "SwitchToFrame": "frame",
    "SetWindowRect": "window/rect",
    "ElementSendKeys": "element/{id}/value",
}
CAPABILITIES = {"unhandledPromptBehavior": "accept", "timeouts": {"script": 180_000}}
SECONDS = 180
SECONDS_BETWEEN_TRIES = 5
BUTTONS = {"left": 0, "right": 2}
ENTER, SHIFT, ESCAPE, HOME, RIGHT, DELETE = "\ue006\ue008\ue00c\ue011\ue014\ue017"
SPY = Path(__file__).with_name("spy.js").read_text("utf-8")
# An element's middle, once it stands still and a click there would reach it.
MIDDLE = """((element) => {
    if (!element || element.matches(":disabled")) return null;
    const { x, y, width, height } = element.getBoundingClientRect(), was = element.testMiddle;
    const middle = (element.testMiddle = [x + width / 2, y + height / 2]);
    if (element.contains(document.elementFromPoint(...middle))) return `${was}` === `${middle}` && middle;
    element.scrollIntoView({ block: "center" });
})"""
# WebDriver cannot answer a browser's dialog for saving, so the file is taken from the link that offers it.
CATCH_DOWNLOAD = """
    const [blobs, create] = [new Map(), URL.createObjectURL];
    URL.createObjectURL = (blob) => [create(blob)].find((address) => blobs.set(address, blob));
    window.downloaded = null;
    HTMLAnchorElement.prototype.click = function () {
        const reader = new FileReader();
        reader.onload = () => (window.downloaded = [this.download, reader.result.split(",").at(-1)]);
        reader.readAsDataURL(blobs.get(this.href));
    };
"""


@contextlib.contextmanager
def _running(command, log, **options):
    with log.open("w") as stream:
        process = subprocess.Popen(command, stdout=stream, stderr=stream, **options)
    try:
        yield
    finally:
        stop_process_tree(process.pid)
        process.wait()


@contextlib.contextmanager
def open_firefox(folder):
    program = next(filter(None, map(shutil.which, FIREFOX_NAMES)), None)
    need(program, "No Firefox found. Install it (on Debian: apt-get install firefox-esr).")
    lines = (f"user_pref({json.dumps(name)}, {json.dumps(to)});" for name, to in FIREFOX_PREFERENCES.items())
    (folder / "user.js").write_text("\n".join(lines))
    log, port = folder / "firefox.log", folder / "MarionetteActivePort"
    with _running([program, "--headless", "--no-remote", "--marionette", "--profile", folder], log):
        wait_until(lambda: port.exists() and port.read_text(), SECONDS_TO_START, log.read_text)
        address = ("127.0.0.1", int(port.read_text()))
        with socket.create_connection(address, 2 * SECONDS) as link, link.makefile("rb") as answers:

            def receive():
                return json.loads(answers.read(int(b"".join(iter(lambda: answers.read(1) or b":", b":")))))

            def ask(command, **parameters):
                message = json.dumps([0, 1, f"WebDriver:{command}", parameters]).encode()
                link.sendall(b"%d:%b" % (len(message), message))
                _, _, error, result = receive()
                assert not error, error
                return result and result.get("value")

            def screenshot(path):
                path.write_bytes(base64.b64decode(ask("TakeScreenshot", full=False)))

            receive()
            ask("NewSession", **CAPABILITIES)
            yield Page("firefox", ask, screenshot)


@contextlib.contextmanager
def open_webkit(folder):
    """WebKitGTK's MiniBrowser, on a display of its own. Under a driver it is like a private window."""
    is_there = shutil.which("WebKitWebDriver") and shutil.which("Xvfb")
    need(is_there, "No WebKit found. Install it (on Debian: apt-get install webkit2gtk-driver xvfb).")
    port, display, log = free_port(), folder / "display.log", folder / "webkit.log"

    def send(path, parameters=None):
        with contextlib.closing(http.client.HTTPConnection("127.0.0.1", port, timeout=2 * SECONDS)) as link:
            link.request(*(("POST", path, json.dumps(parameters)) if parameters else ("GET", path)))
            response = link.getresponse()
            value = json.load(response)["value"]
        assert response.status == 200, (value, log.read_text())
        return value

    def is_ready():
        with contextlib.suppress(ConnectionError):
            return send("/status")

    def ask(command, **parameters):
        return send(f"/session/{session}/{PATHS[command].format(**parameters)}", parameters)

    def screenshot(path):
        # The driver's own may never answer.
        ImageGrab.grab(xdisplay=environment["DISPLAY"]).save(path)

    def display_number():
        return next(filter(str.isdecimal, display.read_text().split("\n")[:-1]), None)

    with _running(["Xvfb", "-displayfd", "1", "-nolisten", "tcp", "-screen", "0", "1366x768x24"], display):
        environment = os.environ | {
            "DISPLAY": f":{wait_until(display_number, SECONDS_TO_START, display.read_text)}",
            "GDK_BACKEND": "x11",
            "GIO_USE_PROXY_RESOLVER": "dummy",
            # With no graphics card, this paints for less CPU.
            "WEBKIT_DISABLE_COMPOSITING_MODE": "1",
            **{f"XDG_{kind}_HOME": str(folder) for kind in ("CACHE", "CONFIG", "DATA")},
        }
        with _running(["WebKitWebDriver", f"--port={port}"], log, env=environment):
            wait_until(is_ready, SECONDS_TO_START, log.read_text)
            session = send("/session", {"capabilities": {"alwaysMatch": CAPABILITIES}})["sessionId"]
            yield Page("webkit", ask, screenshot)


OPEN = {"firefox": open_firefox, "webkit": open_webkit}


def element(selector, text=""):
    """An expression for the first element on show that fits `selector` and has `text` in it."""
    fits = f"(each) => each.getClientRects().length && each.textContent.includes({json.dumps(text)})"
    return f"[...document.querySelectorAll({json.dumps(selector)})].find({fits})"


def repeat_until(action, condition, what):
    """As a person would. A click is lost if its target is drawn anew under it, or if the game has paused."""
    next_try = 0

    def is_done():
        nonlocal next_try
        if not (done := condition()) and time.monotonic() > next_try:
            action()
            next_try = time.monotonic() + SECONDS_BETWEEN_TRIES
        return done

    wait_until(is_done, SECONDS, what)


class Page:
    """One window of a laptop's size. A `target` is an expression that gives an element, sooner or later."""

    def __init__(self, name, ask, screenshot):
        self.name, self._ask, self.screenshot = name, ask, screenshot
        self._corner = (0, 0)
        self.resize(**LAPTOP["viewport"])

    def resize(self, width, height):
        bars = self.evaluate("outerHeight - innerHeight")
        self._ask("SetWindowRect", width=width, height=height + bars)

    def goto(self, address):
        self._ask("Navigate", url=address)
        self._corner = (0, 0)

    def enter_frame(self):
        """Until the next `goto`, all goes to the page's frame."""
        box = self.wait_for(f"{element('iframe')}?.getBoundingClientRect()")
        self._ask("SwitchToFrame", id=self.find(element("iframe")))
        # Firefox measures the mouse's place from the frame's corner, and WebKit from the window's.
        if self.name == "webkit":
            self._corner = (box["x"], box["y"])

    def run(self, script, *values):
        return self._ask("ExecuteScript", script=script, args=values)

    def evaluate(self, expression):
        # Firefox gives nothing if the page is left meanwhile.
        return json.loads(self.run(f"return JSON.stringify(({expression}) ?? null)") or "null")

    def wait_for(self, expression):
        return wait_until(lambda: self.evaluate(expression), SECONDS, lambda: self._lacking(expression))

    def find(self, target):
        return wait_until(lambda: self.run(f"return {target}"), SECONDS, lambda: self._lacking(target))

    def click_on(self, target):
        self.mouse(self.move(*self.wait_for(f"{MIDDLE}({target})")), press(), release())

    def click_until(self, target, outcome):
        def click():
            # The last click may yet take the target away.
            middle = self.wait_for(f"{outcome} ? true : {MIDDLE}({target})")
            if middle is not True:
                self.mouse(self.move(*middle), press(), release())

        repeat_until(click, lambda: self.evaluate(f"!!({outcome})"), lambda: self._lacking(outcome))

    def move(self, x, y):
        x, y = x + self._corner[0], y + self._corner[1]
        return {"type": "pointerMove", "x": round(x), "y": round(y), "duration": 0}

    def mouse(self, *actions):
        self._ask("PerformActions", actions=[{"type": "pointer", "id": "mouse", "actions": actions}])

    def keys(self, text, holding=""):
        strokes = [(kind, key) for key in text for kind in ("keyDown", "keyUp")]
        strokes = [*(("keyDown", key) for key in holding), *strokes, *(("keyUp", key) for key in holding)]
        actions = [{"type": kind, "value": key} for kind, key in strokes]
        self._ask("PerformActions", actions=[{"type": "key", "id": "keys", "actions": actions}])

    def choose_file(self, selector, file):
        [field] = self.find(f"document.querySelector({json.dumps(selector)})").values()
        self._ask("ElementSendKeys", id=field, text=str(file))

    def download(self, target, folder):
        """Clicks, and returns the file that the page offers."""
        self.run(CATCH_DOWNLOAD)
        self.click_on(target)
        name, content = self.wait_for("window.downloaded")
        (folder / name).write_bytes(base64.b64decode(content))
        return folder / name

    def _lacking(self, expression):
        return f"{expression}, on a page that says: {self.evaluate('document.body.innerText.slice(-3000)')}"


def press(button="left"):
    return {"type": "pointerDown", "button": BUTTONS[button]}


def release(button="left"):
    return {"type": "pointerUp", "button": BUTTONS[button]}


class PagePlayer(Player):
    """The game on a `Page`, within the element that a selector names."""

    def __init__(self, page, within=".gamekit-panel"):
        self.page, self._within = page, within
        page.find(self._part(".gamekit-input-overlay"))
        # The spy comes late, so the game is made to paint again.
        page.run(f"if (!('kernelMessages' in window)) {{ {SPY} }} dispatchEvent(new Event('resize'))")
        self._size = page.wait_for(f"{self._part('canvas')}?.drawn?.size")
        self.wait_for_state("ready", "playing", "paused")

    @property
    def state(self):
        return self.page.evaluate(f"{self._part('.gamekit-input-overlay')}.dataset.state")

    @property
    def picture(self):
        drawn = self.page.evaluate(f"{self._part('canvas')}.drawn")
        kinds = ("circles", "texts", "rects", "images")
        return SimpleNamespace(**{kind: [SimpleNamespace(**each) for each in drawn[kind]] for kind in kinds})

    @property
    def colors(self):
        """Those on a grid of 8 by 8. The spy tells only what the browser was asked to paint."""
        script = f"""const canvas = {self._part("canvas")}, context = canvas.getContext("2d");
            const at = (n) => [canvas.width * (n % 8 + 0.5) / 8, canvas.height * ((n >> 3) + 0.5) / 8];
            return Array.from({{length: 64}}, (_, n) => context.getImageData(...at(n), 1, 1).data.join())"""
        return set(self.page.run(script))

    def play(self):
        repeat_until(lambda: self.click(20, 20), lambda: self.state == "playing", self._side)

    def click_text(self, text):
        """Until some text has changed."""
        self.wait_for_text(text, SECONDS)
        texts = self.picture.texts
        found = [each for each in texts if text in each.text][-1]

        def click():
            self.play()
            self.click(found.x, found.y)

        repeat_until(click, lambda: self.texts != [each.text for each in texts], self._side)

    def click(self, x, y, button="left"):
        self.page.mouse(self._move(x, y), press(button), release(button))

    def drag(self, start, end, button="left"):
        # WebKit's driver lets go of the left button, whichever it has pressed.
        button = "left" if self.page.name == "webkit" else button
        self.page.mouse(self._move(*start), press(button), self._move(*end), release(button))

    def _move(self, x, y):
        box = self.page.evaluate(f"{self._part('.gamekit-input-overlay')}.getBoundingClientRect()")
        scale = box["width"] / self._size[0]
        return self.page.move(box["x"] + x * scale, box["y"] + y * scale)

    def _part(self, selector):
        return f"document.querySelector('{self._within} {selector}')"

    def _side(self):
        return self.page.evaluate(f"{self._part('.gamekit-side')}.innerText")
