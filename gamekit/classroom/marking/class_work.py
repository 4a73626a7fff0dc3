"""A class's work from the files to the marked rows. The command and the teacher's page both go this way."""

import itertools
from collections.abc import Callable, Iterable
from pathlib import Path

from gamekit.classroom.marking import marker
from gamekit.classroom.marking.course import Course
from gamekit.classroom.marking.finding import Finder, Found
from gamekit.classroom.marking.jobs import Jobs
from gamekit.classroom.marking.limits import Limits
from gamekit.classroom.marking.rows import Row, conclude, listed, sort_out
from gamekit.errors import UserError
from gamekit.export.sandbox import Sandbox
from gamekit.language import translate

MOST_STRAYS_NAMED = 100
# A pupil's name, or "" if it is to be worked out, and a folder, a zip or a notebook.
Source = tuple[str, Path]
# Is told how many are done, of how many, and which was the last.
ShowProgress = Callable[[int, int, Row | None], None]


class ClassWork:
    def __init__(
        self, sources: Iterable[Source], top: Path, finder: Finder, course: Course, only: str | None = None
    ) -> None:
        """Files are named from `top`. With `only`, one lesson counts."""
        found: list[tuple[str, Found]] = []
        lesson = course.named(only) if only else None
        for pupil, path in dict.fromkeys(sources):
            place = path.relative_to(top).parts if path.is_relative_to(top) else path.parts[1:]
            found += [(pupil, each) for each in finder.find(path, place)]
        self.rows, self._strays = sort_out(found, course, top, lesson)
        if all(row.problems and row.problems[0].kind == "stray" for row in self.rows):
            files = listed([row.file for row in self.rows] + self._strays)
            others = " " + translate("Only these files are there: {names}", names=files) if files else ""
            raise UserError(translate("No lesson or project was found.") + others)
        self.course, self.jobs = course, Jobs(course, self.rows)

    async def mark(self, sandbox: Sandbox, limits: Limits, at_once: int, show: ShowProgress) -> None:
        numbers = itertools.count()

        def count(row: Row | None) -> None:
            show(next(numbers), len(self.rows), row)

        for row in [None, *(row for row in self.rows if not row.notebook)]:
            count(row)
        runnable = [row for row in self.rows if row.notebook]
        await marker.mark_rows(runnable, self.jobs.for_row, sandbox, limits, at_once, count)
        self.rows = conclude(self.rows)

    def summary(self) -> list[str]:
        marked = sum(bool(row.marks or row.project) for row in self.rows)
        robots = sum(row.is_robot for row in self.rows)
        others = len(self.rows) - robots
        lines = [translate("Marked: {marked} of {all}.", marked=marked, all=others)] if others else []
        if projects := sum(bool(row.project) for row in self.rows):
            lines.append(translate("Projects among them: {n}. You give their points.", n=projects))
        if robots:
            sentence = translate(
                "Robots for the league: {n}. They get no marks. To race them, drop them on “Run the robot "
                "league” on the teacher's page, or use gamekit league."
            )
            lines.append(sentence.format(n=robots))
        if self._strays:
            names = listed(self._strays, MOST_STRAYS_NAMED)
            lines.append(translate("These are no lessons, and were not marked: {names}", names=names))
        return lines
