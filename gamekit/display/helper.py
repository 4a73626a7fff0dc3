"""The widget that carries the browser-side helper: clock, frame queue and the sheet over the canvas."""

from pathlib import Path

import anywidget
from traitlets import Bool, Dict, Float, List, Unicode

from gamekit.stream.page import joined, page_script, page_style

BROWSER = Path(__file__).parent / "browser"
SAVING = joined(BROWSER / "common", ".js")


class Helper(anywidget.AnyWidget):
    _esm = page_script() + joined(BROWSER, ".js")
    _css = page_style() + joined(BROWSER, ".css")

    canvas_id = Unicode().tag(sync=True)
    size = List(Float()).tag(sync=True)
    roles = List(Unicode()).tag(sync=True)
    texts = Dict(Unicode()).tag(sync=True)
    idle_seconds = Float(180).tag(sync=True)
    seen_before = Bool(False).tag(sync=True)
