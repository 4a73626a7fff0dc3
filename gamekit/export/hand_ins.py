"""A hand-in: a notebook whose metadata has the pupil's name, and the files that its code needs.

The page puts it together, in display/browser/panel/hand_in.js. This also runs in a browser's kernel.
"""

import base64
import contextlib
import os
from collections.abc import Iterable
from typing import Any, NamedTuple

from gamekit.export.assets import named_files
from gamekit.export.modules import own_modules
from gamekit.places import find, search_path

KEY = "gamekit_hand_in"
VERSION = 1
LARGEST_FILES_MB = 20
NOT_A_PUPILS = ("gamekit", "challenges")


class Needed(NamedTuple):
    """Each file is under the name by which the code knows it."""

    files: dict[str, bytes]
    left_out: list[str]


def needed_files(cells: Iterable[str]) -> Needed:
    """The pictures, sounds, puzzles and modules that these cells name, from the working folder."""
    needed, cells = Needed({}, []), list(cells)
    modules, files = own_modules(cells), set()
    # A file that cannot be read costs only the files, and never the code.
    with contextlib.suppress(OSError, ValueError, RecursionError):
        files = named_files([*cells, *modules.values()])
    for name in [*modules, *sorted(files - modules.keys())]:
        _take(name, needed)
    return needed


def embedded_files(metadata: dict[str, Any]) -> dict[str, bytes] | None:
    """None for a plain notebook, whose files lie beside it. Raises a ValueError if they are damaged."""
    if not (hand_in := metadata.get(KEY)):
        return None
    try:
        return {name: base64.b64decode(text) for name, text in hand_in.get("files", {}).items()}
    except (AttributeError, TypeError) as error:
        raise ValueError("not a hand-in") from error


def _take(name: str, needed: Needed) -> None:
    room = LARGEST_FILES_MB * 1_000_000 - sum(map(len, needed.files.values()))
    file = find(name)
    if not os.path.isfile(file):
        return
    with contextlib.suppress(OSError):
        # A puzzle lies beside the notebooks' folder. Anything further off is no part of the work.
        is_near = file.resolve().is_relative_to(search_path()[-1].resolve().parent)
        if is_near and not os.path.isabs(name) and file.stat().st_size <= room:
            needed.files[name] = file.read_bytes()
            return
    needed.left_out.append(name)
