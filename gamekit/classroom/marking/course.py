"""The teacher's copy of the lessons, and which of them a pupil's notebook is."""

import contextlib
import functools
import itertools
import os
import re
from collections.abc import Iterable, Iterator
from pathlib import Path

from gamekit.classroom.lessons import usual_folder
from gamekit.classroom.marking import second_edition
from gamekit.classroom.marking.cards import with_cards_only
from gamekit.classroom.marking.problems import Unmarkable
from gamekit.classroom.marking.projects import MAKES_A_GAME, Starter
from gamekit.classroom.marking.reading import NotebookToMark, read_notebook
from gamekit.classroom.syllabus import (
    Lesson,
    imported_checks,
    in_edition,
    lesson_folders,
    read_syllabus,
    tasks_in,
)
from gamekit.errors import UserError
from gamekit.export.hand_ins import needed_files
from gamekit.language import translate
from gamekit.lessons.editions import FIRST, LATEST
from gamekit.lessons.originals import NOTEBOOKS, ORIGINALS, held_in, names_in
from gamekit.lessons.selection import is_answer, lesson_named
from gamekit.notebook.reading import Cell
from gamekit.places import visible, working_in
from gamekit.teaching.check_faults import CHECKS

# Those that can be marked.
EDITIONS = range(FIRST + 1, LATEST + 1)
RELEASED_CHECKS = {
    f"{CHECKS}.{name}" for name in ("falling_ball", "astronauts", "word_search", "your_own_game")
}


def teachers_copy(marked: Iterable[Path]) -> Path:
    """The copy that the teacher is in, unless it may be a pupil's. Otherwise the originals."""
    copy = usual_folder().resolve()
    notebooks = copy / NOTEBOOKS
    if not (notebooks / CHECKS).is_dir() or _is_released(copy):
        return ORIGINALS
    is_anothers = hasattr(os, "getuid") and notebooks.stat().st_uid != os.getuid()
    is_marked = any(
        notebooks.is_relative_to(path)
        or (path.parent if path.suffix == ".ipynb" else path) in lesson_folders(notebooks)
        for path in map(Path.resolve, marked)
    )
    return ORIGINALS if is_anothers or is_marked else copy


def _is_released(folder: Path) -> bool:
    return bool((stamp := held_in(folder)) and stamp.edition == FIRST)


class Course:
    """Its `lessons` have only the challenges that have a card. A site gives the `answers`' digests."""

    def __init__(self, folder: Path, answers: list[str] | None = None) -> None:
        if _is_released(folder):
            sentence = translate("{folder} has the lessons of version 0.1, which cannot be marked.")
            raise UserError(sentence.format(folder=folder))
        self.folder, self._answers, syllabus = folder, answers, read_syllabus(folder)
        self._shipped = {each.name: _copies(ORIGINALS, each.name) for each in syllabus}
        self._own = {each.name: _copies(folder, each.name, each.file) for each in syllabus}
        self.lessons = [with_cards_only(x, self._own[x.name], self._handed_out(x)) for x in syllabus]
        self._tasks_in = functools.cache(tasks_in)
        self._files: dict[str, dict[str, bytes]] = {}

    @functools.cached_property
    def starters(self) -> list[Starter]:
        return [*dict.fromkeys([*shipped_starters(), *_starters_in(self.folder.absolute())])]

    @functools.cached_property
    def leagues(self) -> set[tuple[str, ...]]:
        """The code of each, as it is handed out."""
        return {x.code for top in {ORIGINALS, self.folder} for _, x in _notebooks_in(top) if is_a_league(x)}

    def named(self, wanted: str) -> Lesson:
        by_file = {f"{lesson.name}.ipynb": lesson for lesson in self.lessons}
        return by_file[lesson_named(wanted, [*by_file])]

    def in_name(self, file_name: str) -> Lesson | None:
        """The lesson that a file's name speaks of."""
        found = [lesson for lesson in self.lessons if name_pattern(lesson.name).search(file_name)]
        return max(found, key=lambda lesson: len(lesson.name), default=None)

    def lesson_of(self, notebook: NotebookToMark, file_name: str) -> Lesson | None:
        """By the checks that it imports or, failing that, by its cells' ids. A name only settles a tie."""
        imported, ids = {*imported_checks(notebook.sources)}, {cell.id for cell in notebook.cells} - {""}
        by_name = self.in_name(notebook.name or file_name)

        def likeness(lesson: Lesson) -> tuple[bool, bool, bool, int]:
            modules = {task.module for task in lesson.tasks}
            own_ids = {cell.id for copy in self._own[lesson.name] for cell in copy.cells}
            has_its_cells = 2 * len(ids & own_ids) > len(own_ids)
            return (
                bool(modules & imported),
                has_its_cells,
                lesson is by_name,
                len(modules & imported) - len(modules - imported),
            )

        best = max(self.lessons, key=likeness, default=None)
        if best and likeness(best)[0]:
            return best
        for lesson, edition in itertools.product(self.lessons, EDITIONS):
            if in_edition(lesson.tasks[0].module, edition) in imported:
                return self._as_handed_out(lesson, edition)
        if imported & RELEASED_CHECKS:
            raise Unmarkable("released")
        if best and likeness(best)[1]:
            return self._as_handed_out(best, int(notebook.edition)) if notebook.edition in EDITIONS else best
        if imported:
            raise Unmarkable("not taught", _file_of(min(imported, key=len)))
        return None

    def is_untouched(self, notebook: NotebookToMark, lesson: Lesson) -> bool:
        return any(notebook.code == copy.code for copy in self._handed_out(lesson))

    def is_the_teachers(self, notebook: NotebookToMark, lesson: Lesson) -> bool:
        """This does not make it untouched: the teacher may have tried the challenges."""
        return any(notebook.code == copy.code for copy in self._own[lesson.name])

    def is_the_answers(self, notebook: NotebookToMark) -> bool:
        return notebook.digest in (self._answers or answer_digests())

    def starting_cells(self, lesson: Lesson, language: str) -> list[Cell]:
        """Never the teacher's own, which may have answers typed in."""
        copies = sorted(self._handed_out(lesson), key=lambda copy: copy.language != language)
        return copies[0].cells if copies else []

    def files_of(self, lesson: Lesson) -> dict[str, bytes]:
        """Those that the teacher's own notebook names."""
        if lesson.name not in self._files:
            with working_in(self.folder / NOTEBOOKS):
                sources = [source for copy in self._own[lesson.name] for source in copy.sources]
                self._files[lesson.name] = needed_files(sources).files
        return self._files[lesson.name]

    def unasked(self, notebook: NotebookToMark, lesson: Lesson) -> list[str]:
        """The teacher's files of checks that the pupil imports, though the teacher's notebook does not."""
        others = {*imported_checks(notebook.sources)} - {task.module for task in lesson.tasks}
        return [
            file for file in sorted(map(_file_of, others)) if os.path.isfile(self.folder / NOTEBOOKS / file)
        ]

    def in_edition(self, lesson: Lesson, edition: int, checks_from: Path) -> Lesson | None:
        """With the challenges that a pupil of that edition was handed, and any that the teacher added."""
        own = lesson.tasks[0].module
        if (module := in_edition(own, edition)) == own:
            return lesson
        tasks, added = self._tasks_in(module, checks_from), [x for x in lesson.tasks if x.module != own]
        return lesson._replace(tasks=tasks + added) if tasks else None

    def _as_handed_out(self, lesson: Lesson, edition: int) -> Lesson:
        if found := self.in_edition(lesson, edition, self.folder):
            return found
        raise Unmarkable("not taught", _file_of(in_edition(lesson.tasks[0].module, edition)))

    def _handed_out(self, lesson: Lesson) -> list[NotebookToMark]:
        return second_edition.handed_out(lesson.tasks[0].module) or self._shipped[lesson.name]


@functools.cache
def answer_digests() -> list[str]:
    files = (ORIGINALS / name for name in names_in(ORIGINALS) if is_answer(name) and name.endswith(".ipynb"))
    return [*(read_notebook(file).digest for file in files), *second_edition.answer_digests()]


@functools.cache
def shipped_starters() -> list[Starter]:
    return [*_starters_in(ORIGINALS), *second_edition.starters()]


def _starters_in(folder: Path) -> Iterator[Starter]:
    """With any game that has no challenges and lies among the lessons, since that is handed out too."""
    for name, copy in _notebooks_in(folder):
        if any(map(MAKES_A_GAME.search, copy.sources)) and not (copy.pupil or imported_checks(copy.sources)):
            yield Starter.of(name, copy)


def _notebooks_in(folder: Path) -> Iterator[tuple[str, NotebookToMark]]:
    """The starters and the lessons of every language, each after its name."""
    for place in lesson_folders(folder / NOTEBOOKS):
        for file in visible(place, "starters/*.ipynb") + visible(place, "*.ipynb"):
            yield from ((file.stem, copy) for copy in _readable([file]))


def is_a_league(notebook: NotebookToMark) -> bool:
    return any("gamekit.league" in source for source in notebook.sources)


def name_pattern(lesson_name: str) -> re.Pattern[str]:
    """Platforms and pupils change the capitals, and what stands between the words."""
    return re.compile(r"[\W_]*".join(map(re.escape, re.split(r"[\W_]+", lesson_name))), re.IGNORECASE)


def _file_of(module: str) -> str:
    return module.replace(".", "/") + ".py"


def _copies(folder: Path, name: str, *also: Path) -> list[NotebookToMark]:
    """In every language."""
    return [*_readable([*also, *(place / f"{name}.ipynb" for place in lesson_folders(folder / NOTEBOOKS))])]


def _readable(files: list[Path]) -> Iterator[NotebookToMark]:
    for file in dict.fromkeys(files):
        with contextlib.suppress(Unmarkable):
            if os.path.isfile(file):
                yield read_notebook(file.resolve())
