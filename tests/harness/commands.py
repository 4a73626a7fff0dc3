"""Servers that are started by a command, as a teacher starts them."""

import contextlib
import re
import subprocess
import sys
import urllib.error
import urllib.request
from itertools import chain
from pathlib import Path

import psutil

from tests.harness.cells import STARTUP
from tests.harness.installs import IS_WINE
from tests.harness.server import DIRECT, SECONDS_TO_START, private_environment, stop_process_tree, wait_until

GAMEKIT = (sys.executable, "-m", "gamekit")


def variables_for(home, **more):
    """For a user with no Jupyter settings, whose output is UTF-8."""
    inherited = private_environment(home)
    for name in ("JUPYTER_TOKEN", "JUPYTER_PATH", "JUPYTER_CONFIG_PATH"):
        inherited.pop(name, None)
    return inherited | {"PYTHONIOENCODING": "utf-8", "PYTHONPATH": str(STARTUP)} | more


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
    def kernels(self):
        return self.processes_with("ipykernel_launcher")

    @property
    def listens_on(self):
        if IS_WINE:  # It does not say whose a socket is.
            port = int(self.origin.rpartition(":")[2])
            listening = (each.laddr for each in psutil.net_connections() if each.status == psutil.CONN_LISTEN)
            return {each.ip for each in listening if each.port == port}
        # psutil 6 renamed it.
        ask = getattr(psutil.Process, "net_connections", None) or psutil.Process.connections
        sockets = chain.from_iterable(self._ask_family(ask).values())
        return {each.laddr.ip for each in sockets if each.status == psutil.CONN_LISTEN}

    def processes_with(self, word):
        """Those with `word` in their command line, among this one and all that it started."""
        return [each for each, words in self._ask_family(psutil.Process.cmdline).items() if word in words]

    def _ask_family(self, question):
        parent, answers = psutil.Process(self.process.pid), {}
        for process in parent, *parent.children(recursive=True):
            # A kernel that is shutting down can be gone between being listed and being asked.
            with contextlib.suppress(psutil.NoSuchProcess):
                answers[process] = question(process)
        return answers

    def _address(self, printed):
        assert self.process.poll() is None, self.log
        with contextlib.suppress(OSError):
            if found := re.search(rf"({printed})\s", self.log):
                return fetch(found[1])[0] < 500 and found[1]
