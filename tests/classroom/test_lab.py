"""A real `gamekit lab`, for a user whose own Jupyter settings are careless."""

import json
import subprocess
import urllib.request
from pathlib import Path

import ipykernel
import pytest

from tests.harness.commands import GAMEKIT, Running, fetch, variables_for
from tests.harness.server import DIRECT, free_port

# 127.0.0.2 stands for any address that was not asked for.
CARELESS = {"ServerApp": {"ip": "127.0.0.2"}, "IdentityProvider": {"token": ""}}


@pytest.fixture(scope="module")
def lab(tmp_path_factory):
    home = tmp_path_factory.mktemp("careless")
    settings = Path(variables_for(home)["JUPYTER_CONFIG_DIR"])
    (settings / "labconfig").mkdir(parents=True)
    (settings / "jupyter_server_config.json").write_text(json.dumps(CARELESS))
    # Only the server sees this extension, which hides the sound one.
    old = home / "server only/labextensions/ipycanvas"
    old.mkdir(parents=True)
    about = {"name": "ipycanvas", "version": "0.13.3", "jupyterlab": {"_build": {"load": "none.js"}}}
    (old / "package.json").write_text(json.dumps(about))
    command = [*GAMEKIT, "lab", "--no-browser", f"--port={free_port()}", "--ServerApp.base_url=/school/"]
    command += ["--language", "pl", "--no-solutions", "--MappingKernelManager.transport_encryption=required"]
    with Running(home, *command, JUPYTER_PATH=str(home / "server only")) as running:
        running.home, running.settings = home, settings
        yield running


def test_it_stays_on_loopback_and_asks_for_its_token(lab):
    assert lab.listens_on == {"127.0.0.1"}
    assert fetch(f"{lab.origin}/school/api/contents")[0] == 403
    listed = json.loads(fetch(f"{lab.origin}/school/api/contents", lab.token)[2])["content"]
    assert {each["name"] for each in listed} == {"notebooks", "puzzles"}


def test_it_can_leave_the_answers_out(lab):
    assert fetch(f"{lab.origin}/school/api/contents/notebooks/solutions", lab.token)[0] == 404


@pytest.mark.skipif(ipykernel.version_info < (7,), reason="this ipykernel cannot encrypt")
def test_a_kernel_starts_where_encryption_is_required(lab):
    request = urllib.request.Request(f"{lab.origin}/school/api/kernels?token={lab.token}", b"{}")
    with DIRECT.open(request, timeout=60) as response:
        assert response.status == 201


def test_its_address_leads_to_the_start_page(lab):
    assert lab.address.startswith(f"{lab.origin}/school/lab/tree/notebooks/00_start_here.ipynb?token=")


def test_it_saves_often_and_fetches_no_news_without_a_change_to_the_users_settings(lab):
    def default(plugin, name):
        answer = fetch(f"{lab.origin}/school/lab/api/settings/@jupyterlab/{plugin}", lab.token)[2]
        return json.loads(answer)["schema"]["properties"][name]["default"]

    assert default("docmanager-extension:plugin", "autosaveInterval") == 10
    assert default("apputils-extension:notification", "fetchNews") == "false"
    assert [file.name for file in lab.settings.rglob("*.json*")] == ["jupyter_server_config.json"]


def test_its_menus_are_in_the_lessons_language(lab):
    def answer(path):
        return json.loads(fetch(f"{lab.origin}/school/lab/api/{path}", lab.token)[2])

    menus = answer("settings/@jupyterlab/mainmenu-extension:plugin")["schema"]["jupyter.lab.menus"]["main"]
    # With an English locale here, JupyterLab 4.7 asks for no translations.
    assert '"serverLocale": "en' not in fetch(f"{lab.origin}/school/lab", lab.token)[2]
    assert "Uruchom" in [menu["label"] for menu in menus]
    assert answer("translations/default")["data"]["jupyterlab"]["Run All Cells"] == [
        "Uruchom wszystkie komórki"
    ]


def test_the_doctor_finds_a_fault_that_only_the_server_has(lab):
    done = subprocess.run(
        [*GAMEKIT, "doctor"], env=variables_for(lab.home), capture_output=True, encoding="utf-8"
    )
    assert f"The Jupyter server at {lab.origin}/school/" in done.stdout
    assert "ipycanvas is version 0.13.3" in done.stdout
    assert lab.token not in done.stdout
    assert done.returncode == 1
