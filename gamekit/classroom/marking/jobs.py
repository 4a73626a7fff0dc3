"""What a sandbox is given for one row: the notebook, its files, and the teacher's checks and pictures."""

import contextlib
import os
import posixpath
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

from gamekit.classroom.marking.course import Course
from gamekit.classroom.marking.reading import carried_files
from gamekit.classroom.marking.rows import Row
from gamekit.classroom.worker.job import WORKING_FOLDER, Job, as_base64
from gamekit.export.assets import MEDIA
from gamekit.export.hand_ins import NOT_A_PUPILS, needed_files
from gamekit.language import catalogue_files, compiled_catalogue
from gamekit.lessons.originals import NOTEBOOKS
from gamekit.places import find, search_path, visible, working_in

SHARED = ("art", "challenges", "../puzzles")


class Jobs:
    def __init__(self, course: Course, rows: list[Row]) -> None:
        """`rows` are all that were found, and show which folders several pupils share."""
        self._course, self._notebooks = course, course.folder / NOTEBOOKS
        self._shared = _placed(dict(_teachers_files(self._notebooks)))
        languages = {row.notebook.language for row in rows if row.notebook}
        self._catalogues = {language: catalogues_in(self._notebooks, language) for language in languages}
        self._pupils_under: dict[Path, set[str]] = defaultdict(set)
        for row in rows:
            for folder in row.found.file.resolve().parents if row.notebook else ():
                self._pupils_under[folder].add(row.pupil)

    def for_row(self, row: Row, moves: int) -> Job:
        assert row.notebook
        notebook, lesson = row.notebook, row.lesson
        own = (self._course.files_of(lesson) if lesson else {}) | self.own_files(row)
        return Job(
            [*notebook.cells, *(notebook.text_cells if lesson else ())],
            self._shared | pupils_files(own),
            notebook.language,
            self._catalogues[notebook.language],
            (*self._course.starting_cells(lesson, notebook.language),) if lesson else (),
            tuple((task.module, task.number, task.label) for task in (lesson.tasks if lesson else ())),
            moves=moves,
        )

    def own_files(self, row: Row) -> dict[str, bytes]:
        """A project keeps those that are not the course's, since it is run again for an arcade."""
        if row.project and row.project.files is not None:
            return row.project.files
        carried = carried_files(row.found.file)
        files = self._files_beside(row) if carried is None else carried
        if row.project:
            row.project.files = {
                name: content
                for name, content in files.items()
                if not _placed({name: content}).items() <= self._shared.items()
            }
        return files

    def _files_beside(self, row: Row) -> dict[str, bytes]:
        """A plain notebook's code can name any file, but gets none that is the teacher's or a classmate's."""
        assert row.notebook
        with contextlib.suppress(OSError), working_in(row.found.file.parent):
            tops = [top.resolve() for top in search_path()]

            def is_its_own(file: Path) -> bool:
                if file.parent == tops[-1].parent / "puzzles":
                    return file.suffix == ".json"
                if any(file.is_relative_to(top) and len(self._pupils_under[top]) == 1 for top in tops):
                    return True
                is_near = any(file.parent in (top, top / "art") for top in tops)
                return is_near and file.suffix.lower() in MEDIA

            named = needed_files(row.notebook.sources).files
            return {name: content for name, content in named.items() if is_its_own(find(name).resolve())}
        return {}


def catalogues_in(folder: Path, language: str) -> list[str]:
    with working_in(folder), contextlib.suppress(ValueError):
        return [as_base64(compiled_catalogue(file)) for file in catalogue_files(language.lower())]
    return []


def pupils_files(files: dict[str, bytes]) -> dict[str, str]:
    """By their paths in the sandbox. None can stand in for the kit, the checks or their texts."""
    reserved = {*NOT_A_PUPILS, "locale"}
    return {
        path: content
        for path, content in _placed(files).items()
        if reserved.isdisjoint(part.partition(".")[0] for part in path.split("/"))
    }


def _teachers_files(notebooks: Path) -> Iterator[tuple[str, bytes]]:
    for part in SHARED:
        for file in visible(notebooks / part, "**/*"):
            names = file.relative_to(notebooks / part).parts
            if os.path.isfile(file) and not any(each.startswith("previews") for each in names):
                yield posixpath.join(part, *names), file.read_bytes()


def _placed(files: dict[str, bytes]) -> dict[str, str]:
    """By their paths in the sandbox."""
    paths = {
        name: posixpath.normpath(posixpath.join(WORKING_FOLDER, name.replace("\\", "/"))) for name in files
    }
    return {path: as_base64(files[name]) for name, path in paths.items() if path.startswith("home/")}
