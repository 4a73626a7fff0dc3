"""What the My work dialog needs from Python. Its scripts are in classroom/jupyter/labextensions/gamekit/."""

import zlib

from gamekit.language import translate
from gamekit.notebook.reading import parse_notebook


def page_fingerprint(name: str, content: bytes) -> str:
    """The same as `fingerprint` in content.js, by which the page knows a lesson that is untouched."""
    if name.endswith(".ipynb"):
        cells = parse_notebook(content).cells
        content = "\0".join(f"{cell.kind}\0{cell.source}" for cell in cells if cell.source).encode()
    return f"{len(content)}-{zlib.crc32(content)}"


def my_work_texts() -> dict[str, str]:
    return {
        "title": translate("My work"),
        "save": translate("Save my work"),
        "open": translate("Open my work"),
        "close": translate("Close"),
        "working": translate("One moment…"),
        "keeps_nothing": translate(
            "This server keeps nothing. Save your work before you leave or take a break."
        ),
        "saved": translate(
            "{name} is in your downloads. Keep it somewhere safe, or give it to your teacher."
        ),
        "saved_large": translate(
            "It holds more than {size} MB or {count} files, which is too much for Open my work. "
            "Delete the files that you do not need, and save again."
        ),
        "opened": translate("Opened: {names}"),
        "opened_saves": translate("Your games' saves and your progress are here now."),
        "nothing_new": translate("Everything in that file is here already."),
        "both_kept": translate(
            "{name} was changed here too, so both are kept. The one that you opened is beside it, as {copy}."
        ),
        "not_yours": translate("This work has the name {name}. Add it to yours?"),
        "failed": translate("That could not be finished. Your work is still here."),
        "too_large": translate("Nothing was opened: that holds more than {size} MB or {count} files."),
        "damaged": translate("Nothing was opened: the file is damaged, or has a password."),
        "leaves": translate("Nothing was opened: {name} would be outside your folder."),
        "several": translate("Nothing was opened: that zip holds several people's folders."),
        "twice": translate("Nothing was opened: that zip holds two different copies of {name}."),
        "no_work": translate("Nothing was opened. Choose a zip from Save my work, a hand-in or a notebook."),
        "newer": translate("Nothing was opened: a newer gamekit saved that work."),
    }
