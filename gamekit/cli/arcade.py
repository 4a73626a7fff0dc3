"""The command `gamekit arcade`."""

import argparse

from gamekit.cli.marking import add_class_options, lessons_for
from gamekit.cli.parsing import Commands, add_command, full_path
from gamekit.errors import UserError
from gamekit.language import translate


def add_commands(commands: Commands) -> None:
    does = translate("Put the pupils' projects in one HTML file, to play and to read.")
    command = add_command(commands, "arcade", _arcade, does)
    add = command.add_argument
    add_class_options(command, nargs="+")
    add(
        "-o",
        "--output",
        type=full_path,
        default="arcade.html",
        metavar="FILE",
        help=translate("arcade.html by default"),
    )
    for option, words in {
        "--only": translate("put in only these: a pupil, a title or a file; it can be repeated"),
        "--without": translate("leave these out; it can be repeated"),
    }.items():
        add(option, action="append", default=[], metavar="NAME", help=words)
    add("--names", action="store_true", help=translate("show the pupils' names, which are otherwise hidden"))


def _arcade(arguments: argparse.Namespace) -> None:
    from gamekit.classroom.arcade.command import ArcadeChoice, build_arcade

    lessons = lessons_for(arguments, arguments.folders)
    if arguments.output.suffix.lower() not in (".html", ".htm"):
        raise UserError(translate("{file} must end in .html.", file=arguments.output))
    choice = ArcadeChoice(arguments.only, arguments.without, arguments.names)
    build_arcade(arguments.folders, lessons, choice, arguments.output, arguments.force, arguments.jobs)
