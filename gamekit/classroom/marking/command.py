"""Marks a class from start to end, and prints how that goes."""

import contextlib
import itertools
import os
import tempfile
from collections.abc import Iterator
from pathlib import Path

from gamekit.classroom.marking import feedback, pool, tables, warning
from gamekit.classroom.marking.confinement import Limits
from gamekit.classroom.marking.course import Course
from gamekit.classroom.marking.finding import Finder, Found
from gamekit.classroom.marking.outputs import Outputs
from gamekit.classroom.marking.problems import in_words
from gamekit.classroom.marking.rows import Row, conclude, listed, sort_out
from gamekit.classroom.marking.worker import Job
from gamekit.errors import UserError
from gamekit.language import translate
from gamekit.places import working_in

MOST_STRAYS_PRINTED = 100
Source = tuple[str, Path]


def mark(
    sources: list[Source], lessons: Path, only: str | None, outputs: Outputs, limits: Limits, workers: int
) -> None:
    """A source is a pupil's name, or "" if it is to be worked out, and a folder, a zip or a notebook.

    Every path must be absolute.
    """
    with (
        tempfile.TemporaryDirectory(prefix="gamekit-", ignore_cleanup_errors=True) as scratch,
        # A new Python imports from its working folder, where a pupil's random.py may lie.
        working_in(Path(scratch)),
    ):
        pool.warm_up()
        course = Course(lessons)
        lesson = course.named(only) if only else None
        print(warning())
        print(translate("The checks are those in {folder}", folder=course.folder))
        ignored = [outputs.table, course.folder / "notebooks", course.folder / "puzzles"]
        top = _top_of([path for _, path in sources])
        rows, strays = sort_out(_find(sources, top, Finder(Path(scratch), ignored)), course, top, lesson)
        if not any(row.lesson or row.problems[0].kind != "stray" for row in rows):
            files = listed([row.file for row in rows] + strays)
            others = " " + translate("Only these files are there: {names}", names=files) if files else ""
            raise UserError(translate("No notebook of a lesson was found in {folder}.", folder=top) + others)
        runnable = [row for row in rows if row.notebook]
        with contextlib.closing(
            pool.mark_rows(runnable, lambda row: _job(row, course), limits, workers)
        ) as marked:
            print(f"[0/{len(rows)}]")
            for done, row in enumerate(itertools.chain([row for row in rows if not row.notebook], marked), 1):
                print(f"[{done}/{len(rows)}] {_in_short(row)}")
    rows = conclude(rows)
    outputs.write(tables.table_file(tables.table_of(rows), outputs.table.suffix), feedback.pages(rows))
    if strays:
        print(
            translate(
                "These are no lessons, and were not marked: {names}",
                names=listed(strays, MOST_STRAYS_PRINTED),
            )
        )
    marked_rows = sum(bool(row.marks) for row in rows)
    print(
        translate(
            "Marked: {marked} of {all}. The marks are in {file}",
            marked=marked_rows,
            all=len(rows),
            file=outputs.table,
        )
    )
    print(translate("A page for each pupil is in {folder}", folder=outputs.feedback))


def _top_of(paths: list[Path]) -> Path:
    try:
        return Path(os.path.commonpath(paths))
    except ValueError:  # They are on different drives.
        return Path()


def _find(sources: list[Source], top: Path, finder: Finder) -> Iterator[tuple[str, Found]]:
    for pupil, path in dict.fromkeys(sources):
        place = path.relative_to(top).parts if path.is_relative_to(top) else path.parts[1:]
        yield from ((pupil, found) for found in finder.find(path, place))


def _job(row: Row, course: Course) -> Job:
    assert row.notebook and row.lesson
    cells, language, lesson = row.notebook.cells, row.notebook.language, row.lesson
    tasks = [(task.module, task.number, task.label) for task in lesson.tasks]
    starting = course.starting_cells(lesson, language)
    return Job(row.found.file, cells, language, course.folder, course.files_of(lesson), starting, tasks, {})


def _in_short(row: Row) -> str:
    score = f"{row.solved}/{len(row.lesson.tasks)}" if row.lesson and row.marks else "-"
    return "  ".join(
        [row.pupil, row.lesson.name if row.lesson else row.file, score, *in_words(row.problems)[:1]]
    )
