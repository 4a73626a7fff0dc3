"""A game on its own: its code and its files. A file, a link and a site all hold it in this one form."""

import hashlib
import json
from collections.abc import Container
from typing import NamedTuple

from gamekit.export.packed import as_elements, packed
from gamekit.files import with_unix_line_ends


class GameArchive(NamedTuple):
    """`stem` is its notebook's name, and `name` its variable. `notes` are for the author, and stay behind."""

    title: str
    stem: str
    name: str | None
    language: str
    size: tuple[int, int]
    cells: list[str]
    modules: dict[str, str]
    files: dict[str, bytes]
    notes: list[str]

    @property
    def sources(self) -> list[str]:
        return [*self.cells, *self.modules.values()]

    def written(self, left_out: Container[str] = ()) -> bytes:
        """A line of JSON, then the files end to end. browser/game_archive.js reads it.

        Each file is listed with its length or, if it is `left_out`, with its `digest`.
        """
        listed = {
            name: mark if (mark := digest(content)) in left_out else len(content)
            for name, content in self.files.items()
        }
        head = {name: value for name, value in self._asdict().items() if name != "notes"}
        line = json.dumps(head | {"files": [*listed.items()]}, ensure_ascii=False, separators=(",", ":"))
        carried = [self.files[name] for name, mark in listed.items() if isinstance(mark, int)]
        return b"".join([line.encode(errors="replace"), b"\n", *carried])

    def as_elements(self) -> str:
        """For the end of a file. Files with the same notebook name and title share their saves."""
        saves = hashlib.sha256(f"{self.stem}\n{self.title}".encode(errors="replace")).hexdigest()[:16]
        return as_elements({"game": packed(self.written()), "saves": packed(saves.encode())})


def digest(content: bytes) -> str:
    """It tells a site's few hundred files apart, and is short because a QR code is small."""
    return _short_hash(with_unix_line_ends(content))


def earlier_digests(content: bytes) -> set[str]:
    """An older link that was made on Windows names a text file by one of these."""
    on_windows = with_unix_line_ends(content).replace(b"\n", b"\r\n")
    return set() if b"\0" in content else {*map(_short_hash, (content, on_windows))} - {digest(content)}


def _short_hash(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()[:8]
