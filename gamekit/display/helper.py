"""The widget that carries the browser-side helper: clock, frame queue and the sheet over the canvas."""

from pathlib import Path

import anywidget
from traitlets import Bool, Dict, Float, List, Unicode

from gamekit.language import translate

BROWSER = Path(__file__).parent / "browser"
# A widget gets one module, and there is no build step, so the files are simply joined.
SCRIPTS = ("frames", "playback", "painter", "glass", "input", "reader", "tab_icon", "helper")


class Helper(anywidget.AnyWidget):
    _esm = "\n".join((BROWSER / f"{name}.js").read_text("utf-8") for name in SCRIPTS)
    _css = (BROWSER / "style.css").read_text("utf-8")

    canvas_id = Unicode().tag(sync=True)
    size = List(Float()).tag(sync=True)
    roles = List(Unicode()).tag(sync=True)
    texts = Dict(Unicode()).tag(sync=True)
    idle_seconds = Float(180).tag(sync=True)
    calls_reader = Bool(False).tag(sync=True)
    seen_before = Bool(False).tag(sync=True)


def helper_texts() -> dict[str, str]:
    return {
        "name": translate("Game. Press Enter to play, Tab for its buttons, and Escape to leave it."),
        "ready": translate("Click to play"),
        "paused": translate("Paused. Click to go on"),
        "waiting": translate("Waiting for Python…"),
        "lost": translate("Waiting for Python. If this stays, click here or run the cell again."),
        "failed": translate("Stopped by an error"),
    }
