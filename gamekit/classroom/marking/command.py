"""Marks a class from start to end, and prints how that goes."""

import asyncio
import contextlib
import itertools
import os
import signal
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

from gamekit import files
from gamekit.classroom.marking import feedback, marker, tables
from gamekit.classroom.marking.class_work import ClassWork, Source
from gamekit.classroom.marking.course import Course
from gamekit.classroom.marking.finding import Finder
from gamekit.classroom.marking.limits import Limits
from gamekit.classroom.marking.outputs import Outputs
from gamekit.classroom.marking.problems import in_words
from gamekit.classroom.marking.rows import Row
from gamekit.export.sandbox.in_deno import DenoSandbox
from gamekit.export.sandbox.kit import PRELOADED, kit_with
from gamekit.language import translate
from gamekit.places import working_in

BAR_WIDTH = 40


def mark(
    sources: list[Source], lessons: Path, only: str | None, outputs: Outputs, limits: Limits,
    at_once: int | None = None,
) -> None:  # fmt: skip
    """Unless `at_once` is given, one notebook runs on each core."""
    with class_work(sources, lessons, only, outputs.table) as work:
        print(translate("The checks are those in {folder}", folder=work.course.folder))
        asyncio.run(work.mark(ready_sandbox(), limits, at_once or cores(), _show_marked))
    if not tables.keep_points(work.rows, outputs.table):
        _keep_a_copy(outputs.table)
    table = tables.table_file(tables.table_of(work.rows), outputs.table.suffix)
    outputs.write(table, feedback.pages(work.rows))
    print(*work.summary(), translate("The marks are in {file}", file=outputs.table), sep="\n")
    print(translate("A page for each pupil is in {folder}", folder=outputs.feedback))


@contextlib.contextmanager
def class_work(sources: list[Source], lessons: Path, only: str | None, output: Path) -> Iterator[ClassWork]:
    """Every path must be absolute. What was unpacked is removed at the end."""
    with (
        _terminated_as_by_ctrl_c(),
        tempfile.TemporaryDirectory(prefix="gamekit-", ignore_cleanup_errors=True) as scratch,
        # Modules and catalogues are looked for in the working folder, which may be a pupil's.
        working_in(Path(scratch)),
    ):
        course = Course(lessons)
        finder = Finder(Path(scratch), [output, course.folder / "notebooks", course.folder / "puzzles"])
        yield ClassWork(sources, _top_of([path for _, path in sources]), finder, course, only)


def ready_sandbox() -> DenoSandbox:
    sandbox = DenoSandbox(kit_with(marker.MODULES))
    asyncio.run(sandbox.prepare([*PRELOADED, *marker.MODULES]))
    return sandbox


def _keep_a_copy(table: Path) -> None:
    copies = (table.with_stem(f"{table.stem}-earlier-{number}") for number in itertools.count(1))
    copy = next(each for each in copies if files.create(each, table.read_bytes()))
    sentence = translate("Not all earlier points could be carried over, so those marks are kept as {file}")
    print(sentence.format(file=copy))


def _top_of(paths: list[Path]) -> Path:
    try:
        return Path(os.path.commonpath(paths))
    except ValueError:  # They are on different drives.
        return Path()


def show_progress(done: int, total: int, news: str = "") -> None:
    """A terminal also gets a bar, which the next line is written over."""
    line = f"[{done}/{total}] {news}".strip()
    if sys.stdout.isatty():
        bar = ("#" * (BAR_WIDTH * done // (total or 1))).ljust(BAR_WIDTH, "-") if done < total else ""
        print(f"\r{line:{BAR_WIDTH}}\n{bar}", end="", flush=True)
    else:
        print(line)


def cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


@contextlib.contextmanager
def _terminated_as_by_ctrl_c() -> Iterator[None]:
    """So the pupils' unpacked files are removed then too."""
    before = signal.signal(signal.SIGTERM, signal.default_int_handler)
    try:
        yield
    finally:
        signal.signal(signal.SIGTERM, before)


def _show_marked(done: int, total: int, row: Row | None) -> None:
    words = []
    if row:
        score = f"{row.solved}/{len(row.lesson.tasks)}" if row.lesson and row.marks else "-"
        words = [row.pupil, row.lesson.name if row.lesson else row.file, score, *in_words(row.problems)[:1]]
    show_progress(done, total, "  ".join(words))
