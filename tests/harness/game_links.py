"""Links that carry a game: made by hand, read back, and scanned from a picture."""

import base64
import zlib

import zxingcpp

from gamekit.export.game_archive import GameArchive
from tests.harness.player import Player


def archive(*cells, **changes):
    """Of any code at all, as a stranger could make one."""
    plain = GameArchive("Mine", "mine", None, "en", (640, 440), list(cells), {}, {}, [])
    return plain._replace(**changes)


def fragment_of(content, version=1):
    return f"{version}-{base64.b32encode(zlib.compress(content, 9)).decode().rstrip('=')}"


def content_of(link):
    letters = link.partition("#1-")[2]
    return zlib.decompress(base64.b32decode(letters + "=" * (-len(letters) % 8)))


def scanned(picture):
    """What a phone's camera would make of a Pillow image."""
    return [each.text for each in zxingcpp.read_barcodes(picture, formats=zxingcpp.BarcodeFormat.QRCode)]


class PlayerInFrame(Player):
    """The game on a site's play/ page."""

    def __init__(self, page):
        body = page.frame_locator("iframe").locator("body")
        body.locator("#pause").wait_for(state="attached", timeout=180_000)
        body.locator("#loading").wait_for(state="detached", timeout=180_000)
        assert not (error := body.locator("#error").inner_text()), error
        super().__init__(body)

    def on_page(self, x, y):
        box = self.canvas.first.bounding_box()
        return box["x"] + x * box["width"] / self._size[0], box["y"] + y * box["height"] / self._size[1]
