"""Voilà with a menu of the three games, and nothing else."""

import os
import secrets
import threading
import webbrowser
from pathlib import Path
from typing import Any

from jupyter_server.base.handlers import JupyterHandler
from jupyter_server.utils import url_path_join
from nbformat import NotebookNode
from tornado import web
from traitlets.config import Config
from voila.app import Voila

from gamekit.classroom import Refusal
from gamekit.classroom.games import shown_games
from gamekit.classroom.launching import Listening, announce, put_our_jupyter_files_first, with_defaults
from gamekit.classroom.lessons import NOTEBOOKS
from gamekit.language import current_language, translate
from gamekit.live.notebook import game_cells

# A tab that is closed ends its kernel. This is for those that vanish without a word.
ABANDONED_SECONDS = 600


def serve_games(folder: Path, listening: Listening, options: list[str]) -> None:
    """Returns when the server has been stopped."""
    notebooks = folder / NOTEBOOKS
    for game in shown_games(notebooks):
        game_cells(notebooks / game.notebook)
    put_our_jupyter_files_first()
    config = Config(
        Voila={"root_dir": str(notebooks), "log_level": "ERROR"},
        MappingKernelManager={"cull_idle_timeout": ABANDONED_SECONDS},
        VoilaConfiguration={
            "template": "gamekit",
            "theme": "dark",
            "allow_template_override": "NO",
            "allow_theme_override": "NO",
            "file_allowlist": [r"([\w-]+[/\\])?art[/\\]preview-\w+\.png"],
            "show_tracebacks": True,
            "prelaunch_hook": _keep_only_the_game,
        },
    )
    # Short enough to copy from a projector.
    token = os.environ.get("JUPYTER_TOKEN") or secrets.token_hex(8)
    arcade = Arcade.instance(config=config)
    arcade.initialize(with_defaults([*listening.options("Voila"), f"--token={token}"], options))
    arcade.start()


class Arcade(Voila):
    open_browser: bool

    def init_handlers(self) -> list[Any]:
        # The first route that matches wins, so the menu also stands in for Voilà's list of files.
        menu = url_path_join(self.server_url, "/(?:voila/tree.*)?")
        return [(menu, Menu), *super().init_handlers()]

    def listen(self) -> None:
        # Voilà tells the port that it found only to `launch_browser`.
        self._wants_browser, self.open_browser = self.open_browser, True
        super().listen()

    def launch_browser(self) -> None:
        """Voilà's own leaves the token out of the address."""
        address = announce(self.ip, self.port, self.base_url, self.identity_provider.token)
        if self._wants_browser:
            threading.Thread(target=webbrowser.open, args=[address], daemon=True).start()


class Menu(JupyterHandler):
    @web.authenticated
    def get(self) -> None:
        page = self.settings["voila_jinja2_env"].get_template("menu.html")
        title, games = translate("Choose a game"), shown_games(Path(self.contents_manager.root_dir))
        self.write(page.render(title=title, games=games, language=current_language(), base_url=self.base_url))


def _keep_only_the_game(request: JupyterHandler, notebook: NotebookNode, cwd: str) -> None:
    name, notebooks = request.path_args[0], Path(request.contents_manager.root_dir)
    game = next((game for game in shown_games(notebooks) if game.notebook == name), None)
    if game is None:
        raise web.HTTPError(404)
    try:
        notebook.cells = game_cells(notebooks / name)
    except Refusal as error:
        raise web.HTTPError(500, "%s", error) from None
    # Reading this sets the cookie without which the page may not end its kernel when it is left.
    _ = request.xsrf_token
    notebook.metadata.title = game.title
    notebook.metadata.gamekit = {
        "language": current_language(),
        "menu": translate("All games"),
        "loading": translate("Loading…"),
    }
