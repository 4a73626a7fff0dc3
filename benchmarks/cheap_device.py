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
from collections.abc import Callable
from pathlib import Path

import nbformat
from playwright.sync_api import Locator, Page, sync_playwright

from benchmarks import history
from benchmarks.no_server import workers_cpu
from benchmarks.rig import click_once, first_click, package_at, print_heading, print_machine, print_row, watch
from benchmarks.scenes import COUNTING, SHOW, lesson_scenes
from benchmarks.slow_cpu import slowed
from tests.harness import browser
from tests.harness.site import Host, SiteLab

LESSON = "01_falling_ball.ipynb"
SCENES = ("falling ball", "word search")
TIMES_SLOWER = 4
SECONDS_OF_PLAY = 8
UNTIL_READY = """async () => {
    while (!document.querySelector("[role=application][data-state=ready]")) {
        await new Promise((done) => setTimeout(done, 50));
    }
}"""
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
COUNT_IN_A_WORKER = """() => new Promise((done) => {
    const count = "let n = 0; for (const end = Date.now() + 1500; Date.now() < end; ) n++; postMessage(n)";
    new Worker(URL.createObjectURL(new Blob([count]))).onmessage = ({ data }) => done(data);
})"""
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


def seconds_for(page: Page, start: Callable[[], object]) -> float:
    """Until a game has its picture and waits for the first click."""
    page.goto("about:blank")
    with slowed(TIMES_SLOWER):
        began = time.monotonic()
        start()
        page.evaluate(UNTIL_READY)
        return time.monotonic() - began


def run_lesson(lab: SiteLab) -> None:
    """As the Start button does. No game answers until the last cell has run."""
    lab.command("notebook:run-all-cells")
    assert not lab.cell_errors, lab.cell_errors


def response(canvas: Locator) -> float:
    with slowed(TIMES_SLOWER):
        return statistics.median(watch(canvas, SECONDS_OF_PLAY)["delays"])


def warmed(canvas: Locator) -> Locator:
    """The browser compiles WebAssembly better once it has run for a while."""
    watch(canvas, 3)
    canvas.page.wait_for_timeout(500)
    return canvas


def opened(page: Page, file: Path) -> Locator:
    page.goto(file.as_uri())
    page.evaluate(UNTIL_READY)
    return warmed(click_once(page.locator("main canvas").first))


def in_files(page: Page, folder: Path) -> Figures:
    figures = {"file": seconds_for(page, lambda: page.goto((folder / "lesson.html").as_uri()))}
    figures["click in a file"] = response(opened(page, folder / "falling ball.html"))
    # At full speed, since a slowed browser would be busy all the time, and draw fewer frames.
    canvas, before = opened(page, folder / "word search.html"), workers_cpu()
    seen = watch(canvas, SECONDS_OF_PLAY)
    cpu = 1000 * (workers_cpu() - before) / seen["seconds"]
    return figures | {"cpu": cpu, "frames": seen["frames"] / seen["seconds"]}


def on_the_site(page: Page, folder: Path) -> Figures:
    with Host(folder / "site") as host:
        lab = SiteLab(page, host.url, LESSON)
        lab.wait_for_kernel()
        run_lesson(lab)
        page.evaluate(UNTIL_READY)
        page.wait_for_timeout(3000)

        def visit() -> None:
            lab.visit(LESSON)
            lab.wait_for_kernel()
            run_lesson(lab)

        figures = {"site": seconds_for(page, visit)}
        lab.close_notebooks()
        rules, opening = lesson_scenes(folder / "notebooks")["falling ball"]
        lab.write(rules, COUNTING.format(opening=opening), SHOW["gamekit"], run=False)
        run_lesson(lab)
        return figures | {"click on the site": response(warmed(first_click(lab)))}


def bare(page: Page, folder: Path) -> tuple[float, float]:
    """A bare canvas's response, and how many times slower a worker really is."""
    (folder / "bare.html").write_text(BARE_CANVAS)
    page.goto((folder / "bare.html").as_uri())
    delay = response(click_once(page.locator("canvas")))
    page.goto("about:blank")
    with slowed(TIMES_SLOWER):
        slow = page.evaluate(COUNT_IN_A_WORKER)
    return delay, page.evaluate(COUNT_IN_A_WORKER) / slow


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--against", metavar="COMMIT", required=True, help="compare HEAD with this commit")
    parser.add_argument("--keep", type=Path, metavar="FOLDER", help="where builds are kept")
    parser.add_argument("--no-site", action="store_true", help="leave out the site, which takes longest")
    arguments = parser.parse_args()
    print_machine()
    with tempfile.TemporaryDirectory() as temporary, sync_playwright() as playwright:
        folders = [built(each, arguments.keep or Path(temporary)) for each in ("HEAD", arguments.against)]
        now, then = {}, {}
        for number, (figures, folder) in enumerate(zip((now, then), folders, strict=True)):
            with (page := browser.lasting_page(playwright, Path(temporary, str(number)))).context:
                page.context.set_default_timeout(300_000)
                figures |= in_files(page, folder) | ({} if arguments.no_site else on_the_site(page, folder))
                print(folder.name, figures, file=sys.stderr)
        with (page := browser.lasting_page(playwright, Path(temporary, "bare"))).context:
            bare_response, times = bare(page, Path(temporary))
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
