"""What every module of commands needs to describe them."""

import argparse
import os
from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeAlias

from gamekit.language import translate

Commands: TypeAlias = "argparse._SubParsersAction[Parser]"


class Parser(argparse.ArgumentParser):
    """argparse has no translations of the words that it puts in a help."""

    def __init__(self, **options: Any) -> None:
        super().__init__(add_help=False, **options)
        self.add_argument("-h", "--help", action="help", help=translate("show this help"))

    def format_help(self) -> str:
        text = super().format_help().replace("usage:", translate("usage:"), 1)
        text = text.replace("positional arguments:", translate("arguments:"), 1)
        return text.replace("options:", translate("options:"), 1)


def add_command(
    commands: Commands, name: str, run: Callable[[argparse.Namespace], int | None], does: str
) -> argparse.ArgumentParser:
    """`run` takes the parsed arguments. It gives the exit status, or None for 0, or raises UserError."""
    command = commands.add_parser(name, help=does, description=does, allow_abbrev=False)
    command.set_defaults(run=run)
    return command


def add_path(command: argparse.ArgumentParser, name: str, kind: str, does: str, **more: Any) -> None:
    command.add_argument(*name.split(), type=full_path, metavar=kind, help=does, **more)


def add_output(command: argparse.ArgumentParser, default: str | None, does: str) -> None:
    add_path(command, "-o --output", "FILE", does, default=default)
    command.add_argument("--force", action="store_true", help=translate("replace the file if it exists"))


def add_language(command: argparse.ArgumentParser, does: str, may_be_own: bool = True) -> None:
    """If it `may_be_own`, the command looks for its catalogue among the teacher's, and refuses it itself."""
    # With a default, it would undo a --language that stands before the command's name.
    command.add_argument("--language", metavar="CODE", default=argparse.SUPPRESS, help=does)
    command.set_defaults(finds_language=may_be_own)


def full_path(text: str) -> Path:
    # Windows shells leave the ~ to the program.
    return Path(os.path.abspath(os.path.expanduser(text)))
