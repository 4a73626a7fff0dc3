"""The commands `gamekit lab`, `copy`, `play` and `doctor`."""

import argparse
import os
import shlex
import subprocess
from functools import partial
from pathlib import Path

from gamekit.classroom import launching, lessons
from gamekit.cli.parsing import Commands, add_command, full_path
from gamekit.language import current_language, translate
from gamekit.lessons import editions
from gamekit.lessons.originals import ORIGINALS, START_PAGE, held_in
from gamekit.lessons.selection import Selection

USUAL_PORTS = {"lab": 8888, "play": 8866}


def add_commands(commands: Commands) -> None:
    add = partial(add_command, commands)
    lab = add("lab", _lab, translate("Copy the lessons to a folder, and open them in JupyterLab."))
    _add_server_options(
        lab,
        USUAL_PORTS["lab"],
        translate("where your work is kept; {name} by default", name=lessons.USUAL_FOLDER),
    )
    copy = add("copy", _copy, translate("Copy the lessons to a folder, never over a file that exists."))
    copy.add_argument("folder", type=full_path, metavar="FOLDER")
    copy.add_argument(
        "--fresh",
        metavar="LESSON",
        help=translate("put an untouched copy of this lesson beside yours; give its number or its name"),
    )
    copy.add_argument("--language", metavar="CODE", help=translate("the language of the lessons, such as pl"))
    copy.add_argument(
        "--lesson",
        action="append",
        default=[],
        metavar="N",
        help=translate("add only this lesson, by its number or its name; “all” adds the rest"),
    )
    for command in (lab, copy):
        command.add_argument(
            "--solutions",
            action=argparse.BooleanOptionalAction,
            help=translate("whether the folder gets the worked answers; it remembers this"),
        )
    play = add("play", _play, translate("Serve the three games, or one of your own, without the code."))
    _add_server_options(
        play,
        USUAL_PORTS["play"],
        translate("a notebook, a .py file, or a folder of lessons; the original lessons by default"),
    )
    add("doctor", _doctor, translate("Find out why a game does not appear."))


def _add_server_options(command: argparse.ArgumentParser, port: int, folder_help: str) -> None:
    command.epilog = translate("Other options go to Jupyter. Write them as --name=value.")
    add = command.add_argument
    add("folder", nargs="?", type=full_path, metavar="FOLDER", help=folder_help)
    add("--language", metavar="CODE", help=translate("the language of the lessons, such as pl"))
    add("--no-browser", action="store_true", help=translate("only print the address"))
    add("--port", type=_port, help=translate("{port}, or the next free one, by default", port=port))
    add(
        "--ip",
        default=launching.LOOPBACK,
        metavar="ADDRESS",
        help=translate("the address to listen on; by default only this computer can connect"),
    )


def _port(text: str) -> int:
    if not (text.isdecimal() and 0 < int(text) < 2**16):
        raise argparse.ArgumentTypeError(translate("a port is a number from 1 to 65535"))
    return int(text)


def _listening(arguments: argparse.Namespace) -> launching.Listening:
    return launching.Listening(arguments.ip, arguments.port, open_browser=not arguments.no_browser)


def _copy_and_tell(folder: Path, selection: Selection) -> None:
    copied = lessons.copy_missing(folder, selection)
    print(translate("The lessons are in {folder}", folder=folder))
    if copied.answers:
        places = ", ".join(sorted({str(Path(folder, name).parent) for name in copied.answers}))
        print(translate("Worked answers were there already. Delete them yourself: {names}", names=places))
    if copied.changed:
        names = ", ".join(copied.changed)
        print(translate("Kept as they are, though the originals differ: {names}", names=names))
        print(translate("For an untouched lesson beside yours: gamekit copy FOLDER --fresh LESSON"))
    held, start = held_in(folder), lessons.start_page(folder)
    if start != START_PAGE:
        print(translate("Begin with {file}", file=folder / start))
    elif held and held.edition == editions.FIRST:
        print(translate("These are the old lessons, and they still work. To get the new ones too:"))
        words = ["gamekit", "copy", str(folder / lessons.NEW_LESSONS)]
        words += ["--language", current_language()] if current_language() != held.language else []
        print("   ", subprocess.list2cmdline(words) if os.name == "nt" else shlex.join(words))


def _copy(arguments: argparse.Namespace) -> None:
    launching.choose_language(arguments.language, arguments.folder)
    selection = lessons.selection_for(arguments.folder, arguments.solutions, arguments.lesson)
    if arguments.fresh is None:
        return _copy_and_tell(arguments.folder, selection)
    fresh = lessons.copy_fresh(arguments.folder, arguments.fresh, selection)
    print(translate("The untouched lesson is {file}", file=fresh))


def _lab(arguments: argparse.Namespace) -> None:
    from gamekit.classroom.lab import open_lab

    folder = arguments.folder or lessons.usual_folder()
    launching.choose_language(arguments.language, folder)
    _copy_and_tell(folder, lessons.selection_for(folder, arguments.solutions, []))
    open_lab(folder, _listening(arguments), arguments.jupyter_options)


def _play(arguments: argparse.Namespace) -> None:
    from gamekit.classroom.arcade import serve_games, serve_one_game
    from gamekit.classroom.own_game import language_of

    file = arguments.folder
    if file and (file.is_file() or (file.suffix in (".ipynb", ".py") and not file.is_dir())):
        language = language_of(file)
        launching.choose_language(arguments.language or language, file.parent)
        return serve_one_game(file, _listening(arguments), arguments.jupyter_options)
    folder = arguments.folder or ORIGINALS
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
