"""A hand-in: a notebook whose metadata has the pupil's name, and the files that its code needs.

The page puts it together, in display/browser/panel/hand_in.js. This also runs in a browser's kernel.
"""

import ast
import contextlib
import os
import re
from collections.abc import Iterable
from typing import NamedTuple

from gamekit.export.assets import named_files
from gamekit.places import find, search_path

KEY = "gamekit_hand_in"
VERSION = 1
LARGEST_FILES_MB = 20
NOT_A_PUPILS = ("gamekit", "challenges")
_IMPORT = re.compile(r"^[ \t]*(?:from|import) +(\w[\w., ]*)", re.MULTILINE)


class Needed(NamedTuple):
    """Each file is under the name by which the code knows it."""

    files: dict[str, bytes]
    left_out: list[str]


def needed_files(cells: Iterable[str]) -> Needed:
    """The pictures, sounds, puzzles and modules that these cells name, from the working folder."""
    needed, sources = Needed({}, []), list(cells)
    for source in sources:  # It grows, since a module may import another.
        for name in sorted(_modules(source) - {*needed.files, *needed.left_out}):
            _take(name, needed)
            sources.append(needed.files.get(name, b"").decode("utf-8-sig", errors="replace"))
    for name in sorted(_named(sources)):
        _take(name, needed)
    return needed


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


def _modules(source: str) -> set[str]:
    words = {
        word for line in _IMPORT.findall(source) for word in re.split(r"[ ,]+", line.split(" import")[0])
    }
    stems = {word.replace(".", "/") for word in words if word and word.split(".")[0] not in NOT_A_PUPILS}
    return {
        name for stem in stems for name in (f"{stem}.py", f"{stem}/__init__.py") if os.path.isfile(find(name))
    }


def _named(sources: list[str]) -> set[str]:
    """Of a cell that Python cannot read, perhaps only because of a %magic, the texts are still looked at."""
    readable = []
    for source in sources:
        try:
            ast.parse(source)
        except (SyntaxError, ValueError, RecursionError, MemoryError):
            texts = [text for _, text in re.findall(r"""(["'])([^"'\n]{1,250})\1""", source)]
            readable.append(f"open({texts!r})")
        else:
            readable.append(source)
    try:
        return named_files(readable)
    except (OSError, ValueError, RecursionError):
        return set()
