"""Finds files. A notebook in a folder under the lessons, such as starters/, names them as a lesson does."""

import contextlib
import os
from collections.abc import Iterator
from pathlib import Path

KIT = Path(__file__).parent
# The deepest notebooks are in folders such as pl/starters/.
DEEPEST = 2


def search_path() -> list[Path]:
    """The working folder and, if it lies under a folder of lessons, each one above it up to that."""
    folders = [Path(*[os.pardir] * depth) for depth in range(DEEPEST + 1)]
    for depth, folder in enumerate(folders):
        if os.path.isdir(folder / "art") and os.path.isdir(folder / "challenges"):
            return folders[: depth + 1]
    return folders[:1]


def find(path: str | os.PathLike[str]) -> Path:
    """The nearest file of that name. With none, it is the path as it was given."""
    return next(filter(os.path.exists, (folder / path for folder in search_path())), Path(path))


def visible(folder: Path, pattern: str = "*") -> list[Path]:
    """The one way to glob: in the same order on every system, and with nothing hidden and no cache.

    On a memory stick or a share, macOS puts a ._name file beside each, and `Path.glob` would find it.
    """
    found = {file.relative_to(folder).parts: file for file in folder.glob(pattern)}
    return [
        found[parts]
        for parts in sorted(found)
        if not any(part.startswith((".", "__pycache__")) for part in parts)
    ]


@contextlib.contextmanager
def working_in(folder: Path) -> Iterator[None]:
    """Python has this as `contextlib.chdir` only from 3.11."""
    before = os.getcwd()
    os.chdir(folder)
    try:
        yield
    finally:
        os.chdir(before)
