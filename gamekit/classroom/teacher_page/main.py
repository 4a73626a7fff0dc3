"""The page's own Python. It reads pupils' files, and never runs their code."""

import asyncio
import importlib
import json
from collections.abc import Callable
from pathlib import Path
from typing import Any, Protocol

from gamekit.classroom.grid.state import GridState
from gamekit.classroom.progress import ClassFolder
from gamekit.classroom.teacher_page.channel import Channel
from gamekit.classroom.teacher_page.folders import FolderCopy
from gamekit.classroom.teacher_page.league import LeagueSection
from gamekit.classroom.teacher_page.marking import LESSONS, PageMarking
from gamekit.errors import UserError
from gamekit.language import set_language
from gamekit.places import KIT


class Section(Protocol):
    """One part of the page, with what the teacher has chosen for it."""

    def receive(self, message: dict[str, Any]) -> None: ...
    def stop(self) -> None: ...


class HandIns:
    def __init__(self, channel: Channel, source: int, _name: str, at_once: int) -> None:
        self._channel, self._source = channel, source
        # The folder's name must not be taken for a pupil's.
        copy = FolderCopy(channel, source, Path(f"/v{source}/drop"))
        self._marks = PageMarking(copy, False, channel, at_once, self._show)
        self.receive({"do": "mark"})

    def receive(self, message: dict[str, Any]) -> None:
        self._marks.receive(message, self._channel.save)
        self._show()

    def stop(self) -> None:
        self._marks.stop()

    def _show(self) -> None:
        self._channel.tell("show", self._source, {"marking": self._marks.data(are_names_hidden=False)})


class LiveGrid:
    def __init__(self, channel: Channel, source: int, name: str, at_once: int) -> None:
        self._channel, self._source = channel, source
        self._records = FolderCopy(channel, source, Path(f"/v{source}", name))
        work = FolderCopy(channel, source, Path(f"/drop/v{source}", name))
        self._marks = PageMarking(work, True, channel, at_once, self._show)
        self._grid = GridState(ClassFolder(self._records.top), KIT.parent / LESSONS, self._marks, False)
        self._problem: dict[str, str] = {}
        self._reading = asyncio.create_task(self._read())

    def receive(self, message: dict[str, Any]) -> None:
        if message["do"] != "refresh":
            self._grid.receive(message, self._channel.save)
            self._show()
        elif self._reading.done():
            self._reading = asyncio.create_task(self._read())

    def stop(self) -> None:
        self._reading.cancel()
        self._marks.stop()

    async def _read(self) -> None:
        try:
            await self._records.copy_records()
            await self._grid.read()
            self._problem = {}
        except UserError as refusal:
            self._problem = {"notice": str(refusal)}
        self._show()

    def _show(self) -> None:
        data = {"shown": self._grid.shown() | self._problem, "marking": self._grid.marking()}
        self._channel.tell("show", self._source, data)


SECTIONS: dict[str, Callable[[Channel, int, str, int], Section]] = {
    "hand-ins": HandIns,
    "grid": LiveGrid,
    "league": LeagueSection,
}


async def main(argument: str, tell: Callable[[str], None]) -> None:
    """What the sandbox calls. It goes on until the page is closed."""
    language, at_once = json.loads(argument)
    set_language(language)
    channel, sections, messages = Channel(tell), dict[int, Section](), asyncio.Queue[Any]()
    proxy = importlib.import_module("pyodide.ffi").create_proxy
    worker: Any = importlib.import_module("js")
    worker.onmessage = proxy(lambda event: messages.put_nowait(event.data.to_py()))
    channel.tell("ready")
    while True:
        match await messages.get():
            case {"number": number, **rest}:
                channel.hear(number, rest.get("answer"))
            case {"open": section, "source": source, "name": name}:
                sections[source] = SECTIONS[section](channel, source, name.replace("/", "_"), at_once)
            case {"close": source} if source in sections:
                sections.pop(source).stop()
            case {"source": source, "message": message} if source in sections:
                sections[source].receive(message)
