"""JupyterLite, built by its own tool around the lessons, and set up to ask no other host for anything."""

import importlib.util
import json
import os
import re
import subprocess
import sys
import tempfile
from importlib import metadata
from pathlib import Path
from typing import Any

from jupyter_core.paths import jupyter_path

from gamekit.errors import UserError
from gamekit.export.deno import PYTHON
from gamekit.language import ENGLISH, current_language, translate
from gamekit.lessons.originals import NOTEBOOKS, ORIGINALS, START_PAGE, in_language
from gamekit.places import KIT, visible
from gamekit.site.lab_texts import lab_texts
from gamekit.site.python import LOADER
from gamekit.site.shipping import lessons_zip
from gamekit.versions import DISTRIBUTION

BROWSER = Path(__file__).parent / "browser"
KERNEL = "@jupyterlite/pyodide-kernel-extension"
# Whatever else is installed here, such as Voilà's preview, would want a server.
EXTENSIONS = (KERNEL, "@jupyter-widgets/jupyterlab-manager", "anywidget", "ipycanvas", "ipyevents")
SETTINGS = KIT / "classroom/jupyter/labconfig/default_setting_overrides.json"
SHARED_SCRIPTS = KIT / "classroom/jupyter/labextensions/gamekit/static"
# JupyterLite installs each of these, unless it is told that Pyodide's loader does.
LOADED = ("micropip", "piplite", "ipykernel", "comm", "pyodide-kernel", "jedi", "ipython")
DISABLED = (
    # browser/lab/drive.js takes its place.
    "@jupyterlite/services-extension:default-drive",
    # No lesson has a use for these, and each adds to every start.
    *(f"@jupyterlab/{name}-extension" for name in ("inspector", "terminal", "workspaces")),
    "@jupyterlab/apputils-extension:splash",
)
LITES_MENUS = ("Download", "Download the file to your computer")
UNUSED = (
    *("rspack.", "package.json", "jupyterlite.schema", "doc/", "api/contents/"),
    f"extensions/{KERNEL}/static/pypi/",
)


def extension_folder(name: str) -> Path:
    folders = (Path(top, name) for top in jupyter_path("labextensions"))
    found = next((folder for folder in folders if (folder / "package.json").is_file()), None)
    if not (found and importlib.util.find_spec("jupyterlite_core")):
        sentence = translate("The site needs JupyterLite. In the folder of {name}, run:", name=DISTRIBUTION)
        raise UserError(f'{sentence}\n{PYTHON} -m pip install ".[web]"')
    return found


def lite_files(lessons: Path, details: dict[str, Any]) -> dict[str, bytes]:
    """`lessons` is what a pupil's file list starts with. `details` are for the scripts in browser/lab/."""
    site = {name: content for name, content in _built(lessons).items() if not name.startswith(UNUSED)}
    settings = json.loads(site["jupyter-lite.json"])
    page = settings["jupyter-config-data"]
    page["federated_extensions"].append({"name": "gamekit", "load": "entry.js", "extension": "./extension"})
    page["disabledExtensions"] = DISABLED
    page["settingsOverrides"] = json.loads(SETTINGS.read_bytes())
    # A notebook from elsewhere names a kernel that is not here, and the pupil would be asked to choose.
    page["settingsOverrides"]["@jupyterlab/notebook-extension:tracker"]["autoStartDefaultKernel"] = True
    page["litePluginSettings"][f"{KERNEL}:kernel"] = {
        "pyodideUrl": f"./{LOADER}",
        "disablePyPIFallback": True,
        "loadPyodideOptions": {"packages": LOADED},
    }
    # As text, a picture with a Polish letter in it does not show in a lesson.
    page["fileTypes"]["svg"]["fileFormat"] = "base64"
    # Each notebook that was open last time would start a Python of its own.
    page |= {"enableMemoryStorage": True, "workspacesStorageDrivers": ["memoryStorageDriver"]}
    page["faviconUrl"] = "./lab/icon.svg"  # Its own is 300 kB.
    page |= {"exposeAppInBrowser": True, "gamekit": details}
    scripts = [*visible(SHARED_SCRIPTS), *visible(BROWSER / "lab")]
    site |= {f"extensions/gamekit/{file.name}": file.read_bytes() for file in scripts}
    site |= {name: _with_lites_menus(site[name]) for name in site if name.startswith("api/translations/")}
    return site | {
        "jupyter-lite.json": json.dumps(settings).encode(),
        "lab/icon.svg": (ORIGINALS / NOTEBOOKS / "art/face-happy.svg").read_bytes(),
        "lab/index.html": _started_by_us(site["lab/index.html"].decode(), page["appVersion"]).encode(),
        "lab/start.js": (BROWSER / "start.js").read_bytes(),
        "service-worker.js": (BROWSER / "offline.js").read_bytes() + site["service-worker.js"],
        "lessons.zip": lessons_zip(lessons),
    }


def _with_lites_menus(language_pack: bytes) -> bytes:
    """JupyterLite looks its menu items up in a catalogue of its own, which no language pack has."""
    pack = json.loads(language_pack)
    if labs := pack["data"].get("jupyterlab"):
        borrowed = {text: labs[text] for text in LITES_MENUS if text in labs}
        pack["data"].setdefault("jupyterlite", {"": labs[""] | {"domain": "jupyterlite"}} | borrowed)
    return json.dumps(pack).encode()


def _started_by_us(page: str, version: str) -> str:
    """What was preloaded would pass the service worker by, and be missing when the network is."""
    page = page.replace('rel="preload"', "")
    return re.sub(r"\.\./config-utils\.js[^']*", f"./start.js?lite={version}", page)


def lab_details(notebooks: Path, home: str) -> dict[str, Any]:
    """For the language in use, whose front page is `home`."""
    packs = sorted(metadata.entry_points(group="jupyterlab.languagepack").names)
    start = in_language(notebooks, Path(START_PAGE).name)
    return {
        "menus": next((pack for pack in packs if pack.partition("_")[0] == current_language()), ENGLISH),
        "home": home,
        "start": f"{NOTEBOOKS}/{start}" if (notebooks / start).is_file() else NOTEBOOKS,
        "texts": lab_texts(),
    }


def _built(lessons: Path) -> dict[str, bytes]:
    options = {
        "apps": ["lab"],
        "contents": [str(lessons)],
        "ignore_contents": [],
        "federated_extensions": [str(extension_folder(name)) for name in EXTENSIONS],
        "ignore_sys_prefix": ["federated_extensions"],
        "no_sourcemaps": True,
        "no_unused_shared_packages": True,
        "output_dir": "site",
    }
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "jupyter_lite_config.json").write_text(json.dumps({"LiteBuildConfig": options}), "utf-8")
        done = subprocess.run(
            [sys.executable, "-m", "jupyterlite_core", "build"],
            cwd=folder,
            env={name: value for name, value in os.environ.items() if not name.startswith("JUPYTERLITE_")},
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
        )
        if done.returncode:
            last_words = "\n".join(done.stdout.decode(errors="replace").strip().splitlines()[-8:])
            raise UserError(translate("JupyterLite could not be built:") + f"\n{last_words}")
        site = Path(folder, "site")
        found = filter(Path.is_file, visible(site, "**/*"))
        return {file.relative_to(site).as_posix(): file.read_bytes() for file in found}
