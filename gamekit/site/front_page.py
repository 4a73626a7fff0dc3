"""The site's front page, in the language in use: games to play at once, and the lessons."""

import contextlib
from collections.abc import Mapping
from pathlib import Path
from typing import NamedTuple

from babel import Locale, UnknownLocaleError

from gamekit.language import current_language, translate
from gamekit.lessons.games import shown_games
from gamekit.lessons.originals import in_language
from gamekit.lessons.selection import number_of
from gamekit.notebook.reading import Notebook, read_notebook
from gamekit.places import visible
from gamekit.templates import render

BROWSER = Path(__file__).parent / "browser"


class Card(NamedTuple):
    """Files are named from the notebooks' folder."""

    notebook: str
    title: str
    picture: str | None = None
    words: str = ""
    how_to_play: str = ""

    @property
    def name(self) -> str:
        return self.notebook.removesuffix(".ipynb")

    @property
    def number(self) -> int | None:
        return number_of(Path(self.notebook).name)


class Shelf(NamedTuple):
    main_games: list[Card]
    starters: list[Card]
    lessons: list[Card]

    @property
    def games(self) -> list[Card]:
        return [*self.main_games, *self.starters]


def shelf(notebooks: Path) -> Shelf:
    """What these lessons have to show, which for a teacher's copy may be more or less than usual."""

    def card(name: str, picture: str = "", words: str = "") -> Card:
        notebook, picture = in_language(notebooks, name), in_language(notebooks, picture)
        content = read_notebook(notebooks / notebook)
        shown = picture if (notebooks / picture).is_file() else None
        return Card(notebook, content.title or Path(name).stem, shown, words, "" if words else _lead(content))

    main_games = [
        card(game.notebook, game.picture, game.invitation)
        for game in shown_games(notebooks)
        if (notebooks / game.notebook).is_file()
    ]
    starters = [
        card(f"starters/{file.name}", f"art/previews/{file.stem}.jpg")
        for file in visible(notebooks, "starters/*.ipynb")
    ]
    topics = _topics()
    lessons = [card(file.name, words=topics.get(file.stem, "")) for file in visible(notebooks, "*.ipynb")]
    return Shelf(main_games, [starter for starter in starters if starter.picture], lessons)


def page(shown: Shelf, homes: Mapping[str, str]) -> bytes:
    """`homes` has each language's front page."""
    others = {home: _own_name(code) for code, home in homes.items() if code != current_language()}
    html = render(
        BROWSER / "front.html",
        shelf=shown,
        language=current_language(),
        home=homes[current_language()],
        others=others,
        texts=_texts(),
    )
    return html.encode()


def plain_http_warning() -> str:
    return translate(
        "This address begins with http://, so Python cannot see the lessons' files. "
        "Open it with https://, or ask whoever runs this server to turn on https."
    )


def _lead(notebook: Notebook) -> str:
    """A starter's first paragraph of plain words says which keys to use."""
    prose = next((cell.source for cell in notebook.cells if cell.kind == "markdown"), "")
    paragraphs = (each.strip() for each in prose.split("\n\n"))
    return next((each.replace("`", "") for each in paragraphs if each and each[0] not in "#<!"), "")


def _own_name(code: str) -> str:
    with contextlib.suppress(ValueError, UnknownLocaleError):
        return str(Locale.parse(code).display_name).capitalize()
    return code


def _topics() -> dict[str, str]:
    return {
        "00_start_here": translate("How to run a cell, and how to keep your work."),
        "01_falling_ball": translate("Variables, conditions and randomness."),
        "02_astronauts_vs_aliens": translate("Lists, loops, time and state."),
        "03_word_search": translate("Strings, grids, files and events."),
        "04_make_a_puzzle": translate("A word search from your own words, to play or print."),
        "05_your_own_game": translate("Build a game step by step, and share it."),
        "07_treasure_hunt": translate("Write a guessing game, and robots that search."),
        "08_giraffe_sort": translate("Write three ways to sort, and race them."),
        "09_number_locks": translate("Crack a safe with divisors, primes and binary."),
        "10_secret_messages": translate("Crack a cipher, and write a word search robot."),
        "11_your_project": translate("Plan, build and test a game of your own."),
        "12_robot_league": translate("Write a robot, and race the whole class."),
    }


def _texts() -> dict[str, str]:
    return {
        "title": translate("Learn Python by playing and changing games."),
        "motto": translate("Play a game. Look inside it. Make your own."),
        "promise": translate("Real Python, in your browser. Nothing to install, and no account."),
        "games": translate("Play now"),
        "play": translate("Play"),
        "change": translate("Change it"),
        "starters": translate("Small games to play and change"),
        "lessons": translate("The lessons"),
        "teacher": translate("For teachers"),
        "work": translate("Your work"),
        "kept": translate(
            "It is kept in this browser, on this computer, and is sent nowhere. "
            "A private window or a guest account forgets it."
        ),
        "download": translate("To take it with you, press My work in a lesson, and then Save my work."),
        "licences": translate("Licences"),
        "plain_http": plain_http_warning(),
        "from_disk": translate("These pages need a web server. Try: gamekit site FOLDER --serve"),
        "no_script": translate("The games and the lessons need a browser with JavaScript."),
    }
