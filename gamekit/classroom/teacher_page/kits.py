"""The zips of Python that the page fetches: one for each hand-in's sandbox, and one for its own."""

import importlib
import io
import json
import zipfile
from collections.abc import Iterator
from pathlib import Path

from gamekit.classroom.marking.course import answer_digests
from gamekit.classroom.sandboxes import MODULES
from gamekit.classroom.teacher_page.sections import ANSWERS, LESSONS
from gamekit.export.runtime import zipped
from gamekit.export.sandbox.kit import kit_with
from gamekit.language import SHIPPED_CATALOGUES, compiled_catalogue
from gamekit.lessons.originals import ORIGINALS, read_originals
from gamekit.lessons.selection import is_answer
from gamekit.places import KIT, visible

PACKAGES = ("classroom", "export", "lessons")
LIBRARIES = ("jinja2", "markupsafe", "openpyxl", "et_xmlfile")
# Both kits start from one snapshot, in which these packages have been imported already.
IN_THE_SNAPSHOT = ("gamekit.classroom.marking.__init__", "gamekit.export.sandbox.__init__")
# It imports Jupyter's widgets.
LEFT_OUT = "gamekit/classroom/grid/__init__.py"


def sandbox_kit() -> bytes:
    return kit_with([*MODULES, *IN_THE_SNAPSHOT])


def page_kit(lessons: Path) -> bytes:
    """Anyone can fetch it, so it has the worked answers only as digests."""
    with zipfile.ZipFile(io.BytesIO(sandbox_kit())) as kit:
        contents = {name: kit.read(name) for name in kit.namelist()}
    contents |= dict(_code())
    contents |= {f"{LESSONS.name}/{name}": content for name, content in _course(lessons)}
    # There, these are the ORIGINALS. Marking reads only their notebooks, and their list of languages.
    originals = ((name, content) for name, content in _course(ORIGINALS) if name.endswith((".ipynb", ".po")))
    contents |= {f"gamekit/lessons/{name}": content for name, content in originals}
    contents[ANSWERS.name] = json.dumps(answer_digests()).encode()
    return zipped(contents)


def _code() -> Iterator[tuple[str, bytes]]:
    files = [file for name in PACKAGES for file in visible(KIT / name, "**/*.py")]
    for file in sorted({*files, *visible(KIT, "classroom/marking/*.*")}):
        name = file.relative_to(KIT.parent).as_posix()
        if name != LEFT_OUT and not name.startswith("gamekit/lessons/notebooks/"):
            yield name, file.read_bytes()
    for file in visible(SHIPPED_CATALOGUES, "*/*.po"):
        yield file.relative_to(KIT.parent).as_posix(), compiled_catalogue(file)
    for library in LIBRARIES:
        folder = Path(importlib.import_module(library).__path__[0])
        for file in visible(folder, "**/*.py"):
            yield file.relative_to(folder.parent).as_posix(), file.read_bytes()


def _course(folder: Path) -> Iterator[tuple[str, bytes]]:
    """The page has no Babel, so its catalogues come compiled."""
    for name, content in read_originals(folder).items():
        if not (is_answer(name) or "/previews/" in name):
            yield name, compiled_catalogue(folder / name) if name.endswith(".po") else content
