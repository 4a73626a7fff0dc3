"""One server, one browser and one JupyterLab page serve most tests. Each test gets a fresh kernel."""

import contextlib
import os

import pytest
from playwright.sync_api import sync_playwright

from tests.harness import browser as chromium
from tests.harness.lab import Lab
from tests.harness.relay import Relay
from tests.harness.server import Server
from tests.harness.site import built_site, site, site_lab  # noqa: F401


@pytest.fixture(scope="package")
def browser():
    with sync_playwright() as playwright:
        if not chromium.find_chromium(playwright):
            (pytest.fail if os.environ.get("CI") else pytest.skip)(chromium.HOW_TO_GET_ONE)
        with contextlib.closing(chromium.launch(playwright)) as launched:
            yield launched


@pytest.fixture(scope="package")
def server(browser, tmp_path_factory):
    home = tmp_path_factory.mktemp("jupyter")
    (home / "jupyter_server_config.py").write_text("import forked_kernels\nforked_kernels.install()")
    with Server(home, env={"JUPYTER_CONFIG_PATH": str(home)}) as started:
        yield started


@pytest.fixture(scope="package")
def shared_relay(server):
    with Relay(server.port) as started:
        yield started


@pytest.fixture
def relay(shared_relay):
    """The link between the `lab` fixture and its server."""
    yield shared_relay
    shared_relay.round_trip = shared_relay.jitter = 0
    shared_relay.mend()


@pytest.fixture(scope="package")
def shared_lab(browser, server, shared_relay):
    return Lab(chromium.new_page(browser), server, shared_relay.port)


@pytest.fixture
def lab(shared_lab):
    """JupyterLab on a laptop's screen, with no notebook open."""
    shared_lab.page_errors.clear()
    yield shared_lab
    shared_lab.page.mouse.up()
    shared_lab.close_notebooks()


@pytest.fixture
def new_lab(browser, server):
    """Makes a JupyterLab page of its own, such as `new_lab(**PHONE)`. It costs several seconds."""
    pages = []

    def make(port=None, **device):
        pages.append(chromium.new_page(browser, **device))
        return Lab(pages[-1], server, port)

    yield make
    for page in pages:
        page.context.close()
    server.stop_kernels()


@pytest.fixture(scope="package")
def device_labs():
    return {}


@pytest.fixture
def lab_on(browser, server, device_labs):
    """Like `lab`, on another screen: `lab_on(PHONE)`."""

    def get(device):
        if str(device) not in device_labs:
            device_labs[str(device)] = Lab(chromium.new_page(browser, **device), server)
        return device_labs[str(device)]

    yield get
    for each in device_labs.values():
        each.close_notebooks()
        each.page_errors.clear()
