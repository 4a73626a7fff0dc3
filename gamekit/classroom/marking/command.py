"""Marks a class from start to end, and prints how that goes."""

import asyncio
import contextlib
import os
import signal
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

from gamekit.classroom.marking import feedback, marker, tables
from gamekit.classroom.marking.course import Course
from gamekit.classroom.marking.finding import Finder, Found
from gamekit.classroom.marking.jobs import Jobs
from gamekit.classroom.marking.limits import Limits
from gamekit.classroom.marking.outputs import Outputs
from gamekit.classroom.marking.problems import in_words
from gamekit.classroom.marking.rows import Row, conclude, listed, sort_out
from gamekit.errors import UserError
from gamekit.export.sandbox.in_deno import DenoSandbox
from gamekit.export.sandbox.kit import PRELOADED, kit_with
from gamekit.language import translate
from gamekit.places import working_in

MOST_STRAYS_PRINTED = 100
BAR_WIDTH = 40
Source = tuple[str, Path]


def mark(
    sources: list[Source], lessons: Path, only: str | None, outputs: Outputs, limits: Limits,
    at_once: int | None = None,
) -> None:  # fmt: skip
    """A source is a pupil's name, or "" if it is to be worked out, and a folder, a zip or a notebook.

    Every path must be absolute. Unless `at_once` is given, one notebook runs on each core.
    """
    with (
        _terminated_as_by_ctrl_c(),
        tempfile.TemporaryDirectory(prefix="gamekit-", ignore_cleanup_errors=True) as scratch,
        # Modules and catalogues are looked for in the working folder, which may be a pupil's.
        working_in(Path(scratch)),
    ):
        course = Course(lessons)
        lesson = course.named(only) if only else None
        print(translate("The checks are those in {folder}", folder=course.folder))
        ignored = [outputs.table, course.folder / "notebooks", course.folder / "puzzles"]
        top = _top_of([path for _, path in sources])
        rows, strays = sort_out(_find(sources, top, Finder(Path(scratch), ignored)), course, top, lesson)
        if not any(row.lesson or row.problems[0].kind != "stray" for row in rows):
            files = listed([row.file for row in rows] + strays)
            others = " " + translate("Only these files are there: {names}", names=files) if files else ""
            raise UserError(translate("No notebook of a lesson was found in {folder}.", folder=top) + others)
        asyncio.run(_mark_rows(rows, course, limits, at_once or _cores()))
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


async def _mark_rows(rows: list[Row], course: Course, limits: Limits, at_once: int) -> None:
    done: list[Row] = []

    def show(row: Row) -> None:
        done.append(row)
        _show_progress(len(done), len(rows), _in_short(row))

    _show_progress(0, len(rows), "")
    for row in rows:
        if not row.notebook:
            show(row)
    if runnable := [row for row in rows if row.notebook]:
        sandbox = DenoSandbox(kit_with(marker.MODULES))
        await sandbox.prepare([*PRELOADED, *marker.MODULES])
        await marker.mark_rows(runnable, Jobs(course, rows).for_row, sandbox, limits, at_once, show)


def _show_progress(done: int, total: int, news: str) -> None:
    """A terminal also gets a bar, which the next line is written over."""
    line = f"[{done}/{total}] {news}".strip()
    if sys.stdout.isatty():
        bar = ("#" * (BAR_WIDTH * done // total)).ljust(BAR_WIDTH, "-") if done < total else ""
        print(f"\r{line:{BAR_WIDTH}}\n{bar}", end="", flush=True)
    else:
        print(line)


def _cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


@contextlib.contextmanager
def _terminated_as_by_ctrl_c() -> Iterator[None]:
    """So the pupils' unpacked files are removed then too."""
    before = signal.signal(signal.SIGTERM, signal.default_int_handler)
    try:
        yield
    finally:
        signal.signal(signal.SIGTERM, before)


def _in_short(row: Row) -> str:
    score = f"{row.solved}/{len(row.lesson.tasks)}" if row.lesson and row.marks else "-"
    return "  ".join(
        [row.pupil, row.lesson.name if row.lesson else row.file, score, *in_words(row.problems)[:1]]
    )
