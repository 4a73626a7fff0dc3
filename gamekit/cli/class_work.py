"""The commands `gamekit mark`, `arcade` and `league`, which read a class's work."""

import argparse
import os
import sys
from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from gamekit.classroom import launching
from gamekit.classroom.marking import Limits
from gamekit.cli.parsing import Commands, add_command, add_language, add_output, add_path, full_path
from gamekit.errors import UserError
from gamekit.language import translate

if TYPE_CHECKING:
    from gamekit.classroom.commands import Request


def add_commands(commands: Commands) -> None:
    add = partial(add_command, commands)
    does = translate("Run pupils' notebooks against your checks, and write marks and feedback.")
    _add_mark_options(add("mark", _mark, does))

    does = translate("Put the pupils' projects in one HTML file, to play and to read.")
    _add_class_options(arcade := add("arcade", _arcade, does), nargs="+")
    add_output(arcade, "arcade.html", translate("arcade.html by default"))
    for option, words in {
        "--only": translate("put in only these: a pupil, a title or a file; it can be repeated"),
        "--without": translate("leave these out; it can be repeated"),
    }.items():
        arcade.add_argument(option, action="append", default=[], metavar="NAME", help=words)
    words = translate("show the pupils' names, which are otherwise hidden")
    arcade.add_argument("--names", action="store_true", help=words)

    does = translate("Play pupils' robots on the same rounds, and make a table and a race.")
    _add_class_options(league := add("league", _league, does), nargs="+")
    add_output(league, "league.html", translate("the page for the projector; league.html by default"))
    add_path(league, "--rules", "NOTEBOOK", translate("your own league; by default the one in the lessons"))


def _add_class_options(command: argparse.ArgumentParser, nargs: str) -> None:
    words = translate("a folder or a zip of hand-ins, or of pupils' folders")
    add_path(command, "folders", "FOLDER", words, nargs=nargs)
    words = translate("your copy of the lessons; by default the one you are in, or the originals")
    add_path(command, "--lessons", "FOLDER", words)
    add_language(command, translate("the language of the result, such as pl"))
    words = translate("how many notebooks run at once; by default one for each core")
    command.add_argument("--jobs", type=_at_least(1), metavar="N", help=words)
    command.set_defaults(pupil=[])


def _add_mark_options(command: argparse.ArgumentParser) -> None:
    _add_class_options(command, nargs="*")
    add_output(command, "marks.xlsx", translate("a .xlsx or .csv file; marks.xlsx by default"))
    add, usual = command.add_argument, Limits()
    add("--only", metavar="LESSON", help=translate("mark one lesson; give its number or its name"))
    words = translate("a pupil's name and folder; it can be repeated")
    add("--pupil", nargs=2, action="append", metavar=("NAME", "FOLDER"), help=words)
    words = translate("for one cell or check; {n} by default", n=usual.seconds)
    add("--timeout", type=_at_least(1), default=usual.seconds, metavar="SECONDS", help=words)
    words = translate("for one notebook; {n} by default", n=usual.memory_mb)
    add("--memory", type=_at_least(200), default=usual.memory_mb, metavar="MB", help=words)


def _at_least(least: int) -> Callable[[str], int]:
    def number(text: str) -> int:
        if not (text.isdecimal() and least <= int(text) < 10**7):
            raise argparse.ArgumentTypeError(translate("give a whole number, {n} or more", n=least))
        return int(text)

    return number


def _request(arguments: argparse.Namespace) -> "Request":
    """This also chooses the language, and refuses a folder that is not there."""
    from gamekit.classroom.commands import Request
    from gamekit.classroom.marking.course import teachers_copy
    from gamekit.classroom.syllabus import copy_around

    sources = [("", folder) for folder in arguments.folders]
    sources += [(" ".join(name.split()), full_path(folder)) for name, folder in arguments.pupil]
    lessons = copy_around(arguments.lessons or teachers_copy(path for _, path in sources))
    launching.choose_language(arguments.language, lessons)
    if not sources:
        raise UserError(translate("Name the folder or the zip to mark, as in: gamekit mark hand-ins"))
    for folder in arguments.folders:
        if not os.path.exists(folder):
            raise UserError(translate("{folder} is not there, or you may not read it.", folder=folder))
    return Request(sources, lessons, arguments.output, arguments.force, arguments.jobs)


def _mark(arguments: argparse.Namespace) -> int:
    from gamekit.classroom.commands import mark

    try:
        mark(_request(arguments)._replace(limits=Limits(arguments.timeout, arguments.memory)), arguments.only)
    except KeyboardInterrupt:
        print(translate("Marking was stopped."), file=sys.stderr)
        return 130
    return 0


def _arcade(arguments: argparse.Namespace) -> None:
    from gamekit.classroom.commands import arcade

    arcade(_request(arguments), arguments.only, arguments.without, arguments.names)


def _league(arguments: argparse.Namespace) -> None:
    from gamekit.classroom.commands import league

    league(_request(arguments), arguments.rules)
