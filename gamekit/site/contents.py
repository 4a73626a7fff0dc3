"""The lessons that go on a site: the original ones, or a teacher's own copy."""

import json
from pathlib import Path
from typing import NamedTuple

from gamekit.errors import UserError
from gamekit.language import ENGLISH, current_language, translate
from gamekit.lessons.editions import Stamp, stamp_of
from gamekit.lessons.originals import NOTEBOOKS, ORIGINALS, course_files, held_in
from gamekit.lessons.selection import TEACHERS_NOTEBOOK, Selection, number_of

# GitHub Pages takes no larger file, and the whole site is built in memory.
LARGEST_FILE_MB = 100


class Course(NamedTuple):
    """`language` stands at notebooks/. `added` are the files that the original course does not have."""

    files: dict[str, bytes]
    language: str
    added: list[str]


class _ForASite(Selection):
    def has(self, name: str) -> bool:
        """The teacher's notebook needs real folders and processes."""
        is_teachers = name.endswith(".ipynb") and number_of(Path(name).name) == TEACHERS_NOTEBOOK
        return not is_teachers and super().has(name)


def read_course(lessons: Path, language: str | None, solutions: bool) -> Course:
    held = held_in(lessons)
    if not held:
        raise UserError(translate("{folder} is not a copy of the lessons.", folder=lessons))
    is_translated = held.language != ENGLISH
    language = (language or (held.language if is_translated else current_language())).strip().lower()
    choices = [held.language] if is_translated else languages_in(lessons / NOTEBOOKS, ENGLISH)
    if language not in choices:
        sentence = translate("With these lessons, --language can be: {known}", known=", ".join(choices))
        raise UserError(sentence)
    try:
        for file in (lessons / NOTEBOOKS).rglob("*"):
            if file.is_file() and file.stat().st_size > LARGEST_FILE_MB * 1_000_000:
                raise UserError(translate("{file} is larger than {n} MB.", file=file, n=LARGEST_FILE_MB))
            if file.suffix == ".ipynb" and not file.parent.name.startswith(".") and not stamp_of(file):
                raise UserError(translate("{file} cannot be read as a notebook.", file=file))
        found = course_files(_ForASite(solutions), language, lessons)
    except OSError as error:
        sentence = translate("Cannot read {file}: {reason}", file=error.filename, reason=error.strerror)
        raise UserError(sentence) from None
    original = course_files(Selection(), language, ORIGINALS)
    files = {name: _unrun(content) if name.endswith(".ipynb") else content for name, content in found.items()}
    return Course(files, language, sorted(files.keys() - original.keys()))


def languages_in(notebooks: Path, top: str) -> list[str]:
    """`top`, and each that has a folder of lessons."""
    stamps = ((file.parent.name, stamp_of(file) or Stamp()) for file in notebooks.glob("*/*.ipynb"))
    return [top, *sorted({folder for folder, stamp in stamps if stamp.language == folder} - {top})]


def _unrun(content: bytes) -> bytes:
    """A teacher's outputs are nobody else's business, and their widgets are long gone."""
    notebook = json.loads(content)
    notebook["metadata"].pop("widgets", None)
    for cell in notebook.get("cells", ()):
        if cell.get("cell_type") == "code":
            cell.update(outputs=[], execution_count=None)
    return (json.dumps(notebook, indent=1, ensure_ascii=False) + "\n").encode()
