"""What a browser fetches from the site, as sent by a host that gzips. Sizes need no quiet machine.

python -m benchmarks.site_visits
python -m benchmarks.site_visits --site FOLDER
"""

import argparse
import tempfile
from pathlib import Path

from playwright.sync_api import Page, sync_playwright

from benchmarks.rig import print_heading, print_row
from tests.harness import browser
from tests.harness.site import LIVE_WIDGETS, Host, SiteLab, build

LESSON, MAKER = "01_falling_ball.ipynb", "04_make_a_puzzle.ipynb"
RERUNS = 50


def print_fetched(host: Host, step: str) -> None:
    sizes = host.take_sizes()
    largest = max((size for _, size in sizes), default=0)
    print_row([step, len(sizes), f"{sum(size for _, size in sizes) / 1e6:.2f}", f"{largest / 1e6:.2f}"])


def run_all(lab: SiteLab) -> None:
    lab.wait_for_kernel()
    lab.command("notebook:run-all-cells")
    assert not lab.cell_errors, lab.cell_errors


def print_lessons(page: Page, host: Host) -> list[int]:
    """Returns how many widgets live after the first and the last re-run of the game's cell."""
    lab = SiteLab(page, host.url, LESSON)
    run_all(lab)
    lab.game()
    print_fetched(host, "First visit to lesson 1, to its game")
    lab.visit(LESSON)
    run_all(lab)
    lab.game()
    print_fetched(host, "Second visit")
    widgets = []
    for runs in (1, RERUNS - 1):
        for _ in range(runs):
            lab.run_cell("Game(")
        widgets.append(lab.evaluate(LIVE_WIDGETS))
    lab.visit(MAKER)
    run_all(lab)
    button = page.locator(".maker").get_by_role("button", name="PDF")
    page.get_by_label("Your words").fill("cat\ndog\nhorse")
    page.locator(".maker-summary").get_by_text("3 words").wait_for()
    print_fetched(host, "Then the puzzle maker")
    with page.expect_download():
        button.click()
    print_fetched(host, "Then its PDF")
    return widgets


def print_front_page(page: Page, host: Host) -> None:
    for step in ("First visit to the front page and its first game", "That game again"):
        page.goto(host.url)
        page.locator("a.play").first.click()
        page.frame_locator("iframe").locator(".gamekit-input-overlay[data-state=ready]").wait_for()
        print_fetched(host, step)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--site", type=Path, help="one that is built already")
    ready = parser.parse_args().site
    with (
        tempfile.TemporaryDirectory() as folder,
        Host(ready or build(Path(folder, "site"))) as host,
        sync_playwright() as playwright,
    ):
        print_heading("Step", "Files", "MB", "Largest file, MB")
        with (page := browser.lasting_page(playwright, Path(folder, "one"))).context:
            first, last = print_lessons(page, host)
        with (page := browser.lasting_page(playwright, Path(folder, "another"))).context:
            print_front_page(page, host)
        print(f"\nLive widgets after 1 re-run of the game's cell: {first}. After {RERUNS}: {last}.")


if __name__ == "__main__":
    main()
