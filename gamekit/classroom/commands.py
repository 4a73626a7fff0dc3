"""`gamekit mark`, `arcade` and `league`: each finds the hand-ins, runs them in Deno, and writes a file."""

import asyncio
import contextlib
import itertools
import os
import signal
import sys
import tempfile
import textwrap
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from gamekit import files
from gamekit.classroom.arcade.games import chosen_by_name, pack_arcade
from gamekit.classroom.arcade.page import whole_arcade
from gamekit.classroom.league import referee
from gamekit.classroom.league.entries import entries_in
from gamekit.classroom.league.rules import read_rules, shipped_rules
from gamekit.classroom.marking import Limits, feedback, tables
from gamekit.classroom.marking.class_work import ClassWork
from gamekit.classroom.marking.course import Course
from gamekit.classroom.marking.finding import Arrivals, Finder, Source
from gamekit.classroom.marking.outputs import Outputs
from gamekit.classroom.marking.rows import Row
from gamekit.classroom.sandboxes import MODULES, Sandboxes
from gamekit.export.html_file import html_in_subprocess
from gamekit.export.sandbox.in_deno import DenoSandbox
from gamekit.export.sandbox.kit import PRELOADED, kit_with
from gamekit.language import translate
from gamekit.lessons.originals import ORIGINALS, PARTS
from gamekit.places import working_in

BAR_WIDTH = 40


class Request(NamedTuple):
    """Every path is absolute. Unless `at_once` is given, one sandbox runs on each core."""

    sources: list[Source]
    lessons: Path
    output: Path
    force: bool = False
    at_once: int | None = None
    limits: Limits = Limits()


def mark(request: Request, only: str | None = None) -> list[Row]:
    outputs, table = Outputs(request.output, request.force), request.output
    with _arrivals(request) as arrivals:
        work = ClassWork(arrivals, Course(request.lessons), only)
        print(translate("The checks are those in {folder}", folder=work.course.folder))
        asyncio.run(work.mark(deno_sandboxes(request.at_once, request.limits)))
    if not tables.keep_points(work.rows, table):
        _keep_a_copy(table)
    outputs.write(tables.table_file(tables.table_of(work.rows), table.suffix), feedback.pages(work.rows))
    print(*work.summary(), translate("The marks are in {file}", file=table), sep="\n")
    print(translate("A page for each pupil is in {folder}", folder=outputs.feedback))
    return work.rows


def arcade(request: Request, only: list[str], without: list[str], shows_names: bool) -> None:
    files.check_output(request.output, files.HTML, request.force)
    with _arrivals(request) as arrivals:
        work = ClassWork(arrivals, Course(request.lessons))
        chosen = chosen_by_name(work.rows, only, without)
        packed = asyncio.run(pack_arcade(work, chosen, shows_names, deno_sandboxes(request.at_once)))
    files.save(request.output, whole_arcade(packed, request.lessons).encode(), request.force)
    print(*packed.lines, translate("The arcade is in {file}", file=request.output), sep="\n")


def league(request: Request, rules_file: Path | None) -> None:
    files.check_output(request.output, files.HTML, request.force)
    rules_file = rules_file or shipped_rules(request.lessons, ORIGINALS)
    with _arrivals(request, rules_file) as arrivals:
        rules = asyncio.run(read_rules(rules_file))
        print(translate("The rules are those in {file}", file=rules_file))
        entries, notes = entries_in(arrivals, rules)
    seeds = rules.fresh_seeds()
    standings = asyncio.run(referee.play_league(rules, entries, seeds, deno_sandboxes(request.at_once)))
    print("", *_league_lines(referee.table_of(standings)), "", *notes, sep="\n")
    page = asyncio.run(html_in_subprocess(rules.source, rules.race(seeds, standings)))
    files.save(request.output, page, request.force)
    print(translate("For the race and the table on a projector, open {file}", file=request.output))


def deno_sandboxes(at_once: int | None, limits: Limits | None = None) -> Sandboxes:
    sandbox = DenoSandbox(kit_with(MODULES))
    asyncio.run(sandbox.prepare([*PRELOADED, *MODULES]))
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    return Sandboxes(sandbox, at_once or cores or 1, _show_progress, limits or Limits())


@contextlib.contextmanager
def _arrivals(request: Request, *ignored: Path) -> Iterator[Arrivals]:
    """What was unpacked is removed at the end, even if the command is terminated."""
    before = signal.signal(signal.SIGTERM, signal.default_int_handler)
    try:
        with (
            tempfile.TemporaryDirectory(prefix="gamekit-", ignore_cleanup_errors=True) as scratch,
            # Modules and catalogues are looked for in the working folder, which may be a pupil's.
            working_in(Path(scratch)),
        ):
            own = [request.output, *ignored, *(request.lessons / part for part in PARTS)]
            yield Finder(Path(scratch), own).find(request.sources)
    finally:
        signal.signal(signal.SIGTERM, before)


def _show_progress(done: int, total: int, news: str) -> None:
    """A terminal also gets a bar, which the next line is written over."""
    line = f"[{done}/{total}] {news}".strip()
    if sys.stdout.isatty():
        bar = ("#" * (BAR_WIDTH * done // (total or 1))).ljust(BAR_WIDTH, "-") if done < total else ""
        print(f"\r{line:{BAR_WIDTH}}\n{bar}", end="", flush=True)
    else:
        print(line)


def _keep_a_copy(table: Path) -> None:
    copies = (table.with_stem(f"{table.stem}-earlier-{number}") for number in itertools.count(1))
    copy = next(each for each in copies if files.create(each, table.read_bytes()))
    sentence = translate("Not all earlier points could be carried over, so those marks are kept as {file}")
    print(sentence.format(file=copy))


def _league_lines(table: list[referee.TableRow]) -> Iterator[str]:
    width = max(len(row.name) for row in table)
    for place, name, points, label, faults in table:
        yield f"{place:3}. {name:{width}} {points:>7}  {label}".rstrip()
        yield from (textwrap.indent(fault, " " * 9) for fault in faults)
