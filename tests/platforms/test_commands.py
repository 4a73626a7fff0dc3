"""Each command as a teacher types it, in a folder with spaces and Polish letters, with its output piped."""

import json
import os
import shutil
import sys
import urllib.request

import pytest
from pypdf import PdfReader
from websockets.sync.client import connect

from tests.harness.cells import ROOT, code_cells
from tests.harness.classes import BALL, notebook_of, read_table, solved_in, write_files
from tests.harness.commands import GAMEKIT, Running
from tests.harness.exports import files_in
from tests.harness.installs import IS_WINE, copy_project, run
from tests.harness.server import DIRECT, free_port

pytestmark = [pytest.mark.slow, pytest.mark.platforms]

LESSONS = "moje lekcje/Łódź 7b"
# For Wine, where Deno cannot start. All the rest of the command is the real one.
WITHOUT_DENO = """
import sys
from unittest import mock
from gamekit.cli import main
from tests.harness.marking import no_sandbox
no_sandbox.prepare = mock.AsyncMock()
with mock.patch("gamekit.classroom.commands.DenoSandbox", return_value=no_sandbox):
    sys.exit(main())
"""


@pytest.fixture(scope="module")
def home(tmp_path_factory):
    (folder := tmp_path_factory.mktemp("commands") / "Zażółć gęślą").mkdir()
    said = run(*GAMEKIT, "copy", LESSONS, "--language", "pl", cwd=folder)
    assert f"Lekcje są w folderze {folder / LESSONS}" in said
    return folder


def test_a_puzzle_is_made_from_notepads_list_and_printed(home):
    (home / "słówka 1.txt").write_bytes("żółw\r\ngęś\r\nźrebię\r\n".encode("cp1250"))
    run(*GAMEKIT, "puzzle", "make", "słówka 1.txt", "-o", "zwierzęta 1.json", cwd=home)
    run(*GAMEKIT, "puzzle", "print", "zwierzęta 1.json", "-o", "kartka ż.pdf", cwd=home)
    text = PdfReader(home / "kartka ż.pdf").pages[0].extract_text()
    assert all(word in text for word in ("ŻÓŁW", "GĘŚ", "ŹREBIĘ"))


def test_a_lesson_is_exported_with_its_files(home):
    said = run(*GAMEKIT, "export", f"{LESSONS}/notebooks/03_word_search.ipynb", "-o", "gra ż.html", cwd=home)
    names = {*files_in((home / "gra ż.html").read_bytes())}
    assert "gra ż.html" in said and not any("\\" in name for name in names)
    assert {name.rpartition("/")[0] for name in names} == {"art", "../puzzles"}


def test_a_hand_in_is_marked(home):
    write_files(home / "prace 7b", {f"Łucja Żak/{BALL}.ipynb": notebook_of(solved={1, 2}, language="pl")})
    command = [sys.executable, "-c", WITHOUT_DENO] if IS_WINE else GAMEKIT
    options = "-o", "oceny ż.csv", "--lessons", LESSONS, "--language", "en"
    assert "Łucja Żak" in run(*command, "mark", "prace 7b", *options, cwd=home)
    [row] = read_table(home / "oceny ż.csv")
    assert (row["pupil"], solved_in(row)) == ("Łucja Żak", {1, 2})
    assert [page.name for page in home.glob("oceny ż*/*")] == ["Łucja Żak.html"]


def test_lab_runs_a_lesson(home):
    with Running(home, *GAMEKIT, "lab", LESSONS, "--no-browser", f"--port={free_port()}") as server:
        assert_runs_a_lesson(server)


@pytest.mark.skipif(os.name != "nt", reason="elsewhere, .ci/run starts with it")
@pytest.mark.timeout(1800)
def test_run_py_sets_up_and_opens_the_lessons(tmp_path_factory):
    # Short enough for Windows, unlike tmp_path.
    project = copy_project(tmp_path_factory.mktemp("r") / "mój żółw")
    shutil.copy(ROOT / "run.py", project)
    said = run(sys.executable, "run.py", "--help", "--language", "pl", cwd=project)
    assert "Instaluję w folderze .venv" in said and "gamekit lab" in said
    with Running(project, sys.executable, "run.py", "--no-browser", f"--port={free_port()}") as server:
        assert_runs_a_lesson(server)


def assert_runs_a_lesson(server):
    """All its cells, in a kernel of the server's, as JupyterLab would ask for them."""
    session = {"path": f"notebooks/{BALL}.ipynb", "type": "notebook", "kernel": {"name": "python3"}}
    address = f"{server.origin}/api/sessions?token={server.token}"
    with DIRECT.open(urllib.request.Request(address, json.dumps(session).encode()), timeout=120) as response:
        kernel = json.load(response)["kernel"]["id"]
    channels = f"ws{server.origin.removeprefix('http')}/api/kernels/{kernel}/channels?token={server.token}"
    shown = set()
    with connect(channels, proxy=None, max_size=None, open_timeout=120, ping_interval=None) as socket:
        for number, cell in enumerate(code_cells(f"{BALL}.ipynb")):
            header = {"msg_id": str(number), "msg_type": "execute_request", "session": "s", "version": "5.3"}
            request = {"header": header, "parent_header": {}, "metadata": {}, "channel": "shell"}
            socket.send(json.dumps(request | {"content": {"code": cell.source, "silent": False}}))
            for message in answers(socket, str(number)):
                assert "traceback" not in message, "\n".join(message["traceback"])
                shown |= {*message.get("data", ())}
    assert "application/vnd.jupyter.widget-view+json" in shown


def answers(socket, request):
    while True:
        frame = socket.recv(timeout=120)
        # A binary frame is a widget's.
        if (
            isinstance(frame, str)
            and (message := json.loads(frame))["parent_header"].get("msg_id") == request
        ):
            if message["content"].get("execution_state") == "idle":
                return
            yield message["content"]
