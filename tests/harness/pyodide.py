"""The pinned Pyodide, under Deno, with this checkout's package."""

import json
from pathlib import Path

import tinycss2

from gamekit.export.deno import run_script
from gamekit.export.runtime import package_files
from tests.harness.cells import ROOT
from tests.harness.installs import need_deno

START = """
import { loadPyodide } from "./pyodide.mjs";
const python = await loadPyodide({ indexURL: import.meta.dirname });
for (const [name, root] of Object.entries(FOLDERS)) {
  python.FS.mkdir(name);
  python.FS.mount(python.FS.filesystems.NODEFS, { root }, name);
  python.runPython(`import sys; sys.dont_write_bytecode = True; sys.path.append("${name}")`);
}
python.runPython(SOURCE);
"""


def run_on_pyodide(source, folder):
    """What it prints. Of the libraries, only those in pure Python can be imported."""
    need_deno()
    folders = {"/checkout": str(ROOT), "/libraries": str(Path(tinycss2.__file__).parents[1])}
    given = f"const FOLDERS = {json.dumps(folders)}, SOURCE = {json.dumps(source)};"
    done = run_script("start.mjs", package_files() | {"start.mjs": (given + START).encode()}, folder)
    assert done.returncode == 0, done.stderr.decode()[-2000:]
    return done.stdout.decode()
