"""Editions of a lesson have different challenges, so each one that a pupil holds gets columns of its own."""

from collections.abc import Iterable
from pathlib import Path

from gamekit.classroom.marking.course import EDITIONS
from gamekit.classroom.progress import Pupil
from gamekit.classroom.syllabus import Lesson, Task, in_edition, tasks_in
from gamekit.language import translate
from gamekit.lessons.originals import ORIGINALS


class Editions:
    """`syllabus` is that of the teacher's copy, which is in `folder`."""

    def __init__(self, syllabus: list[Lesson], folder: Path) -> None:
        self._syllabus, self._folder = syllabus, folder
        self._tasks: dict[str, list[Task]] = {}

    def held_by(self, pupils: Iterable[Pupil]) -> list[Lesson]:
        """Each of the teacher's lessons, and after it any other edition that a pupil has begun."""
        begun, lessons = set[str]().union(*map(modules_begun, pupils)), []
        for lesson in self._syllabus:
            own = lesson.tasks[0].module
            added = [task for task in lesson.tasks if task.module != own]
            lessons.append(lesson)
            for edition in EDITIONS:
                if (module := in_edition(own, edition)) in begun - {own} and (
                    tasks := self._tasks_in(module)
                ):
                    title = translate("{title} (edition {n})", title=lesson.title, n=edition)
                    lessons.append(Lesson(f"{lesson.name} {edition}", lesson.file, title, tasks + added))
        return lessons

    def _tasks_in(self, module: str) -> list[Task]:
        if module not in self._tasks:
            self._tasks[module] = tasks_in(module, self._folder) or tasks_in(module, ORIGINALS)
        return self._tasks[module]


def modules_begun(pupil: Pupil) -> set[str]:
    return {module for (module, _), entry in pupil.entries.items() if entry.is_begun}


def holds_another_edition(pupil: Pupil, lesson: Lesson) -> bool:
    begun, own = modules_begun(pupil), lesson.tasks[0].module
    return own not in begun and any(in_edition(own, edition) in begun for edition in EDITIONS)
