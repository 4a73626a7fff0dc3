"""The Hand in button. The page makes the file, so a kernel that is stuck costs only the pupil's pictures."""

import base64
from typing import Any

from traitlets import Dict

from gamekit.display.panel import PanelWidget
from gamekit.export import hand_ins
from gamekit.language import translate


class HandIn(PanelWidget):
    format = Dict().tag(sync=True)

    def __init__(self, label: str) -> None:
        texts = {
            "label": label,
            "title": translate("Hand in"),
            "hint": translate("Download your work as one file for your teacher"),
            "question": translate("Your first name and surname"),
            "download": translate("Download"),
            "close": translate("Close"),
            "packing": translate("Packing your work…"),
            "slow": translate("Still waiting for Python, which packs your picture and sound files."),
            "only_code": translate("Download only my code"),
            "done": translate("{name} is in your downloads. Give this file to your teacher."),
            "left_out": translate("These files could not go with it: {names}"),
            "no_answer": translate(
                "Python did not answer, so only your code is in it. If you uploaded files of your "
                "own, restart the kernel, run the cells, and hand in again."
            ),
        }
        super().__init__(texts=texts, format={"key": hand_ins.KEY, "version": hand_ins.VERSION})
        self.on_msg(self._send_files)

    def _send_files(self, _widget: object, request: dict[str, Any], _buffers: object) -> None:
        files, left_out = hand_ins.needed_files(request["cells"])
        packed = {name: base64.b64encode(content).decode() for name, content in files.items()}
        self.send({"request": request["request"], "files": packed, "left_out": left_out})
