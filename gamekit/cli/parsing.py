"""What every module of commands needs to describe them."""

import argparse
import os
from collections.abc import Callable
from pathlib import Path
from typing import TypeAlias

Commands: TypeAlias = "argparse._SubParsersAction[argparse.ArgumentParser]"


def add_command(
    commands: Commands, name: str, run: Callable[[argparse.Namespace], int | None], does: str
) -> argparse.ArgumentParser:
    """`run` takes the parsed arguments. It gives the exit status, or None for 0, or raises UserError."""
    command = commands.add_parser(name, help=does, description=does, allow_abbrev=False)
    command.set_defaults(run=run)
    return command


def full_path(text: str) -> Path:
    # Windows shells leave the ~ to the program.
    return Path(os.path.abspath(os.path.expanduser(text)))
