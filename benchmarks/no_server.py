"""The same games on a local kernel, on the static site and in an exported file. It needs Linux.

python -m benchmarks.no_server
"""

import argparse
import contextlib
import statistics
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

import psutil
from playwright.sync_api import Locator, Page

from benchmarks.rig import begin, click_once, print_heading, print_machine, print_row, rig, watch
from benchmarks.scenes import cells_of
from gamekit.export.html_file import export
from gamekit.export.source import Source
from tests.harness import browser
from tests.harness.cells import NOTEBOOKS
from tests.harness.lab import Lab
from tests.harness.site import NO_KERNEL, Host, SiteLab, build

# The last is more than Python can draw in time, so it shows whether requests pile up.
SCENES = ("falling ball", "astronauts", "word search", "platformer", "2,000 shapes")
Figures = tuple[float, float, float]


def workers_cpu() -> float:
    """The CPU seconds of the browser's workers, in which Python runs."""
    seconds = 0.0
    for process in psutil.Process().children(recursive=True):
        with contextlib.suppress(psutil.NoSuchProcess, FileNotFoundError):
            for thread in process.threads():
                if Path(f"/proc/{process.pid}/task/{thread.id}/comm").read_text().startswith("DedicatedWork"):
                    seconds += thread.user_time + thread.system_time
    return seconds


def measure(canvas: Locator, cpu: Callable[[], float], seconds: float) -> Figures:
    # The browser compiles WebAssembly better once it has run for a while.
    watch(canvas, 4)
    # The last click must land before the next are counted.
    canvas.page.wait_for_timeout(1000)
    before = cpu()
    seen = watch(canvas, seconds)
    used = cpu() - before
    return seen["frames"] / seen["seconds"], statistics.median(seen["delays"]), 1000 * used / seen["seconds"]


def in_lab(lab: Lab, scene: str, seconds: float) -> Figures:
    canvas = begin(lab, scene, "gamekit")
    if isinstance(lab, SiteLab):
        figures = measure(canvas, workers_cpu, seconds)
    else:
        kernel = psutil.Process(lab.evaluate("__import__('os').getpid()"))
        figures = measure(canvas, lambda: sum(kernel.cpu_times()[:2]), seconds)
    lab.close_notebooks()
    return figures


def exported(page: Page, scene: str, seconds: float, file: Path) -> tuple[Figures, float]:
    """Also the seconds until its first picture."""
    file.write_bytes(export(Source(NOTEBOOKS / "scene.ipynb", scene, cells_of(scene, "gamekit"))).html)
    began = time.monotonic()
    page.goto(file.as_uri())
    page.locator("#loading").wait_for(state="detached")
    took = time.monotonic() - began
    figures = measure(click_once(page.locator("main canvas").first), workers_cpu, seconds)
    page.goto("about:blank")
    return figures, took


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seconds", type=float, default=10, help="how long each scene is measured")
    parser.add_argument("--scene", action="append", choices=SCENES, help="measure this scene alone")
    parser.add_argument("--site", type=Path, help="a site that is built already")
    arguments = parser.parse_args()
    print_machine()
    print("\nEach cell is local kernel / site / exported file.")
    print_heading("Scene", "Frames a second", "Response, ms", "Python's CPU, ms a second", "Ratios", "File")
    with (
        tempfile.TemporaryDirectory() as folder,
        Host(arguments.site or build(Path(folder, "site"))) as host,
        rig() as (lab, _),
    ):
        chromium, file = lab.page.context.browser, Path(folder, "game.html")
        site, page = SiteLab(browser.new_page(chromium), host.url, NO_KERNEL), browser.new_page(chromium)
        for scene in arguments.scene or SCENES:
            hosts = [in_lab(each, scene, arguments.seconds) for each in (lab, site)]
            alone, took = exported(page, scene, arguments.seconds, file)
            frames, response, cpu = zip(*hosts, alone, strict=True)
            columns = [" / ".join(f"{each:.0f}" for each in column) for column in (frames, response, cpu)]
            ratios = " / ".join(f"{each / cpu[0]:.1f}" for each in cpu[1:])
            print_row([scene, *columns, ratios, f"{file.stat().st_size / 1e6:.2f} MB, {took:.1f} s"])


if __name__ == "__main__":
    main()
