"""A real JupyterHub on loopback, with the settings that a school is given."""

import json
import secrets
import shutil
import subprocess
import sys
from types import SimpleNamespace
from urllib.parse import urlencode

import pytest

from tests.harness.cells import ROOT
from tests.harness.commands import Running, fetch
from tests.harness.installs import commit_all, copy_project, need, run, school_environment
from tests.harness.server import free_port, stop_process_tree, wait_until
from tests.harness.visits import (
    ASTRONAUTS,
    catch_one,
    caught,
    follow_link_to,
    keep_picture,
    offline_page,
    wait_for_start_page,
)

pytestmark = pytest.mark.slow

# Tests must not make system accounts. So the login and the spawner are replaced, and little else.
FOR_THE_TEST = """
import json, os
from jupyterhub.auth import Authenticator

given = json.loads(os.environ["HUB_TEST"])
load_subconfig(given["recipe"])


class Passwords(Authenticator):
    async def authenticate(self, handler, data):
        return data["username"] if given["passwords"].get(data["username"]) == data["password"] else None


c.JupyterHub.authenticator_class = Passwords
c.Authenticator.allowed_users = set(given["passwords"])
c.JupyterHub.spawner_class = "simple"
c.SimpleLocalProcessSpawner.home_dir_template = os.path.abspath("{username}")
c.Spawner.args += ["--allow-root"]
c.JupyterHub.bind_url, c.JupyterHub.hub_bind_url, c.ConfigurableHTTPProxy.api_url = given["addresses"]
"""


@pytest.fixture(scope="module")
def hub(browser, tmp_path_factory):
    need(sys.platform == "linux", "The hub's recipe is for Linux.")
    need(
        shutil.which("configurable-http-proxy"),
        "The hub needs its proxy: apt-get install node-configurable-http-proxy",
    )
    environment, home = school_environment(tmp_path_factory), tmp_path_factory.mktemp("hub")
    given = {
        "recipe": str(ROOT / "deploy/jupyterhub_config.py"),
        "passwords": {name: secrets.token_hex(8) for name in ("ala", "olek")},
        "addresses": [f"http://127.0.0.1:{free_port()}" for _ in range(3)],
    }
    (home / "jupyterhub_config.py").write_text(FOR_THE_TEST)
    with Running(
        home,
        environment.program("jupyterhub"),
        printed=r"(?<=JupyterHub is now running at )http://\S+",
        HUB_TEST=json.dumps(given),
        # Where Debian keeps the proxy's modules. A Node.js from elsewhere does not look there.
        NODE_PATH="/usr/share/nodejs",
    ) as running:
        yield SimpleNamespace(
            running=running, origin=running.origin, home=home, environment=environment, **given
        )


def sign_in(hub, page, name):
    page.goto(hub.origin)
    page.fill("#username_input", name)
    page.fill("#password_input", hub.passwords[name])
    page.click("#login_submit")
    page.wait_for_url(f"**/user/{name}/**", timeout=180_000)
    wait_for_start_page(page)


def ask(page, path, method="GET", body=None):
    """A request as the page's own JupyterLab would make it. Returns the status and the text."""
    return page.evaluate(
        """async ([path, method, body]) => {
            const {token} = JSON.parse(document.getElementById("jupyter-config-data").textContent);
            const options = {method, body, headers: {Authorization: `token ${token}`}, redirect: "manual"};
            const answer = await fetch(path, options);
            return [answer.status, await answer.text()];
        }""",
        [path, method, body and json.dumps(body)],
    )


def test_two_pupils_play_at_once_apart_and_are_stopped_when_idle(browser, hub, tmp_path):
    with offline_page(browser) as ala, offline_page(browser) as olek:
        sign_in(hub, ala, "ala")
        sign_in(hub, olek, "olek")
        hers, his = follow_link_to(ala, ASTRONAUTS), follow_link_to(olek, ASTRONAUTS)
        for game in (hers, his, hers):
            catch_one(game)
        assert (caught(hers), caught(his)) == (2, 1)
        keep_picture(ala, "hub-ala")

        diary = {"type": "file", "format": "text", "content": "Mine"}
        assert ask(ala, "/user/ala/api/contents/diary.txt", "PUT", diary)[0] == 201
        assert ask(olek, "/user/olek/api/contents/diary.txt")[0] == 404
        for path in ("contents/diary.txt", "kernels"):
            assert ask(ala, f"/user/ala/api/{path}")[0] == 200
            assert ask(olek, f"/user/ala/api/{path}")[0] == 403
        assert (hub.home / "ala/gamekit-lessons").stat().st_mode & 0o077 == 0

        assert_doctor_examines_the_hubs_server(hub, "ala")
        assert_link_pulls_the_lessons(hub, olek, "olek", tmp_path)
    assert_the_culler_stops_every_server(hub)
    assert (hub.home / "ala/diary.txt").read_text() == "Mine"


def assert_doctor_examines_the_hubs_server(hub, name):
    """As `!gamekit doctor` in a cell would."""
    variables = next(each for kernel in hub.running.kernels if (each := kernel.environ())["USER"] == name)
    said = run(hub.environment.program("gamekit"), "doctor", env=variables)
    assert f"/user/{name}/\n  ok       JupyterLab" in said


def assert_link_pulls_the_lessons(hub, page, name, folder):
    repository = commit_all(copy_project(folder / "class"))
    link = {"repo": repository, "branch": "main", "urlpath": "lab/tree/class/notebooks/00_start_here.ipynb"}
    page.goto(f"{hub.origin}/hub/user-redirect/git-pull?{urlencode(link)}")
    page.wait_for_url(f"**/user/{name}/lab**")
    # The game's panel has shut the file list, and JupyterLab remembers that.
    page.locator(".jp-BreadCrumbs-item", has_text="class").first.wait_for(state="attached")
    assert (hub.home / name / "class/puzzles/sample.json").is_file()


def assert_the_culler_stops_every_server(hub):
    """The recipe's own culler waits half an hour. This is a second one, with its rights and less patience."""
    service = hub.running.processes_with("jupyterhub_idle_culler")[0]
    assert hub.running.kernels
    *command, patience = service.cmdline()
    assert patience == "--timeout=1800"
    hurried = [*command, "--timeout=2", "--cull-every=1"]
    with subprocess.Popen(hurried, env=service.environ()) as culler:
        try:
            active = f"{hub.origin}/hub/api/users?state=active"
            wait_until(lambda: fetch(active, service.environ()["JUPYTERHUB_API_TOKEN"])[2] == "[]", 120)
            wait_until(lambda: not hub.running.kernels, 60)
        finally:
            stop_process_tree(culler.pid)
