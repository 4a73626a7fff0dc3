"""The one HTML file. Nothing in it has an address, and its policy lets it ask for none."""

import base64
import hashlib
import json
from collections.abc import Iterable, Mapping
from html import escape
from pathlib import Path
from string import Template

from gamekit.language import current_language, translate
from gamekit.stream.page import joined, page_script, page_style, page_texts
from gamekit.web.licences import licences
from gamekit.web.runtime import Runtime, packed

BROWSER = Path(__file__).parent / "browser"
POLICY = (
    "default-src 'none'; script-src 'sha256-{script}' blob: 'wasm-unsafe-eval'; style-src 'unsafe-inline'; "
    "img-src blob: data:; connect-src blob:; base-uri 'none'; form-action 'none'"
)


def game_page(
    title: str, identity: str, size: tuple[int, int], code: Mapping[str, str], bundle: bytes, python: Runtime
) -> str:
    """Files with the same `identity` share their saves. `code` is shown, each text under its heading."""
    script = page_script() + joined(BROWSER, ".js")
    digest = base64.b64encode(hashlib.sha256(script.encode()).digest()).decode()
    saves = hashlib.sha256(identity.encode(errors="replace")).hexdigest()[:16]
    details = {"size": size, "saves": saves, "lock": python.lock, "texts": page_texts() | _texts()}
    parts = python.parts | {"bundle": packed(bundle)}
    words = {
        "title": title,
        "language": current_language(),
        "policy": POLICY.format(script=digest),
        "details": json.dumps(details),
        "loading": translate("Starting Python…"),
        "no_script": translate(
            "This game needs a browser with JavaScript. Save the file, and open it in one."
        ),
        "pause": translate("Pause"),
        "restart": translate("Restart"),
        "read_code": translate("Read the code"),
        "read_licences": translate("Licences"),
        "close": translate("Close"),
    }
    return Template((BROWSER / "page.html").read_text("utf-8")).substitute(
        {name: escape(text) for name, text in words.items()},
        shape=f"{size[0] / size[1]:.5f}",
        style=page_style() + joined(BROWSER, ".css"),
        script=script,
        code=_sections(code.items()),
        licences=_sections(licences()),
        parts="\n".join(
            f'<script type="text/plain" id="{name}">{text}</script>' for name, text in parts.items()
        ),
    )


def _texts() -> dict[str, str]:
    return {
        "play": translate("Play"),
        "pause": translate("Pause"),
        "lost": translate("Waiting for Python…"),
        "broken": translate("The game could not start. Try a newer browser, or get the file again."),
    }


def _sections(texts: Iterable[tuple[str, str]]) -> str:
    return "".join(f"<h3>{escape(heading)}</h3><pre>{escape(text)}</pre>" for heading, text in texts)
