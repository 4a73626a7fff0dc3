"""Start-up and play with no server, on a slow processor, beside an earlier commit. It needs Linux.

python -m benchmarks.cheap_device --against c19fdf5 --keep FOLDER

Each version plays its own lessons. What is built of a commit stays in FOLDER for the next run.
"""

import argparse
import contextlib
import os
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

import nbformat
from playwright.sync_api import Locator, Page, Playwright, sync_playwright

from benchmarks import history
from benchmarks.no_server import workers_cpu
from benchmarks.rig import click_once, first_click, package_at, print_heading, print_machine, print_row, watch
from benchmarks.scenes import COUNTING, SHOW, lesson_scenes
from benchmarks.slow_cpu import calibrated, slowed
from tests.harness import browser
from tests.harness.site import Host, SiteLab

LESSON = "01_falling_ball.ipynb"
SCENES = ("falling ball", "word search")
TIMES_SLOWER = 4
SECONDS_OF_PLAY = 8
SAMPLES_OF_A_FILE = 3
UNTIL = """async () => {
    for (let found; ; await new Promise((done) => setTimeout(done, 50))) if ((found = %s)) return found;
}"""
UNTIL_READY = UNTIL % 'document.querySelector("[role=application][data-state=ready]")'
UNTIL_PLAYING = UNTIL % 'document.querySelector("[role=application][data-state=playing]")'
# Where a game that is in the window shows these words. tests/harness/spy.js notes what is drawn.
PLACE_OF = (
    UNTIL
    % """[...document.querySelectorAll("canvas")].flatMap((canvas) => {
    const words = canvas.drawn?.texts.find(({ text }) => text === "%s");
    if (!words) return [];
    const { x, y, width } = canvas.getBoundingClientRect(), scale = width / canvas.drawn.size[0];
    const place = [x + words.x * scale, y + words.y * scale];
    return document.elementFromPoint(...place)?.closest("[role=application]") ? [place] : [];
})[0]"""
)
# A count of clicks and a moving dot, with no Python.
BARE_CANVAS = """<canvas width="640" height="440"></canvas><script>
const canvas = document.querySelector("canvas"), context = canvas.getContext("2d");
let presses = 0;
canvas.onpointerdown = () => presses++;
(function paint(now) {
  context.fillRect(0, 0, 640, 440);
  context.strokeRect(now / 10 % 600, 9, 9, 9);
  context.fillText(`#${presses}`, 600, 60);
  requestAnimationFrame(paint);
})(0);
</script>"""
TITLES = {
    "site": "From a lesson's link to a playable game, second visit, s",
    "file": "From opening a file to its first picture, playable, s",
    "click in a file": "A click to its effect in a file, ms",
    "click on the site": "A click to its effect on the site, ms",
    "cpu": "The word search under a moving star, ms of CPU a second",
    "frames": "Its frames a second",
}

Figures = dict[str, float]


def built(commit: str, keep: Path) -> Path:
    """A folder with the commit's package, its site, and a file for its lesson and for each scene."""
    name = subprocess.check_output(["git", "rev-parse", "--short=12", commit], text=True).strip()
    folder = keep.absolute() / name
    if (folder / "site/index.html").exists():
        return folder
    folder.mkdir(parents=True, exist_ok=True)
    package_at(commit, str(folder))

    def gamekit(*words: str) -> None:
        command, own = [sys.executable, "-m", "gamekit", *words], os.environ | {"PYTHONPATH": str(folder)}
        subprocess.run(command, cwd=folder, env=own, check=True, stdout=sys.stderr)

    gamekit("export", f"notebooks/{LESSON}", "--game", "game", "--force", "-o", "lesson.html")
    for scene in SCENES:
        rules, opening = lesson_scenes(folder / "notebooks")[scene]
        cells = map(nbformat.v4.new_code_cell, [rules, COUNTING.format(opening=opening), SHOW["gamekit"]])
        nbformat.write(nbformat.v4.new_notebook(cells=[*cells]), file := folder / "notebooks/scene.ipynb")
        gamekit("export", str(file), "--force", "-o", f"{scene}.html")
        file.unlink()
    gamekit("site", "site")
    return folder


@contextlib.contextmanager
def browser_with(playwright: Playwright, profile: Path) -> Iterator[Page]:
    with (page := browser.lasting_page(playwright, profile)).context:
        page.context.set_default_timeout(300_000)
        yield page


def timed(action: Callable[..., Any], pause: float, *values: object) -> tuple[float, Any]:
    """The seconds that it takes, and what it returns."""
    with slowed(pause):
        began = time.monotonic()
        result = action(*values)
        return time.monotonic() - began, result


def open_file(page: Page, file: Path) -> None:
    """Its first picture comes from Python, which then waits for a click."""
    page.goto(file.as_uri())
    page.evaluate(UNTIL_READY)


def play_lesson(page: Page, site: str) -> SiteLab:
    """As a pupil would: the link, Run All, a click on the game, and one that Python has to answer."""
    lab = SiteLab(page, site, LESSON)
    lab.wait_for_kernel()
    page.evaluate("void jupyterapp.commands.execute('notebook:run-all-cells')")
    page.evaluate(UNTIL_READY)
    page.mouse.click(*page.evaluate(PLACE_OF % "FALLING BALL"))
    page.evaluate(UNTIL_PLAYING)
    page.mouse.click(*page.evaluate(PLACE_OF % "SIMPLE"))
    page.evaluate(PLACE_OF % "START GAME")
    return lab


def response(canvas: Locator, pause: float) -> float:
    with slowed(pause):
        return statistics.median(watch(canvas, SECONDS_OF_PLAY)["delays"])


def warmed(canvas: Locator) -> Locator:
    """The browser compiles WebAssembly better once it has run for a while."""
    watch(canvas, 3)
    canvas.page.wait_for_timeout(500)
    return canvas


def opened(page: Page, file: Path) -> Locator:
    open_file(page, file)
    return warmed(click_once(page.locator("main canvas").first))


def first_picture(playwright: Playwright, folder: Path, pause: float) -> float:
    with tempfile.TemporaryDirectory() as profile, browser_with(playwright, Path(profile)) as page:
        page.wait_for_timeout(1000)  # The browser is still starting.
        return timed(open_file, pause, page, folder / "lesson.html")[0]


def in_files(page: Page, folder: Path, pause: float) -> Figures:
    figures = {"click in a file": response(opened(page, folder / "falling ball.html"), pause)}
    # At full speed, since a slowed browser would be busy all the time, and draw fewer frames.
    canvas, before = opened(page, folder / "word search.html"), workers_cpu()
    seen = watch(canvas, SECONDS_OF_PLAY)
    cpu = 1000 * (workers_cpu() - before) / seen["seconds"]
    return figures | {"cpu": cpu, "frames": seen["frames"] / seen["seconds"]}


def on_the_site(playwright: Playwright, folder: Path, pause: float) -> Figures:
    """The browser is closed between the two visits, as it is between two lessons."""
    with tempfile.TemporaryDirectory() as profile, Host(folder / "site") as host:
        with browser_with(playwright, Path(profile)) as page:
            play_lesson(page, host.url)
            page.wait_for_timeout(SECONDS_OF_PLAY * 1000)
        with browser_with(playwright, Path(profile)) as page:
            page.wait_for_timeout(1000)
            seconds, lab = timed(play_lesson, pause, page, host.url)
            lab.close_notebooks()
            rules, opening = lesson_scenes(folder / "notebooks")["falling ball"]
            lab.write(rules, COUNTING.format(opening=opening), SHOW["gamekit"], run=False)
            lab.command("notebook:run-all-cells")
            assert not lab.cell_errors, lab.cell_errors
            return {"site": seconds, "click on the site": response(warmed(first_click(lab)), pause)}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--against", metavar="COMMIT", required=True, help="compare HEAD with this commit")
    parser.add_argument("--keep", type=Path, metavar="FOLDER", help="where builds are kept")
    parser.add_argument("--no-site", action="store_true", help="leave out the site, which takes longest")
    arguments = parser.parse_args()
    print_machine()
    with tempfile.TemporaryDirectory() as temporary, sync_playwright() as playwright:
        folders = [built(each, arguments.keep or Path(temporary)) for each in ("HEAD", arguments.against)]
        with browser_with(playwright, Path(temporary, "profile")) as page:
            pause, times = calibrated(page, TIMES_SLOWER)
            (bare := Path(temporary, "bare.html")).write_text(BARE_CANVAS)
            page.goto(bare.as_uri())
            bare_response = response(click_once(page.locator("canvas")), pause)
            now, then = (in_files(page, folder, pause) for folder in folders)
        # By turns, since the machine's speed drifts.
        samples = [
            [first_picture(playwright, each, pause) for each in folders] for _ in range(SAMPLES_OF_A_FILE)
        ]
        for figures, folder, seconds in zip((now, then), folders, zip(*samples, strict=True), strict=True):
            figures["file"] = statistics.median(seconds)
            figures |= {} if arguments.no_site else on_the_site(playwright, folder, pause)
            print(folder.name, figures, seconds, file=sys.stderr)
    print(f"\nA worker was {times:.1f} times slower. A bare canvas answered in {bare_response:.0f} ms.")
    print_heading("Measure", "Now", arguments.against, "Ratio", "Refreshes more than a bare canvas")
    for name, title in TITLES.items():
        with contextlib.suppress(KeyError):
            more = f"{(now[name] - bare_response) * 60 / 1000:.1f}" if name.startswith("click") else ""
            print_row([title, f"{now[name]:.1f}", f"{then[name]:.1f}", f"{now[name] / then[name]:.2f}", more])
    [still] = history.alone(history.still_map, history.THINGS, 1)
    print(f"\nA still map of Things costs {still} times the bare rules.")


if __name__ == "__main__":
    main()
