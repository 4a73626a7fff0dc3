"""Deno, the JavaScript runtime that fetches Pyodide and runs it outside a browser."""

import os
import subprocess
import sys
from collections.abc import Mapping
from pathlib import Path

from gamekit.errors import UserError
from gamekit.language import translate

# As it is typed in a command.
PYTHON = f'"{sys.executable}"' if " " in sys.executable else sys.executable
# It must take nothing from a project that happens to lie in a folder above.
ON_ITS_OWN = ("--no-config", "--no-lock")
QUIET = {"DENO_NO_UPDATE_CHECK": "1", "NO_COLOR": "1"}


def deno_program() -> str:
    try:
        from deno import find_deno_bin  # Some systems have no such package, and need none to play.

        return str(find_deno_bin())
    except (ImportError, FileNotFoundError):
        sentence = translate("This needs Deno, which is not installed. Run:")
        raise UserError(f"{sentence}\n{PYTHON} -m pip install deno") from None


def run_script(script: str, beside: Mapping[str, bytes], folder: Path) -> subprocess.CompletedProcess[bytes]:
    """Writes the files into `folder`, and runs one of them. It may read anything, so it must be our own."""
    for name, content in beside.items():
        (folder / name).write_bytes(content)
    permissions = "--no-prompt", "--no-remote", "--no-npm", "--allow-read", "--allow-write=.", "--allow-env"
    command = [deno_program(), "run", *ON_ITS_OWN, *permissions, script]
    settings = os.environ | QUIET | {"DENO_DIR": str(folder / "deno")}
    return subprocess.run(command, cwd=folder, env=settings, capture_output=True)
