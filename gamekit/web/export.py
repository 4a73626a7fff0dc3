"""From a notebook's cells to one HTML file."""

import importlib.util
import os
import pickle
import re
import subprocess
import sys
import tempfile
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

import nbformat

from gamekit.language import current_language, translate
from gamekit.refusal import Refusal
from gamekit.web.program import Choice
from gamekit.web.runtime import runtime

LARGEST_SOURCE_MB = 50
LONGEST_TITLE = 120
SECONDS_TO_PACK = 60


class Source(NamedTuple):
    """`file` says where the game's files are, and which saves are its own. It need not exist."""

    file: Path
    title: str
    cells: list[str]
    choice: Choice = Choice()


class Exported(NamedTuple):
    """`files` went into it. `notes` are worth telling, though they did not stop it."""

    html: bytes
    files: list[str]
    notes: list[str]


def read_source(file: Path) -> Source:
    """A .py file or a notebook. Its first heading is the title, and a cell tagged `game` has the game."""
    try:
        with file.open("rb") as opened:
            content = opened.read(LARGEST_SOURCE_MB * 1_000_000 + 1)
    except OSError as error:
        raise Refusal(translate("Cannot read {file}: {reason}", file=file, reason=error.strerror)) from None
    if len(content) > LARGEST_SOURCE_MB * 1_000_000:
        raise Refusal(translate("{file} is larger than {n} MB.", file=file, n=LARGEST_SOURCE_MB))
    if file.suffix.lower() == ".py":
        try:
            return Source(file, file.stem, [importlib.util.decode_source(content)])
        except (SyntaxError, ValueError, LookupError) as error:
            sentence = translate("{file} cannot be read as Python: {reason}", file=file, reason=error)
            raise Refusal(sentence) from None
    try:
        cells = nbformat.convert(nbformat.reader.reads(content.decode("utf-8-sig")), 4).cells
        code = [cell for cell in cells if cell.cell_type == "code"]
        tagged = [number for number, cell in enumerate(code) if "game" in cell.metadata.get("tags", ())]
        title = _heading(cell.source for cell in cells if cell.cell_type == "markdown") or file.stem
        sources = ["".join(cell.source) for cell in code]
    except Exception:  # JSON of any other shape fails wherever nbformat first leans on it.
        raise Refusal(translate("{file} cannot be read as a notebook.", file=file)) from None
    return Source(file, title, sources, Choice(cell=next(iter(tagged), None)))


def export(source: Source) -> Exported:
    """The game is tried out, so the work is done by another process, in the game's folder."""
    runtime()
    with tempfile.TemporaryDirectory() as folder:
        letter = Path(folder, "letter")
        letter.write_bytes(pickle.dumps(source))
        # With -m, a pupil's random.py would be taken for Python's own before the work began.
        start = "import sys; sys.path.remove(''); from gamekit.web.packing import main; main(sys.argv[1])"
        try:
            done = subprocess.run(
                [sys.executable, "-c", start, letter],
                cwd=source.file.parent,
                env=os.environ
                | {"GAMEKIT_LANGUAGE": current_language(), "GAMEKIT_REHEARSE": "", "PYTHONSAFEPATH": ""},
                input=b"",
                capture_output=True,
                timeout=SECONDS_TO_PACK,
            )
        except subprocess.TimeoutExpired:
            sentence = translate(
                "The game's cells were still running after {n} seconds. Does a loop never end?"
            )
            raise Refusal(sentence.format(n=SECONDS_TO_PACK)) from None
        answer = pickle.loads(letter.read_bytes())
    if isinstance(answer, Exported):
        return answer
    if isinstance(answer, Refusal):
        raise answer
    last_words = done.stderr.decode(errors="replace").strip().rpartition("\n")[2]
    raise Refusal(translate("The game stops with an error:") + f"\n{last_words}")


def _heading(prose: Iterable[str]) -> str:
    found = (re.search(r"^# +(\S.*)", text, re.MULTILINE) for text in prose)
    return next((each[1].strip()[:LONGEST_TITLE] for each in found if each), "")
