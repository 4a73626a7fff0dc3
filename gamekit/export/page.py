"""The page that plays a game. Nothing in it has an address, and its policy lets it ask for none."""

import base64
import hashlib
import json
from pathlib import Path

from gamekit.export.licences import licences
from gamekit.language import current_language, translate
from gamekit.stream.page import joined, page_script, page_style, page_texts
from gamekit.templates import render

BROWSER = Path(__file__).parent / "browser"
# With `data:` here, Pyodide would refuse to start: see `workerWith` in browser/worker.js.
SCRIPTS = "blob: 'wasm-unsafe-eval'"
POLICY = (
    "default-src 'none'; script-src {scripts}; worker-src blob:; style-src 'unsafe-inline'; "
    "img-src blob: data:; base-uri 'none'; form-action 'none'"
)


def player_script() -> str:
    """Not a module, which WebKit may run after a frame's `load`, when its game has been sent already."""
    script = page_script() + scripts("packed", "game_archive", "saves", "start_python", "worker", "player")
    return f'addEventListener("DOMContentLoaded", () => {{ "use strict";\n{script}}});'


def scripts(*names: str) -> str:
    return "\n".join((BROWSER / f"{name}.js").read_text("utf-8") for name in names)


def policy(*allowed: str) -> str:
    """Of all that is written in a page, only the `allowed` scripts may run."""
    digests = [base64.b64encode(hashlib.sha256(script.encode()).digest()).decode() for script in allowed]
    return POLICY.format(scripts=" ".join([*(f"'sha256-{digest}'" for digest in digests), SCRIPTS]))


def empty_page(lock: str, title: str = "") -> str:
    """With Python, the kit and a game added at its end, it is a file. In a frame, it is sent them."""
    script = player_script()
    return render(
        BROWSER / "page.html",
        title=title,
        language=current_language(),
        policy=policy(script),
        details=json.dumps({"lock": lock, "texts": page_texts() | _texts()}),
        loading=translate("Starting Python…"),
        no_script=translate("This game needs a browser with JavaScript. Save the file, and open it in one."),
        pause=translate("Pause"),
        restart=translate("Restart"),
        read_code=translate("Read the code"),
        read_licences=translate("Licences"),
        close=translate("Close"),
        style=page_style() + joined(BROWSER, ".css"),
        script=script,
        licences=licences(),
    )


def _texts() -> dict[str, str]:
    return {
        "play": translate("Play"),
        "pause": translate("Pause"),
        "lost": translate("Waiting for Python…"),
        "broken": translate("The game could not start. Try a newer browser, or get the file again."),
    }
