"""Puts the parts of the site together."""

import tempfile
from collections.abc import Callable, Mapping
from pathlib import Path

from gamekit.errors import UserError
from gamekit.language import translate
from gamekit.lessons.originals import NOTEBOOKS, PARTS
from gamekit.site import front_page
from gamekit.site.contents import SiteCourse, languages_in, read_course
from gamekit.site.credits import licences_page
from gamekit.site.libraries import installed_names, libraries
from gamekit.site.lite import KERNEL, extension_folder, lab_details, lite_files
from gamekit.site.placing import earlier_site, place
from gamekit.site.play_pages import player_pages, speaking
from gamekit.site.python import PYODIDE, python_files

# Takes the site's lessons, each language's front page, and the folder of Pyodide. Gives files, by path.
MorePages = Callable[[Path, Mapping[str, str], str], dict[str, bytes]]


def build_site(
    folder: Path, lessons: Path, more_pages: MorePages, language: str | None = None, solutions: bool = False
) -> SiteCourse:
    """Nothing is written in `folder` until the whole site has been made."""
    if any(folder.resolve().is_relative_to((lessons / part).resolve()) for part in PARTS):
        raise UserError(translate("{folder} is among the original lessons. Choose another.", folder=folder))
    earlier_site(folder)
    course = read_course(lessons, language, solutions)
    with tempfile.TemporaryDirectory() as temporary:
        for name, content in course.files.items():
            Path(temporary, name).parent.mkdir(parents=True, exist_ok=True)
            Path(temporary, name).write_bytes(content)
        site = _site(Path(temporary), course.language, more_pages)
    place(site, folder)
    return course


def _site(lessons: Path, top: str, more_pages: MorePages) -> dict[str, bytes]:
    notebooks = lessons / NOTEBOOKS
    languages = languages_in(notebooks, top)
    site = python_files([*libraries(extension_folder(KERNEL), languages)])
    homes = {code: "index.html" if code == top else f"{code}.html" for code in languages}
    pages, details = {}, {}
    games: list[front_page.Card] = []
    for code, home in homes.items():
        with speaking(code, notebooks):
            shelf = front_page.shelf(notebooks)
            pages[home] = front_page.page(shelf, homes)
            details[code] = lab_details(notebooks, home)
        games += shelf.games
    site |= lite_files(lessons, {"language": top, "languages": details})
    site |= player_pages(notebooks, games, homes) | more_pages(lessons, homes, PYODIDE)
    pages["licences.html"] = licences_page(installed_names(), site)
    # Without this file, GitHub Pages would hide every name that begins with _.
    return site | pages | {".nojekyll": b""}
