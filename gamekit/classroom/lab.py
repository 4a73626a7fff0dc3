"""JupyterLab on a folder of lessons."""

import secrets
from pathlib import Path

from jupyterlab.labapp import LabApp
from traitlets.config import Config

from gamekit.classroom.launching import (
    Listening,
    announce,
    encrypted_kernels,
    put_our_jupyter_files_first,
    with_defaults,
)
from gamekit.classroom.lessons import start_page

OFFLINE = [
    "--LabApp.news_url=None",
    "--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate",
    "--LabApp.extension_manager=readonly",
]


def open_lab(folder: Path, listening: Listening, options: list[str]) -> None:
    """Returns when the server has been stopped."""
    put_our_jupyter_files_first()
    ours = [
        *listening.options("ServerApp"),
        *OFFLINE,
        f"--ServerApp.root_dir={folder}",
        f"--LabApp.default_url=/lab/tree/{start_page(folder)}",
        "--ServerApp.log_level=ERROR",
        "--LabApp.log_level=ERROR",
        # In a container root is often the only user.
        "--ServerApp.allow_root=True",
    ]
    defaults = Config(MappingKernelManager=encrypted_kernels())
    server = LabApp.initialize_server(with_defaults(ours, options), config=defaults)  # type: ignore[no-untyped-call]
    identity = server.identity_provider
    # The user's own Jupyter settings may have turned the token off.
    if not identity.auth_enabled:
        identity.token, identity.token_generated = secrets.token_hex(24), True
    announce(server.ip, server.port, server.default_url, identity.token, secure=bool(server.certfile))
    server.start()
