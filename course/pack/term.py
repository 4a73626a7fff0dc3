"""The pack's text, joined to the lessons. It raises ValueError where the two disagree."""

import itertools
import re
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import yaml

from course.pack.outline import Exercise, Outline
from course.pack.questions import Question, printed_by, question
from gamekit.places import visible

# The minutes of a period in which pupils work on its core.
CORE_BEGINS, CORE_MINUTES = 7, 30


@dataclass
class Period:
    """`number` counts through the whole course, as on the start page."""

    number: int
    exercises: list[Exercise]
    text: dict[str, Any]

    @property
    def exit_answer(self) -> list[str]:
        return printed_by(self.text["exit"])

    def minute(self, exercise: Exercise) -> int:
        """By when it should be done, if each star of the core takes as long as any other."""
        stars = [each.stars for each in self.exercises if each.is_core]
        return CORE_BEGINS + round(
            CORE_MINUTES * sum(stars[: self.exercises.index(exercise) + 1]) / sum(stars)
        )


@dataclass
class Lesson:
    """`topics` are by each exercise's title."""

    outline: Outline
    periods: list[Period]
    topics: dict[str, list[str]]
    sheet: list[Question]


@dataclass
class Part:
    title: str
    lessons: list[Lesson]
    tests: dict[str, list[Question]]


class Term:
    def __init__(self, folder: Path, outlines: list[Outline]) -> None:
        text = {file.stem: yaml.safe_load(file.read_bytes()) for file in visible(folder, "*.yaml")}
        self.text, self.curricula = text.pop("term"), text.pop("curricula")
        tests, self.project_notes = text.pop("tests"), text.pop("project")
        check_same("The lessons", [each.name for each in outlines], sorted(text))
        numbers = itertools.count(1)
        self.lessons = {each.number: _lesson(each, text[each.name], numbers) for each in outlines}
        in_parts = [number for part in self.text["parts"] for number in part["lessons"]]
        check_same("The parts' lessons", [*self.lessons], in_parts)
        self.parts = [self._part(*each) for each in zip(self.text["parts"], tests, strict=True)]
        self.short_path = [self.lessons[number] for number in self.text["short_path"]]
        for lesson in self.short_path:
            if missing := {*self.needs(lesson)} - {*self.text["short_path"]}:
                raise ValueError(f"The short path lacks {missing}, which {lesson.outline.name} needs")
        self.glossary = [
            (self._first_with(word), word, means) for word, means in self.text["glossary"].items()
        ]
        used = {
            topic for each in self.lessons.values() for topics in each.topics.values() for topic in topics
        }
        check_same("The topics", sorted(used), sorted(self.curricula["topics"]))
        for place, curriculum in enumerate(self.curricula["curricula"]):
            named = {code for topic in used for code in self.curricula["topics"][topic][place].split()}
            if unknown := named - {each["code"] for each in curriculum["requirements"]}:
                raise ValueError(f"“{curriculum['title']}” has no requirement {sorted(unknown)}")

    def needs(self, lesson: Lesson) -> list[int]:
        earlier = [number for number in self.lessons if number < lesson.outline.number]
        return earlier if lesson.outline.needs is None else lesson.outline.needs

    def codes(self, lesson: Lesson, exercise: Exercise, curriculum: int) -> list[str]:
        """The requirements that an exercise practises, in the curriculum at that place."""
        topics = (self.curricula["topics"][topic] for topic in lesson.topics[exercise.title])
        return sorted({code for topic in topics for code in topic[curriculum].split()})

    def practising(self, curriculum: int, code: str) -> list[Exercise]:
        return [
            exercise
            for lesson in self.lessons.values()
            for exercise in lesson.outline.exercises
            if code in self.codes(lesson, exercise, curriculum)
        ]

    def _part(self, entry: dict[str, Any], versions: dict[str, list[dict[str, Any]]]) -> Part:
        tests = {version: [*map(question, entries)] for version, entries in versions.items()}
        for number, (a, b) in enumerate(zip(*tests.values(), strict=True), 1):
            where = f"Question {number} of “{entry['title']}”"
            if (a.kind, a.lesson, a.points) != (b.kind, b.lesson, b.points) or a.lesson not in entry[
                "lessons"
            ]:
                raise ValueError(f"{where} must have one kind, one lesson of that part, and the same points")
            if (a.output, a.rows) == (b.output, b.rows):
                raise ValueError(f"{where} has the same answer in both versions")
        return Part(entry["title"], [self.lessons[number] for number in entry["lessons"]], tests)

    def _first_with(self, word: str) -> int:
        for number, lesson in self.lessons.items():
            if re.search(rf"\*\*{re.escape(word)}(s|es)?\*\*", _source_of(lesson.outline), re.IGNORECASE):
                return number
        raise ValueError(f"No lesson explains the glossary's **{word}**")


def _lesson(outline: Outline, text: dict[str, Any], numbers: "itertools.count[int]") -> Lesson:
    check_same(
        f"The exercises of {outline.name}", [each.title for each in outline.exercises], [*text["exercises"]]
    )
    check_same(f"The periods of {outline.name}", [*range(outline.periods)], [*range(len(text["periods"]))])
    periods = []
    for place, entry in enumerate(text["periods"]):
        exercises = [each for each in outline.exercises if each.period == place]
        periods.append(Period(next(numbers), exercises, entry))
        if strays := entry["stumbles"].keys() - {each.title for each in exercises}:
            raise ValueError(f"Period {place + 1} of {outline.name} has no exercise {sorted(strays)}")
        check_names(
            outline.name, [*entry["goals"], entry["show"], *entry["stumbles"].values()], _source_of(outline)
        )
    topics = {title: words.split() for title, words in text["exercises"].items()}
    return Lesson(outline, periods, topics, [*map(question, text["sheet"])])


def _source_of(outline: Outline) -> str:
    return "\n".join(cell.source for cell in outline.source.cells)


def check_names(lesson: str, notes: list[str], source: str) -> None:
    """Each `name` and **button** in the notes must be in the lesson."""
    prose = " ".join(notes)
    named = re.findall(r"[A-Za-z_]\w+", " ".join(re.findall(r"`(.+?)`", prose)))
    named += re.findall(r"\*\*(.+?)\*\*", prose)
    if gone := [name for name in named if not re.search(rf"\b{re.escape(name)}", source)]:
        raise ValueError(f"The notes on {lesson} name {gone}, which the lesson does not have")


def check_same(what: str, in_lessons: list[Any], in_pack: list[Any]) -> None:
    if in_lessons != in_pack:
        raise ValueError(f"{what} are {in_lessons}, but course/pack/text has {in_pack}")
