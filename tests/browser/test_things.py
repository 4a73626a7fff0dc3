"""Things, the camera and the outlines, read back from the canvas's pixels."""

from playwright.sync_api import expect

from tests.harness.server import wait_until

# Far out, and between pixels. The screen's top left corner is at (100_000.4, 0).
SCENE = """
from pathlib import Path
from gamekit import Game, Thing

Path("half.svg").write_text(
    '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 2 2"><path d="M0 0h1v2H0z" fill="lime"/></svg>'
)
FAR = 100_000

def start(world):
    world.floor = [Thing(FAR + 33.3 * column, 400, 33.3, look="red") for column in range(-99, 99)]
    world.plank = Thing(FAR + 100, 100, 100, 10, "red", angle=90)
    world.half = Thing(FAR + 200, 100, 60, look="half.svg", flip=True)

def click(world, mouse):
    if world.plank.touches(mouse):
        world.plank.look = "lime"

def draw(world, screen):
    screen.fill("blue")
    screen.camera(x=FAR + 320.4)
    screen.draw(world.floor, world.plank, world.half)
    screen.polygon([(FAR + 300, 50), (FAR + 400, 50), (FAR + 300, 150)], "red")
    screen.camera()
    screen.ellipse(500, 100, 100, 20, "red")

Game(start, draw, click=click)
"""
COLOURS_AT = """(canvas, points) => points.map(([x, y]) => {
  const scale = canvas.width / 640;
  return [...canvas.getContext("2d").getImageData(x * scale, y * scale, 1, 1).data].slice(0, 3);
})"""
RED, LIME, BLUE = [255, 0, 0], [0, 255, 0], [0, 0, 255]


def test_a_scrolled_scene_is_painted_clicked_and_outlined(lab):
    def colours(*points):
        return player.canvas.evaluate(COLOURS_AT, list(map(list, points)))

    player = lab.write(SCENE)
    wait_until(lambda: colours((185, 100), (215, 100)) == [BLUE, LIME])
    assert colours((100, 60), (310, 60), (455, 100)) == [RED] * 3
    assert colours((60, 95), (390, 140), (500, 115)) == [BLUE] * 3
    assert colours(*((x, 400) for x in range(640))) == [RED] * 640
    player.click(140, 100)
    wait_until(lambda: colours((100, 60)) == [LIME])
    player.control("Outlines").click()
    wait_until(lambda: colours((60, 95)) != [BLUE])
    player.control("Hide outlines").click()
    wait_until(lambda: colours((60, 95)) == [BLUE])
    lab.run_cell("FAR =", SCENE.replace("screen.draw", "print"))
    expect(lab.game().control("Restart")).to_be_visible()
    expect(lab.game().control("Outlines")).to_be_hidden()
