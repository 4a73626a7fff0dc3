"""What a Jupyter server gives the browser. A kernel's own packages say nothing about that.

Jupyter is imported only when it is asked, since the doctor must run where it is missing.
"""

import json
import os
import re
import urllib.request
from collections.abc import Iterable
from dataclasses import dataclass
from importlib import metadata
from typing import Any
from urllib.parse import urljoin

SECONDS_TO_ANSWER = 20
PAGE_CONFIG = re.compile(r'<script id="jupyter-config-data"[^>]*>(.*?)</script>', re.DOTALL)


@dataclass(frozen=True)
class FrontEnd:
    lab_version: str
    extensions: dict[str, str]
    """The version of each extension, by its name."""
    disabled: list[str]
    """Whole extensions, and single plug-ins as extension:plug-in."""


def running_servers() -> list[dict[str, Any]]:
    """The user's own, as `jupyter server list` finds them."""
    from jupyter_server.serverapp import list_running_servers

    return list(list_running_servers())


def ask_server(server: dict[str, Any], extensions: Iterable[str]) -> FrontEnd:
    """Load JupyterLab's page as a browser would. Raises OSError or ValueError if that cannot be done."""
    # A school's web proxy must not see the token.
    opener = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    token = server.get("token") or os.environ.get("JUPYTERHUB_API_TOKEN", "")

    def get(path: str) -> str:
        request = urllib.request.Request(urljoin(server["url"], path))
        request.add_unredirected_header("Authorization", f"token {token}")
        with opener.open(request, timeout=SECONDS_TO_ANSWER) as response:
            return str(response.read().decode("utf-8"))

    found = PAGE_CONFIG.search(get("lab"))
    page = json.loads(found[1]) if found else {}
    if "federated_extensions" not in page:
        raise ValueError("not JupyterLab's page")
    served = {extension["name"] for extension in page["federated_extensions"]}
    versions = {
        name: json.loads(get(f"{page['fullLabextensionsUrl']}/{name}/package.json"))["version"]
        for name in extensions
        if name in served
    }
    return FrontEnd(page["appVersion"], versions, page.get("disabledExtensions", []))


def of_this_environment() -> FrontEnd:
    """What a server would give if it were started from this Python."""
    from jupyter_core.paths import jupyter_path
    from jupyterlab.commands import get_app_dir
    from jupyterlab_server.config import get_federated_extensions, get_page_config

    folders = jupyter_path("labextensions")
    versions = {name: about["version"] for name, about in get_federated_extensions(folders).items()}
    page = get_page_config(folders, os.path.join(get_app_dir(), "settings"))
    return FrontEnd(metadata.version("jupyterlab"), versions, page["disabledExtensions"])
