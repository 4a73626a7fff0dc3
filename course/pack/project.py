"""The project's guide, joined to the notes on its periods. It raises ValueError where the two disagree."""

import re
from dataclasses import dataclass
from typing import Any

from course.build.notebook import Source
from course.pack.term import Term, check_names, check_same

_STEP = re.compile(r"## Step \d+: (.*)")
PERIOD_MINUTES = 45


@dataclass
class Step:
    """`heading` is as the lessons' catalogue has it. The step should be done by `minute`."""

    heading: str
    minute: int
    watch_for: str


@dataclass
class ProjectPeriod:
    number: int
    steps: list[Step]
    text: dict[str, Any]


class Project:
    def __init__(self, term: Term, sources: dict[str, Source]) -> None:
        self.text = term.project_notes
        self.name: str = self.text["lesson"]
        self.number = int(self.name[:2])
        self._cells = sources[f"{self.name}.ipynb"].cells
        self.heading = self._cells[0].source.partition("\n")[0]
        steps = self._steps()
        titles = [[*each] for each in steps]
        check_same(f"The steps of {self.name}", titles, [[*each["steps"]] for each in self.text["periods"]])
        first = sum(len(lesson.periods) for lesson in term.lessons.values()) + 1
        self.periods = [
            self._period(number, *each)
            for number, each in enumerate(zip(steps, self.text["periods"], strict=True), first)
        ]

    def questions(self, cell_id: str) -> str:
        """The numbered list in that cell, so that a sheet asks what the guide asks."""
        [cell] = (each for each in self._cells if each.metadata.get("id") == cell_id)
        return str(next(each for each in cell.source.split("\n\n") if each.startswith("1. ")))

    def _steps(self) -> list[dict[str, str]]:
        """For each period, its headings by their titles."""
        periods: list[dict[str, str]] = [{}]
        for cell in self._cells:
            if step := _STEP.match(cell.source):
                periods[-1][step[1]] = step[0]
            if "lesson-end" in cell.metadata.get("tags", ()):
                periods.append({})
        return [each for each in periods if each]

    def _period(self, number: int, headings: dict[str, str], entry: dict[str, Any]) -> ProjectPeriod:
        steps = [Step(headings[title], *notes) for title, notes in entry["steps"].items()]
        minutes = [each.minute for each in steps]
        if minutes != sorted(minutes) or minutes[-1] > PERIOD_MINUTES:
            raise ValueError(f"The minutes of period {number} must rise, to {PERIOD_MINUTES} at most")
        notes = [*entry["goals"], entry["show"], *(each.watch_for for each in steps)]
        check_names(self.name, notes, "\n".join(cell.source for cell in self._cells))
        return ProjectPeriod(number, steps, entry)
