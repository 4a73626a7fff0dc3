"""Walks through what has arrived, unpacking zips on the way. It follows no link and changes nothing."""

import contextlib
import functools
import os
import re
import shutil
import stat
import tempfile
import time
import unicodedata
import zipfile
from collections.abc import Collection, Iterator
from pathlib import Path
from typing import NamedTuple

from gamekit.classroom.marking import FEEDBACK_ENDING, SUFFIXES
from gamekit.classroom.marking.problems import Problem, Unmarkable
from gamekit.lessons.selection import PACK, SOLUTIONS
from gamekit.places import visible

LARGEST_FILE_MB = 50
LARGEST_ZIP_MB = 2000
# A pupil's own zip, inside the class's folder or zip.
LARGEST_INNER_ZIP_MB = 200
MOST_UNPACKED_MB = 4000
MOST_FILES = 100_000
MOST_FILES_OF_A_PUPIL = 5000
DEEPEST, DEEPEST_ZIP = 16, 3
CLUTTER = {"__macosx", "__pycache__", "node_modules", "site-packages", "thumbs.db", "desktop.ini"}
NOT_WORK = {SOLUTIONS, PACK, "challenges", "art", "locale"}
VIRTUAL_ENVIRONMENT = {"bin", "etc", "include", "lib", "lib64", "man", "scripts", "share"}
UTF8_NAME = 0x800
_DEVICES = re.compile(r"^(con|prn|aux|nul|com\d|lpt\d)(?= *(\.|$))", re.IGNORECASE)

# A pupil's name, or "" if it is to be worked out, and a folder, a zip or a notebook.
Source = tuple[str, Path]


class Found(NamedTuple):
    """`place` is its path as the teacher sees it, through any zips. A `course` is a copy of the lessons.

    The place of an empty folder or zip ends in "".
    """

    place: tuple[str, ...]
    file: Path
    in_course: bool = False
    problem: Problem | None = None

    @property
    def name(self) -> str:
        return self.place[-1] or self.place[-2]

    @property
    def is_empty_folder(self) -> bool:
        return not self.place[-1] and not self.name.lower().endswith(".zip")


class Arrivals(NamedTuple):
    """Places are from `top`. Each file comes with its source's name."""

    top: Path
    files: list[tuple[str, Found]]


class Finder:
    """Zips are unpacked under `scratch`. Nothing in `ignored` is looked at."""

    def __init__(self, scratch: Path, ignored: Collection[Path] = ()) -> None:
        self._scratch, self._ignored = scratch, {os.path.realpath(path) for path in ignored}
        self._room = MOST_UNPACKED_MB * 1_000_000
        # A zip's folder gets a name that this system accepts, and that no other has.
        self._unpacked: dict[tuple[Path, str], Path] = {}
        self._names_in_zip: dict[Path, str] = {}

    def find(self, sources: list[Source]) -> Arrivals:
        try:
            top = Path(os.path.commonpath([path for _, path in sources]))
        except ValueError:  # They are on different drives.
            top = Path()
        files = []
        for pupil, path in dict.fromkeys(sources):
            place = path.relative_to(top).parts if path.is_relative_to(top) else path.parts[1:]
            files += [(pupil, each) for each in self._visit(Path(os.path.realpath(path)), place, False, 0)]
        return Arrivals(top, files)

    def _visit(self, path: Path, place: tuple[str, ...], in_course: bool, zips: int) -> Iterator[Found]:
        found = Found(place or (path.name,), path, in_course)
        try:
            mode = path.lstat().st_mode
            if stat.S_ISDIR(mode):
                yield from _or_empty(self._folder(path, place, in_course, zips), path, place, in_course)
            elif not stat.S_ISREG(mode):
                raise Unmarkable("special")
            elif path.suffix.lower() == ".zip" and not in_course:
                yield from _or_empty(self._zip(path, place, zips), path, place, in_course)
            else:
                yield found
        except Unmarkable as error:
            yield found._replace(problem=error.problem)
        except OSError as error:
            yield found._replace(problem=Problem("unreadable", error.strerror or str(error)))

    def _folder(self, folder: Path, place: tuple[str, ...], in_course: bool, zips: int) -> Iterator[Found]:
        names = sorted(os.listdir(folder))
        if "pyvenv.cfg" in names:
            names = [name for name in names if name.lower() not in VIRTUAL_ENVIRONMENT]
        if len(place) > DEEPEST or len(names) > MOST_FILES_OF_A_PUPIL:
            raise Unmarkable("crowded")
        in_course = in_course or {"art", "challenges"} <= {*names}
        for name in names:
            is_puzzles = name == "puzzles" and "notebooks" in names
            if _is_clutter(name) or (in_course and name in NOT_WORK) or is_puzzles:
                continue
            path = folder / name
            if str(path) not in self._ignored and not _is_earlier_feedback(path):
                shown = _readable(self._names_in_zip.get(path, name))
                yield from self._visit(path, (*place, shown), in_course, zips)

    def _zip(self, file: Path, place: tuple[str, ...], zips: int) -> Iterator[Found]:
        if zips >= DEEPEST_ZIP:
            raise Unmarkable("crowded")
        folder = Path(tempfile.mkdtemp(dir=self._scratch))
        try:
            archive = zipfile.ZipFile(file)
        except (zipfile.BadZipFile, ValueError, NotImplementedError):
            raise Unmarkable("damaged zip") from None
        with archive:
            members = archive.infolist()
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
                        self._unpack(archive, member, parts, folder)
                except Unmarkable as error:
                    yield Found((*place, *parts), file, problem=error.problem)
        yield from self._folder(folder, place, False, zips + 1)

    def _unpack(self, archive: zipfile.ZipFile, member: zipfile.ZipInfo, parts: list[str], top: Path) -> None:
        is_folder = member.filename.endswith(("/", "\\"))
        if ".." in parts:
            raise Unmarkable("climbs")
        if not is_folder and stat.S_IFMT(member.external_attr >> 16) not in (0, stat.S_IFREG):
            raise Unmarkable("special")
        if member.file_size > _limit(member) * 1_000_000:
            raise Unmarkable("large", _limit(member))
        try:
            folder = functools.reduce(self._subfolder, parts if is_folder else parts[:-1], top)
            if not is_folder:
                _write(archive, member, _free_path(folder, parts[-1]))
        except Exception:  # Each way of packing has errors of its own.
            raise Unmarkable("damaged zip") from None

    def _subfolder(self, parent: Path, name: str) -> Path:
        if (parent, name) not in self._unpacked:
            (folder := _free_path(parent, name)).mkdir()
            self._unpacked[parent, name], self._names_in_zip[folder] = folder, name
        return self._unpacked[parent, name]


def portable_name(name: str) -> str:
    """One that Windows accepts too. It would take C: for a drive, and drop a last space or dot."""
    return _DEVICES.sub(r"\1_", re.sub(r'[<>:"|?*\x00-\x1f]', "_", name).rstrip(" .")) or "_"


def _or_empty(
    contents: Iterator[Found], path: Path, place: tuple[str, ...], in_course: bool
) -> Iterator[Found]:
    if first := next(contents, None):
        yield first
        yield from contents
    elif place and not in_course:
        yield Found((*place, ""), path)


def _is_earlier_feedback(folder: Path) -> bool:
    """It lies beside its marks, and holds nothing that could be work."""
    stem = folder.name.removesuffix(FEEDBACK_ENDING)
    if stem == folder.name or not any(os.path.isfile(folder.parent / f"{stem}{end}") for end in SUFFIXES):
        return False
    return not any(".ipynb" in each.name or each.suffix == ".zip" for each in visible(folder, "**/*"))


def _limit(member: zipfile.ZipInfo) -> int:
    return LARGEST_INNER_ZIP_MB if member.filename.lower().endswith(".zip") else LARGEST_FILE_MB


def _free_path(folder: Path, name: str) -> Path:
    """Google Drive puts files of the same name side by side, and Windows takes Ala for ala."""
    path = first = folder / portable_name(name)
    copies = 1
    while path.exists():
        copies += 1
        path = first.with_stem(f"{first.stem} ({copies})")
    return path


def _write(archive: zipfile.ZipFile, member: zipfile.ZipInfo, target: Path) -> None:
    try:
        with archive.open(member) as packed, target.open("wb") as unpacked:
            shutil.copyfileobj(packed, unpacked)
    except Exception:
        target.unlink(missing_ok=True)
        raise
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
    return name.startswith((".", "~$")) or name.lower() in CLUTTER


def _readable(name: str) -> str:
    """macOS writes ó as two characters, and a name on Linux may be no text at all."""
    return unicodedata.normalize("NFC", name.encode(errors="replace").decode())
