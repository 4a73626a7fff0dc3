"""The lessons as one file, so that a page which has opened once needs no network to list or read them."""

import json
import zipfile
from pathlib import Path

from gamekit.display.my_work import page_fingerprint
from gamekit.export.runtime import zipped
from gamekit.places import visible

INDEX = ".index.json"
# Photos and larger files are fetched one by one, when they are first wanted.
LARGEST_PACKED = 100_000
PHOTOS = (".png", ".jpg", ".jpeg")


def lessons_zip(lessons: Path) -> bytes:
    """For browser/lab/shipped.js. The same lessons give the same bytes, which then stay in pupils' caches."""
    found = filter(Path.is_file, visible(lessons, "**/*"))
    files = {file.relative_to(lessons).as_posix(): file.read_bytes() for file in found}
    index = {name: page_fingerprint(name, content) for name, content in files.items()}
    packed = {
        name: content
        for name, content in files.items()
        if name.endswith(".ipynb") or (len(content) <= LARGEST_PACKED and not name.lower().endswith(PHOTOS))
    }
    return zipped(packed | {INDEX: json.dumps(index).encode()}, zipfile.ZIP_DEFLATED)
