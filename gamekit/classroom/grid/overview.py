"""What the grid says about a class at one moment, as plain data. Its texts are never HTML."""

import hashlib
import secrets
from collections import Counter
from collections.abc import Sequence
from typing import Any, NamedTuple

from gamekit.classroom.marking.course import EDITIONS
from gamekit.classroom.progress import Pupil
from gamekit.classroom.syllabus import Lesson, Task, in_edition
from gamekit.language import translate
from gamekit.teaching.record import ChallengeEntry, Key, printable

# To be at a challenge for less than this is only to be working.
STUCK_SECONDS = 5 * 60
MOST_NAMED = 3
ALL_LESSONS = "*"
MINUTE, HOUR, DAY = 60, 3600, 86400

Data = dict[str, Any]


class GridChoice(NamedTuple):
    """What the teacher has chosen. With no `column`, it is the pupil's latest verdict."""

    lesson: str = ""
    pupil: str = ""
    column: str = ""


class Stuck(NamedTuple):
    pupil: Pupil
    key: Key
    seconds: float


class PupilLabels:
    """What pupils are called on the page. Hidden, they get numbers in an order that cannot be worked out."""

    def __init__(self, are_hidden: bool) -> None:
        self.are_hidden = are_hidden
        self._secret = secrets.token_bytes(16)
        self._numbers: dict[str, int] = {}

    def id(self, pupil: Pupil) -> str:
        return hashlib.sha256(self._secret + pupil.name.encode("utf-8", "surrogatepass")).hexdigest()[:12]

    def in_order(self, pupils: Sequence[Pupil]) -> list[Pupil]:
        for pupil in sorted(pupils, key=self.id):
            self._numbers.setdefault(pupil.name, len(self._numbers) + 1)
        return sorted(pupils, key=lambda pupil: self._numbers[pupil.name] * self.are_hidden)

    def of(self, pupil: Pupil) -> str:
        number = self._numbers[pupil.name]
        return translate("Pupil {number}", number=number) if self.are_hidden else printable(pupil.name)


class Overview:
    def __init__(
        self, syllabus: list[Lesson], pupils: Sequence[Pupil], names: PupilLabels, now: float
    ) -> None:
        self._syllabus, self._names, self._now = syllabus, names, now
        self._pupils = names.in_order(pupils)
        self._tasks = {task.key: (each, task) for each in reversed(syllabus) for task in each.tasks}
        stuck = (
            Stuck(pupil, key, now - pupil.entries[key].since)
            for pupil in self._pupils
            if (key := pupil.stuck_at(now, self._tasks))
        )
        longest_first = sorted(stuck, key=lambda each: (-each.seconds, -each.pupil.entries[each.key].tries))
        self._stuck = {each.pupil.name: each for each in longest_first}

    def data(self, choice: GridChoice) -> Data:
        shown = choice.lesson or self._busiest_lesson()
        lessons = [lesson for lesson in self._syllabus if shown in (lesson.name, ALL_LESSONS)]
        tasks = [task for lesson in lessons for task in lesson.tasks]
        hardest = self._hardest(tasks)
        return {
            "lesson": shown,
            "tabs": [
                *({"id": lesson.name, "title": lesson.title} for lesson in self._syllabus),
                {"id": ALL_LESSONS, "title": translate("All lessons")},
            ],
            "groups": [[each.title, len(each.tasks)] for each in lessons if len(lessons) > 1],
            "columns": [
                {"id": _column(task), "text": task.label, "title": task.title, "hardest": task == hardest}
                for task in tasks
            ],
            "rows": [self._row(pupil, lessons) for pupil in self._pupils],
            "stuck": [self._call(each) for each in list(self._stuck.values())[:MOST_NAMED]],
            "hardest": self._about(hardest) if hardest else [],
            "detail": self._detail(choice),
        }

    def _busiest_lesson(self) -> str:
        """The one that most pupils worked at last, of those who worked on the class's latest day."""
        latest = [each for pupil in self._pupils if (each := self._latest(pupil))]
        newest = max((_when(entry) for _, entry in latest), default=0)
        lessons = Counter(self._tasks[key][0].name for key, entry in latest if newest - _when(entry) < DAY)
        return max((each.name for each in self._syllabus), key=lessons.__getitem__, default=ALL_LESSONS)

    def _latest(self, pupil: Pupil) -> tuple[Key, ChallengeEntry] | None:
        begun = [(key, each) for key, each in pupil.entries.items() if key in self._tasks and each.is_begun]
        return max(begun, key=lambda each: (each[1].tries > 0, _when(each[1])), default=None)

    def _stopped_by(self, task: Task) -> tuple[int, int, int]:
        """How many pupils are at it now, how many have tried it and never solved it, and their tries."""
        entries = (pupil.entries.get(task.key, ChallengeEntry()) for pupil in self._pupils)
        tries = [entry.tries for entry in entries if entry.tries and not entry.solved_at]
        return sum(each.key == task.key for each in self._stuck.values()), len(tries), sum(tries)

    def _hardest(self, tasks: list[Task]) -> Task | None:
        """Pupils who are at one now matter more than those who gave one up last week."""
        counts = {task: self._stopped_by(task) for task in tasks}
        ranks = {task: (now * (now > 1), ever, tries) for task, (now, ever, tries) in counts.items() if ever}
        return max(ranks, key=ranks.__getitem__, default=None)

    def _about(self, task: Task) -> list[str]:
        now, ever, _ = self._stopped_by(task)
        return [
            _heading(task),
            translate("At it now: {now}. Tried, and not solved: {ever}.", now=now, ever=ever),
        ]

    def _call(self, stuck: Stuck) -> Data:
        lesson, task = self._tasks[stuck.key]
        return {
            "choice": GridChoice(lesson.name, self._names.id(stuck.pupil), _column(task))._asdict(),
            "name": self._names.of(stuck.pupil),
            "text": translate("{time} at {label}", time=_length(stuck.seconds), label=task.label),
            "title": f"{lesson.title}. {_heading(task)}",
        }

    def _row(self, pupil: Pupil, lessons: list[Lesson]) -> Data:
        tasks = [task for lesson in lessons for task in lesson.tasks]
        is_elsewhere = len(lessons) == 1 and _holds_another_edition(pupil, lessons[0])
        return {
            "id": self._names.id(pupil),
            "name": self._names.of(pupil),
            "longest": pupil.name == next(iter(self._stuck), None),
            "note": translate("other edition") if is_elsewhere else _trouble(pupil)[0],
            "trouble": pupil.trouble,
            "cells": [self._cell(pupil, task) for task in tasks] if pupil.has_started else [],
        }

    def _cell(self, pupil: Pupil, task: Task) -> tuple[str, str, str]:
        """Its state, its sign, and the same in words."""
        entry, stuck = pupil.entries.get(task.key, ChallengeEntry()), self._stuck.get(pupil.name)
        if entry.solved:
            return "solved", "✓", translate("Solved.")
        if entry.solved_at:
            return "earlier", "(✓)", translate("Solved earlier, but changed since.")
        if not entry.tries:
            return "untried", "·", translate("Not tried yet.")
        tries = str(min(entry.tries, 99))
        if not stuck or stuck.key != task.key:
            return "left", tries, translate("Tried, and left unsolved.")
        words = translate("At it for {time}.", time=_length(stuck.seconds))
        return ("stuck", f"{tries}!", words) if stuck.seconds >= STUCK_SECONDS else ("working", tries, words)

    def _detail(self, choice: GridChoice) -> Data:
        pupil = next((each for each in self._pupils if self._names.id(each) == choice.pupil), None)
        if not pupil:
            return {}
        name, latest = self._names.of(pupil), self._latest(pupil)
        chosen = (task for _, task in self._tasks.values() if _column(task) == choice.column)
        task = next(chosen, latest and self._tasks[latest[0]][1])
        if not (task and pupil.has_started):
            return {"name": name, "lines": [_trouble(pupil)[1]], "verdict": []}
        entry = pupil.entries.get(task.key, ChallengeEntry())
        lines = [self._cell(pupil, task)[2]]
        if entry.tries:
            ago = _length(self._now - entry.last_try)
            lines += [translate("Tries: {n}. The last was {time} ago.", n=entry.tries, time=ago)]
        headings = translate("What I did"), translate("I expected"), translate("I saw")
        verdict = [
            row for row in zip(headings, (entry.did, entry.expected, entry.saw), strict=True) if row[1]
        ]
        if verdict and self._names.are_hidden:
            # It can quote whatever the pupil typed.
            lines, verdict = [*lines, translate("The verdict is hidden with the names.")], []
        return {"name": name, "task": _heading(task), "lines": lines, "verdict": verdict}


def _holds_another_edition(pupil: Pupil, lesson: Lesson) -> bool:
    own = lesson.tasks[0].module
    return own not in pupil.begun and any(in_edition(own, edition) in pupil.begun for edition in EDITIONS)


def _column(task: Task) -> str:
    return f"{task.module} {task.number}"


def _heading(task: Task) -> str:
    return translate("Challenge {number}: {title}", number=task.label, title=task.title)


def _when(entry: ChallengeEntry) -> float:
    return entry.last_try if entry.tries else entry.solved_at


def _length(seconds: float) -> str:
    if seconds < MINUTE:
        return "<1 min"
    if seconds < 2 * HOUR:
        return f"{int(seconds // MINUTE)} min"
    if seconds < 2 * DAY:
        return translate("{n} h", n=int(seconds // HOUR))
    return translate("{n} days", n=int(seconds // DAY))


def _trouble(pupil: Pupil) -> tuple[str, str]:
    """Why a row has no cells, in short and at length."""
    match pupil.trouble:
        case "missing":
            return translate("no such folder"), translate("Check how this name is spelt in PUPILS.")
        case "closed":
            return translate("cannot be read"), translate(
                "You may not read this folder. On the hub, it opens to you when the pupil next signs in."
            )
        case "damaged":
            return translate("damaged record"), translate(
                "The record is damaged. A new one begins with this pupil's next try."
            )
        case "newer":
            return translate("newer record"), translate("A newer gamekit wrote this record. Upgrade yours.")
    return "" if pupil.has_started else translate("not started"), translate(
        "No challenge has been tried yet."
    )
