"""The commands `gamekit export` and `fetch`."""

import argparse
import os
from pathlib import Path

from gamekit import files
from gamekit.cli.parsing import Commands, add_command, full_path
from gamekit.language import translate
from gamekit.refusal import Refusal


def add_commands(commands: Commands) -> None:
    does = translate("Make one HTML file of a game, which plays offline.")
    add = add_command(commands, "export", _export, does).add_argument
    add("source", type=full_path, metavar="NOTEBOOK", help=translate("a notebook or a .py file"))
    add("-o", "--output", type=full_path, metavar="FILE", help=translate("by default, its name with .html"))
    add("--game", metavar="NAME", help=translate("the game's variable, if there are several games"))
    add("--title", metavar="TEXT", help=translate("by default, the notebook's first heading"))
    add("--force", action="store_true", help=translate("replace the file if it exists"))
    add_command(commands, "fetch", _fetch, translate("Fetch Pyodide now, so that sharing works offline."))


def _export(arguments: argparse.Namespace) -> None:
    from gamekit.web.export import export, read_source
    from gamekit.web.program import Choice

    source = read_source(arguments.source)
    output: Path = arguments.output or full_path(f"{source.file.stem}.html")
    taken = Refusal(translate("{file} exists. Choose another name, or add --force.", file=output))
    if output.suffix.lower() not in (".html", ".htm"):
        raise Refusal(translate("{file} must end in .html, or no browser will open it.", file=output))
    if os.path.lexists(output) and not arguments.force:
        raise taken
    choice = Choice(arguments.game) if arguments.game else source.choice
    made = export(source._replace(title=arguments.title or source.title, choice=choice))
    try:
        if arguments.force:
            files.replace(output, made.html)
        elif not files.create(output, made.html):
            raise taken
    except files.WriteError as error:
        raise Refusal(str(error)) from None
    print(translate("The game is in {file} ({size:.1f} MB).", file=output, size=len(made.html) / 1e6))
    if made.files:
        print(translate("These files went with it: {names}", names=", ".join(made.files)))
    for note in made.notes:
        print(note)


def _fetch(_arguments: argparse.Namespace) -> None:
    from gamekit.web.runtime import cache_folder, runtime

    runtime()
    print(translate("Pyodide is in {folder}", folder=cache_folder()))
