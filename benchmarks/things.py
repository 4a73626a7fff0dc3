"""CPU time per frame for a crowd of moving pictures, beside Pygame Zero.

    python3 -m venv /tmp/peer && /tmp/peer/bin/pip install pgzero==1.2.1
    python -m benchmarks.things --peer-python /tmp/peer/bin/python

Pictures of 32 pixels bounce around the screen. On each tick one is tested against all the others, and there
are three clicks a second. Each contender runs in its own process, by turns.
"""

import argparse
import asyncio
import multiprocessing
import os
import statistics
import subprocess
import tempfile
import time
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

from PIL import Image, ImageDraw
from playwright.sync_api import sync_playwright

from benchmarks.rig import print_heading, print_machine, print_row
from gamekit.stream.driver import Driver
from gamekit.stream.stream import Stream
from tests.harness import browser
from tests.harness.bare import bare_game
from tests.harness.cells import Cells

TICKS_PER_CLICK = 20
# What a page asks for on a quick link.
TICKS_AHEAD = 32
WARM_UP_TICKS = 60
BROWSER_SECONDS = 5

# The one that is tested stays off the screen, so that no contender can stop at a first hit.
THINGS = """
from random import uniform
from gamekit import Game, Thing

def start(world):
    world.me, world.hits = Thing(-99, 220, 32, look=PICTURE), 0
    world.crowd = [
        Thing(uniform(16, 624), uniform(16, 424), 32, look=PICTURE, vx=uniform(-99, 99), vy=uniform(-99, 99))
        for _ in range(COUNT)
    ]

def update(world, dt):
    for each in world.crowd:
        each.move(dt, edges="bounce")
    if world.me.touches(world.crowd):
        world.hits += 1

def click(world, mouse):
    world.me.y = mouse.y

def draw(world, screen):
    screen.fill("navy")
    screen.draw(world.crowd, world.me)

game = Game(start, draw, update=update, click=click)
"""

PYGAME_ZERO = """
import time
from random import uniform
import pygame

WIDTH, HEIGHT = 640, 440
me, hits, ticks = Actor("picture", (-99, 220)), 0, 0
crowd = [Actor("picture", (uniform(16, 624), uniform(16, 424))) for _ in range(COUNT)]
for each in crowd:
    each.vx, each.vy = uniform(-99, 99), uniform(-99, 99)

def update():
    global hits
    for each in crowd:
        x, y = each.pos
        x, y = x + each.vx / 60, y + each.vy / 60
        if not 16 < x < 624:
            each.vx = -each.vx
        if not 16 < y < 424:
            each.vy = -each.vy
        each.pos = x, y
    if me.collidelist(crowd) >= 0:
        hits += 1
    measure()

def on_mouse_down(pos):
    me.y = pos[1]

def draw():
    screen.fill("navy")
    for each in crowd:
        each.draw()
    me.draw()

def measure():
    global ticks, began
    ticks += 1
    if ticks % TICKS_PER_CLICK == 0:
        pygame.event.post(pygame.event.Event(pygame.MOUSEBUTTONDOWN, pos=(9, 9), button=1))
    if ticks == WARM_UP_TICKS:
        began = time.process_time()
    if ticks == WARM_UP_TICKS + TICKS:
        print((time.process_time() - began) / TICKS)
        raise SystemExit
"""

# The tests' spy notes every shape, which would cost more than painting it.
COUNT_FRAMES = """
const fillRect = CanvasRenderingContext2D.prototype.fillRect;
window.painted = 0;
CanvasRenderingContext2D.prototype.fillRect = function (...box) {
  this.canvas.drawn = { size: [640, 440] };
  window.painted += this.fillStyle === "#000080";
  fillRect.apply(this, box);
};
"""


def settings(folder: Path, count: int, ticks: int = 0) -> str:
    picture = str(folder / "images/picture.png")
    names = "PICTURE, COUNT, TICKS, TICKS_PER_CLICK, WARM_UP_TICKS"
    return f"{names} = {picture, count, ticks, TICKS_PER_CLICK, WARM_UP_TICKS}\n"


def draw_picture(folder: Path) -> None:
    picture = Image.new("RGBA", (128, 128))
    ImageDraw.Draw(picture).ellipse((0, 0, 127, 127), "gold", "black", 8)
    (folder / "images").mkdir()
    picture.resize((32, 32)).save(folder / "images/picture.png")


def peer_seconds(python: str, folder: Path, count: int, ticks: int) -> float:
    program = folder / "crowd.py"
    program.write_text(settings(folder, count, ticks) + PYGAME_ZERO)
    dummies = {"SDL_VIDEODRIVER": "dummy", "SDL_AUDIODRIVER": "dummy"}
    said = subprocess.check_output([python, "-m", "pgzero", program], env=os.environ | dummies, text=True)
    return float(said.split()[-1])


def kernel_seconds(folder: Path, count: int, ticks: int) -> float:
    return asyncio.run(_serve_clicks(Cells(settings(folder, count), THINGS), ticks))


async def _serve_clicks(cells: Cells, ticks: int) -> float:
    """A click undoes the frames made beyond it. The stream's clock stands, so none is skipped."""
    batches: asyncio.Queue[dict] = asyncio.Queue()
    driver = Driver(cells.game.session, lambda message, buffers: None)
    driver.stream = Stream(cells.game.session, lambda batch, buffers: batches.put_nowait(batch), lambda: 0)
    for serial, tick in enumerate(range(0, WARM_UP_TICKS + ticks, TICKS_PER_CLICK), 1):
        if tick == WARM_UP_TICKS:
            began = time.process_time()
        stamp = {"page": "page", "serial": serial, "tick": tick, "skip": 0, "ahead": TICKS_AHEAD}
        first = {"type": "sync", "play": True, "images": [], "calm": False, "stalled": False}
        driver.receive({"stamp": stamp, **({"type": "press", "mouse": (9, 9)} if tick else first)})
        while (batch := await batches.get())["frontier"] < tick + TICKS_AHEAD:
            assert not batch["failed"], cells.game.session.timeline.error
    return (time.process_time() - began) / ticks


def browser_seconds(folder: Path, count: int) -> float:
    """All of Chromium's processes, for each frame that it paints. It has no GPU here."""

    def used() -> float:
        processes = cdp.send("SystemInfo.getProcessInfo")["processInfo"]
        return sum(each["cpuTime"] for each in processes)

    with sync_playwright() as playwright:
        chromium = browser.launch(playwright)
        cdp, page = chromium.new_browser_cdp_session(), chromium.new_page(**browser.LAPTOP)
        page.add_init_script(COUNT_FRAMES)
        with bare_game(page, settings(folder, count), THINGS) as player:
            player.play()
            page.wait_for_timeout(1000)
            began, painted = used(), page.evaluate("painted")
            for _ in range(3 * BROWSER_SECONDS):
                page.mouse.click(99, 99)
                page.wait_for_timeout(333)
            return (used() - began) / (page.evaluate("painted") - painted)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--peer-python", required=True, help="a Python that has pgzero")
    parser.add_argument("--counts", type=int, nargs="+", default=[500, 5000])
    parser.add_argument("--ticks", type=int, default=300, help="how long each run is measured")
    parser.add_argument("--runs", type=int, default=5)
    arguments = parser.parse_args()
    print_machine()
    print_heading("Pictures", "Pygame Zero, ms", "Kernel, ms", "Ratio", "Its range", "Browser, ms", "Ratio")
    fresh = multiprocessing.get_context("spawn")
    with tempfile.TemporaryDirectory() as name:
        draw_picture(folder := Path(name))
        for count in arguments.counts:
            peers, kernels = [], []
            for _ in range(arguments.runs):
                peers.append(peer_seconds(arguments.peer_python, folder, count, arguments.ticks))
                with ProcessPoolExecutor(1, fresh) as process:
                    kernels.append(process.submit(kernel_seconds, folder, count, arguments.ticks).result())
            ratios = sorted(ours / theirs for ours, theirs in zip(kernels, peers, strict=True))
            peer, kernel, ratio = map(statistics.median, (peers, kernels, ratios))
            page = browser_seconds(folder, count)
            figures = [
                f"{each:.2f}" for each in (1000 * peer, 1000 * kernel, ratio, 1000 * page, page / peer)
            ]
            print_row([count, *figures[:3], f"{ratios[0]:.2f} to {ratios[-1]:.2f}", *figures[3:]])


if __name__ == "__main__":
    main()
