"""The `gamekit` command."""

import argparse
import io
import itertools
import os
import sys
from collections.abc import Callable, Sequence
from importlib import metadata
from pathlib import Path

from gamekit.classroom import DISTRIBUTION, Refusal, launching, lessons
from gamekit.language import set_language, translate
from gamekit.wordsearch.commands import add_commands

USUAL_PORTS = {"lab": 8888, "play": 8866}


def main(argv: Sequence[str] | None = None) -> int:
    for stream in (sys.stdout, sys.stderr):
        # A folder's name may have letters that the console's encoding lacks.
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace", line_buffering=True)
    try:
        set_language(None)
    except ValueError as error:
        return _refuse(f"GAMEKIT_LANGUAGE: {error}")
    parser = _parser()
    words = sys.argv[1:] if argv is None else argv
    arguments, unknown = parser.parse_known_args(words)
    if arguments.command is None and not unknown:
        parser.print_help()
        return 0
    # Jupyter's options come as --name=value. A bare word is more likely half of a folder's name.
    if unknown and not (arguments.command in USUAL_PORTS and all(word.startswith("-") for word in unknown)):
        parser.error(translate("unrecognised arguments: {words}", words=" ".join(unknown)))
    # The value in `--browser firefox` would be taken for the folder.
    for option, word in itertools.pairwise(words):
        if option in unknown and "=" not in option and not word.startswith("-"):
            parser.error(translate("Other options go to Jupyter. Write them as --name=value."))
    arguments.jupyter_options = unknown
    try:
        return int(arguments.run(arguments) or 0)
    except Refusal as error:
        return _refuse(error)
    except KeyboardInterrupt:
        return 130


def _refuse(reason: object) -> int:
    print(reason, file=sys.stderr)
    return 1


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="gamekit", description=translate("Learn Python by playing and changing games.")
    )
    parser.add_argument("--version", action="version", version=metadata.version(DISTRIBUTION))
    commands = parser.add_subparsers(dest="command")

    def add(name: str, run: Callable[[argparse.Namespace], int | None], does: str) -> argparse.ArgumentParser:
        command = commands.add_parser(name, help=does, description=does, allow_abbrev=False)
        command.set_defaults(run=run)
        return command

    lab = add("lab", _lab, translate("Copy the lessons to a folder, and open them in JupyterLab."))
    _add_server_options(
        lab,
        USUAL_PORTS["lab"],
        translate("where your work is kept; {name} by default", name=lessons.USUAL_FOLDER),
    )
    copy = add("copy", _copy, translate("Copy the lessons to a folder, never over a file that exists."))
    copy.add_argument("folder", type=_folder, metavar="FOLDER")
    copy.add_argument(
        "--fresh",
        metavar="LESSON",
        help=translate("put an untouched copy of this lesson beside yours; give its number or its name"),
    )
    play = add("play", _play, translate("Serve the three games alone, without their code."))
    _add_server_options(
        play, USUAL_PORTS["play"], translate("a folder of lessons that you changed; the originals by default")
    )
    add("doctor", _doctor, translate("Find out why a game does not appear."))
    does = translate("Make, print and check word-search puzzles.")
    add_commands(commands.add_parser("puzzle", help=does, description=does))
    return parser


def _add_server_options(command: argparse.ArgumentParser, port: int, folder_help: str) -> None:
    command.epilog = translate("Other options go to Jupyter. Write them as --name=value.")
    add = command.add_argument
    add("folder", nargs="?", type=_folder, metavar="FOLDER", help=folder_help)
    add("--language", metavar="CODE", help=translate("the language of the games, such as pl"))
    add("--no-browser", action="store_true", help=translate("only print the address"))
    add("--port", type=_port, help=translate("{port}, or the next free one, by default", port=port))
    add(
        "--ip",
        default=launching.LOOPBACK,
        metavar="ADDRESS",
        help=translate("the address to listen on; by default only this computer can connect"),
    )


def _folder(text: str) -> Path:
    # Windows shells leave the ~ to the program.
    return Path(os.path.abspath(os.path.expanduser(text)))


def _port(text: str) -> int:
    if not (text.isdecimal() and 0 < int(text) < 2**16):
        raise argparse.ArgumentTypeError(translate("a port is a number from 1 to 65535"))
    return int(text)


def _listening(arguments: argparse.Namespace) -> launching.Listening:
    return launching.Listening(arguments.ip, arguments.port, open_browser=not arguments.no_browser)


def _copy_and_tell(folder: Path) -> None:
    copied = lessons.copy_missing(folder)
    print(translate("The lessons are in {folder}", folder=folder))
    if copied.changed:
        names = ", ".join(copied.changed)
        print(translate("Kept as they are, though the originals differ: {names}", names=names))
        print(translate("For an untouched lesson beside yours: gamekit copy FOLDER --fresh LESSON"))


def _copy(arguments: argparse.Namespace) -> None:
    if arguments.fresh is None:
        return _copy_and_tell(arguments.folder)
    fresh = lessons.copy_fresh(arguments.folder, arguments.fresh)
    print(translate("The untouched lesson is {file}", file=fresh))


def _lab(arguments: argparse.Namespace) -> None:
    from gamekit.classroom.lab import open_lab

    folder = arguments.folder or lessons.usual_folder()
    launching.choose_language(arguments.language, folder)
    _copy_and_tell(folder)
    open_lab(folder, _listening(arguments), arguments.jupyter_options)


def _play(arguments: argparse.Namespace) -> None:
    from gamekit.classroom.arcade import serve_games

    folder = arguments.folder or lessons.ORIGINALS
    launching.choose_language(arguments.language, folder)
    serve_games(folder, _listening(arguments), arguments.jupyter_options)


def _doctor(_arguments: argparse.Namespace) -> int:
    from gamekit.classroom.doctor import examine

    findings = examine()
    print(*findings, sep="\n")
    faults = sum(finding.is_fault for finding in findings)
    if faults:
        print(translate("Found {n} problem.", "Found {n} problems.", n=faults))
    else:
        print(translate("No problem found. If a game is blank, reload the page and run all cells again."))
    return 1 if faults else 0
