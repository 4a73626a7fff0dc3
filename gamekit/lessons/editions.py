"""The lessons in each edition and language, and which of them a folder holds.

As they are shipped, English is at the top and Polish is in pl/. For a Polish class they change places: what
was in pl/ is at the top, and what it displaces goes to en/. Everything else is shared, and stays.

Editions use the same file names, so each notebook has a stamp in its metadata. The first had none.
"""

import contextlib
from pathlib import Path
from typing import NamedTuple

from gamekit.errors import UserError
from gamekit.language import ENGLISH
from gamekit.lessons.links import relink
from gamekit.notebook.reading import read_notebook
from gamekit.notebook.writing import clean_copy

FIRST, LATEST = 1, 3
STAMP_KEY = "gamekit"


class EditionStamp(NamedTuple):
    edition: int = FIRST
    language: str = ENGLISH


def stamp_of(file: Path) -> EditionStamp | None:
    """None unless the file is a notebook."""
    with contextlib.suppress(UserError, ValueError, LookupError, TypeError, OverflowError):
        stamp = read_notebook(file).metadata.get(STAMP_KEY)
        return EditionStamp(int(stamp["edition"]), str(stamp["language"])) if stamp else EditionStamp()
    return None


def laid_out(shipped: dict[str, bytes], top: str, language: str) -> dict[str, bytes]:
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
        return clean_copy(shipped[name], lambda prose: relink(prose, name, moved(name), moved))

    return {moved(name): relinked(name) for name in shipped}
