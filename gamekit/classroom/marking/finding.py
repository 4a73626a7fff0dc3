"""Walks through what has arrived, unpacking zips on the way. It follows no link and changes nothing."""

import contextlib
import os
import re
import stat
import tempfile
import time
import unicodedata
import zipfile
from collections.abc import Collection, Iterator
from pathlib import Path
from typing import NamedTuple

from gamekit.classroom.marking import FEEDBACK_ENDING
from gamekit.classroom.marking.problems import Problem, Unmarkable
from gamekit.lessons.selection import SOLUTIONS

LARGEST_FILE_MB = 50
LARGEST_ZIP_MB = 2000
# A pupil's own zip, inside the class's folder or zip.
LARGEST_INNER_ZIP_MB = 200
MOST_UNPACKED_MB = 4000
MOST_FILES = 100_000
MOST_FILES_OF_A_PUPIL = 5000
DEEPEST, DEEPEST_ZIP = 16, 3
CLUTTER = {"__macosx", "__pycache__", "node_modules", "site-packages", "thumbs.db", "desktop.ini"}
NOT_WORK = {SOLUTIONS, "starters", "challenges", "art", "locale"}
UTF8_NAME = 0x800


class Found(NamedTuple):
    """`place` is its path as the teacher sees it, through any zips. A `course` is a copy of the lessons."""

    place: tuple[str, ...]
    file: Path
    in_course: bool = False
    problem: Problem | None = None


class Finder:
    """Zips are unpacked under `scratch`. Nothing in `ignored` is looked at."""

    def __init__(self, scratch: Path, ignored: Collection[Path] = ()) -> None:
        self._scratch, self._ignored = scratch, {os.path.realpath(path) for path in ignored}
        self._room = MOST_UNPACKED_MB * 1_000_000

    def find(self, top: Path, place: tuple[str, ...] = ()) -> list[Found]:
        """`place` is empty for the one folder or zip that holds the whole class."""
        top = Path(os.path.realpath(top))
        return list(self._visit(top, place, False, 0))

    def _visit(self, path: Path, place: tuple[str, ...], in_course: bool, zips: int) -> Iterator[Found]:
        found = Found(place or (path.name,), path, in_course)
        try:
            mode = path.lstat().st_mode
            if stat.S_ISDIR(mode):
                yield from self._folder(path, place, in_course, zips)
            elif not stat.S_ISREG(mode):
                raise Unmarkable("special")
            elif path.suffix.lower() == ".zip" and not in_course:
                yield from self._zip(path, place, zips)
            else:
                yield found
        except Unmarkable as error:
            yield found._replace(problem=error.problem)
        except OSError as error:
            yield found._replace(problem=Problem("unreadable", error.strerror or str(error)))

    def _folder(self, folder: Path, place: tuple[str, ...], in_course: bool, zips: int) -> Iterator[Found]:
        names = sorted(os.listdir(folder))
        if "pyvenv.cfg" in names:
            return
        if len(place) > DEEPEST or len(names) > MOST_FILES_OF_A_PUPIL:
            raise Unmarkable("crowded")
        in_course = in_course or {"art", "challenges"} <= {*names}
        for name in names:
            is_puzzles = name == "puzzles" and "notebooks" in names
            if _is_clutter(name) or (in_course and name in NOT_WORK) or is_puzzles:
                continue
            if str(folder / name) not in self._ignored:
                yield from self._visit(folder / name, (*place, _readable(name)), in_course, zips)

    def _zip(self, file: Path, place: tuple[str, ...], zips: int) -> Iterator[Found]:
        if zips >= DEEPEST_ZIP:
            raise Unmarkable("crowded")
        folder = Path(tempfile.mkdtemp(dir=self._scratch))
        try:
            archive = zipfile.ZipFile(file)
        except (zipfile.BadZipFile, ValueError, NotImplementedError):
            raise Unmarkable("damaged zip") from None
        with archive:
            members = [member for member in archive.infolist() if not member.is_dir()]
            # A zip gives no more than it declares, and a member that is too large is refused by itself.
            size = sum(
                member.file_size for member in members if member.file_size <= _limit(member) * 1_000_000
            )
            limit = LARGEST_INNER_ZIP_MB if zips or len(place) > 1 else LARGEST_ZIP_MB
            if size > min(limit * 1_000_000, self._room):
                raise Unmarkable("large", min(limit, self._room // 1_000_000))
            if len(members) > MOST_FILES:
                raise Unmarkable("crowded")
            self._room -= size
            encoding = _encoding_of(members)
            for member in members:
                parts = _parts_of(member, encoding)
                try:
                    if parts and not any(map(_is_clutter, {*parts} - {".."})):
                        _unpack(archive, member, parts, folder)
                except Unmarkable as error:
                    yield Found((*place, *parts), file, problem=error.problem)
        yield from self._folder(folder, place, False, zips + 1)


def _limit(member: zipfile.ZipInfo) -> int:
    return LARGEST_INNER_ZIP_MB if member.filename.lower().endswith(".zip") else LARGEST_FILE_MB


def _unpack(archive: zipfile.ZipFile, member: zipfile.ZipInfo, parts: list[str], folder: Path) -> None:
    if ".." in parts:
        raise Unmarkable("climbs")
    if stat.S_IFMT(member.external_attr >> 16) not in (0, stat.S_IFREG):
        raise Unmarkable("special")
    if member.file_size > _limit(member) * 1_000_000:
        raise Unmarkable("large", _limit(member))
    # Windows refuses these letters, and would take C: for a drive.
    target = folder.joinpath(
        *(re.sub(r'[<>:"|?*]', "_", part) if os.name == "nt" else part for part in parts)
    )
    try:
        # Google Drive puts files of the same name side by side.
        name, copies = target.stem, 1
        while target.exists():
            target = target.with_stem(f"{name} ({(copies := copies + 1)})")
        target.parent.mkdir(parents=True, exist_ok=True)
        with archive.open(member) as packed, target.open("wb") as unpacked:
            while chunk := packed.read(1 << 20):
                unpacked.write(chunk)
    except Exception:  # Each way of packing has errors of its own.
        with contextlib.suppress(OSError):
            target.unlink()
        raise Unmarkable("damaged zip") from None
    with contextlib.suppress(OverflowError, OSError):
        os.utime(target, (when := time.mktime((*member.date_time, 0, 0, -1)), when))


def _encoding_of(members: list[zipfile.ZipInfo]) -> str:
    """Of the names that do not say. Windows writes its DOS code page, and macOS writes UTF-8."""
    names = b"/".join(each.filename.encode("cp437") for each in members if _is_unlabelled(each))

    def oddness(encoding: str) -> int:
        text = names.decode(encoding, errors="replace")
        return sum(not letter.isascii() and letter.lower() not in "ąćęłńóśźżáéíúäöüß" for letter in text)

    with contextlib.suppress(UnicodeDecodeError):
        names.decode("utf-8")
        return "utf-8"
    return min(("cp852", "cp1250", "cp437"), key=oddness)


def _is_unlabelled(member: zipfile.ZipInfo) -> bool:
    # Newer Pythons take the name from a Unicode field, where there is one.
    return not member.flag_bits & UTF8_NAME and member.filename == member.orig_filename.replace(os.sep, "/")


def _parts_of(member: zipfile.ZipInfo, encoding: str) -> list[str]:
    name = member.filename
    if _is_unlabelled(member):
        name = name.encode("cp437").decode(encoding, errors="replace")
    return [part for part in re.split(r"[/\\]", name) if part not in ("", ".")]


def _is_clutter(name: str) -> bool:
    return name.startswith((".", "~$")) or name.endswith(FEEDBACK_ENDING) or name.lower() in CLUTTER


def _readable(name: str) -> str:
    """macOS writes ó as two characters, and a name on Linux may be no text at all."""
    return unicodedata.normalize("NFC", name.encode(errors="replace").decode())
