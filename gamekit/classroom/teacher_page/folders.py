"""Copies what the teacher has chosen into Python's own memory, where the command's modules can read it."""

import asyncio
import contextlib
import os
import shutil
import tempfile
from collections import deque
from collections.abc import AsyncIterator
from pathlib import Path

from gamekit.classroom import progress
from gamekit.classroom.marking import finding
from gamekit.classroom.teacher_page.channel import Channel
from gamekit.errors import UserError
from gamekit.language import translate
from gamekit.teaching import record

LARGEST_MB = 500
# A pupil's browser may save a file between its being found and its being read.
TRIES = 2

Place = tuple[str, ...]


class FolderCopy:
    """`source` is the page's name for what was chosen. What cannot be read there cannot be read here."""

    def __init__(self, channel: Channel, source: int, top: Path) -> None:
        self._channel, self._source, self.top = channel, source, top
        self._closed: list[Path] = []

    @contextlib.asynccontextmanager
    async def finder(self) -> AsyncIterator[finding.Finder]:
        """Everything is there until the end."""
        try:
            await self._copy_all()
            with tempfile.TemporaryDirectory() as scratch:
                yield finding.Finder(Path(scratch))
        finally:
            self._remove()

    async def _copy_all(self) -> None:
        """But for the folders that marking never looks into. Too much is refused before any is read."""
        waiting, files, count = deque[Place]([()]), list[Place](), 0
        while waiting:
            place = waiting.popleft()
            folders, names = await self._list(place)
            files += [(*place, name) for name in names]
            if (count := count + len(folders) + len(names)) > finding.MOST_FILES:
                raise _too_much()
            if len(place) <= finding.DEEPEST:
                waiting += [(*place, name) for name in folders if _may_hold_work(name)]
        sizes = await self._channel.ask("sizes", self._source, files)
        if sum(sizes) > LARGEST_MB * 1_000_000:
            raise _too_much()
        for place in files:
            await self._copy_file(place)

    async def copy_records(self) -> None:
        """The folders that the grid searches, and no files but the records."""
        self._remove()
        pupils = [name for name in (await self._list(()))[0] if _may_hold_work(name)]
        if len(pupils) <= progress.MOST_PUPILS:
            await asyncio.gather(*map(self._copy_records_of, pupils))

    def _remove(self) -> None:
        while self._closed:
            self._closed.pop().chmod(0o700)
        shutil.rmtree(self.top, ignore_errors=True)

    async def _copy_records_of(self, pupil: str) -> None:
        for folder in progress.PupilsFolder(self.top / pupil).searching():
            _, names = await self._list(place := folder.relative_to(self.top).parts)
            if record.RECORD in names:
                await self._copy_file((*place, record.RECORD), record.LARGEST_FILE + 1)

    async def _list(self, place: Place) -> tuple[list[str], list[str]]:
        """Its folders, which are made here too, and its files."""
        listing = await self._channel.ask("list", self._source, place)
        if listing is None and not place:
            sentence = translate("{folder} cannot be read any more. Is its drive still there?")
            raise UserError(sentence.format(folder=self.top.name))
        folders, names = listing or ([], [])
        for name in ("", *folders):
            self.top.joinpath(*place, name).mkdir(parents=True, exist_ok=True)
        if listing is None:
            self._close(self.top.joinpath(*place))
        return folders, names

    async def _copy_file(self, place: Place, most_bytes: int = LARGEST_MB * 1_000_000) -> None:
        file = self.top.joinpath(*place)
        for _ in range(TRIES):
            if read := await self._channel.ask("read", self._source, place, most_bytes):
                file.write_bytes(read["content"])
                with contextlib.suppress(OSError, OverflowError):
                    os.utime(file, (read["time"], read["time"]))
                return
        file.touch()
        self._close(file)

    def _close(self, path: Path) -> None:
        path.chmod(0)
        self._closed.append(path)


def _may_hold_work(folder: str) -> bool:
    return not folder.startswith(".") and folder.lower() not in finding.CLUTTER


def _too_much() -> UserError:
    sentence = translate(
        "That is more than {mb} MB or {n} files, which is too much for this page. Mark a part at a time."
    )
    return UserError(sentence.format(mb=LARGEST_MB, n=finding.MOST_FILES))
