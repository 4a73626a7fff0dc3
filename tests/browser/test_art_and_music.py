"""Pixel art on the canvas, and music in the browser's own audio."""

from PIL import Image

from tests.browser.test_things import COLOURS_AT
from tests.harness.bare import bare_game
from tests.harness.browser import new_page
from tests.harness.server import wait_until

GAME = """
from gamekit import Game, Thing, pixels

def start(world):
    world.lamp = Thing(500, 100, look=[pixels("x", {"x": "red"}), pixels("x", {"x": "lime"})], fps=4)
    world.music("C4 E4 G4 C5 " * 20, 0.25)

def update(world, dt):
    pass

def key(world, name):
    world.music(None)

def draw(world, screen):
    screen.image(0, 0, 200, 100, SPRITE)
    screen.image(0, 100, 200, 100, pixels("xy", {"x": "red", "y": "lime"}))
    screen.draw(world.lamp)
    screen.draw(Thing(400, 300, 200, 200, look="😀"))

game = Game(start, draw, update=update, key=key)
"""
LOOPS = """window.loops = new Map();
const { start, stop } = AudioBufferSourceNode.prototype;
AudioBufferSourceNode.prototype.start = function (when, offset) {
  if (this.loop) loops.set(this, offset);
  start.call(this, when, offset);
};
AudioBufferSourceNode.prototype.stop = function () {
  loops.delete(this);
  stop.call(this);
};"""
RED, LIME = [255, 0, 0], [0, 255, 0]


def test_pixels_are_square_looks_take_turns_and_music_follows_the_player(browser, tmp_path):
    def colours(*points):
        return player.canvas.evaluate(COLOURS_AT, list(map(list, points)))

    def offsets():
        return page.evaluate("[...loops.values()]")

    Image.frombytes("RGB", (2, 1), bytes(RED + LIME)).save(sprite := tmp_path / "sprite.png")
    with new_page(browser) as page:
        page.add_init_script(LOOPS)
        with bare_game(page, f"SPRITE = {str(sprite)!r}", GAME) as player:
            wait_until(lambda: colours((98, 50), (101, 50), (98, 150), (101, 150)) == [RED, LIME] * 2)
            red, green, blue = colours((400, 240))[0]
            assert min(red, green) > blue + 50, "The face is yellow, whatever outline the text's font has."
            assert offsets() == []
            player.play()
            wait_until(offsets)
            for colour in (LIME, RED, LIME):
                wait_until(lambda colour=colour: colours((500, 100)) == [colour])
            for stop, go_on in [
                (lambda: page.keyboard.press("Escape"), player.play),
                (page.locator(".gamekit-mute").click,) * 2,
            ]:
                stop()
                wait_until(lambda: not offsets())
                go_on()
                [seconds] = wait_until(offsets)
                assert seconds >= 0.75
            page.keyboard.press("x")
            wait_until(lambda: not offsets())
