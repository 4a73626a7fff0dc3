"""The temporary copy of the lessons in which one notebook runs: the teacher's files, then the pupil's."""

import contextlib
import os
import shutil
from pathlib import Path

from gamekit.classroom.marking.reading import carried_files
from gamekit.export.hand_ins import NOT_A_PUPILS, needed_files
from gamekit.places import working_in

SHARED = ("notebooks/art", "notebooks/challenges", "notebooks/locale", "puzzles")
_NEEDLESS = shutil.ignore_patterns(".*", "__pycache__", "previews")


def furnish(folder: Path, lessons: Path, own: dict[str, bytes], file: Path, cells: list[str]) -> Path:
    """Returns the folder to work in. It lies deep enough for the ../../ of a notebook in pl/.

    `own` are the files that the teacher's notebook names.
    """
    top = folder / "home/lessons"
    for part in SHARED:
        if (lessons / part).is_dir():
            shutil.copytree(
                lessons / part, top / part, ignore=_NEEDLESS, copy_function=shutil.copyfile,
                ignore_dangling_symlinks=True,
            )  # fmt: skip
    # The originals may be read-only, and a folder's permissions are copied.
    for each, _, _ in os.walk(top):
        os.chmod(each, 0o700)
    notebooks = top / "notebooks"
    carried = carried_files(file)
    if carried is None:
        with working_in(file.parent):
            carried = needed_files(cells).files
    for name, content in (own | carried).items():
        target = Path(os.path.normpath(notebooks / name.replace("\\", "/")))
        if target.is_relative_to(folder) and _may_be_a_pupils(target.relative_to(folder)):
            with contextlib.suppress(OSError, ValueError):
                target.parent.mkdir(parents=True, exist_ok=True)
                target.write_bytes(content)
    return notebooks


def _may_be_a_pupils(path: Path) -> bool:
    """Windows and macOS ignore capitals."""
    return not any(part.lower().split(".")[0].strip() in (*NOT_A_PUPILS, "locale") for part in path.parts)
