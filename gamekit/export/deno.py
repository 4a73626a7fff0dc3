"""Deno, the JavaScript runtime that fetches Pyodide and runs it outside a browser."""

import sys

from gamekit.errors import UserError
from gamekit.language import translate

# As it is typed in a command.
PYTHON = f'"{sys.executable}"' if " " in sys.executable else sys.executable
# It must take nothing from a project that happens to lie in a folder above.
ON_ITS_OWN = ("--no-config", "--no-lock")
QUIET = {"DENO_NO_UPDATE_CHECK": "1", "NO_COLOR": "1"}


def deno_program() -> str:
    try:
        from deno import find_deno_bin

        return find_deno_bin()
    except (ImportError, FileNotFoundError):
        sentence = translate("This needs Deno, which is not installed. Run:")
        raise UserError(f"{sentence}\n{PYTHON} -m pip install deno") from None
