"""Starts each kernel as a fork of a process that has imported ipykernel, which saves half a second.

It is still a process of its own, in which neither gamekit nor a widget library has been imported.
The servers that tests start by a user's own commands do without this.
"""

import contextlib
import functools
import gc
import importlib
import json
import os
import signal
import subprocess
import sys
from importlib.metadata import EntryPoint

import psutil
from jupyter_client.provisioning import KernelProvisionerFactory, LocalProvisioner

PRELOADED = ("ipykernel.kernelapp", "ipykernel.debugger", "numpy", "PIL.Image", "babel.support", "tinycss2")


def install():
    """For the kernels that this process starts. Only on Linux is a fork safe after such imports."""
    if sys.platform == "linux":
        factory = KernelProvisionerFactory.instance()
        factory.provisioners["fork"] = EntryPoint("fork", f"{__name__}:ForkProvisioner", factory.GROUP_NAME)
        factory.default_provisioner_name = "fork"


class ForkProvisioner(LocalProvisioner):
    async def launch_kernel(self, cmd, **options):
        if cmd[:3] != [sys.executable, "-m", "ipykernel_launcher"]:
            return await super().launch_kernel(cmd, **options)
        self.cwd, variables = str(options.get("cwd") or os.getcwd()), options["env"]
        # Python reads these as it starts, so each choice of them needs a process of its own.
        parent = _fork_server(frozenset(each for each in variables.items() if each[0].startswith("PYTHON")))
        print(json.dumps([cmd[2:], self.cwd, dict(variables)]), file=parent.stdin, flush=True)
        self.pid = self.pgid = int(parent.stdout.readline())
        self.process = _Forked(self.pid)
        return self.connection_info


class _Forked(psutil.Process):
    """As much of `Popen` as a provisioner uses."""

    stdin = stdout = stderr = None

    def poll(self):
        return None if self.is_running() else 0

    def send_signal(self, number):
        with contextlib.suppress(psutil.NoSuchProcess):
            super().send_signal(number)


@functools.cache
def _fork_server(python_variables):
    """It ends when this process does, and its kernels with it."""
    others = {name: value for name, value in os.environ.items() if not name.startswith("PYTHON")}
    return subprocess.Popen(
        [sys.executable, __file__],
        env=others | dict(python_variables),
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        text=True,
    )


def _reap(*_):
    with contextlib.suppress(ChildProcessError):
        while os.waitpid(-1, os.WNOHANG)[0]:
            pass


def _serve():
    os.environ["JPY_PARENT_PID"] = parent = str(os.getpid())
    for name in PRELOADED:
        importlib.import_module(name)
    gc.freeze()
    signal.signal(signal.SIGCHLD, _reap)
    for line in sys.stdin:
        if pid := os.fork():
            print(pid, flush=True)
        else:
            arguments, folder, variables = json.loads(line)
            return _become_kernel(arguments, folder, variables | {"JPY_PARENT_PID": parent})


def _become_kernel(arguments, folder, variables):
    os.setsid()
    signal.signal(signal.SIGCHLD, signal.SIG_DFL)
    os.dup2(os.open(os.devnull, os.O_RDONLY), sys.stdin.fileno())
    os.dup2(sys.stderr.fileno(), sys.stdout.fileno())
    os.chdir(folder)
    os.environ.clear()
    os.environ.update(variables)
    sys.argv = arguments
    sys.modules["ipykernel.kernelapp"].launch_new_instance()


if __name__ == "__main__":
    _serve()
