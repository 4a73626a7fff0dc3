"""The built site on a static host, under a sub-path, and its JupyterLite in a page."""

import functools
import gzip
import json
import os
import secrets
import subprocess
import sys
import textwrap
import threading
import time
from pathlib import Path
from urllib.parse import quote, urlsplit

import nbformat
import pytest

from gamekit.site import serving
from tests.harness import browser as chromium
from tests.harness.installs import made_once
from tests.harness.lab import HARMLESS, KERNEL, NOTEBOOK, Lab
from tests.harness.server import wait_until

SUB_PATH = "/school/games/"
# A file to arrive at, for a test that goes on to write its own notebook.
NO_KERNEL = "art/star.svg"
LIVE_WIDGETS = "len(__import__('ipywidgets').widgets.widget._instances)"
# On a crowded machine.
SECONDS_TO_START = 180
# What GitHub Pages and most other hosts compress.
COMPRESSED = (".html", ".js", ".mjs", ".css", ".json", ".svg", ".wasm")


def build(folder, *options):
    done = subprocess.run(
        [sys.executable, "-m", "gamekit", "site", folder, *options], capture_output=True, text=True
    )
    assert done.returncode == 0, done.stderr
    return folder


class _Handler(serving.Handler):
    def do_GET(self):
        if self.server.is_down:
            self.close_connection = True
        else:
            super().do_GET()

    def translate_path(self, path):
        for prefix, folder in self.server.folders.items():
            if path.startswith(prefix[:-1]):
                self.directory = str(folder)
                return super().translate_path(path.removeprefix(prefix[:-1]))
        return ""

    def copyfile(self, source, output):
        path = urlsplit(self.path).path
        self.server.sent.append((path, Path(getattr(source, "name", os.devnull))))
        time.sleep(self.server.delays.get(path.rpartition("/")[2], 0))
        super().copyfile(source, output)

    def send_error(self, *details):
        self.server.missing.append(self.path)
        super().send_error(*details)


class Host(serving.Server):
    """Serves `folder` at `url`. `folders` maps sub-paths to folders, and a test may change it."""

    def __init__(self, folder):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.folder, self.folders = folder, {SUB_PATH: folder}
        self.origin = f"http://127.0.0.1:{self.server_port}"
        self.url = self.origin + SUB_PATH
        self.sent, self.missing = [], []
        # Seconds, by a file's name.
        self.delays = {}
        self.is_down = False
        threading.Thread(target=self.serve_forever, daemon=True).start()

    def __exit__(self, *_):
        self.shutdown()
        self.server_close()

    def take_sizes(self):
        """The path of each file that was sent since the last call, and its size from a host that gzips."""
        sent, self.sent = self.sent, []
        return [(path.removeprefix(SUB_PATH), _size(file)) for path, file in sent]


@functools.cache
def _size(file):
    content = file.read_bytes()
    return len(gzip.compress(content, 6) if file.suffix in COMPRESSED else content)


class SiteLab(Lab):
    """A `Lab` with no server. With a `path`, it goes to that notebook's own link.

    Asked who is working, it answers `pupil`, or else takes the first.
    """

    def __init__(self, page, url, path=None, pupil=None):
        self.page, self.url, self.pupil = page, url, pupil
        page.context.set_default_timeout(SECONDS_TO_START * 1000)
        self.page_errors, self.outside = [], []
        page.on(
            "pageerror",
            lambda error: any(each in str(error) for each in HARMLESS) or self.page_errors.append(error),
        )
        page.on("dialog", lambda dialog: dialog.accept())
        own = (url.partition(urlsplit(url).path)[0], "blob:", "data:")
        page.context.on("request", lambda asked: asked.url.startswith(own) or self.outside.append(asked.url))
        self.visit(path)

    def visit(self, path=None):
        self.page.goto(f"{self.url}lab/" + (f"?path={quote(f'notebooks/{path}')}" if path else ""))
        names = self.page.locator(".gamekit-dialog .gamekit-main", has_text=self.pupil)
        names.or_(self.page.locator(".jp-LabShell")).first.wait_for()
        if self.pupil or names.count():
            names.first.click()
        self.wait_for_document(path)

    def wait_for_document(self, path):
        self.wait_for_lab()
        self.page.wait_for_function(f"{NOTEBOOK}?.context?.path.endsWith({json.dumps(path or '.ipynb')})")
        self.page.evaluate(f"{NOTEBOOK}.context.ready")

    def write(self, *sources, run=True, name=None):
        name = name or f"{secrets.token_hex(4)}.ipynb"
        cells = [nbformat.v4.new_code_cell(textwrap.dedent(source).strip()) for source in sources]
        kernel = {"name": "python3", "display_name": "Python 3", "language": "python"}
        notebook = nbformat.v4.new_notebook(cells=cells, metadata={"kernelspec": kernel})
        self.contents(
            "save", f"notebooks/{name}", {"type": "notebook", "format": "json", "content": notebook}
        )
        return self.open(name, run)

    def upload(self, file):
        """Through the file list, into the folder that it shows."""
        with self.page.expect_file_chooser() as chooser:
            self.page.locator('[data-jp-item-name="uploader"]').click()
        chooser.value.set_files(file)
        self.page.locator(".jp-DirListing-item", has_text=file.name).wait_for()

    def contents(self, method, *arguments):
        """Calls JupyterLab's own interface to the pupil's files."""
        call = "([method, values]) => jupyterapp.serviceManager.contents[method](...values)"
        return self.page.evaluate(call, [method, list(arguments)])

    def reload(self):
        name = self.save()
        self.page.reload()
        self.wait_for_document(name)
        self.wait_for_kernel()

    def close_notebooks(self):
        self.page.evaluate(
            """async () => {
                [...jupyterapp.shell.widgets("main")].forEach((tab) => tab.context && tab.dispose());
                await jupyterapp.serviceManager.sessions.shutdownAll();
            }"""
        )

    def wait_for_kernel(self):
        super().wait_for_kernel()
        wait_until(lambda: self.page.evaluate(f"{KERNEL}.status") == "idle", SECONDS_TO_START)


@pytest.fixture(scope="session")
def built_site(tmp_path_factory):
    """The folder of the one site that a test run builds. GAMEKIT_TEST_SITE names one that is ready."""
    if ready := os.environ.get("GAMEKIT_TEST_SITE"):
        return Path(ready)
    return made_once(tmp_path_factory, "built", lambda folder: build(folder / "site")) / "site"


@pytest.fixture
def site(built_site):
    """A `Host` of its own, so the browser has nothing stored for it."""
    with Host(built_site) as host:
        yield host


@pytest.fixture
def site_lab(browser, site):
    """Makes a `SiteLab` in a new browser profile: `site_lab("01_falling_ball.ipynb", **PHONE)`."""
    pages = []

    def make(path=None, **device):
        pages.append(chromium.new_page(browser, **device))
        return SiteLab(pages[-1], site.url, path)

    yield make
    for page in pages:
        page.context.close()
