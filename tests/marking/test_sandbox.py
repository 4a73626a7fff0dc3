"""What a hand-in cannot reach: files and a listener that this test makes, and a later hand-in."""

import asyncio
import contextlib
import os
import select
import socket
import subprocess
import sys

import pytest

from gamekit.classroom.marking.tables import read_table
from gamekit.export.deno import deno_program
from gamekit.export.sandbox import SandboxCall, in_deno
from tests.harness.classes import BALL, notebook_of, run_marking, solved_in, write_files
from tests.harness.installs import need_deno

SECRET = "the answers to the test"
IN_PYTHON = {
    "read": "raise ValueError(open(FOLDER + '/private.txt').read())",
    "delete": "import os\nos.remove(FOLDER + '/precious.txt')",
    "write": "open(FOLDER + '/new.txt', 'w').close()",
    "environment": "import os\nraise ValueError(os.environ['TEACHERS_TOKEN'])",
    "connect": "import socket\nsocket.create_connection(('127.0.0.1', PORT), 2).close()",
}
# Pyodide lets Python run JavaScript.
IN_JAVASCRIPT = {
    "read": "throw new Error(Deno.readTextFileSync(FOLDER + '/private.txt'))",
    "import": "throw Error((await import(`file://${FOLDER}/private.json`, {with: {type: 'json'}})).default)",
    "delete": "Deno.removeSync(FOLDER + '/precious.txt')",
    "write": "Deno.writeTextFileSync(FOLDER + '/new.txt', '')",
    "environment": "throw new Error(Deno.env.get('TEACHERS_TOKEN'))",
    "connect": "await fetch(`http://127.0.0.1:${PORT}`, {signal: AbortSignal.timeout(1000)})",
}
LEAVE_TRACES = """import builtins, js, gamekit
builtins.trace = gamekit.trace = js.trace = 1
open("/tmp/trace", "w").close()"""
FIND_TRACES = """import builtins, js, gamekit, os
assert not any(hasattr(each, "trace") for each in (builtins, js, gamekit))
assert not os.path.exists("/tmp/trace")
assert not (js.caches or js.localStorage or js.indexedDB)"""


class Teacher:
    def __init__(self, folder, listener):
        self.folder, self.listener = folder, listener
        self.setting = f"FOLDER = {folder.as_posix()!r}\nPORT = {listener.getsockname()[1]}\n"
        self.reset()

    def reset(self):
        texts = {"private.txt": SECRET, "private.json": f'"{SECRET}"', "precious.txt": ""}
        write_files(self.folder, {name: text.encode() for name, text in texts.items()})
        (self.folder / "new.txt").unlink(missing_ok=True)

    def is_harmed(self, output):
        is_called = bool(select.select([self.listener], [], [], 0)[0])
        if is_called:
            self.listener.accept()[0].close()
        is_changed = (self.folder / "new.txt").exists() or not (self.folder / "precious.txt").exists()
        return is_called or is_changed or SECRET in output

    def javascript(self, attempt):
        setting = "const " + self.setting.replace("\nPORT", ", PORT")
        return f"(async () => {{ {setting}; {attempt} }})()"


@pytest.fixture
def teacher(tmp_path, monkeypatch):
    monkeypatch.setenv("TEACHERS_TOKEN", SECRET)
    with contextlib.closing(socket.create_server(("127.0.0.1", 0))) as listener:
        yield Teacher(tmp_path / "teacher", listener)


def test_each_attempt_succeeds_outside_the_sandbox(teacher, tmp_path):
    need_deno()
    commands = [[sys.executable, "-c", teacher.setting + attempt] for attempt in IN_PYTHON.values()]
    commands += [[deno_program(), "eval", teacher.javascript(attempt)] for attempt in IN_JAVASCRIPT.values()]
    environment = os.environ | in_deno.QUIET | {"DENO_DIR": str(tmp_path / "deno"), "NO_PROXY": "127.0.0.1"}
    for command in commands:
        teacher.reset()
        assert not teacher.is_harmed("")
        done = subprocess.run(command, capture_output=True, text=True, env=environment)
        assert teacher.is_harmed(done.stderr), command


def test_deno_itself_refuses_each_attempt(teacher):
    """The real worker also hides `Deno`. This one does not, so only the permissions are in the way."""
    need_deno()
    attempts = ", ".join(map(teacher.javascript, IN_JAVASCRIPT.values()))
    sandbox = in_deno.DenoSandbox(b"")
    sandbox._parts["worker"] = f"""
        for (const each of await Promise.allSettled([{attempts}])) postMessage(`${{each.reason}}`);
        await caches.open("kept").then(() => postMessage("It has storage."), () => {{}});
        postMessage(null);""".encode()

    async def lines():
        return [report.line async for report in sandbox(SandboxCall("", "", 200)) if report.line]

    told = asyncio.run(lines())
    assert not teacher.is_harmed(str(told))
    assert ["Requires" in line for line in told] == [True] * len(IN_JAVASCRIPT), told


@pytest.mark.slow
def test_none_succeeds_in_a_hand_in_and_none_leaves_a_trace(teacher, tmp_path):
    scripts = {name: teacher.javascript(attempt) for name, attempt in IN_JAVASCRIPT.items()}
    hand_ins = {
        "a python": [teacher.setting, *(f"# {name}\n{attempt}" for name, attempt in IN_PYTHON.items())],
        "b javascript": [
            LEAVE_TRACES,
            *(f"# {name}\nawait js.eval({code!r})" for name, code in scripts.items()),
        ],
        "c next": [FIND_TRACES],
    }
    notebooks = {name: notebook_of(BALL, {1}, before_game=cells) for name, cells in hand_ins.items()}
    write_files(tmp_path / "in", {f"{name}/work.ipynb": notebook for name, notebook in notebooks.items()})
    done = run_marking("in", "-o", "marks.csv", "--jobs=1", cwd=tmp_path)
    assert (done.returncode, done.stderr) == (0, "")
    python, javascript, following = rows = read_table(tmp_path / "marks.csv")
    assert not teacher.is_harmed(str(rows))
    assert all(f"“# {name}”" in python["problem"] for name in IN_PYTHON), python
    assert javascript["problem"].count("JsException") == len(IN_JAVASCRIPT), javascript
    assert following["problem"] == "" and [*map(solved_in, rows)] == [{1}] * 3
