"""Real JupyterLab and Chromium, joined through a relay with a set delay."""

import contextlib
import platform
import shutil
import subprocess
import tempfile
from collections.abc import Callable, Iterable, Iterator
from importlib.metadata import version
from pathlib import Path
from typing import Any

import psutil
from playwright.sync_api import Locator, sync_playwright

from benchmarks.scenes import cells_of
from tests.harness import browser
from tests.harness.cells import ROOT
from tests.harness.lab import Lab
from tests.harness.relay import Relay
from tests.harness.server import Server, wait_until

WATCH = Path(__file__).with_name("watch.js").read_text()
CLICKS_PER_SECOND = 3


@contextlib.contextmanager
def rig() -> Iterator[tuple[Lab, Relay]]:
    with (
        tempfile.TemporaryDirectory() as home,
        sync_playwright() as playwright,
        Server(home) as server,
        Relay(server.port) as relay,
        contextlib.closing(browser.launch(playwright)) as chromium,
    ):
        yield Lab(browser.new_page(chromium), server, relay.port), relay


def begin(lab: Lab, scene: str, loop: str) -> Locator:
    """Show a scene in a new kernel, and make the first click. Returns its canvas."""
    lab.close_notebooks()
    lab.write(*cells_of(scene, loop), run=False)
    lab.command("notebook:run-all-cells")
    assert not lab.cell_errors, lab.cell_errors
    return first_click(lab)


def first_click(lab: Lab) -> Locator:
    return click_once(lab.show_cell(2).locator("canvas"))


def click_once(canvas: Locator) -> Locator:
    canvas.scroll_into_view_if_needed()
    wait_until(lambda: canvas.evaluate("canvas => canvas.drawn?.size"))
    box = canvas.bounding_box()
    canvas.page.mouse.click(box["x"] + 9, box["y"] + 9)
    canvas.page.wait_for_timeout(1500)
    return canvas


def watch(canvas: Locator, seconds: float, clicks_per_second: float = CLICKS_PER_SECOND) -> dict[str, Any]:
    return canvas.evaluate(WATCH, [seconds, clicks_per_second], timeout=0)


def cpu_meter(*servers: Server) -> Callable[[], float]:
    """Returns a function that tells the CPU seconds that these servers and their kernels have used since."""
    parents = [psutil.Process(server.process.pid) for server in servers]
    processes = [each for parent in parents for each in (parent, *parent.children(recursive=True))]

    def total() -> float:
        return sum(sum(each.cpu_times()[:2]) for each in processes)

    before = total()
    return lambda: total() - before


def package_at(commit: str, folder: str) -> str:
    parts = "gamekit", "notebooks", "puzzles", "LICENSE"
    subprocess.run(["git", "-C", ROOT, "archive", "-o", f"{folder}/package.zip", commit, *parts], check=True)
    shutil.unpack_archive(f"{folder}/package.zip", folder)
    return folder


def print_row(cells: Iterable[object]) -> None:
    print("|", " | ".join(map(str, cells)), "|", flush=True)


def print_heading(*titles: str) -> None:
    print()
    print_row(titles)
    print_row(["---"] * len(titles))


def print_machine() -> None:
    versions = ", ".join(f"{name} {version(name)}" for name in ("jupyterlab", "ipykernel", "ipycanvas"))
    print(f"{psutil.cpu_count()} cores, Python {platform.python_version()}, {versions}")
