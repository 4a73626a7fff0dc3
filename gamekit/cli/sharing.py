"""The commands `gamekit site`, `export` and `fetch`."""

import argparse
import webbrowser
from contextlib import nullcontext
from pathlib import Path

from gamekit import files
from gamekit.cli.parsing import Commands, add_command, add_language, add_output, add_path, full_path
from gamekit.language import translate
from gamekit.lessons.originals import ORIGINALS

# A browser keeps work by address, so the port never moves by itself.
SITE_PORT = 8870


def add_commands(commands: Commands) -> None:
    does = translate("Build the course as a static site, with Python in the browser.")
    add = (site := add_command(commands, "site", _site, does)).add_argument
    add_path(site, "folder", "FOLDER", translate("a new folder, or an earlier site"))
    add_language(site, translate("the language that comes first; the others are there too"))
    words = translate("publish the worked answers too, for any visitor to read")
    add("--solutions", action=argparse.BooleanOptionalAction, default=False, help=words)
    words = translate("your own copy of the lessons, to publish in place of the original ones")
    add_path(site, "--lessons", "FOLDER", words, default=ORIGINALS)
    add("--serve", action="store_true", help=translate("then show it on this computer"))
    words = translate("for --serve; {port} by default", port=SITE_PORT)
    add("--port", type=int, default=SITE_PORT, help=words)
    add("--no-browser", action="store_true", help=translate("only print the address"))

    does = translate("Make one HTML file of a game, which plays offline.")
    add = (export := add_command(commands, "export", _export, does)).add_argument
    add_path(export, "source", "NOTEBOOK", translate("a notebook or a .py file"))
    add_output(export, None, translate("by default, its name with .html"))
    add("--game", metavar="NAME", help=translate("the game's variable, if there are several games"))
    add("--title", metavar="TEXT", help=translate("by default, the notebook's first heading"))

    add_command(commands, "fetch", _fetch, translate("Fetch Pyodide now, so that sharing works offline."))


def _site(arguments: argparse.Namespace) -> None:
    from gamekit.classroom.teacher_page.building import teacher_pages
    from gamekit.site.building import build_site
    from gamekit.site.serving import server_for

    # First, so that a port which is taken costs no wait.
    with server_for(arguments.folder, arguments.port) if arguments.serve else nullcontext() as server:
        print(translate("Building the site…"))
        course = build_site(
            arguments.folder, arguments.lessons, teacher_pages, arguments.language, arguments.solutions
        )
        print(
            translate("The site is in {folder}. Put all of it on a host with https.", folder=arguments.folder)
        )
        if course.added:
            print(translate("Anyone who visits can read these too: {names}", names=", ".join(course.added)))
        if server:
            address = f"http://127.0.0.1:{server.server_port}/"
            print(translate("On this computer it is at {address} until you press Ctrl+C.", address=address))
            if not arguments.no_browser:
                webbrowser.open(address)
            server.serve_forever()


def _export(arguments: argparse.Namespace) -> None:
    from gamekit.export.html_file import export
    from gamekit.export.source import read_source
    from gamekit.notebook.program import Choice

    source = read_source(arguments.source)
    output: Path = arguments.output or full_path(f"{source.file.stem}.html")
    files.check_output(output, files.HTML, arguments.force)
    choice = Choice(arguments.game) if arguments.game else source.choice
    made = export(source._replace(title=arguments.title or source.title, choice=choice))
    files.save(output, made.html, arguments.force)
    print(translate("The game is in {file} ({size:.1f} MB).", file=output, size=len(made.html) / 1e6))
    if made.files:
        print(translate("These files went with it: {names}", names=", ".join(made.files)))
    for note in made.notes:
        print(note)


def _fetch(_arguments: argparse.Namespace) -> None:
    from gamekit.export.html_file import prepare
    from gamekit.export.runtime import cache_folder

    prepare()
    print(translate("Pyodide is in {folder}", folder=cache_folder()))
