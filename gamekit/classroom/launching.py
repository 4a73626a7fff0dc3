"""What `gamekit lab` and `gamekit play` both do before their server starts.

Every command imports this, so Jupyter is imported only where it is used.
"""

import atexit
import os
import shutil
import socket
import tempfile
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import urlencode

from gamekit.classroom.lessons import NEW_LESSONS
from gamekit.errors import UserError
from gamekit.language import ENGLISH, set_language, translate
from gamekit.lessons.originals import NOTEBOOKS, ORIGINALS, held_in
from gamekit.places import working_in

LOOPBACK = "127.0.0.1"
# Addresses that stand for all of a computer's own, and the one by which it reaches itself.
EVERY_ADDRESS = {"0.0.0.0": LOOPBACK, "::": "::1"}
# Laid out as Jupyter's own folders are: settings, the menus' language and the template for
# `gamekit play`. The settings keep Voilà out of JupyterLab, where its button would only run a lesson again.
JUPYTER_FILES = Path(__file__).parent / "jupyter"


@dataclass(frozen=True)
class Listening:
    ip: str = LOOPBACK
    port: int | None = None
    open_browser: bool = True

    def options(self, application: str) -> list[str]:
        """As command-line options, which outrank whatever the user's Jupyter settings say."""
        self._check_address()
        port = [f"--{application}.port={self.port}"] if self.port else []
        return [f"--{application}.ip={self.ip}", *port, *([] if self.open_browser else ["--no-browser"])]

    def _check_address(self) -> None:
        try:
            family, kind, _, _, address = socket.getaddrinfo(self.ip, 0, type=socket.SOCK_STREAM)[0]
            with socket.socket(family, kind) as trial:
                trial.bind(address)
        except (OSError, UnicodeError):
            raise UserError(translate("“{ip}” is not an address of this computer.", ip=self.ip)) from None


def choose_language(code: str | None, folder: Path) -> None:
    """For this command and the kernels that it starts. None means GAMEKIT_LANGUAGE, or else the folder's."""
    held = held_in(folder / NEW_LESSONS) or held_in(folder)
    code = code or os.environ.get("GAMEKIT_LANGUAGE") or (held.language if held else ENGLISH)
    if own_catalogues := os.environ.get("GAMEKIT_LOCALE"):
        os.environ["GAMEKIT_LOCALE"] = os.path.abspath(own_catalogues)
    # Kernels look for a teacher's catalogues beside the notebooks, so this looks from there too.
    try:
        with working_in((folder if os.path.isdir(folder / NOTEBOOKS) else ORIGINALS) / NOTEBOOKS):
            set_language(code)
    except ValueError as error:
        raise UserError(str(error)) from None
    os.environ["GAMEKIT_LANGUAGE"] = code


def put_our_jupyter_files_first() -> None:
    """For this process only. Otherwise a user's own "python3" kernel, which lacks gamekit, could win."""
    from ipykernel.kernelspec import write_kernel_spec

    # Only the installed ipykernel knows what it supports, so it describes itself.
    written = tempfile.mkdtemp(prefix="gamekit-")
    atexit.register(shutil.rmtree, written, ignore_errors=True)
    write_kernel_spec(Path(written, "kernels/python3"))
    for variable, ours in [("JUPYTER_PATH", [written]), ("JUPYTER_CONFIG_PATH", [])]:
        folders = [*ours, str(JUPYTER_FILES), os.environ.get(variable)]
        os.environ[variable] = os.pathsep.join(filter(None, folders))


def encrypted_kernels() -> dict[str, str]:
    """For MappingKernelManager. Without it, any account on the machine can listen to a kernel."""
    import zmq
    from jupyter_server.services.kernels.kernelmanager import MappingKernelManager

    is_possible = hasattr(MappingKernelManager, "transport_encryption") and zmq.has("curve")
    return {"transport_encryption": "auto"} if is_possible else {}


def with_defaults(ours: list[str], theirs: list[str]) -> list[str]:
    """Jupyter refuses an option that is given twice, so the user's replace ours."""
    given = {option.partition("=")[0] for option in theirs}
    return [*(option for option in ours if option.partition("=")[0] not in given), *theirs]


def announce(ip: str, port: int, path: str, token: str, secure: bool = False) -> str:
    """Print the address to open, and return it."""

    def address(host: str) -> str:
        query = f"?{urlencode({'token': token})}" if token else ""
        host = f"[{host}]" if ":" in host else host
        return f"{'https' if secure else 'http'}://{host}:{port}{path}{query}"

    here = address(EVERY_ADDRESS.get(ip, ip))
    print(translate("Open this address, if your browser does not:"), f"    {here}", sep="\n")
    if ip in EVERY_ADDRESS:
        print(translate("On other computers:"), f"    {address(socket.gethostname())}", sep="\n")
    print(translate("Keep this window open while you play. To stop, press Ctrl+C twice."))
    return here
