"""Writes the page in each language, and all that it fetches. A pupil's pages fetch none of it."""

import gzip
import hashlib
import html
import json
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from babel import Locale, localedata

from gamekit.classroom.arcade.page import empty_arcade, games_script, games_style, games_texts
from gamekit.classroom.grid import state
from gamekit.classroom.sandboxes import MODULES
from gamekit.classroom.syllabus import importing_from
from gamekit.classroom.teacher_page import main
from gamekit.classroom.teacher_page.kits import page_kit, sandbox_kit
from gamekit.classroom.teacher_page.texts import page_texts
from gamekit.display.helper import SAVING
from gamekit.export.page import player_script, policy, scripts
from gamekit.export.runtime import UNCUT, empty_lock, package_files
from gamekit.export.sandbox.kit import PRELOADED, worker_script
from gamekit.language import current_language, set_language
from gamekit.lessons.originals import NOTEBOOKS, ORIGINALS, in_language, names_in
from gamekit.lessons.selection import PACK_PAGES, is_answer
from gamekit.stream.page import joined
from gamekit.templates import render

BROWSER = Path(__file__).parent / "browser"
FOLDER = "teacher"


def teacher_pages(lessons: Path, homes: Mapping[str, str], pyodide_folder: str) -> dict[str, bytes]:
    """By path from the site's root. Each language's page has the name of its front page, as in `homes`."""
    pyodide, pages = package_files(), dict[str, bytes]()
    parts = {part: f"{pyodide_folder}/{name}" for part, name in UNCUT.items()}
    own = {"library": pyodide["python_stdlib.zip"], "kit": sandbox_kit(), "pageKit": page_kit(lessons)}

    def add(kind: str, content: bytes) -> str:
        """Its name changes with its content, so no cache can mix two builds."""
        path = f"{FOLDER}/{kind}-{hashlib.sha256(content).hexdigest()[:12]}.bin"
        pages[path] = gzip.compress(content, 6, mtime=0)
        return path

    parts |= {part: add(part, content) for part, content in own.items()}
    python = {
        "parts": parts,
        "lock": empty_lock(pyodide),
        "modules": [*PRELOADED, *MODULES],
        "main": main.__name__,
        "worker": worker_script(),
    }
    with importing_from(lessons / NOTEBOOKS):
        for language, home in homes.items():
            set_language(language)
            pack = pack_pages(lessons)
            pages |= {f"{FOLDER}/{name}": page for name, page in pack.items()}
            arcade = add("arcade", empty_arcade(empty_lock(pyodide)).encode())
            pages[f"{FOLDER}/{home}"] = _page(python, homes, pack, arcade).encode()
    return pages


def pack_pages(lessons: Path) -> dict[str, bytes]:
    """The original pack, in the language in use. It has its keys only if the site has the worked answers."""
    originals, has_answers = ORIGINALS / NOTEBOOKS, any(map(is_answer, names_in(lessons)))
    names = (in_language(originals, name) for name in PACK_PAGES if has_answers or not is_answer(name))
    return {name: (originals / name).read_bytes() for name in names}


def _page(python: dict[str, Any], homes: Mapping[str, str], pack: dict[str, bytes], arcade: str) -> str:
    borrowed = [scripts("packed", "game_archive"), SAVING, games_script(), joined(state.BROWSER, ".js")]
    script = "\n".join([*borrowed, joined(BROWSER, ".js")])
    relay = (BROWSER / "frame/relay.js").read_text("utf-8")
    frame = render(BROWSER / "frame/frame.html", policy=policy(relay), script=relay)
    texts, language = state.grid_texts() | games_texts() | page_texts(), current_language()
    return render(
        BROWSER / "page.html",
        # A frame inherits this policy and adds its own. `frame-src` keeps it from going to any address.
        policy=policy(script, relay, player_script()) + "; connect-src 'self'; frame-src 'none'",
        details=json.dumps({"python": python, "frame": frame, "texts": texts, "arcade": arcade}),
        style=joined(state.BROWSER, ".css") + games_style() + joined(BROWSER, ".css"),
        script=script,
        texts=texts,
        language=language,
        home=homes[language],
        pack={name: _title(page) for name, page in pack.items()},
        others={home: _own_name(code) for code, home in homes.items() if code != language},
    )


def _title(page: bytes) -> str:
    return html.unescape(page.decode().partition("<title>")[2].partition("</title>")[0])


def _own_name(code: str) -> str:
    return str(Locale.parse(code).display_name).capitalize() if localedata.exists(code) else code
