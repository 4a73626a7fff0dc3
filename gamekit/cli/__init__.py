"""The `gamekit` command. Each module here adds its own commands to it.

Each command imports its heavy libraries only when it runs, so that the others start at once.
"""

import argparse
import io
import itertools
import signal
import sys
from collections.abc import Sequence
from importlib import metadata

from gamekit.cli import class_work, classroom, puzzles, sharing
from gamekit.cli.parsing import Parser
from gamekit.errors import UserError
from gamekit.language import set_language, translate
from gamekit.versions import DISTRIBUTION


def main(argv: Sequence[str] | None = None) -> int:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            # Windows gives a pipe or a file its old code page, which may have no Polish letters.
            encoding = stream.encoding if stream.isatty() else "utf-8"
            stream.reconfigure(encoding=encoding, errors="backslashreplace", line_buffering=True)
    try:
        set_language(None)
    except ValueError as error:
        return _refuse(f"GAMEKIT_LANGUAGE: {error}")
    words = sys.argv[1:] if argv is None else argv
    # First, since the help is in that language too.
    unknown_language, parser = _set_language_in(words), _parser()
    arguments, unknown = parser.parse_known_args(words)
    if unknown_language and not arguments.finds_language:
        return _refuse(unknown_language)
    if arguments.command is None and not unknown:
        parser.print_help()
        return 0
    # Jupyter's options come as --name=value. A bare word is more likely half of a folder's name.
    if unknown and not (
        arguments.command in classroom.USUAL_PORTS and all(word.startswith("-") for word in unknown)
    ):
        parser.error(translate("unrecognised arguments: {words}", words=" ".join(unknown)))
    # The value in `--browser firefox` would be taken for the folder.
    for option, word in itertools.pairwise(words):
        if option in unknown and "=" not in option and not word.startswith("-"):
            parser.error(translate("Other options go to Jupyter. Write them as --name=value."))
    arguments.jupyter_options = unknown
    try:
        if signal.getsignal(signal.SIGINT) == signal.SIG_DFL:
            # gamekit/__init__.py set that. From here on there may be things to tidy up.
            signal.signal(signal.SIGINT, signal.default_int_handler)
        return int(arguments.run(arguments) or 0)
    except UserError as error:
        return _refuse(error)
    except KeyboardInterrupt:
        return 130


def _set_language_in(words: Sequence[str]) -> ValueError | None:
    parser = argparse.ArgumentParser(add_help=False)
    parser.add_argument("--language", nargs="?")
    try:
        set_language(parser.parse_known_args(words)[0].language)
    except ValueError as error:
        return error
    return None


def _refuse(reason: object) -> int:
    print(reason, file=sys.stderr)
    return 1


def _parser() -> argparse.ArgumentParser:
    parser = Parser(prog="gamekit", description=translate("Learn Python by playing and changing games."))
    parser.add_argument("--language", metavar="CODE", help=translate("the language of messages, such as pl"))
    parser.set_defaults(finds_language=False)
    version = metadata.version(DISTRIBUTION)
    parser.add_argument("--version", action="version", version=version, help=translate("show the version"))
    commands = parser.add_subparsers(dest="command")
    for module in (classroom, puzzles, sharing, class_work):
        module.add_commands(commands)
    return parser
