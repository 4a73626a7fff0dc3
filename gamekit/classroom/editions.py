"""The lessons, laid out so that one language has the usual paths.

As they are shipped, English is at the top and Polish is in pl/. For a Polish class they change places: what
was in pl/ is at the top, and what it displaces goes to en/. Everything else is shared, and stays.
"""

import json

from gamekit.classroom.links import relink
from gamekit.language import ENGLISH


def edition(shipped: dict[str, bytes], top: str, language: str) -> dict[str, bytes]:
    """`shipped` maps paths to contents, and `top` is the notebooks' folder. A language may have no files."""
    own = f"{top}/{language}/"
    places = {name: f"{top}/{name.removeprefix(own)}" for name in shipped if name.startswith(own)}
    displaced = shipped.keys() & places.values()
    places |= {name: f"{top}/{ENGLISH}{name.removeprefix(top)}" for name in displaced}

    def moved(name: str) -> str:
        return places.get(name, name)

    def relinked(name: str) -> bytes:
        if not (places and name.endswith(".ipynb")):
            return shipped[name]
        notebook = json.loads(shipped[name])
        for cell in notebook["cells"]:
            if cell["cell_type"] == "markdown":
                cell["source"] = [relink(line, name, moved(name), moved) for line in cell["source"]]
        return (json.dumps(notebook, indent=1, ensure_ascii=False) + "\n").encode()

    return {moved(name): relinked(name) for name in shipped}
