"""The projects among the marked work: the teacher's points, and the arcade. See browser/projects.js."""

import asyncio
import hashlib
import json
from typing import Any

from gamekit.classroom.arcade.games import entry_of, is_usually_chosen, pack_arcade
from gamekit.classroom.grid.marking import error_lines
from gamekit.classroom.marking.class_work import ClassWork
from gamekit.classroom.marking.problems import in_words
from gamekit.classroom.marking.projects import Project, evidence_headings
from gamekit.classroom.marking.rows import Row
from gamekit.classroom.teacher_page.channel import Channel
from gamekit.language import translate
from gamekit.lessons.rubric import MAX_POINTS, criteria


class PageProjects:
    def __init__(self, channel: Channel, source: int, work: ClassWork) -> None:
        self._channel, self._source, self._work = channel, source, work
        self._projects = [(row, row.project) for row in work.rows if row.project]
        self._packing: asyncio.Task[None] | None = None
        channel.tell("showProjects", source, [_entry(*each) for each in self._projects], criteria())

    def receive(self, message: dict[str, Any]) -> None:
        match message:
            case {"do": "points", "points": given}:
                for (_, project), points in zip(self._projects, given, strict=True):
                    own = {each.key: points.get(each.key) for each in criteria()}
                    project.points = {key: n for key, n in own.items() if n in range(MAX_POINTS + 1)}
            case {"do": "arcade", "chosen": numbers, "names": shows_names}:
                self.stop()
                chosen = [self._projects[number][0] for number in numbers]
                self._packing = asyncio.create_task(self._pack(chosen, shows_names))

    def stop(self) -> None:
        if self._packing:
            self._packing.cancel()

    async def _pack(self, chosen: list[Row], shows_names: bool) -> None:
        def show(lines: list[str]) -> None:
            self._channel.tell("showArcade", self._source, lines)

        words = translate("Packing the games…")
        sandboxes = self._channel.sandboxes(lambda done, total, _news: show([f"{words} {done}/{total}"]))
        try:
            arcade = await pack_arcade(self._work, chosen, shows_names, sandboxes)
            self._channel.tell("saveArcade", self._source, arcade.lines, arcade.elements)
        except Exception as error:
            show(error_lines(error))


def _entry(row: Row, project: Project) -> dict[str, Any]:
    """The browser keeps points under `key`, which is of this pupil's code as it is, and names nobody."""
    found, whose = project.evidence(), json.dumps([row.typed_name or row.pupil, project.code])
    return entry_of(project) | {
        "author": row.pupil,
        "key": hashlib.sha256(whose.encode()).hexdigest()[:24],
        "evidence": [(heading, found[key]) for key, heading in evidence_headings().items()],
        "problems": in_words(row.problems),
        "isChosen": bool(project.game) and is_usually_chosen(row),
    }
