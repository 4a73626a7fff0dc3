"""The command `gamekit league`."""

import argparse
import os

from gamekit import files
from gamekit.classroom import launching
from gamekit.classroom.league import SHIPPED_LEAGUE
from gamekit.cli.parsing import Commands, add_command, full_path
from gamekit.errors import UserError
from gamekit.language import translate
from gamekit.lessons.originals import NOTEBOOKS, ORIGINALS, in_language


def add_commands(commands: Commands) -> None:
    does = translate("Play pupils' robots on the same rounds, and make a table and a race.")
    add = add_command(commands, "league", _league, does).add_argument
    add(
        "folder",
        type=full_path,
        metavar="FOLDER",
        help=translate("a folder or a zip of hand-ins, or of pupils' folders"),
    )
    add(
        "--rules",
        type=full_path,
        metavar="NOTEBOOK",
        help=translate("your own league; by default the one in the lessons"),
    )
    add(
        "-o",
        "--output",
        type=full_path,
        default="league.html",
        metavar="FILE",
        help=translate("the page for the projector; league.html by default"),
    )
    add("--language", metavar="CODE", help=translate("the language of the results, such as pl"))
    add("--force", action="store_true", help=translate("replace the file if it exists"))


def _league(arguments: argparse.Namespace) -> None:
    import asyncio

    from gamekit.classroom.league.command import run_league
    from gamekit.classroom.marking.command import cores
    from gamekit.classroom.marking.course import teachers_copy

    folder, output, lessons = arguments.folder, arguments.output, teachers_copy([arguments.folder])
    launching.choose_language(arguments.language, lessons)
    if not os.path.exists(folder):
        raise UserError(translate("{folder} is not there, or you may not read it.", folder=folder))
    if output.suffix.lower() != ".html":
        raise UserError(translate("{file} must end in .html.", file=output))
    if os.path.lexists(output) and not arguments.force:
        raise files.name_taken(output)
    if os.path.isdir(output) or not os.access(output.parent, os.W_OK | os.X_OK):
        raise UserError(translate("{file} cannot be written. Is its folder there, and yours?", file=output))
    notebooks = (lessons if os.path.isfile(lessons / NOTEBOOKS / SHIPPED_LEAGUE) else ORIGINALS) / NOTEBOOKS
    rules = arguments.rules or notebooks / in_language(notebooks, SHIPPED_LEAGUE)
    asyncio.run(run_league(folder, rules, output, arguments.force, cores()))
