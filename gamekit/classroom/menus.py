"""JupyterLab's own menus, in the language of the lessons."""

import os
from importlib import metadata

from jupyterlab import labapp
from jupyterlab_server import settings_utils, translations_handler

from gamekit.language import ENGLISH


def follow_the_language() -> None:
    """In this server, if GAMEKIT_LANGUAGE has a language pack. A user's choice in Settings still wins."""
    code = os.environ.get("GAMEKIT_LANGUAGE", "").strip().lower()
    packs = [ENGLISH, *sorted(metadata.entry_points(group="jupyterlab.languagepack").names)]
    if pack := next((pack for pack in packs if code in (pack.lower(), pack.partition("_")[0])), None):
        # The server's default is the system's locale, which a school's machine may not have. A default
        # setting would not do either: the menu bar is translated by the server, which reads no defaults.
        for module in (labapp, settings_utils, translations_handler):
            vars(module)["SYS_LOCALE"] = pack
