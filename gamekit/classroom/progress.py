"""Reads a class's records from a folder of pupils' folders. It runs nothing, and no record makes it fail."""

import itertools
import os
import time
from collections import deque
from collections.abc import Collection, Iterator
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Literal

from gamekit.classroom.lessons import NEW_LESSONS, USUAL_FOLDER
from gamekit.errors import UserError
from gamekit.language import alphabetical, translate
from gamekit.lessons.originals import NOTEBOOKS
from gamekit.places import visible
from gamekit.teaching.record import (
    LONGEST_PAUSE,
    RECORD,
    ChallengeEntry,
    Damaged,
    Key,
    Record,
    TooNew,
    read_record,
)

MOST_PUPILS = 500
# Of the search in one pupil's folder.
DEEPEST, MOST_FOLDERS, MOST_NAMES, MOST_RECORDS = 5, 200, 1000, 6
SECONDS_BETWEEN_SEARCHES = 30
# Clocks that agree as well as this are left alone.
CLOCK_SLACK = 120
# Where to look first, and the only way into a home that may be passed through but not listed.
USUAL_NAMES = (USUAL_FOLDER, NEW_LESSONS, NOTEBOOKS)

Trouble = Literal["", "missing", "closed", "damaged", "newer"]


@dataclass
class Pupil:
    """Times in `entries` are by this computer's clock."""

    name: str
    entries: dict[Key, ChallengeEntry] = field(default_factory=dict)
    trouble: Trouble = ""

    @property
    def has_started(self) -> bool:
        return bool(self.begun)

    @property
    def begun(self) -> set[str]:
        """The modules of checks that they have worked at."""
        return {module for (module, _), entry in self.entries.items() if entry.is_begun}

    def stuck_at(self, now: float, keys: Collection[Key]) -> Key | None:
        """The challenge of their latest try, if that was lately, and they have never solved it."""
        tried = [(key, entry) for key, entry in self.entries.items() if entry.tries and key in keys]
        if not tried:
            return None
        key, entry = max(tried, key=lambda each: (each[1].last_try, not each[1].solved))
        return key if not entry.solved_at and now - entry.last_try <= LONGEST_PAUSE else None


@dataclass
class _Read:
    """One file as last read. `stamp` tells whether it has changed, and `lag` how slow its clock is."""

    stamp: tuple[int, ...]
    entries: dict[Key, ChallengeEntry] = field(default_factory=dict)
    trouble: Trouble = ""
    written: float = 0
    lag: float = 0


class PupilsFolder:
    """`lessons` are the folders in it that have a record, or could have one."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self.lessons: list[Path] = []
        self._searched_at = -float("inf")
        self._trouble: Trouble = ""
        self._reads: dict[Path, _Read] = {}

    def read(self, now: float) -> Pupil:
        if not self.lessons or abs(now - self._searched_at) > SECONDS_BETWEEN_SEARCHES:
            self.search()
            self._searched_at = now
        reads = {place: self._read(place / RECORD, now) for place in self.lessons}
        self._reads = {place / RECORD: read for place, read in reads.items() if read}
        pupil = Pupil(self.path.name, trouble=self._trouble)
        for read in self._reads.values():
            pupil.trouble = pupil.trouble or read.trouble
            # Of two copies of the lessons, the one in which they got further or worked later counts.
            for key, entry in read.entries.items():
                pupil.entries[key] = max(pupil.entries.get(key, entry), entry, key=_rank)
        if pupil.has_started:
            pupil.trouble = ""
        return pupil

    def search(self) -> None:
        for _ in self.searching():
            pass

    def searching(self) -> Iterator[Path]:
        """Gives each folder before it looks there, so that the teacher's page can fetch it first.

        Nearest first. Links are not followed, since they could lead to another pupil's work.
        """
        found, waiting, is_closed = [], deque([(self.path, 0)]), False
        for _ in range(MOST_FOLDERS):
            if not waiting:
                break
            folder, depth = waiting.popleft()
            yield folder
            try:
                with os.scandir(folder) as listing:
                    entries = list(itertools.islice(listing, MOST_NAMES))
                    names = [each.name for each in entries if each.is_dir(follow_symlinks=False)]
            except OSError as error:
                names = []
                is_closed |= not isinstance(error, FileNotFoundError) and (
                    not depth or folder.name in USUAL_NAMES
                )
            if os.path.lexists(folder / RECORD) or {"art", "challenges"} <= {*names}:
                found.append(folder)
            elif depth < DEEPEST:
                usual = [folder / name for name in USUAL_NAMES if _is_real_folder(folder / name)]
                others = sorted(name for name in names if name not in USUAL_NAMES and name[0] != ".")
                waiting.extendleft((each, depth + 1) for each in usual)
                waiting.extend((folder / name, depth + 1) for name in others)
        found.sort(key=lambda folder: not os.path.lexists(folder / RECORD))
        self.lessons = found[:MOST_RECORDS]
        self._trouble = (
            "" if found else "closed" if is_closed else "" if os.path.isdir(self.path) else "missing"
        )

    def _read(self, file: Path, now: float) -> _Read | None:
        earlier = self._reads.get(file)
        stamp: tuple[int, ...] = ()
        try:
            # A folder on the way may have been swapped for a link since the search.
            if os.path.realpath(file.parent) != str(self.path.resolve() / file.parent.relative_to(self.path)):
                return None
            state = file.lstat()
            stamp = state.st_mtime_ns, state.st_ctime_ns, state.st_size, state.st_ino
            if earlier and earlier.stamp == stamp:
                return earlier
            record = read_record(file)
        except FileNotFoundError:
            return None
        except (Damaged, TooNew) as error:
            return _Read(stamp, trouble="newer" if isinstance(error, TooNew) else "damaged")
        except (OSError, RuntimeError):
            return _Read((), trouble="closed")
        lag = min(state.st_mtime, now) - record.written
        # A copy of an old record looks just like a slow clock. Only one that is written as we watch tells.
        if lag > 0 and not (earlier and 0 < earlier.written < record.written):
            lag = earlier.lag if earlier and earlier.written == record.written else 0
        lag = lag if abs(lag) > CLOCK_SLACK else 0
        return _Read(stamp, _by_our_clock(record, lag), written=record.written, lag=lag)


class ClassFolder:
    """With `only`, just those pupils. The teacher's folder, which holds `own_lessons`, is left out."""

    def __init__(self, path: Path, only: Collection[str] = (), own_lessons: Path | None = None) -> None:
        self.path, self._only, self._own_lessons = path, only, own_lessons
        self.folders: dict[str, PupilsFolder] = {}

    def read(self, now: float | None = None) -> Iterator[Pupil]:
        """One at a time, in alphabetical order, so that the caller can do other things between them."""
        self.folders = {
            name: self.folders.get(name) or PupilsFolder(self.path / name) for name in self._names()
        }
        for folder in self.folders.values():
            yield folder.read(time.time() if now is None else now)

    def work_to_mark(self) -> list[tuple[str, Path]]:
        """The grid's pupils, if this is a folder of homes. A heap of hand-ins is the marker's to sort."""
        for folder in self.folders.values():
            folder.search()
        are_homes = any(folder.lessons for folder in self.folders.values()) and not any(
            visible(self.path, kind) for kind in ("*.ipynb", "*.zip")
        )
        if not (are_homes or self._only):
            return [("", self.path)]
        return [(name, path) for name, own in self.folders.items() for path in own.lessons or [own.path]]

    def _names(self) -> list[str]:
        try:
            with os.scandir(self.path) as listing:
                found = (each.name for each in listing if each.name[0] not in ".$" and os.path.isdir(each))
                names = list(self._only) or [
                    *filter(self._is_pupil, itertools.islice(found, MOST_PUPILS + 2))
                ]
        except NotADirectoryError:
            return []  # A zip of hand-ins has no records, but can be marked.
        except FileNotFoundError:
            raise UserError(translate("There is no folder called {folder}.", folder=self.path)) from None
        except OSError as error:
            sentence = translate("The folder {folder} cannot be opened: {reason}")
            raise UserError(sentence.format(folder=self.path, reason=error.strerror)) from None
        if len(names) > MOST_PUPILS:
            sentence = translate("{folder} holds more than {n} folders. List your own pupils in PUPILS.")
            raise UserError(sentence.format(folder=self.path, n=MOST_PUPILS))
        return sorted(sorted(names), key=alphabetical)

    def _is_pupil(self, name: str) -> bool:
        real = os.path.realpath(self.path / name)
        return name != "lost+found" and not (self._own_lessons and self._own_lessons.is_relative_to(real))


def _by_our_clock(record: Record, lag: float) -> dict[Key, ChallengeEntry]:
    """Times that cannot be true are brought within what could be."""
    entries = {}
    for key, entry in record.entries.items():
        last_try = min(entry.last_try, record.written) + lag
        longest = max(0, entry.tries - 1) * LONGEST_PAUSE
        since = last_try - min(max(0, entry.last_try - entry.since), longest)
        entries[key] = replace(
            entry, solved_at=entry.solved_at or entry.solved, since=since, last_try=last_try
        )
    return entries


def _rank(entry: ChallengeEntry) -> tuple[bool, bool, float]:
    return entry.solved, bool(entry.solved_at), entry.last_try if entry.tries else 0


def _is_real_folder(path: Path) -> bool:
    return os.path.isdir(path) and not os.path.islink(path)
