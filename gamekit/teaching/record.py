"""The file in which a pupil's folder keeps how each challenge is going.

docs/dev/lesson-folders.md has the format.
Its owner can write anything there, so reading trusts nothing.
"""

import contextlib
import json
import os
import stat
import time
from collections.abc import Callable, Iterator
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Any, TypeVar

from gamekit import files

RECORD = ".gamekit-progress.json"
VERSION = 1
LARGEST_FILE = 500_000
LONGEST_TEXT = 400
MOST_TRIES = 9999
LATEST_TIME = 1e11
# After so long without a try, a pupil has stopped working at a challenge.
LONGEST_PAUSE = 45 * 60
# A kernel holds the lock for milliseconds. An older one was left by a kernel that died.
SECONDS_TO_WAIT, OLDEST_LOCK = 0.3, 10

T = TypeVar("T")
# A `Challenges.name`, and a number.
Key = tuple[str, int]


class Damaged(Exception):
    """The file is not a record."""


class TooNew(Exception):
    """The file is a record of a later version."""


@dataclass
class ChallengeEntry:
    """One challenge. Times are seconds since 1970 by the pupil's clock, and 0 means never.

    `since` is the first try after the last long pause. `cells` has fingerprints of the challenge's own cells.
    """

    solved: bool = False
    solved_at: float = 0
    tries: int = 0
    since: float = 0
    last_try: float = 0
    did: str = ""
    expected: str = ""
    saw: str = ""
    cells: dict[str, str] = field(default_factory=dict)

    @property
    def is_begun(self) -> bool:
        return bool(self.tries or self.solved_at)

    def count_try(self, now: float) -> None:
        if not (self.tries and 0 <= now - self.last_try <= LONGEST_PAUSE):
            self.since = now
        self.tries, self.last_try = min(self.tries + 1, MOST_TRIES), now

    def set_verdict(self, now: float, solved: bool, did: str, expected: str, saw: str) -> None:
        self.solved, self.solved_at = solved, self.solved_at or now * solved
        self.did, self.expected, self.saw = map(printable, (did, expected, saw))


@dataclass
class Record:
    entries: dict[Key, ChallengeEntry] = field(default_factory=dict)
    written: float = 0

    def entry(self, key: Key) -> ChallengeEntry:
        return self.entries.setdefault(key, ChallengeEntry())

    def to_json(self) -> bytes:
        challenges: dict[str, dict[int, object]] = {}
        for (name, number), entry in sorted(self.entries.items()):
            if entry != ChallengeEntry():
                challenges.setdefault(name, {})[number] = asdict(entry)
        whole = {"version": VERSION, "written": self.written, "challenges": challenges}
        return json.dumps(whole, indent=1, ensure_ascii=False).encode("utf-8", "replace")


def printable(text: str) -> str:
    """Short, and with nothing that could not be sent to a page, or would turn its text round."""
    kept = "".join(each if each.isprintable() or each == "\n" else " " for each in text[: LONGEST_TEXT + 1])
    return kept if len(kept) <= LONGEST_TEXT else kept[: LONGEST_TEXT - 1] + "…"


def read_record(file: Path) -> Record:
    """Raises `Damaged`, `TooNew` or an OSError. It neither follows a link nor waits at a pipe."""
    if not stat.S_ISREG(file.lstat().st_mode):
        raise Damaged
    # In case one takes the file's place just now. Windows has neither flag, and no such pipes.
    flags = getattr(os, "O_NOFOLLOW", 0) | getattr(os, "O_NONBLOCK", 0)
    with open(file, "rb", opener=lambda path, usual: os.open(path, usual | flags)) as opened:
        content = opened.read(LARGEST_FILE + 1) or b""
    try:
        return _parse(content)
    except (ValueError, LookupError, RecursionError):
        raise Damaged from None


def update_record(file: Path, change: Callable[[Record], None]) -> None:
    """Let `change` alter the record as it is on disk, perhaps twice. Raises `TooNew` or an OSError.

    A damaged file is put aside.
    """

    def changed() -> Record | None:
        try:
            record = read_record(file)
        except (FileNotFoundError, Damaged):
            record = Record()
        before = record.to_json()
        change(record)
        return record if record.to_json() != before else None

    # Most cells change nothing, and then nothing is written, not even a lock.
    if not changed():
        return
    with _locked(file):
        if record := changed():
            try:
                read_record(file)
            except Damaged:
                file.replace(file.with_suffix(".damaged"))
            except FileNotFoundError:
                pass
            record.written = round(time.time())
            files.replace(file, record.to_json())


@contextlib.contextmanager
def _locked(file: Path) -> Iterator[None]:
    """Each notebook has a kernel of its own. Making a folder is the one lock that every drive has."""
    lock, deadline = file.with_suffix(".lock"), time.monotonic() + SECONDS_TO_WAIT
    while True:
        try:
            lock.mkdir()
            break
        except FileExistsError:
            if time.monotonic() < deadline:
                time.sleep(0.005)
            elif abs(time.time() - lock.stat().st_mtime) > OLDEST_LOCK:
                break
            else:
                raise
    try:
        yield
    finally:
        lock.rmdir()


def _parse(content: bytes) -> Record:
    if len(content) > LARGEST_FILE:
        raise Damaged
    whole = _a(dict, json.loads(content))
    if (version := _a(int, whole["version"])) != VERSION:
        raise TooNew if version > VERSION else Damaged
    entries = {
        (name, int(number)): _entry(vars(ChallengeEntry()) | _a(dict, entry))
        for name, numbered in _a(dict, whole["challenges"]).items()
        for number, entry in _a(dict, numbered).items()
    }
    return Record(entries, _time(whole["written"]))


def _entry(found: dict[str, Any]) -> ChallengeEntry:
    if not 0 <= _a(int, found["tries"]) <= MOST_TRIES:
        raise Damaged
    did, expected, saw = (printable(_a(str, found[name])) for name in ("did", "expected", "saw"))
    solved_at, since, last_try = (_time(found[name]) for name in ("solved_at", "since", "last_try"))
    cells = {cell: _a(str, text) for cell, text in _a(dict, found["cells"]).items()}
    return ChallengeEntry(
        _a(bool, found["solved"]), solved_at, found["tries"], since, last_try, did, expected, saw, cells
    )


def _a(kind: type[T], value: object) -> T:
    if type(value) is not kind:
        raise Damaged
    return value


def _time(value: Any) -> float:
    if type(value) not in (int, float) or not 0 <= value <= LATEST_TIME:
        raise Damaged
    return round(value)  # type: ignore[no-any-return]
