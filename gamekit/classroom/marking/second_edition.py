"""The second edition's lessons as they were handed out. The package's own lessons have taken their names.

The file has their code cells by checks' module and language, and only fingerprints of the worked answers.
It has that edition's starters too.
"""

import functools
import json
from pathlib import Path
from typing import Any

from gamekit.classroom.marking.projects import Starter
from gamekit.classroom.marking.reading import NotebookToMark
from gamekit.notebook.reading import Cell


@functools.cache
def _stored() -> Any:
    return json.loads(Path(__file__).with_suffix(".json").read_bytes())


def handed_out(module: str) -> list[NotebookToMark]:
    """The lesson that has these checks, in each language. There is none unless it is of this edition."""
    return [
        NotebookToMark([Cell(id, source, tags=tuple(tags)) for id, source, tags in cells], language, 0)
        for language, cells in _stored()["lessons"].get(module, {}).items()
    ]


def starters() -> list[Starter]:
    return [
        Starter(name, title, frozenset(ids), tuple(code)) for name, title, ids, code in _stored()["starters"]
    ]


def answer_digests() -> list[str]:
    return list(_stored()["answers"])
