"""Voilà with a menu of the three games, or with any one game, and nothing else."""

import os
import secrets
import tempfile
import threading
import webbrowser
from collections.abc import Callable
from pathlib import Path
from typing import Any

import nbformat
from jupyter_server.base.handlers import JupyterHandler
from jupyter_server.utils import url_escape, url_path_join
from nbformat import NotebookNode
from tornado import ioloop, web
from traitlets.config import Config
from voila.app import Voila
from voila.handler import BaseVoilaHandler

from gamekit.classroom.launching import (
    Listening,
    announce,
    encrypted_kernels,
    put_our_jupyter_files_first,
    with_defaults,
)
from gamekit.classroom.own_game import read_game
from gamekit.errors import UserError
from gamekit.export.source import with_its_files
from gamekit.language import current_language, translate
from gamekit.lessons.games import shown_games
from gamekit.lessons.originals import NOTEBOOKS

# A tab that is closed ends its kernel. This is for those that vanish without a word.
ABANDONED_SECONDS = 600
WAKE_UP_MS = 1000
# The kit notes the working folder as it is imported, and keeps saves there.
CELL = """import os
os.chdir({home!r})
from gamekit.classroom.own_game import game_in
await game_in({file!r}, {folder!r})"""


def serve_games(folder: Path, listening: Listening, options: list[str]) -> None:
    """Returns when the server has been stopped."""
    notebooks = folder / NOTEBOOKS
    if not (games := shown_games(notebooks)):
        raise UserError(
            translate("{folder} has none of the three games. Name a notebook in it.", folder=folder)
        )
    for game in games:
        if not os.path.lexists(file := notebooks / game.notebook):
            raise UserError(translate("{file} is missing. `gamekit copy FOLDER` makes it.", file=file))
        read_game(file)
    _serve(notebooks, _keep_only_the_game, listening, options)


def serve_one_game(file: Path, listening: Listening, options: list[str]) -> None:
    """The server is given an empty folder, so it can hand out none of the author's files."""

    def prepare(request: JupyterHandler, notebook: NotebookNode, cwd: str) -> None:
        _prepare_page(request, notebook, menu="")

    with tempfile.TemporaryDirectory() as folder, with_its_files(read_game(file)) as source:
        kernel = {"name": "python3", "display_name": "Python 3", "language": "python"}
        metadata = {"kernelspec": kernel, "title": source.title}
        notebook = nbformat.v4.new_notebook(cells=[_cell_for(file, source.file.parent)], metadata=metadata)
        # Saves are known by the notebook's name.
        name = f"{file.stem}.ipynb"
        nbformat.write(notebook, Path(folder, name))
        _serve(Path(folder), prepare, listening, options, only_game=name)


def _serve(
    notebooks: Path,
    prepare: Callable[..., None],
    listening: Listening,
    options: list[str],
    only_game: str = "",
) -> None:
    put_our_jupyter_files_first()
    config = Config(
        Voila={"root_dir": str(notebooks), "log_level": "ERROR"},
        MappingKernelManager={"cull_idle_timeout": ABANDONED_SECONDS, **encrypted_kernels()},
        VoilaConfiguration={
            "template": "gamekit",
            "theme": "dark",
            "allow_template_override": "NO",
            "allow_theme_override": "NO",
            "file_allowlist": [r"([\w-]+[/\\])?art[/\\]preview-\w+\.png"],
            "show_tracebacks": True,
            "prelaunch_hook": prepare,
        },
    )
    # Short enough to copy from a projector.
    token = os.environ.get("JUPYTER_TOKEN") or secrets.token_hex(8)
    server = GameServer.instance(config=config)
    server.only_game = only_game
    server.initialize(with_defaults([*listening.options("Voila"), f"--token={token}"], options))
    server.start()


class GameServer(Voila):
    open_browser: bool
    only_game = ""

    def init_handlers(self) -> list[Any]:
        # The first route that matches wins, so the menu also stands in for Voilà's list of files.
        menu = url_path_join(self.server_url, "/(?:voila/tree.*)?")
        no_notebook = url_path_join(self.server_url, r"/voila/render/.*(?<!\.ipynb)")
        not_found = NotFound, {"voila_configuration": self.voila_configuration}
        ours = [(menu, Menu, {"only_game": self.only_game}), (no_notebook, *not_found)]
        return [*ours, *super().init_handlers(), (".*", *not_found)]

    def listen(self) -> None:
        self.app.settings["voila_jinja2_env"].globals["not_found"] = {
            "language": current_language(),
            "title": translate("There is no game at this address"),
            "link": translate("Go to the game") if self.only_game else translate("All games"),
        }
        # On Windows, a loop that is waiting for the network does not hear Ctrl+C.
        ioloop.PeriodicCallback(lambda: None, WAKE_UP_MS).start()
        # Voilà tells the port that it found only to `launch_browser`.
        self._wants_browser, self.open_browser = self.open_browser, True
        super().listen()

    def launch_browser(self) -> None:
        """Voilà's own leaves the token out of the address."""
        address = announce(self.ip, self.port, self.base_url, self.identity_provider.token)
        if self._wants_browser:
            threading.Thread(target=webbrowser.open, args=[address], daemon=True).start()


class NotFound(BaseVoilaHandler):
    def get(self) -> None:
        raise web.HTTPError(404)


class Menu(JupyterHandler):
    def initialize(self, only_game: str) -> None:
        self._only_game = only_game

    @web.authenticated
    def get(self) -> None:
        if self._only_game:
            return self.redirect(url_path_join(self.base_url, "voila/render", url_escape(self._only_game)))
        page = self.settings["voila_jinja2_env"].get_template("menu.html")
        title, games = translate("Choose a game"), shown_games(Path(self.contents_manager.root_dir))
        self.write(page.render(title=title, games=games, language=current_language(), base_url=self.base_url))


def _keep_only_the_game(request: JupyterHandler, notebook: NotebookNode, cwd: str) -> None:
    name, notebooks = request.path_args[0], Path(request.contents_manager.root_dir)
    game = next((game for game in shown_games(notebooks) if game.notebook == name), None)
    if game is None:
        raise web.HTTPError(404)
    notebook.cells = [_cell_for(notebooks / name, (notebooks / name).parent)]
    notebook.metadata.title = game.title
    _prepare_page(request, notebook, menu=translate("All games"))


def _cell_for(file: Path, folder: Path) -> NotebookNode:
    """It shows the game, read afresh for every player. `folder` has the game's files."""
    source = CELL.format(home=str(file.parent), file=str(file), folder=str(folder))
    cell: NotebookNode = nbformat.v4.new_code_cell(source)
    return cell


def _prepare_page(request: JupyterHandler, notebook: NotebookNode, menu: str) -> None:
    # Reading this sets the cookie without which the page may not end its kernel when it is left.
    _ = request.xsrf_token
    notebook.metadata.gamekit = {
        "language": current_language(),
        "menu": menu,
        "loading": translate("Loading…"),
    }
