"""A page for each pupil, in that pupil's language. It needs no network, and prints."""

import contextlib
import re
from collections.abc import Iterator
from pathlib import Path

from gamekit.classroom.marking.finding import portable_name
from gamekit.classroom.marking.problems import in_words
from gamekit.classroom.marking.projects import Project, evidence_headings
from gamekit.classroom.marking.pupils import grouped
from gamekit.classroom.marking.rows import Mark, Row
from gamekit.engine.palette import CORAL, MINT, SUN
from gamekit.language import current_language, language_restored, set_language, translate
from gamekit.lessons.rubric import MAX_POINTS, criteria
from gamekit.teaching.cards import GREY, card, line, table
from gamekit.templates import render

TEMPLATE = Path(__file__).with_name("feedback.html")
# How the template begins, and so every page that marking has ever written.
SIGNATURE = '<!doctype html>\n<meta name="generator" content="gamekit mark">'


def pages(rows: list[Row]) -> dict[str, bytes]:
    """By file name. Each opens with the pupil's latest hand-in."""
    teachers, made = current_language(), dict[str, bytes]()
    pupils = grouped(sorted(rows, key=lambda row: row.recency, reverse=True), lambda row: row.pupil)

    def language_of(pupil: str) -> str:
        return next((row.notebook.language for row in pupils[pupil] if row.notebook), teachers)

    for language, speakers in grouped(sorted(pupils), language_of).items():
        with language_restored():
            with contextlib.suppress(ValueError):
                set_language(language)
            for pupil in speakers:
                sections = map(_section, pupils[pupil])
                page = render(TEMPLATE, language=current_language(), pupil=pupil, sections=sections)
                made[_free_name(pupil, {name.casefold() for name in made})] = page.encode(errors="replace")
    return made


def _free_name(pupil: str, taken: set[str]) -> str:
    """Fit for any system."""
    stem = portable_name(re.sub(r"[^\w ()-]", "_", pupil.rstrip("."))[:60].strip(" -"))
    names = (f"{stem} ({copy}).html" if copy > 1 else f"{stem}.html" for copy in range(1, len(taken) + 2))
    return next(name for name in names if name.casefold() not in taken)


def _section(row: Row) -> dict[str, object]:
    title, score = row.found.name, translate("This could not be marked.")
    if row.lesson:
        title = row.lesson.title
    if project := row.project:
        title, score = project.title or project.name, _points(project)
    if row.is_robot:
        title, score = (
            translate("a robot for the league").capitalize(),
            translate("It races, and gets no marks."),
        )
    if row.lesson and row.marks:
        score = translate(
            "Challenges solved: {solved} of {all}", solved=row.solved, all=len(row.lesson.tasks)
        )
    return {"title": title, "score": score, "file": row.file, "cards": _cards(row)}


def _points(project: Project) -> str:
    if project.total is not None:
        return translate("Points: {n} of {all}", n=project.total, all=MAX_POINTS * len(criteria()))
    if given := project.valid_points:
        return translate("Points so far: {n}. Some are still to be given.", n=sum(given.values()))
    return translate("A project. Your teacher gives the points.")


def _cards(row: Row) -> Iterator[str]:
    if row.problems:
        yield card("problems", CORAL, translate("Take note"), *map(line, in_words(row.problems)))
    if row.project:
        yield from _project_cards(row.project)
    for task in row.lesson.tasks if row.lesson else ():
        if any(each.kind == "check" and each.challenge == task.label for each in row.problems):
            values = {"number": task.label, "title": row.marks[task.label].title}
            headline = translate("Challenge {number} cannot be checked: {title}", **values)
            yield card("waiting", GREY, f"○ {headline}")
        elif mark := row.marks.get(task.label):
            yield _card(task.label, mark.title or task.title, mark)


def _project_cards(project: Project) -> Iterator[str]:
    for each in criteria():
        if (points := project.valid_points.get(each.key)) is not None:
            yield card("points", MINT, f"{each.heading}: {points} / {MAX_POINTS}", line(each.levels[points]))
    found = project.evidence()
    told = ((heading, str(found[key])) for key, heading in evidence_headings().items())
    yield card("evidence", GREY, translate("What I saw"), table(each for each in told if each[1]))


def _card(label: str, title: str, mark: Mark) -> str:
    if mark.solved:
        return card(
            "solved", MINT, "✔ " + translate("Challenge {number} solved: {title}", number=label, title=title)
        )
    headings = translate("What I did"), translate("I expected"), translate("I saw"), translate("A hint")
    told = zip(headings, (mark.did, mark.expected, mark.saw, mark.hint), strict=True)
    headline = translate("Challenge {number} is not solved yet: {title}", number=label, title=title)
    return card("unsolved", SUN, f"○ {headline}", table(each for each in told if each[1]))
