"""One game on a page: what it shows, and real mouse, touch and key events aimed at it."""

from types import SimpleNamespace

from playwright.sync_api import expect

from gamekit.engine.drawing.overlays import UNARMED_BUTTON
from tests.harness.server import wait_until

expect.set_options(timeout=30_000)


def player_for(cell):
    """The game that is in a cell or its output, or in the panel if that is what the cell says."""
    cell.locator(".gamekit, .gamekit-line:not([hidden])").first.wait_for(state="attached")
    if cell.locator(".gamekit").count():
        return Player(cell.locator(".gamekit").first)
    return Player(cell.page.locator(".jp-NotebookPanel:not(.lm-mod-hidden) .gamekit-panel .gamekit"))


class Player:
    """Positions are the game's logical pixels. On a touch screen, presses are made by a finger."""

    def __init__(self, root):
        self.root, self.page = root, root.page
        self.overlay = root.locator(".gamekit-input-overlay")
        self.canvas = root.locator("canvas")
        self.error = root.locator(".gamekit-error")
        self.notices = root.locator(".gamekit-notice")
        self.printed = root.locator(".gamekit-printed")
        self.voice = root.locator(".gamekit-voice")
        self.wait_for_state("ready", "playing", "paused", "failed")
        self._size = wait_until(lambda: self.canvas.evaluate("canvas => canvas.drawn?.size"))
        has_touch = self.page.evaluate("navigator.maxTouchPoints > 0")
        self._finger = self.page.context.new_cdp_session(self.page) if has_touch else None

    @property
    def state(self):
        return self.overlay.get_attribute("data-state")

    @property
    def picture(self):
        """What is on the canvas now: `circles`, `texts`, `rects` and `images`, each with x and y."""
        drawn = self.canvas.evaluate("canvas => canvas.drawn")
        kinds = ("circles", "texts", "rects", "images")
        return SimpleNamespace(**{kind: [SimpleNamespace(**each) for each in drawn[kind]] for kind in kinds})

    @property
    def texts(self):
        return [each.text for each in self.picture.texts]

    def control(self, label):
        """One of the buttons outside the canvas."""
        return self.root.locator(".jupyter-button").get_by_text(label, exact=True)

    def wait_for_state(self, *states):
        wait_until(lambda: self.state in states, what=lambda: f"{states}, not {self.state}: {self._side()}")

    def wait_for_text(self, text, seconds=30):
        wait_until(
            lambda: text in " ".join(self.texts), seconds, lambda: f"{text!r} in {self.texts}: {self._side()}"
        )

    def wait_for_dialog(self, text):
        """Until its buttons can be pressed. They are grey, and deaf, for its first moment."""
        self.wait_for_text(text)
        wait_until(
            lambda: all(each.color != UNARMED_BUTTON for each in self.picture.rects),
            what=lambda: f"the dialog's buttons in a game that is {self.state}",
        )

    def play(self):
        """Make the first click, or the one that resumes."""
        self.overlay.scroll_into_view_if_needed()
        if self.state != "playing":
            self.click(9, 9)
        self.wait_for_state("playing")

    def on_page(self, x, y):
        box = self.canvas.evaluate("canvas => canvas.getBoundingClientRect().toJSON()")
        return box["x"] + x * box["width"] / self._size[0], box["y"] + y * box["height"] / self._size[1]

    def click(self, x, y, button="left"):
        if self._finger:
            self.page.touchscreen.tap(*self.on_page(x, y))
        else:
            self.page.mouse.click(*self.on_page(x, y), button=button)

    def click_text(self, text):
        self.wait_for_text(text)
        found = [each for each in self.picture.texts if text in each.text][-1]
        self.click(found.x, found.y)

    def press(self, x, y, button="left"):
        if self._finger:
            return self._touch("touchStart", self.on_page(x, y))
        self.page.mouse.move(*self.on_page(x, y))
        self.page.mouse.down(button=button)

    def move(self, x, y):
        if self._finger:
            return self._touch("touchMove", self.on_page(x, y))
        self.page.mouse.move(*self.on_page(x, y), steps=3)

    def release(self, button="left"):
        return self._touch("touchEnd") if self._finger else self.page.mouse.up(button=button)

    def drag(self, start, end, button="left"):
        self.press(*start, button)
        self.move(*end)
        self.release(button)

    def _touch(self, kind, *points):
        touches = [{"x": x, "y": y} for x, y in points]
        self._finger.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": touches})

    def _side(self):
        return self.root.locator(".gamekit-side").inner_text()
