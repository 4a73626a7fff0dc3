"""Servers that are started by a command, as a teacher starts them."""

import contextlib
import re
import subprocess
import sys
import urllib.error
import urllib.request
from pathlib import Path

import psutil

from tests.harness.server import DIRECT, SECONDS_TO_START, private_environment, stop_process_tree, wait_until

GAMEKIT = (sys.executable, "-m", "gamekit")


def variables_for(home, **more):
    """For a user with no Jupyter settings, whose output is UTF-8."""
    inherited = private_environment(home)
    for name in ("JUPYTER_TOKEN", "JUPYTER_PATH", "JUPYTER_CONFIG_PATH", "PYTHONPATH"):
        inherited.pop(name, None)
    return inherited | {"PYTHONIOENCODING": "utf-8"} | more


def fetch(address, token=None):
    """The status, the address at which the request ended, and the body."""
    request = urllib.request.Request(address, headers={"Authorization": f"token {token}"} if token else {})
    try:
        with DIRECT.open(request, timeout=60) as response:
            return response.status, response.url, response.read().decode("utf-8", "replace")
    except urllib.error.HTTPError as error:
        with error:
            return error.code, error.url, error.read().decode("utf-8", "replace")


class Running:
    """A command at work in `home`, once it has printed an address that answers."""

    def __init__(self, home, *command, printed=r"http://127\.0\.0\.1:\d+\S*\?token=\w+", **variables):
        self._log = Path(home) / "command.log"
        self.variables = variables_for(home, **variables)
        with self._log.open("w") as log:
            self.process = subprocess.Popen(
                [str(word) for word in command],
                cwd=home,
                env=self.variables,
                stdin=subprocess.DEVNULL,
                stdout=log,
                stderr=log,
            )
        try:
            self.address = wait_until(lambda: self._address(printed), 2 * SECONDS_TO_START, lambda: self.log)
        except BaseException:
            self.__exit__()
            raise
        self.origin = re.match(r"http://[^/]+", self.address)[0]
        self.token = self.address.partition("token=")[2]

    def __enter__(self):
        return self

    def __exit__(self, *error):
        stop_process_tree(self.process.pid)
        self.process.wait()

    @property
    def log(self):
        return self._log.read_text("utf-8", "replace")

    @property
    def family(self):
        process = psutil.Process(self.process.pid)
        return [process, *process.children(recursive=True)]

    @property
    def kernels(self):
        found = []
        for process in self.family:
            with contextlib.suppress(psutil.Error):
                if "ipykernel_launcher" in process.cmdline():
                    found.append(process)
        return found

    @property
    def listens_on(self):
        sockets = [each for process in self.family for each in process.net_connections()]
        return {each.laddr.ip for each in sockets if each.status == psutil.CONN_LISTEN}

    def _address(self, printed):
        assert self.process.poll() is None, self.log
        with contextlib.suppress(OSError):
            if found := re.search(rf"({printed})\s", self.log):
                return fetch(found[1])[0] < 500 and found[1]
