"""The command `gamekit mark`."""

import argparse
import os
import sys
from collections.abc import Callable
from pathlib import Path

from gamekit.classroom import launching
from gamekit.classroom.marking.limits import Limits
from gamekit.cli.parsing import Commands, add_command, full_path
from gamekit.errors import UserError
from gamekit.language import translate


def add_commands(commands: Commands) -> None:
    does = translate("Run pupils' notebooks against your checks, and write marks and feedback.")
    command, usual = add_command(commands, "mark", _mark, does), Limits()
    add = command.add_argument
    add_class_options(command, nargs="*")
    add(
        "-o",
        "--output",
        type=full_path,
        default="marks.xlsx",
        metavar="FILE",
        help=translate("a .xlsx or .csv file; marks.xlsx by default"),
    )
    add("--only", metavar="LESSON", help=translate("mark one lesson; give its number or its name"))
    add(
        "--pupil",
        nargs=2,
        action="append",
        default=[],
        metavar=("NAME", "FOLDER"),
        help=translate("a pupil's name and folder; it can be repeated"),
    )
    add(
        "--timeout",
        type=_at_least(1),
        default=usual.seconds,
        metavar="SECONDS",
        help=translate("for one cell or check; {n} by default", n=usual.seconds),
    )
    add(
        "--memory",
        type=_at_least(200),
        default=usual.memory_mb,
        metavar="MB",
        help=translate("for one notebook; {n} by default", n=usual.memory_mb),
    )


def add_class_options(command: argparse.ArgumentParser, nargs: str) -> None:
    """Those of any command that reads a class's work."""
    add = command.add_argument
    add(
        "folders",
        nargs=nargs,
        type=full_path,
        metavar="FOLDER",
        help=translate("a folder or a zip of hand-ins, or of pupils' folders"),
    )
    add(
        "--lessons",
        type=full_path,
        metavar="FOLDER",
        help=translate("your copy of the lessons; by default the one you are in, or the originals"),
    )
    add("--language", metavar="CODE", help=translate("the language of the result, such as pl"))
    add(
        "--jobs",
        type=_at_least(1),
        metavar="N",
        help=translate("how many notebooks run at once; by default one for each core"),
    )
    add("--force", action="store_true", help=translate("replace the file if it exists"))


def lessons_for(arguments: argparse.Namespace, paths: list[Path]) -> Path:
    """The teacher's copy. This also chooses the language, and refuses a folder that is not there."""
    from gamekit.classroom.marking.course import teachers_copy

    lessons: Path = arguments.lessons or teachers_copy(paths)
    launching.choose_language(arguments.language, lessons)
    for folder in arguments.folders:
        if not os.path.exists(folder):
            raise UserError(translate("{folder} is not there, or you may not read it.", folder=folder))
    return lessons


def _at_least(least: int) -> Callable[[str], int]:
    def number(text: str) -> int:
        if not (text.isdecimal() and least <= int(text) < 10**7):
            raise argparse.ArgumentTypeError(translate("give a whole number, {n} or more", n=least))
        return int(text)

    return number


def _mark(arguments: argparse.Namespace) -> int:
    from gamekit.classroom.marking import command, outputs

    sources = [("", folder) for folder in arguments.folders]
    sources += [(" ".join(name.split()), full_path(folder)) for name, folder in arguments.pupil]
    lessons = lessons_for(arguments, [path for _, path in sources])
    if not sources:
        raise UserError(translate("Name the folder or the zip to mark, as in: gamekit mark hand-ins"))
    written = outputs.Outputs(arguments.output, arguments.force)
    limits = Limits(arguments.timeout, arguments.memory)
    try:
        command.mark(sources, lessons, arguments.only, written, limits, arguments.jobs)
    except KeyboardInterrupt:
        print(translate("Marking was stopped."), file=sys.stderr)
        return 130
    return 0
