"""Python's half of each section of the page. browser/sections.js and league.js have the other."""

import asyncio
import functools
import json
import time
from pathlib import Path
from typing import Any

from gamekit.classroom.grid.marking import BackgroundMarking, Results, error_lines
from gamekit.classroom.grid.state import GridState
from gamekit.classroom.league import referee
from gamekit.classroom.league.entries import entries_in
from gamekit.classroom.league.rules import read_rules, shipped_rules
from gamekit.classroom.marking.class_work import ClassWork
from gamekit.classroom.marking.course import Course
from gamekit.classroom.marking.finding import Source
from gamekit.classroom.progress import ClassFolder
from gamekit.classroom.sandboxes import ShowProgress
from gamekit.classroom.teacher_page.channel import Channel
from gamekit.classroom.teacher_page.folders import FolderCopy
from gamekit.classroom.teacher_page.projects import PageProjects
from gamekit.classroom.worker.job import as_base64
from gamekit.language import translate
from gamekit.lessons.originals import NOTEBOOKS
from gamekit.places import KIT, visible

# In the page's kit: the site's lessons, and the digests of the worked answers.
LESSONS, ANSWERS = KIT.parent / "lessons", KIT.parent / "answers.json"


class HandIns:
    """Marks what was dropped. `source` is the page's number for that."""

    def __init__(self, channel: Channel, source: int, name: str) -> None:
        self._channel, self._source, self._name = channel, source, name
        self._show = functools.partial(channel.tell, "show", source)
        self._marking = BackgroundMarking(self._mark, channel.save, self._publish)
        self._projects: PageProjects | None = None

    def start(self) -> None:
        self.receive({"do": "mark"})

    def receive(self, message: dict[str, Any]) -> None:
        if self._projects:
            self._projects.receive(message)
        self._marking.receive(message)
        self._publish()

    def stop(self) -> None:
        self._marking.stop()
        self._close_projects()

    def _publish(self) -> None:
        self._show({"marking": self._marking.data(are_names_hidden=False)})

    def _sources(self, top: Path) -> list[Source]:
        return _dropped_in(top)

    async def _mark(self, show_progress: ShowProgress) -> Results:
        self._close_projects()
        # The folders' names must not be taken for a pupil's.
        copy = FolderCopy(self._channel, self._source, Path(f"/v{self._source}/drop", self._name))
        async with copy.finder() as finder:
            course = Course(LESSONS, json.loads(ANSWERS.read_bytes()))
            work = ClassWork(finder.find(self._sources(copy.top)), course)
            await work.mark(self._channel.sandboxes(show_progress))
        if any(row.project for row in work.rows):
            self._projects = PageProjects(self._channel, self._source, work)
        return Results(time.strftime("marks-%Y-%m-%d"), work.rows, work.summary())

    def _close_projects(self) -> None:
        if self._projects:
            self._projects.stop()
            self._channel.tell("closeProjects", self._source)
        self._projects = None


class LiveGrid(HandIns):
    """A class's folder, which is marked on request, and as by the grid in a notebook."""

    def start(self) -> None:
        records = FolderCopy(self._channel, self._source, Path(f"/records/{self._source}", self._name))
        source = ClassFolder(records.top)
        self._grid = GridState(source, LESSONS, False, self._marking, self._publish, records.copy_records)
        self._grid.receive({"do": "refresh"})

    def receive(self, message: dict[str, Any]) -> None:
        if self._projects:
            self._projects.receive(message)
        self._grid.receive(message)

    def stop(self) -> None:
        super().stop()
        self._grid.stop()

    def _publish(self) -> None:
        self._show({"shown": self._grid.shown(), "marking": self._grid.marking()})

    def _sources(self, top: Path) -> list[Source]:
        [*(folder := ClassFolder(top)).read()]
        return folder.work_to_mark()


class RobotLeague:
    """What was chosen has two folders: `drop` with the hand-ins, and `rules`, which may be empty."""

    def __init__(self, channel: Channel, source: int, _name: str) -> None:
        self._channel, self._show = channel, functools.partial(channel.tell, "show", source)
        self._copy = FolderCopy(channel, source, Path(f"/v{source}"))

    def start(self) -> None:
        self._task = asyncio.create_task(self._play())

    def receive(self, message: dict[str, Any]) -> None:
        """Its view sends none."""

    def stop(self) -> None:
        self._task.cancel()

    async def _play(self) -> None:
        try:
            async with self._copy.finder() as finder:
                rules = await read_rules(self._own_rules() or shipped_rules(LESSONS))
                entries, notes = entries_in(finder.find(_dropped_in(self._copy.top / "drop")), rules)
                seeds, sandboxes = rules.fresh_seeds(), self._channel.sandboxes(self._show_progress)
                standings = await referee.play_league(rules, entries, seeds, sandboxes)
                race = as_base64(rules.race(seeds, standings).written())
            self._show({"rows": referee.table_of(standings), "notes": notes, "race": race})
        except Exception as error:
            self._show({"problem": "\n".join(error_lines(error))})

    def _own_rules(self) -> Path | None:
        for own in visible(self._copy.top / "rules"):
            own.with_name("art").symlink_to(LESSONS / NOTEBOOKS / "art")
            return own
        return None

    def _show_progress(self, done: int, total: int, _news: str) -> None:
        words = translate("Robots that have played: {n} of {all}", n=done, all=total)
        self._show({"done": done, "all": total, "words": words})


def _dropped_in(top: Path) -> list[Source]:
    """One folder or zip by itself holds the class."""
    chosen = visible(top)
    return [("", chosen[0] if len(chosen) == 1 else top)]
