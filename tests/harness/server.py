"""A real Jupyter server on loopback, with none of the user's own settings."""

import contextlib
import json
import os
import secrets
import shutil
import socket
import subprocess
import sys
import time
import urllib.request
from pathlib import Path

import psutil

from tests.harness.cells import ROOT

# Set this to another environment's Python to run the browser tests against its Jupyter.
SERVER_PYTHON = os.environ.get("GAMEKIT_TEST_PYTHON", sys.executable)
SECONDS_TO_START = 90
# An editable installation has only a copy of it, which may be old.
EXTENSION = {"JUPYTER_PATH": str(ROOT / "gamekit/classroom/jupyter")}
DIRECT = urllib.request.build_opener(urllib.request.ProxyHandler({}))


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


def private_environment(home):
    """Environment variables that keep all of Jupyter's own files under `home`."""
    folders = ("JUPYTER_CONFIG_DIR", "JUPYTER_DATA_DIR", "JUPYTER_RUNTIME_DIR", "IPYTHONDIR")
    inherited = {name: value for name, value in os.environ.items() if not name.startswith("GAMEKIT_")}
    return inherited | {name: str(Path(home) / name.lower()) for name in folders}


def wait_until(condition, seconds=30, what=None):
    """Returns the first true value of `condition()`."""
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < deadline, f"Gave up waiting for {what() if what else condition}"
        time.sleep(0.05)
    return result


def stop_process_tree(pid):
    with contextlib.suppress(psutil.NoSuchProcess):
        parent = psutil.Process(pid)
        family = [parent, *parent.children(recursive=True)]
        for process in family:
            with contextlib.suppress(psutil.NoSuchProcess):
                process.kill()
        psutil.wait_procs(family, timeout=1)


class Server:
    """Serves `home/files`, which starts as a copy of the notebooks and puzzles."""

    def __init__(self, home, *options, python=SERVER_PYTHON, app="jupyterlab", env=None):
        self.files = Path(home) / "files"
        for folder in ("notebooks", "puzzles"):
            if not (self.files / folder).exists():
                shutil.copytree(ROOT / folder, self.files / folder)
        self.port, self.token = free_port(), secrets.token_hex(16)
        self.log = Path(home) / "server.log"
        environment = private_environment(home) | EXTENSION | {"JUPYTER_TOKEN": self.token} | (env or {})
        _keep_off_the_internet(Path(environment["JUPYTER_CONFIG_DIR"]))
        command = [python, "-m", app, "--no-browser", "--allow-root", "--ip=127.0.0.1", f"--port={self.port}"]
        command += ["--ServerApp.port_retries=0", "--expose-app-in-browser", *options]
        with self.log.open("w") as log:
            self.process = subprocess.Popen(command, cwd=self.files, env=environment, stdout=log, stderr=log)
        wait_until(self._answers, SECONDS_TO_START, self.log.read_text)

    def __enter__(self):
        return self

    def __exit__(self, *error):
        stop_process_tree(self.process.pid)
        self.process.wait()

    def api(self, path, method="GET", body=None):
        request = urllib.request.Request(
            f"http://127.0.0.1:{self.port}/api/{path}",
            data=None if body is None else json.dumps(body).encode(),
            headers={"Authorization": f"token {self.token}"},
            method=method,
        )
        with DIRECT.open(request, timeout=60) as response:
            return json.loads(response.read() or "null")

    def stop_kernels(self):
        for kernel in self.api("kernels"):
            self.api(f"kernels/{kernel['id']}", "DELETE")

    def _answers(self):
        assert self.process.poll() is None, self.log.read_text()
        with contextlib.suppress(OSError):
            return self.api("status")


def _keep_off_the_internet(config):
    lab = {
        "check_for_updates_class": "jupyterlab.NeverCheckForUpdate",
        "news_url": None,
        "extension_manager": "readonly",
    }
    settings = config / "lab/user-settings/@jupyterlab/apputils-extension"
    settings.mkdir(parents=True, exist_ok=True)
    (settings / "notification.jupyterlab-settings").write_text('{"fetchNews": "false"}')
    (config / "jupyter_lab_config.json").write_text(json.dumps({"LabApp": lab}))
