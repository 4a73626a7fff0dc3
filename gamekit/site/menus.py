"""JupyterLite's own menu items, in the pupil's language."""

import json
from collections.abc import Mapping

# JupyterLite looks these up in a catalogue of its own, which no language pack has. JupyterLab's has them.
BORROWED = ("Download", "Download the file to your computer")


def with_lites_menus(site: Mapping[str, bytes]) -> dict[str, bytes]:
    """The site's language packs, with that catalogue added."""
    packs = {name: json.loads(site[name]) for name in site if name.startswith("api/translations/")}
    for pack in packs.values():
        if labs := pack["data"].get("jupyterlab"):
            borrowed = {text: labs[text] for text in BORROWED if text in labs}
            pack["data"].setdefault("jupyterlite", {"": labs[""] | {"domain": "jupyterlite"}} | borrowed)
    return {name: json.dumps(pack).encode() for name, pack in packs.items()}
