"""The commands `gamekit lab`, `copy`, `play` and `doctor`."""

import argparse
import glob
import os
import shlex
import subprocess
import sys
from functools import partial
from pathlib import Path

from gamekit.classroom import launching, lessons
from gamekit.cli.parsing import Commands, add_command, add_language, add_path, full_path
from gamekit.errors import UserError
from gamekit.language import ENGLISH, current_language, translate
from gamekit.lessons.originals import ORIGINALS, START_PAGE
from gamekit.lessons.selection import Selection
from gamekit.notebook.reading import language_set_in

USUAL_PORTS = {"lab": 8888, "play": 8866}


def add_commands(commands: Commands) -> None:
    add = partial(add_command, commands)
    lab = add("lab", _lab, translate("Copy the lessons to a folder, and open them in JupyterLab."))
    words = translate("where your work is kept; {name} by default", name=lessons.USUAL_FOLDER)
    _add_server_options(lab, USUAL_PORTS["lab"], words)

    copy = add("copy", _copy, translate("Copy the lessons to folders, never over anyone's work."))
    copy.add_argument("folders", nargs="+", metavar="FOLDER")
    add_source = copy.add_mutually_exclusive_group().add_argument
    words = translate("hand out your own copy of the lessons, with your changes")
    add_source("--from", dest="source", type=full_path, metavar="TEACHERS_COPY", help=words)
    words = translate("put an untouched copy of this lesson beside yours; give its number or its name")
    add_source("--fresh", metavar="LESSON", help=words)
    add_language(copy, translate("the language of the lessons, such as pl"))
    words = translate("add only this lesson, by its number or its name; “all” adds the rest")
    copy.add_argument("--lesson", action="append", default=[], metavar="N", help=words)
    for command in (lab, copy):
        words = translate("whether the folder gets the worked answers; it remembers this")
        command.add_argument("--solutions", action=argparse.BooleanOptionalAction, help=words)

    play = add("play", _play, translate("Serve the three games, or one of your own, without the code."))
    words = translate("a notebook, a .py file, or a folder of lessons; the original lessons by default")
    _add_server_options(play, USUAL_PORTS["play"], words)
    add("doctor", _doctor, translate("Find out why a game does not appear."))


def _add_server_options(command: argparse.ArgumentParser, port: int, folder_help: str) -> None:
    command.epilog = translate("Other options go to Jupyter. Write them as --name=value.")
    add = command.add_argument
    add_path(command, "folder", "FOLDER", folder_help, nargs="?")
    add_language(command, translate("the language of the lessons, such as pl"))
    add("--no-browser", action="store_true", help=translate("only print the address"))
    add("--port", type=_port, help=translate("{port}, or the next free one, by default", port=port))
    words = translate("the address to listen on; by default only this computer can connect")
    add("--ip", default=launching.LOOPBACK, metavar="ADDRESS", help=words)


def _port(text: str) -> int:
    if not (text.isdecimal() and 0 < int(text) < 2**16):
        raise argparse.ArgumentTypeError(translate("a port is a number from 1 to 65535"))
    return int(text)


def _listening(arguments: argparse.Namespace) -> launching.Listening:
    return launching.Listening(arguments.ip, arguments.port, open_browser=not arguments.no_browser)


def _copy_and_tell(folder: Path, selection: Selection) -> None:
    copied = lessons.copy_missing(folder, selection)
    print(translate("The lessons are in {folder}", folder=folder))
    _tell_of_answers(folder, copied)
    if copied.changed:
        names = ", ".join(copied.changed)
        print(translate("Kept as they are, though the originals differ: {names}", names=names))
        print(translate("For an untouched lesson beside yours: gamekit copy FOLDER --fresh LESSON"))
    start = lessons.start_page(folder)
    if start != START_PAGE:
        print(translate("Begin with {file}", file=folder / start))
    elif lessons.is_first_edition(folder):
        print(translate("These are the old lessons, and they still work. To get the new ones too:"))
        words = ["gamekit", "copy", str(folder / lessons.NEW_LESSONS)]
        words += ["--language", current_language()] if current_language() != ENGLISH else []
        print("   ", subprocess.list2cmdline(words) if os.name == "nt" else shlex.join(words))


def _tell_of_answers(folder: Path, copied: lessons.Copied) -> None:
    if places := ", ".join(sorted({str(Path(folder, name).parent) for name in copied.answers})):
        print(translate("Worked answers were there already. Delete them yourself: {names}", names=places))


def _copy(arguments: argparse.Namespace) -> int:
    folders = [*dict.fromkeys(folder for word in arguments.folders for folder in _folders_named(word))]
    if arguments.source:
        return _hand_out(arguments, folders)
    if len(folders) > 1:
        # More likely, it is one name with a space in it.
        sentence = translate("Without --from, give one folder. Put quotes round a name that has a space.")
        raise UserError(sentence)
    [folder] = folders
    launching.choose_language(arguments.language, folder)
    selection = lessons.selection_for(folder, arguments.solutions, arguments.lesson)
    if arguments.fresh is None:
        _copy_and_tell(folder, selection)
    else:
        fresh = lessons.copy_fresh(folder, arguments.fresh, selection)
        print(translate("The untouched lesson is {file}", file=fresh))
    return 0


def _folders_named(word: str) -> list[Path]:
    if "*" not in word:
        return [full_path(word)]
    # Windows shells leave the * to the program.
    found = sorted(glob.glob(glob.escape(str(full_path(word))).replace("[*]", "*") + os.sep))
    if not found:
        raise UserError(translate("There is no folder called {folder}.", folder=word))
    return [*map(Path, found)]


def _hand_out(arguments: argparse.Namespace, folders: list[Path]) -> int:
    """A folder that fails does not keep the others waiting."""
    from gamekit.classroom.handout import Handout

    launching.choose_language(arguments.language, arguments.source)
    handout = Handout(arguments.source, bool(arguments.solutions), arguments.lesson, arguments.language)
    pupils, failed = [folder for folder in folders if folder.resolve() != handout.source.resolve()], 0
    for folder in pupils:
        try:
            copied = handout.give_to(folder)
        except UserError as error:
            print(error, file=sys.stderr)
            failed += 1
            continue
        sentence = translate("{folder}: {new} new files, {updated} updated.")
        print(sentence.format(folder=folder, new=len(copied.new), updated=len(copied.updated)))
        if names := ", ".join(copied.changed):
            print(translate("Kept, since the pupil has changed them: {names}", names=names))
        _tell_of_answers(folder, copied)
    print(translate("Handed out to {done} of {all} folders.", done=len(pupils) - failed, all=len(pupils)))
    for note in handout.notes():
        print(note)
    return 1 if failed or not pupils else 0


def _lab(arguments: argparse.Namespace) -> None:
    from gamekit.classroom.lab import open_lab

    folder = arguments.folder or lessons.usual_folder()
    launching.choose_language(arguments.language, folder)
    _copy_and_tell(folder, lessons.selection_for(folder, arguments.solutions, []))
    open_lab(folder, _listening(arguments), arguments.jupyter_options)


def _play(arguments: argparse.Namespace) -> None:
    from gamekit.classroom.game_server import serve_games, serve_one_game
    from gamekit.classroom.own_game import read_game

    file = arguments.folder
    if file and (file.is_file() or (file.suffix in (".ipynb", ".py") and not file.is_dir())):
        language = language_set_in(read_game(file).cells)
        launching.choose_language(arguments.language or language, file.parent)
        return serve_one_game(file, _listening(arguments), arguments.jupyter_options)
    folder = arguments.folder or ORIGINALS
    launching.choose_language(arguments.language, folder)
    serve_games(folder, _listening(arguments), arguments.jupyter_options)


def _doctor(_arguments: argparse.Namespace) -> int:
    from gamekit.classroom.doctor import Finding, examine

    findings = examine()
    print(*findings, sep="\n")
    faults = sum(isinstance(each, Finding) and each.is_fault for each in findings)
    if faults:
        print(translate("Found {n} problem.", "Found {n} problems.", n=faults))
    else:
        print(translate("No problem found. If a game is blank, reload the page and run all cells again."))
    return 1 if faults else 0
