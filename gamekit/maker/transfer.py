"""Files to and from the teacher's own computer.

They travel over the kernel's connection, so no address is needed, whatever a hub's prefix or login,
and nothing is written on the server.
"""

from collections.abc import Callable
from pathlib import Path
from typing import Any

import anywidget
from traitlets import Int, Unicode

from gamekit.display.helper import SAVING
from gamekit.language import translate
from gamekit.maker.making import Upload
from gamekit.wordsearch import limits

BROWSER = Path(__file__).parent / "browser"


class Transfer(anywidget.AnyWidget):
    """Shows as the upload button. It also brings the form's style sheet."""

    _esm = SAVING + (BROWSER / "transfer.js").read_text("utf-8")
    _css = (BROWSER / "style.css").read_text("utf-8")

    label = Unicode().tag(sync=True)
    # One byte too many is enough for a refusal. A whole huge file would break the connection, unexplained.
    most_bytes = Int(limits.FILE_BYTES + 1).tag(sync=True)

    def __init__(self, on_upload: Callable[[Upload], None]) -> None:
        super().__init__(label=translate("Upload a file"))

        def receive(_widget: object, message: dict[str, Any], buffers: list[memoryview]) -> None:
            on_upload(Upload(message["name"], b"".join(buffers)))

        self.on_msg(receive)

    def download(self, name: str, media_type: str, data: bytes) -> None:
        self.send({"name": name, "type": media_type}, [data])
