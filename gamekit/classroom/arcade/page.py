"""The arcade's page. Python and the games are added at its end, as in an exported game."""

import json
from pathlib import Path

from gamekit.classroom.arcade.games import Arcade
from gamekit.export.bundle import bundle
from gamekit.export.packed import as_elements, packed
from gamekit.export.page import empty_page, player_script, policy, scripts
from gamekit.export.runtime import runtime
from gamekit.language import catalogue_files, current_language, translate
from gamekit.lessons.originals import NOTEBOOKS
from gamekit.places import working_in
from gamekit.stream import page as stream
from gamekit.templates import render

BROWSER = Path(__file__).parent / "browser"


def games_script() -> str:
    """The cards and the window that plays a game. It needs export's packed.js and game_archive.js."""
    files = [stream.BROWSER / "frames.js", stream.BROWSER / "painter.js", BROWSER / "games.js"]
    return "\n".join([scripts("game_frame", "keys"), *(file.read_text("utf-8") for file in files)])


def games_style() -> str:
    return (BROWSER / "games.css").read_text("utf-8")


def games_texts() -> dict[str, str]:
    return {
        "play": translate("Play"),
        "changes": translate("See the changes"),
        "previous": translate("Previous"),
        "next": translate("Next"),
        "close": translate("Close"),
        "keys": translate("Keys:"),
        "space": translate("space"),
        "marked": translate("Green lines are new or changed. Lines that are crossed out were the starter's."),
        "noGame": translate("This game does not start."),
    }


def whole_arcade(arcade: Arcade, lessons: Path) -> str:
    """The teacher's page joins the same parts in browser/projects.js, with the site's Python."""
    notebooks, python = [row.notebook for row in arcade.rows if row.notebook], runtime()
    with working_in(lessons / NOTEBOOKS):
        catalogues = {each.language: catalogue_files(each.language.lower()) for each in notebooks}
        kit = bundle((text for each in notebooks for text in each.sources), catalogues, is_for_any_game=True)
    return empty_arcade(python.lock) + as_elements(python.parts | {"bundle": packed(kit)}) + arcade.elements


def empty_arcade(lock: str) -> str:
    own = (BROWSER / "arcade.js").read_text("utf-8")
    script = "\n".join([scripts("packed", "game_archive"), games_script(), own])
    page = render(
        BROWSER / "arcade.html",
        language=current_language(),
        # A game's frame inherits this policy and adds its own. `frame-src` keeps it from any address.
        policy=policy(script, player_script()) + "; frame-src 'none'",
        title=translate("Our class arcade"),
        no_script=translate("This page needs a browser with JavaScript."),
        broken=translate("The game could not start. Try a newer browser, or get the file again."),
        texts=json.dumps(games_texts()),
        style=games_style(),
        script=script,
    )
    return page + as_elements({"player": packed(empty_page(lock).encode())})
