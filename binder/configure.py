"""Gives Binder's JupyterLab the My work button. Run it in the untouched repository."""

import json
import os
import sys
from pathlib import Path

from gamekit.display.my_work import my_work_texts, page_fingerprint
from gamekit.language import ENGLISH, catalogue_files, set_language
from gamekit.lessons.originals import PARTS, read_originals

languages = {}
for code in {ENGLISH, *(file.parent.name for file in catalogue_files())}:
    set_language(code)
    languages[code] = my_work_texts()
originals = {name: page_fingerprint(name, content) for name, content in read_originals(Path()).items()}
page = {"languages": languages, "originals": originals, "others": sorted({*os.listdir()} - {*PARTS})}

settings = Path(sys.argv[1])
(settings / "labconfig").mkdir(parents=True, exist_ok=True)
# As text, since JupyterLab would turn an object into a list of its keys.
(settings / "labconfig/page_config.json").write_text(json.dumps({"gamekit": json.dumps(page)}))
# Saves and the progress record are hidden files.
(settings / "jupyter_server_config.json").write_text(json.dumps({"ContentsManager": {"allow_hidden": True}}))
