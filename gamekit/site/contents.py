"""The lessons that go on a site: the original ones, or a teacher's own copy."""

from pathlib import Path
from typing import NamedTuple

from gamekit.errors import UserError
from gamekit.language import ENGLISH, current_language, translate
from gamekit.lessons.editions import EditionStamp, stamp_of
from gamekit.lessons.originals import NOTEBOOKS, ORIGINALS, course_files, held_in, names_in
from gamekit.lessons.selection import Selection, is_teachers
from gamekit.notebook.reading import read_notebook
from gamekit.notebook.writing import clean_copy
from gamekit.places import visible

# GitHub Pages takes no larger file, and the whole site is built in memory.
LARGEST_FILE_MB = 100


class SiteCourse(NamedTuple):
    """`language` stands at notebooks/. `added` are the files that the original course does not have."""

    files: dict[str, bytes]
    language: str
    added: list[str]


class _ForASite(Selection):
    def has(self, name: str) -> bool:
        """The teacher's notebook needs real folders and processes, and the teacher's page has the pack."""
        return not is_teachers(name) and super().has(name)


def read_course(lessons: Path, language: str | None, solutions: bool) -> SiteCourse:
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
        for file in (lessons / name for name in names_in(lessons)):
            if file.stat().st_size > LARGEST_FILE_MB * 1_000_000:
                raise UserError(translate("{file} is larger than {n} MB.", file=file, n=LARGEST_FILE_MB))
            if file.suffix == ".ipynb":
                read_notebook(file)  # Refuses a damaged one by its name.
        found = course_files(_ForASite(solutions), language, lessons)
    except OSError as error:
        sentence = translate("Cannot read {file}: {reason}", file=error.filename, reason=error.strerror)
        raise UserError(sentence) from None
    original = course_files(Selection(), language, ORIGINALS)
    files = {
        name: clean_copy(content) if name.endswith(".ipynb") else content for name, content in found.items()
    }
    return SiteCourse(files, language, sorted(files.keys() - original.keys()))


def languages_in(notebooks: Path, top: str) -> list[str]:
    """`top`, and each that has a folder of lessons."""
    stamps = (
        (file.parent.name, stamp_of(file) or EditionStamp()) for file in visible(notebooks, "*/*.ipynb")
    )
    return [top, *sorted({folder for folder, stamp in stamps if stamp.language == folder} - {top})]
