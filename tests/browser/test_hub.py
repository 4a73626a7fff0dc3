"""A real JupyterHub on loopback, with the settings that a school is given."""

import json
import os
import re
import secrets
import shutil
import subprocess
import sys
from types import SimpleNamespace

import pytest
from playwright.sync_api import expect

from gamekit.teaching.record import RECORD
from tests.harness.cells import ROOT
from tests.harness.commands import Running, fetch
from tests.harness.installs import commit_all, need, run, school_environment
from tests.harness.player import player_for
from tests.harness.server import free_port, stop_process_tree, wait_until
from tests.harness.visits import (
    ASTRONAUTS,
    NOTEBOOK,
    catch_one,
    caught,
    keep_picture,
    offline_page,
    wait_for_start_page,
)

pytestmark = pytest.mark.slow

# Numbers that no account or group has.
OTHER_PUPIL, TEACHER, TEACHERS = range(61001, 61004)
README = (ROOT / "deploy/README.md").read_text("utf-8")

# Tests must not make system accounts. So the login and the spawner are replaced, and little else.
# Every server has the test's own account. Only the teacher's is told that this is in the teachers' group.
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
c.SimpleLocalProcessSpawner.home_dir_template = os.path.abspath("homes/{username}")
c.Spawner.args += ["--allow-root", "--LabApp.expose_app_in_browser=True"]
c.Spawner.environment["TEACHERS"] = lambda spawner: given["groups"][spawner.user.name == "teacher"]
c.JupyterHub.bind_url, c.JupyterHub.hub_bind_url, c.ConfigurableHTTPProxy.api_url = given["addresses"]
"""


GRID = "06_your_class.ipynb"
# The test's own folders are private, so the homes become the root. Python has loaded all that it needs.
READ_AS = """
import os, pathlib, sys
from gamekit.classroom.progress import ClassFolder

user, *groups = map(int, sys.argv[1:])
os.chroot("."), os.setgroups(groups), os.setgid(user), os.setuid(user)
for pupil in ClassFolder(pathlib.Path("/")).read():
    print(pupil.name, pupil.has_started, repr(pupil.trouble))
"""


@pytest.fixture(scope="module")
def hub(browser, tmp_path_factory):
    need(sys.platform == "linux", "The hub's recipe is for Linux.")
    need(
        shutil.which("configurable-http-proxy"),
        "The hub needs its proxy: apt-get install node-configurable-http-proxy",
    )
    need(shutil.which("setfacl"), "The hub needs access control lists: apt-get install acl")
    environment, home = school_environment(tmp_path_factory), tmp_path_factory.mktemp("hub")
    given = {
        "recipe": str(ROOT / "deploy/jupyterhub_config.py"),
        "passwords": {name: secrets.token_hex(8) for name in ("ala", "olek", "teacher")},
        "groups": [str(TEACHERS), run("id", "-ng").strip()],
        "addresses": [f"http://127.0.0.1:{free_port()}" for _ in range(3)],
    }
    shutil.copy(ROOT / "deploy/prepare-home", environment.programs)
    # Olek has a home from before the teachers could read it.
    (home / "homes/olek/gamekit-lessons").mkdir(0o700, parents=True)
    (home / "homes/olek/gamekit-lessons/old.txt").touch(0o600)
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
            running=running, origin=running.origin, homes=home / "homes", environment=environment, **given
        )


def sign_in(hub, **pages):
    """All at once, as a class does."""
    for name, page in pages.items():
        page.goto(hub.origin)
        page.fill("#username_input", name)
        page.fill("#password_input", hub.passwords[name])
        page.click("#login_submit", no_wait_after=True)
    for name, page in pages.items():
        page.wait_for_url(f"**/user/{name}/**", timeout=180_000)
        wait_for_start_page(page)


def run_notebook(page, name, edit=("", "")):
    page.evaluate(
        """async ([name, [old, text]]) => {
            const path = `gamekit-lessons/notebooks/${name}`;
            const opened = await jupyterapp.commands.execute("docmanager:open", {path});
            const {context, sessionContext, content} = opened;
            await context.ready;
            await sessionContext.ready;
            await sessionContext.session.kernel.info;
            for (const {model: {sharedModel: cell}} of content.widgets) {
                if (old && cell.cell_type === "code" && cell.source.includes(old)) {
                    cell.setSource(cell.source.replace(old, text));
                }
            }
            await jupyterapp.commands.execute("notebook:run-all-cells");
        }""",
        [name, edit],
    )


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


@pytest.mark.timeout(900)
def test_two_pupils_play_apart_under_their_teachers_eye_and_are_stopped_when_idle(browser, hub, tmp_path):
    with offline_page(browser) as ala, offline_page(browser) as olek, offline_page(browser) as teacher:
        sign_in(hub, ala=ala, olek=olek, teacher=teacher)
        for page in ala, olek:
            run_notebook(page, ASTRONAUTS)
        hers, his = (player_for(page.locator(f"{NOTEBOOK} .gamekit-showing").first) for page in (ala, olek))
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

        assert_the_teacher_sees_a_try(hub, ala, teacher)
        teacher.close()
        assert_only_teachers_may_read(hub)

        assert_doctor_examines_the_hubs_server(hub, "ala")
        assert_link_pulls_the_lessons(hub, olek, "olek", tmp_path)
    assert_the_culler_stops_every_server(hub)
    assert (hub.homes / "ala/diary.txt").read_text() == "Mine"


def assert_the_teacher_sees_a_try(hub, ala, teacher):
    for name, has_them in [("ala", False), ("teacher", True)]:
        notebooks = hub.homes / name / "gamekit-lessons/notebooks"
        assert [(notebooks / each).exists() for each in ("solutions", GRID)] == [has_them] * 2
    run_notebook(teacher, GRID, ('FOLDER = r""', f'FOLDER = r"{hub.homes}"'))
    rows = teacher.locator(".class-blocks tbody tr")
    expect(rows).to_have_text(["alanot started", "oleknot started"], timeout=60_000)
    run_notebook(ala, ASTRONAUTS, ("ROUND_SECONDS = 30", "ROUND_SECONDS = 25"))
    expect(rows).to_have_text(["ala1" + "·" * 11, "oleknot started"], timeout=60_000)
    teacher.locator(".class-call").click()
    expect(teacher.locator(".class-detail")).to_contain_text("I expected")
    keep_picture(teacher, "hub-teacher")


def assert_only_teachers_may_read(hub):
    """The servers' files, as other accounts find them. Only root can be another account."""
    if os.geteuid():
        return

    def may(user, groups, *command):
        rights = {"user": user, "group": user, "extra_groups": groups}
        return not subprocess.run(command, cwd=hub.homes, capture_output=True, **rights).returncode

    record = f"ala/gamekit-lessons/notebooks/{RECORD}"
    for file in record, f"ala/gamekit-lessons/notebooks/{ASTRONAUTS}", "olek/gamekit-lessons/old.txt":
        assert may(TEACHER, [TEACHERS], "cat", file)
        assert not may(TEACHER, [TEACHERS], "test", "-w", file)
        assert not may(OTHER_PUPIL, [], "cat", file)
    assert not may(TEACHER, [TEACHERS], "ls", "ala")
    assert not may(TEACHER, [TEACHERS], "cat", "ala/diary.txt")

    def grid_as(user, groups):
        read = run(hub.environment.program("python"), "-c", READ_AS, user, *groups, cwd=hub.homes)
        return read.splitlines()[0]

    assert grid_as(TEACHER, [TEACHERS]) == "ala True ''"
    assert grid_as(OTHER_PUPIL, []) == "ala False 'closed'"


def assert_doctor_examines_the_hubs_server(hub, name):
    """As `!gamekit doctor` in a cell would."""
    variables = next(each for kernel in hub.running.kernels if (each := kernel.environ())["USER"] == name)
    said = run(hub.environment.program("gamekit"), "doctor", env=variables)
    assert f"/user/{name}/\n  ok       JupyterLab" in said


def assert_link_pulls_the_lessons(hub, page, name, folder):
    """The link is the manual's own, and the repository's address ends in .git."""
    run(hub.environment.program("gamekit"), "copy", folder / "games.git", "--no-solutions")
    link = re.search(r"https://YOUR-HUB(\S+git-pull\S+)", README)[1]
    page.goto(hub.origin + link.replace("REPOSITORY", commit_all(folder / "games.git")))
    page.wait_for_url(f"**/user/{name}/lab**")
    # The game's panel has shut the file list, and JupyterLab remembers that.
    page.locator(".jp-BreadCrumbs-item", has_text="class").first.wait_for(state="attached")
    assert (hub.homes / name / "class/puzzles/sample.json").is_file()
    page.locator(".lm-TabBar-tab.lm-mod-current[title*='class/notebooks/00_start_here']").wait_for()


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
