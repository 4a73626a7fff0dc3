"""Finds and starts Chromium."""

import os
import shutil
from pathlib import Path

# The headless shell is Chromium without its own menus and tabs, and needs a tenth less CPU.
NAMES = (
    "chromium-headless-shell",
    "chromium",
    "chromium-browser",
    "google-chrome",
    "google-chrome-stable",
    "microsoft-edge",
)
PLACES = (
    "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
    "C:/Program Files/Google/Chrome/Application/chrome.exe",
    "C:/Program Files (x86)/Microsoft/Edge/Application/msedge.exe",
)
HOW_TO_GET_ONE = "No browser found. Install Chromium or Chrome, or run: python -m playwright install chromium"
# Only loopback resolves, so a page that needed the internet would fail its test.
OFFLINE = "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE localhost"
OPTIONS = (OFFLINE, "--no-proxy-server", "--disable-gpu")
LAPTOP = {"viewport": {"width": 1366, "height": 650}}  # What a browser's own bars leave of 1366×768.
PHONE = {"viewport": {"width": 390, "height": 750}, "device_scale_factor": 3, "has_touch": True}
SIDEWAYS_PHONE = PHONE | {"viewport": {"width": 750, "height": 390}}
TABLET = {"viewport": {"width": 820, "height": 1100}, "device_scale_factor": 2, "has_touch": True}


def find_chromium(playwright):
    candidates = [*map(shutil.which, NAMES), playwright.chromium.executable_path, *PLACES]
    return next((path for path in candidates if path and os.path.isfile(path)), None)


def launch(playwright):
    return playwright.chromium.launch(executable_path=find_chromium(playwright), args=OPTIONS)


def new_page(browser, **device):
    """A page in a browser profile of its own, with the drawing spy in it."""
    return _page_in(browser.new_context(**(LAPTOP | device)))


def lasting_page(playwright, profile):
    """Its profile is in a folder. Any other is a private window's, whose cache takes no large file."""
    return _page_in(
        playwright.chromium.launch_persistent_context(
            profile, executable_path=find_chromium(playwright), args=OPTIONS, **LAPTOP
        )
    )


def _page_in(context):
    context.set_default_timeout(60_000)
    context.add_init_script(path=Path(__file__).with_name("spy.js"))
    return context.new_page()


if __name__ == "__main__":
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        raise SystemExit(0 if find_chromium(playwright) else 1)
